"""The present format. `tests/storage/recording/format.txt` pins every name and value in it."""

import msgspec

from smartcube.activities import (
    blindfold,
    coached,
    drills,
    following,
    free_play,
    guided,
    lesson,
    messages,
    offer,
    stages,
    training,
)
from smartcube.activities.messages import Message
from smartcube.activities.registry import ACTIVITIES
from smartcube.cube import Cube, parse
from smartcube.errors import SmartcubeError
from smartcube.session import inputs, link, planning
from smartcube.session.timeline import Milliseconds, Stamped

FORMAT = "smartcube-recording"
VERSION = 2
UNREADABLE = (msgspec.DecodeError, ValueError, RecursionError, SmartcubeError)
"""What reading a damaged line may raise."""

Stored = (
    link.Linked
    | link.Unlinked
    | inputs.Tick
    | inputs.Slept
    | inputs.Planned
    | inputs.Recalled
    | inputs.Match
    | inputs.UndoMatch
    | inputs.DropCorrection
    | inputs.ResetFirmware
    | messages.Settings
    | messages.Leave
    | messages.Began
    | messages.Left
    | messages.TookUp
    | messages.Mark
    | messages.Finished
    | messages.Noted
    | offer.Offered
    | offer.Routed
    | stages.Scrambling
    | stages.Ready
    | stages.Solving
    | stages.NewScramble
    | stages.SolveFromHere
    | stages.GiveUp
    | stages.TakePlusTwo
    | guided.AskForHint
    | guided.Hinted
    | following.Follow
    | free_play.Play
    | planning.Prepared
    | messages.Passed
    | messages.Coached
    | messages.Drilled
    | training.StartAgain
    | training.StartedAgain
    | training.CarryOn
    | training.CarriedOn
    | training.Rested
    | training.Retraced
    | coached.Held
    | lesson.Study
    | lesson.Opened
    | lesson.ExerciseSet
    | drills.Practise
    | drills.DrillSet
    | drills.Skipped
    | drills.DrillsOver
    | blindfold.GoBlind
    | blindfold.WentBlind
    | blindfold.StartOrStop
    | blindfold.MemoBegan
    | blindfold.Stopped
    | blindfold.Debriefed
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
    if not isinstance(message, link.Packet):
        return msgspec.json.encode((ms, message))
    name = message.characteristic
    short = name[4:8] if name == _STANDARD_UUID.format(name[4:8]) else name
    return msgspec.json.encode((ms, short, message.data))


def read_line(text: bytes) -> Stamped:
    line = _DECODER.decode(text)
    if isinstance(line.message, str):
        name = line.message
        uuid = _STANDARD_UUID.format(name) if len(name) == 4 else name
        return line.ms, link.Packet(uuid, line.data)
    return line.ms, checked(line.message)


def checked(message: Message) -> Message:
    """Damage can leave sound JSON that holds no state, or moves that cannot be read."""
    match message:
        case messages.TookUp(plan) | offer.Routed(plan) if plan:
            plan.read()
        case inputs.Match(state) | inputs.Recalled(state) | coached.Held(state):
            Cube.from_facelets(state)
        case offer.Offered(scramble):
            Cube.of(scramble)
        case training.Retraced(turns):
            parse(turns)
        case lesson.Opened(name):
            from smartcube.training.course import lesson_named

            lesson_named(name)
        case lesson.ExerciseSet(exercise):
            from smartcube.training.trial import Trial

            Trial.start(exercise)
        case drills.DrillSet(drill):
            from smartcube.training.drills import check

            check(drill)
        case messages.Began(name) if name not in ACTIVITIES:
            raise ValueError(f"There is no activity {name!r}")
    return message
