"""Keeps one link honest: verifies it, polls it while the cube is idle, and notices its death."""

from protocols.base import Identity
from protocols.discovery import parse_mac
from protocols.registry import PROTOCOLS
from smartcube.errors import SmartcubeError
from smartcube.session.link import Cause, Device, HangUp, Verified
from smartcube.session.messages import LinkEffect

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
            return [HangUp(Cause.SILENT if self.is_verified else Cause.UNVERIFIED)]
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
