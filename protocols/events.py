"""What a cube says, in one vocabulary for all brands.

Events report what a packet holds. Judging it (legality, gaps, repeats) is the tracker's job.
Faces are named by centre: U white, R red, F green, D yellow, L orange, B blue.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Turn:
    """One quarter turn, with whatever the protocol tells about it."""

    move: str
    """`R` or `R'`."""
    counter: int | None = None
    """The move counter after this turn, modulo 256."""
    clock: float | None = None
    """The cube's own clock, in ms."""
    interval: float | None = None
    """The ms since the turn before, from cubes that tell that in place of a clock."""
    angle: int | None = None
    """Where the face's centre points after this turn, in clockwise quarters, 0 to 3."""
    is_polled: bool = field(default=False, compare=False)
    """The packet may be the answer to a request, so the turn may be long past."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The state that the firmware believes in."""

    facelets: str
    counter: int | None = None
    """The counter of the last turn that it includes."""
    clock: float | None = None
    angles: tuple[int, ...] | None = None
    """`Turn.angle` for each face, in the order URFDLB."""


@dataclass(frozen=True, slots=True)
class Turns:
    """The newest turn, last, after those before it that the packet repeats."""

    turns: tuple[Turn, ...]
    after: Snapshot | None = None
    """The state after the newest turn, where the same packet holds it."""


@dataclass(frozen=True, slots=True)
class History:
    """The reply to a history request: past turns with their counters, oldest first."""

    turns: tuple[Turn, ...]


@dataclass(frozen=True, slots=True)
class Doubt:
    """The packet shows that a turn may have gone missing, but not which."""

    reason: str


@dataclass(frozen=True, slots=True)
class Battery:
    percent: int
    charging: bool = False


@dataclass(frozen=True, slots=True)
class Hardware:
    """All that the cube has said of itself so far. What it has not said is empty."""

    model: str = ""
    hardware_version: str = ""
    firmware_version: str = ""


@dataclass(frozen=True, slots=True)
class Orientation:
    """A unit quaternion from the cube's axes (x through R, y through U, z through F) to the room's.

    The room's axes are arbitrary, so only the change from a chosen rest position means anything.
    """

    w: float = 1.0
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0


@dataclass(frozen=True, slots=True)
class Goodbye:
    """The cube is ending the connection, usually to sleep."""


@dataclass(frozen=True, slots=True)
class Rejected:
    """A packet that was damaged, cut short or encrypted with another key."""

    reason: str


Event = Turns | History | Snapshot | Doubt | Battery | Hardware | Orientation | Goodbye | Rejected
