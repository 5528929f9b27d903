"""How version 1 timed a solve: one line through its arrivals, by least squares."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean, median

from smartcube.solves.solve import Penalty, Solve, StepTime, TimedTurn
from smartcube.tracking.log import Entry, Source

Run = list[tuple[float, Entry]]
"""Entries over which the cube's clock is known, each with its time on that clock."""


def timed(
    entries: Sequence[Entry], inspected_ms: float | None, step_ends: Sequence[tuple[float, str]]
) -> Solve | None:
    """Nothing, if a gap or more than three untimed turns hid the start or the end."""
    times = _fit(entries)
    marked = [(entry, *time) for entry, time in zip(entries, times, strict=True)]
    for end in (marked[:4], marked[:-5:-1]):
        first = next((entry for entry, _, guessed in end if not (entry.turn and guessed)), None)
        if first is None or first.turn is None:
            return None
    turns = [(entry, entry.turn, ms, guessed) for entry, ms, guessed in marked if entry.turn]
    start = turns[0][2]
    made = tuple(TimedTurn(str(t.move), round(ms - start), t.source.value) for _, t, ms, _ in turns)
    inspected = 0 if inspected_ms is None else start - inspected_ms
    late = Penalty.DNF if inspected >= 17_000 else Penalty.PLUS_TWO
    return Solve(
        ms=made[-1].ms,
        penalty=late if inspected >= 15_000 else Penalty.NONE,
        turns=made,
        steps=tuple(_steps([entry.ms for entry, *_ in turns], made, step_ends)),
        estimated=turns[0][3] or turns[-1][3],
        has_gap=len(turns) < len(entries),
        recording_ms=round(entries[0].ms),
    )


def _steps(
    arrivals: Sequence[float], turns: Sequence[TimedTurn], ends: Sequence[tuple[float, str]]
) -> Iterator[StepTime]:
    begin = 0
    for ms, label in ends:
        if (end := bisect_right(arrivals, ms)) > begin:
            thinking = turns[begin].ms - turns[max(0, begin - 1)].ms
            yield StepTime(label, thinking, turns[end - 1].ms - turns[begin].ms, end)
            begin = end


def _fit(entries: Sequence[Entry]) -> list[tuple[float, bool]]:
    """Each entry's time, and whether that is a guess."""
    runs = list(_runs(entries))
    arrivals = [
        [(clock, e.ms) for clock, e in run if e.turn and e.turn.source is Source.REPORTED]
        for run in runs
    ]
    covariance = variance = 0.0
    for points in filter(None, arrivals):
        mean_clock, mean_ms = map(fmean, zip(*points, strict=True))
        covariance += sum((clock - mean_clock) * (ms - mean_ms) for clock, ms in points)
        variance += sum((clock - mean_clock) ** 2 for clock, _ in points)
    slope = min(max(covariance / variance, 0.98), 1.02) if variance else 1.0
    times: list[tuple[float, bool]] = []
    for run, points in zip(runs, arrivals, strict=True):
        offset = median(ms - slope * clock for clock, ms in points) if points else run[0][1].ms
        for clock, _ in run:
            ms = offset + slope * clock
            times.append((max(ms, times[-1][0]) if times else ms, not points))
    return times


def _runs(entries: Sequence[Entry]) -> Iterator[Run]:
    run = [(0.0, entries[0])]
    for before, entry in pairwise(entries):
        interval = entry.turn.interval if before.turn and entry.turn else None
        if before.turn and entry.turn:
            earlier, later = before.turn.clock, entry.turn.clock
            interval = interval if earlier is None or later is None else later - earlier
        if interval is None or abs(interval - (entry.ms - before.ms)) > 5000:
            yield run
            run = [(0.0, entry)]
        else:
            run.append((run[-1][0] + interval, entry))
    yield run
