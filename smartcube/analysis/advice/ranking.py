"""The one ranking, which Progress, the timer, today's practice and the command all show."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from smartcube.algs.case import Case, by_identity
from smartcube.analysis.advice.case_times import (
    CaseTimes,
    Drilled,
    case_times,
    meetings_in,
)
from smartcube.analysis.advice.cases import failures, slow_cases, two_looks
from smartcube.analysis.advice.habits import long_cross, long_pauses, stops_in_steps, wasted_turns
from smartcube.analysis.advice.result import (
    ENOUGH_SOLVES,
    Advice,
)
from smartcube.analysis.digest import Digest
from smartcube.analysis.result import Method
from smartcube.solver.plan import Options

LATEST_SOLVES = 1000
"""Advice is about how the person solves now, so it looks no further back."""
_LEAST_SHARE = 0.005
"""Of a solve's time. A habit that costs less is not worth a word."""


class Ranking(NamedTuple):
    solves: int = 0
    """Those that it rests on: the latest, by the commonest method."""
    advice: Sequence[Advice] = ()
    """The largest gain first."""
    cases: Mapping[Hashable, CaseTimes] = {}
    """By identity, like `last_met`."""
    last_met: Mapping[Hashable, float] = {}
    """The date of the latest solve that had a case, or failed at it."""
    finished: int = 0

    @property
    def why_none(self) -> str:
        if self.finished >= ENOUGH_SOLVES:
            return "No step or case stands out from the rest."
        needed = f"Advice needs {ENOUGH_SOLVES} finished solves with steps"
        return f"{needed}, and has {self.finished}."


def rank(
    digests: Iterable[tuple[Method | None, Digest]],
    options: Options,
    drilled: Drilled,
) -> Ranking:
    """From solves in their order."""
    by_method = defaultdict(list)
    for method, digest in digests:
        if method and any(timing.ms for timing in digest.timings):
            by_method[method].append(digest)
    solves = max(by_method.values(), key=len, default=[])
    meetings = meetings_in(solves)
    times = case_times(meetings, len(solves), drilled)
    solved = [digest for digest in solves if digest.solved]
    if len(solves) < ENOUGH_SOLVES:
        unjudged = {key: it._replace(gain_ms=0) for key, it in times.items()}
        return Ranking(len(solves), (), unjudged, finished=len(solved))

    def title(case: Case) -> str:
        return case.full_title(options.scheme, options.buffers)

    habits = [*two_looks(meetings, len(solves))]
    if len(solved) >= ENOUGH_SOLVES:
        for find in long_pauses, stops_in_steps, wasted_turns, long_cross:
            habits += find(solved)
    least = _LEAST_SHARE * median(digest.ms for digest in solves)
    advice = [it for it in habits if it.gain_ms > least]
    advice += (*slow_cases(times.values(), title), *failures(solves, title))
    advice.sort(key=lambda it: -it.gain_ms)
    last_met = by_identity({case.key: met[-1].date for case, met in meetings.items()})
    for identity, date in by_identity({it.failed_case: it.date for it in solves}).items():
        last_met[identity] = max(date, last_met.get(identity, 0))
    return Ranking(len(solves), advice, times, last_met, len(solved))
