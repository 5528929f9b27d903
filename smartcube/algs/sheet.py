"""A sheet has an algorithm for every case: a built-in one, or the user's own."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from smartcube.algs import parity
from smartcube.algs.case import COMMUTATOR_KINDS, Case, CaseKind
from smartcube.algs.cost import STORED, Hands, beats_of, cost
from smartcube.algs.last_layer import ALGORITHMS
from smartcube.cube import Cube, Permutation, parse
from smartcube.cube.alg import FACE_TURNS, Alg, sequence
from smartcube.cube.frame import HOME
from smartcube.cube.pieces import CORNERS, PieceKind, kind_of


class SheetRow(msgspec.Struct, array_like=True):
    """A sheet has one for each pair of inverse cases."""

    stickers: tuple[int, ...]
    cost: float
    notation: str
    runners_up: tuple[str, ...] = ()


class StoredSheet(msgspec.Struct, omit_defaults=True):
    """A list without slices is left out where the other has none."""

    version: Literal[1]
    corners: list[SheetRow]
    edges: list[SheetRow]
    corners_without_slices: list[SheetRow] = []
    edges_without_slices: list[SheetRow] = []


def load_rows(hands: Hands, slices: bool, kind: PieceKind) -> list[SheetRow]:
    sheet = _load_sheet(hands)
    if kind == CORNERS:
        return sheet.corners if slices else sheet.corners_without_slices or sheet.corners
    return sheet.edges if slices else sheet.edges_without_slices or sheet.edges


def path_of(hands: Hands) -> Path:
    return STORED / f"{hands}.json"


@cache
def _load_sheet(hands: Hands) -> StoredSheet:
    return msgspec.json.decode(path_of(hands).read_bytes(), type=StoredSheet)


class Algorithm(NamedTuple):
    """One cell of a sheet. It ends in the grip that it began in."""

    pieces: int
    """How many it moves: 3 for a cycle, 2 for a twist or a flip, and 0 for a last layer."""
    cost: float
    written: str
    """The notation that was stored. Show `alg.written`, which allows for `inverted`."""
    inverted: bool = False
    own: bool = False

    @property
    def alg(self) -> Alg:
        """Parsed only when asked for, since a plan uses few of the thousands."""
        alg = parse(self.written)
        return alg.inverse() if self.inverted else alg


class OwnAlgorithm(NamedTuple):
    kind: CaseKind
    """Of its case. Moves alone do not say whether a U permutation is for a PLL or a letter pair."""
    notation: str


OwnAlgorithms = tuple[OwnAlgorithm | str, ...]


@dataclass(frozen=True, eq=False)
class Sheet:
    """`sheet[case]` is the algorithm for a case."""

    hands: Hands
    slices: bool
    """Whether it may turn anything but the six faces."""
    own: Mapping[Permutation | Case, Algorithm] = field(default_factory=dict)
    """The user's algorithms and their inverses, each under its case's `identity`."""

    def __getitem__(self, case: Case) -> Algorithm:
        if own := self.own.get(case.identity):
            return own
        if case.last_layer:
            return self._priced(case, parse(ALGORITHMS[case.kind][case.last_layer]))
        if case.kind is CaseKind.PARITY:
            corners, edges = case.swaps
            return self._priced(case, parity.swap(corners, edges, self.hands, self.slices))
        return _built_in(self.hands, self.slices, kind_of(case.stickers[0]))[case.effect]

    def algorithms(self, kind: PieceKind) -> Mapping[Permutation, Algorithm]:
        """The cycles, twists and flips of this kind of piece, by effect."""
        ours = _built_in(self.hands, self.slices, kind)
        return {effect: self.own.get(effect, algorithm) for effect, algorithm in ours.items()}

    def alternatives(self, case: Case, count: int = 5) -> list[Algorithm]:
        """Our pick for a commutator's case, then the best others in any built-in sheet."""
        slices = self.slices and self.hands != Hands.EASY
        different: dict[object, Algorithm] = {}
        for hands in dict.fromkeys([self.hands, *Hands]):
            for alg in _all_stored(hands, slices, case):
                algorithm = self._priced(case, alg)
                different.setdefault(tuple(beats_of(alg.moves)), algorithm)
        pick, *others = different.values()
        return [pick, *sorted(others, key=lambda algorithm: algorithm.cost)][:count]

    def with_own(self, algorithms: Iterable[OwnAlgorithm | str]) -> Sheet:
        """This sheet with these algorithms laid over it, each on the case that its moves do.

        Bare notation is for a cycle, a twist or a flip. Of two for one case the later wins. Passed
        over are those that do no case. But for a last layer's, an inverse is implied unless it is
        given, and a sheet without slices takes only face turns.
        """
        given: dict[Permutation | Case, Algorithm] = {}
        implied: dict[Permutation | Case, Algorithm] = {}
        for each in algorithms:
            alg = regripped(parse(each if isinstance(each, str) else each.notation))
            kinds = COMMUTATOR_KINDS if isinstance(each, str) else [each.kind]
            case = Case.done_by(Cube.of(alg).stickers, kinds=kinds)
            if case and (self.slices or case.last_layer or set(alg.moves) <= set(FACE_TURNS)):
                given[case.identity] = algorithm = self._priced(case, alg)._replace(own=True)
                if not case.last_layer:
                    implied[case.effect.inverse()] = algorithm._replace(inverted=True)
        earlier = {cell: known for cell, known in self.own.items() if not known.inverted}
        return replace(self, own={**self.own, **implied, **earlier, **given})

    def _priced(self, case: Case, alg: Alg) -> Algorithm:
        return Algorithm(len(case.stickers), cost(alg.moves, self.hands), alg.written)


@cache
def built_in(hands: Hands = Hands.FAST, slices: bool = True) -> Sheet:
    return Sheet(hands, slices)


def regripped(alg: Alg) -> Alg:
    """The algorithm, followed by any rotations that it takes to hold the cube as at its start."""
    back = HOME.follow(alg.expand())[1].rotations_to(HOME)
    return sequence((alg, *back)) if back else alg


@cache
def _built_in(hands: Hands, slices: bool, kind: PieceKind) -> Mapping[Permutation, Algorithm]:
    found = {}
    for effect, row in _rows(hands, slices, kind).items():
        found[effect.inverse()] = Algorithm(
            len(row.stickers), row.cost, row.notation, inverted=True
        )
        found[effect] = Algorithm(len(row.stickers), row.cost, row.notation)
    return found


@cache
def _rows(hands: Hands, slices: bool, kind: PieceKind) -> Mapping[Permutation, SheetRow]:
    return {Case.of(*row.stickers).effect: row for row in load_rows(hands, slices, kind)}


def _all_stored(hands: Hands, slices: bool, case: Case) -> list[Alg]:
    """One sheet's algorithm for a case, and then its runners-up."""
    rows, effect = _rows(hands, slices, kind_of(case.stickers[0])), case.effect
    row = rows.get(effect) or rows[effect.inverse()]
    algs = map(parse, (row.notation, *row.runners_up))
    return [alg if effect in rows else alg.inverse() for alg in algs]
