"""MoYu WCU: 20 bytes with no checksum. Byte 0 is the type, and also asks for that type."""

from protocols.axes import Axes
from protocols.base import SOLVED_FACELETS, Identity, Notification, Protocol
from protocols.cipher import Keys
from protocols.events import Battery, Event, Hardware, Orientation, Snapshot
from protocols.fields import (
    Bits,
    Byte,
    Numbers,
    Packet,
    Percent,
    Row,
    Table,
    Text,
    Version,
    Zeros,
    require,
)
from protocols.gatt import Line
from protocols.mac import MacClues
from protocols.operations import Operation, Subscribe
from protocols.sealed import SealedFirmware, SealedHost, SealedLine
from protocols.stickers import Stickers, around_centres
from protocols.timing import Every
from protocols.turns import MoveCodes, RecentTurns

KEYS = Keys("15773A5C670E2D1F17672A139B675257", "11232625862A2C3B55067F317E672157")
WIRE = SealedLine(
    Line(
        service="0783b03e-7735-b5a0-1760-a305d2795cb0",
        notify="0783b03e-7735-b5a0-1760-a305d2795cb1",
        write="0783b03e-7735-b5a0-1760-a305d2795cb2",
    ),
    lambda name: KEYS,
    size=20,
)
MOVES = MoveCodes("F F' B B' U U' D D' L L' R R'")
AXES = Axes("w x -z y", scale=2**30, tolerance=0.01)


class About(Packet):
    model = Text(1, 8)
    hardware = Version(Row(72, 8, 2))
    firmware = Version(Row(88, 8, 2))
    gyro_on = Bits(105, 1)
    has_gyro = Bits(106, 1)
    counter = Bits(109, 8)
    padding = Zeros(128, 160)

    def events(self) -> list[Event]:
        return [Hardware(self.model, self.hardware, self.firmware)]


class State(Packet):
    facelets = Stickers(Row(8, 3, 48), "FBUDLR", around_centres("FBUDLR"))
    counter = Byte(19)

    def events(self) -> list[Event]:
        return [Snapshot(self.facelets, self.counter)]


class Charge(Packet):
    percent = Percent(1)
    padding = Zeros(16, 160)

    def events(self) -> list[Event]:
        return [Battery(self.percent)]


class Move(Packet):
    intervals = Row(8, 16, 5)
    counter = Byte(11)
    codes = Row(96, 5, 5)
    padding = Zeros(128, 160)

    def events(self) -> list[Event]:
        return [MOVES.timed(self.codes, self.counter, self.intervals)]


class Gyro(Packet):
    sample = Numbers(1, "<4i")
    padding = Zeros(136, 160)

    def events(self) -> list[Event]:
        return [AXES.orientation(self.sample)]


class GyroSwitch(Packet):
    """Never asked for here, since the cube may remember the switch."""

    padding = Zeros(24, 160)


PACKETS = Table({0xA1: About, 0xA3: State, 0xA4: Charge, 0xA5: Move, 0xAB: Gyro, 0xAC: GyroSwitch})
ASK_ABOUT, ASK_STATE, ASK_CHARGE = b"\xa1", b"\xa3", b"\xa4"
RESET = b"\xa2" + State.of(facelets=SOLVED_FACELETS, counter=2).data[1:]


class MoyuHost(SealedHost):
    """Under a guessed key every write is a random command, so it risks just one."""

    wire = WIRE

    def __init__(self, identity: Identity) -> None:
        super().__init__(identity)
        self._trusts_key = not identity.guessed
        self._has_probed = False
        self._has_state = False

    def start(self) -> list[Operation]:
        probe = [] if self._trusts_key or self._has_probed else super().ask(ASK_ABOUT)
        self._has_probed = True
        return [Subscribe(WIRE.line.notify), *probe, *self.ask(ASK_ABOUT, ASK_STATE, ASK_CHARGE)]

    def request_state(self) -> list[Operation]:
        # Some cubes wake only at the second round of all three.
        if not self._has_state:
            return self.ask(ASK_ABOUT, ASK_STATE, ASK_CHARGE)
        return self.ask(ASK_STATE)

    def request_reset(self) -> list[Operation]:
        return self.ask(RESET, ASK_STATE)

    def request_battery(self) -> list[Operation]:
        return self.ask(ASK_CHARGE)

    def ask(self, *requests: bytes) -> list[Operation]:
        return super().ask(*requests) if self._trusts_key else []

    def understand(self, plain: bytes) -> list[Event | Operation]:
        require(len(plain) == WIRE.size and plain[0] in PACKETS, "The packet is of no known type.")
        packet = PACKETS.read(plain[0], plain)
        said: list[Event | Operation] = [*packet.events()]
        self._has_state |= isinstance(packet, State)
        if not self._trusts_key:
            self._trusts_key = True
            said += self.ask(ASK_STATE, ASK_CHARGE)
        return said


class MoyuFirmware(SealedFirmware):
    wire = WIRE

    def __init__(self, identity: Identity, facelets: str, counter: int = 0) -> None:
        super().__init__(identity, facelets, counter)
        self._recent = RecentTurns(MOVES, 5, unused=31)
        self._gyro = Every(50)
        self._has_gyro = not identity.name.startswith("WCU_MY33")
        self._awake = False

    def on_turn(self, move: str, clock: float) -> list[Notification]:
        recent = self._recent
        recent.add(move, clock)
        turn = Move.of(intervals=recent.intervals, counter=self.counter, codes=recent.codes)
        return self._send(turn)

    def on_subscribe(self, characteristic: str, clock: float) -> list[Notification]:
        self._awake = False
        return []

    def on_tick(self, clock: float, orientation: Orientation) -> list[Notification]:
        if self._awake and self._has_gyro and self._gyro.due(clock):
            return self._send(Gyro.of(sample=AXES.integers(orientation)))
        return []

    def answer(self, request: bytes) -> list[Notification]:
        if self.is_request(request, ASK_ABOUT):
            self._awake = True
            return self._send(self._about())
        if self.is_request(request, ASK_STATE):
            return self._send(State.of(facelets=self.facelets, counter=self.counter))
        if self.is_request(request, ASK_CHARGE):
            return self._send(Charge.of(percent=self.battery))
        if self.is_request(request, RESET):
            self.facelets = SOLVED_FACELETS
        return []

    def _about(self) -> About:
        return About.of(
            model="WCU_MY32" if self._has_gyro else "WCU_MY33",
            hardware="2.1",
            firmware="2.7",
            gyro_on=self._has_gyro,
            has_gyro=self._has_gyro,
            counter=self.counter,
        )

    def _send(self, packet: Packet) -> list[Notification]:
        return self.notify(bytes([PACKETS.number(packet)]) + packet.data[1:])


PROTOCOL = Protocol(
    id="moyu32",
    title="MoYu WeiLong AI",
    brand="MoYu",
    prefixes=("WCU_MY3",),
    services=WIRE.line.services,
    host=MoyuHost,
    firmware=MoyuFirmware,
    example=Identity("WCU_MY32_6B2D", "CF:30:16:00:6B:2D"),
    mac_clues=MacClues(
        company=0,
        company_mask=0,
        lead=b"\x00\x00\x30",
        at_end=True,
        guesses={
            "WCU_MY33": ("CF:30:16:02", "CF:30:16:01", "CF:30:16:00"),
            "": ("CF:30:16:00", "CF:30:16:01", "CF:30:16:02"),
        },
    ),
)
