"""A live session on screen: the shared screen, with all that the person can do round it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from gui.commands import Command
from gui.forms import Form
from gui.layouts import column, holding, row
from gui.menus import Menus
from gui.settings import Audience, SettingsStore
from gui.solve.actions import ActionBar
from gui.solve.choices import SolveChoices
from gui.solve.corrections import Corrections
from gui.solve.demo_bar import DemoBar
from gui.solve.grip import GripPicture
from gui.solve.panels.base import Controls, Headline, Panel, PanelContext
from gui.solve.screen import SessionScreen
from gui.theme import button, card, label, on_theme_change, px
from smartcube.activities.base import Action, Leave, Scene, Visibility
from smartcube.activities.free_play import Play
from smartcube.activities.offer import checked_scramble
from smartcube.activities.round import NewScramble, RoundScene, SolveFromHere
from smartcube.session.messages import Effect
from smartcube.session.view import View

_ACTIONS: dict[Command, Action] = {
    Command.NEW_SCRAMBLE: NewScramble(),
    Command.SOLVE_FROM_HERE: SolveFromHere(),
    Command.FREE_PLAY: Play(),
}


class FirstLook(Panel):
    def __init__(
        self,
        context: PanelContext,
        agree: Callable[[], object],
        say_solved: Callable[[], object],
        enter_colours: Callable[[], object],
    ) -> None:
        super().__init__(context)
        self.banner = Headline("Connected", "A cube can lose track of itself, so check it once.")
        self._grip = grip = GripPicture()
        self._solved = button("No: mine is solved", say_solved)
        holding_it = label("Hold it with the white centre on top and the green one facing you.")
        holding_it.setWordWrap(True)
        inside = column(
            label("Does your cube look like this?", "instruction", wrap=True),
            row(grip, holding_it, grow=holding_it),
            button("Yes, it does", agree, primary=True),
            self._solved,
            button("No: let me enter its colours…", enter_colours),
            None,
            spacing=12,
        )
        holding(column(holding(inside, card(), 16)), self)
        self._resize()
        on_theme_change(self, self._resize)

    def show_view(self, view: View) -> None:
        self._solved.setVisible(not (view.cube and view.cube.is_solved))

    def _resize(self) -> None:
        self._grip.setFixedSize(px(72), px(72))


class ScrambleDialog(Form):
    def __init__(self, use: Callable[[str], object], parent: QWidget) -> None:
        about = "Paste a scramble, for white up and green front, or a state of 54 letters."
        super().__init__("Paste a scramble", about, {"Scramble": QLineEdit()}, parent)
        self.ok.setEnabled(False)
        self.edits[0].setText(QApplication.clipboard().text().strip())
        self.edits[0].selectAll()
        self.accepted.connect(lambda: use(self.read()))

    def read(self) -> str:
        return checked_scramble(self.edits[0].text())


class Playing(QWidget):
    def __init__(
        self,
        menus: Menus,
        settings: SettingsStore,
        clock: Callable[[], float],
        controls: Controls,
        demo_bar: DemoBar,
    ) -> None:
        super().__init__()
        self._menus, self._settings, self._send = menus, settings, controls.send
        self.demo_bar = demo_bar
        self.choices, self.corrections = SolveChoices(settings), Corrections(menus, controls.send)
        self.screen_view = SessionScreen(settings, clock, self.choices, controls)
        self._first_look: FirstLook | None = None
        for command, action in _ACTIONS.items():
            menus.on(command, partial(controls.send, action))
        menus.on(Command.PASTE_SCRAMBLE, self._paste_scramble)
        self._buttons = {
            command: button(command.value.text.replace("&", ""), menus[command].trigger)
            for command in (
                Command.NEW_SCRAMBLE,
                Command.PASTE_SCRAMBLE,
                Command.SOLVE_FROM_HERE,
                Command.FREE_PLAY,
            )
        }
        self.centre = button("Follow its tilt", self._centre)
        self.centre.setToolTip("Hold the cube as the picture shows it, and then press this")
        self._offered = ActionBar(menus, controls.send)
        self._blindfold = button("Blindfold attempt", menus[Command.GO_BLIND].trigger)
        self._drills = button("Drills", controls.open_practise)
        others = self._blindfold, self._drills, self._offered
        actions = row(*self._buttons.values(), *others, None, self.centre, self.corrections)
        self._actions = holding(actions)
        inside = column(self.screen_view, self._actions, demo_bar, grow=self.screen_view, spacing=6)
        holding(inside, self, 10)

    def show_view(self, effects: Sequence[Effect], view: View, is_demo: bool) -> None:
        device = view.link.device
        is_checked = is_demo or not device or device.key in self._settings.current.checked_cubes
        self.screen_view.question = None if is_checked or not view.cube else self._question()
        self.screen_view.cube.turnable = is_demo
        self.screen_view.show_view(effects, view)
        self.demo_bar.setVisible(is_demo)
        if is_demo:
            self.demo_bar.show_scene(view.scene)
        self.centre.setVisible(self.screen_view.cube.needs_centring and is_checked)
        self.corrections.show_view(view)
        self.choices.show_view(view)
        self._actions.setVisible(self.screen_view.question is None)
        if self.screen_view.question:
            self.choices.hide()
        scene = view.scene
        for command in (*_ACTIONS, Command.PASTE_SCRAMBLE):
            self._menus[command].setEnabled(view.cube is not None)
        self._show_buttons(scene)
        self._offer_actions(self.isVisible())

    def _show_buttons(self, scene: Scene) -> None:
        is_new = self._settings.current.person is Audience.NEWCOMER
        is_usual = Leave not in scene.actions
        for command, each in self._buttons.items():
            applies = is_usual if command is Command.FREE_PLAY else not scene.position
            each.setVisible(applies and (not is_new or self._helps_newcomer(command)))
        # Where the screen does not show the cube, it is meant to look different.
        self.corrections.setVisible(scene.visibility is Visibility.ALL and not scene.position)
        is_blind = self._settings.current.person is Audience.BLINDFOLD
        self._blindfold.setVisible(is_blind and is_usual)
        self._drills.setVisible(is_blind and not scene.position)

    def _helps_newcomer(self, command: Command) -> bool:
        """The rest are in the menu."""
        view = self.screen_view.view
        if command is Command.SOLVE_FROM_HERE:
            is_ready = isinstance(view.scene, RoundScene) and view.scene.ready
            return bool(view.cube and not view.cube.is_solved and not is_ready)
        return command is Command.NEW_SCRAMBLE

    def showEvent(self, event: QShowEvent) -> None:
        self._offer_actions(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._offer_actions(False)

    def _offer_actions(self, is_on_screen: bool) -> None:
        """On another page, Esc means something else, and must not cost a solve."""
        view, panel = self.screen_view.view, self.screen_view.panel
        is_open = is_on_screen and view.cube and not self.screen_view.question
        self._offered.offer(view.scene.actions if is_open else (), panel.buttons if panel else ())

    def _centre(self) -> None:
        self.screen_view.cube.recentre()
        self.centre.hide()

    def _paste_scramble(self) -> None:
        ScrambleDialog(lambda text: self._send(NewScramble(text)), self).open()

    def _question(self) -> FirstLook:
        if self._first_look is None:
            corrections = self.corrections.solved.trigger, self.corrections.match.trigger
            self._first_look = FirstLook(self.screen_view.context, self._agree, *corrections)
        return self._first_look

    def _agree(self) -> None:
        self.screen_view.cube.recentre()
        self.screen_view.question = None
        if device := self.screen_view.view.link.device:
            checked = self._settings.current.checked_cubes
            self._settings.choose(checked_cubes=(*checked, device.key))
        self.show_view([], self.screen_view.view, is_demo=False)  # A demo is never asked about.
