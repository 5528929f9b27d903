"""What the coach can say of some turns."""

from dataclasses import dataclass
from enum import StrEnum

from smartcube.solver.learn.layers import Moves


class Outcome(StrEnum):
    UNTOUCHED = "untouched"
    """The cube is as it was when the step began."""
    UNDERWAY = "underway"
    UNDOING = "undoing"
    """A useful commutator is made, and only its setup is left to undo. A rest brings a reminder."""
    UNFINISHED = "unfinished"
    """The person has stopped after many moves that have come to nothing yet."""

    PROGRESS = "progress"
    PROVISIONAL = "provisional"
    """Progress by plain turns, such as the one for parity. They may yet prove to be a setup."""

    DISTURBED = "disturbed"
    SETUP_LEFT = "setup-left"
    BACKWARDS = "backwards"
    MISAIMED = "misaimed"
    """A sound commutator that does not help, either way round."""
    WRONG_TURN = "wrong-turn"
    """Only where the moves were set."""


_MISTAKES = {
    Outcome.DISTURBED,
    Outcome.SETUP_LEFT,
    Outcome.BACKWARDS,
    Outcome.MISAIMED,
    Outcome.WRONG_TURN,
}


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Outcome = Outcome.UNTOUCHED
    text: str = ""
    """Empty when there is nothing to say."""
    way_back: Moves = ()
    """As the person names them now: to the step's start, or to its end if only a setup is left."""

    @property
    def is_accepted(self) -> bool:
        return self.outcome in (Outcome.PROGRESS, Outcome.PROVISIONAL)

    @property
    def is_mistake(self) -> bool:
        return self.outcome in _MISTAKES
