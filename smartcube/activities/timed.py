"""The timed solve: a scramble, a clock, and the next scramble at once."""

from msgspec.structs import asdict

from smartcube.activities.base import SessionSettings
from smartcube.activities.round import Round, RoundScene


class TimedScene(RoundScene, frozen=True):
    pass


class TimedSolve(Round):
    name = "timed"

    def scene(self, settings: SessionSettings) -> TimedScene:
        return TimedScene(**asdict(super().scene(settings)))
