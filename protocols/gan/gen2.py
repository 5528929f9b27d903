"""GAN Gen2: 20 bytes with no checksum. The first four bits are the type."""

from protocols.base import Identity, Notification
from protocols.events import Battery, Event, Goodbye, Hardware, History, Orientation, Snapshot
from protocols.fields import Bits, Packet, Percent, Raw, Row, Table, Version, Zeros, require
from protocols.gan import common
from protocols.gatt import Line
from protocols.operations import Operation
from protocols.sealed import SealedLine
from protocols.timing import Every
from protocols.turns import MoveCodes, RecentTurns

WIRE = SealedLine(
    Line(
        service="6e400001-b5a3-f393-e0a9-e50e24dc4179",
        notify="28be4cb6-cd67-11e9-a32f-2a2ae2dbcce4",
        write="28be4a4a-cd67-11e9-a32f-2a2ae2dbcce4",
    ),
    common.keys,
    size=20,
)
REQUESTS = common.Requests(
    state=b"\x04",
    hardware=b"\x05",
    battery=b"\x09",
    reset=b"\x0a" + common.SOLVED_PAYLOAD,
    history=b"\x07",
    window=common.Window,
)
MOVES = MoveCodes("U U' R R' F F' D D' L L' B B'")
UNUSED_SLOT = 31


class Gyro(Packet):
    sample = common.GyroSample(4)
    later_sample = common.GyroSample(80)

    def events(self) -> list[Event]:
        return [self.sample]


class Move(Packet):
    counter = Bits(4, 8)
    codes = Row(12, 5, 7)
    intervals = Row(47, 16, 7)

    def events(self) -> list[Event]:
        codes = self.codes
        # One packet of noise in 43 has this type and a valid newest turn, so test all seven.
        sound = all(code in MOVES or code == UNUSED_SLOT for code in codes)
        require(sound, "The packet names a turn that does not exist.")
        return [MOVES.timed(codes, self.counter, self.intervals)]


class State(Packet):
    counter = Bits(4, 8)
    facelets = common.StateBlock(12, twists=7)
    padding = Zeros(102, 160)

    def events(self) -> list[Event]:
        return [Snapshot(self.facelets, self.counter)]


class About(Packet):
    hardware = Version(Row(8, 8, 2))
    firmware = Version(Row(24, 8, 2))
    model = Raw(5, 8)
    has_gyro = Bits(104, 1)

    def events(self) -> list[Event]:
        model = self.model.rstrip(b"\0").decode("latin-1")
        require(model.isascii() and model.isprintable(), "The model's name is noise.")
        return [Hardware(model, self.hardware, self.firmware)]


class Past(Packet):
    newest = Bits(4, 8)
    count = Bits(12, 5)
    codes = Row(17, 5, common.MAX_HISTORY)

    def events(self) -> list[Event]:
        codes = self.codes[: min(self.count, self.newest + 1)]
        sound = codes and all(code in MOVES for code in codes) and not any(self.codes[self.count :])
        require(sound, "The history is damaged.")
        return [History(MOVES.counted(codes, self.newest))]


class Charge(Packet):
    charging = Bits(4, 4)
    percent = Percent(1)
    padding = Zeros(64, 160)

    def events(self) -> list[Event]:
        return [Battery(self.percent, bool(self.charging))]


class Farewell(Packet):
    padding = Zeros(64, 160)

    def events(self) -> list[Event]:
        return [Goodbye()]


PACKETS = Table(
    {
        0x1: Gyro,
        0x2: Move,
        0x3: Packet,  # face angles
        0x4: State,
        0x5: About,
        0x7: Past,
        0x9: Charge,
        0xD: Farewell,
        0xE: Packet,  # account binding
    }
)


class Gen2Host(common.GanHost):
    wire, requests = WIRE, REQUESTS

    def understand(self, plain: bytes) -> list[Event | Operation]:
        number = plain[0] >> 4
        require(len(plain) == WIRE.size and number in PACKETS, "The packet is of no known type.")
        return [*PACKETS.read(number, plain).events()]


class Gen2Firmware(common.GanFirmware):
    wire, requests, history_codes = WIRE, REQUESTS, MOVES

    def __init__(self, identity: Identity, facelets: str, counter: int = 0) -> None:
        super().__init__(identity, facelets, counter)
        self._recent = RecentTurns(MOVES, 7)
        self._gyro, self._charge = Every(80), Every(5000)

    def on_turn(self, move: str, clock: float) -> list[Notification]:
        recent = self._recent
        recent.add(move, clock)
        return self._send(
            Move.of(counter=self.counter, codes=recent.codes, intervals=recent.intervals)
        )

    def on_tick(self, clock: float, orientation: Orientation) -> list[Notification]:
        sent = self.send_battery() if self._charge.due(clock) else []
        if self._gyro.due(clock):
            sent += self._send(Gyro.of(sample=orientation, later_sample=orientation))
        return sent

    def send_state(self) -> list[Notification]:
        return self._send(State.of(counter=self.counter, facelets=self.facelets))

    def send_hardware(self) -> list[Notification]:
        return self._send(About.of(hardware="0.3", firmware="7.17", model=b"GAN12ui", has_gyro=1))

    def send_battery(self) -> list[Notification]:
        return self._send(Charge.of(percent=self.battery))

    def send_history(self, newest: int, count: int) -> list[Notification]:
        return self._send(Past.of(newest=newest, count=count, codes=self.stored(newest, count)))

    def confirm_reset(self) -> list[Notification]:
        return self.send_state()

    def _send(self, packet: Packet) -> list[Notification]:
        return self.notify(bytes([PACKETS.number(packet) << 4 | packet.data[0]]) + packet.data[1:])


PROTOCOL = common.generation(
    2,
    Gen2Host,
    Gen2Firmware,
    Identity("GAN12ui--7C2", "E4:E0:99:51:A7:C2"),
    prefixes=("GAN", "MG", "AiCube"),
)
