"""Giiker and Xiaomi: every turn brings the whole state and the last moves. There is no counter."""

from collections import deque
from itertools import takewhile

from protocols.base import SOLVED_FACELETS, Firmware, Host, Identity, Notification, Protocol
from protocols.events import Battery, Event, Hardware, Snapshot, Turn, Turns
from protocols.fields import Byte, Nibbles, Packet, Percent, Raw, Row, Table, Zeros, require
from protocols.gatt import Line, short_uuid
from protocols.operations import Operation, Read, Subscribe, Write
from protocols.stickers import Arrangement, Slots
from protocols.turns import polled

STATE = short_uuid(0xAADC)
COMMANDS = Line(service=short_uuid(0xAAAA), notify=short_uuid(0xAAAB), write=short_uuid(0xAAAC))
ASK_CHARGE, ASK_VERSION, RESET = b"\xb5", b"\xb7", b"\xa1"

SLOTS = Slots("FRD FUR FLU FDL BDR BRU BUL BLD", "FD FR FU FL DR UR UL DL BD BR BU BL")
TWIST_SIGNS = (-1, 1, -1, 1, 1, -1, 1, -1)
"""Which way round each corner slot counts its twist."""
_AMOUNTS = {1: [""], 3: ["'"], 2: ["", ""], 8: ["", ""], 9: ["'", "'"]}
QUARTERS = {
    number << 4 | amount: tuple(Turn(face + way) for way in ways)
    for number, face in enumerate("BDLURF", 1)
    for amount, ways in _AMOUNTS.items()
}
"""The quarter turns that each move byte stands for."""
_CODES = {turns[0].move: code for code, turns in QUARTERS.items() if len(turns) == 1}

OBFUSCATED = 0xA7
_OFFSETS = bytes.fromhex("B05168E05689ED77261AC1A1D27E96515D0DECF959EB58187151D68382C702A927A5AB29")


class State(Packet):
    corners = Nibbles(0, 8)
    twists = Nibbles(4, 8)
    edges = Nibbles(8, 12)
    flips = Row(112, 1, 12)
    padding = Zeros(124, 128)
    moves = Raw(16)
    """Newest first: four of them, or two in an obfuscated packet."""

    @staticmethod
    def showing(facelets: str, moves: bytes) -> "State":
        corners, edges = SLOTS.arrangements(facelets)
        signed = zip(corners.shifts, TWIST_SIGNS, strict=True)
        return State.of(
            corners=[piece + 1 for piece in corners.pieces],
            twists=[shift * sign % 3 or 3 for shift, sign in signed],
            edges=[piece + 1 for piece in edges.pieces],
            flips=edges.shifts,
            moves=moves,
        )

    def events(self) -> list[Event]:
        twists = self.twists
        require({1, 2, 3}.issuperset(twists), "The state has a twist that does not exist.")
        shifts = [twist * sign for twist, sign in zip(twists, TWIST_SIGNS, strict=True)]
        corners = Arrangement([piece - 1 for piece in self.corners], shifts)
        edges = Arrangement([piece - 1 for piece in self.edges], self.flips)
        state = Snapshot(SLOTS.facelets(corners, edges))
        codes = list(takewhile(QUARTERS.__contains__, self.moves))[::-1]
        turns = tuple(turn for code in codes for turn in QUARTERS[code])
        return [Turns(turns, state) if turns else state]


class Charge(Packet):
    CHARGING, NOT_CHARGING = 2, 3
    percent = Percent(1)
    status = Byte(2)

    def events(self) -> list[Event]:
        return [Battery(self.percent, self.status == self.CHARGING)]


class Release(Packet):
    version = Byte(1)

    def events(self) -> list[Event]:
        return [Hardware(firmware_version=str(self.version))]


REPLIES = Table({ASK_CHARGE[0]: Charge, ASK_VERSION[0]: Release})


def _shifted(data: bytes, key: int, sign: int) -> bytes:
    """Adds or takes off the two runs of offsets that the key's nibbles point to."""
    runs = zip(data, _OFFSETS[key >> 4 :], _OFFSETS[key & 0xF :], strict=False)
    return bytes([(byte + sign * (a + b)) % 256 for byte, a, b in runs])


class GiikerHost(Host):
    _has_asked = False
    """The answer to a read looks just like the news of a turn."""

    def start(self) -> list[Operation]:
        replies = Subscribe(COMMANDS.notify, optional=True)
        return [Subscribe(STATE), Read(STATE), replies, _ask(ASK_CHARGE), _ask(ASK_VERSION)]

    def request_state(self) -> list[Operation]:
        self._has_asked = True
        return [Read(STATE)]

    def request_reset(self) -> list[Operation]:
        return [_ask(RESET), Read(STATE)]

    def request_battery(self) -> list[Operation]:
        return [_ask(ASK_CHARGE)]

    def decode(self, characteristic: str, data: bytes) -> list[Event | Operation]:
        if characteristic != STATE:
            require(data, "The packet was cut short.")
            return [*REPLIES.read(data[0], data).events()]
        require(len(data) == 20, "The packet is not 20 bytes long.")
        plain = _shifted(data[:18], data[19], 1) if data[18] == OBFUSCATED else data
        [event] = State(plain).events()
        had_asked, self._has_asked = self._has_asked, False
        return [polled(event) if had_asked and isinstance(event, Turns) else event]


def _ask(command: bytes) -> Write:
    return Write(COMMANDS.write, command)


class GiikerFirmware(Firmware):
    def __init__(self, identity: Identity, facelets: str, counter: int = 0) -> None:
        super().__init__(identity, facelets, counter)
        self._moves = deque([0, 0], 2)

    def on_turn(self, move: str, clock: float) -> list[Notification]:
        self._moves.appendleft(_CODES[move])
        return self.on_subscribe(STATE, clock)

    def on_subscribe(self, characteristic: str, clock: float) -> list[Notification]:
        return [Notification(STATE, self.on_read(STATE, clock))] if characteristic == STATE else []

    def on_read(self, characteristic: str, clock: float) -> bytes:
        key = self.counter * 89 % 256  # Any byte will do. A real cube's changes with each turn.
        plain = State.showing(self.facelets, bytes(self._moves)).data
        return _shifted(plain, key, -1) + bytes([OBFUSCATED, key])

    def on_write(self, characteristic: str, data: bytes, clock: float) -> list[Notification]:
        if data == RESET:
            self.facelets = SOLVED_FACELETS
            return self.on_subscribe(STATE, clock)
        reply = {
            ASK_CHARGE: Charge.of(percent=self.battery, status=Charge.NOT_CHARGING),
            ASK_VERSION: Release.of(version=13),
        }.get(data)
        return [Notification(COMMANDS.notify, data + reply.data[1:])] if reply else []


PROTOCOL = Protocol(
    id="giiker",
    title="Giiker and Xiaomi",
    brand="Giiker",
    prefixes=("Gi", "Hi-", "Mi Smart Magic Cube"),
    services={short_uuid(0xAADB): {STATE: ("read", "notify")}, **COMMANDS.services},
    host=GiikerHost,
    firmware=GiikerFirmware,
    example=Identity("GiS47219"),
    extras=(COMMANDS.notify, COMMANDS.write),
)
