"""A session as a window runs it: in the background, recorded, and with its solves kept."""

import asyncio
import math
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from smartcube.errors import SmartcubeError
from smartcube.links.background import event_loop, planner
from smartcube.links.realtime import RealTimeDriver
from smartcube.links.simulated import SimulatedSource
from smartcube.links.source import Source
from smartcube.session.effects import Effect, Finished
from smartcube.session.inputs import Settings
from smartcube.session.link import Input
from smartcube.session.view import View
from smartcube.solves.solve import Solve
from smartcube.storage.library import Library
from smartcube.storage.recording import Recorder

CLOSE_SECONDS = 10
STILL_DEGREES = 0.5


class Averages(NamedTuple):
    ao5: float | None
    ao12: float | None


class Listener(Protocol):
    """Called on background threads."""

    def on_view(self, effects: Sequence[Effect], view: View) -> None: ...

    def on_saved(self, averages: Averages) -> None: ...

    def on_trouble(self, error: Exception, is_fatal: bool) -> None: ...


class LiveSession:
    def __init__(
        self, source: Source, settings: Settings, listener: Listener, recorder: Recorder | None
    ) -> None:
        self._demo = source.demo if isinstance(source, SimulatedSource) else None
        self._listener, self._recorder = listener, recorder
        self._driver = RealTimeDriver(
            source,
            self._observe,
            self._record,
            planner=planner(),
            seed=self._demo.seed if self._demo else None,
            remembers=self._demo is None,
        )
        # The library may be busy with an import, and the cube cannot wait for that.
        self._saver = ThreadPoolExecutor(1, "saver")
        self._told = View()
        self._closed = threading.Event()
        self.call(lambda: self._start(settings))

    @property
    def now(self) -> float:
        return self._driver.now

    def send(self, message: Input) -> None:
        self.call(lambda: self._driver.feed(message))

    def call(self, function: Callable[[], object]) -> None:
        """Run this on the asyncio thread, where the source lives."""
        event_loop().call_soon_threadsafe(function)

    def close(self) -> None:
        """It returns once the link is closed and every solve is stored."""
        self.call(lambda: self._task.cancel())
        self._closed.wait(CLOSE_SECONDS)
        self._saver.shutdown()

    def _start(self, settings: Settings) -> None:
        self._driver.feed(settings)
        self._task = event_loop().create_task(self._driver.run())
        self._task.add_done_callback(self._ended)

    def _ended(self, task: asyncio.Task[None]) -> None:
        if self._recorder:
            self._recorder.close()
        self._closed.set()
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            planner.cache_clear()  # In case it was the planner's process that died.
            self._listener.on_trouble(error, is_fatal=True)

    def _record(self, ms: float, message: Input) -> None:
        try:
            if self._recorder:
                self._recorder.write(ms, message)
        except SmartcubeError as error:
            self._listener.on_trouble(error, is_fatal=False)

    def _observe(self, effects: Sequence[Effect], view: View) -> None:
        if self._demo:
            self._demo.view = view
        for effect in effects:
            if isinstance(effect, Finished):
                self._saver.submit(self._save, effect.solve, time.time())
        # A gyro at rest sends twenty packets a second, and none is worth waking the window for.
        if effects or not view.is_same_but_for_gyro(self._told) or _has_moved(self._told, view):
            self._told = view
            self._listener.on_view(effects, view)

    def _save(self, solve: Solve, date: float) -> None:
        is_demo, recording = self._demo is not None, self._recorder.path if self._recorder else ""
        try:
            with Library.open() as library:
                library.add(replace(solve, date=date, demo=is_demo, recording=str(recording)))
                averages = Averages(*(library.average(size, demo=is_demo) for size in (5, 12)))
        except Exception as error:
            self._listener.on_trouble(error, is_fatal=False)
        else:
            self._listener.on_saved(averages)


def _has_moved(before: View, after: View) -> bool:
    a, b = before.orientation, after.orientation
    if a is None or b is None:
        return a is not b
    likeness = abs(a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z)
    return likeness < math.cos(math.radians(STILL_DEGREES / 2))
