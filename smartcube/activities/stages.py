"""The stages of a round. Each is a decision, and a round is in the last one that was made."""

from enum import StrEnum

from smartcube.activities.messages import Action, Decision


class Origin(StrEnum):
    """How the cube came to be scrambled."""

    OFFER = "offer"
    SAID = "said"
    """The person said to start from here."""
    HAND = "hand"
    """It was found scrambled, or it came to rest away from any scramble on offer."""


class Scrambling(Decision, frozen=True, tag="scrambling"):
    index: int
    """Only log entries from this one on can make the cube ready."""
    waits: bool = False
    """No scramble is offered until the person asks for one."""


class Ready(Decision, frozen=True, tag="ready"):
    """The cube is scrambled, and the next turn starts the clock."""

    origin: Origin
    state: str
    index: int
    """Of the log entry that holds `state`."""
    ms: float
    inspected_ms: float | None = None
    """When inspection began, if there is any."""


class Solving(Decision, frozen=True, tag="solving"):
    started_ms: float
    is_one_short: bool = False
    """The cube rests one turn from solved, so a +2 is on offer."""


Stage = Scrambling | Ready | Solving


class NewScramble(Action, frozen=True, tag="new-scramble"):
    text: str = ""
    """A scramble or a state to go to, or nothing for a random one."""


class SolveFromHere(Action, frozen=True, tag="solve-from-here"):
    """Take the cube as it is for the scramble."""


class GiveUp(Action, frozen=True, tag="give-up"):
    """End the solve as a DNF."""


class TakePlusTwo(Action, frozen=True, tag="take-plus-two"):
    """End a solve that is one turn short."""
