"""Knows the cube's state, and whether that is certain.

There are three states: the plastic's, the firmware's and ours. A follower keeps ours equal to the
firmware's. Only the user can tell the firmware's from the plastic's, and what they tell us is kept
as a correction: plastic = correction · firmware, which no later turn changes.
"""

from enum import StrEnum

from protocols.base import Host
from protocols.events import Doubt, History, Snapshot, Turns
from protocols.operations import Operation
from smartcube.cube import SOLVED, Cube, ImpossibleCubeError
from smartcube.cube.alg import QUARTER_TURNS
from smartcube.tracking.by_counter import CounterFollower
from smartcube.tracking.by_state import StateFollower
from smartcube.tracking.follower import Follower, Resync, Seen, Suspicion
from smartcube.tracking.log import Heard, Log, Logged
from smartcube.tracking.mending import find_mend

RESET_MS = 1000


class Sync(StrEnum):
    WAITING = "waiting"
    SYNCED = "synced"
    UNCERTAIN = "uncertain"


class Tracker:
    def __init__(self) -> None:
        self.log = Log()
        self.correction = SOLVED
        self.host: Host | None = None
        self.follower: Follower | None = None
        self.asks_twice = True
        self._reset_by: float | None = None
        """When a firmware that was asked to reset should have said that it is solved."""

    @property
    def sync(self) -> Sync:
        if self.follower is None:
            return Sync.WAITING
        return Sync.UNCERTAIN if self.follower.doubt else Sync.SYNCED

    @property
    def state(self) -> Cube | None:
        return self.follower.state if self.follower else None

    @property
    def doubt(self) -> Suspicion | None:
        return self.follower.doubt if self.follower else None

    @property
    def is_anchored(self) -> bool:
        """Whether a legal state has come over the present link."""
        return self.follower is not None and not self.follower.is_fresh

    @property
    def unplaced(self) -> list[Heard]:
        """Turns that have been heard, but lie beyond a gap that is still open."""
        held = self.follower.held if isinstance(self.follower, CounterFollower) else {}
        return [held[counter] for counter in sorted(held)]

    @property
    def deadline(self) -> float | None:
        return self.follower.deadline if self.follower else None

    @property
    def correction_looks_stale(self) -> bool:
        """The firmware says solved and we do not, as after a reset by another app."""
        return self.state == self.correction != SOLVED

    def link(self, host: Host | None, now: float) -> None:
        """A link to the same cube was made, or lost."""
        self.host = host
        if self.follower:
            self.follower.relink(host, now, "the connection was lost")

    def forget_cube(self) -> None:
        self.follower, self.correction, self._reset_by = None, SOLVED, None

    def hear(self, event: Turns | History | Snapshot | Doubt, now: float) -> bool:
        """Take in an event. It is False for one whose state no cube can be in."""
        try:
            seen = self._read(event, now)
        except ImpossibleCubeError:
            return False
        if self.follower and isinstance(event, Turns) and not self._is_known(seen):
            self.follower.check_later(now)
        elif seen:
            self.log.sightings.append((now, seen.cube))
        if self.follower is None or self.follower.is_fresh:
            if seen:
                self._begin(event, seen)
            return True
        match event:
            case Turns():
                self.follower.on_turns(event, seen, now)
            case History(turns):
                self.follower.on_history(turns, now)
            case Doubt(reason):
                self.follower.suspect(reason, now)
            case Snapshot() if seen:
                self.follower.on_snapshot(seen)
        return True

    def advance(self, now: float) -> list[Logged | Resync | Operation]:
        """Do what is due, and hand over all that has come of it and of the events before."""
        if self.follower is None:
            return []
        self.follower.tick(now)
        change = self.log.take_change()
        outbox, self.follower.outbox = self.follower.outbox, []
        return [change, *outbox] if change else [*outbox]

    def match(self, actual: Cube, now: float) -> str:
        """Believe the user about the plastic. It returns a note that says what had gone wrong."""
        if self.follower is None or actual == self.follower.state:
            return "That is the state the app already had."
        error = actual * self.follower.state.inverse()
        mend = find_mend(self.log.unbroken(), error * self.log.state)
        if mend:
            self.log.rewrite(mend.replaced, mend.turns)
        else:
            self.log.jump(error * self.log.state, now)
        self.correction = error * self.correction
        self.follower.corrected(error)
        return f"{mend.note} The history is mended." if mend else "The app now matches your cube."

    def set_correction(self, correction: Cube, now: float) -> None:
        error, self.correction = correction * self.correction.inverse(), correction
        if self.follower and not error.is_solved:
            self.log.jump(error * self.log.state, now)
            self.follower.corrected(error)

    def reset_firmware(self, now: float) -> None:
        if self.follower and self.host:
            self._reset_by = now + RESET_MS
            self.follower.outbox += self.host.request_reset()
            self.follower.relink(self.host, now, "the cube was reset")

    def _is_known(self, seen: Seen | None) -> bool:
        return seen is not None and seen.cube == self.log.state

    def _begin(self, event: Turns | History | Snapshot | Doubt, seen: Seen) -> None:
        """The first state of a link. Turns that come with it are from before the link."""
        if self._reset_by is not None and self.follower:
            if seen.snapshot.facelets == SOLVED.facelets:
                self.forget_cube()
                seen = seen._replace(cube=SOLVED)
            elif seen.ms < self._reset_by:
                return  # It may answer a request from before the reset.
            else:
                self.follower.report("The cube did not take the reset.", "", seen.ms)
                self._reset_by = None
        if self.follower:
            self.follower.on_snapshot(seen)
        elif self.host:
            self.log.jump(seen.cube, seen.ms)
            kind = StateFollower if seen.snapshot.counter is None else CounterFollower
            self.follower = kind(self.log, self.host, seen)
        if isinstance(self.follower, StateFollower):
            self.follower.asks_twice = self.asks_twice
            if isinstance(event, Turns):
                self.follower.first_event = self.follower.last_event = event

    def _read(self, event: Turns | History | Snapshot | Doubt, now: float) -> Seen | None:
        snapshot = event.after if isinstance(event, Turns) else event
        if not isinstance(snapshot, Snapshot):
            return None
        # Reading 54 letters is slow, and they nearly always show the state that we expect.
        if self.follower:
            expected = self.log.state
            if isinstance(event, Turns):
                expected = Cube(expected.stickers * QUARTER_TURNS[event.turns[-1].move].permutation)
            believed = (
                expected if self.correction is SOLVED else self.correction.inverse() * expected
            )
            if believed.facelets == snapshot.facelets:
                return Seen(expected, snapshot, now)
        return Seen(self.correction * Cube.from_facelets(snapshot.facelets), snapshot, now)
