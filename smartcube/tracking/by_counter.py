"""Follows cubes that count their turns, so that a gap's place and length are known."""

from collections.abc import Sequence

from protocols.base import Host
from protocols.events import Turn, Turns
from protocols.operations import Operation
from smartcube.cube.alg import QUARTER_TURNS
from smartcube.tracking.follower import (
    CONTRADICTED,
    LATE_MS,
    OVERTAKE_MS,
    RETRY_MS,
    Follower,
    Seen,
    hear,
)
from smartcube.tracking.inference import bridge, start_of
from smartcube.tracking.log import Entry, Heard, Source, state_after

COMPARED_TURNS = 4
"""Of those that a packet repeats. Other turns would match this many once in 20,000 times."""
MAX_BEHIND = 40
"""A counter up to this far behind is a late packet. Any further, and it has gone round."""
MAX_OVERTAKEN = 2
MAX_HISTORY = 28
HISTORY_WAIT_MS = 2 * RETRY_MS
LOST = "the turn counter skipped"


class CounterFollower(Follower):
    def anchor(self, seen: Seen) -> None:
        self.position = seen.snapshot.counter or 0
        """The counter of the log's last entry. It runs on past 255."""
        self.anchored_at = self.position
        self.advanced_ms = seen.ms
        self.held: dict[int, Heard] = {}
        """Turns beyond a gap, by counter."""
        self.held_ms = seen.ms
        self.restored: list[Heard] = []
        """What has been logged since the doubt began, of the turns that were missing."""
        self.missing: set[int] = set()
        self.is_contradicted = False

    @property
    def pending_at(self) -> int:
        return self.unwrap(self.pending.snapshot.counter) if self.pending else self.position

    def unwrap(self, counter: int | None) -> int:
        behind = 0 if self.is_fresh else MAX_BEHIND
        return self.position + ((counter or 0) - self.position + behind) % 256 - behind

    def on_turns(self, event: Turns, after: Seen | None, now: float) -> None:
        newest = self.unwrap(event.turns[-1].counter)
        if not self.repeats_agree(event.turns, newest):
            self.suspect(CONTRADICTED, now)
        if newest > self.position:
            news = event.turns[self.position - newest :]
            for at, turn in enumerate(hear(news, now), newest - len(news) + 1):
                if at not in self.held or turn.source is Source.REPORTED:
                    self.held[at] = turn
            self.held_ms = now
        elif not self.could_be_late(newest, event.turns[-1], now):
            self.suspect(CONTRADICTED, now)
        if self.is_contradicted:
            self.pending = self.settle_at = None
        if after:
            self.on_snapshot(after)
        else:
            self.advance(now)

    def on_history(self, turns: Sequence[Turn], now: float) -> None:
        # A slot beyond what is known to have happened still holds a turn from the lap before.
        newest = max([self.pending_at, *self.held])
        for turn in turns:
            if self.position < (at := self.unwrap(turn.counter)) <= newest:
                self.held.setdefault(at, Heard(QUARTER_TURNS[turn.move], Source.RECOVERED))
        self.advance(now)

    def on_snapshot(self, seen: Seen) -> None:
        if self.is_fresh:
            return self.resume(seen)
        at = self.unwrap(seen.snapshot.counter)
        if at < self.position:
            entry = self.logged_at(at)
            is_late = seen.ms - self.advanced_ms < LATE_MS or (entry and entry.state == seen.cube)
            return None if is_late else self.contradict(seen)
        if seen.ms - self.held_ms > LATE_MS:
            # A turn that the cube still has not counted was a damaged packet.
            self.held = {counter: turn for counter, turn in self.held.items() if counter <= at}
        if self.is_contradicted or at >= self.pending_at:
            # The older snapshot may close a gap alone that the newer would find among several.
            if self.pending and not self.is_contradicted and self.gaps(at) > 1:
                self.close(self.pending, or_adopt=False)
            self.pending = seen
            if self.is_contradicted:
                self.close(seen)
        return self.advance(seen.ms)

    def resume(self, seen: Seen) -> None:
        """The first snapshot of a new link. The counter may have run on, or started afresh."""
        ahead = self.unwrap(seen.snapshot.counter) - self.position
        self.is_fresh = False
        has_run_on = ahead and seen.snapshot.counter
        if seen.cube == self.log.state and not (has_run_on or self.held):
            self.anchor(seen)
            self.be_sure()
        elif 0 < ahead < 256 - MAX_BEHIND:
            self.pending = seen
            self.advance(seen.ms)
        else:
            self.adopt(seen, [None])

    def advance(self, now: float) -> None:
        """Log all that can be logged, and see what is still missing."""
        if self.is_contradicted:
            return
        if self.pending and not self.gaps(self.pending_at):
            self.close(self.pending)
        if self.held and not self.pending:
            run: list[Heard] = []
            while turn := self.held.get(self.position + len(run) + 1):
                run.append(turn)
            self.write(run, now)
        if self.held or self.pending:
            self.wait(now)
        elif self.doubt and self.doubt.cause != CONTRADICTED:
            self.report_restored(self.restored, LOST, now)
            self.be_sure()

    def wait(self, now: float) -> None:
        if self.is_contradicted:
            return
        newest = max([self.pending_at, *self.held])
        may_be_overtaken = newest == self.pending_at <= self.position + MAX_OVERTAKEN
        if self.doubt or not may_be_overtaken:
            self.suspect(LOST, now)
            self.missing.update(set(range(self.position + 1, newest + 1)) - set(self.held))
        if self.pending and self.settle_at is None:
            for_history = HISTORY_WAIT_MS if self.host and self.host.has_history else 0
            self.settle_at = now + (for_history if self.doubt else OVERTAKE_MS)

    def settle(self, now: float) -> None:
        if self.pending and self.doubt:
            self.close(self.pending)
        else:
            self.suspect(LOST, now)
        self.advance(now)

    def close(self, seen: Seen, or_adopt: bool = True) -> None:
        """Bring the log up to a snapshot: by the turns at hand, by inference, or by adopting it."""
        at = self.unwrap(seen.snapshot.counter)
        span = [self.held.get(counter) for counter in range(self.position + 1, at + 1)]
        turns = self.filled(span, seen) if at >= self.position else None
        if turns is None and span and None not in span:
            # Asked too soon, or after a restart, a history holds turns from the lap before.
            span = [turn if turn and turn.ms is not None else None for turn in span]
            turns = self.filled(span, seen)
        if turns is not None:
            self.write(turns, seen.ms)
            self.pending = self.settle_at = None
            self.is_contradicted = False
            if self.doubt and self.doubt.cause == CONTRADICTED and not self.held:
                self.be_sure()
        elif or_adopt and None in span:
            self.adopt(seen, span)
        elif or_adopt:
            self.contradict(seen)

    def filled(self, span: list[Heard | None], seen: Seen) -> list[Heard] | None:
        """The span with its one gap, if any, inferred, provided that it leads to the snapshot."""
        known = [turn for turn in span if turn]
        lost = len(span) - len(known)
        if not lost:
            return known if state_after(self.log.state, known) == seen.cube else None
        start = span.index(None)
        if any(span[start : start + lost]):
            return None
        before, after = known[:start], known[start:]
        gap = bridge(state_after(self.log.state, before), start_of(after, seen.cube), lost)
        return None if gap is None else before + gap + after

    def contradict(self, seen: Seen) -> None:
        """No turn is missing, yet the state is another. It may be damage, so it is said twice."""
        if self.is_contradicted:
            return self.adopt(seen, [None])
        self.held.clear()
        self.pending, self.is_contradicted = seen, True
        self.settle_at = seen.ms + LATE_MS
        return self.suspect(CONTRADICTED, seen.ms)

    def adopt(self, seen: Seen, span: list[Heard | None]) -> None:
        """Log the known turns round the gaps, and take the snapshot's word for the rest."""
        last_gap = len(span) - span[::-1].index(None) - 1
        trailing = [turn for turn in span[last_gap:] if turn]
        for at, turn in enumerate(span[:last_gap]):
            if turn:
                self.log.extend([turn])
            elif span[at + 1]:
                self.log.jump(self.log.state, 0)
        self.log.jump(start_of(trailing, seen.cube), 0 if trailing else seen.ms)
        self.log.extend(trailing)
        self.report_adopted(LOST, seen.ms)
        reached = self.unwrap(seen.snapshot.counter)
        beyond = {at - reached: turn for at, turn in self.held.items() if at > reached}
        was_contradicted = self.is_contradicted
        self.anchor(seen)
        self.be_sure()
        if not was_contradicted:
            self.held = {self.position + ahead: turn for ahead, turn in beyond.items()}

    def write(self, turns: list[Heard], now: float) -> None:
        for turn in turns:
            self.position += 1
            self.advanced_ms = now
            self.held.pop(self.position, None)
            if self.position in self.missing:
                self.restored.append(turn)
        self.log.extend(turns)

    def be_sure(self) -> None:
        super().be_sure()
        self.restored, self.missing = [], set()

    def requests(self, host: Host) -> list[Operation]:
        wanted = sorted(at for at in self.missing if at > self.position and at not in self.held)
        wanted = [at for at in wanted if at < wanted[0] + MAX_HISTORY]
        history = (
            host.request_history(wanted[-1] % 256, wanted[-1] - wanted[0] + 1) if wanted else []
        )
        return history + host.request_state()

    def gaps(self, until: int) -> int:
        """How many separate runs of turns are missing up to this counter."""
        return sum(
            at not in self.held and (at - 1 in self.held or at - 1 == self.position)
            for at in range(self.position + 1, until + 1)
        )

    def logged_at(self, counter: int) -> Entry | None:
        """The entry with this counter, unless a gap lies in between."""
        entries = self.log.entries[counter - self.position - 1 :]
        is_whole = len(entries) > self.position - counter and all(e.turn for e in entries[1:])
        return entries[0] if is_whole else None

    def repeats_agree(self, turns: Sequence[Turn], newest: int) -> bool:
        """Whether the turns that a packet repeats are the log's. A lap of lost ones shows here."""
        ahead = newest - self.position
        repeated = turns[: max(0, len(turns) - max(0, ahead))]
        end = len(self.log.entries) + min(0, ahead)
        known = min(
            len(repeated), COMPARED_TURNS, min(newest, self.position) - self.anchored_at, end
        )
        for back in range(1, known + 1):
            logged = self.log.entries[end - back].turn
            if logged is None or logged.source is Source.INFERRED:
                break
            if logged.move != QUARTER_TURNS[repeated[-back].move]:
                return False
        return True

    def could_be_late(self, counter: int, turn: Turn, now: float) -> bool:
        entry = self.logged_at(counter)
        if entry and entry.turn and entry.turn.source is not Source.INFERRED:
            return str(entry.turn.move) == turn.move
        return entry is not None or now - self.advanced_ms < LATE_MS
