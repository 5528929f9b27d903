"""Listening for cubes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from time import monotonic

from bleak import BleakAdapter, BleakScanner
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData

from protocols.discovery import brand_of
from protocols.registry import PROTOCOLS
from smartcube.links.bluetooth.advice import LinkError, RadioError, explained
from smartcube.links.bluetooth.timing import GRACE_SECONDS, Timing, uninterrupted

_UNKNOWN_RSSI = -127


@dataclass(frozen=True, slots=True)
class Nearby:
    name: str
    address: str
    rssi: int | None
    """In dBm. A cube that this computer is already connected to has none."""
    brand: str


@dataclass(slots=True)
class Sighting:
    """All that a device has advertised. The name and the MAC often come in different packets."""

    device: BLEDevice
    name: str = ""
    manufacturer_data: dict[int, bytes] = field(default_factory=dict)
    rssi: int | None = None
    heard: float = 0

    @property
    def address(self) -> str:
        return self.device.address


class Scanner:
    def __init__(
        self, timing: Timing, on_nearby: Callable[[list[Nearby]], object] | None = None
    ) -> None:
        self._timing = timing
        self._on_nearby = on_nearby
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
                if found := await self._round(wanted, began):
                    return found
            await self.note_connected()

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        with explained(RadioError):
            scanner = BleakScanner(self._hear)
        try:
            with explained(RadioError):
                async with asyncio.timeout(self._timing.connect):
                    # BlueZ refuses all later scans if one was started and never stopped.
                    await uninterrupted(scanner.start())
            yield
        finally:
            await uninterrupted(_stop(scanner))

    async def note_connected(self) -> None:
        """Add the cubes that the system holds, as after a crash. They do not advertise."""
        services = [uuid for protocol in PROTOCOLS.values() for uuid in protocol.services]
        with suppress(LinkError), explained(LinkError):
            async with asyncio.timeout(self._timing.operation):
                adapter = await BleakAdapter.get()
                for device in await adapter.get_connected_devices(services):
                    self._note(device, device.name).rssi = None

    def nearby(self) -> list[Nearby]:
        """The cubes heard lately, strongest first."""
        cubes = [
            Nearby(each.name, each.address, each.rssi, brand)
            for each in self._heard_since(monotonic() - self._timing.fade)
            if (brand := brand_of(each.name))
        ]
        return sorted(cubes, key=lambda cube: -(cube.rssi or 0))

    def publish(self) -> None:
        if self._on_nearby and (cubes := self.nearby()) != self._published:
            self._published = cubes
            self._on_nearby(cubes)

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
        if advertisement.rssi != _UNKNOWN_RSSI:
            sighting.rssi = advertisement.rssi
        self._news.set()

    def _note(self, device: BLEDevice, name: str | None) -> Sighting:
        sighting = self._sightings.setdefault(device.address, Sighting(device))
        sighting.device, sighting.heard = device, monotonic()
        sighting.name = (name or "").strip(" \0") or sighting.name
        return sighting


async def scan(seconds: float) -> list[Nearby]:
    """The cubes heard in this time, strongest first."""
    scanner = Scanner(Timing(fade=float("inf")))
    async with scanner.listening():
        await asyncio.sleep(seconds)
    await scanner.note_connected()
    return scanner.nearby()


async def _stop(scanner: BleakScanner) -> None:
    with suppress(Exception):  # Whatever is wrong, the next start will say.
        async with asyncio.timeout(GRACE_SECONDS):
            await scanner.stop()
