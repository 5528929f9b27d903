"""Listening for cubes."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from time import monotonic

from bleak import BleakScanner
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData
from bleak.exc import BleakBluetoothNotAvailableError

from protocols.discovery import brand_of
from smartcube.bluetooth import advice, system
from smartcube.bluetooth.advice import LinkError, RadioError, explained
from smartcube.bluetooth.timing import GRACE_SECONDS, Timing, stop, uninterrupted, within

_UNKNOWN_RSSIS = (-127, 127)
"""As BlueZ and Windows say it, and as macOS does."""
_STARTS = 3
"""How often a scan is begun before its failure is reported."""

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Nearby:
    name: str
    address: str
    rssi: int | None
    """In dBm. A cube that this computer is already connected to has none."""
    brand: str
    """Empty for a device whose name is not that of a cube we know."""
    is_signal_unknown: bool = False
    """The cube was heard, but the system gave no strength."""


@dataclass(slots=True)
class Sighting:
    """All that a device has advertised. The name and the MAC often come in different packets."""

    device: BLEDevice
    name: str = ""
    manufacturer_data: dict[int, bytes] = field(default_factory=dict)
    rssi: int | None = None
    is_held: bool = False
    heard: float = 0

    @property
    def address(self) -> str:
        return self.device.address


class Scanner:
    def __init__(
        self,
        timing: Timing,
        on_nearby: Callable[[list[Nearby]], object] | None = None,
        on_awaiting_permission: Callable[[], object] | None = None,
    ) -> None:
        self._timing = timing
        self._on_nearby = on_nearby
        self._on_awaiting_permission = on_awaiting_permission
        self._sightings: dict[str, Sighting] = {}
        self._published: list[Nearby] | None = None
        self._news = asyncio.Event()

    async def search(
        self, wanted: Callable[[Sighting], bool], on_listening: Callable[[], object]
    ) -> Sighting:
        """Scan until a wanted device is heard, keeping the live list up to date."""
        began = monotonic()
        while True:
            async with self.listening():
                on_listening()
                asking = asyncio.create_task(self.note_connected())
                try:
                    if found := await self._round(wanted, began):
                        return found
                    await asking
                finally:
                    await stop(asking)

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        with explained(RadioError):
            scanner = BleakScanner(self._hear)
        try:
            await self._start(scanner)
            yield
        finally:
            await uninterrupted(_stop(scanner))

    async def note_connected(self) -> None:
        """Add the cubes that the system holds, as after a crash. They do not advertise."""
        with suppress(LinkError, RadioError), explained(LinkError):  # The next scan will say.
            for device in await within(self._timing.operation, system.held_devices()):
                sighting = self._note(device, device.name)
                sighting.rssi, sighting.is_held = None, True
                self._news.set()

    async def note_heard(self) -> None:
        """Add what the system heard before this scan joined in. It is for listing only."""
        with suppress(LinkError, RadioError), explained(LinkError):
            for device, rssi in await within(self._timing.operation, system.heard_devices()):
                if device.address not in self._sightings and rssi not in _UNKNOWN_RSSIS:
                    self._note(device, device.name).rssi = rssi

    def nearby(self) -> list[Nearby]:
        """The devices heard lately that have a name, strongest first."""
        devices = [
            Nearby(
                each.name,
                each.address,
                each.rssi,
                brand_of(each.name) or "",
                is_signal_unknown=each.rssi is None and not each.is_held,
            )
            for each in self._heard_since(monotonic() - self._timing.fade)
            if each.name
        ]
        return sorted(devices, key=lambda each: (each.is_signal_unknown, -(each.rssi or 0)))

    def publish(self) -> None:
        if self._on_nearby and (devices := self.nearby()) != self._published:
            self._published = devices
            self._on_nearby(devices)

    async def _start(self, scanner: BleakScanner) -> None:
        """A failure with no known remedy may be a clash with another program's scan."""
        for attempt in range(1, _STARTS + 1):
            with suppress(LinkError), explained(RadioError if attempt == _STARTS else LinkError):
                if attempt > 1:
                    await _stop(scanner)
                    await within(self._timing.operation, system.start_afresh())
                await self._start_once(scanner)
                return

    async def _start_once(self, scanner: BleakScanner) -> None:
        """A person may take any time over a dialog, but a system that has none should answer."""
        limit = None if advice.asks_permission() else self._timing.scan_start
        reminder = asyncio.get_running_loop().call_later(self._timing.permission, self._remind)
        try:
            # BlueZ refuses all later scans if one was started and never stopped.
            await uninterrupted(within(limit, scanner.start()))
        except BleakBluetoothNotAvailableError:
            # As BlueZ stops, it switches its adapters off and removes them.
            await within(self._timing.operation, system.check_service())
            raise
        finally:
            reminder.cancel()

    def _remind(self) -> None:
        if advice.asks_permission():
            log.warning(advice.AWAITING_PERMISSION)
            if self._on_awaiting_permission:
                self._on_awaiting_permission()

    async def _round(self, wanted: Callable[[Sighting], bool], since: float) -> Sighting | None:
        self._forget_passers_by()
        end, refresh = monotonic() + self._timing.scan_round, 0.0
        while (now := monotonic()) < end:
            found = next(filter(wanted, self._heard_since(since)), None)
            if found or now >= refresh:
                self.publish()
                refresh = now + self._timing.refresh
            if found:
                return found
            self._news.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(min(refresh, end) - now):
                    await self._news.wait()
        return None

    def _heard_since(self, moment: float) -> list[Sighting]:
        return [each for each in self._sightings.values() if each.heard >= moment]

    def _forget_passers_by(self) -> None:
        """Phones keep changing address, so they would pile up."""
        faded = monotonic() - self._timing.fade
        self._sightings = {
            address: each
            for address, each in self._sightings.items()
            if each.heard >= faded or brand_of(each.name)
        }

    def _hear(self, device: BLEDevice, advertisement: AdvertisementData) -> None:
        sighting = self._note(device, advertisement.local_name or device.name)
        sighting.manufacturer_data.update(advertisement.manufacturer_data)
        sighting.is_held = False
        if advertisement.rssi not in _UNKNOWN_RSSIS:
            sighting.rssi = advertisement.rssi
        self._news.set()

    def _note(self, device: BLEDevice, name: str | None) -> Sighting:
        sighting = self._sightings.setdefault(device.address, Sighting(device))
        sighting.device, sighting.heard = device, monotonic()
        sighting.name = (name or "").strip(" \0") or sighting.name
        return sighting


async def scan(seconds: float) -> list[Nearby]:
    """The cubes heard in this time, strongest first."""
    return [device for device in await scan_all(seconds) if device.brand]


async def scan_all(seconds: float) -> list[Nearby]:
    """Every named device heard in this time, strongest first."""
    scanner = Scanner(Timing(fade=float("inf")))
    async with scanner.listening():
        await asyncio.sleep(seconds)
        await scanner.note_heard()
    await scanner.note_connected()
    return scanner.nearby()


async def _stop(scanner: BleakScanner) -> None:
    # Whatever is wrong, the next start will say.
    with suppress(Exception), advice.only_our_cancellations():
        async with asyncio.timeout(GRACE_SECONDS):
            await scanner.stop()
