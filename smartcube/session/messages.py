"""What a session is told, besides packets and actions, and the effects that it returns."""

from msgspec import Struct

from protocols.operations import Operation
from smartcube.activities.base import Decision, Mark, Message, Wish, WrittenPlan
from smartcube.cube import Cube
from smartcube.session.link import Device, HangUp, Verified
from smartcube.tracking.follower import Resync
from smartcube.tracking.log import Logged


class Tick(Message, frozen=True, tag="tick"):
    """The session's deadline has come."""


class Slept(Message, frozen=True, tag="slept"):
    """The computer has been asleep, and the session's clock stood still meanwhile."""


class Planned(Message, frozen=True, tag="planned"):
    """The answer to the `WantPlan` with this id."""

    id: int
    plan: WrittenPlan


class Recalled(Message, frozen=True, tag="recalled"):
    """The correction that was stored for the cube just linked."""

    correction: str


class Match(Message, frozen=True, tag="match"):
    """The user says that the plastic looks like this."""

    facelets: str


class UndoMatch(Message, frozen=True, tag="undo-match"):
    """The user was wrong about that."""


class DropCorrection(Message, frozen=True, tag="drop-correction"):
    """Believe the firmware again."""


class ResetFirmware(Message, frozen=True, tag="reset-firmware"):
    """Tell the cube itself that it is solved."""


class AskedOnce(Message, frozen=True):
    """The app that made this recording believed any snapshot, so no second one is to come."""


class WantPlan(Struct, frozen=True):
    """To be answered with `Planned`, whenever that is ready. Only the latest is still wanted."""

    id: int
    wish: Wish


class Recall(Struct, frozen=True):
    """To be answered with `Recalled` before any other input, if a correction is stored."""

    device: Device


class Remember(Struct, frozen=True):
    device: Device
    correction: Cube


LinkEffect = Operation | Verified | HangUp
Effect = LinkEffect | WantPlan | Recall | Remember | Decision | Mark | Logged | Resync
