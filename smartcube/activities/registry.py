"""Every activity. Each is imported when it is first wanted, so that the app starts without most."""

from importlib import import_module
from typing import TypeVar

from smartcube.activities.base import Activity, Guidance, Message, SessionSettings
from smartcube.solver.plan import Style

M = TypeVar("M", bound=Message)

ACTIVITIES = (
    "timed",
    "guided",
    "following",
    "free-play",
    "coached",
    "lesson",
    "drills",
    "blindfold",
)


def activity_named(name: str) -> type[Activity]:
    if name not in Activity.loaded:
        import_module(f"smartcube.activities.{name.replace('-', '_')}")
    return Activity.loaded[name]


def every(base: type[M]) -> list[type[M]]:
    """All that derive from a kind of message, in any activity. This imports them all."""
    for name in ACTIVITIES:
        activity_named(name)
    kinds = base.__subclasses__()
    for kind in kinds:  # The list grows as it is read.
        kinds += kind.__subclasses__()
    return kinds


def usual(settings: SessionSettings) -> type[Activity]:
    """What the person does when they have asked for nothing else."""
    if settings.guidance is Guidance.HINT and settings.options.style is Style.LEARN:
        return activity_named("coached")
    return activity_named("timed" if settings.guidance is Guidance.OFF else "guided")
