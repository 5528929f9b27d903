"""The timer for a smart cube or the demo's: the live round, kept to the event that is chosen."""

from collections.abc import Sequence

from gui.app import App
from gui.navigation import Page
from gui.panels.screen import LiveScreen
from gui.panels.timed import TimedPanel, TimerFace
from gui.widgets.layouts import column, holding
from gui.widgets.stage import Stage
from smartcube.activities.base import Leave
from smartcube.activities.blindfold import BlindfoldScene, GoBlind
from smartcube.activities.round import NewScramble, RoundScene
from smartcube.activities.timed import TimedScene
from smartcube.session.messages import Effect
from smartcube.solver.scramble import Scrambled
from smartcube.solves.solve import Event


class WithCube(LiveScreen):
    """Holds only the panel. The page lays out its `stage` and its `demo_bar`."""

    def __init__(self, app: App) -> None:
        super().__init__(app, Page.TIMER)
        self._sent: GoBlind | Leave | None = None
        """What has been asked for, until the view shows it."""
        app.live.started.connect(self._forget)

    @property
    def stage(self) -> Stage:
        return self.display.stage

    @property
    def face(self) -> TimerFace | None:
        return self.display.panel.face if isinstance(self.display.panel, TimedPanel) else None

    @property
    def scene(self) -> RoundScene | None:
        """None for the moment in which the view is still that of another page's activity."""
        scene = self.app.live.view.scene
        return scene if isinstance(scene, TimedScene | BlindfoldScene) else None

    def lay_out(self) -> None:
        holding(column(self.display.panels, self.offered), self)
        self.offered.hide()  # The page has a button for each action.

    def show_live(self, effects: Sequence[Effect] = ()) -> None:
        if self.scene:
            super().show_live(effects)
        else:
            self.offered.offer(())

    def choose(self, event: Event, scrambled: Scrambled) -> None:
        live, scene = self.app.live, self.scene
        is_blindfold = event is Event.BLINDFOLD and not live.has_script
        wanted = GoBlind(scrambled) if is_blindfold else Leave()
        if wanted == (GoBlind(scene.scrambled) if isinstance(scene, BlindfoldScene) else Leave()):
            self._forget()
        elif wanted != self._sent:
            self._sent = wanted
            live.send(wanted)

    def offer(self, goal: str) -> None:
        self.app.live.send(NewScramble(goal))

    def _forget(self) -> None:
        self._sent = None
