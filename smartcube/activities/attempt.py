"""One attempt at a scrambled cube: its phases, its turns, its time, and whether that is sure."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from smartcube.activities.base import Context, Decision
from smartcube.cube import SOLVED, Cube
from smartcube.cube.alg import cancel
from smartcube.solves.solve import (
    FULL_MOVES,
    PLUS_TWO_MS,
    Penalty,
    Reason,
    Solve,
    TimedTurn,
    inspection_penalty,
    is_full_scramble,
    penalised,
)
from smartcube.tracking.clock import fit_times
from smartcube.tracking.inference import bridge
from smartcube.tracking.log import Entry, Log, Source, turns_of

MAX_ERROR_MS = 500
NEAR_TURNS = 5
MOST_DOUBTFUL = 22
"""A gap whose place is unknown lies no more turns than this before it comes to light."""


class Origin(StrEnum):
    """How the cube came to be scrambled."""

    OFFER = "offer"
    SAID = "said"
    """The person said to start from here."""
    HAND = "hand"
    """The cube was found scrambled, or it came to rest away from any scramble on offer."""


class Scrambling(Decision, frozen=True, tag="scrambling"):
    index: int
    """Only log entries from this one on can make the cube ready."""
    waits: bool = False
    """No scramble is offered until the person asks for one."""


class Ready(Decision, frozen=True, tag="ready"):
    """The cube is scrambled, and the next turn starts the clock."""

    origin: Origin
    state: str
    index: int
    """Of the log entry that holds `state`."""
    ms: float
    inspected_ms: float | None = None
    """When inspection began, if there is any."""


class Solving(Decision, frozen=True, tag="solving"):
    started_ms: float
    is_one_short: bool = False
    """The cube rests one turn from solved, so a +2 is on offer."""


RoundPhase = Scrambling | Ready | Solving


class SolveAttempt(Struct, frozen=True):
    """What the log now says of it. A repair may change that at any time, even before its start."""

    ready: Ready
    index: int
    """Of the log entry that holds `start`."""
    start: Cube
    entries: list[Entry]
    """From its first turn until the cube is solved, or until now."""

    @staticmethod
    def find(ready: Ready, log: Log, earlier: "SolveAttempt | None" = None) -> "SolveAttempt":
        """`earlier` is the attempt as it was last found, which has what the log has forgotten."""
        if ready.index >= log.forgotten:
            at = _start_in(log.entries, ready, ready.index - log.forgotten)
            index, start, forgotten = log.forgotten + at, log.entries[at].state, []
        elif earlier and earlier.ready == ready and earlier.end >= log.forgotten:
            index, start = earlier.index, earlier.start
            forgotten = earlier.entries[: max(0, log.forgotten - index - 1)]
        else:
            gap = Entry(None, ready.ms, log.entries[0].state)
            index, start, forgotten = log.forgotten - 2, Cube.from_facelets(ready.state), [gap]
        later = log.since(index + 1)
        end = next((n for n, entry in enumerate(later, 1) if entry.state.is_solved), len(later))
        return SolveAttempt(ready, index, start, forgotten + later[:end])

    @property
    def end(self) -> int:
        """The index of the log entry after its last."""
        return self.index + 1 + len(self.entries)

    @property
    def started_ms(self) -> float:
        return fit_times(self.entries)[0].ms

    @property
    def is_solved(self) -> bool:
        return bool(self.entries) and self.entries[-1].state.is_solved

    @property
    def has_moved(self) -> bool:
        """Whether a repair has shown that the cube never was as it seemed when it was ready."""
        return self.start.facelets != self.ready.state

    def result(self, scramble: str, penalty: Penalty, context: Context) -> Solve:
        """There must be a turn to time. `scramble` is the one on offer."""
        times = fit_times(self.entries)
        turns = [(e.turn, time) for e, time in zip(self.entries, times, strict=True) if e.turn]
        first, last = turns[0][1], turns[-1][1]
        ms = round(last.ms - first.ms)
        if self.ready.inspected_ms is not None:
            late = inspection_penalty(first.ms - first.error_ms - self.ready.inspected_ms)
            if late is penalty is Penalty.PLUS_TWO:
                ms, penalty = penalised(ms, 2 * PLUS_TWO_MS)
            penalty = max(penalty, late, key=list(Penalty).index)
        if self.ready.origin is not Origin.OFFER or self.has_moved:
            scramble = ""
        reason = self._reason(scramble, first.error_ms + last.error_ms, context)
        return Solve(
            ms=ms,
            scramble=scramble,
            penalty=penalty,
            turns=tuple(
                TimedTurn(str(turn.move), round(time.ms - first.ms), turn.source.value)
                for turn, time in turns
            ),
            state=self.start.facelets,
            estimated=first.is_estimated or last.is_estimated or reason is Reason.UNSEEN,
            has_gap=len(turns) < len(self.entries),
            recording_ms=round(self.entries[0].ms),
            counts=reason is None,
            reason=reason,
        )

    def _reason(self, scramble: str, error_ms: float, context: Context) -> Reason | None:
        began_ms = self.entries[0].ms
        if began_ms < context.slept_ms:
            return Reason.INTERRUPTED
        has_ends = self.entries[0].turn and self.entries[-1].turn
        if not has_ends or any(map(self._may_hide_the_end, range(len(self.entries)))):
            return Reason.UNSEEN
        if began_ms < context.resynced_ms and not all(entry.turn for entry in self.entries):
            return Reason.INTERRUPTED
        return self.unfair(scramble) or (Reason.UNSURE if error_ms > MAX_ERROR_MS else None)

    def unfair(self, scramble: str) -> Reason | None:
        """What is wrong with how the cube was scrambled, if anything."""
        origin = self.ready.origin
        if origin is Origin.HAND or (self.has_moved and origin is not Origin.SAID):
            return Reason.HAND_SCRAMBLE
        is_full = is_full_scramble(self.start, scramble) and not self._is_too_easy
        return None if is_full else Reason.SHORT_SCRAMBLE

    def _may_hide_the_end(self, at: int) -> bool:
        """Whether this entry's turns are unknown or deduced, and came when all was nearly done.

        If the cube then took the long way to solved, it may have been there already.
        """
        entry, later_turns = self.entries[at], len(self.entries) - at - 1
        if entry.turn and entry.turn.source is not Source.INFERRED:
            return False
        states = [each.state for each in self.entries[: at + 1]]
        doubtful = 1 + sum(each.ms >= entry.unmade_ms for each in self.entries[: at + 1])
        nearby = states[-2:] if entry.turn else states[-min(doubtful, MOST_DOUBTFUL) :]
        lengths = range(min(NEAR_TURNS + 1, later_turns - 2))
        return any(bridge(state, SOLVED, n) is not None for state in nearby for n in lengths)

    @property
    def _is_too_easy(self) -> bool:
        """A state with no scramble shows how near to solved it was only by its solution."""
        turns = turns_of(self.entries)
        is_whole = self.is_solved and len(turns) == len(self.entries)
        return is_whole and len(cancel(turn.move for turn in turns)) < FULL_MOVES


def _start_in(entries: Sequence[Entry], ready: Ready, near: int) -> int:
    """Where the start is now: at its state, or else at its time."""
    if 0 <= near < len(entries) and entries[near].state.facelets == ready.state:
        return near
    start = Cube.from_facelets(ready.state)
    places = [at for at, entry in enumerate(entries) if entry.state == start]
    nearest = min(places, key=lambda at: abs(at - near), default=None)
    if nearest is not None and abs(nearest - near) < FULL_MOVES:
        return nearest
    return max((at for at, entry in enumerate(entries) if entry.ms <= ready.ms), default=0)
