"""A session as a window runs it: in the background, recorded, and with its solves kept."""

import asyncio
import threading
import time
from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec.structs import replace

from smartcube.activities.base import Achievement, Action, Finished, Message, SessionSettings
from smartcube.cube import Move
from smartcube.errors import SmartcubeError
from smartcube.runtime.awake import KeepAwake
from smartcube.runtime.background import event_loop, planner
from smartcube.runtime.library import LibraryService
from smartcube.runtime.realtime import RealTimeDriver, SimulatedSource
from smartcube.session.link import CubeSource
from smartcube.session.messages import Effect, Tick
from smartcube.session.view import View, has_tilted
from smartcube.simulation.demo import Demo
from smartcube.simulation.typist import Typist
from smartcube.storage.recording import Recorder
from smartcube.tracking.log import Logged

CLOSE_SECONDS = 10


class Listener(Protocol):
    """Called on background threads."""

    def on_view(self, effects: Sequence[Effect], view: View) -> None: ...

    def on_error(self, error: Exception, is_fatal: bool) -> None: ...


class LiveSession:
    def __init__(
        self,
        source: CubeSource,
        settings: SessionSettings,
        listener: Listener,
        recorder: Recorder,
        library: LibraryService,
    ) -> None:
        self._simulated = source if isinstance(source, SimulatedSource) else None
        self._typist = Typist(self._simulated.demo, settings) if self._simulated else None
        self._listener, self._recorder, self._library = listener, recorder, library
        self._driver = RealTimeDriver(
            source,
            self._observe,
            self._record,
            planner=planner(),
            seed=self._simulated.demo.seed if self._simulated else None,
            remembers=self._simulated is None,
        )
        self._awake = None if self._simulated else KeepAwake()
        self._told = View()
        self._closed = threading.Event()
        self.call(lambda: self._start(settings))

    @property
    def now(self) -> float:
        return self._driver.now

    def send(self, message: Message) -> None:
        self.call(lambda: self._send(message))

    def turn(self, move: Move) -> None:
        """Make a move on a simulated cube, in the grip that those before it lead to.

        The simulated person pauses.
        """
        self.control(lambda _, now: self._turn(move, now))

    def control(self, action: Callable[[Demo, float], object]) -> None:
        """Run `action(demo, now)` where the simulated cube lives. A real cube has no demo."""
        if source := self._simulated:
            self.call(lambda: source.control(action))

    def call(self, function: Callable[[], object]) -> None:
        """Run this on the asyncio thread, where the source lives."""
        event_loop().call_soon_threadsafe(function)

    def close(self) -> None:
        """Returns once the link and the recording are closed."""
        self.call(lambda: self._task.cancel())
        self._closed.wait(CLOSE_SECONDS)
        self._recorder.close()
        if self._awake:
            self._awake.close()

    def _start(self, settings: SessionSettings) -> None:
        self._driver.feed(settings)
        self._task = event_loop().create_task(self._driver.run())
        self._task.add_done_callback(self._ended)

    def _send(self, message: Message) -> None:
        if self._typist and isinstance(message, Action | SessionSettings):
            self._typist.let_go()
            if isinstance(message, SessionSettings):
                self._typist.choose(message)
        self._driver.feed(message)

    def _turn(self, move: Move, now: float) -> None:
        assert self._typist, "Only a simulated cube is turned"
        # A rotation sends no packet, and yet must be shown.
        self._driver.feed(self._typist.turn(move, now) or Tick())

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._closed.set()
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            self._listener.on_error(error, is_fatal=True)

    def _record(self, ms: float, message: Message) -> None:
        try:
            self._recorder.write(ms, message)
        except SmartcubeError as error:
            self._listener.on_error(error, is_fatal=False)

    def _observe(self, effects: Sequence[Effect], view: View) -> None:
        if self._simulated and self._typist:
            self._simulated.demo.look(view, self._simulated.now)
            if settings := self._typist.look(view):
                self._driver.feed(settings)
            view = self._typist.shown(view)
        is_played = self._simulated is not None and self._simulated.demo.is_playing
        for effect in effects:
            if isinstance(effect, Logged) and self._awake:
                self._awake.poke()
            elif isinstance(effect, Achievement) and not is_played:
                self._library.record(effect)
            elif isinstance(effect, Finished):
                recording = str(self._recorder.path) if self._recorder.has_begun else ""
                is_demo = self._simulated is not None
                self._library.save(
                    replace(effect.solve, date=time.time(), demo=is_demo, recording=recording)
                )
        # A gyro at rest sends twenty packets a second, and none is worth waking the window for.
        is_tilted = has_tilted(self._told.orientation, view.orientation)
        if effects or is_tilted or not view.is_same_but_for_gyro(self._told):
            self._told = view
            self._listener.on_view(effects, view)
