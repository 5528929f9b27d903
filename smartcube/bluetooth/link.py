"""One connection to one cube, from opening to closing."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

from bleak import BleakClient
from bleak.backends.characteristic import BleakGATTCharacteristic
from bleak.backends.device import BLEDevice

from protocols.base import Protocol
from protocols.operations import Operation, Read, Subscribe, Write
from smartcube.bluetooth.advice import LinkError, explained, only_our_cancellations
from smartcube.bluetooth.timing import GRACE_SECONDS, Timing, stop, uninterrupted, within
from smartcube.session.link import HangUp, Packet, Verified

_BACKLOG = 8
"""With this many operations waiting, a repeated write is dropped."""

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Dropped:
    detail: str


@dataclass(frozen=True, slots=True)
class CutShort:
    """The link's packets are too small for this cube."""

    room: int


class Link:
    def __init__(
        self, device: BLEDevice, deliver: Callable[[Packet], None], timing: Timing
    ) -> None:
        self.news: asyncio.Queue[Verified | HangUp | Dropped | CutShort] = asyncio.Queue()
        """What became of this link. Late news of it cannot be mistaken for the next one's."""
        self._deliver = deliver
        self._timing = timing
        self._operations: deque[Operation] = deque()
        self._pending = asyncio.Event()
        self._characteristics: dict[str, BleakGATTCharacteristic] = {}
        self._longest_packet: int | None = None
        self._longest_heard = self._failed_writes = 0
        self._worker: asyncio.Task[None] | None = None
        with explained(LinkError):
            self._client = BleakClient(
                device, lambda _: self._drop("it hung up"), timeout=timing.connect
            )

    async def open(self) -> dict[str, list[str]]:
        """Connect, and list each service's characteristics. Close even if this fails."""
        with explained(LinkError):
            # On macOS, bleak's own timeout leaves out the discovery of services.
            await within(self._timing.connect + self._timing.operation, self._client.connect())
            return {
                service.uuid: [each.uuid for each in service.characteristics]
                for service in self._client.services
            }

    def serve(self, protocol: Protocol) -> None:
        """Start carrying out operations."""
        # Two services may use one characteristic UUID. The protocol's own come last, and win.
        services = sorted(self._client.services, key=lambda each: each.uuid in protocol.services)
        self._characteristics = {
            each.uuid: each for service in services for each in service.characteristics
        }
        self._longest_packet = protocol.longest_packet
        self._worker = asyncio.create_task(self._work())

    def perform(self, effect: Operation | Verified | HangUp) -> None:
        if isinstance(effect, Verified | HangUp):
            self.news.put_nowait(effect)
        elif not self._is_waiting(effect):
            self._operations.append(effect)
            self._pending.set()

    async def close(self) -> None:
        worker, self._worker = self._worker, None
        await uninterrupted(self._close(worker))

    def _is_waiting(self, operation: Operation) -> bool:
        """Whether one in the queue will do as well. A write may change what a read finds."""
        if isinstance(operation, Read):
            latest_first = reversed(self._operations)
            return operation in takewhile(lambda each: isinstance(each, Read), latest_first)
        return len(self._operations) >= _BACKLOG and operation in self._operations

    async def _close(self, worker: asyncio.Task[None] | None) -> None:
        if worker:
            await stop(worker)
        # Also after the cube has hung up: only this gives back the file descriptor.
        with suppress(Exception), only_our_cancellations():
            async with asyncio.timeout(GRACE_SECONDS):
                await self._client.disconnect()

    async def _work(self) -> None:
        while await self._pending.wait():
            self._pending.clear()
            last = None
            while self._operations:
                urgent = (each for each in self._operations if each != last and _is_urgent(each))
                last = next(urgent, self._operations[0])
                self._operations.remove(last)
                await self._attempt(last)

    async def _attempt(self, operation: Operation) -> None:
        try:
            with only_our_cancellations():
                async with asyncio.timeout(self._timing.operation):
                    await self._carry_out(operation)
        except TimeoutError:
            self._drop("it stopped answering")
        except Exception as error:
            # The session asks again for what it misses, and hangs up if nothing ever comes.
            log.debug("%s failed: %r", operation, error)
            if isinstance(operation, Subscribe) and not operation.optional:
                self._drop("it refused to send its turns")
            elif isinstance(operation, Write):
                self._failed_writes += 1
                room = self._scant_room(operation.characteristic)
                if room and room < len(operation.data) and self._failed_writes > 1:
                    self.news.put_nowait(CutShort(room))

    async def _carry_out(self, operation: Operation) -> None:
        characteristic = self._characteristics[operation.characteristic]
        match operation:
            case Subscribe():
                await self._client.start_notify(characteristic, self._receive)
            case Read():
                self._receive(characteristic, await self._client.read_gatt_char(characteristic))
            case Write(data=data, response=response):
                kinds = {"write", "write-without-response"}.intersection(characteristic.properties)
                if len(kinds) == 1:
                    response = "write" in kinds
                await self._client.write_gatt_char(characteristic, data, response=response)

    def _receive(self, characteristic: BleakGATTCharacteristic, data: bytearray) -> None:
        if self._worker:
            self._deliver(Packet(characteristic.uuid, bytes(data)))
            self._longest_heard = max(self._longest_heard, len(data))
            if (room := self._scant_room(characteristic.uuid)) == len(data):
                self.news.put_nowait(CutShort(room))

    def _scant_room(self, uuid: str) -> int | None:
        """The bytes that a packet may hold, if they are too few.

        Some systems understate them, so they are believed only once packets have not fitted.
        """
        if self._longest_packet is None:
            return None
        room = self._characteristics[uuid].max_write_without_response_size
        return room if self._longest_heard <= room < self._longest_packet else None

    def _drop(self, detail: str) -> None:
        self._operations.clear()
        # bleak retries an aborted connection by itself, and reports each abort as a hang-up.
        if self._worker:
            self.news.put_nowait(Dropped(detail))


def _is_urgent(operation: Operation) -> bool:
    return isinstance(operation, Read) and operation.is_urgent
