"""Finds the one move that was lost, added or made wrongly.

With the turns A before a place and B after it, `start · A · X · B = goal` fixes X. At a slip, X is
one move or none. A slice made wrongly also leaves the centres elsewhere, and so renames all of B.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from smartcube.analysis.cuts import PIECES, Turns, single_moves
from smartcube.analysis.trace import Trace, renamed, table_of
from smartcube.cube import Frame, Permutation

_LENGTHS = (0, 1, 2, 4)
"""How many turns the wrong move may have been reported as."""


class Slip(NamedTuple):
    at: int
    made: Turns
    meant: Turns
    frame: Frame
    """Renames the later turns to what they would have been."""

    def repaired(self, trace: Trace) -> Trace:
        later = renamed(trace.turns[self.at + len(self.made) :], self.frame)
        return Trace(trace.start, [*trace.turns[: self.at], *self.meant, *later])


def slips(
    trace: Trace, positions: range, end: int, goal: Permutation, frames: Iterable[Frame]
) -> Iterator[Slip]:
    """Each slip at one of `positions` without which the cube would have been `goal` at `end`."""
    moves, states, back = _moves(), trace.states, trace.states[end].inverse()
    rotations = [(f, table_of(goal * f.rotation.inverse()), table_of(f.rotation)) for f in frames]
    for at in positions:
        here = PIECES.translate(table_of(states[at].inverse()))
        turned = [(frame, here.translate(aim), rotation) for frame, aim, rotation in rotations]
        for stop in (at + length for length in _LENGTHS if at + length <= end):
            if here.translate(trace.tables[stop]) in moves:
                later_undone = table_of(back * states[stop])
                for frame, pieces, rotation in turned:
                    needed = pieces.translate(later_undone).translate(rotation)
                    if needed in moves:
                        yield Slip(at, tuple(trace.turns[at:stop]), moves[needed], frame)


@cache
def _moves() -> dict[bytes, Turns]:
    """One move or none, by where it leaves the pieces."""
    moves = {PIECES.translate(table_of(move)): turns for move, turns in single_moves().items()}
    return {PIECES: (), **moves}
