"""The two ends of a protocol, and the description that ties them to a brand."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from protocols.events import Event, Orientation, Rejected
from protocols.mac import MacClues
from protocols.operations import Operation

SOLVED_FACELETS = "".join(face * 9 for face in "URFDLB")


class BadPacketError(Exception):
    """Raised while decoding. `Host.receive` turns it into a `Rejected` event."""


@dataclass(frozen=True, slots=True)
class Identity:
    """What a host must know of a cube before it can talk to it."""

    name: str
    mac: str = ""
    """As `AA:BB:CC:DD:EE:FF`, or empty for protocols that need none."""
    guessed: bool = False
    """The MAC is only a candidate. A write under a wrong key is a random command to the cube."""


class Notification(NamedTuple):
    characteristic: str
    data: bytes


class Host(ABC):
    """The app's end of one connection. It survives `copy.deepcopy`."""

    has_history = False
    """Whether `request_history` asks anything."""
    may_be_asked_often = True
    """Whether asking for the state a few times a second does no harm."""

    def __init__(self, identity: Identity) -> None:
        self.identity = identity

    def receive(self, characteristic: str, data: bytes) -> list[Event | Operation]:
        """What a notification or a read says, and any answer that is due. It never raises."""
        try:
            return self.decode(characteristic, data)
        except BadPacketError as error:
            return [Rejected(str(error))]

    @abstractmethod
    def decode(self, characteristic: str, data: bytes) -> list[Event | Operation]: ...

    @abstractmethod
    def start(self) -> list[Operation]:
        """Subscribe, then ask for the state and whatever else the cube can tell."""

    @abstractmethod
    def request_state(self) -> list[Operation]: ...

    @abstractmethod
    def request_reset(self) -> list[Operation]:
        """Tell the firmware that it is solved, and ask for the state. Only on the user's word."""

    def request_battery(self) -> list[Operation]:
        return []

    def request_history(self, newest: int, count: int) -> list[Operation]:
        """Ask for `count` turns up to the counter `newest`. A reply may hold more or fewer."""
        return []

    def request_turns(self) -> list[Operation]:
        """For cubes that send nothing unasked: called every `Protocol.turn_poll_ms`."""
        return []


class Firmware(ABC):
    """The cube's end. It only encodes the turns and states that the simulation hands it.

    Every `clock` is the cube's own, in ms.
    """

    def __init__(self, identity: Identity, facelets: str, counter: int = 0) -> None:
        self.identity = identity
        self.facelets = facelets
        """What the firmware believes. A reset request changes it."""
        self.counter = counter
        self.battery = 87

    def turn(self, move: str, facelets: str, clock: float) -> list[Notification]:
        """A quarter turn was sensed, which leads to `facelets`."""
        self.facelets = facelets
        self.counter = (self.counter + 1) % 256
        return self.on_turn(move, clock)

    @abstractmethod
    def on_turn(self, move: str, clock: float) -> list[Notification]: ...

    @abstractmethod
    def on_write(self, characteristic: str, data: bytes, clock: float) -> list[Notification]:
        """Answer a request. One that cannot be read is ignored."""

    def on_read(self, characteristic: str, clock: float) -> bytes:
        return b""

    def on_subscribe(self, characteristic: str, clock: float) -> list[Notification]:
        """A host has subscribed, which is also how a new connection shows."""
        return []

    def on_tick(self, clock: float, orientation: Orientation) -> list[Notification]:
        """What the cube sends unasked. Called about every 50 ms."""
        return []


@dataclass(frozen=True, slots=True)
class Protocol:
    id: str
    """As in recordings and `--model`."""
    title: str
    brand: str
    prefixes: tuple[str, ...]
    """What the advertised names start with."""
    services: Mapping[str, Mapping[str, tuple[str, ...]]]
    """Service UUID to characteristic UUID to its properties, as bleak spells them."""
    host: Callable[[Identity], Host]
    firmware: Callable[[Identity, str, int], Firmware]
    example: Identity
    """A made-up cube of this kind, for the simulator."""
    state_poll_ms: float = 1500
    """How often to ask an idle cube for its state."""
    turn_poll_ms: float | None = None
    """How often to ask for turns, where the cube sends none unasked."""
    mac_clues: MacClues | None = None
    """Where to find the MAC, for the protocols that need it."""
    known_by_services: bool = True
    """False where unrelated devices offer the same services, so that the name must match too."""
    extras: tuple[str, ...] = ()
    """The characteristics in `services` that a cube is usable without."""
    longest_packet: int | None = None
    """In bytes, where the cube cannot be followed with the 20 that every link carries."""

    @property
    def needs_mac(self) -> bool:
        return self.mac_clues is not None

    def is_certain_for(self, name: str) -> bool:
        """Whether a device with its services and this name must be such a cube."""
        return self.known_by_services or name.startswith(self.prefixes)
