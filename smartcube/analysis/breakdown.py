"""Where the time of many solves goes: to which steps, and to which cases."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from smartcube.algs.case import Case
from smartcube.analysis.digest import Digest
from smartcube.analysis.result import Method

MOST_POINTS = 60
"""A trend with more is halved, so that it has 30 to 60 however many solves there are."""
_ENOUGH_FOR_A_CHANGE = 6


class Tally(Struct):
    """Sums, for a step or a case."""

    count: int = 0
    recognition_ms: int = 0
    execution_ms: int = 0
    moves: int = 0
    failures: int = 0
    letters: str = ""
    step: str = ""

    @property
    def ms(self) -> int:
        return self.recognition_ms + self.execution_ms

    @property
    def mean_ms(self) -> float | None:
        return self.ms / self.count if self.count else None


class TrendPoint(Struct):
    """Some solves in a row, and their time in each step."""

    solves: int
    ms: Counter[str]


class Breakdown:
    """Of the solves by one method. Steps are of the solved ones, and cases of failures too."""

    def __init__(self) -> None:
        self.attempts = self.solved = 0
        self.steps: dict[str, Tally] = defaultdict(Tally)
        self.cases: dict[str, Tally] = defaultdict(Tally)
        """By the case as an analysis gives it."""
        self.trend: list[TrendPoint] = []
        self._solves_a_point = 1

    def add(self, digest: Digest) -> None:
        self.attempts += 1
        point = self._open_point() if digest.solved else None
        for timing in digest.timings:
            tallies = []
            if point:
                point.ms[timing.step] += timing.ms
                tallies.append(self.steps[timing.step])
            if timing.case:
                tallies.append(case := self.cases[timing.case])
                case.letters, case.step = timing.letters, timing.step
            for tally in tallies:
                tally.count += 1
                tally.recognition_ms += timing.recognition_ms
                tally.execution_ms += timing.execution_ms
                tally.moves += timing.move_count
        if failed := Case.named(digest.failed_case):
            case = self.cases[digest.failed_case]
            case.letters, case.step = digest.failed_letters, case.step or failed.kind
            case.failures += 1

    def mean_ms(self, step: str) -> float:
        """For each solved solve, all of its algorithms of that kind together."""
        return self.steps[step].ms / self.solved if step in self.steps else 0

    def change_ms(self, step: str) -> float | None:
        """From the earlier half of the solves to the later."""
        if self.solved < _ENOUGH_FOR_A_CHANGE:
            return None
        middle = len(self.trend) // 2
        earlier, later = (
            sum(point.ms[step] for point in half) / sum(point.solves for point in half)
            for half in (self.trend[:middle], self.trend[middle:])
        )
        return later - earlier

    def _open_point(self) -> TrendPoint:
        """The point that one more solve goes into."""
        trend = self.trend
        if len(trend) == MOST_POINTS and trend[-1].solves == self._solves_a_point:
            pairs = zip(trend[::2], trend[1::2], strict=True)
            trend[:] = [TrendPoint(a.solves + b.solves, a.ms + b.ms) for a, b in pairs]
            self._solves_a_point *= 2
        if not trend or trend[-1].solves == self._solves_a_point:
            trend.append(TrendPoint(0, Counter()))
        trend[-1].solves += 1
        self.solved += 1
        return trend[-1]


Breakdowns = dict[Method | None, Breakdown]
"""The commonest method first. Under None are the solves that could not be split."""


def break_down(digests: Iterable[tuple[Method | None, Digest]]) -> Breakdowns:
    """Of solves in their order, in memory that does not grow with their number."""
    found: Breakdowns = defaultdict(Breakdown)
    for method, digest in digests:
        found[method].add(digest)
    return dict(sorted(found.items(), key=lambda item: -item[1].attempts))
