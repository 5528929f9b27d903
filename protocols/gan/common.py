"""What Gen2, Gen3 and Gen4 share: keys, the state block, the gyro sample and the requests."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from protocols.axes import Axes
from protocols.base import SOLVED_FACELETS, Identity, Notification, Protocol
from protocols.cipher import Keys
from protocols.events import Orientation
from protocols.fields import Byte, Field, Packet, Row, require
from protocols.mac import MacClues
from protocols.operations import Operation, Subscribe
from protocols.sealed import SealedFirmware, SealedHost
from protocols.stickers import Arrangement, Slots
from protocols.turns import MoveCodes, windows

MAX_HISTORY = 28
"""The most turns that one history reply holds."""
SOLVED_PAYLOAD = bytes.fromhex("05397700000123456789ab0000")

_GAN_KEYS = Keys("01024228319116072005185442111253", "11033228210176272095781432120243")
_MOYU_KEYS = Keys("05120245020129561278127681010803", "01442806862122285105083182022106")
_SLOTS = Slots("URF UFL ULB UBR DFR DLF DBL DRB", "UR UF UL UB DR DF DL DB FR FL BL BR")


def keys(name: str) -> Keys:
    return _MOYU_KEYS if name.startswith("AiCube") else _GAN_KEYS


class StateBlock(Field[str]):
    """Seven corners and eleven edges. The last of each follows from the others."""

    def __init__(self, at: int, twists: int) -> None:
        self._corners, self._twists = Row(at, 3, 7), Row(at + 21, 2, twists)
        at += 21 + 2 * twists
        self._edges, self._flips = Row(at, 4, 11), Row(at + 44, 1, 11)
        self.end = self._flips.end

    def read(self, data: bytes) -> str:
        twists = self._twists.read(data)[:7]
        require(3 not in twists, "The state has a twist that does not exist.")
        corners = _completed(self._corners.read(data), twists)
        return _SLOTS.facelets(corners, _completed(self._edges.read(data), self._flips.read(data)))

    def write(self, data: bytearray, value: str) -> None:
        corners, edges = _SLOTS.arrangements(value)
        rows = self._corners, self._twists, self._edges, self._flips
        for row, numbers in zip(rows, (*corners, *edges), strict=True):
            row.write(data, numbers)


def _completed(pieces: Sequence[int], shifts: Sequence[int]) -> Arrangement:
    left_over = sum(range(len(pieces) + 1)) - sum(pieces)
    return Arrangement([*pieces, left_over], [*shifts, -sum(shifts)])


class GyroSample(Field[Orientation]):
    """Four numbers, each a sign bit and a magnitude."""

    _SIGN = 0x8000
    _AXES = Axes("w x -z y", scale=0x7FFF, tolerance=0.02)

    def __init__(self, at: int) -> None:
        self._row = Row(at, 16, 4)
        self.end = self._row.end

    def read(self, data: bytes) -> Orientation:
        row = self._row.read(data)
        return self._AXES.orientation([self._SIGN - n if n & self._SIGN else n for n in row])

    def write(self, data: bytearray, value: Orientation) -> None:
        self._row.write(data, [self._SIGN - n if n < 0 else n for n in self._AXES.integers(value)])


class Window(Packet):
    """The turns that a history request asks for, after its opcode."""

    newest = Byte(0)
    count = Byte(1)


class Requests(NamedTuple):
    state: bytes
    hardware: bytes
    battery: bytes
    reset: bytes
    history: bytes
    window: type[Window]


class GanHost(SealedHost):
    has_history = True
    requests: Requests

    def start(self) -> list[Operation]:
        asked = self.ask(self.requests.state, self.requests.hardware, self.requests.battery)
        return [Subscribe(self.wire.line.notify), *asked]

    def request_state(self) -> list[Operation]:
        return self.ask(self.requests.state)

    def request_reset(self) -> list[Operation]:
        return self.ask(self.requests.reset, self.requests.state)

    def request_battery(self) -> list[Operation]:
        return self.ask(self.requests.battery)

    def request_history(self, newest: int, count: int) -> list[Operation]:
        oldest_first = reversed(list(windows(newest, count, MAX_HISTORY)))
        asked = (self.requests.window.of(newest=at, count=size) for at, size in oldest_first)
        return self.ask(*(self.requests.history + window.data for window in asked))


class GanFirmware(SealedFirmware):
    requests: Requests
    history_codes: MoveCodes

    def __init__(self, identity: Identity, facelets: str, counter: int = 0) -> None:
        super().__init__(identity, facelets, counter)
        self._by_counter = [0] * 256

    def turn(self, move: str, facelets: str, clock: float) -> list[Notification]:
        self._by_counter[(self.counter + 1) % 256] = self.history_codes.code(move)
        return super().turn(move, facelets, clock)

    def answer(self, request: bytes) -> list[Notification]:
        if request.startswith(self.requests.history):
            window = self.requests.window(request.removeprefix(self.requests.history))
            return self.send_history(window.newest % 256, min(window.count, MAX_HISTORY))
        if self.is_request(request, self.requests.reset):
            self.facelets = SOLVED_FACELETS
            return self.confirm_reset()
        replies = {
            self.requests.state: self.send_state,
            self.requests.hardware: self.send_hardware,
            self.requests.battery: self.send_battery,
        }
        return next((send() for ask, send in replies.items() if self.is_request(request, ask)), [])

    def stored(self, newest: int, count: int) -> list[int]:
        """Codes by falling counter. Like a real cube, it reads zeros beyond counter 0."""
        return [self._by_counter[at] if at >= 0 else 0 for at in range(newest, newest - count, -1)]

    @abstractmethod
    def send_state(self) -> list[Notification]: ...

    @abstractmethod
    def send_hardware(self) -> list[Notification]: ...

    @abstractmethod
    def send_battery(self) -> list[Notification]: ...

    @abstractmethod
    def send_history(self, newest: int, count: int) -> list[Notification]: ...

    @abstractmethod
    def confirm_reset(self) -> list[Notification]: ...


def generation(
    number: int,
    host: type[GanHost],
    firmware: type[GanFirmware],
    example: Identity,
    prefixes: tuple[str, ...] = ("GAN", "MG"),
    known_by_services: bool = True,
) -> Protocol:
    return Protocol(
        id=f"gan-gen{number}",
        title=f"GAN Gen{number}",
        brand="GAN",
        prefixes=prefixes,
        services=host.wire.line.services,
        host=host,
        firmware=firmware,
        example=example,
        mac_clues=MacClues(company=0x01, company_mask=0xFF, lead=bytes(3)),
        known_by_services=known_by_services,
    )
