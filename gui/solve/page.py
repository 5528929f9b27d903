"""The Solve page: the welcome, the search for a cube, and then the live session.

What runs a session is imported when the first one starts, so that the window opens sooner.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from msgspec import structs
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from gui.connect import ConnectPanel
from gui.layouts import column, holding, row
from gui.preferences import Preferences
from gui.solve.choices import SolveChoices
from gui.solve.demo_bar import DemoBar
from gui.solve.dialogs import ScrambleDialog
from gui.solve.news import News
from gui.solve.repairs import Repairs
from gui.solve.screen import SessionScreen
from gui.solve.welcome import Welcome
from gui.theme import button
from smartcube.cube import Move
from smartcube.errors import SmartcubeError
from smartcube.session.effects import Effect
from smartcube.session.inputs import Hint, NewScramble, SolveFromHere
from smartcube.session.link import Input, Phase
from smartcube.session.view import View
from smartcube.storage.cubes import KnownCubes
from smartcube.storage.library import format_time

if TYPE_CHECKING:
    from smartcube.links.bluetooth import BluetoothSource
    from smartcube.links.live import Averages, LiveSession
    from smartcube.links.simulated import SimulatedSource
    from smartcube.links.source import Source
    from smartcube.simulation.demo import Demo
    from smartcube.storage.recording import Recorder


class SolvePage(QStackedWidget):
    view_changed = Signal()
    saved = Signal()
    troubled = Signal(object)
    open_requested = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._settings = preferences.choices.session
        self._live: LiveSession | None = None
        self._news: News | None = None
        self._simulated: SimulatedSource | None = None
        self._bluetooth: BluetoothSource | None = None
        self._errand: Input | None = None
        """What another page asked for, until there is a cube to do it with."""
        self.welcome, self.finder = Welcome(), ConnectPanel()
        self.choices, self.repairs = SolveChoices(preferences), Repairs(self.send)
        self.screen_view = SessionScreen(preferences, self.now, self.choices)
        self.demo_bar = DemoBar(self._control)
        self._lay_out()

        self.welcome.connect_button.clicked.connect(self.connect_cube)
        self.welcome.demo_button.clicked.connect(lambda: self.start_demo())
        self.welcome.open_button.clicked.connect(self.open_requested)
        self.finder.chosen.connect(lambda address: self._tell(lambda s: s.choose(address)))
        self.finder.mac_entered.connect(lambda mac: self._tell(lambda s: s.use_mac(mac)))
        self.demo_bar.turn_requested.connect(self._turn)
        self.screen_view.cube.turn_requested.connect(self._turn)
        self.screen_view.unguided.offers_hints = True
        self.screen_view.unguided.hint_requested.connect(lambda: self.send(Hint()))
        preferences.changed.connect(self._send_settings)

    @property
    def view(self) -> View:
        return self.screen_view.view

    @property
    def is_demo(self) -> bool:
        return self._simulated is not None

    def start_demo(self, demo: Demo | None = None, recorder: Recorder | None = None) -> None:
        from smartcube.links.simulated import SimulatedSource
        from smartcube.simulation.demo import Demo

        self.stop()
        self._simulated = SimulatedSource(demo or Demo())
        self.demo_bar.reset()
        self._start(self._simulated, News(), recorder)

    def connect_cube(self) -> None:
        """Look for cubes. If one is connected, it is let go so that another can be chosen."""
        from smartcube.links.bluetooth import BluetoothSource

        if self._bluetooth:
            self._tell(BluetoothSource.disconnect)
            return
        self.stop()
        news = News()
        news.nearby.connect(self.finder.show_nearby)
        self._bluetooth = BluetoothSource(on_nearby=news.nearby.emit, automatic=False)
        self._start(self._bluetooth, news, None)

    def connect_if_known(self) -> None:
        if KnownCubes().last():
            self.connect_cube()

    def stop(self) -> None:
        if self._live:
            self._live.close()
        self._live = self._news = self._simulated = self._bluetooth = None
        self.screen_view.timer.figures.clear()
        self._show([], View())

    def send(self, message: Input) -> None:
        if self._live:
            self._live.send(message)

    def take_on(self, message: Input) -> None:
        """Do this with the cube, or with the demo's if there is none."""
        if self._live is None:
            self.start_demo()
        self._errand = message
        self._show([], self.view)

    def paste_scramble(self) -> None:
        ScrambleDialog(lambda text: self.send(NewScramble(text)), self).open()

    def _start(self, source: Source, news: News, recorder: Recorder | None) -> None:
        from smartcube.links.live import LiveSession
        from smartcube.storage.recording import Recorder

        try:
            recorder = recorder or Recorder()
        except SmartcubeError as error:
            self.troubled.emit(error)
        news.viewed.connect(self._on_view)
        news.saved.connect(self._on_saved)
        news.troubled.connect(self._on_trouble)
        self._news, self._settings = news, self._preferences.choices.session
        self._live = LiveSession(source, self._settings, news, recorder)
        self._show([], View())

    def _on_view(self, effects: Sequence[Effect], view: View) -> None:
        if self._news is None or self.sender() is not self._news:
            return
        if effects or not view.is_same_but_for_gyro(self.view):
            self._show(effects, view)
        else:
            self.screen_view.show_orientation(view.orientation)

    def _on_saved(self, averages: Averages) -> None:
        figures = f"ao5 {format_time(averages.ao5)}     ao12 {format_time(averages.ao12)}"
        self.screen_view.timer.figures.setText(f"Saved in History.     {figures}")
        self.saved.emit()

    def _on_trouble(self, error: Exception, is_fatal: bool) -> None:
        if is_fatal and self.sender() is self._news:
            self.stop()
        self.troubled.emit(error)

    def _show(self, effects: Sequence[Effect], view: View) -> None:
        is_choosing = view.cube is None or view.link.phase in (Phase.SCANNING, Phase.NEEDS_MAC)
        if self._bluetooth and is_choosing:
            self.finder.show_link(view.link.phase, view.link.message)
            self.setCurrentWidget(self._finding)
        else:
            self.setCurrentWidget(self._playing if self._live else self.welcome)
        self.demo_bar.setVisible(self.is_demo)
        self.screen_view.cube.turnable = self.is_demo
        self.screen_view.show_view(effects, view)
        self.repairs.show_view(view)
        self.choices.show_settings(view.settings)
        if self._errand and view.cube:
            self.send(self._errand)
            self._errand = None
        self.view_changed.emit()

    def _turn(self, move: Move) -> None:
        """Turn the simulated cube. Where no guide says how it is held, the move decides that."""
        view = self.view
        turns, frame = view.frame.follow([move])
        self._control(lambda demo, now: demo.turn(turns, now))
        self.demo_bar.show_playing(False)
        if frame != view.frame and not (view.guide and turns):
            options = replace(view.settings.options, frame=frame)
            self.send(structs.replace(view.settings, options=options))

    def _send_settings(self) -> None:
        if (settings := self._preferences.choices.session) != self._settings:
            self._settings = settings
            self.send(settings)

    def _control(self, action: Callable[[Demo, float], object]) -> None:
        if self._live and (source := self._simulated):
            self._live.call(lambda: source.control(action))

    def _tell(self, action: Callable[[BluetoothSource], object]) -> None:
        if self._live and (source := self._bluetooth):
            self._live.call(lambda: action(source))

    def now(self) -> float:
        return self._live.now if self._live else 0

    def _lay_out(self) -> None:
        self.new_scramble = button("New scramble", lambda: self.send(NewScramble()))
        self.solve_here = button("Solve from here", lambda: self.send(SolveFromHere()))
        paste = button("Paste a scramble…", self.paste_scramble)
        actions = row(self.new_scramble, paste, self.solve_here, None, self.repairs)
        playing = column(self.screen_view, actions, self.demo_bar, grow=self.screen_view, spacing=6)
        self._playing = holding(playing, margin=10)
        self.finder.setFixedWidth(620)
        ways_out = row(
            button("Back", self.stop), None, button("Try the demo instead", self.start_demo)
        )
        finding = column(self.finder, ways_out, grow=self.finder)
        self._finding = holding(row(None, finding, None), margin=28)
        for page in (self.welcome, self._finding, self._playing):
            self.addWidget(page)
