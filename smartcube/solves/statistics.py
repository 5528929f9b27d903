"""Best, mean and averages, by the conventions of competitions and csTimer.

A time is a number of milliseconds. A DNF is infinite, so it sorts last and spoils any sum it is in.
"""

import math
from bisect import bisect_left, insort
from collections.abc import Sequence

DNF = math.inf
AVERAGE_SIZES = (5, 12, 100)


def single(result: int | None) -> float:
    """A solve's result as it counts: cut to a hundredth of a second."""
    return DNF if result is None else result - result % 10


def average(singles: Sequence[float]) -> float:
    """The mean without the best and the worst 5%, which is at least one solve at each end."""
    trim = _trim(len(singles))
    return _mean(sorted(singles)[trim:-trim])


def rolling_averages(singles: Sequence[float], size: int) -> list[float | None]:
    """The average that ends at each solve, or None where there are too few before it."""
    window = sorted(singles[: size - 1])
    averages: list[float | None] = [None] * len(window)
    counting = slice(_trim(size), -_trim(size))
    for oldest, newest in zip(singles, singles[size - 1 :], strict=False):
        insort(window, newest)
        averages.append(_mean(window[counting]))
        del window[bisect_left(window, oldest)]
    return averages


class Statistics:
    """Of singles given oldest first. A figure is None while there are too few solves for it."""

    def __init__(self, singles: Sequence[float]) -> None:
        self.singles = singles
        self.finished = [time for time in singles if time != DNF]
        self.dnfs = len(singles) - len(self.finished)
        self.best = min(singles, default=None)
        self.mean = _mean(self.finished) if self.finished else self.best
        """Of the finished solves."""
        self.averages = {size: rolling_averages(singles, size) for size in AVERAGE_SIZES}

    def current_average(self, size: int) -> float | None:
        return self.averages[size][-1] if self.singles else None

    def best_average(self, size: int) -> float | None:
        return min((time for time in self.averages[size] if time is not None), default=None)


def _trim(size: int) -> int:
    return math.ceil(size / 20)


def _mean(times: Sequence[float]) -> float:
    """Of times with any DNF last. Rounded to a hundredth of a second, halves going up."""
    if times[-1] == DNF:
        return DNF
    return (sum(times) + 5 * len(times)) // (10 * len(times)) * 10
