"""What lessons, drills and coached solves share: turns that are made from a set position."""

from math import inf

from smartcube.activities.base import (
    Action,
    Actions,
    AskForHint,
    Context,
    CubeChange,
    Decision,
    Noted,
)
from smartcube.cube import parse
from smartcube.cube.alg import spell
from smartcube.tracking.log import turns_of
from smartcube.training.coach import REST_MS, Coaching
from smartcube.training.work import Work

LOST = "Some turns were not seen, so the position is back as it began."


class StartAgain(Action, frozen=True, tag="start-again"):
    """Go back to the position that was set."""

    label = "Start again"


class StartedAgain(Decision, frozen=True, tag="started-again"):
    pass


class CarryOn(Action, frozen=True, tag="carry-on"):
    """Begin a new step from here, in place of the way back."""

    label = "Carry on from here"


class CarriedOn(Decision, frozen=True, tag="carried-on"):
    pass


class Rested(Decision, frozen=True, tag="rested"):
    """The person has paused, so the verdicts that wait for that are due."""


class Retraced(Decision, frozen=True, tag="retraced"):
    """After a repair, these are the turns that were made from the position that was set."""

    turns: str

    def check(self) -> None:
        parse(self.turns)


class PositionWatcher:
    """Watches the turns made on a position, for a rest and for a repair."""

    def __init__(self) -> None:
        self._since_ms = inf
        self._has_turned = self._is_broken = False

    def begin(self, context: Context) -> None:
        self._since_ms = context.now
        self._has_turned = self._is_broken = False

    def see(self, change: CubeChange) -> None:
        self._has_turned = True
        self._is_broken |= change.turn is None

    def rest(self, context: Context) -> list[Decision]:
        """Once after each run of turns."""
        if not (self._has_turned and context.has_rested(REST_MS)):
            return []
        self._has_turned = False
        return [Rested()]

    def mend(self, context: Context) -> list[Decision]:
        """A lost turn is put in its place in the log, and has to be on the position too."""
        if not self._is_broken:
            return []
        self._is_broken = False
        entries = [entry for entry in context.log.entries if entry.ms > self._since_ms]
        if all(entry.turn for entry in entries):
            return [Retraced(spell([turn.move for turn in turns_of(entries)]))]
        self.begin(context)
        return [Retraced(""), Noted(LOST)]


def offered_in(work: Work) -> Actions:
    """What a learner can do in the middle of a step."""
    can_carry_on = isinstance(work, Coaching) and work.verdict.is_astray
    return (AskForHint, CarryOn) if can_carry_on else (AskForHint,)
