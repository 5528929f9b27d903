"""What passes between a session and its activity, whichever that is.

All of it is recorded, under its tag and with every field, so a changed default changes no file.
"""

from enum import StrEnum

from msgspec import Struct

from smartcube.cube import Cube, Frame, parse
from smartcube.solver.plan import Kind, Options, Plan, Step
from smartcube.solves.solve import Solve


class Message(Struct, frozen=True):
    """Something that a session is told."""


class Action(Message, frozen=True):
    """What the person asks of an activity. It is answered with decisions."""


class Decision(Message, frozen=True):
    """What an activity made of its inputs. A replay applies these, and makes none of its own."""


class Guidance(StrEnum):
    ON = "on"
    HINT = "hint"
    OFF = "off"


class Settings(Message, frozen=True, tag="settings"):
    options: Options = Options()
    guidance: Guidance = Guidance.ON
    scrambles: bool = True
    """Offer a scramble whenever the cube is solved."""
    inspection: bool = False


class Purpose(StrEnum):
    SCRAMBLE = "scramble"
    """Moves from a solved cube to the goal, or to a random state."""
    ROUTE = "route"
    """Moves from this cube to the goal, and then any moves to follow."""
    SOLVE = "solve"
    MATERIAL = "material"
    """No plan, but whatever a `Preparation` makes."""


class Wish(Struct, frozen=True):
    """A plan that an activity would like to have."""

    purpose: Purpose
    cube: Cube
    options: Options = Options()
    goal: str = ""
    """A scramble or a state."""
    moves: str = ""
    only: str = ""
    """`corners` or `edges`, if a random state is to leave the others solved."""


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


class Began(Decision, frozen=True, tag="began"):
    activity: str
    continues: bool = False
    """It takes over the scramble and the clock of the activity before."""


class Left(Decision, frozen=True, tag="left"):
    """The activity has nothing more to do."""


class TookUp(Decision, frozen=True, tag="took-up"):
    """The plan that is followed from now on, or none."""

    plan: WrittenPlan | None


class Finished(Decision, frozen=True, tag="finished"):
    """A solve to keep."""

    solve: Solve


class Passed(Decision, frozen=True, tag="passed"):
    """An exercise of the course is done."""

    lesson: str
    task: int
    hints: int


class Coached(Decision, frozen=True, tag="coached"):
    """A whole cube is solved, with hints on call."""

    hints: int
    steps: int


class Drilled(Decision, frozen=True, tag="drilled"):
    case: str
    recognition_ms: int
    execution_ms: int
    slips: int
    failed: bool


Achievement = Passed | Coached | Drilled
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
