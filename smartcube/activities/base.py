"""What every activity is to the session, and the messages that they share.

An activity has two halves. `see` and `apply` change what it shows. They run live and in a replay
alike, so they use no clock and no randomness. `act`, `decide`, `request` and `receive` settle
results, plans and exercises, show nothing themselves, and run only live. What they return is
recorded, and then applied. They may keep notes, but only on what a replay never needs.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from math import inf
from typing import ClassVar, NamedTuple

from msgspec import Struct

from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube import Cube, Frame, Move, parse
from smartcube.cube.frame import HOME
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Kind, Options, Plan, Step
from smartcube.solves.solve import Solve
from smartcube.tracking.log import Log

PAUSE_MS = 400
"""A plan made while the cube is being turned would be stale, so planning waits for a pause."""


class Message(Struct, frozen=True):
    """Something that a session is told. One that has a tag is recorded, with every field."""

    def check(self) -> None:
        """Raise SmartcubeError or ValueError if damage to a recording has made it unusable."""


class Action(Message, frozen=True):
    """What the person asks of an activity. It is answered with decisions."""

    label: ClassVar[str] = ""
    """For its button and its menu entry, if a scene lists it."""
    key: ClassVar[str] = ""

    def refusal(self) -> str:
        """Why it cannot be done at all, if so. The person is told, and nothing else happens."""
        return ""


class Decision(Message, frozen=True):
    """What an activity made of its inputs. A replay applies these, and makes none of its own."""


class Guidance(StrEnum):
    ON = "on"
    HINT = "hint"
    OFF = "off"


class SessionSettings(Message, frozen=True, tag="settings"):
    options: Options = Options()
    guidance: Guidance = Guidance.ON
    scrambles: bool = True
    """Offer a scramble whenever the cube is solved."""
    inspection: bool = False


class WrittenStep(Struct, frozen=True):
    kind: Kind
    notation: str
    label: str = ""
    reason: str = ""


class WrittenPlan(Struct, frozen=True):
    """A plan spelled out, so that a replay never has to plan."""

    start: str
    steps: tuple[WrittenStep, ...]
    frame: Frame
    memo: str = ""

    @staticmethod
    def of(plan: Plan) -> "WrittenPlan":
        steps = tuple(WrittenStep(s.kind, s.alg.written, s.label, s.reason) for s in plan.steps)
        return WrittenPlan(plan.start.facelets, steps, plan.frame, plan.memo)

    def read(self) -> Plan:
        steps = tuple(Step(s.kind, parse(s.notation), s.label, s.reason) for s in self.steps)
        return Plan(Cube.from_facelets(self.start), steps, self.frame, self.memo)


class Leave(Action, frozen=True, tag="leave"):
    """Stop this activity, and go back to solving."""

    label = "Back to solving"


class GiveUp(Action, frozen=True, tag="give-up"):
    """End a solve as a DNF, or skip a case."""

    label, key = "Give up", "Esc"


class AskForHint(Action, frozen=True, tag="hint"):
    label, key = "Give a hint", "Ctrl+G"


class Hinted(Decision, frozen=True, tag="hinted"):
    """More help shows, until the step is done."""


class Began(Decision, frozen=True, tag="began"):
    activity: str
    continues: bool = False
    """The activity takes over the scramble and the clock of the activity before."""


class Left(Decision, frozen=True, tag="left"):
    """The activity has nothing more to do."""


class TookUp(Decision, frozen=True, tag="took-up"):
    """The plan that is followed from now on, or none."""

    plan: WrittenPlan | None

    def check(self) -> None:
        if self.plan:
            self.plan.read()


class Finished(Decision, frozen=True, tag="finished"):
    """A solve to keep."""

    solve: Solve


class ExercisePassed(Decision, frozen=True, tag="passed"):
    """An exercise of the course is passed. 37f89e1 allowed hints in that."""

    lesson: str
    task: int
    hints: int


class SolvedWithCoach(Decision, frozen=True, tag="coached"):
    """A whole cube is solved, with hints on call."""

    hints: int
    steps: int


class DrillResult(Decision, frozen=True, tag="drilled"):
    case: str
    recognition_ms: int
    execution_ms: int
    slips: int
    failed: bool
    is_shown: bool = False
    """It was being learnt, with its algorithm on show, and so has no grade."""


Achievement = ExercisePassed | SolvedWithCoach | DrillResult
"""What the coach remembers."""


class Noted(Decision, frozen=True, tag="noted"):
    """Something to tell the person."""

    text: str


class MarkKind(StrEnum):
    START = "solve started"
    STEP = "step done"
    WRONG_TURN = "wrong turn"
    SOLVED = "solved"
    RESYNC = "resync"


class Mark(Decision, frozen=True, tag="mark"):
    """A moment that a timeline shows."""

    kind: MarkKind
    ms: float


Actions = tuple[type[Action], ...]


class CubeChange(NamedTuple):
    """The cube is now in this state: after one turn, or after a gap or a repair."""

    turn: Move | None
    cube: Cube
    ms: float
    is_restored: bool = False
    """The turn was not heard as it happened, so it may be the turn that woke the cube."""

    def move(self, guide: Guide) -> Guide:
        return guide.turned(self.turn) if self.turn else guide.jumped(self.cube)


@dataclass
class Context:
    """All that an activity may judge by."""

    now: float
    log: Log
    """The log is up to date in `decide` and `request`, but may be behind or empty in `act`."""
    settings: SessionSettings
    resynced_ms: float
    """When the link was last made again, or the state last corrected."""
    slept_ms: float
    """When the computer last woke from sleep."""
    wake_at: float = inf

    @property
    def cube(self) -> Cube:
        return self.log.state

    def has_passed(self, ms: float) -> bool:
        """If that time has not yet come, the activity is asked again when it has."""
        if self.now < ms:
            self.wake_at = min(self.wake_at, ms)
        return self.now >= ms

    def has_rested(self, ms: float) -> bool:
        return self.has_passed(self.log.entries[-1].ms + ms)


class Request(Struct, frozen=True):
    """Work that is too slow to do between two packets, such as making a plan."""

    def answer(self, seed: int, own: Callable[[], OwnAlgorithms]) -> Decision:
        """This runs in the planner's process. `own` reads the user's algorithms."""
        raise NotImplementedError


class Visibility(Enum):
    """How much of the cube the person may see."""

    ALL = auto()
    IN_HAND = auto()
    """The screen shows nothing, unless the cube on it is the only one that they have."""
    NONE = auto()


class Scene(Struct, frozen=True, kw_only=True):
    """An activity's own view. Each has its own kind, which one panel draws."""

    actions: Actions = ()
    """What the person can do now. Buttons, menu entries and keys follow from these."""
    guide: Guide | None = None
    """The moves that the person is shown, if any."""
    frame: Frame = HOME
    """How the person is taken to hold the cube."""
    position: tuple[Cube, Frame] | None = None
    """What the screen shows in place of the cube, and makes the cube's turns on."""
    visibility: Visibility = Visibility.ALL

    def follows(self, move: Move) -> bool:
        """Whether `frame` allows for this move by itself, as a guide does for a slice."""
        return self.guide is not None and not move.is_rotation


class Activity(ABC):
    name: ClassVar[str]
    """As recordings have it. Its module has the same name, and so has its panel's."""
    begun_by: ClassVar[Actions]
    """The actions that begin it. It is sent no others but those that its scene lists."""
    loaded: ClassVar[dict[str, type["Activity"]]] = {}
    """By name, those whose modules have been imported."""

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            Activity.loaded[cls.name] = cls

    def __init__(self, before: "Activity | None" = None) -> None:  # noqa: B027
        """`before` is the activity that this one continues."""

    @abstractmethod
    def scene(self, settings: SessionSettings) -> Scene: ...

    def see(self, change: CubeChange, settings: SessionSettings) -> Sequence[Mark]:
        """A replay has the marks already, and does not use these."""
        return ()

    def apply(self, decision: Decision, cube: Cube) -> None:  # noqa: B027
        """`cube` is the last state seen. A damaged recording may lack any earlier decision."""

    def act(self, action: Action, context: Context) -> Sequence[Decision]:
        """Every activity is also sent `Leave` before another takes its place."""
        return ()

    def decide(self, context: Context) -> Sequence[Decision]:
        """Called after each change and at its deadline, until it has nothing to add."""
        return ()

    def request(self, context: Context) -> Request | None:
        """An answer comes only if the request is still the same by then."""
        return None

    def receive(self, answer: Decision, context: Context) -> Sequence[Decision]:
        return [answer]


def guide_for(plan: WrittenPlan | None, cube: Cube) -> Guide | None:
    return Guide.start(plan.read()).jumped(cube) if plan else None


def wrong_turns(before: Guide | None, after: Guide | None, change: CubeChange) -> list[Mark]:
    has_strayed = before and after and before.on_route and after.has_slipped
    return [Mark(MarkKind.WRONG_TURN, change.ms)] if has_strayed and not change.is_restored else []
