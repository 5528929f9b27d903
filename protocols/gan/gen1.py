"""GAN Gen1: the cube sends nothing unasked. Each packet is a characteristic that the host reads."""

import math
from collections.abc import Sequence
from dataclasses import astuple

from protocols.axes import Axes
from protocols.base import SOLVED_FACELETS, Firmware, Host, Identity, Notification, Protocol
from protocols.cipher import OverlapCipher, salted
from protocols.events import Battery, Doubt, Event, Hardware, Orientation, Snapshot
from protocols.fields import Byte, Numbers, Packet, Percent, Raw, Row, Version, Zeros, require
from protocols.gatt import short_uuid
from protocols.operations import Operation, Read, Write
from protocols.stickers import FACES, Stickers, around_centres
from protocols.turns import MoveCodes, RecentTurns, polled

SYSTEM_ID, VERSION = short_uuid(0x2A23), short_uuid(0x2A28)
STATE, MOTION, TIMES, CHARGE = map(short_uuid, (0xFFF2, 0xFFF5, 0xFFF6, 0xFFF7))

LAST_UNENCRYPTED = bytes([1, 0, 7])
BASE_KEYS = {
    bytes([1, 0]): "c6ca15df4f6e13b6770de6593aafbaa2",
    bytes([1, 1]): "43e25bd67ddc78d80760a3da823c01f1",
}
MOVES = MoveCodes("U R F D L B U' R' F' D' L' B'", [*range(0, 18, 3), *range(2, 18, 3)])
SCALE = 16384
AXES = Axes("x -z y w", SCALE)
MAX_UNTIMED = 2
"""After this many packets of new turns, their times are no longer waited for."""
READ_TURNS = Read(MOTION, is_urgent=True)
"""It holds only the last six, which a fast solver makes in the time of three or four reads."""


class SwappedRow(Row):
    """A row whose bytes arrive swapped in pairs."""

    def read(self, data: bytes) -> Sequence[int]:
        return super().read(self._swapped(data))

    def write(self, data: bytearray, value: Sequence[int]) -> None:
        super().write(data, value)
        data[: self.end] = self._swapped(bytes(data))

    def _swapped(self, data: bytes) -> bytes:
        return bytes([data[at ^ 1] for at in range(self.end)])


class Release(Packet):
    version = Version(Row(0, 8, 3))


class System(Packet):
    id = Raw(0, 6)


class Colours(Packet):
    facelets = Stickers(SwappedRow(0, 3, 48), FACES, around_centres(FACES))


class State(Colours):
    counter = Byte(18)


class Motion(Packet):
    xyz = Numbers(0, "<3h")
    counter = Byte(12)
    oldest_first = Raw(13, 6)

    @property
    def orientation(self) -> Orientation:
        w = math.sqrt(max(SCALE**2 - sum(part**2 for part in self.xyz), 0))
        return AXES.orientation([*self.xyz, w])


class Times(Packet):
    counter = Byte(0)
    oldest_first = Row(8, 16, 9, "little")


class Charge(Packet):
    charging = Byte(6)
    percent = Percent(7)
    padding = Zeros(80, 144)


def cipher_for(release: Release, system: System) -> OverlapCipher | None:
    """None for the earliest firmware, which does not encrypt."""
    if release.data[:3] <= LAST_UNENCRYPTED:
        return None
    require(release.data[:2] in BASE_KEYS, f"No key is known for firmware {release.version}.")
    return OverlapCipher(salted(BASE_KEYS[release.data[:2]], system.id[::-1], 256))


class Gen1Host(Host):
    may_be_asked_often = False  # The reads would hold up those of its turns.

    def __init__(self, identity: Identity) -> None:
        super().__init__(identity)
        self._key_material: dict[str, bytes] = {}
        self._has_key = False
        self._cipher: OverlapCipher | None = None
        self._counter: int | None = None
        """That of the last turn passed on."""
        self._untimed: dict[int, Motion] = {}
        """New turns that wait for their times to be read, by counter."""
        self._state: Snapshot | None = None
        """One that waits for the turns before it. Ahead of them, it would look like a gap."""

    def start(self) -> list[Operation]:
        return [Read(VERSION), Read(SYSTEM_ID)]

    def request_state(self) -> list[Operation]:
        # The turns and their times come first, so that the state seldom has to wait for them.
        return [READ_TURNS, Read(TIMES), Read(STATE)] if self._has_key else self.start()

    def request_turns(self) -> list[Operation]:
        return [READ_TURNS] if self._has_key else []

    def request_battery(self) -> list[Operation]:
        return [Read(CHARGE)] if self._has_key else []

    def request_reset(self) -> list[Operation]:
        # Unencrypted, whatever the firmware.
        return [Write(STATE, Colours.of(facelets=SOLVED_FACELETS).data), Read(STATE)]

    def decode(self, characteristic: str, data: bytes) -> list[Event | Operation]:
        if characteristic in (VERSION, SYSTEM_ID):
            self._key_material[characteristic] = data
            return self._make_key() if len(self._key_material) == 2 else []
        require(self._has_key, "The cube's key has not been read yet.")
        plain = self._cipher.decrypt(data) if self._cipher else data
        if characteristic == MOTION:
            return self._on_motion(Motion(plain))
        if characteristic == TIMES:
            return self._on_times(Times(plain))
        if characteristic == CHARGE:
            charge = Charge(plain)
            return [Battery(charge.percent, bool(charge.charging))]
        return self._on_state(State(plain))

    def _make_key(self) -> list[Event | Operation]:
        release = Release(self._key_material[VERSION])
        self._cipher = cipher_for(release, System(self._key_material[SYSTEM_ID]))
        self._has_key = True
        return [Hardware(firmware_version=release.version), Read(STATE), Read(CHARGE)]

    def _on_motion(self, motion: Motion) -> list[Event | Operation]:
        require(max(motion.oldest_first) < 18, "The packet names a turn that does not exist.")
        said: list[Event | Operation] = [motion.orientation]
        if len(self._untimed) == MAX_UNTIMED and motion.counter not in self._untimed:
            said += self._pass_on_turns(None)
        if self._counter not in (None, motion.counter):
            self._untimed[motion.counter] = motion
            return [*said, Read(TIMES)]
        self._counter = motion.counter
        return said + self._pass_on_state()

    def _on_times(self, times: Times) -> list[Event | Operation]:
        turns = self._pass_on_turns(times)
        return turns + self._pass_on_state() if self._has_passed_state() else turns

    def _on_state(self, state: State) -> list[Event | Operation]:
        was_waiting, self._state = self._state, Snapshot(state.facelets, state.counter)
        if self._counter is None:
            self._counter = state.counter
        if was_waiting or state.counter == self._counter:
            return self._pass_on_turns(None) + self._pass_on_state()
        return [READ_TURNS]

    def _has_passed_state(self) -> bool:
        counter = self._state.counter if self._state else None
        return counter is not None and ((self._counter or 0) - counter) % 256 < 128

    def _pass_on_state(self) -> list[Event | Operation]:
        state, self._state = self._state, None
        return [state] if state else []

    def _pass_on_turns(self, times: Times | None) -> list[Event | Operation]:
        motions, self._untimed = self._untimed.values(), {}
        return [self._pass_on(motion, times) for motion in motions]

    def _pass_on(self, motion: Motion, times: Times | None) -> Event:
        self._counter = motion.counter
        codes = motion.oldest_first[::-1]
        if codes[0] not in MOVES:
            return Doubt("The cube counted a half turn as one.")
        # The times may have been read a few turns later.
        known = times.oldest_first[::-1][(times.counter - motion.counter) % 256 :] if times else []
        return polled(MOVES.timed(codes, motion.counter, [*known, *[0] * len(codes)]))


class Gen1Firmware(Firmware):
    _RELEASE = Release.of(version="1.1.0")
    _SYSTEM = System.of(id=bytes.fromhex("a1b2c3d4e5f6"))

    def __init__(self, identity: Identity, facelets: str, counter: int = 0) -> None:
        super().__init__(identity, facelets, counter)
        self._cipher = cipher_for(self._RELEASE, self._SYSTEM)
        self._recent = RecentTurns(MOVES, 9)
        self._orientation = Orientation()

    def on_turn(self, move: str, clock: float) -> list[Notification]:
        self._recent.add(move, clock)
        return []

    def on_tick(self, clock: float, orientation: Orientation) -> list[Notification]:
        # w is not sent, so it must be positive. The negated quaternion is the same rotation.
        sign = math.copysign(1, orientation.w)
        self._orientation = Orientation(*(sign * part for part in astuple(orientation)))
        return []

    def on_write(self, characteristic: str, data: bytes, clock: float) -> list[Notification]:
        if (characteristic, data) == (STATE, Colours.of(facelets=SOLVED_FACELETS).data):
            self.facelets = SOLVED_FACELETS
        return []

    def on_read(self, characteristic: str, clock: float) -> bytes:
        if characteristic in (VERSION, SYSTEM_ID):
            return (self._RELEASE if characteristic == VERSION else self._SYSTEM).data
        plain = self._value(characteristic).data
        return self._cipher.encrypt(plain) if self._cipher else plain

    def _value(self, characteristic: str) -> Packet:
        if characteristic == MOTION:
            xyz, codes = AXES.integers(self._orientation)[:3], bytes(self._recent.codes)[:6]
            return Motion.of(xyz=xyz, counter=self.counter, oldest_first=codes[::-1])
        if characteristic == TIMES:
            return Times.of(counter=self.counter, oldest_first=[*reversed(self._recent.intervals)])
        if characteristic == CHARGE:
            return Charge.of(percent=self.battery)
        return State.of(facelets=self.facelets, counter=self.counter)


PROTOCOL = Protocol(
    id="gan-gen1",
    title="GAN Gen1",
    brand="GAN",
    prefixes=("GAN",),
    services={
        short_uuid(0x180A): dict.fromkeys((SYSTEM_ID, VERSION), ("read",)),
        short_uuid(0xFFF0): {
            STATE: ("read", "write"),
            **dict.fromkeys((MOTION, TIMES, CHARGE), ("read",)),
        },
    },
    host=Gen1Host,
    firmware=Gen1Firmware,
    example=Identity("GAN-3C8E1"),
    turn_poll_ms=100,
    known_by_services=False,
)
