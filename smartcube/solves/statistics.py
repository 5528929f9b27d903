"""Best, mean and averages, by the conventions of competitions and csTimer.

A time is a number of milliseconds. A DNF is infinite, so it sorts last and spoils any sum it is in.
"""

import math
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress
from statistics import median

from smartcube.solves.solve import Event, Penalty, Reason

DNF = math.inf
AVERAGE_SIZES = (5, 12, 100)
ENOUGH_TIMES = 3
"""Fewer say nothing of what is usual."""
MEAN_OF_THREE = 3
"""The one average that drops no solve."""
Score = tuple[int, int, str, bool, str | None]
"""A solve's id, its ms, its penalty, whether it counts, and the reason why it might not."""
_PENALTIES = {penalty.value: penalty for penalty in Penalty}


def single(result: int | None) -> float:
    """A solve's result as it counts: cut to a hundredth of a second."""
    return DNF if result is None else result - result % 10


def average_name(size: int) -> str:
    return "mo3" if size == MEAN_OF_THREE else f"ao{size}"


def rolling_averages(singles: Sequence[float], size: int) -> list[float | None]:
    """The average that ends at each solve, or None where there are too few before it.

    It is the mean without the best and the worst 5%, which is at least one solve at each end.
    """
    window = sorted(singles[: size - 1])
    averages: list[float | None] = [None] * len(window)
    trim = 0 if size == MEAN_OF_THREE else math.ceil(size / 20)
    kept, last = size - 2 * trim, size - trim - 1
    for oldest, newest in zip(singles, singles[size - 1 :], strict=False):
        insort(window, newest)
        # This is `_mean`, spelled out because History waits for three of these a solve.
        if window[last] == DNF:
            averages.append(DNF)
        else:
            averages.append((sum(window[trim : last + 1]) + 5 * kept) // (10 * kept) * 10)
        del window[bisect_left(window, oldest)]
    return averages


class Statistics:
    """Of one event's singles, oldest first. A figure is None while there are too few for it."""

    def __init__(self, singles: Sequence[float], event: Event = Event.TWO_HANDED) -> None:
        self.singles = singles
        self.event = event
        self.sizes = (MEAN_OF_THREE, 5) if event is Event.BLINDFOLD else AVERAGE_SIZES
        """Of the averages by which this event is judged."""
        self.finished = [time for time in singles if time != DNF]
        self.dnfs = len(singles) - len(self.finished)
        self.success_rate = len(self.finished) / len(singles) if singles else None
        self.best = min(singles, default=None)
        self.mean = _mean(self.finished) if self.finished else self.best
        """Of the finished solves."""
        self._averages: dict[int, list[float | None]] = {}

    def averages(self, size: int) -> list[float | None]:
        """The one that ends at each solve."""
        if size not in self._averages:
            self._averages[size] = rolling_averages(self.singles, size)
        return self._averages[size]

    def current_average(self, size: int) -> float | None:
        return rolling_averages(self.singles[-size:], size)[-1] if self.singles else None

    def best_average(self, size: int) -> float | None:
        return _least(self.averages(size))

    def new_bests(self) -> dict[str, float]:
        """The figures, such as `single` and `ao5`, in which the last solve beat an earlier best."""
        figures: dict[str, Sequence[float | None]] = {"single": self.singles}
        figures |= {average_name(size): self.averages(size) for size in self.sizes}
        bests = {}
        for name, times in figures.items():
            before = _least(times[:-1])
            if before is not None and (latest := times[-1]) is not None and latest < before:
                bests[name] = latest
        return bests


def usual_times(cases: Iterable[tuple[str, float]]) -> dict[str, float]:
    """From each case's kind and typical time: for each kind with enough cases, their median."""
    times = defaultdict(list)
    for kind, ms in cases:
        times[kind].append(ms)
    return {kind: median(each) for kind, each in times.items() if len(each) >= ENOUGH_TIMES}


def _least(times: Sequence[float | None]) -> float | None:
    return min([time for time in times if time is not None], default=None)


def _mean(times: Sequence[float]) -> float:
    """Of times with any DNF last. Rounded to a hundredth of a second, halves going up."""
    if times[-1] == DNF:
        return DNF
    return (sum(times) + 5 * len(times)) // (10 * len(times)) * 10


class History:
    """Oldest first. Practice is listed, but is in none of the `statistics`."""

    def __init__(self, scores: Sequence[Score] = (), event: Event = Event.TWO_HANDED) -> None:
        self.event = event
        self.ids = tuple([score[0] for score in scores])
        self.singles = [single(_PENALTIES[score[2]].applied_to(score[1])) for score in scores]
        self.counting = [score[3] for score in scores]
        self.statistics = self._statistics_of(self.counting)
        self.guided = self._statistics_of([score[4] == Reason.GUIDED for score in scores])
        """Guided solves have statistics of their own."""
        self._averages: dict[int, list[float | None]] = {}

    def averages(self, size: int) -> list[float | None]:
        """The one that ends at each solve, and None at those that do not count."""
        if size not in self._averages:
            averages = self.statistics.averages(size)
            if len(averages) < len(self.counting):
                remaining = iter(averages)
                averages = [next(remaining) if counts else None for counts in self.counting]
            self._averages[size] = averages
        return self._averages[size]

    def _statistics_of(self, chosen: Iterable[bool]) -> Statistics:
        return Statistics(list(compress(self.singles, chosen)), self.event)
