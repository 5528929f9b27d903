"""The live cube, which every page shares: where it comes from, and which page has the use of it.

What runs a session is imported when the first one starts, so that the window opens sooner.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from gui.cube.gyro import Gyro
from gui.library import WindowLibrary
from gui.navigation import Page
from gui.settings import SettingsStore
from protocols.events import Orientation
from smartcube.activities.attempt import Scrambling
from smartcube.activities.base import Action, Leave, Message, SessionSettings
from smartcube.activities.round import RoundScene
from smartcube.cube import SOLVED, Cube, Frame, Move
from smartcube.session.messages import Effect
from smartcube.session.view import View
from smartcube.tracking.log import Logged, turns_of

if TYPE_CHECKING:
    from smartcube.bluetooth import BluetoothSource, Nearby
    from smartcube.runtime.live import LiveSession
    from smartcube.session.link import CubeSource
    from smartcube.simulation.demo import Demo
    from smartcube.storage.recording import Recorder

_PAGES_OF_ROUNDS = (Page.SOLVE, Page.TIMER, Page.LEARN)


class Source(Enum):
    NONE = auto()
    SMART = auto()
    DEMO = auto()
    SCREEN = auto()
    """A simulated cube with no simulated person, for whoever has no smart cube to learn on."""


class _News(QObject):
    """Each session has its own, so that what a closed one had still queued is never shown."""

    viewed = Signal(object, object)
    failed = Signal(object, bool)
    heard = Signal(object)

    def on_view(self, effects: Sequence[Effect], view: View) -> None:
        self.viewed.emit(effects, view)

    def on_error(self, error: Exception, is_fatal: bool) -> None:
        self.failed.emit(error, is_fatal)


class Live(QObject):
    changed = Signal(object)
    """Anything but the gyro has changed. It carries the effects that led there."""
    started = Signal()
    tilted = Signal()
    recentred = Signal()
    turned = Signal(Move)
    heard_changed = Signal()
    failed = Signal(object)

    def __init__(self, settings: SettingsStore, library: WindowLibrary) -> None:
        super().__init__()
        self.view, self.source, self.gyro = View(), Source.NONE, Gyro()
        self.page = Page.SOLVE
        """The page on which the activity was begun."""
        self.is_playing = False
        """Whether the demo's simulated person is at work."""
        self.has_script = False
        """Whether the demo plays a file of turns, which keeps its own time."""
        self.ordinary: Cube | None = None
        """The person's ordinary cube as it was last kept, while the cube on screen follows it."""
        self.heard: Sequence[Nearby] = ()
        """The Bluetooth devices that are near."""
        self._settings, self._library = settings, library
        self._chosen = settings.current.session_for(self.page)
        self._session: LiveSession | None = None
        self._news = _News()
        self._bluetooth: BluetoothSource | None = None
        self._was_searching = False
        self._log_end = 0
        self._waiting: Action | None = None
        """What was begun, until there is a cube to do it with."""
        settings.changed.connect(self._send_settings)
        settings.changed.connect(self._aim_gyro)

    @property
    def is_simulated(self) -> bool:
        return self.source in (Source.DEMO, Source.SCREEN)

    @property
    def is_demo(self) -> bool:
        """If so, Timer and Review show the demo's solves, which are kept apart."""
        return self.source is Source.DEMO

    @property
    def has_cube(self) -> bool:
        """A smart cube, or the demo's: one that can be guided and timed."""
        return self.view.cube is not None and self.source is not Source.SCREEN

    @property
    def is_unchecked(self) -> bool:
        """A smart cube that the person has never compared with its picture."""
        device, checked = self.view.link.device, self._settings.current.checked_cubes
        is_read = self.source is Source.SMART and self.view.cube is not None
        return is_read and device is not None and device.key not in checked

    def now(self) -> float:
        return self._session.now if self._session else 0

    def runs_on(self, page: Page) -> bool:
        """Whether the activity under way is this page's."""
        is_ready = self.view.cube is not None and self._waiting is None
        is_own = page in _PAGES_OF_ROUNDS or Leave in self.view.scene.actions
        return page is self.page and is_ready and is_own

    def connect_cube(self, page: Page) -> None:
        """Look for cubes. If one is connected, it is let go so that another can be chosen."""
        from smartcube.bluetooth import BluetoothSource

        if self._bluetooth:
            self.tell_bluetooth(BluetoothSource.disconnect)
            return
        self.stop()
        self._bluetooth = BluetoothSource(on_nearby=self._news.heard.emit, automatic=False)
        self._start(Source.SMART, self._bluetooth, page)

    def start_demo(self, page: Page, demo: Demo, recorder: Recorder | None = None) -> None:
        from smartcube.runtime.realtime import SimulatedSource
        from smartcube.simulation.player import READABLE

        self.stop()
        demo.player.pace = READABLE
        if page is Page.SOLVE:
            demo.mix()
        settings = self._settings.current.session_for(page)
        if demo.guidance:
            inspects = settings.inspection and demo.script is None
            settings = replace(
                settings, guidance=demo.guidance, scrambles=True, inspection=inspects
            )
        self.is_playing, self.has_script = demo.is_playing, demo.script is not None
        self._start(Source.DEMO, SimulatedSource(demo), page, settings, recorder)

    def stop(self) -> None:
        if self._session:
            self._session.close()
        if self.is_simulated:
            self._library.set_demo(False)
        self._session = self._bluetooth = self._waiting = None
        self._news, self.heard = _News(), ()
        self.source, self.is_playing, self.has_script = Source.NONE, False, False
        self.ordinary = None
        self._show([], View())

    def begin(self, page: Page, action: Action | None = None, start: Cube = SOLVED) -> None:
        """End what was under way, and do this or else the page's usual round.

        With no cube at hand it is done on a cube on screen, which begins as `start`.
        """
        if self.view.cube is None and not self.is_simulated:
            self._start_on_screen(page, start)
        if page not in (Page.SOLVE, Page.TIMER):
            self.play(False)
        self.page, self._waiting = page, action or Leave()
        self._send_settings()
        self._show([], self.view)

    def claim(self, page: Page) -> None:
        """Begin the round of Solve or of Timer, if that ends nothing."""
        if page is self.page or self.source not in (Source.SMART, Source.DEMO):
            return
        scene = self.view.scene
        phase = scene.phase if isinstance(scene, RoundScene) else None
        is_between = isinstance(phase, Scrambling) and not phase.waits and not self.is_playing
        is_shared = self.page in (Page.SOLVE, Page.TIMER) and Leave not in scene.actions
        if self.view.cube is None:
            self.page = page
            self._send_settings()
        elif not self.runs_on(self.page) or (is_between and is_shared):
            self.begin(page)

    def leave(self) -> None:
        """End a lesson, a drill or the like. A cube on screen gives way to any earlier search."""
        if self.source is Source.SCREEN and self._was_searching:
            self.connect_cube(Page.REVIEW)
        elif self.source is Source.SCREEN:
            self.stop()
        else:
            self.begin(Page.REVIEW)  # Review has no activity, so any page may claim the cube.

    def send(self, message: Message) -> None:
        if self._session:
            self._session.send(message)

    def turn(self, move: Move) -> None:
        """Of a simulated cube, as the person names it."""
        if self._session and self.is_simulated:
            self._session.turn(move)
            self.play(False)

    def follow_guide(self) -> None:
        """Make all the moves that the guide has left, on a simulated cube."""
        if guide := self.view.guide:
            turns, _ = guide.frame.follow(cue.move for cue in guide.upcoming)
            self.control(lambda demo, now: demo.turn(turns, now))

    def play(self, is_playing: bool) -> None:
        if self.is_demo and is_playing != self.is_playing:
            self.is_playing = is_playing
            self.control(lambda demo, now: demo.play(now) if is_playing else demo.pause())
            self.changed.emit([])

    def recentre(self, frame: Frame | None = None) -> None:
        """The person holds the cube as it is shown, or else in `frame`."""
        self.gyro.recentre(frame or self.view.frame)
        self.recentred.emit()

    def control(self, action: Callable[[Demo, float], object]) -> None:
        """Do something to a simulated cube's world."""
        if self._session:
            self._session.control(action)

    def tell_bluetooth(self, action: Callable[[BluetoothSource], object]) -> None:
        if self._session and (source := self._bluetooth):
            self._session.call(lambda: action(source))

    def _start_on_screen(self, page: Page, start: Cube) -> None:
        from smartcube.runtime.realtime import SimulatedSource
        from smartcube.simulation.demo import Demo

        self._was_searching = self.source is Source.SMART
        self.stop()
        demo = Demo(start=start)
        demo.pause()
        self.ordinary = None if start.is_solved else start
        self._start(Source.SCREEN, SimulatedSource(demo), page)

    def _start(
        self,
        kind: Source,
        source: CubeSource,
        page: Page,
        settings: SessionSettings | None = None,
        recorder: Recorder | None = None,
    ) -> None:
        from smartcube.runtime.live import LiveSession
        from smartcube.storage.recording import Recorder

        self.source, self.page, self._log_end = kind, page, 0
        self._chosen = self._settings.current.session_for(page)
        settings = settings or self._chosen
        self._news.heard.connect(self._on_heard)
        self._news.viewed.connect(self._on_view)
        self._news.failed.connect(self._on_error)
        self._library.set_demo(self.is_simulated)
        recorder = recorder or Recorder()
        self._session = LiveSession(source, settings, self._news, recorder, self._library)
        self.started.emit()
        self._show([], View(settings=settings))

    def _on_view(self, effects: Sequence[Effect], view: View) -> None:
        if self.sender() is not self._news:
            return
        if effects or not view.is_same_but_for_gyro(self.view):
            self._show(effects, view)
        else:
            self.view = view
            self._aim_gyro()

    def _on_heard(self, devices: Sequence[Nearby]) -> None:
        if self.sender() is self._news:
            self.heard = devices
            self.heard_changed.emit()

    def _on_error(self, error: Exception, is_fatal: bool) -> None:
        if is_fatal and self.sender() is self._news:
            self.stop()
        self.failed.emit(error)

    def _show(self, effects: Sequence[Effect], view: View) -> None:
        self.view = view
        self._aim_gyro()
        if self._waiting and view.cube:
            self.send(self._waiting)
            self._waiting = None
        self.changed.emit(effects)
        for change in (effect for effect in effects if isinstance(effect, Logged)):
            for turn in turns_of(change.entries) if change.index >= self._log_end else ():
                self.turned.emit(turn.move)
            self._log_end = change.index + len(change.entries)

    def _aim_gyro(self) -> None:
        self.gyro.aim(tilt_of(self.view) if self._settings.current.follows_gyro else None)
        self.tilted.emit()

    def _send_settings(self) -> None:
        if (settings := self._settings.current.session_for(self.page)) != self._chosen:
            self._chosen = settings
            self.send(settings)


def turns_in(effects: Sequence[Effect]) -> list[Move]:
    logged = [entry for each in effects if isinstance(each, Logged) for entry in each.entries]
    return [turn.move for turn in turns_of(logged)]


def tilt_of(view: View) -> Orientation | None:
    """A simulated cube's gyro never leaves the identity, and a set position has no tilt."""
    return None if view.orientation == Orientation() or view.scene.position else view.orientation
