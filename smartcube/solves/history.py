"""A run of solves of one event, with the statistics of those that count."""

from collections.abc import Iterable, Sequence
from itertools import compress

from smartcube.solves.solve import Event, Penalty, Reason
from smartcube.solves.statistics import Statistics, single

Score = tuple[int, int, str, bool, str | None]
"""A solve's id, its ms, its penalty, whether it counts, and the reason why it might not."""

_PENALTIES = {penalty.value: penalty for penalty in Penalty}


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
