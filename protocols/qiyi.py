"""QiYi and X-Man Tornado: a frame is a mark, a length, a body and a CRC, under one fixed key."""

from contextlib import suppress
from functools import reduce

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
from protocols.cipher import Aes
from protocols.events import Battery, Event, Orientation, Snapshot, Turn, Turns
from protocols.fields import Byte, Nibbles, Numbers, Packet, Percent, Raw, Table, require
from protocols.gatt import short_uuid
from protocols.mac import MacClues, reversed_octets
from protocols.operations import Operation, Subscribe, Write
from protocols.stickers import Stickers
from protocols.timing import Every, WrappingClock
from protocols.turns import MoveCodes

LINE = short_uuid(0xFFF6)
KEY = bytes.fromhex("57B1F9ABCD5AE8A79CB98CE7578C5108")
MESSAGE, GYRO = 0xFE, 0xCC
TICK_MS = 0.625
MOVES = MoveCodes("L' L R' R D' D U' U F' F B' B", range(1, 13))
AXES = Axes("x y z w", scale=1000)
HISTORY_SLOTS, SLOTS_FILLED = 11, 9
UNUSED_SLOT = (0xFFFFFFFF, 0xFF)

# Offsets count from the start of the body, which is byte 2 of the frame.


class Message(Packet):
    """Sent back by itself, this much of a message acknowledges it."""

    opcode = Byte(0)
    clock = Byte(1, 4)


class State(Message):
    facelets = Stickers(Nibbles(5, 54, "little"), "LRDUFB", range(54))
    battery = Percent(33)


class Welcome(State):
    """The reply to a hello."""


class Move(State):
    code = Byte(32)
    history = Numbers(34, ">" + "IB" * HISTORY_SLOTS)
    """Clock and code of the turns before, oldest first and packed against the end."""
    solved = Byte(89)


class Gyro(Packet):
    counter = Byte(0)
    clock = Byte(1, 2)
    battery = Byte(3)
    sample = Numbers(4, ">4h")


class Hello(Packet):
    greeting = Raw(0, 11)
    mac = Raw(11, 6)


PACKETS = Table({0x02: Welcome, 0x03: Move, 0x04: State, 0x05: State})
GREETING = bytes.fromhex("006B010000220600020800")
RESET = State.of(opcode=0x04, clock=0x17888B31, facelets=SOLVED_FACELETS).data
ASK_STATE = b"\x05" * 5

_CRC_STEPS = [
    reduce(lambda crc, _: crc >> 1 ^ 0xA001 * (crc & 1), range(8), byte) for byte in range(256)
]


def crc_modbus(data: bytes) -> int:
    crc = 0xFFFF
    for byte in data:
        crc = crc >> 8 ^ _CRC_STEPS[crc & 0xFF ^ byte]
    return crc


def seal(aes: Aes, body: bytes, mark: int = MESSAGE) -> bytes:
    frame = bytes([mark, len(body) + 4]) + body
    return aes.encrypt(frame + crc_modbus(frame).to_bytes(2, "little"))


def unseal(aes: Aes, data: bytes) -> tuple[int, bytes]:
    """The frame's mark and its body."""
    plain = aes.decrypt(data)
    mark, length = plain[:2]
    require(4 < length <= len(plain), "The packet was cut short.")
    require(crc_modbus(plain[:length]) == 0, "The checksum does not match.")
    return mark, plain[2 : length - 2]


def hello(identity: Identity) -> bytes:
    return Hello.of(greeting=GREETING, mac=reversed_octets(identity.mac)).data


class QiyiHost(Host):
    may_be_asked_often = False  # Each request pauses the gyro.

    def __init__(self, identity: Identity) -> None:
        super().__init__(identity)
        self._aes = Aes(KEY)
        self._clock = WrappingClock(32, TICK_MS)
        self._recent: dict[tuple[str, int], Turn] = {}

    def start(self) -> list[Operation]:
        return [Subscribe(LINE), *self.request_state()]

    def request_state(self) -> list[Operation]:
        # A hello, because the shorter request has never been captured.
        return self._write(hello(self.identity))

    def request_battery(self) -> list[Operation]:
        return self.request_state()

    def request_reset(self) -> list[Operation]:
        return self._write(RESET) + self.request_state()

    def decode(self, characteristic: str, data: bytes) -> list[Event | Operation]:
        mark, body = unseal(self._aes, data)
        if mark == GYRO:
            return [AXES.orientation(Gyro(body).sample)]
        packet = PACKETS.read(body[0], body) if mark == MESSAGE else None
        if not isinstance(packet, State):
            return []
        state = Snapshot(packet.facelets, clock=self._clock.ms(packet.clock))
        if isinstance(packet, Move):
            return self._on_move(packet, state)
        replies = self._acknowledge(packet) if isinstance(packet, Welcome) else []
        return [state, Battery(packet.battery), *replies]

    def _on_move(self, packet: Move, state: Snapshot) -> list[Event | Operation]:
        newest_first = (*packet.history, packet.clock, packet.code)[::-1]
        run = zip(MOVES.valid_run(newest_first[::2]), newest_first[1::2], strict=False)
        # All but the newest turn were in the packet before, so they need not be made again.
        known, ms = self._recent.get, self._clock.ms
        keys = list(run)[::-1]
        turns = tuple([known(key) or Turn(key[0], None, ms(key[1])) for key in keys])
        self._recent = dict(zip(keys, turns, strict=True))
        said: list[Event | Operation] = [Turns(turns, state) if turns else state]
        if packet.solved:
            said += self._acknowledge(packet)
            # After a fast slice turn the flag can be ahead of the state, and nothing follows.
            if state.facelets != SOLVED_FACELETS:
                said += self.request_state()
        return said

    def _acknowledge(self, packet: Message) -> list[Operation]:
        return self._write(packet.data[: Message.size])

    def _write(self, body: bytes) -> list[Operation]:
        return [Write(LINE, seal(self._aes, body), response=False)]


class QiyiFirmware(Firmware):
    def __init__(self, identity: Identity, facelets: str, counter: int = 0) -> None:
        super().__init__(identity, facelets, counter)
        self._aes = Aes(KEY)
        self._clock = WrappingClock(32, TICK_MS)
        self._gyro, self._gyro_counter = Every(60), 0
        self._history: list[int] = []
        self._greeted_at: float | None = None

    def on_subscribe(self, characteristic: str, clock: float) -> list[Notification]:
        self._history, self._greeted_at = [], None
        return []

    def on_turn(self, move: str, clock: float) -> list[Notification]:
        if self._greeted_at is None:
            return []
        history = [*UNUSED_SLOT * HISTORY_SLOTS, *self._history][-2 * HISTORY_SLOTS :]
        code, solved = MOVES.code(move), self.facelets == SOLVED_FACELETS
        self._history = [*self._history, self._clock.reading(clock), code][-2 * SLOTS_FILLED :]
        return self._send(Move, 0x03, clock, code=code, history=history, solved=solved)

    def on_write(self, characteristic: str, data: bytes, clock: float) -> list[Notification]:
        with suppress(BadPacketError):
            _, body = unseal(self._aes, data)
            if body == hello(self.identity):
                self._greeted_at = clock
                return self._send(Welcome, 0x02, clock)
            if self._greeted_at is not None and body in (RESET, ASK_STATE):
                self.facelets = SOLVED_FACELETS if body == RESET else self.facelets
                return self._send(State, body[0], clock)
        return []

    def on_tick(self, clock: float, orientation: Orientation) -> list[Notification]:
        if self._greeted_at is None or not self.identity.name.startswith("XMD"):
            return []
        streaming_for = clock - self._greeted_at - 1000
        if streaming_for < 0 or not self._gyro.due(clock):
            return []
        self._gyro_counter = (self._gyro_counter + 1) % 100
        packet = Gyro.of(
            counter=self._gyro_counter,
            clock=self._clock.reading(streaming_for),
            battery=self.battery,
            sample=AXES.integers(orientation),
        )
        return [Notification(LINE, seal(self._aes, packet.data, GYRO))]

    def _send(
        self, kind: type[State], opcode: int, clock: float, **more: object
    ) -> list[Notification]:
        ticks = self._clock.reading(clock)
        packet = kind.of(
            opcode=opcode, clock=ticks, facelets=self.facelets, battery=self.battery, **more
        )
        return [Notification(LINE, seal(self._aes, packet.data))]


_QIYI_MACS = ("CC:A3:00:00", "CC:A3:00:01")

PROTOCOL = Protocol(
    id="qiyi",
    title="QiYi and X-Man Tornado",
    brand="QiYi",
    prefixes=("QY-QYSC", "XMD-TornadoV4"),
    services={short_uuid(0xFFF0): {LINE: ("notify", "write-without-response")}},
    host=QiyiHost,
    firmware=QiyiFirmware,
    example=Identity("XMD-TornadoV4-i-1F6A", "CC:A6:00:00:1F:6A"),
    # Each request pauses the Tornado's gyro for a second, and every turn brings the state anyway.
    state_poll_ms=5000,
    mac_clues=MacClues(
        company=0x0504,
        guesses={
            "XMD-TornadoV4LE": ("CC:A9:00:00", "CC:A6:00:00"),
            "XMD": ("CC:A6:00:00",),
            "QY-QYSC-A": ("CC:A2:00:00", *_QIYI_MACS),
            "QY-QYSC": _QIYI_MACS,
        },
    ),
    known_by_services=False,
    longest_packet=96,
)
