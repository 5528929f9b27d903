"""What passes between a session and its source: a real cube, a simulated one, or a recording."""

from collections.abc import Callable
from enum import StrEnum
from typing import Protocol

from msgspec import Struct

from protocols.operations import Operation
from smartcube.activities.base import Message

Feed = Callable[[Message], None]
"""Stamps an input with the time and queues it. It returns at once, so a callback may call it."""


class LinkPhase(StrEnum):
    IDLE = "idle"
    SCANNING = "scanning"
    CONNECTING = "connecting"
    NEEDS_MAC = "needs-mac"
    VERIFYING = "verifying"
    """The link is up, but no legal state has been decoded yet."""
    CONNECTED = "connected"
    RECONNECTING = "reconnecting"
    FAILED = "failed"


class Device(Struct, frozen=True):
    name: str
    protocol: str
    address: str = ""
    """The system's name for the cube: a MAC, or on macOS a UUID."""
    mac: str = ""
    guessed: bool = False

    @property
    def key(self) -> str:
        """What tells this cube from others, across restarts."""
        return self.address or self.mac or self.name


class Linked(Message, frozen=True, tag="linked"):
    """A link is up. The session now verifies it, and ends in `Verified` or `HangUp`."""

    device: Device


class Unlinked(Message, frozen=True, tag="unlinked"):
    """There is no link, and this is what the source is doing about it."""

    phase: LinkPhase
    message: str = ""


class Packet(Message, frozen=True, tag="packet"):
    """A notification, or the result of a read."""

    characteristic: str
    data: bytes


class Verified(Struct, frozen=True):
    """A legal state was decoded, so the protocol and the MAC are right."""

    device: Device


class HangUpCause(StrEnum):
    GOODBYE = "goodbye"
    """The cube said that it is going to sleep."""
    SILENT = "silent"
    """A verified link has stopped answering."""
    UNVERIFIED = "unverified"
    """No legal state came in time: probably a wrong MAC."""


class HangUp(Struct, frozen=True):
    """The source should close this link, say `Unlinked`, and try to get a new one."""

    cause: HangUpCause


class CubeSource(Protocol):
    async def run(self, feed: Feed) -> None:
        """Supply inputs until cancelled, then close whatever is open."""

    def perform(self, effect: Operation | Verified | HangUp) -> None:
        """Take what the session wants done. Called on the asyncio thread; it must not block."""
