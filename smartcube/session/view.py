"""All that a window or a terminal shows of a session, at one moment."""

from msgspec import Struct

from protocols.events import Battery, Hardware, Orientation
from smartcube.cube import Cube, Frame
from smartcube.cube.frame import HOME
from smartcube.session.inputs import Settings
from smartcube.session.link import Device, Phase
from smartcube.session.practice import Stage
from smartcube.session.solve import Solve
from smartcube.solver.guide import Guide
from smartcube.tracking.log import Entry
from smartcube.tracking.tracker import Sync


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
    ready_ms: float | None = None
    started_ms: float | None = None
    last_solve: Solve | None = None

    @property
    def frame(self) -> Frame:
        """How the person is taken to hold the cube."""
        if self.guide:
            return self.guide.frame
        return self.settings.options.frame if self.ready_ms is not None else HOME
