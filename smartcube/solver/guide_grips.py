"""Notices when wrong turns are the right ones for a cube that is held another way.

Each wrong turn raises a suspicion of every grip in which it would have been right. A suspicion
lasts while it explains each turn that follows: as the move then shown, or as the next of those that
were on show when it was raised, since people read ahead.
"""

from collections.abc import Iterator
from typing import NamedTuple

from smartcube.cube.alg import Move, Turns, cancel
from smartcube.cube.frame import FRAMES, Frame
from smartcube.solver.guide_route import Cue

READ_AHEAD = 8
_ENOUGH_EVIDENCE = 2
"""One wrong turn is as likely to be a slip."""


class OtherGrip(NamedTuple):
    grip: Frame
    """How the cube is held, once the move under way is finished."""
    owed: Turns
    """What is left of that move."""
    read_ahead: tuple[Cue, ...]
    evidence: int
    """How many moves it explains that were wrong for the grip shown."""

    @property
    def is_convincing(self) -> bool:
        finished = self.evidence - 1 if self.owed else self.evidence
        return finished >= _ENOUGH_EVIDENCE


def raised(turn: Move, shown: tuple[Cue, ...]) -> frozenset[OtherGrip]:
    """The other grips in which this turn begins the first of the moves shown."""
    begun = (each for grip in FRAMES for each in _begun(grip, shown, turn, 0))
    return frozenset(each for each in begun if each.evidence)


def upheld(
    suspicions: frozenset[OtherGrip], turn: Move, shown: tuple[Cue, ...]
) -> frozenset[OtherGrip]:
    """Those that explain one more turn."""
    kept: set[OtherGrip] = set()
    for grip, owed, read_ahead, evidence in suspicions:
        if not owed:
            kept.update(_begun(grip, shown, turn, evidence))
            kept.update(_begun(grip, read_ahead, turn, evidence))
        elif (left := _left_of(owed, turn)) is not None:
            kept.add(OtherGrip(grip, left, read_ahead, evidence))
    return frozenset(kept)


def _begun(grip: Frame, cues: tuple[Cue, ...], turn: Move, evidence: int) -> Iterator[OtherGrip]:
    """The ways in which `turn` begins the first cue. They may stop half-way through a half turn."""
    while cues and not grip.sensed(cues[0].move):
        grip, cues = grip.after(cues[0].move), cues[1:]
    if not cues:
        return
    move = cues[0].move
    if grip.centre_at(move.face) != cues[0].centre:
        evidence += 1
    halves = (Move(move.letter, 1), Move(move.letter, 3)) if move.amount == 2 else ()
    for made in (move, *halves):
        if (left := _left_of(grip.sensed(made), turn)) is not None:
            yield OtherGrip(grip.after(made), left, cues[1:], evidence)


def _left_of(turns: Turns, turn: Move) -> Turns | None:
    """What remains of these turns after a quarter turn, unless it is no part of them."""
    if any(each.letter == turn.letter and each.amount in (2, turn.amount) for each in turns):
        return cancel((*turns, turn.inverse()))
    return None
