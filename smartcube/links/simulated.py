"""The demo as a source, in real time."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from smartcube.links.source import Feed
from smartcube.session.effects import LinkEffect
from smartcube.simulation.demo import Demo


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
