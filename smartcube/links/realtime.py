"""Runs a session over a source in real time, on an asyncio loop."""

import asyncio
import time
from concurrent.futures import Executor
from random import Random

from smartcube.links.source import Source
from smartcube.links.virtual import Observer, Record
from smartcube.session.effects import Effect, LinkEffect, Recall, Remember, WantPlan
from smartcube.session.inputs import Recalled, Tick
from smartcube.session.link import Input
from smartcube.session.planning import fulfil
from smartcube.session.session import Session
from smartcube.storage.cubes import KnownCubes


class RealTimeDriver:
    def __init__(
        self,
        source: Source,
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
        self._source, self._observe, self._record = source, observe, record
        self._planner, self._rng = planner, Random(seed)
        self._known = KnownCubes() if remembers else None
        self._inbox: asyncio.Queue[tuple[float, Input]] = asyncio.Queue()
        self._planning: asyncio.Task[None] | None = None

    @property
    def now(self) -> float:
        """The session's time, in ms."""
        return round((time.perf_counter() - self.started) * 1000, 1)

    def feed(self, message: Input) -> None:
        """Stamp an input and queue it. Nothing slow happens in a Bluetooth callback."""
        self._inbox.put_nowait((self.now, message))

    async def run(self) -> None:
        """Until cancelled, or until the source fails."""
        try:
            async with asyncio.TaskGroup() as self._tasks:
                self._tasks.create_task(self._source.run(self.feed))
                await self._handle_inputs()
        except ExceptionGroup as group:
            raise group.exceptions[0] from None

    async def _handle_inputs(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            wait_ms = min(self.session.deadline - self.now, 60_000)
            alarm = loop.call_later(max(wait_ms, 1) / 1000, self.feed, Tick())
            try:
                self._handle(*await self._inbox.get())
            finally:
                alarm.cancel()

    def _handle(self, ms: float, message: Input) -> None:
        if self._record:
            self._record(ms, message)
        effects = self.session.handle(message, ms)
        self._observe(effects, self.session.view)
        for effect in effects:
            self._perform(effect, ms)

    def _perform(self, effect: Effect, ms: float) -> None:
        match effect:
            case WantPlan():
                if self._planning:  # The session wants only its latest wish answered.
                    self._planning.cancel()
                self._planning = self._tasks.create_task(self._plan(effect))
            case Recall(device) if self._known:
                if correction := self._known.correction(device.key):
                    self._handle(ms, Recalled(correction))
            case Remember(device, cube) if self._known:
                self._known.set_correction(device.key, None if cube.is_solved else cube.facelets)
            case _ if isinstance(effect, LinkEffect):
                self._source.perform(effect)

    async def _plan(self, want: WantPlan) -> None:
        loop = asyncio.get_running_loop()
        seed = self._rng.getrandbits(64)
        self.feed(await loop.run_in_executor(self._planner, fulfil, want, seed))
