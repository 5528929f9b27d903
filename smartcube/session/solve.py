"""A finished solve: what the session hands to the library."""

from enum import StrEnum

from msgspec import Struct

PLUS_TWO_MS = 2000


class Penalty(StrEnum):
    NONE = "none"
    PLUS_TWO = "+2"
    DNF = "DNF"


class TimedTurn(Struct, frozen=True, gc=False):
    move: str
    ms: int
    """From the start of the solve."""
    source: str = "reported"
    """How the turn is known: reported, recovered or inferred."""


class StepTime(Struct, frozen=True):
    label: str
    thinking_ms: int
    turning_ms: int


class Solve(Struct, frozen=True):
    ms: int
    """The time on the clock, without any penalty."""
    scramble: str = ""
    date: float | None = None
    """Unix seconds."""
    penalty: Penalty = Penalty.NONE
    turns: tuple[TimedTurn, ...] = ()
    steps: tuple[StepTime, ...] = ()
    state: str = ""
    """The facelets that the solve began from."""
    estimated: bool = False
    """The first or last turn was not seen as it happened, so `ms` is approximate."""
    has_gap: bool = False
    """Some turns are unknown, so `turns` may not solve the scramble."""
    guided: bool = False
    demo: bool = False
    comment: str = ""
    session: str = ""
    recording: str = ""
    """The path of the recording that holds this solve."""
    recording_ms: int = 0
    """Where in that recording the solve starts."""

    @property
    def result(self) -> int | None:
        """The milliseconds that count, or None for a DNF."""
        if self.penalty is Penalty.DNF:
            return None
        return self.ms + PLUS_TWO_MS * (self.penalty is Penalty.PLUS_TWO)

    @property
    def turns_per_second(self) -> float | None:
        return 1000 * len(self.turns) / self.ms if self.turns and self.ms else None
