"""Fits a cube's clock to the host's. A packet can be late but never early, so the line runs along
the underside of the arrivals, and those far above it have no say."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

MAX_DRIFT = 0.02
"""A steeper slope than this comes from delayed packets, not from a clock."""
JITTER_MS = 50
"""How much the delay varies from packet to packet on a sound link."""
OUTLIER_MS = 150
CHANCE = 0.75
"""By chance alone, some slope leaves only this share of the delay that the true one leaves."""


class Arrival(NamedTuple):
    clock: float
    ms: float


def fit_slope(runs: Sequence[Sequence[Arrival]]) -> float:
    """Host ms for each of the cube's: one slope for all runs, each with an offset of its own."""

    def lateness(slope: float) -> float:
        return fmean(min(delay, OUTLIER_MS) for run in runs for delay in delays(run, slope))

    edges = (slope for run in runs for slope in _hull_slopes(run) if abs(slope - 1) <= MAX_DRIFT)
    best = min(edges, key=lateness, default=None)
    return best if best and lateness(best) < CHANCE * lateness(1.0) else 1.0


def fit_offset(run: Sequence[Arrival], slope: float) -> float:
    return min(ms - slope * clock for clock, ms in run)


def delays(run: Sequence[Arrival], slope: float) -> list[float]:
    """How much later than the promptest each packet came."""
    offset = fit_offset(run, slope)
    return [ms - slope * clock - offset for clock, ms in run]


def _hull_slopes(run: Sequence[Arrival]) -> Iterator[float]:
    """The slope of each line that touches two arrivals and has none below it."""
    hull: list[Arrival] = []
    for point in sorted(run):
        if hull and point.clock == hull[-1].clock:
            continue
        while len(hull) > 1 and _slope(hull[-2], hull[-1]) >= _slope(hull[-1], point):
            hull.pop()
        hull.append(point)
    return (_slope(a, b) for a, b in pairwise(hull))


def _slope(a: Arrival, b: Arrival) -> float:
    return (b.ms - a.ms) / (b.clock - a.clock)
