"""The one ranking, which Progress, the timer, today's practice and the command all show."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from smartcube.algs.case import Case
from smartcube.analysis.advice.case_times import (
    CaseTimes,
    case_times,
    meetings_in,
)
from smartcube.analysis.advice.cases import failures, slow_cases, two_looks
from smartcube.analysis.advice.habits import long_cross, long_pauses, stops_in_steps, wasted_turns
from smartcube.analysis.advice.piece import (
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
    """By identity."""

    @property
    def why_none(self) -> str:
        if self.solves >= ENOUGH_SOLVES:
            return "No step or case stands out from the rest."
        needed = f"Advice needs {ENOUGH_SOLVES} solves with a smart cube's turns"
        return f"{needed}, and has {self.solves}."


def rank(
    digests: Iterable[tuple[Method | None, Digest]],
    options: Options,
    drilled: Mapping[Hashable, float],
) -> Ranking:
    """From solves in their order. `drilled` says when a case was first drilled, by its identity."""
    by_method = defaultdict(list)
    for method, digest in digests:
        if method:
            by_method[method].append(digest)
    solves = max(by_method.values(), key=len, default=[])
    meetings = meetings_in(solves)
    times = case_times(meetings, len(solves), drilled)
    if len(solves) < ENOUGH_SOLVES:
        return Ranking(len(solves), (), {key: it._replace(gain_ms=0) for key, it in times.items()})

    def title(case: Case) -> str:
        return case.full_title(options.scheme, options.buffers)

    solved = [digest for digest in solves if digest.solved]
    habits = [*two_looks(meetings, len(solves))]
    if len(solved) >= ENOUGH_SOLVES:
        for find in long_pauses, stops_in_steps, wasted_turns, long_cross:
            habits += find(solved)
    least = _LEAST_SHARE * median(digest.ms for digest in solves)
    advice = [it for it in habits if it.gain_ms > least]
    advice += (*slow_cases(times.values(), title), *failures(solves, title))
    advice.sort(key=lambda it: -it.gain_ms)
    return Ranking(len(solves), advice, times)
