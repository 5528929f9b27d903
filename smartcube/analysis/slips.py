"""Finds the one move that was lost, added or made wrongly.

With the turns A before a place and B after it, `start · A · X · B = goal` fixes X. At a slip, X is
one move or none. A slice made wrongly also leaves the centres elsewhere, and so renames all of B.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from smartcube.analysis.cuts import Turns, single_moves
from smartcube.analysis.trace import Trace, renamed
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
    trace: Trace, end: int, goal: Permutation, positions: Iterable[int], frames: Iterable[Frame]
) -> Iterator[Slip]:
    """Each slip at one of `positions` without which the cube would have been `goal` at `end`."""
    moves = {Permutation(): (), **single_moves()}
    states, back = trace.states, trace.states[end].inverse()
    rotations = [(frame, frame.rotation, goal * frame.rotation.inverse()) for frame in frames]
    for at in positions:
        here = states[at].inverse()
        for length in _LENGTHS:
            if at + length <= end and here * states[at + length] in moves:
                undoing_later = back * states[at + length]
                for frame, rotation, turned_goal in rotations:
                    meant = moves.get(here * turned_goal * undoing_later * rotation)
                    if meant is not None:
                        yield Slip(at, tuple(trace.turns[at : at + length]), meant, frame)
