"""What a session can be told, besides what its link tells it and what its activity is asked."""

from smartcube.activities.messages import Message, WrittenPlan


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
