"""One panel for each activity. A new one is added here, by the scene that it draws."""

from gui.solve.panels.base import Panel, WaitingPanel
from gui.solve.panels.following import FollowingPanel
from gui.solve.panels.free_play import FreePlayPanel
from gui.solve.panels.guided import GuidedPanel
from gui.solve.panels.timed import TimedPanel
from smartcube.activities.base import Scene
from smartcube.activities.following import FollowingScene
from smartcube.activities.free_play import FreePlayScene
from smartcube.activities.guided import GuidedScene
from smartcube.activities.timed import TimedScene

_PANELS: dict[type[Scene], type[Panel]] = {
    Scene: WaitingPanel,
    GuidedScene: GuidedPanel,
    TimedScene: TimedPanel,
    FollowingScene: FollowingPanel,
    FreePlayScene: FreePlayPanel,
}


def panel_for(scene: type[Scene]) -> type[Panel]:
    if scene in _PANELS:
        return _PANELS[scene]
    from gui.solve.panels.coach import PANELS

    return PANELS[scene]
