"""What a session is told, besides packets and actions, and the effects that it returns."""

from collections.abc import Callable

from msgspec import Struct

from protocols.operations import Operation
from smartcube.activities.base import Decision, Mark, Message, Request
from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube import Cube
from smartcube.session.link import Device, HangUp, Verified
from smartcube.tracking.follower import Resync
from smartcube.tracking.log import Logged


class Tick(Message, frozen=True, tag="tick"):
    """The session's deadline has come."""


class Slept(Message, frozen=True, tag="slept"):
    """The computer has been asleep, and the session's clock stood still meanwhile."""


class Answered(Message, frozen=True):
    """The answer to a request. A recording has a tick in its place, and then what was decided."""

    id: int
    answer: Decision


class Recalled(Message, frozen=True, tag="recalled"):
    """The correction that was stored for the cube just linked."""

    correction: str

    def check(self) -> None:
        Cube.from_facelets(self.correction)


class Match(Message, frozen=True, tag="match"):
    """The user says that the plastic looks like this."""

    facelets: str

    def check(self) -> None:
        Cube.from_facelets(self.facelets)


class UndoMatch(Message, frozen=True, tag="undo-match"):
    """The user was wrong about that."""


class DropCorrection(Message, frozen=True, tag="drop-correction"):
    """Believe the firmware again."""


class ResetFirmware(Message, frozen=True, tag="reset-firmware"):
    """Tell the cube itself that it is solved."""


class AskedOnce(Message, frozen=True):
    """The app that made this recording believed any snapshot, so no second one is to come."""


class Requested(Struct, frozen=True):
    """To be answered whenever that is ready. Only the latest is still wanted."""

    id: int
    request: Request

    def answered(self, seed: int, own: Callable[[], OwnAlgorithms] = tuple) -> Answered:
        return Answered(self.id, self.request.answer(seed, own))


class Recall(Struct, frozen=True):
    """To be answered with `Recalled` before any other input, if a correction is stored."""

    device: Device


class Remember(Struct, frozen=True):
    device: Device
    correction: Cube


LinkEffect = Operation | Verified | HangUp
Effect = LinkEffect | Requested | Recall | Remember | Decision | Mark | Logged | Resync
