"""Advice on cases: those that are slow, that fail, or that take two looks."""

from collections import defaultdict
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
from smartcube.analysis.advice.result import (
    EXAMPLES,
    LONGEST_WAIT_MS,
    Advice,
    AdviceKind,
    SolveStep,
    is_surely_more,
)
from smartcube.analysis.digest import Digest
from smartcube.cube.words import counted, some_of
from smartcube.solves.statistics import ENOUGH_TIMES
from smartcube.solves.text import format_seconds

_SMALL_GAIN_MS = 25
"""Slow cases that would each gain less are advised together."""
_TO_START_WITH, _NAMED, _WORTH_A_WORD_MS = 7, 3, 100


def slow_cases(times: Iterable[CaseTimes], title: Callable[[Case], str]) -> Iterator[Advice]:
    slow = sorted((it for it in times if it.gain_ms), key=lambda it: (it.case.kind, -it.gain_ms))
    for kind, of_kind in groupby(slow, lambda it: it.case.kind):
        each = list(of_kind)
        small = [it for it in each[1:] if it.gain_ms < _SMALL_GAIN_MS]
        together = small if len(small) > 1 else []
        yield from (_slow_case(it, title(it.case)) for it in each if it not in together)
        if together:
            cases = tuple(it.case for it in together)
            evidence = _against(typical(it.ms for it in together), together[0].usual_ms or 0, kind)
            gain = sum(it.gain_ms for it in together)
            headline = f"{some_of(list(map(title, cases)), _NAMED)} are slow"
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
        yield Advice(
            AdviceKind.FAILURE,
            gain,
            f"You failed at {some_of(list(map(title, cases)), _NAMED)}",
            evidence,
            cases,
        )


def two_looks(meetings: Mapping[Case, Sequence[Meeting]], solves: int) -> Iterator[Advice]:
    """Against the built-in algorithm, at the person's pace.

    It names cases only if two looks are surely slow and go by the case. Else it has examples.
    """
    for kind in LAST_LAYER_KINDS:
        of_kind = {case: met for case, met in meetings.items() if case.kind is kind}
        met = [(case, it) for case, each in of_kind.items() for it in each]
        twice = [(case, it) for case, it in met if takes_two_looks(case, it.timing)]
        once = [(case, it) for case, it in met if not takes_two_looks(case, it.timing)]
        is_sure = is_surely_more(*([log(it.timing.ms) for _, it in each] for each in (twice, once)))
        if not (is_sure or len(twice) > max(len(once), ENOUGH_TIMES)):
            continue
        pace = median(
            it.timing.turning_ms / max(1, it.timing.move_count) for _, it in once or twice
        )
        lost = defaultdict(list)
        for case, it in twice:
            over = it.timing.execution_ms - pace * (length_of(case) + 1)
            lost[case].append(min(over, LONGEST_WAIT_MS))
        unknown = [case for case in lost if 2 * len(lost[case]) > len(of_kind[case])]
        cases = tuple(sorted(unknown, key=lambda case: -sum(lost[case]))[:_TO_START_WITH])
        advice = Advice(
            AdviceKind.LOOKS,
            sum(sum(lost[case]) for case in unknown) / solves,
            f"You take two looks at {kind.upper()}",
            f"In {len(twice) / len(met):.0%} of your solves.",
        )
        if is_sure and _goes_by_case(
            {it: (len(lost.get(it, ())), len(of_kind[it])) for it in of_kind}
        ):
            evidence = f"{advice.evidence} Start with {counted(len(cases), 'case')}."
            yield advice._replace(evidence=evidence, cases=cases)
        else:
            latest = sorted((it for _, it in twice), key=lambda it: -it.date)[:EXAMPLES]
            yield advice._replace(examples=tuple(SolveStep(it.solve_id, kind) for it in latest))


def _goes_by_case(counts: Mapping[Case, tuple[int, int]]) -> bool:
    """From how often each case had something, and was met: are they half as mixed as by chance?"""
    had, met = map(sum, zip(*counts.values(), strict=True))
    mixed = sum(some * (whole - some) / whole for some, whole in counts.values())
    by_chance = had * (met - had) / met * (met - len(counts)) / (met - 1)
    return bool(2 * mixed <= by_chance)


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
