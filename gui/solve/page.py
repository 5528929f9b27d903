"""The Solve page: the welcome, the search for a cube, and then the live session.

What runs a session is imported when the first one starts, so that the window opens sooner.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import structs
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QStackedWidget

from gui.commands import Command
from gui.library import WindowLibrary
from gui.menus import Menus
from gui.settings import SettingsStore
from gui.solve.demo_bar import DemoBar
from gui.solve.panels.base import Controls
from gui.solve.playing import Playing
from gui.solve.welcome import Welcome
from smartcube.activities.base import Message, SessionSettings
from smartcube.cube import Cube, Move
from smartcube.session.link import LinkPhase
from smartcube.session.messages import Effect
from smartcube.session.view import View
from smartcube.storage.cubes import KnownCubes
from smartcube.tracking.log import Logged, turns_of

if TYPE_CHECKING:
    from gui.connect import Connecting
    from gui.solve.ordinary import OrdinaryCube
    from smartcube.bluetooth import BluetoothSource
    from smartcube.runtime.live import LiveSession
    from smartcube.runtime.realtime import SimulatedSource
    from smartcube.session.link import CubeSource
    from smartcube.simulation.demo import Demo
    from smartcube.storage.recording import Recorder


class News(QObject):
    """Each session has its own, so that what a closed one had still queued is never shown."""

    viewed = Signal(object, object)
    failed = Signal(object, bool)
    nearby = Signal(object)

    def on_view(self, effects: Sequence[Effect], view: View) -> None:
        self.viewed.emit(effects, view)

    def on_error(self, error: Exception, is_fatal: bool) -> None:
        self.failed.emit(error, is_fatal)


class SolvePage(QStackedWidget):
    view_changed = Signal()
    turned = Signal(Move)
    failed = Signal(object)
    explore_requested = Signal(str)

    def __init__(self, menus: Menus, settings: SettingsStore, library: WindowLibrary) -> None:
        super().__init__()
        self._menus, self._settings, self._library = menus, settings, library
        self._chosen = settings.current.session
        """The settings as the person last chose them."""
        self._live: LiveSession | None = None
        self._news: News | None = None
        self._simulated: SimulatedSource | None = None
        self._bluetooth: BluetoothSource | None = None
        self._log_end = 0
        self._errand: Message | None = None
        """What another page asked for, until there is a cube to do it with."""
        self.welcome = Welcome(settings)
        self.demo_bar = DemoBar(self._control)
        practise = menus[Command.SHOW_PRACTISE].trigger
        controls = Controls(self.send, self.explore_requested.emit, library, practise)
        self.playing = Playing(menus, settings, self.now, controls, self.demo_bar)
        self.screen_view = self.playing.screen_view
        for page in (self.welcome, self.playing):
            self.addWidget(page)

        menus.on(Command.CONNECT, self.connect_cube)
        menus.on(Command.ORDINARY, lambda: self.ordinary.ask_for_colours())
        menus.on(Command.DEMO, self.start_demo)
        menus.on(Command.DISCONNECT, self.stop)
        for way, command in (
            (self.welcome.connect_button, Command.CONNECT),
            (self.welcome.ordinary_button, Command.ORDINARY),
            (self.welcome.demo_button, Command.DEMO),
            (self.welcome.open_button, Command.OPEN),
            (self.welcome.practise_button, Command.SHOW_PRACTISE),
        ):
            way.clicked.connect(menus[command].trigger)
        self.demo_bar.turn_requested.connect(self._turn)
        self.demo_bar.scramble_requested.connect(self._scramble)
        self.screen_view.cube.turn_requested.connect(self._turn)
        self.playing.corrections.entered.connect(self._repaint_demo)
        settings.changed.connect(self._send_settings)
        self._show([], View())

    @property
    def view(self) -> View:
        return self.screen_view.view

    @property
    def is_demo(self) -> bool:
        return self._simulated is not None

    @cached_property
    def connecting(self) -> Connecting:
        from gui.connect import Connecting

        page = Connecting()
        self.addWidget(page)
        page.back_button.clicked.connect(self.stop)
        page.ordinary_button.clicked.connect(self._menus[Command.ORDINARY].trigger)
        page.demo_button.clicked.connect(self._menus[Command.DEMO].trigger)
        page.finder.chosen.connect(lambda address: self._tell(lambda s: s.choose(address)))
        page.finder.mac_entered.connect(lambda mac: self._tell(lambda s: s.use_mac(mac)))
        return page

    @cached_property
    def ordinary(self) -> OrdinaryCube:
        from gui.solve.ordinary import OrdinaryCube

        page = OrdinaryCube(self._settings, self.explore_requested.emit)
        self.addWidget(page)
        page.began.connect(self.stop)
        page.began.connect(lambda: self.setCurrentWidget(page))
        page.closed.connect(self.stop)
        return page

    def start_demo(self, demo: Demo | None = None, recorder: Recorder | None = None) -> None:
        from smartcube.runtime.realtime import SimulatedSource
        from smartcube.simulation.demo import Demo
        from smartcube.simulation.player import READABLE

        self.stop()
        demo = demo or Demo()
        demo.player.pace = READABLE
        self._simulated = SimulatedSource(demo)
        self.demo_bar.reset(has_script=demo.script is not None)
        settings = self._settings.current.session
        if demo.guidance:
            settings = structs.replace(settings, guidance=demo.guidance, scrambles=True)
        self._start(self._simulated, News(), settings, recorder)

    def connect_cube(self) -> None:
        """Look for cubes. If one is connected, it is let go so that another can be chosen."""
        from smartcube.bluetooth import BluetoothSource

        if self._bluetooth:
            self._tell(BluetoothSource.disconnect)
            return
        self.stop()
        news = News()
        news.nearby.connect(self.connecting.finder.show_nearby)
        self._bluetooth = BluetoothSource(on_nearby=news.nearby.emit, automatic=False)
        self._start(self._bluetooth, news, self._settings.current.session, None)

    def connect_if_known(self) -> None:
        if KnownCubes().last():
            self.connect_cube()

    def stop(self) -> None:
        if self._live:
            self._live.close()
        if self.is_demo:
            self._library.set_demo(False)
        self._live = self._news = self._simulated = self._bluetooth = None
        self._show([], View())

    def send(self, message: Message) -> None:
        if self._live:
            self._live.send(message)

    def take_on(self, message: Message, by_hand: bool = False) -> None:
        """Do this with the cube, or with the demo's if there is none.

        `by_hand` pauses the simulated person.
        """
        is_in_vain = (
            self._bluetooth and self.view.link.phase is LinkPhase.FAILED and not self.view.cube
        )
        if self._live is None or is_in_vain:
            self.start_demo()
        if by_hand and self.is_demo and self.demo_bar.is_playing:
            self.demo_bar.toggle()
        self._errand = message
        self._show([], self.view)

    def now(self) -> float:
        return self._live.now if self._live else 0

    def _start(
        self, source: CubeSource, news: News, settings: SessionSettings, recorder: Recorder | None
    ) -> None:
        from smartcube.runtime.live import LiveSession
        from smartcube.storage.recording import Recorder

        news.viewed.connect(self._on_view)
        news.failed.connect(self._on_error)
        self._news, self._chosen = news, self._settings.current.session
        self._log_end = 0
        self._library.set_demo(self.is_demo)
        self._live = LiveSession(source, settings, news, recorder or Recorder(), self._library)
        self._show([], View(settings=settings))

    def _on_view(self, effects: Sequence[Effect], view: View) -> None:
        if self._news is None or self.sender() is not self._news:
            return
        if effects or not view.is_same_but_for_gyro(self.view):
            self._show(effects, view)
        else:
            self.screen_view.show_orientation(view.orientation)

    def _on_error(self, error: Exception, is_fatal: bool) -> None:
        if is_fatal and self.sender() is self._news:
            self.stop()
        self.failed.emit(error)

    def _show(self, effects: Sequence[Effect], view: View) -> None:
        is_choosing = view.cube is None or view.link.phase in (
            LinkPhase.SCANNING,
            LinkPhase.NEEDS_MAC,
        )
        if self._bluetooth and is_choosing:
            self.connecting.show_link(view.link.phase, view.link.message)
            self.setCurrentWidget(self.connecting)
        else:
            self.setCurrentWidget(self.playing if self._live else self.welcome)
        self.playing.show_view(effects, view, self.is_demo)
        self._tell_turns(effects)
        if self._errand and view.cube:
            self.send(self._errand)
            self._errand = None
        self.view_changed.emit()

    def _tell_turns(self, effects: Sequence[Effect]) -> None:
        for change in (effect for effect in effects if isinstance(effect, Logged)):
            for turn in turns_of(change.entries) if change.index >= self._log_end else ():
                self.turned.emit(turn.move)
            self._log_end = change.index + len(change.entries)

    def _turn(self, move: Move) -> None:
        """Turn the simulated cube. Where no guide says how it is held, the move decides that."""
        view = self.view
        turns, frame = view.frame.follow([move])
        self._control(lambda demo, now: demo.turn(turns, now))
        self.demo_bar.show_playing(False)
        if frame != view.frame and not view.scene.follows(move):
            options = replace(view.settings.options, frame=frame)
            self.send(structs.replace(view.settings, options=options))

    def _scramble(self) -> None:
        if guide := self.view.guide:
            turns, _ = guide.frame.follow(cue.move for cue in guide.upcoming)
            self._control(lambda demo, now: demo.turn(turns, now))

    def _repaint_demo(self, cube: Cube) -> None:
        """Or else the simulated person would see that the screen is wrong, and put it back."""
        self._control(lambda demo, now: demo.repaint(cube, now))

    def _send_settings(self) -> None:
        if (settings := self._settings.current.session) != self._chosen:
            self._chosen = settings
            self.send(settings)

    def _control(self, action: Callable[[Demo, float], object]) -> None:
        if self._live and (source := self._simulated):
            self._live.call(lambda: source.control(action))

    def _tell(self, action: Callable[[BluetoothSource], object]) -> None:
        if self._live and (source := self._bluetooth):
            self._live.call(lambda: action(source))
