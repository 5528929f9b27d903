"""The two ends of a line whose packets are encrypted with a key made from the cube's MAC."""

from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from protocols.base import BadPacketError, Firmware, Host, Identity, Notification
from protocols.cipher import Keys
from protocols.events import Event
from protocols.gatt import Line
from protocols.operations import Operation, Write


class SealedLine(NamedTuple):
    line: Line
    keys: Callable[[str], Keys]
    """The base keys of the cube with this name."""
    size: int
    """Shorter packets are filled up to this with zeros."""


class SealedHost(Host):
    wire: SealedLine

    def __init__(self, identity: Identity) -> None:
        super().__init__(identity)
        self._cipher = self.wire.keys(identity.name).cipher(identity.mac)

    def decode(self, characteristic: str, data: bytes) -> list[Event | Operation]:
        return self.understand(self._cipher.decrypt(data))

    @abstractmethod
    def understand(self, plain: bytes) -> list[Event | Operation]: ...

    def ask(self, *requests: bytes) -> list[Operation]:
        filled = (request.ljust(self.wire.size, b"\0") for request in requests)
        return [Write(self.wire.line.write, self._cipher.encrypt(plain)) for plain in filled]


class SealedFirmware(Firmware):
    wire: SealedLine

    def __init__(self, identity: Identity, facelets: str, counter: int = 0) -> None:
        super().__init__(identity, facelets, counter)
        self._cipher = self.wire.keys(identity.name).cipher(identity.mac)

    def on_write(self, characteristic: str, data: bytes, clock: float) -> list[Notification]:
        with suppress(BadPacketError):
            if characteristic == self.wire.line.write and len(data) == self.wire.size:
                return self.answer(self._cipher.decrypt(data))
        return []

    @abstractmethod
    def answer(self, request: bytes) -> list[Notification]: ...

    def is_request(self, request: bytes, known: bytes) -> bool:
        return request == known.ljust(self.wire.size, b"\0")

    def notify(self, plain: bytes) -> list[Notification]:
        sealed = self._cipher.encrypt(plain.ljust(self.wire.size, b"\0"))
        return [Notification(self.wire.line.notify, sealed)]
