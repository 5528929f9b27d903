"""Best, mean and averages, by the conventions of competitions and csTimer.

A time is a number of milliseconds. A DNF is infinite, so it sorts last and spoils any sum it is in.
"""

import math
from bisect import bisect_left, insort
from collections.abc import Sequence

from smartcube.solves.solve import Event

DNF = math.inf
AVERAGE_SIZES = (5, 12, 100)
MEAN_OF_THREE = 3
"""The one average that drops no solve."""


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
        self.sizes = (MEAN_OF_THREE,) if event is Event.BLINDFOLD else AVERAGE_SIZES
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


def _least(times: Sequence[float | None]) -> float | None:
    return min([time for time in times if time is not None], default=None)


def _mean(times: Sequence[float]) -> float:
    """Of times with any DNF last. Rounded to a hundredth of a second, halves going up."""
    if times[-1] == DNF:
        return DNF
    return (sum(times) + 5 * len(times)) // (10 * len(times)) * 10
