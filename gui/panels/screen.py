"""Draws a session's view, as a stage and a panel. Live pages and the replay all use these."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gui.app import App
from gui.commands import Command
from gui.live import tilt_of, turns_in
from gui.navigation import Page
from gui.panels import panel_for
from gui.panels.actions import ActionBar
from gui.panels.base import Panel, PanelContext
from gui.panels.demo_bar import DemoBar
from gui.theme import TIGHT
from gui.widgets.basics import Empty, button, icon_button, link
from gui.widgets.forms import ScrambleDialog
from gui.widgets.layouts import OneOf, column, holding, row
from gui.widgets.stage import Stage, beside
from smartcube.activities.base import Scene, Visibility
from smartcube.activities.round import NewScramble, RoundScene, SolveFromHere
from smartcube.cube import Cube, Frame
from smartcube.cube.frame import HOME
from smartcube.session.messages import Effect
from smartcube.session.view import View
from smartcube.tracking.log import Logged


class SessionDisplay:
    """Keeps four widgets in step with a view. Its owner lays them out."""

    def __init__(self, app: App, replay_clock: Callable[[], float] | None = None) -> None:
        is_live = replay_clock is None
        self.stage = Stage(app.live.gyro if is_live else None)
        self.banners, self.panels, self.footers = OneOf(), OneOf(), OneOf()
        self.context = PanelContext(app, self.stage, replay_clock or app.live.now, is_live)
        self.view = View()
        self.panel: Panel | None = None
        self._built: dict[type[Scene], Panel] = {}
        self._shown: tuple[Cube | None, Frame] = (None, HOME)

    def show_view(self, effects: Sequence[Effect], view: View) -> None:
        before, self.view = self.view, view
        panel = self._switch_to(type(view.scene) if view.cube else Scene)
        self._show_cube(effects, before)
        if not self.context.is_live:
            self.stage.set_orientation(tilt_of(view))
            if self.stage.gyro.is_present and not self.stage.gyro.is_centred:
                self.stage.recentre()  # A replay asks nobody to hold anything.
        for kind, each in panel.buttons.items():
            each.setVisible(self.context.is_live and kind in view.scene.actions)
        panel.show_view(view)

    def _show_cube(self, effects: Sequence[Effect], before: View) -> None:
        view, was_shown = self.view, self._shown
        cube, frame = self._shown = self._to_show(view)
        turns, has_news = turns_in(effects), any(isinstance(each, Logged) for each in effects)
        if view.scene.position:  # Its colours need not be those of the cube in the hands.
            turns = [made for turn in turns for made in frame.sensed(view.frame.shown(turn))]
        has_left_example = (
            self.stage.is_scripted and before.scene.position and view.scene != before.scene
        )
        if cube is None:
            self.stage.set_state(None)
        elif self._shown != was_shown or has_left_example or (has_news and not view.scene.position):
            expected = before.guide.next_move if before.guide else None
            self.stage.show_turns(turns, cube, frame, expected)

    def _to_show(self, view: View) -> tuple[Cube | None, Frame]:
        # A replay has nothing to keep from anyone.
        visibility = view.scene.visibility if self.context.is_live else Visibility.ALL
        is_hidden = visibility is Visibility.NONE or (
            visibility is Visibility.IN_HAND and not self.stage.turnable
        )
        if view.cube is None or is_hidden:
            return None, HOME
        return view.scene.position or (view.cube, view.frame)

    def _switch_to(self, scene: type[Scene]) -> Panel:
        if scene not in self._built:
            self._built[scene] = panel_for(scene)(self.context)
        if (panel := self._built[scene]) is not self.panel:
            if self.panel:
                self.panel.leave()
            self.stage.mark()
            self.panel = panel
            self.banners.show_only(panel.banner)
            self.panels.show_only(panel)
            self.footers.show_only(panel.footer)
        return panel


class LiveScreen(QWidget):
    """The activity that runs on a page. The page shows it while `live.runs_on` that page."""

    def __init__(self, app: App, page: Page) -> None:
        super().__init__()
        self.app, self.page = app, page
        self.display = SessionDisplay(app)
        self.demo_bar, self.offered = DemoBar(app.live), ActionBar(app)
        self.header = QWidget()
        self._round_commands = QWidget(self)
        self._cube_side: QWidget | None = None
        self.lay_out()
        live, stage = app.live, self.display.stage
        stage.turn_requested.connect(live.turn)
        live.tilted.connect(stage.follow_gyro)
        live.recentred.connect(stage.look_as_usual)
        live.changed.connect(self.show_live)
        app.settings.changed.connect(self.show_live)
        self._round_commands.setFixedSize(0, 0)
        for command, do in (
            (Command.NEW_SCRAMBLE, lambda: live.send(NewScramble())),
            (Command.PASTE_SCRAMBLE, self._paste_scramble),
            (Command.SOLVE_FROM_HERE, lambda: live.send(SolveFromHere())),
        ):
            app.menus.offer(self._round_commands, command, do)

    def lay_out(self) -> None:
        """The stage, with the panel beside it. A page that wants another layout overrides this."""
        display = self.display
        name = "Back to the course" if self.page is Page.LEARN else "Stop"
        cross = icon_button("x", name, self._stop)
        holding(row(cross, display.banners, grow=display.banners, spacing=TIGHT), self.header)
        cross.setVisible(self.page is not Page.SOLVE)
        controls = column(display.footers, self.demo_bar, spacing=0)
        left = column(display.stage, controls, grow=display.stage, spacing=TIGHT)
        right = column(display.panels, self.offered, grow=display.panels)
        self._cube_side = holding(left)
        holding(beside(self._cube_side, right), self)

    def show_live(self, effects: Sequence[Effect] = ()) -> None:
        live = self.app.live
        if not (self.isVisible() and live.runs_on(self.page)):
            # On another page, Esc means something else, and must not cost a solve.
            self.offered.offer(())
            return
        self.display.stage.turnable = live.is_simulated
        self.display.show_view(effects, live.view)
        panel = self.display.panel
        has_own_keys = bool(panel and panel.has_own_keys)
        self.demo_bar.show_live(is_wanted=not has_own_keys)
        self.display.footers.setVisible(has_own_keys and live.is_simulated)
        if self._cube_side and panel:
            self._cube_side.setVisible(panel.needs_stage)
        self._round_commands.setVisible(isinstance(live.view.scene, RoundScene))
        self.offered.offer(live.view.scene.actions, panel.buttons if panel else ())

    def undo(self) -> None:
        if self.display.panel and self.app.live.is_simulated:
            self.display.panel.undo()

    def showEvent(self, event: QShowEvent) -> None:
        self.show_live()

    def hideEvent(self, event: QHideEvent) -> None:
        self.offered.offer(())

    def _stop(self) -> None:
        if self.display.panel:
            self.display.panel.stop()
        else:
            self.app.live.leave()

    def _paste_scramble(self) -> None:
        ScrambleDialog(lambda text: self.app.live.send(NewScramble(text)), self).open()


class InUse(Empty):
    """Stands on Solve or Timer while the cube is busy on another page."""

    def __init__(self, app: App, page: Page, offer: str) -> None:
        take = button(offer, lambda: app.live.begin(page), primary=True)
        back = link("Go back to it", lambda: app.go(app.live.page))
        super().__init__("cube", "", "Beginning here ends what is under way there.", take, back)
        self._live = app.live

    def showEvent(self, event: QShowEvent) -> None:
        self.title.setText(f"The cube is in use on {self._live.page.capitalize()}")
