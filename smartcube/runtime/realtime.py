"""Runs a session in real time, on an asyncio loop, over a real cube or a simulated one."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from random import Random

from smartcube.activities.base import Message
from smartcube.runtime.virtual import Observer
from smartcube.session.journal import Journal, Record
from smartcube.session.link import CubeSource, Feed
from smartcube.session.messages import (
    Effect,
    LinkEffect,
    Recall,
    Recalled,
    Remember,
    Requested,
    Slept,
    Tick,
)
from smartcube.session.session import Session
from smartcube.simulation.demo import Demo
from smartcube.storage.cubes import KnownCubes
from smartcube.storage.sheets.store import own_if_readable

SLEEP_SECONDS = 0.5


class RealTimeDriver:
    def __init__(
        self,
        source: CubeSource,
        observe: Observer,
        record: Record | None = None,
        *,
        planner: Executor | None = None,
        seed: int | None = None,
        remembers: bool = True,
    ) -> None:
        """Plans are made on `planner`, or a thread. `remembers` keeps corrections on disk."""
        self.session = Session()
        self.started = time.perf_counter()
        self._source, self._observe = source, observe
        self._journal = Journal(self.session, record)
        self._planner, self._rng = planner, Random(seed)
        self._known = KnownCubes() if remembers else None
        self._disk = ThreadPoolExecutor(1, "known cubes")
        """SQLite may wait on a lock or a disk, and this thread must go on stamping packets."""
        self._wall_offset = time.time() - self.started
        self._inbox: asyncio.Queue[tuple[float, Message]] = asyncio.Queue()
        self._answering: asyncio.Task[None] | None = None

    @property
    def now(self) -> float:
        """The session's time, in ms."""
        return round((time.perf_counter() - self.started) * 1000, 1)

    def feed(self, message: Message) -> None:
        """Stamp an input and queue it. Nothing slow happens in a Bluetooth callback."""
        # On Linux and macOS our clock stops while the computer sleeps, and the wall's goes on.
        offset, self._wall_offset = self._wall_offset, time.time() - time.perf_counter()
        if self._wall_offset - offset > SLEEP_SECONDS:
            self._inbox.put_nowait((self.now, Slept()))
        self._inbox.put_nowait((self.now, message))

    async def run(self) -> None:
        """Until cancelled, or until the source fails."""
        try:
            async with asyncio.TaskGroup() as self._tasks:
                self._tasks.create_task(self._source.run(self.feed))
                await self._handle_inputs()
        except ExceptionGroup as group:
            raise group.exceptions[0] from None
        finally:
            self._disk.shutdown()

    async def _handle_inputs(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            wait_ms = min(self.session.deadline - self.now, 60_000)
            alarm = loop.call_later(max(wait_ms, 1) / 1000, self.feed, Tick())
            try:
                ms, message = await self._inbox.get()
            finally:
                alarm.cancel()
            await self._handle(ms, message)

    async def _handle(self, ms: float, message: Message) -> None:
        effects = self._journal.handle(message, ms)
        self._observe(effects, self.session.view)
        for effect in effects:
            await self._perform(effect, ms)

    async def _perform(self, effect: Effect, ms: float) -> None:
        match effect:
            case Requested():
                if self._answering:  # The session wants only its latest request answered.
                    self._answering.cancel()
                self._answering = self._tasks.create_task(self._answer(effect))
            case Recall(device) if self._known:
                reading = self._disk.submit(self._known.correction, device.key)
                if correction := await asyncio.wrap_future(reading):
                    await self._handle(ms, Recalled(correction))
            case Remember(device, cube) if self._known:
                facelets = None if cube.is_solved else cube.facelets
                self._disk.submit(self._known.set_correction, device.key, facelets)
            case _ if isinstance(effect, LinkEffect):
                self._source.perform(effect)

    async def _answer(self, requested: Requested) -> None:
        loop = asyncio.get_running_loop()
        seed = self._rng.getrandbits(64)
        self.feed(
            await loop.run_in_executor(self._planner, requested.answered, seed, own_if_readable)
        )


class SimulatedSource:
    def __init__(self, demo: Demo) -> None:
        self.demo = demo
        self._started = time.perf_counter()
        self._changed = asyncio.Event()

    @property
    def now(self) -> float:
        return (time.perf_counter() - self._started) * 1000

    async def run(self, feed: Feed) -> None:
        while True:
            for message in self.demo.advance(self.now):
                feed(message)
            self._changed.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(max(self.demo.deadline - self.now, 0) / 1000):
                    await self._changed.wait()

    def perform(self, effect: LinkEffect) -> None:
        self.control(lambda demo, now: demo.radio.perform(effect, now))

    def control(self, action: Callable[[Demo, float], object]) -> None:
        """Do something to the demo's world, at its present time."""
        action(self.demo, self.now)
        self._changed.set()
