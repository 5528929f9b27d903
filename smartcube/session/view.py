"""All that a window or a terminal shows of a session, at one moment."""

import math

from msgspec import Struct
from msgspec.structs import replace

from protocols.events import Battery, Hardware, Orientation
from smartcube.activities.base import Scene, SessionSettings
from smartcube.cube import Cube, Frame
from smartcube.session.link import Device, LinkPhase
from smartcube.solver.guide import Guide
from smartcube.solves.solve import Solve
from smartcube.tracking.log import Entry
from smartcube.tracking.tracker import Sync

STILL_DEGREES = 0.5
UNREADABLE = "No packet held a legal state, so the cube's MAC or its protocol is probably wrong."


class Note(Struct, frozen=True):
    """What a repair found, in a sentence."""

    ms: float
    text: str
    can_undo: bool = False


class LinkStatus(Struct, frozen=True):
    phase: LinkPhase = LinkPhase.IDLE
    message: str = ""
    device: Device | None = None
    battery: Battery | None = None
    hardware: Hardware | None = None
    rejected: int = 0
    """How many packets could not be read."""


class View(Struct, frozen=True):
    ms: float = 0
    link: LinkStatus = LinkStatus()
    orientation: Orientation | None = None
    sync: Sync = Sync.WAITING
    cube: Cube | None = None
    recent: tuple[Entry, ...] = ()
    """The last few turns and gaps."""
    note: Note | None = None
    is_corrected: bool = False
    correction_looks_stale: bool = False
    settings: SessionSettings = SessionSettings()
    scene: Scene = Scene()
    """The activity's own view."""
    last_solve: Solve | None = None

    def is_same_but_for_gyro(self, other: "View") -> bool:
        return replace(self, ms=other.ms, orientation=other.orientation) == other

    @property
    def is_unreadable(self) -> bool:
        return self.cube is None and self.link.rejected > 0

    @property
    def guide(self) -> Guide | None:
        return self.scene.guide

    @property
    def frame(self) -> Frame:
        return self.scene.frame


def has_tilted(a: Orientation | None, b: Orientation | None) -> bool:
    """By more than a gyro at rest trembles."""
    if a is None or b is None:
        return a is not b
    likeness = abs(a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z)
    return likeness < math.cos(math.radians(STILL_DEGREES / 2))
