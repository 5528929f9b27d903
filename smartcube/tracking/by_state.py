"""Follows cubes that do not count their turns, by their states, clocks and centre angles."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import takewhile

from protocols.events import Turn, Turns
from smartcube.cube import Cube
from smartcube.cube.alg import QUARTER_TURNS
from smartcube.cube.geometry import FACES
from smartcube.tracking.follower import CONTRADICTED, LATE_MS, OVERTAKE_MS, Follower, Seen, hear
from smartcube.tracking.inference import bridge, locate, start_of, untangle
from smartcube.tracking.log import Entry, Heard, state_after, turns_of

CHECK_EVERY = 20
"""How many turns may pass without a look at the state. After a gap it starts again from two,
since a gap can be inferred only if it is the only one between two snapshots."""
REST_MS = 1500
STARTING_TURNS = 3
"""A turn after a rest starts a solve only if none was lost before it, so it is checked at once."""
STALE_MS = 10_000
"""A snapshot of a state that the cube left this lately is believed only when it is repeated."""
REPEAT_MS = 100
"""The same turn to the same angle within this time is one packet, heard twice."""
SKIPPED_ANGLE = "a centre's angle skipped"
OUT_OF_ORDER = "a turn arrived out of order"


class StateFollower(Follower):
    last_event: Turns | None = None
    first_event: Turns | None = None
    """What the link began with. Its turns are from before the log."""
    questioned: Cube | None = None
    """What the last snapshot showed, if it may have been a stale one."""
    check_every = CHECK_EVERY
    asks_twice = True
    """Whether a snapshot that may be stale waits for another."""

    def anchor(self, seen: Seen) -> None:
        self.trusted = self.log.end - 1
        """The last entry that a snapshot has confirmed."""
        self.trusted_ms = seen.ms
        self.questioned = None
        self.is_starting = False
        """Turning has begun after a rest, and no snapshot has confirmed its first turns yet."""
        self.trusted_angles = seen.snapshot.angles
        self.angles = dict(zip(FACES, seen.snapshot.angles or (), strict=False))
        self.misfits: set[int] = set()
        """Which of the turns since then had an angle or a clock that did not follow on."""
        self.clock = seen.snapshot.clock
        """By the cube's clock, the log holds all that came before this."""

    def corrected(self, error: Cube) -> None:
        super().corrected(error)
        self.trusted, self.trusted_angles = self.log.end - 1, tuple(self.angles.values())
        self.misfits = set()

    def on_turns(self, event: Turns, after: Seen | None, now: float) -> None:
        is_repeat, self.last_event = event == self.last_event, event
        if after and is_repeat:
            self.on_snapshot(after)
        elif after and self.is_stale(event, after):
            if after.cube == self.log.state:
                self.confirm(after, None)
            elif not self.is_only_late(event, after):
                self.question(after)
        elif after:
            self.on_turns_with_state(event.turns, after)
        elif not (is_repeat and self.is_echo(event.turns[-1], now)):
            self.on_bare_turn(hear(event.turns, now)[-1], now)

    def is_echo(self, turn: Turn, now: float) -> bool:
        is_recent = now - self.log.entries[-1].ms < REPEAT_MS
        return turn.clock is not None or (turn.angle is not None and is_recent)

    def is_stale(self, event: Turns, after: Seen) -> bool:
        """Whether a packet with no clock fits a moment in the log better than the next."""
        turns, entries = event.turns, self.log.entries
        if turns[-1].clock is not None:
            return False
        following = state_after(self.log.state, hear(turns[-1:], after.ms))
        if _ends_with(entries, turns[:-1]) and after.cube == following:
            return False
        return event == self.first_event or any(
            entry.state == after.cube and entry.turn and _ends_with(entries[:end], turns)
            for end, entry in enumerate(entries, 1)
        )

    def is_only_late(self, event: Turns, after: Seen) -> bool:
        """Whether it is recent, and its own turns do not also lead there from the present state."""
        news = hear(event.turns, after.ms)
        follows = (state_after(self.log.state, news[at:]) == after.cube for at in range(len(news)))
        return not any(follows) and any(e.state == after.cube for e in self.recent(after.ms))

    def question(self, seen: Seen) -> None:
        """The cube seems back in an earlier state: a late packet, or lost turns. Ask it which."""
        self.questioned = seen.cube
        self.suspect(CONTRADICTED, seen.ms)

    def on_turns_with_state(self, turns: Sequence[Turn], after: Seen) -> None:
        newest = turns[-1].clock
        if newest is not None and (since := self.clock) is not None:
            if newest < since:
                return None
            turns = turns[bisect_left(turns, since, key=lambda turn: turn.clock or 0) :]
        # The new turns are the last few: those that lead from the state we have to the packet's.
        surely_new = sum([turn.clock != self.clock for turn in turns]) if self.clock else 0
        for count in range(max(1, surely_new), len(turns) + 1):
            news = hear(turns[-count:], after.ms)
            if state_after(self.log.state, news) == after.cube:
                self.log.extend(news)
                if self.doubt:
                    self.report_restored(news, CONTRADICTED, after.ms)
                return self.confirm(after, newest)
        if after.cube == self.log.state:
            return self.confirm(after, newest)
        if any(self.is_same_moment(entry, turns, after) for entry in self.recent(after.ms)):
            return None
        news = hear(turns, after.ms)
        before = start_of(news, after.cube)
        if gap := bridge(self.log.state, before):
            self.log.extend(gap + news)
            self.report_restored(gap + news, CONTRADICTED, after.ms)
        else:
            self.log.jump(before, 0)
            self.log.extend(news)
            self.report_adopted(CONTRADICTED, after.ms)
        return self.confirm(after, newest)

    def is_same_moment(self, entry: Entry, turns: Sequence[Turn], after: Seen) -> bool:
        """Whether the packet is a late one that tells of this entry."""
        if entry.state != after.cube:
            return False
        upto = self.log.entries[: len(self.log.entries) - self.log.entries[::-1].index(entry)]
        return _ends_with(upto, turns)

    def on_bare_turn(self, turn: Heard, now: float) -> None:
        if self.pending:
            was_overtaken = state_after(self.log.state, [turn]) == self.pending.cube
            if was_overtaken and self.angle_fits(turn):
                seen = self.pending
                self.log.extend([turn])
                return self.confirm(seen, turn.clock)
            self.settle(now)
        is_backwards = turn.clock is not None and self.clock is not None and turn.clock < self.clock
        if is_backwards or not self.angle_fits(turn):
            self.suspect(OUT_OF_ORDER if is_backwards else SKIPPED_ANGLE, now)
            self.misfits.add(self.log.end - 1 - self.trusted)
        if not is_backwards:
            self.clock = turn.clock
        if turn.angle is not None:
            self.angles[turn.move.face] = turn.angle
        self.is_starting |= now - self.log.entries[-1].ms > REST_MS
        self.log.extend([turn])
        unchecked = self.log.end - 1 - self.trusted
        is_due = unchecked % self.check_every == 0
        if self.host and (is_due or (self.is_starting and unchecked <= STARTING_TURNS)):
            self.outbox += self.host.request_state()
        return None

    def angle_fits(self, turn: Heard) -> bool:
        before = self.angles.get(turn.move.face)
        return before is None or turn.angle in (None, (before + turn.move.amount) % 4)

    def on_snapshot(self, seen: Seen) -> None:
        was_fresh, self.is_fresh = self.is_fresh, False
        clock = seen.snapshot.clock
        if was_fresh:
            self.clock = None
        if clock is not None and self.clock is not None and clock < self.clock:
            return
        if seen.cube == self.log.state:
            self.check_every = min(self.check_every + 1, CHECK_EVERY)
            self.confirm(seen, self.clock)
        elif clock is None and any(entry.state == seen.cube for entry in self.recent(seen.ms)):
            # Either the snapshot is late, or turns that undid the last ones were lost.
            self.suspect(CONTRADICTED, seen.ms)
        elif clock is None and not was_fresh and self.may_be_stale(seen):
            self.question(seen)
        elif not self.doubt and bridge(self.log.state, seen.cube, 1):
            self.pending = seen
            self.settle_at = self.settle_at or seen.ms + OVERTAKE_MS
        else:
            self.repair(seen)

    def may_be_stale(self, seen: Seen) -> bool:
        """Whether the cube was lately in this state, and has only once said that it is again."""
        lately = self.recent(seen.ms, STALE_MS)
        is_first = self.asks_twice and seen.cube != self.questioned
        return is_first and any(entry.state == seen.cube for entry in lately)

    def settle(self, now: float) -> None:
        if self.pending:
            self.repair(self.pending)

    def repair(self, seen: Seen) -> None:
        self.check_every = 2
        entries = self.log.since(self.trusted)
        start, end = self.trusted_angles, seen.snapshot.angles
        if (turns := untangle(entries, seen.cube, self.misfits)) is not None:
            self.log.rewrite(len(entries) - 1, turns)
        elif found := locate(entries, seen.cube, seen.ms, (start, end) if start and end else None):
            place, gap = found
            later = turns_of(entries[place + 1 :])
            self.log.rewrite(len(later), gap + later)
            self.report_restored(gap, CONTRADICTED, seen.ms)
        else:
            self.log.jump(seen.cube, seen.ms, self.trusted_ms)
            self.report_adopted(CONTRADICTED, seen.ms)
        self.confirm(seen, seen.snapshot.clock)

    def confirm(self, seen: Seen, clock: float | None) -> None:
        self.anchor(seen)
        self.clock = clock
        self.be_sure()

    def recent(self, now: float, late_ms: float = LATE_MS) -> list[Entry]:
        """The entries whose packets could still be on their way, and the one before them."""
        entries = self.log.entries
        count = sum(1 for _ in takewhile(lambda e: now - e.ms < late_ms, reversed(entries)))
        return entries[-count - 1 :]


def _ends_with(entries: Sequence[Entry], turns: Sequence[Turn]) -> bool:
    """Whether these are the entries' last turns, as far back as the entries know."""
    known = takewhile(bool, (entry.turn for entry in reversed(entries)))
    return all(
        logged and logged.move == QUARTER_TURNS[turn.move]
        for turn, logged in zip(reversed(turns), known, strict=False)
    )
