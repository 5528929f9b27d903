"""What Gen3 and Gen4 share: a frame holds a chain of messages, each a type, a length and a payload.

Offsets count from the start of the payload.
"""

from abc import abstractmethod
from binascii import crc_hqx
from collections.abc import Iterator
from dataclasses import replace

from protocols.base import SOLVED_FACELETS, Identity, Notification
from protocols.events import Battery, Event, Goodbye, Hardware, History, Snapshot, Turn, Turns
from protocols.fields import Byte, Packet, Percent, Raw, Table, require
from protocols.gan import common
from protocols.operations import Operation
from protocols.timing import Every, WrappingClock
from protocols.turns import MoveCodes

_FACE_BITS = (0x02, 0x20, 0x08, 0x01, 0x10, 0x04)
_ANTICLOCKWISE = 0x40
MOVES = MoveCodes(
    "U R F D L B U' R' F' D' L' B'", [*_FACE_BITS, *(_ANTICLOCKWISE | bit for bit in _FACE_BITS)]
)
PAST_MOVES = MoveCodes("D D' U U' B B' F F' L L' R R'")


class Move(Packet):
    clock = Byte(0, 4, "little")
    counter = Byte(4, 2, "little")
    code = Byte(6)


class Solved(Packet):
    clock = Byte(0, 4, "little")


class State(Packet):
    counter = Byte(0, 2, "little")
    facelets = common.StateBlock(16, twists=8)

    def events(self) -> list[Event]:
        return [Snapshot(self.facelets, self.counter % 256)]


class Past(Packet):
    newest = Byte(0)
    nibbles = Raw(1)

    @property
    def turns(self) -> tuple[Turn, ...]:
        # Entries beyond counter 0 are zeros, which would read as turns of D.
        digits = self.nibbles.hex()[: self.newest + 1]
        return PAST_MOVES.counted((int(digit, 16) for digit in digits), self.newest)


class Charge(Packet):
    percent = Percent(0)

    def events(self) -> list[Event]:
        return [Battery(self.percent)]


class Details(Packet):
    """Part of what the cube says of itself."""

    def added_to(self, known: Hardware) -> Hardware:
        return replace(known, **{name: getattr(self, name) for name in self._fields})


class ResetResult(Packet):
    accepted = Byte(0)


class Farewell(Packet):
    def events(self) -> list[Event]:
        return [Goodbye()]


class Window(common.Window):
    newest = Byte(0, 2, "little")
    count = Byte(2, 2, "little")


def crc(data: bytes) -> bytes:
    return crc_hqx(data, 0xFFFF).to_bytes(2, "little")


def split_message(chain: bytes) -> tuple[int, bytes, bytes]:
    """The type and payload of the first message, and what follows it."""
    require(len(chain) >= 2 and len(chain) >= 2 + chain[1], "A message overruns its frame.")
    end = 2 + chain[1]
    return chain[0], chain[2:end], chain[end:]


class ChainedHost(common.GanHost):
    packets: Table

    def __init__(self, identity: Identity) -> None:
        super().__init__(identity)
        self._clock = WrappingClock(32)
        self._hardware = Hardware()
        self._unwanted: set[int] = set()
        """Counters that were asked for only to make a request start at an odd one."""

    @abstractmethod
    def messages(self, frame: bytes) -> Iterator[tuple[int, bytes]]:
        """Each message's type and payload."""

    def understand(self, plain: bytes) -> list[Event | Operation]:
        packets = [self.packets.read(*message) for message in self.messages(plain)]
        return [event for packet in packets for event in self._events(packet)]

    def _events(self, packet: Packet) -> list[Event]:
        match packet:
            case Move():
                clock = self._clock.ms(packet.clock)
                return [Turns((Turn(MOVES.move(packet.code), packet.counter % 256, clock),))]
            case Past():
                # A slot ahead of the cube's counter still holds the turn from a lap before.
                return [History(packet.turns[: -1 if packet.newest in self._unwanted else None])]
            case Details():
                self._hardware = packet.added_to(self._hardware)
                return [self._hardware]
        return packet.events()

    def request_history(self, newest: int, count: int) -> list[Operation]:
        """The firmware keeps two turns to a byte, so the window grows to whole bytes."""
        if count <= 0:
            return []
        self._unwanted -= {(newest - age) % 256 for age in range(count)}
        if newest % 2 == 0:
            newest, count = newest + 1, count + 1
            self._unwanted.add(newest % 256)
        return super().request_history(newest, count + count % 2)


class ChainedFirmware(common.GanFirmware):
    packets: Table
    history_codes = PAST_MOVES

    def __init__(self, identity: Identity, facelets: str, counter: int = 0) -> None:
        super().__init__(identity, facelets, counter)
        self.snapshots = Every(1000)

    @abstractmethod
    def frame(self, chain: bytes) -> bytes: ...

    def on_turn(self, move: str, clock: float) -> list[Notification]:
        turn = Move.of(clock=round(clock), counter=self.counter, code=MOVES.code(move))
        if self.facelets == SOLVED_FACELETS:
            return self.send(turn, Solved.of(clock=turn.clock))
        return self.send(turn)

    def send_state(self) -> list[Notification]:
        return self.send(State.of(counter=self.counter, facelets=self.facelets))

    def send_history(self, newest: int, count: int) -> list[Notification]:
        digits = "".join(f"{code:x}" for code in self.stored(newest | 1, count + count % 2))
        return self.send(Past.of(newest=newest | 1, nibbles=bytes.fromhex(digits)))

    def confirm_reset(self) -> list[Notification]:
        return self.send(ResetResult.of(accepted=1))

    def send(self, *packets: Packet) -> list[Notification]:
        messages = (bytes([self.packets.number(p), len(p.data)]) + p.data for p in packets)
        return self.notify(self.frame(b"".join(messages)))
