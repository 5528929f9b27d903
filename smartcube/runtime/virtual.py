"""Runs a session over a simulated cube in virtual time: no waiting, and the same every time."""

from collections import deque
from collections.abc import Callable, Sequence
from math import ceil
from random import Random

from smartcube.activities.base import Message
from smartcube.session.journal import Journal, Record
from smartcube.session.messages import Effect, LinkEffect, Requested, Tick
from smartcube.session.session import Session
from smartcube.session.view import View
from smartcube.simulation.demo import Demo

Observer = Callable[[Sequence[Effect], View], None]


class VirtualDriver:
    def __init__(
        self, demo: Demo, observe: Observer | None = None, record: Record | None = None
    ) -> None:
        self.demo = demo
        self.session = Session()
        self.now = 0.0
        self._observe, self._journal = observe, Journal(self.session, record)
        self._rng = Random(demo.seed)

    def feed(self, *messages: Message) -> None:
        """Handle these inputs now, and any that they lead to at once."""
        queue = deque(messages)
        while queue:
            message = queue.popleft()
            effects = self._journal.handle(message, self.now)
            for effect in effects:
                if isinstance(effect, LinkEffect):
                    self.demo.radio.perform(effect, self.now)
                elif isinstance(effect, Requested):
                    queue.append(effect.answered(self._rng.getrandbits(64)))
            self.demo.look(self.session.view, self.now)
            if self._observe:
                self._observe(effects, self.demo.view)

    def run(self, ms: float, until: Callable[[], bool] | None = None) -> None:
        """Let this much time pass, or less if `until` comes true."""
        end = self.now + ms
        while not (until and until()):
            due = min(self.demo.deadline, self.session.deadline)
            self.now = max(self.now, min(_stamp(due), end))
            if due > end:
                return
            self.feed(*self.demo.advance(self.now))
            if self.now >= self.session.deadline:
                self.feed(Tick())


def _stamp(ms: float) -> float:
    """The next tenth of a ms, as in real time. Further digits would only fill a recording."""
    return max(ms, ceil(ms * 10) / 10)
