"""Joins the quarter turns that a cube reports into slices and half turns.

Turns and moves are plain text here, and named by centre, so the grip plays no part yet.
Nothing is cancelled, so a slip and its undoing still show.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec import Struct

SLICE_MS = 300
"""The halves of a slice arrive in either order, and at most this far apart."""
HALF_TURN_MS = 750
"""Equal turns that are further apart than this were two moves."""

HALVES = {
    "M": ("R", "L'"),
    "M'": ("R'", "L"),
    "E": ("U", "D'"),
    "E'": ("U'", "D"),
    "S": ("F'", "B"),
    "S'": ("F", "B'"),
    "M2": ("R2", "L2"),
    "E2": ("U2", "D2"),
    "S2": ("F2", "B2"),
}
"""A cube feels only its faces, so it reports a slice as the two faces beside it."""

_SLICES = {pair: name for name, (a, b) in HALVES.items() for pair in ((a, b), (b, a))}


class Joined(Struct, gc=False):
    name: str
    """A face turn or a slice, named by centre."""
    ms: int
    """The time of its last quarter turn."""


def is_slice(first: str, second: str, gap_ms: float = 0) -> bool:
    """Whether two reported turns, this far apart, can be the halves of one slice."""
    return gap_ms <= SLICE_MS and (first, second) in _SLICES


def join(turns: Sequence[str], times: Sequence[int] | None = None) -> list[Joined]:
    """The moves behind these quarter turns. Without times, neighbours count as close together."""
    moves: list[Joined] = []
    last = Joined("", 0)
    for move in _with_slices(turns, times or [0] * len(turns)):
        if move.name == last.name and move.ms - last.ms <= HALF_TURN_MS:
            last.name, last.ms = move.name[0] + "2", move.ms
            if len(moves) > 1 and is_slice(moves[-2].name, last.name, last.ms - moves[-2].ms):
                last.name = _SLICES[moves.pop(-2).name, last.name]
        else:
            moves.append(move)
            last = move
    return moves


def _with_slices(turns: Sequence[str], times: Sequence[int]) -> Iterable[Joined]:
    if _SLICES.keys().isdisjoint(pairwise(turns)):
        return map(Joined, turns, times)
    moves: list[Joined] = []
    last = Joined("", 0)
    for turn, ms in zip(turns, times, strict=True):
        if (last.name, turn) in _SLICES and ms - last.ms <= SLICE_MS:
            last.name, last.ms = _SLICES[last.name, turn], ms
        elif last.name in HALVES and _surrounds_last(moves, turn, ms):
            moves[-2].name, last.ms = last.name, ms
        else:
            last = Joined(turn, ms)
            moves.append(last)
    return moves


def _surrounds_last(moves: list[Joined], turn: str, ms: int) -> bool:
    """Whether this turn ends a quick M2 in which one face ran ahead: R R L' L'."""
    if len(moves) < 2:
        return False
    before, last = moves[-2:]
    return _SLICES.get((before.name, turn)) == last.name and ms - before.ms <= SLICE_MS
