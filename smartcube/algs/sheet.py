"""A sheet has an algorithm for every 3-cycle, and for every twist or flip of two pieces."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from smartcube.algs import parity, storage
from smartcube.algs.cases import Case, case_of, effect_of, kind_of
from smartcube.algs.cost import beats_of, cost
from smartcube.algs.hands import Hands
from smartcube.cube.alg import Alg, Move, sequence
from smartcube.cube.frame import HOME
from smartcube.cube.notation import parse
from smartcube.cube.permutation import Permutation
from smartcube.cube.pieces import PieceKind
from smartcube.cube.state import Cube

_ROTATIONS = [Move(letter, amount) for letter in "xyz" for amount in (1, 2, 3)]
_REGRIPS = [(), *((a,) for a in _ROTATIONS), *((a, b) for a in _ROTATIONS for b in _ROTATIONS)]


class Algorithm(NamedTuple):
    """One cell of a sheet. It ends in the grip that it began in."""

    pieces: int
    """How many it moves: 3 for a cycle, 2 for a twist or a flip."""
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


@dataclass(frozen=True, eq=False)
class Sheet:
    """`sheet[buffer, a, b]` is the algorithm that sends the buffer to a, a to b, and b back."""

    hands: Hands
    slices: bool
    """Whether it may turn anything but the six faces."""
    own: Mapping[Permutation, Algorithm] = field(default_factory=dict)
    """The user's algorithms and their inverses, by effect."""

    def __getitem__(self, case: Case) -> Algorithm:
        effect = effect_of(case)
        return self.own.get(effect) or _built_in(self.hands, self.slices, kind_of(case[0]))[effect]

    def algorithms(self, kind: PieceKind) -> Mapping[Permutation, Algorithm]:
        """All those for this kind of piece, by effect."""
        ours = _built_in(self.hands, self.slices, kind)
        return {effect: self.own.get(effect, algorithm) for effect, algorithm in ours.items()}

    def alternatives(self, case: Case, count: int = 5) -> list[Algorithm]:
        """Our pick for a case, then the best others in any built-in sheet, by these hands."""
        slices = self.slices and self.hands != Hands.EASY
        different: dict[object, Algorithm] = {}
        for hands in dict.fromkeys([self.hands, *Hands]):
            for alg in _all_stored(hands, slices, case):
                algorithm = Algorithm(len(case), cost(alg.moves, self.hands), alg.written)
                different.setdefault(tuple(beats_of(alg.moves)), algorithm)
        pick, *others = different.values()
        return [pick, *sorted(others, key=lambda algorithm: algorithm.cost)][:count]

    def swap(self, corners: tuple[int, int], edges: tuple[int, int]) -> Alg:
        """The algorithm for parity, which swaps two corner stickers and two edge stickers."""
        return parity.swap(corners, edges, self.hands, self.slices)

    def with_own(self, algs: Iterable[Alg | str]) -> Sheet:
        """This sheet with these algorithms laid over it, each on the case that its moves do.

        Of two for one case the later wins, and an inverse is implied unless it is given. Passed
        over are those that do no case and, on a sheet without slices, all but face turns.
        """
        given, implied = {}, {}
        for each in algs:
            alg = regripped(parse(each) if isinstance(each, str) else each)
            effect = Cube.of(alg).stickers
            case = case_of(effect)
            if case and (self.slices or all(move.depths == range(1, 2) for move in alg.moves)):
                algorithm = Algorithm(len(case), cost(alg.moves, self.hands), alg.written, own=True)
                given[effect] = algorithm
                implied[effect.inverse()] = algorithm._replace(inverted=True)
        earlier = {effect: known for effect, known in self.own.items() if not known.inverted}
        return replace(self, own={**self.own, **implied, **earlier, **given})


@cache
def built_in(hands: Hands = Hands.FAST, slices: bool = True) -> Sheet:
    return Sheet(hands, slices)


def regripped(alg: Alg) -> Alg:
    """The algorithm, followed by any rotations that it takes to hold the cube as at its start."""
    frame = HOME.follow(alg.expand())[1]
    back = next(rotations for rotations in _REGRIPS if frame.follow(rotations)[1] == HOME)
    return sequence((alg, *back)) if back else alg


@cache
def _built_in(hands: Hands, slices: bool, kind: PieceKind) -> Mapping[Permutation, Algorithm]:
    found = {}
    for effect, row in _rows(hands, slices, kind).items():
        found[effect.inverse()] = Algorithm(len(row.case), row.cost, row.notation, inverted=True)
        found[effect] = Algorithm(len(row.case), row.cost, row.notation)
    return found


@cache
def _rows(hands: Hands, slices: bool, kind: PieceKind) -> Mapping[Permutation, storage.Row]:
    return {effect_of(row.case): row for row in storage.load_rows(hands, slices, kind)}


def _all_stored(hands: Hands, slices: bool, case: Case) -> list[Alg]:
    """One sheet's algorithm for a case, and then its runners-up."""
    rows, effect = _rows(hands, slices, kind_of(case[0])), effect_of(case)
    row = rows.get(effect) or rows[effect.inverse()]
    algs = map(parse, (row.notation, *row.runners_up))
    return [alg if effect in rows else alg.inverse() for alg in algs]
