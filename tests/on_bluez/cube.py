"""A simulated cube on the air: Bumble's GATT server in front of the simulated firmware."""

import asyncio
from struct import pack

from bumble import hci
from bumble.device import Device
from bumble.gatt import Characteristic, CharacteristicValue, Service
from bumble.host import Host

from protocols.gatt import short_uuid
from protocols.operations import Read, Subscribe, Write
from tests.bluetooth.bluez import Peripheral, now
from tests.on_bluez.chip import Chip

PROPERTIES = {"read": 2, "write-without-response": 4, "write": 8, "notify": 16}
FLAGS, NAME, MANUFACTURER_DATA = b"\2\1\6", 9, 255


class AirCube(Peripheral):
    def __init__(self, adapters, *arguments, **changes):
        self.is_in_range = True
        super().__init__(*arguments, **changes)
        self.chip = Chip(self.address)
        self.advertisement = FLAGS + bytes([len(self.name) + 1, NAME]) + self.name.encode()
        self.scan_response = b"".join(
            pack("<BBH", len(data) + 3, MANUFACTURER_DATA, company) + data
            for company, data in self.manufacturer_data.items()
        )
        self._adapters = adapters
        self._characteristics = {}
        self._outbox = asyncio.Queue()

    @property
    def connected(self):
        return bool(self.chip.links)

    def disconnect(self):
        for link in self.chip.links.values():
            link.hang_up(self.chip)

    def notify(self, notifications):
        for notification in notifications:
            self._outbox.put_nowait(notification)

    async def live(self):
        host = Host()
        host.set_packet_sink(self.chip)
        self.chip.send = host.on_packet
        device = Device(self.name, hci.Address(self.address), host=host)
        device.gatt_server.max_mtu = self.mtu
        for uuid, characteristics in self.services.items():
            served = [self._serve(*each) for each in characteristics.items()]
            device.add_service(Service(shortened(uuid), served))
        await device.power_on()
        await asyncio.gather(self._tick(), self._transmit(device))

    def _serve(self, uuid, flags):
        def perform(operation):
            return self.simulated.perform(operation, now())

        value = CharacteristicValue(
            read=lambda _: perform(Read(uuid))[0].data,
            write=lambda _, data: self.notify(perform(Write(uuid, bytes(data)))),
        )
        properties = Characteristic.Properties(sum(PROPERTIES[flag] for flag in flags))
        served = Characteristic(shortened(uuid), properties, "READABLE,WRITEABLE", value)
        served.on("subscription", lambda _, on, __: on and self.notify(perform(Subscribe(uuid))))
        self._characteristics[uuid] = served
        return served

    async def _tick(self):
        while True:
            await asyncio.sleep(0.05)
            if self.connected:
                self.notify(self.simulated.tick(now()))
            for adapter in self._adapters:
                if self.awake and self.is_in_range and not self.connected:
                    adapter.hear(self)

    async def _transmit(self, device):
        while True:
            uuid, data = await self._outbox.get()
            await device.notify_subscribers(self._characteristics[uuid], data)


def shortened(uuid):
    """As a cube lists it: 16 bits where those are enough."""
    return uuid[4:8] if uuid == short_uuid(int(uuid[4:8], 16)) else uuid
