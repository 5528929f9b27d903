"""The shortest commutator for every 3-cycle and for every twist or flip of two pieces.

`search.py` finds them and writes `table.json`, which holds one of each pair of inverses.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from smartcube.cube.alg import Alg
from smartcube.cube.notation import parse
from smartcube.cube.permutation import Permutation
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from smartcube.errors import SmartcubeError

PATH = Path(__file__).with_name("table.json")

Case = tuple[int, ...]
"""Three stickers to cycle, or one sticker of a piece to turn clockwise and one to turn back."""

Row = tuple[Case, int, str]
"""A case, the length of its commutator, and the commutator's notation."""


class Stored(msgspec.Struct):
    version: Literal[1]
    corners: list[Row]
    edges: list[Row]
    edges_without_slices: list[Row]


class Entry(NamedTuple):
    pieces: int
    """How many it moves: 3 for a cycle, 2 for a twist or a flip."""
    length: int
    notation: str
    inverted: bool

    @property
    def alg(self) -> Alg:
        """Parsed only when asked for, since a plan uses few of the thousands."""
        alg = parse(self.notation)
        return alg.inverse() if self.inverted else alg


def three_cycle(a: int, b: int, c: int, slices: bool = True) -> Alg:
    """The best commutator that sends sticker a to b, b to c and c to a."""
    for kind in (CORNERS, EDGES):
        if len({kind.places[s][0] for s in (a, b, c) if s in kind.places}) == 3:
            return entries(kind, slices)[effect_of(kind, (a, b, c))].alg
    raise SmartcubeError("A 3-cycle needs three different corners or three different edges.")


@cache
def three_cycles(kind: PieceKind, slices: bool = True) -> Sequence[Alg]:
    """The best commutator for every 3-cycle of this kind of piece."""
    return tuple(entry.alg for entry in entries(kind, slices).values() if entry.pieces == 3)


@cache
def entries(kind: PieceKind, slices: bool) -> Mapping[Permutation, Entry]:
    """Every commutator for this kind of piece, by what it does to the stickers."""
    stored = _stored()
    edges = stored.edges if slices else stored.edges_without_slices
    found = {}
    for case, length, notation in stored.corners if kind == CORNERS else edges:
        effect = effect_of(kind, case)
        found[effect.inverse()] = Entry(len(case), length, notation, inverted=True)
        found[effect] = Entry(len(case), length, notation, inverted=False)
    return found


def effect_of(kind: PieceKind, case: Case) -> Permutation:
    """What a case does to all the stickers of its pieces."""
    rings = [
        kind.stickers[slot][side:] + kind.stickers[slot][:side]
        for slot, side in map(kind.places.__getitem__, case)
    ]
    if len(case) == 2:
        return Permutation.from_cycles(rings[0], rings[1][::-1])
    return Permutation.from_cycles(*zip(*rings, strict=True))


@cache
def _stored() -> Stored:
    return msgspec.json.decode(PATH.read_bytes(), type=Stored)
