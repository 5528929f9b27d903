"""A real cube as a source: what the connection does in each of its states."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import astuple
from time import monotonic

from protocols.base import Identity
from protocols.discovery import brand_of, choose_protocol, is_two_by_two, parse_mac
from protocols.operations import Operation
from smartcube.bluetooth import advice
from smartcube.bluetooth.advice import LinkError, RadioError
from smartcube.bluetooth.link import CutShort, Dropped, Link
from smartcube.bluetooth.scanner import Nearby, Scanner, Sighting
from smartcube.bluetooth.states import LINKED, TRANSITIONS, State, Trigger
from smartcube.bluetooth.target import Target
from smartcube.bluetooth.timing import Timing, stop, uninterrupted
from smartcube.errors import SmartcubeError
from smartcube.session.link import (
    Device,
    Feed,
    HangUp,
    HangUpCause,
    Linked,
    LinkPhase,
    Unlinked,
    Verified,
)
from smartcube.storage.cubes import KnownCubes

_WAKE = "Turn a face to wake it."
_ATTEMPTS = 3
"""How often a cube may fail in a row before that is reported as a failure."""

log = logging.getLogger(__name__)


class BluetoothSource:
    """Finds a cube, connects, and keeps reconnecting.

    When `automatic`, as in a terminal, it tries the cubes that it hears in turn, and until one has
    worked, a failure raises SmartcubeError from `run`. Otherwise it connects by itself only to the
    remembered cube, and reports failures and keeps trying.
    """

    _feed: Feed
    _target: Target
    """What the last search found. Unlike `_wanted`, the user cannot change it in mid-state."""
    _sighting: Sighting
    _identity: Identity

    def __init__(
        self,
        address: str | None = None,
        mac: str | None = None,
        on_nearby: Callable[[list[Nearby]], object] | None = None,
        automatic: bool = True,
        *,
        timing: Timing = Timing(),  # noqa: B008 (it is immutable)
    ) -> None:
        self.state = State.SEARCHING
        self._address = address
        self._mac = _read_mac(mac) if mac else ""
        self._automatic = automatic
        self._timing = timing
        self._known = KnownCubes()
        self._macs: dict[str, str] = {}
        """By address: the cubes that have worked, each with its MAC if it needs one."""
        self._scanner = Scanner(
            timing, on_nearby, lambda: self._say(LinkPhase.IDLE, advice.AWAITING_PERMISSION)
        )
        self._wanted: Target | None = None
        self._candidates: dict[str, Target] = {}
        """By address: what is known of each device that might do, while any will."""
        self._strangers: set[str] = set()
        self._link: Link | None = None
        self._redirected = asyncio.Event()
        self._said: Unlinked | None = None
        self._notice: Unlinked | None = None
        """What went wrong with a cube. It stays up while the search goes on."""

    async def run(self, feed: Feed) -> None:
        self._feed = feed
        last = await asyncio.to_thread(self._known.last)
        self._macs = await asyncio.to_thread(self._known.macs)
        if last:
            self._macs.setdefault(last.key, last.mac)
        if self._address:
            self._wanted = self._aim(self._address, mac=self._mac)
        elif not self._automatic and not self._wanted and last:
            self._wanted = self._aim(last.address, last.name, self._mac)
        if notice := advice.permission_notice():
            log.warning(notice)  # Unlike a window, the terminal outlives the process.
            self._say(LinkPhase.IDLE, notice)
            await asyncio.sleep(self._timing.refresh)  # Time for it to reach the screen.
        try:
            while True:
                self.state = TRANSITIONS[self.state][await self._next_trigger()]
                if self.state not in LINKED:
                    await self._close()
        finally:
            await self._close()

    def perform(self, effect: Operation | Verified | HangUp) -> None:
        if self._link and self.state in LINKED:
            self._link.perform(effect)

    def choose(self, address: str) -> None:
        """Connect to this cube, afresh."""
        names = {cube.address: cube.name for cube in self._scanner.nearby()}
        self._redirect(self._aim(address, names.get(address, "")))

    def use_mac(self, text: str) -> None:
        """Try the wanted cube with this MAC. SmartcubeError if the text is not one."""
        mac = _read_mac(text)
        if wanted := self._wanted:
            wanted.given_mac, wanted.proven = mac, None
            wanted.refuted = [each for each in wanted.refuted if each != mac]
            self._redirect(wanted)

    def disconnect(self) -> None:
        """Let the cube go, and go back to the live list."""
        self._redirect(None)

    async def _next_trigger(self) -> Trigger:
        """Do this state's work, unless the user has other ideas."""
        work = {
            State.SEARCHING: self._search,
            State.CONNECTING: self._connect,
            State.VERIFYING: self._verify,
            State.CONNECTED: self._stay_connected,
            State.ASKING: self._ask,
            State.BACKING_OFF: self._back_off,
            State.FAILED: self._fail,
        }[self.state]
        if not self._redirected.is_set():
            activity = asyncio.create_task(work())
            redirection = asyncio.create_task(self._redirected.wait())
            try:
                await asyncio.wait([activity, redirection], return_when=asyncio.FIRST_COMPLETED)
            finally:
                redirection.cancel()
                await stop(activity)
            if not self._redirected.is_set():
                try:
                    return activity.result()
                except RadioError as error:
                    return self._give_up(str(error))
        self._redirected.clear()
        self._notice = None
        self._say_searching()
        return Trigger.REDIRECTED

    async def _search(self) -> Trigger:
        began = monotonic()
        self._sighting = await self._scanner.search(
            lambda sighting: self._is_wanted(sighting, listened=monotonic() - began),
            lambda: self._say_searching(hint=monotonic() - began >= self._timing.hint),
        )
        assert self._wanted, "only a wanted cube ends the search"
        self._target = self._wanted
        return Trigger.FOUND

    async def _connect(self) -> Trigger:
        target, sighting = self._target, self._sighting
        if message := advice.unsupported(target.name):
            return self._turn_away(message)
        if target.protocol and not target.next_identity(target.protocol, sighting):
            return Trigger.NO_MAC
        self._notice = None
        phase = LinkPhase.RECONNECTING if target.proven else LinkPhase.CONNECTING
        self._say(phase, f"Connecting to {target.title}…")
        try:
            self._link = Link(sighting.device, self._feed, self._timing)
            services = await self._link.open()
        except LinkError as error:
            return self._setback(advice.unreachable(target.title, str(error)))
        protocol = choose_protocol(target.name, services, is_asked_for=not self._takes_any)
        if not protocol or (target.proven and protocol is not target.protocol):
            # Windows leaves out a service that denies access, as one may just after a hang-up.
            if target.protocol or target.is_remembered or not services:
                return self._setback(advice.unreachable(target.title, "services were missing"))
            return self._turn_away(advice.stranger(target.title))
        target.protocol = protocol
        if not (identity := target.next_identity(target.protocol, sighting)):
            return Trigger.NO_MAC
        self._identity = identity
        self._link.serve(target.protocol)
        return Trigger.OPENED

    async def _verify(self) -> Trigger:
        target, (name, mac, guessed) = self._target, astuple(self._identity)
        assert self._link and target.protocol
        device = Device(name, target.protocol.id, self._sighting.address, mac, guessed)
        self._said = None
        self._feed(Linked(device))
        match await self._link.news.get():
            case Verified():
                target.proven, target.setbacks = Identity(name, mac), 0
                self._macs[device.key.upper()] = mac
                await uninterrupted(asyncio.to_thread(self._known.remember, device))
                return Trigger.VERIFIED
            case CutShort(room):
                return self._report(advice.cut_short(target.title, room))
            case _ if target.is_unlikely:
                return self._turn_away(advice.stranger(target.title))
            case HangUp(HangUpCause.UNVERIFIED) if mac and not target.proven:
                return self._refute(mac)
            case _ if guessed:
                # A write under a wrong key is a random command, so no guess is tried twice.
                return self._refute(mac)
            case Dropped(detail):
                return self._setback(advice.unreachable(target.title, detail))
        return self._setback(advice.mute(target.title))

    async def _stay_connected(self) -> Trigger:
        assert self._link
        while isinstance(news := await self._link.news.get(), Verified):
            pass
        if isinstance(news, CutShort):
            return self._report(advice.cut_short(self._target.title, news.room))
        if news == HangUp(HangUpCause.GOODBYE):
            self._say(LinkPhase.RECONNECTING, f"{self._target.title} went to sleep. {_WAKE}")
        else:
            self._say(LinkPhase.RECONNECTING, f"Lost {self._target.title}. {_WAKE}")
        self._notice = self._said
        return Trigger.LOST

    async def _ask(self) -> Trigger:
        problem = advice.mac_needed(self._target.title, self._target.refuted)
        if self._automatic:
            raise SmartcubeError(f"{problem}: find it in the maker's app, and give it with --mac.")
        self._say(LinkPhase.NEEDS_MAC, f"{problem}.")
        return await asyncio.Future[Trigger]()  # Only a redirection ends this.

    async def _back_off(self) -> Trigger:
        await asyncio.sleep(self._timing.back_off(self._target.setbacks))
        return Trigger.WAITED

    async def _fail(self) -> Trigger:
        self._scanner.publish()  # With no scan running, the list must still fade.
        setbacks = self._wanted.setbacks if self._wanted else 0
        await asyncio.sleep(max(self._timing.after_failure, self._timing.back_off(setbacks)))
        return Trigger.WAITED

    def _aim(self, address: str, name: str = "", mac: str = "") -> Target:
        key = address.upper()
        return Target(address, name, mac, self._macs.get(key, ""), is_remembered=key in self._macs)

    def _redirect(self, target: Target | None) -> None:
        self._wanted = target
        self._redirected.set()

    @property
    def _takes_any(self) -> bool:
        """No cube was asked for, and none has worked yet."""
        return self._automatic and not self._address and not (self._wanted and self._wanted.proven)

    def _is_wanted(self, sighting: Sighting, listened: float) -> bool:
        address, patience = sighting.address, self._timing.advertisement
        if not self._takes_any:
            return bool(self._wanted and self._wanted.is_ready(sighting, patience))
        is_a_cube = brand_of(sighting.name) or is_two_by_two(sighting.name)
        if not is_a_cube or address in self._strangers:
            return False
        if address not in self._candidates:
            self._candidates[address] = self._aim(address, mac=self._mac)
        target = self._candidates[address]
        is_its_turn = listened >= target.setbacks * self._timing.give_way
        if is_its_turn and target.is_ready(sighting, patience):
            self._wanted = target
            return True
        return False

    def _refute(self, mac: str) -> Trigger:
        self._target.refuted.append(mac)
        self._say(LinkPhase.CONNECTING, f"{self._target.title} did not answer to {mac}…")
        self._notice = self._said
        return Trigger.WRONG_MAC

    def _turn_away(self, message: str) -> Trigger:
        if self._automatic and self._address:
            return self._give_up(message)
        self._strangers.add(self._sighting.address)
        if self._wanted is self._target:
            self._wanted = None
        self._notice = Unlinked(
            LinkPhase.SCANNING if self._automatic else LinkPhase.FAILED, message
        )
        return Trigger.STRANGER

    def _setback(self, message: str) -> Trigger:
        self._target.setbacks += 1
        if self._target.setbacks < _ATTEMPTS:
            self._say_searching()
            return Trigger.LOST
        return self._report(message)

    def _report(self, message: str) -> Trigger:
        """A failure of this cube, and not of Bluetooth, stays on screen until the next attempt."""
        self._notice = Unlinked(LinkPhase.FAILED, message)
        return self._give_up(message)

    def _give_up(self, message: str) -> Trigger:
        if self._automatic and not (self._wanted and self._wanted.proven):
            raise SmartcubeError(message)
        self._say(LinkPhase.FAILED, message)
        return Trigger.GAVE_UP

    def _say_searching(self, hint: bool = False) -> None:
        wanted = None if self._takes_any else self._wanted
        phase = LinkPhase.RECONNECTING if wanted and wanted.proven else LinkPhase.SCANNING
        message = f"Looking for {wanted.title if wanted else 'cubes'}…"
        if self._notice:
            phase, message = self._notice.phase, self._notice.message
        elif hint and (wanted or not any(each.brand for each in self._scanner.nearby())):
            message = f"{message} {advice.NOT_HEARD}"
        self._say(phase, message)

    def _say(self, phase: LinkPhase, message: str) -> None:
        if (news := Unlinked(phase, message)) != self._said:
            self._said = news
            self._feed(news)

    async def _close(self) -> None:
        link, self._link = self._link, None
        if link:
            await link.close()


def _read_mac(text: str) -> str:
    if mac := parse_mac(text):
        return mac
    raise SmartcubeError(f"{text[:40]!r} is not a MAC address, which looks like AB:12:CD:34:EF:56.")
