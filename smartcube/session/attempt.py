"""One attempt at a scrambled cube: its turns, its steps, and the result that they make."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from smartcube.session.solve import Penalty, Solve, StepTime, TimedTurn
from smartcube.tracking.clock import fit_times
from smartcube.tracking.log import Entry, Logged

INSPECTION_MS = 15_000
INSPECTION_DNF_MS = 17_000


class Attempt:
    def __init__(self, start: Entry, index: int, now: float, scramble: str) -> None:
        """`start` is the scrambled cube, and `index` that of the log entry to come after it."""
        self.start = start
        self.index = index
        self.ready_ms = now
        self.scramble = scramble
        self.entries: list[Entry] = []
        self.step_ends: list[tuple[float, str]] = []
        self.was_guided = False

    @property
    def started_ms(self) -> float | None:
        return self.entries[0].ms if self.entries else None

    def amend(self, change: Logged) -> None:
        """Follow a change to the log, which may reach back into the scramble."""
        entries = change.entries
        if change.index < self.index:
            earlier = [entry for entry in entries if entry.ms <= self.start.ms]
            self.start = earlier[-1] if earlier else self.start
            self.index, entries = change.index + len(earlier), entries[len(earlier) :]
        self.entries[max(0, change.index - self.index) :] = entries

    def result(self, inspection: bool) -> Solve | None:
        """The solve, up to the first moment at which the cube was solved, if there was one."""
        count = next((n for n, entry in enumerate(self.entries, 1) if entry.state.is_solved), 0)
        entries = self.entries[:count]
        if not any(entry.turn for entry in entries):
            return None
        times = fit_times(entries)
        turns = [(e.turn, time) for e, time in zip(entries, times, strict=True) if e.turn]
        first, last = turns[0][1], turns[-1][1]
        offsets = [round(time.ms - first.ms) for _, time in turns]
        inspected = first.ms - self.ready_ms if inspection else 0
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
            estimated=times[0].is_estimated or times[-1].is_estimated or last.is_estimated,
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


def inspection_penalty(inspected_ms: float) -> Penalty:
    if inspected_ms >= INSPECTION_DNF_MS:
        return Penalty.DNF
    return Penalty.PLUS_TWO if inspected_ms >= INSPECTION_MS else Penalty.NONE
