"""All that a window or a terminal shows of a session, at one moment."""

from msgspec import Struct
from msgspec.structs import replace

from protocols.events import Battery, Hardware, Orientation
from smartcube.cube import Cube, Frame
from smartcube.cube.frame import HOME
from smartcube.session.inputs import Settings
from smartcube.session.link import Device, Phase
from smartcube.session.practice import Stage
from smartcube.solver.guide import Guide
from smartcube.solves.solve import Solve
from smartcube.tracking.log import Entry
from smartcube.tracking.tracker import Sync

UNREADABLE = "No packet held a legal state, so the cube's MAC or its protocol is probably wrong."


class Note(Struct, frozen=True):
    """What a repair found, in a sentence."""

    ms: float
    text: str


class Link(Struct, frozen=True):
    phase: Phase = Phase.IDLE
    message: str = ""
    device: Device | None = None
    battery: Battery | None = None
    hardware: Hardware | None = None
    rejected: int = 0
    """How many packets could not be read."""


class View(Struct, frozen=True):
    ms: float = 0
    link: Link = Link()
    orientation: Orientation | None = None
    sync: Sync = Sync.WAITING
    cube: Cube | None = None
    recent: tuple[Entry, ...] = ()
    """The last few turns and gaps."""
    note: Note | None = None
    is_corrected: bool = False
    correction_looks_stale: bool = False
    settings: Settings = Settings()
    stage: Stage = Stage.SCRAMBLING
    guide: Guide | None = None
    """None while guidance is hidden, or the plan is still being made."""
    inspected_ms: float | None = None
    """When inspection began, if there is any."""
    started_ms: float | None = None
    last_solve: Solve | None = None

    def is_same_but_for_gyro(self, other: "View") -> bool:
        return replace(self, ms=other.ms, orientation=other.orientation) == other

    @property
    def is_unreadable(self) -> bool:
        return self.cube is None and self.link.rejected > 0

    @property
    def is_solve(self) -> bool:
        return self.stage in (Stage.READY, Stage.SOLVING)

    @property
    def frame(self) -> Frame:
        """How the person is taken to hold the cube."""
        if self.guide:
            return self.guide.frame
        return self.settings.options.frame if self.is_solve else HOME
