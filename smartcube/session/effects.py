"""What a session wants done, and what it has to tell."""

from enum import StrEnum

from msgspec import Struct

from protocols.operations import Operation
from smartcube.cube import Cube
from smartcube.session.inputs import Purpose
from smartcube.session.link import Device, HangUp, Verified
from smartcube.solver.plan import Options
from smartcube.solves.solve import Solve
from smartcube.tracking.follower import Resync
from smartcube.tracking.log import Logged


class WantPlan(Struct, frozen=True):
    """To be answered with `Planned`, whenever that is ready."""

    purpose: Purpose
    cube: Cube
    options: Options
    goal: str = ""
    """For a scramble, or before moves to follow: the scramble or state to reach."""
    moves: str = ""


class Recall(Struct, frozen=True):
    """To be answered with `Recalled` before any other input, if a correction is stored."""

    device: Device


class Remember(Struct, frozen=True):
    device: Device
    correction: Cube


class Finished(Struct, frozen=True):
    """A solve to keep."""

    solve: Solve


class Untimed(Struct, frozen=True):
    """A solve has ended that cannot be kept."""

    note: str = "That solve is not saved: its start or its end was not seen, so it has no time."


class MarkKind(StrEnum):
    START = "solve started"
    STEP = "step done"
    WRONG_TURN = "wrong turn"
    SOLVED = "solved"
    RESYNC = "resync"


class Mark(Struct, frozen=True):
    """A moment that a timeline shows."""

    kind: MarkKind
    ms: float


LinkEffect = Operation | Verified | HangUp
Effect = LinkEffect | WantPlan | Recall | Remember | Finished | Untimed | Mark | Logged | Resync
