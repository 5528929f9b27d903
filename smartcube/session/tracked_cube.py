"""One cube, from its packets to its log: the half of a session that no activity touches."""

from math import inf

from msgspec.structs import replace

from protocols.base import Identity
from protocols.discovery import parse_mac
from protocols.events import (
    Battery,
    Doubt,
    Goodbye,
    Hardware,
    History,
    Orientation,
    Rejected,
    Snapshot,
    Turns,
)
from protocols.registry import PROTOCOLS
from smartcube.activities.base import Message
from smartcube.cube import SOLVED, Cube
from smartcube.errors import SmartcubeError
from smartcube.session.link import (
    Device,
    HangUp,
    HangUpCause,
    Linked,
    LinkPhase,
    Packet,
    Unlinked,
    Verified,
)
from smartcube.session.messages import (
    AskedOnce,
    DropCorrection,
    Effect,
    LinkEffect,
    Match,
    Recall,
    Recalled,
    Remember,
    ResetFirmware,
    UndoMatch,
)
from smartcube.session.view import LinkStatus, Note
from smartcube.tracking.follower import Resync
from smartcube.tracking.tracker import Tracker

RETRY_MS = 400
VERIFY_RETRY_MS = 1000
VERIFY_MS = 5000
VERIFY_GUESS_MS = 2000
SILENCE_MS = 4000
"""How long after a poll was due a link that says nothing at all is given up."""
BATTERY_MS = 60_000
NEVER = float("inf")


class Connection:
    def __init__(self, device: Device, now: float) -> None:
        if device.protocol not in PROTOCOLS:
            raise SmartcubeError(f"This smartcube does not know the protocol {device.protocol!r}.")
        protocol = PROTOCOLS[device.protocol]
        if protocol.needs_mac and parse_mac(device.mac) != device.mac.upper():
            raise SmartcubeError(
                f"A {protocol.title} cube needs a MAC, and {device.mac!r} is none."
            )
        self.device = device
        self.host = protocol.host(Identity(device.name, device.mac, device.guessed))
        self.is_verified = False
        self._state_poll_ms, self._turn_poll_ms = protocol.state_poll_ms, protocol.turn_poll_ms
        self._state_at = now + VERIFY_RETRY_MS
        self._turns_at = self._battery_at = NEVER
        self._give_up_at = now + (VERIFY_GUESS_MS if device.guessed else VERIFY_MS)

    @property
    def deadline(self) -> float:
        return min(self._state_at, self._turns_at, self._battery_at, self._give_up_at)

    def heard(self, now: float) -> None:
        """A sound packet of any kind has come."""
        if self.is_verified:
            self._give_up_at = now + self._state_poll_ms + SILENCE_MS

    def heard_news(self, now: float) -> None:
        """A turn or a state has come, so the cube need not be asked for a while."""
        if self.is_verified:
            self._state_at = now + self._state_poll_ms

    def verify(self, now: float) -> Verified:
        self.is_verified = True
        self._battery_at = now + BATTERY_MS
        self._turns_at = now if self._turn_poll_ms else NEVER
        return Verified(self.device)

    def advance(self, now: float) -> list[LinkEffect]:
        effects: list[LinkEffect] = []
        if now >= self._give_up_at:
            self._state_at = self._turns_at = self._battery_at = self._give_up_at = NEVER
            return [HangUp(HangUpCause.SILENT if self.is_verified else HangUpCause.UNVERIFIED)]
        if now >= self._state_at:
            self._state_at = now + (RETRY_MS if self.is_verified else VERIFY_RETRY_MS)
            effects += self.host.request_state()
        if now >= self._turns_at and self._turn_poll_ms:
            self._turns_at = now + self._turn_poll_ms
            effects += self.host.request_turns()
        if now >= self._battery_at:
            self._battery_at = now + BATTERY_MS
            effects += self.host.request_battery()
        return effects


class TrackedCube:
    def __init__(self) -> None:
        self.tracker = Tracker()
        self.link = LinkStatus()
        self.orientation: Orientation | None = None
        self.note: Note | None = None
        self.resynced_ms = -inf
        """When the link was last made again, or the state last corrected."""
        self.restarts = 0
        """How often the state has been taken afresh, with no tie to what went before."""
        self.heard_only_gyro = False
        """Whether the last input told nothing but how the cube is tilted."""
        self._before_match = SOLVED
        self._connection: Connection | None = None

    @property
    def deadline(self) -> float:
        repair = self.tracker.deadline
        poll = self._connection.deadline if self._connection else inf
        return poll if repair is None else min(poll, repair)

    def handle(self, message: Message, now: float) -> list[Effect]:
        self.heard_only_gyro = False
        correction = self.tracker.correction
        effects = self._dispatch(message, now)
        # A correction that changes before the first state is only being recalled.
        if self.tracker.correction is not correction and self.tracker.state and self.link.device:
            self.resynced_ms = now
            effects.append(Remember(self.link.device, self.tracker.correction))
        if self._connection:
            effects += self._connection.advance(now)
        for effect in self.tracker.advance(now):
            effects.append(effect)
            if isinstance(effect, Resync):
                self.tell(effect.note, now)
        return effects

    def tell(self, text: str, now: float) -> None:
        """A note on what a correction has led to leaves the offer to undo that."""
        can_undo = self.note is not None and self.note.ms == now and self.note.can_undo
        self.note = Note(now, text, can_undo)

    def _dispatch(self, message: Message, now: float) -> list[Effect]:
        match message:
            case Packet() if self._connection:
                return self._receive(self._connection, message, now)
            case Linked(device):
                return self._connect(device, now)
            case Unlinked(phase, text):
                self._connection = self.orientation = None
                self.link = replace(self.link, phase=phase, message=text)
                self.tracker.link(None, now)
            case AskedOnce():
                self.tracker.asks_twice = False
            case Recalled(correction):
                self.tracker.set_correction(Cube.from_facelets(correction), now)
            case Match(facelets):
                self._before_match = self.tracker.correction
                text = self.tracker.match(Cube.from_facelets(facelets), now)
                self.note = Note(now, text, self.tracker.correction != self._before_match)
            case UndoMatch() if self.note and self.note.can_undo:
                self._restart("That is undone.", now)
                self.tracker.set_correction(self._before_match, now)
            case DropCorrection():
                self._restart("The correction was dropped.", now)
                self.tracker.set_correction(SOLVED, now)
            case ResetFirmware() if self.link.phase is LinkPhase.CONNECTED:
                self._restart("The cube was told that it is solved.", now)
                self.tracker.reset_firmware(now)
        return []

    def _restart(self, text: str, now: float) -> None:
        self.restarts += 1
        self.note = Note(now, text)

    def _connect(self, device: Device, now: float) -> list[Effect]:
        self._connection = Connection(device, now)
        effects: list[Effect] = [*self._connection.host.start()]
        if self.link.device is None or self.link.device.key != device.key:
            if self.link.device:
                self.restarts += 1
            self.link, self.note = LinkStatus(), None
            self.tracker.forget_cube()
            effects.append(Recall(device))
        self.link = replace(self.link, phase=LinkPhase.VERIFYING, message="", device=device)
        self.tracker.link(self._connection.host, now)
        return effects

    def _receive(self, connection: Connection, packet: Packet, now: float) -> list[Effect]:
        effects: list[Effect] = []
        had_state = self.tracker.state is not None
        events = connection.host.receive(packet.characteristic, packet.data)
        self.heard_only_gyro = len(events) == 1 and isinstance(events[0], Orientation)
        for event in events:
            match event:
                case Turns() | Snapshot() | History() | Doubt() if self.tracker.hear(event, now):
                    if not connection.is_verified and self.tracker.is_anchored:
                        effects.append(connection.verify(now))
                        self.link = replace(self.link, phase=LinkPhase.CONNECTED)
                        self.resynced_ms = now if had_state else -inf
                    connection.heard_news(now)
                case Turns() | Snapshot() | History() | Doubt() | Rejected():
                    self.link = replace(self.link, rejected=self.link.rejected + 1)
                    continue
                case Orientation():
                    self.orientation = event
                case Battery():
                    self.link = replace(self.link, battery=event)
                case Hardware():
                    self.link = replace(self.link, hardware=event)
                case Goodbye():
                    # Noise from a wrong key can look like a goodbye.
                    effects += [HangUp(HangUpCause.GOODBYE)] if connection.is_verified else []
                case _:
                    effects.append(event)
            connection.heard(now)
        return effects
