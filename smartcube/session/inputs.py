"""All that a session can be told, besides what its link tells it. All of it is recorded."""

from enum import StrEnum

from smartcube.cube import Cube, Frame, parse
from smartcube.session.link import Input, Linked, Packet, Unlinked
from smartcube.solver.plan import Kind, Options, Plan, Step


class Tick(Input, frozen=True):
    """The session's deadline has come."""


class Guidance(StrEnum):
    ON = "on"
    HINT = "hint"
    OFF = "off"


class Settings(Input, frozen=True):
    options: Options = Options()
    guidance: Guidance = Guidance.ON
    scrambles: bool = True
    """Offer a scramble whenever the cube is solved."""
    inspection: bool = False


class Purpose(StrEnum):
    SCRAMBLE = "scramble"
    SOLVE = "solve"
    FOLLOW = "follow"


class Planned(Input, frozen=True):
    """The answer to `WantPlan`, spelled out so that a replay never has to plan."""

    purpose: Purpose
    start: str
    steps: tuple[tuple[Kind, str, str], ...]
    """Each step's kind, notation and label."""
    frame: Frame
    memo: str = ""

    @staticmethod
    def of(purpose: Purpose, plan: Plan) -> "Planned":
        steps = tuple((step.kind, str(step.alg), step.label) for step in plan.steps)
        return Planned(purpose, plan.start.facelets, steps, plan.frame, plan.memo)

    @property
    def plan(self) -> Plan:
        steps = tuple(Step(kind, parse(notation), label) for kind, notation, label in self.steps)
        return Plan(Cube.from_facelets(self.start), steps, self.frame, self.memo)


class Recalled(Input, frozen=True):
    """The correction that was stored for the cube just linked."""

    correction: str


class Match(Input, frozen=True):
    """The user says that the plastic looks like this."""

    facelets: str


class DropCorrection(Input, frozen=True):
    """Believe the firmware again."""


class ResetFirmware(Input, frozen=True):
    """Tell the cube itself that it is solved."""


class NewScramble(Input, frozen=True):
    text: str = ""
    """A scramble or a state to go to, or nothing for a random one."""


class SolveFromHere(Input, frozen=True):
    """Take the cube as it is for the scramble."""


class Hint(Input, frozen=True):
    """Show the current step."""


class Follow(Input, frozen=True):
    """Guide the cube to `start`, and then through these moves."""

    start: str
    moves: str


AnyInput = (
    Linked
    | Unlinked
    | Packet
    | Tick
    | Settings
    | Planned
    | Recalled
    | Match
    | DropCorrection
    | ResetFirmware
    | NewScramble
    | SolveFromHere
    | Hint
    | Follow
)
