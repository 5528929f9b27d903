"""The coach's panels, which are imported when the first of them is needed."""

from gui.solve.panels.base import Panel
from gui.solve.panels.blindfold import BlindfoldPanel
from gui.solve.panels.coached import CoachedPanel
from gui.solve.panels.drills import DrillPanel
from gui.solve.panels.lesson import LessonPanel
from smartcube.activities.base import Scene
from smartcube.activities.blindfold import BlindfoldScene
from smartcube.activities.coached import CoachedScene
from smartcube.activities.drills import DrillScene
from smartcube.activities.lesson import LessonScene

PANELS: dict[type[Scene], type[Panel]] = {
    LessonScene: LessonPanel,
    CoachedScene: CoachedPanel,
    DrillScene: DrillPanel,
    BlindfoldScene: BlindfoldPanel,
}
