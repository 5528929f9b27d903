"""The present format. `tests/storage/recording/format.txt` pins every name and value in it."""

import msgspec

from smartcube.activities.attempt import Ready, Scrambling, Solving
from smartcube.activities.base import (
    AskForHint,
    Began,
    DrillResult,
    ExercisePassed,
    Finished,
    GiveUp,
    Hinted,
    Leave,
    Left,
    Mark,
    Message,
    Noted,
    SessionSettings,
    SolvedWithCoach,
    TookUp,
)
from smartcube.activities.blindfold import (
    Debriefed,
    GoBlind,
    MemoBegan,
    StartOrStop,
    Stopped,
    WentBlind,
)
from smartcube.activities.coached import StepBegan
from smartcube.activities.drills import DrillSet, DrillSkipped, DrillsOver, StartDrills
from smartcube.activities.following import Follow
from smartcube.activities.free_play import Play
from smartcube.activities.lesson import ExerciseSet, Opened, Study
from smartcube.activities.offer import Offered, Routed
from smartcube.activities.position import (
    CarriedOn,
    CarryOn,
    Rested,
    Retraced,
    StartAgain,
    StartedAgain,
)
from smartcube.activities.registry import ACTIVITIES
from smartcube.activities.round import NewScramble, SolveFromHere, TakePlusTwo
from smartcube.cube import Cube, parse
from smartcube.errors import SmartcubeError
from smartcube.session.link import Linked, Packet, Unlinked
from smartcube.session.messages import (
    DropCorrection,
    Match,
    Planned,
    Recalled,
    ResetFirmware,
    Slept,
    Tick,
    UndoMatch,
)
from smartcube.session.planning import Prepared
from smartcube.session.timeline import Milliseconds, Stamped

FORMAT = "smartcube-recording"
VERSION = 2
UNREADABLE = (msgspec.DecodeError, ValueError, RecursionError, SmartcubeError)
"""What reading a damaged line may raise."""

Stored = (
    Linked
    | Unlinked
    | Tick
    | Slept
    | Planned
    | Recalled
    | Match
    | UndoMatch
    | DropCorrection
    | ResetFirmware
    | SessionSettings
    | Leave
    | Began
    | Left
    | TookUp
    | Mark
    | Finished
    | Noted
    | Offered
    | Routed
    | Scrambling
    | Ready
    | Solving
    | NewScramble
    | SolveFromHere
    | GiveUp
    | TakePlusTwo
    | AskForHint
    | Hinted
    | Follow
    | Play
    | Prepared
    | ExercisePassed
    | SolvedWithCoach
    | DrillResult
    | StartAgain
    | StartedAgain
    | CarryOn
    | CarriedOn
    | Rested
    | Retraced
    | StepBegan
    | Study
    | Opened
    | ExerciseSet
    | StartDrills
    | DrillSet
    | DrillSkipped
    | DrillsOver
    | GoBlind
    | WentBlind
    | StartOrStop
    | MemoBegan
    | Stopped
    | Debriefed
)

_STANDARD_UUID = "0000{}-0000-1000-8000-00805f9b34fb"


class Header(msgspec.Struct):
    format: str
    version: int
    started: str = ""
    app: str = ""
    """The version of smartcube that wrote it."""


class _Line(msgspec.Struct, array_like=True):
    """Nearly every line is a packet, which is only its characteristic and its data."""

    ms: Milliseconds
    message: str | Stored
    data: bytes = b""


_DECODER = msgspec.json.Decoder(_Line)


def write_line(ms: float, message: Message) -> bytes:
    if not isinstance(message, Packet):
        return msgspec.json.encode((ms, message))
    name = message.characteristic
    short = name[4:8] if name == _STANDARD_UUID.format(name[4:8]) else name
    return msgspec.json.encode((ms, short, message.data))


def read_line(text: bytes) -> Stamped:
    line = _DECODER.decode(text)
    if isinstance(line.message, str):
        name = line.message
        uuid = _STANDARD_UUID.format(name) if len(name) == 4 else name
        return line.ms, Packet(uuid, line.data)
    return line.ms, checked(line.message)


def checked(message: Message) -> Message:
    """Damage can leave sound JSON that holds no state, or moves that cannot be read."""
    match message:
        case TookUp(plan) | Routed(plan) if plan:
            plan.read()
        case Match(state) | Recalled(state) | StepBegan(state):
            Cube.from_facelets(state)
        case Offered(scramble):
            Cube.of(scramble)
        case Retraced(turns):
            parse(turns)
        case Opened(name):
            from smartcube.training.course import lesson_named

            lesson_named(name)
        case ExerciseSet(exercise):
            from smartcube.training.exercises import ExerciseAttempt

            ExerciseAttempt.start(exercise)
        case DrillSet(drill):
            from smartcube.training.drills import check

            check(drill)
        case Began(name) if name not in ACTIVITIES:
            raise ValueError(f"There is no activity {name!r}")
    return message
