"""Advice on cases: those that are slow, that fail, or that take two looks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import log
from statistics import median

from smartcube.algs.case import LAST_LAYER_KINDS, Case, CaseKind
from smartcube.analysis.advice.case_times import (
    CaseTimes,
    Meeting,
    length_of,
    takes_two_looks,
    typical,
)
from smartcube.analysis.advice.piece import (
    Advice,
    AdviceKind,
    is_surely_more,
)
from smartcube.analysis.digest import Digest
from smartcube.cube.words import counted, listed
from smartcube.solves.text import format_seconds

_ALONE_MS = 25
"""Slow cases that would each gain less are advised together."""
_TO_START_WITH, _NAMED, _WORTH_A_WORD_MS = 7, 3, 100


def slow_cases(times: Iterable[CaseTimes], title: Callable[[Case], str]) -> Iterator[Advice]:
    slow = sorted((it for it in times if it.gain_ms), key=lambda it: (it.case.kind, -it.gain_ms))
    for kind, of_kind in groupby(slow, lambda it: it.case.kind):
        each = list(of_kind)
        small = [it for it in each[1:] if it.gain_ms < _ALONE_MS]
        together = small if len(small) > 1 else []
        yield from (_slow_case(it, title(it.case)) for it in each if it not in together)
        if together:
            cases = tuple(it.case for it in together)
            evidence = _against(typical(it.ms for it in together), together[0].usual_ms or 0, kind)
            gain = sum(it.gain_ms for it in together)
            headline = f"{_some_of(cases, title)} are slow"
            yield Advice(AdviceKind.CASE, gain, headline, f"{evidence}.", cases)


def _slow_case(times: CaseTimes, title: str) -> Advice:
    kind, headline = AdviceKind.CASE, f"{title} is slow"
    compared = times.ms, times.usual_ms or 0
    if 2 * (times.recognition_ms - times.usual_recognition_ms) > compared[0] - compared[1]:
        kind, headline = AdviceKind.RECOGNITION, f"{title} is slow to recognise"
        compared = times.recognition_ms, times.usual_recognition_ms
    evidence = f"{_against(*compared, times.case.kind)}, in {counted(times.met, 'solve')}."
    return Advice(kind, times.gain_ms, headline, since_drilled(times) or evidence, (times.case,))


def _against(ms: float, usual_ms: float, kind: CaseKind) -> str:
    return f"{format_seconds(ms)}, against {format_seconds(usual_ms)} for {_others_of(kind)}"


def _some_of(cases: Sequence[Case], title: Callable[[Case], str]) -> str:
    if len(cases) <= _NAMED:
        return listed(map(title, cases))
    return listed([*map(title, cases[: _NAMED - 1]), f"{len(cases) - _NAMED + 1} more"])


def failures(solves: Sequence[Digest], title: Callable[[Case], str]) -> Iterator[Advice]:
    """A failure costs its whole attempt. It is forgiven once the case has gone right in another."""
    lost: dict[str, list[int]] = {}
    for digest in solves:
        for timing in digest.timings:
            lost.pop(timing.case, None)
        if digest.failed_letters and Case.named(digest.failed_case):
            lost.setdefault(digest.failed_case, []).append(digest.ms)
    worst = sorted(lost, key=lambda name: len(lost[name]))[::-1]
    if cases := tuple(filter(None, map(Case.named, worst))):
        # One failure may be luck, and counts for half.
        gain = sum(sum(each) * len(each) / (len(each) + 1) for each in lost.values()) / len(solves)
        spoiled = counted(sum(map(len, lost.values())), "attempt")
        evidence = f"{spoiled} of {len(solves):,} first went wrong there."
        yield Advice(AdviceKind.FAILURE, gain, f"{_some_of(cases, title)} failed", evidence, cases)


def two_looks(meetings: Mapping[Case, Sequence[Meeting]], solves: int) -> Iterator[Advice]:
    """Against the case's own algorithm, at the pace of those that take one look."""
    for kind in LAST_LAYER_KINDS:
        met = [(case, it.timing) for case in meetings if case.kind is kind for it in meetings[case]]
        twice = [(case, it) for case, it in met if takes_two_looks(case, it)]
        once = [it for case, it in met if not takes_two_looks(case, it)]
        if not is_surely_more([log(it.ms) for _, it in twice], [log(it.ms) for it in once]):
            continue
        pace = median(it.execution_ms / max(1, it.move_count) for it in once)
        gains: dict[Case, float] = defaultdict(float)
        for case, timing in twice:
            gains[case] += timing.execution_ms - pace * (length_of(case) + 1)
        counts = Counter(case for case, _ in twice)
        unknown = [case for case in gains if 2 * counts[case] > len(meetings[case])]
        if cases := tuple(sorted(unknown, key=lambda case: -gains[case])[:_TO_START_WITH]):
            share = round(10 * len(twice) / len(met))
            often = f"{share} solves of 10" if share > 1 else f"{len(twice)} solves of {len(met)}"
            evidence = f"In {often}. Start with {counted(len(cases), 'case')}."
            gain = sum(gains[case] for case in unknown) / solves
            headline = f"You take two looks at {kind.upper()}"
            yield Advice(AdviceKind.LOOKS, gain, headline, evidence, cases)


def since_drilled(times: CaseTimes) -> str:
    if times.before_ms is None:
        return ""
    before, now = format_seconds(times.before_ms), format_seconds(times.ms)
    return f"It was {before} before you drilled it, and is {now} now."


def over_usual(times: CaseTimes, ms: float | None = None) -> str:
    """Of a slow case: its typical time, or else this one, against the usual."""
    over = (times.ms if ms is None else ms) - (times.usual_ms or 0)
    is_slow = times.gain_ms > 0 and over >= _WORTH_A_WORD_MS
    return f"{format_seconds(over)} more than {_others_of(times.case.kind)}." if is_slow else ""


def _others_of(kind: CaseKind) -> str:
    plural = {CaseKind.PARITY: "parities", CaseKind.TWIST: "twists", CaseKind.FLIP: "flips"}
    return (
        f"your other {kind.upper() + 's' if kind in LAST_LAYER_KINDS else plural.get(kind, kind)}"
    )
