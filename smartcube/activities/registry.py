"""Every activity. Each is imported when it is first wanted, so that the app starts without most."""

from importlib import import_module

from smartcube.activities.base import Activity, Guidance, SessionSettings
from smartcube.solver.plan import Style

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


def load_all() -> None:
    """Afterwards, every action and decision is among the subclasses of its base."""
    for name in ACTIVITIES:
        activity_named(name)


def usual(settings: SessionSettings) -> type[Activity]:
    """What the person does when they have asked for nothing else."""
    if settings.guidance is Guidance.HINT and settings.options.style is Style.LEARN:
        return activity_named("coached")
    return activity_named("timed" if settings.guidance is Guidance.OFF else "guided")
