"""Says when each turn was made, and how sure that is.

A turn is timed by the cube's clock, fitted to the host's; failing that by its packet's arrival;
failing that by a guess, between what is known to have come before it and after it.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from math import inf
from statistics import fmean, median
from typing import NamedTuple

from smartcube.cube.geometry import FACES
from smartcube.tracking.log import Entry, Source

MAX_DISAGREEMENT_MS = 5000
"""No packet is this late: the cube's clock has gone round or started again."""
PAIR_MS, TRIPLE_MS = 8, 20
"""Hands make no two turns this close together, except the halves of a slice, and no three."""
REPLY_MS = 150
ENOUGH_ARRIVALS = 3
"""Of this many packets that could each be late, the promptest is taken to be on time."""
GUESSED_INTERVAL_MS = 250
UNBOUNDED_MS = 60_000
"""The error of a guess with nothing known on one side of it."""
Run = dict[int, float]
"""Entries that one stretch of the cube's clock ties together: their readings, by index."""
MAX_DRIFT = 0.02
"""A steeper slope than this comes from delayed packets, not from a clock."""
JITTER_MS = 50
"""How much the delay varies from packet to packet on a sound link."""
OUTLIER_MS = 150
CHANCE = 0.75
"""By chance alone, some slope leaves only this share of the delay that the true one leaves."""


class Timed(NamedTuple):
    ms: float
    is_estimated: bool
    error_ms: float
    """How far off `ms` may be. The time between two entries is good to the sum of theirs."""


def fit_times(entries: Sequence[Entry]) -> list[Timed]:
    """When each entry happened, on the host's clock.

    For a solve, pass its own entries: those from before it are not needed, and do no harm.
    A restored turn's `Entry.ms` only keeps the log in order, and may be a whole look too early.
    """
    clumped = _clumped(entries)
    measured = _measure(entries, clumped)
    earliest, latest = _bounds(entries, measured, clumped)
    times = dict(measured)

    def between_bounds(at: int, ms: float, is_estimated: bool) -> Timed:
        ms = min(max(ms, earliest[at]), latest[at])
        error = max(abs(ms - earliest[at]), latest[at] - ms) + JITTER_MS
        return Timed(ms, is_estimated, min(error, UNBOUNDED_MS))

    for at in clumped - measured.keys():
        times[at] = between_bounds(at, entries[at].ms, is_estimated=False)
    untimed = [at for at in range(len(entries)) if at not in times]
    for _, group in groupby(enumerate(untimed), key=lambda pair: pair[1] - pair[0]):
        block = [at for _, at in group]
        room = max(0.0, latest[block[-1]] - earliest[block[0]])
        step = min(GUESSED_INTERVAL_MS, room / (len(block) + 1))
        # A pause comes before a run of turns more often than inside it, so count back if we can.
        neighbour = next((at for at in (block[-1] + 1, block[0] - 1) if at in times), None)
        for at in block:
            if neighbour is None:
                guess = entries[at].ms
            else:
                guess = times[neighbour].ms + step * (at - neighbour)
            times[at] = between_bounds(at, guess, is_estimated=True)
    for at, since in _before_gaps(entries):
        times[at] = times[at]._replace(error_ms=times[at].error_ms + entries[at].ms - since)
    return list(accumulate((times[at] for at in range(len(entries))), _not_before))


def _before_gaps(entries: Sequence[Entry]) -> Iterator[tuple[int, float]]:
    """Turns that were logged before a gap but may have come after it, and when it can have begun.

    Such a turn is no sure start of a solve.
    """
    since = inf
    for at, entry in reversed(list(enumerate(entries))):
        if entry.turn is None and entry.unmade_ms > -inf:
            since = entry.unmade_ms
        elif entry.ms > since:
            yield at, since


def _not_before(before: Timed, time: Timed) -> Timed:
    pushed = max(0.0, before.ms - time.ms)
    return Timed(time.ms + pushed, time.is_estimated, time.error_ms + pushed)


def _measure(entries: Sequence[Entry], clumped: set[int]) -> dict[int, Timed]:
    """The times that rest on a prompt packet: the turn's own, or one that the clock ties it to."""
    doubtful = clumped | _polled(entries)
    fits: list[tuple[Run, list[Arrival]]] = []
    for run in _runs(entries):
        arrived = [at for at in run if _has_arrived(entries[at])]
        if len(arrived) >= ENOUGH_ARRIVALS or not doubtful.issuperset(arrived):
            fits.append((run, [Arrival(run[at], entries[at].ms) for at in arrived]))
    slope = fit_slope([arrivals for _, arrivals in fits])
    times = {}
    for run, arrivals in fits:
        offset, error = fit_offset(arrivals, slope), JITTER_MS + median(delays(arrivals, slope))
        for at, clock in run.items():
            ms = offset + slope * clock
            # A damaged reading can put a restored turn before a snapshot that shows it unmade.
            too_early = 0 if _has_arrived(entries[at]) else entries[at].unmade_ms - REPLY_MS - ms
            times[at] = Timed(ms, False, error + max(0, too_early))
    return times


def _bounds(
    entries: Sequence[Entry], measured: dict[int, Timed], clumped: set[int]
) -> tuple[list[float], list[float]]:
    """The earliest and the latest that each entry can have happened."""
    earliest, latest = [], []
    for at, entry in enumerate(entries):
        if at in measured:
            earliest.append(measured[at].ms)
            latest.append(measured[at].ms)
        else:
            # What held up a clump may have held up the snapshot before it too.
            earliest.append(-inf if at in clumped else entry.unmade_ms)
            latest.append(entry.ms if _has_arrived(entry) else entry.made_ms)
    return list(accumulate(earliest, max)), list(accumulate(reversed(latest), min))[::-1]


def _has_arrived(entry: Entry) -> bool:
    turn = entry.turn
    return turn is not None and turn.source is Source.REPORTED and turn.ms is not None


def _clumped(entries: Sequence[Entry]) -> set[int]:
    """Turns that arrived faster than hands could make them, and so were held up on the way."""
    ms = {at: entry.ms for at, entry in enumerate(entries) if _has_arrived(entry)}
    faces = {at: FACES.index(e.turn.move.face) for at, e in enumerate(entries) if e.turn}
    arrived = list(ms)
    clumped = set()
    for first, second in pairwise(arrived):
        is_slice = abs(faces[first] - faces[second]) == len(FACES) // 2
        if ms[second] - ms[first] < PAIR_MS and not is_slice:
            clumped.add(first)
    for first, second, third in zip(arrived, arrived[1:], arrived[2:], strict=False):
        if ms[third] - ms[first] < TRIPLE_MS:
            clumped |= {first, second, third}
    return clumped


def _polled(entries: Sequence[Entry]) -> set[int]:
    """Turns that may have been made long before the answer that told of them."""
    polled = {at for at, entry in enumerate(entries) if entry.turn and entry.turn.is_polled}
    # If the same state came again at once, that was the answer, and the turn had come unasked.
    return polled - {
        at
        for at, (entry, after) in enumerate(pairwise(entries))
        if 0 <= after.unmade_ms - entry.ms < REPLY_MS
    }


def _runs(entries: Sequence[Entry]) -> list[Run]:
    """Every entry is in one run, if need be alone."""
    runs: list[Run] = []
    by_clock: Run = {}
    by_interval: Run = {}
    for at, entry in enumerate(entries):
        turn = entry.turn
        if turn and turn.clock is not None:
            run, reading = by_clock, turn.clock
        elif turn and turn.interval is not None and at - 1 in by_interval:
            run, reading = by_interval, by_interval[at - 1] + turn.interval
        else:
            run, reading = {}, 0.0
        if not run or _disagrees(run, entries, entry, reading):
            run = {}
            runs.append(run)
        run[at] = reading
        by_interval = run
        if turn and turn.clock is not None:
            by_clock = run
    return runs


def _disagrees(run: Run, entries: Sequence[Entry], entry: Entry, reading: float) -> bool:
    """Whether the cube's clock and the host's have parted since the run's last known time."""
    if entry.turn is None or entry.turn.ms is None:
        return False
    for at in reversed(run):
        if (turn := entries[at].turn) and turn.ms is not None:
            return abs((entry.turn.ms - turn.ms) - (reading - run[at])) > MAX_DISAGREEMENT_MS
    return False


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
