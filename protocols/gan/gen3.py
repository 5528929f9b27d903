"""GAN Gen3: a frame is 0x55, messages, their CRC, and zeros up to 16 bytes."""

from collections.abc import Iterator

from protocols.base import Identity, Notification
from protocols.events import Orientation
from protocols.fields import Row, Table, Text, Version, require
from protocols.gan import chained, common
from protocols.gatt import Line
from protocols.sealed import SealedLine

WIRE = SealedLine(
    Line(
        service="8653000a-43e6-47b7-9cb0-5fc21d4ae340",
        notify="8653000b-43e6-47b7-9cb0-5fc21d4ae340",
        write="8653000c-43e6-47b7-9cb0-5fc21d4ae340",
    ),
    common.keys,
    size=16,
)
REQUESTS = common.Requests(
    state=b"\x68\x01",
    hardware=b"\x68\x04",
    battery=b"\x68\x07",
    reset=b"\x68\x05" + common.SOLVED_PAYLOAD,
    history=b"\x68\x03",
    window=chained.Window,
)
START = b"\x55"


class About(chained.Details):
    model = Text(1, 5)
    firmware_version = Version(Row(48, 4, 2))
    hardware_version = Version(Row(56, 4, 2))


PACKETS = Table(
    {
        0x01: chained.Move,
        0x02: chained.State,
        0x06: chained.Past,
        0x07: About,
        0x08: chained.ResetResult,
        0x10: chained.Charge,
        0x11: chained.Farewell,
        0x14: chained.Solved,
    }
)


class Gen3Host(chained.ChainedHost):
    wire, requests, packets = WIRE, REQUESTS, PACKETS

    def messages(self, frame: bytes) -> Iterator[tuple[int, bytes]]:
        require(frame.startswith(START), "The frame does not start as it should.")
        rest = frame[1:]
        while True:
            number, payload, rest = chained.split_message(rest)
            yield number, payload
            # Nothing gives the chain's length: it ends where its own CRC follows.
            if rest[:2] == chained.crc(frame[1 : len(frame) - len(rest)]) and not any(rest[2:]):
                return


class Gen3Firmware(chained.ChainedFirmware):
    wire, requests, packets = WIRE, REQUESTS, PACKETS

    def frame(self, chain: bytes) -> bytes:
        return START + chain + chained.crc(chain)

    def on_tick(self, clock: float, orientation: Orientation) -> list[Notification]:
        return self.send_state() if self.snapshots.due(clock) else []

    def send_hardware(self) -> list[Notification]:
        about = About.of(model="icV2S", firmware_version="5.5", hardware_version="15.0")
        build_time = bytes(6)
        return self.send(About(about.data + build_time))

    def send_battery(self) -> list[Notification]:
        return self.send(chained.Charge.of(percent=self.battery))


PROTOCOL = common.generation(
    3,
    Gen3Host,
    Gen3Firmware,
    Identity("GANicV2S_41D7", "AB:12:34:6E:41:D7"),
    known_by_services=False,
)
