"""What some solves say of each case: its time, whether that is slow, and how it is turned.

Times are compared as logarithms, so that one lock-up does not make a case slow.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from math import exp, log, sqrt
from statistics import NormalDist, fmean, median
from typing import NamedTuple

from smartcube.algs.case import Case, CaseKind
from smartcube.algs.sheet import built_in
from smartcube.analysis.digest import Digest, StepTiming
from smartcube.cube.alg import stm
from smartcube.solves.statistics import ENOUGH_TIMES

LUCK = 0.001
"""How often any of a kind's cases may be called slow when none is."""
_WORTH_SAYING = 1.1
"""Times the usual."""
_LEAST_SPREAD = 0.05
"""Nobody's hands repeat a time more closely than this."""
_TOP_TURNS = 3
"""That may come before and after an algorithm, without making it a longer one."""
_LATEST = 10
"""An algorithm is noticed if it was turned in most of these many meetings with its case."""


Drilled = Mapping[Hashable, Sequence[float]]
"""By a case's identity, the days on which it was drilled, in order."""


class Meeting(NamedTuple):
    solve_id: int
    date: float
    timing: StepTiming


class CaseTimes(NamedTuple):
    case: Case
    met: int
    ms: float
    """Its typical time. If it was met enough before and after a drill, then since that."""
    recognition_ms: float
    before_ms: float | None
    """Its typical time until then."""
    noticed: str
    """The algorithm that the person mostly turns for it, if there is one."""
    usual_ms: float | None = None
    """Of the cases of its kind that are not slow, if enough have been met."""
    usual_recognition_ms: float = 0
    gain_ms: float = 0
    """For a mean solve, if it took the usual time. Nothing, unless it is surely slow."""


def meetings_in(digests: Iterable[Digest]) -> dict[Case, list[Meeting]]:
    by_name = defaultdict(list)
    for digest in digests:
        for timing in digest.timings:
            if timing.case and timing.ms > 0:
                by_name[timing.case].append(Meeting(digest.solve_id, digest.date, timing))
    return {case: met for name, met in by_name.items() if (case := Case.named(name))}


def case_times(
    meetings: Mapping[Case, Sequence[Meeting]], solves: int, drilled: Drilled
) -> dict[Hashable, CaseTimes]:
    """By identity."""
    kinds: dict[CaseKind, dict[Case, Sequence[Meeting]]] = defaultdict(dict)
    for case, met in meetings.items():
        kinds[case.kind][case] = met
    found = (times for cases in kinds.values() for times in _of_one_kind(cases, solves, drilled))
    return {times.case.identity: times for times in found}


def takes_two_looks(case: Case, timing: StepTiming) -> bool:
    """Some algorithms, such as Y's, restore the first two layers half-way."""
    if timing.looks < 2:
        return False
    is_longer = timing.move_count - timing.wasted > length_of(case) + _TOP_TURNS
    return is_longer or timing.stopped_ms > 0


@cache
def length_of(case: Case) -> int:
    return stm(built_in()[case].alg.moves)


def typical(times: Iterable[float]) -> float:
    """The geometric mean."""
    return exp(fmean([log(max(1, ms)) for ms in times]))


def _of_one_kind(
    meetings: Mapping[Case, Sequence[Meeting]], solves: int, drilled: Drilled
) -> Iterator[CaseTimes]:
    found = [_times_of(case, met, drilled.get(case.identity, ())) for case, met in meetings.items()]
    if len(found) < ENOUGH_TIMES:
        yield from found
        return
    logs = {case: [log(it.timing.ms) for it in met] for case, met in meetings.items()}
    usual_log, slow = _usual_and_slow(logs)
    ordinary = (it for case, met in meetings.items() if case not in slow for it in met)
    usual, recognition = exp(usual_log), median(it.timing.recognition_ms for it in ordinary)
    for times in found:
        gain = 0.0
        if times.case in slow and times.ms > _WORTH_SAYING * usual:
            # The less sure it is, the more of the difference is put down to luck.
            gain = (times.ms - usual) * (1 - 1 / slow[times.case] ** 2) * times.met / solves
        yield times._replace(usual_ms=usual, usual_recognition_ms=recognition, gain_ms=gain)


def _usual_and_slow(logs: Mapping[Case, Sequence[float]]) -> tuple[float, dict[Case, float]]:
    """The middle of the cases that are not slow, and the others' standard errors over that."""
    means = {case: fmean(each) for case, each in logs.items()}
    total = sum(map(len, logs.values()))
    repeats = max(1, total - len(logs))
    squares = sum((value - means[case]) ** 2 for case, each in logs.items() for value in each)
    spread = max(_LEAST_SPREAD, sqrt(squares / repeats))
    sure = -NormalDist().inv_cdf(LUCK / len(logs))
    sure *= 1 + (sure**2 + 1) / (4 * repeats)  # Student's correction, since the spread is a guess.
    # The middle has an error of its own.
    errors = {case: spread * sqrt(1 / len(each) + 2 / total) for case, each in logs.items()}
    often = [case for case, each in logs.items() if len(each) >= ENOUGH_TIMES]
    slow: dict[Case, float] = {}
    while True:
        usual = median(means[case] for case in logs if case not in slow for _ in logs[case])
        over = {case: (means[case] - usual) / errors[case] for case in often}
        before, slow = slow, {case: each for case, each in over.items() if each > sure}
        if slow.keys() == before.keys():
            return usual, slow


def _times_of(case: Case, met: Sequence[Meeting], drilled: Sequence[float]) -> CaseTimes:
    now, before = [it.timing for it in met], None
    for date in drilled:
        earlier = sum(it.date < date for it in met)
        if ENOUGH_TIMES <= earlier <= len(met) - ENOUGH_TIMES:
            now, before = now[earlier:], typical(it.ms for it in now[:earlier])
            break
    latest = ["" if takes_two_looks(case, it) else it.algorithm for *_, it in met[-_LATEST:]]
    [(commonest, turned)] = Counter(latest).most_common(1)
    noticed = commonest if turned > 1 and 2 * turned >= len(latest) else ""
    recognition = median(it.recognition_ms for it in now)
    ms = typical(it.ms for it in now)
    return CaseTimes(case, len(met), ms, recognition, before, noticed)
