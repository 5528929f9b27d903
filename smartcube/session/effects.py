"""What a session wants done, and what it has to tell."""

from msgspec import Struct

from protocols.operations import Operation
from smartcube.activities.messages import Decision, Mark, Wish
from smartcube.cube import Cube
from smartcube.session.link import Device, HangUp, Verified
from smartcube.tracking.follower import Resync
from smartcube.tracking.log import Logged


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
