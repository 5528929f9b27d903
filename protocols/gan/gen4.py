"""GAN Gen4: a frame is messages, zeros up to 18 bytes, and the CRC of all that."""

from collections.abc import Iterator

from protocols.base import Identity, Notification
from protocols.events import Event, Orientation
from protocols.fields import Packet, Percent, Row, Table, Text, Version, require
from protocols.gan import chained, common
from protocols.gatt import Line, short_uuid
from protocols.sealed import SealedLine
from protocols.timing import Every

WIRE = SealedLine(
    Line(
        service="00000010-0000-fff7-fff6-fff5fff4fff0",
        notify=short_uuid(0xFFF6),
        write=short_uuid(0xFFF5),
    ),
    common.keys,
    size=20,
)
REQUESTS = common.Requests(
    state=b"\xdd\x04\x00\xed",
    hardware=b"\xdf\x03",
    battery=b"\xdd\x04\x00\xef",
    reset=b"\xd2\x0d" + common.SOLVED_PAYLOAD,
    history=b"\xd1\x04",
    window=chained.Window,
)


class Gyro(Packet):
    sample = common.GyroSample(0)
    velocity = Row(64, 4, 3)

    def events(self) -> list[Event]:
        return [self.sample]


class Charge(chained.Charge):
    percent = Percent(1)


class Model(chained.Details):
    model = Text(1)


class FirmwareVersion(chained.Details):
    firmware_version = Version(Row(8, 4, 2))


class HardwareVersion(chained.Details):
    hardware_version = Version(Row(8, 4, 2))


PACKETS = Table(
    {
        0x01: chained.Move,
        0x02: chained.Solved,
        0xD1: chained.Past,
        0xD2: chained.ResetResult,
        0xEA: chained.Farewell,
        0xEC: Gyro,
        0xED: chained.State,
        0xEF: Charge,
        0xFC: Model,
        0xFD: FirmwareVersion,
        0xFE: HardwareVersion,
    }
)


class Gen4Host(chained.ChainedHost):
    wire, requests, packets = WIRE, REQUESTS, PACKETS

    def messages(self, frame: bytes) -> Iterator[tuple[int, bytes]]:
        rest = frame[:-2]
        require(chained.crc(rest) == frame[-2:], "The checksum does not match.")
        while len(rest) >= 2 and rest[0]:
            number, payload, rest = chained.split_message(rest)
            yield number, payload


class Gen4Firmware(chained.ChainedFirmware):
    wire, requests, packets = WIRE, REQUESTS, PACKETS

    def __init__(self, identity: Identity, facelets: str, counter: int = 0) -> None:
        super().__init__(identity, facelets, counter)
        self._gyro = Every(96)

    def frame(self, chain: bytes) -> bytes:
        filled = chain.ljust(WIRE.size - 2, b"\0")
        return filled + chained.crc(filled)

    def on_tick(self, clock: float, orientation: Orientation) -> list[Notification]:
        sent = self.send_state() if self.snapshots.due(clock) else []
        return sent + (self.send(Gyro.of(sample=orientation)) if self._gyro.due(clock) else [])

    def send_hardware(self) -> list[Notification]:
        return [
            *self.send(HardwareVersion.of(hardware_version="1.0")),
            *self.send(FirmwareVersion.of(firmware_version="1.12")),
            *self.send(Model.of(model="GANi4")),
        ]

    def send_battery(self) -> list[Notification]:
        return self.send(Charge.of(percent=self.battery))


PROTOCOL = common.generation(4, Gen4Host, Gen4Firmware, Identity("GANi4_5B19", "0C:3D:5E:72:5B:19"))
