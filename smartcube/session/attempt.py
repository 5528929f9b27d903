"""One attempt at a scrambled cube: its turns, its steps, and the result that they make."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from smartcube.solves.solve import Penalty, Solve, StepTime, TimedTurn
from smartcube.tracking.clock import Timed, fit_times
from smartcube.tracking.log import Entry, Logged

INSPECTION_MS = 15_000
INSPECTION_DNF_MS = 17_000
MAX_UNTIMED_TURNS = 3
"""With more turns of unknown time than this at either end, the result would be a guess."""


class Attempt:
    def __init__(self, start: Entry, index: int, scramble: str, inspected_ms: float | None) -> None:
        """`start` is the scrambled cube, and `index` that of the log entry to come after it."""
        self.start = start
        self.index = index
        self.inspected_ms = inspected_ms
        """When inspection began, if there is any."""
        self.scramble = scramble
        self.entries: list[Entry] = []
        self.step_ends: list[tuple[float, str]] = []
        self.was_guided = False

    @property
    def started_ms(self) -> float | None:
        return next((entry.ms for entry in self.entries if entry.turn), None)

    def amend(self, change: Logged) -> None:
        """Follow a change to the log, which may reach back into the scramble."""
        entries = change.entries
        if change.index < self.index:
            earlier = [entry for entry in entries if entry.ms <= self.start.ms]
            if earlier and earlier[-1].state != self.start.state:
                self.start, self.scramble = earlier[-1], ""
            self.index, entries = change.index + len(earlier), entries[len(earlier) :]
        self.entries[max(0, change.index - self.index) :] = entries

    def result(self) -> Solve | None:
        """The solve up to when the cube was first solved, unless its start or end went unseen."""
        count = next((n for n, entry in enumerate(self.entries, 1) if entry.state.is_solved), 0)
        entries = self.entries[:count]
        times = fit_times(entries)
        if not (_begins_in_sight(entries, times) and _begins_in_sight(entries[::-1], times[::-1])):
            return None
        turns = [(e.turn, time) for e, time in zip(entries, times, strict=True) if e.turn]
        first, last = turns[0][1], turns[-1][1]
        offsets = [round(time.ms - first.ms) for _, time in turns]
        inspected = 0 if self.inspected_ms is None else first.ms - self.inspected_ms
        return Solve(
            ms=offsets[-1],
            scramble=self.scramble,
            penalty=inspection_penalty(inspected),
            turns=tuple(
                TimedTurn(str(turn.move), ms, turn.source.value)
                for (turn, _), ms in zip(turns, offsets, strict=True)
            ),
            steps=tuple(self._steps([entry.ms for entry in entries if entry.turn], offsets)),
            state=self.start.state.facelets,
            estimated=first.is_estimated or last.is_estimated,
            has_gap=len(turns) < len(entries),
            guided=self.was_guided,
            recording_ms=round(entries[0].ms),
        )

    def _steps(self, arrivals: Sequence[float], offsets: Sequence[int]) -> Iterator[StepTime]:
        begin = 0
        for ms, label in self.step_ends:
            if (end := bisect_right(arrivals, ms)) > begin:
                thinking = offsets[begin] - offsets[max(0, begin - 1)]
                yield StepTime(label, thinking, offsets[end - 1] - offsets[begin])
                begin = end


def _begins_in_sight(entries: Sequence[Entry], times: Sequence[Timed]) -> bool:
    """Whether one of the first few turns has a time of its own, with no gap before it."""
    for entry, time in zip(entries[: MAX_UNTIMED_TURNS + 1], times, strict=False):
        if entry.turn is None or not time.is_estimated:
            return entry.turn is not None
    return False


def inspection_penalty(inspected_ms: float) -> Penalty:
    if inspected_ms >= INSPECTION_DNF_MS:
        return Penalty.DNF
    return Penalty.PLUS_TWO if inspected_ms >= INSPECTION_MS else Penalty.NONE
