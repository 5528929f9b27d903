"""Every activity. A new one is added here, and its messages to the recording format."""

from smartcube.activities.base import Activity, Guidance, SessionSettings
from smartcube.activities.blindfold import Blindfold
from smartcube.activities.coached import CoachedSolve
from smartcube.activities.drills import DrillActivity
from smartcube.activities.following import Following
from smartcube.activities.free_play import FreePlay
from smartcube.activities.guided import GuidedSolve
from smartcube.activities.lesson import LessonActivity
from smartcube.activities.timed import TimedSolve
from smartcube.solver.plan import Style

_ALL: tuple[type[Activity], ...] = (
    *(TimedSolve, GuidedSolve, Following, FreePlay),
    *(CoachedSolve, LessonActivity, DrillActivity, Blindfold),
)
ACTIVITIES = {activity.name: activity for activity in _ALL}


def usual(settings: SessionSettings) -> type[Activity]:
    """What the person does when they have asked for nothing else."""
    if settings.guidance is Guidance.HINT and settings.options.style is Style.LEARN:
        return CoachedSolve
    return TimedSolve if settings.guidance is Guidance.OFF else GuidedSolve
