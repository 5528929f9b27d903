"""Times turns by the cube's clock, which is steady, fitted to the host's, which is true.

Packets arrive with tens of milliseconds of jitter, and a cube's clock runs a little fast or slow.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

from smartcube.tracking.log import Entry, Source

MAX_DRIFT = 0.02
"""A steeper slope than this comes from delayed packets, not from a clock."""
MAX_DISAGREEMENT_MS = 5000
"""No packet is this late: the cube's clock has gone round or started again."""


class Timed(NamedTuple):
    ms: float
    is_estimated: bool


def fit_times(entries: Sequence[Entry]) -> list[Timed]:
    """When each entry happened, on the host's clock."""
    runs = list(_runs(entries))
    arrivals = [[(clock, e.ms) for clock, e in run if _arrived(e)] for run in runs]
    slope = _slope([points for points in arrivals if points])
    times: list[Timed] = []
    for run, points in zip(runs, arrivals, strict=True):
        offset = median(ms - slope * clock for clock, ms in points) if points else run[0][1].ms
        for clock, _ in run:
            ms = offset + slope * clock
            times.append(Timed(max(ms, times[-1].ms) if times else ms, is_estimated=not points))
    return times


def _arrived(entry: Entry) -> bool:
    return entry.turn is not None and entry.turn.source is Source.REPORTED


def _runs(entries: Sequence[Entry]) -> Iterator[list[tuple[float, Entry]]]:
    """Stretches over which the cube's clock is known, each timed from its own start."""
    run = [(0.0, entry) for entry in entries[:1]]
    for before, entry in pairwise(entries):
        interval = _interval(before, entry)
        if interval is None or abs(interval - (entry.ms - before.ms)) > MAX_DISAGREEMENT_MS:
            yield run
            run = [(0.0, entry)]
        else:
            run.append((run[-1][0] + interval, entry))
    if run:
        yield run


def _interval(before: Entry, entry: Entry) -> float | None:
    if before.turn is None or entry.turn is None:
        return None
    if before.turn.clock is None or entry.turn.clock is None:
        return entry.turn.interval
    return entry.turn.clock - before.turn.clock


def _slope(runs: list[list[tuple[float, float]]]) -> float:
    """By least squares, with one slope for all runs."""
    covariance = variance = 0.0
    for points in runs:
        mean_clock, mean_ms = map(fmean, zip(*points, strict=True))
        covariance += sum((clock - mean_clock) * (ms - mean_ms) for clock, ms in points)
        variance += sum((clock - mean_clock) ** 2 for clock, _ in points)
    return min(max(covariance / variance, 1 - MAX_DRIFT), 1 + MAX_DRIFT) if variance else 1.0
