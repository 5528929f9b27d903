"""The first MoYu AI: faces report their rotation in steps, and messages are cut into frames."""

from collections import deque
from contextlib import suppress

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
from protocols.fields import (
    Bits,
    Byte,
    Nibbles,
    Numbers,
    Packet,
    Percent,
    Raw,
    Table,
    Version,
    require,
)
from protocols.gatt import short_uuid
from protocols.operations import Operation, Subscribe, Write
from protocols.stickers import FACES, Stickers
from protocols.timing import Every, WrappingClock

REQUESTS, REPLIES, ROTATIONS, GYRO = map(short_uuid, range(0x1001, 0x1005))
ABOUT, CHARGE, STATE = 2, 3, 10

WIRE_FACES = "DLBRFU"
AXIS = dict(zip(FACES, "yxzyxz", strict=True))
AXES = Axes("w x z y", scale=1)
STEPS, UNITS_PER_STEP = 9, 36
"""A quarter turn is nine steps. It counts as made between positions 4 and 5."""
FAR_FROM_ALIGNED = range(3, 7)
REMEMBERED_PACKETS = 256
TICK_MS = 1000 / 65536
PIECE_SIZE = 18

# The four sides are read backwards.
_PLACES = [
    9 * FACES.index(face) + (at if face in "UD" else 8 - at)
    for face in WIRE_FACES
    for at in range(9)
]


class Rotation(Packet):
    seconds = Byte(0, 2, "little")
    fraction = Byte(2, 2, "little")
    face = Byte(4)
    units = Numbers(5, "b")


class Gyro(Packet):
    sample = Numbers(4, "<4f")


class Frame(Packet):
    counter = Byte(0)
    total = Bits(8, 4)
    index = Bits(12, 4)
    piece = Raw(2)


class Message(Packet):
    id = Bits(0, 3)
    flag = Bits(3, 1)
    """In a request, that a payload follows. In a reply, success."""
    command = Bits(4, 4)
    payload = Raw(1)


class About(Packet):
    version = Version(Numbers(20, "<BBH"))

    def events(self) -> list[Event]:
        return [Hardware(firmware_version=self.version)]


class Charge(Packet):
    charging = Byte(0)
    percent = Percent(2, 2, "little")

    def events(self) -> list[Event]:
        return [Battery(self.percent, bool(self.charging))]


class State(Packet):
    facelets = Stickers(Nibbles(0, 54, "little"), WIRE_FACES, _PLACES)
    positions = Nibbles(27, 6, "little")

    def events(self) -> list[Event]:
        return [Snapshot(self.facelets)]


PAYLOADS = Table({ABOUT: About, CHARGE: Charge, STATE: State})
SOLVED = State.of(facelets=SOLVED_FACELETS).data


class Framing:
    """Cuts one end's messages into frames, and joins the other end's."""

    def __init__(self) -> None:
        self._counter = 0
        self._pieces: dict[int, bytes] = {}

    def cut(self, message: Message) -> list[bytes]:
        starts = range(0, len(message.data), PIECE_SIZE)
        frames = []
        for index, at in enumerate(starts):
            piece = message.data[at : at + PIECE_SIZE].ljust(PIECE_SIZE, b"\0")
            frame = Frame.of(counter=self._counter, total=len(starts), index=index, piece=piece)
            frames.append(frame.data)
            self._counter += 1
        return frames

    def join(self, frame: Frame) -> Message | None:
        """The message that this frame completes, if any."""
        if frame.index == 0:
            self.drop_pieces()
        self._pieces[frame.index] = frame.piece
        if frame.index < frame.total - 1:
            return None
        pieces, self._pieces = self._pieces, {}
        require(list(pieces) == list(range(frame.total)), "Part of a message was lost.")
        return Message(b"".join(pieces.values()))

    def drop_pieces(self) -> None:
        self._pieces = {}


class MhcHost(Host):
    def __init__(self, identity: Identity) -> None:
        super().__init__(identity)
        self._framing, self._request_id = Framing(), 0
        self._clock = WrappingClock(32, TICK_MS)
        self._positions = dict.fromkeys(WIRE_FACES, 0)
        self._heard_rotations: deque[bytes] = deque(maxlen=REMEMBERED_PACKETS)

    def start(self) -> list[Operation]:
        listen = [Subscribe(REPLIES), Subscribe(ROTATIONS), Subscribe(GYRO, optional=True)]
        return [*listen, *self._ask(STATE), *self._ask(CHARGE), *self._ask(ABOUT)]

    def request_state(self) -> list[Operation]:
        # Nothing ties a second frame to its first, and halves of two states can make a legal one.
        self._framing.drop_pieces()
        return self._ask(STATE)

    def request_reset(self) -> list[Operation]:
        return self._ask(STATE, SOLVED) + self._ask(STATE)

    def request_battery(self) -> list[Operation]:
        return self._ask(CHARGE)

    def _ask(self, command: int, payload: bytes = b"") -> list[Operation]:
        self._request_id += 1
        request = Message.of(
            id=self._request_id, flag=bool(payload), command=command, payload=payload
        )
        return [Write(REQUESTS, frame) for frame in self._framing.cut(request)]

    def decode(self, characteristic: str, data: bytes) -> list[Event | Operation]:
        if characteristic == GYRO:
            return [AXES.orientation(Gyro(data).sample)]
        if characteristic == ROTATIONS:
            return self._on_rotations(data)
        frame = Frame(data)
        reply = self._framing.join(frame)
        # A state takes two frames. In one, the cube only confirms a reset.
        if reply is None or not reply.flag or (reply.command, frame.total) == (STATE, 1):
            return []
        packet = PAYLOADS.read(reply.command, reply.payload)
        events = packet.events()
        if isinstance(packet, State):
            positions = (position % STEPS for position in packet.positions)
            self._positions = dict(zip(WIRE_FACES, positions, strict=True))
        return [*events]

    def _on_rotations(self, data: bytes) -> list[Event | Operation]:
        """A count, then that many records."""
        try:
            require(data, "The packet was cut short.")
            records = [Rotation(data[1 + n * Rotation.size :]) for n in range(data[0])]
            require(all(r.face < 6 for r in records), "The packet names no face of a cube.")
        except BadPacketError as error:
            return [Rejected(str(error)), Doubt("A report of turning was damaged.")]
        # With its clocks the same, it is the same packet again and must not be added twice.
        if data in self._heard_rotations:
            return []
        self._heard_rotations.append(data)
        return [event for record in records for event in self._rotate(record)]

    def _rotate(self, record: Rotation) -> list[Event]:
        face = WIRE_FACES[record.face]
        before = self._positions[face]
        after = before + round(record.units[0] / UNITS_PER_STEP)
        self._positions[face] = after % STEPS
        if (before > STEPS / 2) == (after > STEPS / 2):
            return []
        clock = self._clock.ms(record.seconds << 16 | record.fraction)
        turn = Turns((Turn(face if after > before else face + "'", clock=clock),))
        # A face cannot turn while its neighbour is askew, so that one's last steps were lost.
        askew = [
            other
            for other, position in self._positions.items()
            if position in FAR_FROM_ALIGNED and AXIS[other] != AXIS[face]
        ]
        self._positions.update(dict.fromkeys(askew, 0))
        return [Doubt("Part of a turn was not reported."), turn] if askew else [turn]


class MhcFirmware(Firmware):
    def __init__(self, identity: Identity, facelets: str, counter: int = 0) -> None:
        super().__init__(identity, facelets, counter)
        self._framing = Framing()
        self._gyro = Every(50)
        self._turned_at = -TICK_MS

    def on_turn(self, move: str, clock: float) -> list[Notification]:
        self._turned_at = max(clock, self._turned_at + TICK_MS)
        seconds, fraction = divmod(round(self._turned_at / TICK_MS), 1 << 16)
        third = STEPS // 3 * UNITS_PER_STEP * (-1 if move.endswith("'") else 1)
        record = Rotation.of(
            seconds=seconds, fraction=fraction, face=WIRE_FACES.index(move[0]), units=[third]
        )
        return [Notification(ROTATIONS, bytes([3]) + record.data * 3)]

    def on_write(self, characteristic: str, data: bytes, clock: float) -> list[Notification]:
        with suppress(BadPacketError):
            request = self._framing.join(Frame(data))
            if request and request.command in PAYLOADS:
                payload = self._carry_out(request)
                reply = Message.of(id=request.id, flag=1, command=request.command, payload=payload)
                return [Notification(REPLIES, frame) for frame in self._framing.cut(reply)]
        return []

    def _carry_out(self, request: Message) -> bytes:
        if request.command == ABOUT:
            return About.of(version="1.2.30").data
        if request.command == CHARGE:
            return Charge.of(percent=self.battery).data
        if not request.flag:
            return State.of(facelets=self.facelets).data
        require(request.payload.startswith(SOLVED), "Only the solved state can be set.")
        self.facelets = SOLVED_FACELETS
        return b""

    def on_tick(self, clock: float, orientation: Orientation) -> list[Notification]:
        if not self._gyro.due(clock):
            return []
        return [Notification(GYRO, Gyro.of(sample=AXES.floats(orientation)).data)]


PROTOCOL = Protocol(
    id="moyu-mhc",
    title="MoYu AI (first model)",
    brand="MoYu",
    prefixes=("MHC",),
    services={
        short_uuid(0x1000): {
            REQUESTS: ("write", "write-without-response"),
            **dict.fromkeys((REPLIES, ROTATIONS, GYRO), ("notify",)),
        }
    },
    host=MhcHost,
    firmware=MhcFirmware,
    example=Identity("MHC-5A07"),
    known_by_services=False,
    extras=(GYRO,),
)
