"""Where a session's cube comes from, as the real-time driver sees it."""

from collections.abc import Callable
from typing import Protocol

from protocols.operations import Operation
from smartcube.activities.messages import Message
from smartcube.session.link import HangUp, Verified

Feed = Callable[[Message], None]
"""Stamps an input with the time and queues it. It returns at once, so a callback may call it."""


class CubeSource(Protocol):
    async def run(self, feed: Feed) -> None:
        """Supply inputs until cancelled, then close whatever is open."""

    def perform(self, effect: Operation | Verified | HangUp) -> None:
        """Take what the session wants done. Called on the asyncio thread; it must not block."""
