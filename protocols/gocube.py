"""GoCube and Rubik's Connected: a frame is `*`, a length, a type, a payload, a sum and CR LF."""

import re

from protocols.axes import Axes
from protocols.base import (
    SOLVED_FACELETS,
    BadPacketError,
    Firmware,
    Host,
    Identity,
    Notification,
    Protocol,
)
from protocols.events import (
    Battery,
    Doubt,
    Event,
    Hardware,
    Orientation,
    Rejected,
    Snapshot,
    Turn,
    Turns,
)
from protocols.fields import Byte, Packet, Percent, Raw, Row, Table, require
from protocols.gatt import Line
from protocols.operations import Operation, Subscribe, Write
from protocols.stickers import FACES, Stickers
from protocols.timing import Every
from protocols.turns import MoveCodes

LINE = Line(
    service="6e400001-b5a3-f393-e0a9-e50e24dcca9e",
    notify="6e400003-b5a3-f393-e0a9-e50e24dcca9e",
    write="6e400002-b5a3-f393-e0a9-e50e24dcca9e",
)
ASK_CHARGE, ASK_STATE, RESET, ASK_MODEL = b"\x32", b"\x33", b"\x35", b"\x56"
START, END = b"*", b"\r\n"
WIRE_FACES = "BFUDRL"
MOVES = MoveCodes("B B' F F' U U' D D' R R' L L'")
AXES = Axes("x -y z w", scale=16384)
QUARTERS = {0: 0, 3: 1, 6: 2, 9: 3}
"""A centre's angle is given in hours, as on a clock face."""

# Each face is its centre, then its other stickers clockwise from one corner.
_RING = (0, 1, 2, 5, 8, 7, 6, 3)
_RING_STARTS = {"U": 6, "D": 2}
_PLACES = [
    9 * FACES.index(face) + at
    for face in WIRE_FACES
    for at in (4, *(_RING * 2)[_RING_STARTS.get(face, 0) :][:8])
]


class Move(Packet):
    pairs = Raw(0)
    """For each turn, its code and the hour that its centre then points to."""

    def events(self) -> list[Event]:
        if not self.pairs or len(self.pairs) % 2:
            return [Doubt("The cube reported a turn without saying which.")]
        pairs = zip(self.pairs[::2], self.pairs[1::2], strict=True)
        return [Turns((Turn(MOVES.move(code), angle=QUARTERS.get(hour)),)) for code, hour in pairs]


class State(Packet):
    facelets = Stickers(Row(0, 8, 54), WIRE_FACES, _PLACES)
    hours = Raw(54, 6)

    def events(self) -> list[Event]:
        hours = [self.hours[WIRE_FACES.index(face)] for face in FACES]
        angles = tuple(QUARTERS[hour] for hour in hours if hour in QUARTERS)
        return [Snapshot(self.facelets, angles=angles if len(angles) == 6 else None)]


class Gyro(Packet):
    text = Raw(0)
    _FOUR_NUMBERS = re.compile(b"#".join([rb"(-?\d{1,6})"] * 4))

    def events(self) -> list[Event]:
        if numbers := self._FOUR_NUMBERS.fullmatch(self.text):
            return [AXES.orientation([int(number) for number in numbers.groups()])]
        return [Rejected("The orientation is not four numbers.")]


class Charge(Packet):
    percent = Percent(0)

    def events(self) -> list[Event]:
        return [Battery(self.percent)]


class Model(Packet):
    is_edge = Byte(0)

    def events(self) -> list[Event]:
        return [Hardware("GoCube Edge")] if self.is_edge == 1 else []


PACKETS = Table({0x01: Move, 0x02: State, 0x03: Gyro, 0x05: Charge, 0x08: Model})


def frame(number: int, payload: bytes) -> bytes:
    head = START + bytes([len(payload) + 4, number]) + payload
    return head + bytes([sum(head) % 256]) + END


def _first_frame(stream: bytes) -> bytes | None:
    """As many bytes as the length says, or None while some are still to come."""
    return stream[: stream[1] + 2] if len(stream) >= 2 and len(stream) >= stream[1] + 2 else None


def _is_sound(data: bytes | None) -> bool:
    return data is not None and 6 <= len(data) < 258 and data == frame(data[2], data[3:-3])


class GoCubeHost(Host):
    def __init__(self, identity: Identity) -> None:
        super().__init__(identity)
        self._unfinished = b""

    def start(self) -> list[Operation]:
        return [Subscribe(LINE.notify), *_ask(ASK_STATE, ASK_CHARGE, ASK_MODEL)]

    def request_state(self) -> list[Operation]:
        return _ask(ASK_STATE)

    def request_reset(self) -> list[Operation]:
        return _ask(RESET, ASK_STATE)

    def request_battery(self) -> list[Operation]:
        return _ask(ASK_CHARGE)

    def decode(self, characteristic: str, data: bytes) -> list[Event | Operation]:
        """A notification may hold several frames, or part of one."""
        said: list[Event | Operation] = []
        stream, self._unfinished = self._unfinished + data, b""
        if stream != data and _is_sound(_first_frame(data)):
            said.append(Rejected("The packet was cut short."))
            stream = data
        try:
            while stream:
                require(stream.startswith(START), "The frame does not start as it should.")
                if (first := _first_frame(stream)) is None:
                    self._unfinished = stream
                    break
                require(_is_sound(first), "The checksum does not match.")
                said += PACKETS.read(first[2], first[3:-3]).events()
                stream = stream[len(first) :]
        except BadPacketError as error:
            said.append(Rejected(str(error)))
        return said


def _ask(*commands: bytes) -> list[Operation]:
    return [Write(LINE.write, command) for command in commands]


class GoCubeFirmware(Firmware):
    def __init__(self, identity: Identity, facelets: str, counter: int = 0) -> None:
        super().__init__(identity, facelets, counter)
        self._hours = dict.fromkeys(WIRE_FACES, 0)
        self._gyro = Every(66)

    def on_turn(self, move: str, clock: float) -> list[Notification]:
        face = move[0]
        self._hours[face] = (self._hours[face] + (3 if move == face else -3)) % 12
        return _send(Move.of(pairs=bytes([MOVES.code(move), self._hours[face]])))

    def on_write(self, characteristic: str, data: bytes, clock: float) -> list[Notification]:
        if data == ASK_STATE:
            return _send(State.of(facelets=self.facelets, hours=bytes(self._hours.values())))
        if data == ASK_CHARGE:
            return _send(Charge.of(percent=self.battery))
        if data == ASK_MODEL:
            return _send(Model.of(is_edge=1))
        if data == RESET:
            self.facelets = SOLVED_FACELETS
        return []

    def on_tick(self, clock: float, orientation: Orientation) -> list[Notification]:
        if not self._gyro.due(clock):
            return []
        return _send(Gyro.of(text="#".join(map(str, AXES.integers(orientation))).encode()))


def _send(packet: Packet) -> list[Notification]:
    return [Notification(LINE.notify, frame(PACKETS.number(packet), packet.data))]


PROTOCOL = Protocol(
    id="gocube",
    title="GoCube and Rubik's Connected",
    brand="GoCube",
    prefixes=("GoCube", "Rubik"),
    services=LINE.services,
    host=GoCubeHost,
    firmware=GoCubeFirmware,
    example=Identity("GoCube_8D31F2"),
    known_by_services=False,
)
