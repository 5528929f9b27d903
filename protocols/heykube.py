"""HEYKUBE: one characteristic holds the pieces, a counter, the last 18 turns and a clock."""

import math
from bisect import bisect
from collections.abc import Sequence
from functools import cache
from itertools import product

from protocols.base import SOLVED_FACELETS, Firmware, Host, Identity, Notification, Protocol
from protocols.events import Battery, Event, Hardware, History, Rejected, Snapshot, Turn, Turns
from protocols.fields import Bits, Byte, Nibbles, Packet, Zeros, require
from protocols.operations import Operation, Read, Subscribe, Write
from protocols.stickers import Arrangement, Slots
from protocols.timing import WrappingClock
from protocols.turns import MoveCodes, RecentTurns, polled

STATE = "a2f41a4e-0e31-4bbc-9389-4253475481fb"
PAST = "f2ff5401-2bc0-415b-a2f1-6549d6ca0ad8"
CHARGE = "fd51b3ba-99c7-49c6-9f85-5644ff56a378"
VERSION = "5b9009f6-03bf-41aa-87fc-582d8b2bd6b9"

SLOTS = Slots("UFR URB UBL ULF DRF DFL DLB DBR", "UF UR UB UL DF DR DB DL FR FL BR BL")
MOVES = MoveCodes("U L F R B D U' L' F' R' B' D'", [*range(6), *range(8, 14)])
VOLTS = [tenths / 10 for tenths in range(30, 43)]
PERCENTS = [0, 1, 3, 4, 5, 10, 18, 35, 65, 80, 90, 95, 100]
_FACTORIALS = [math.factorial(n) for n in range(12)]


class Pieces(Packet):
    """A rank is a permutation's place in dictionary order. Slot 0 has the highest digit."""

    edge_rank = Bits(0, 29, "little")
    flips = Bits(29, 12, "little")
    corner_rank = Bits(41, 16, "little")
    twists = Bits(57, 13, "little")
    padding = Zeros(70, 75, "little")
    has_centres = Bits(75, 1, "little")
    centres = Bits(76, 12, "little")

    @property
    def facelets(self) -> str:
        corners = _arrangement(self.corner_rank, self.twists, count=8, sides=3)
        return SLOTS.facelets(corners, _arrangement(self.edge_rank, self.flips, count=12, sides=2))

    @staticmethod
    def fields_for(facelets: str) -> dict[str, int]:
        corners, edges = SLOTS.arrangements(facelets)
        return {
            "edge_rank": _rank(edges.pieces),
            "flips": _digits(edges.shifts, sides=2),
            "corner_rank": _rank(corners.pieces),
            "twists": _digits(corners.shifts, sides=3),
            "has_centres": 1,
        }


class State(Pieces):
    counter = Byte(11)
    oldest_first = Nibbles(12, 18, "little")
    clock = Byte(21, 2, "little")


class Past(Packet):
    counter = Byte(0)
    oldest_first = Nibbles(1, 40, "little")
    clock = Byte(21, 2, "little")

    def events(self) -> list[Event]:
        return [History(MOVES.counted(self.oldest_first[::-1], self.counter))]


class Charge(Packet):
    STEPS_PER_VOLT = 512
    voltage = Bits(0, 12, "little")
    charging = Bits(12, 1, "little")

    def events(self) -> list[Event]:
        percent = _interpolate(self.voltage / self.STEPS_PER_VOLT, VOLTS, PERCENTS)
        return [Battery(round(percent), bool(self.charging))]


class Release(Packet):
    minor = Byte(0)
    major = Byte(1)

    def events(self) -> list[Event]:
        return [Hardware("HEYKUBE", firmware_version=f"{self.major}.{self.minor}")]


READ_ONLY = {PAST: Past, CHARGE: Charge, VERSION: Release}


def _arrangement(rank: int, digits: int, count: int, sides: int) -> Arrangement:
    require(rank < math.factorial(count) and digits < sides**count, "The state is out of range.")
    left, pieces = list(range(count)), []
    for worth in _FACTORIALS[count - 1 :: -1]:
        pieces.append(left.pop(rank // worth))
        rank %= worth
    return Arrangement(pieces, _shifts(count, sides)[digits])


@cache
def _shifts(count: int, sides: int) -> list[bytes]:
    """What each number of `count` digits stands for."""
    return list(map(bytes, product([-digit % sides for digit in range(sides)], repeat=count)))


def _rank(pieces: Sequence[int]) -> int:
    rank = 0
    for at, piece in enumerate(pieces):
        rank = rank * (len(pieces) - at) + sum(later < piece for later in pieces[at:])
    return rank


def _digits(shifts: Sequence[int], sides: int) -> int:
    return int("".join(str(-shift % sides) for shift in shifts), sides)


def _interpolate(x: float, xs: Sequence[float], ys: Sequence[float]) -> float:
    x = min(max(x, xs[0]), xs[-1])
    at = min(bisect(xs, x), len(xs) - 1)
    return ys[at] - (ys[at] - ys[at - 1]) * (xs[at] - x) / (xs[at] - xs[at - 1])


def _clock() -> WrappingClock:
    """The clock laps every 128 s, so a reading counts as an old one only within a second."""
    return WrappingClock(16, tick_ms=1000 / 512, lookback=512)


RESET = Pieces.of(**Pieces.fields_for(SOLVED_FACELETS)).data


class HeykubeHost(Host):
    has_history = True

    def __init__(self, identity: Identity) -> None:
        super().__init__(identity)
        self._clock = _clock()
        self._rereading = self._has_asked = False

    def start(self) -> list[Operation]:
        return [Subscribe(STATE), Read(STATE), Read(CHARGE), Read(VERSION)]

    def request_state(self) -> list[Operation]:
        self._has_asked = True
        return [Read(STATE)]

    def request_reset(self) -> list[Operation]:
        return [Write(STATE, RESET, response=False), Read(STATE)]

    def request_battery(self) -> list[Operation]:
        return [Read(CHARGE)]

    def request_history(self, newest: int, count: int) -> list[Operation]:
        return [Read(PAST)]

    def decode(self, characteristic: str, data: bytes) -> list[Event | Operation]:
        if characteristic != STATE:
            return [*READ_ONLY.get(characteristic, Packet)(data).events()]
        # A small MTU cuts notifications short, but not reads. A short read is not tried again.
        self._rereading = len(data) < State.size and not self._rereading
        if self._rereading:
            return [Rejected("The packet was cut short."), Read(STATE)]
        packet = State(data)
        had_asked, self._has_asked = self._has_asked, False
        state = Snapshot(packet.facelets, packet.counter, self._clock.ms(packet.clock))
        turns = MOVES.counted(packet.oldest_first[::-1], packet.counter)
        if not turns:
            return [state]
        event = Turns((*turns[:-1], Turn(turns[-1].move, state.counter, state.clock)), state)
        return [polled(event) if had_asked else event]


class HeykubeFirmware(Firmware):
    def __init__(self, identity: Identity, facelets: str, counter: int = 0) -> None:
        super().__init__(identity, facelets, counter)
        self._recent = RecentTurns(MOVES, 40, unused=15)
        self._turned_at = 0

    def on_turn(self, move: str, clock: float) -> list[Notification]:
        self._recent.add(move, clock)
        self._turned_at = _clock().reading(clock)
        return [Notification(STATE, self.on_read(STATE, clock))]

    def on_write(self, characteristic: str, data: bytes, clock: float) -> list[Notification]:
        if (characteristic, data) == (STATE, RESET):
            self.facelets = SOLVED_FACELETS
        return []

    def on_read(self, characteristic: str, clock: float) -> bytes:
        if characteristic == CHARGE:
            volts = _interpolate(self.battery, PERCENTS, VOLTS)
            return Charge.of(voltage=round(volts * Charge.STEPS_PER_VOLT)).data
        if characteristic == VERSION:
            return Release.of(major=1, minor=7).data
        codes = [*reversed(self._recent.codes)]
        stamp = {"counter": self.counter, "clock": self._turned_at}
        if characteristic == PAST:
            return Past.of(oldest_first=codes, **stamp).data
        return State.of(oldest_first=codes[-18:], **stamp, **Pieces.fields_for(self.facelets)).data


PROTOCOL = Protocol(
    id="heykube",
    title="HEYKUBE",
    brand="HEYKUBE",
    prefixes=("HEYKUBE",),
    services={
        "b46a791a-8273-4fc1-9e67-94d3dc2aac1c": {
            STATE: ("read", "notify", "write", "write-without-response"),
            **dict.fromkeys(READ_ONLY, ("read",)),
        }
    },
    host=HeykubeHost,
    firmware=HeykubeFirmware,
    example=Identity("HEYKUBE-28F1"),
)
