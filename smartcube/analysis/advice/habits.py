"""Advice on what happens whatever the case: pauses, stops, wasted turns and a long cross."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import fmean, median
from typing import NamedTuple

from smartcube.algs.case import LAST_LAYER_KINDS
from smartcube.analysis.advice.result import (
    ENOUGH_SOLVES,
    EXAMPLES,
    LONGEST_WAIT_MS,
    Advice,
    AdviceKind,
    SolveStep,
    is_surely_more,
)
from smartcube.analysis.digest import Digest, StepTiming
from smartcube.solves.statistics import ENOUGH_TIMES
from smartcube.solves.text import format_seconds

_BEST_SHARE = 0.1
"""Of the solves. Those that have least of a habit show what the person can do."""
_STANDS_OUT = 1.2
"""Times the pause before the other pairs."""
_NO_PAUSE_MS = 300
"""It takes about this long to turn the top and begin."""
_SUBJECTS = {
    "cross": "the cross",
    "pair": "a pair",
    "first-block": "the first block",
    "second-block": "the second block",
    "edges": "an edge algorithm",
    "corners": "a corner algorithm",
    **{step: step.upper() for step in (*LAST_LAYER_KINDS, "cmll", "lse")},
}
"""The steps that habits are looked for in. The four pairs are one subject."""


class _Measured(NamedTuple):
    """Something that has a value in some steps of each solve."""

    by_solve: list[tuple[Digest, list[tuple[float, str]]]]

    @staticmethod
    def of(
        solves: Iterable[Digest],
        steps: Iterable[str],
        measure: Callable[[StepTiming], float | None],
    ) -> "_Measured":
        wanted, by_solve = set(steps), []
        for digest in solves:
            made = [it for it in digest.timings if it.step in wanted and it.move_count]
            if values := [(value, it.step) for it in made if (value := measure(it)) is not None]:
                by_solve.append((digest, values))
        return _Measured(by_solve)

    @property
    def values(self) -> list[float]:
        return [value for _, values in self.by_solve for value, _ in values]

    @property
    def at_best(self) -> float:
        """Its mean for a step, in the solves that have least of it."""
        means = sorted(fmean([value for value, _ in values]) for _, values in self.by_solve)
        return fmean(means[: max(ENOUGH_TIMES, round(_BEST_SHARE * len(means)))])

    @property
    def examples(self) -> tuple[SolveStep, ...]:
        """The worst of the latest."""
        latest = self.by_solve[-2 * ENOUGH_SOLVES :]
        worst = sorted(((*max(values), it.solve_id) for it, values in latest), reverse=True)
        return tuple(
            SolveStep(solve_id, step) for value, step, solve_id in worst[:EXAMPLES] if value
        )


def _subjects(solved: Sequence[Digest]) -> dict[str, list[str]]:
    """Each with its steps, of those that were made often enough."""
    counts = Counter(it.step for digest in solved for it in digest.timings if it.move_count)
    subjects = defaultdict(list)
    for step in sorted(step for step, count in counts.items() if count >= ENOUGH_SOLVES // 2):
        if (subject := "pair" if step.startswith("pair-") else step) in _SUBJECTS:
            subjects[subject].append(step)
    return subjects


def long_pauses(solved: Sequence[Digest]) -> Iterator[Advice]:
    """Before a step. A pair that stands out from the others is advised by itself."""
    subjects = _subjects(solved)
    by_step = {
        step: _Measured.of(solved, [step], _pause) for steps in subjects.values() for step in steps
    }
    by_step = {step: pauses for step, pauses in by_step.items() if any(pauses.values)}
    for subject, steps in subjects.items():
        alike = {step: by_step[step].values for step in steps if step in by_step}
        plain = []
        for step, values in alike.items():
            others = [ms for other in alike if other != step for ms in alike[other]]
            if is_surely_more(values, others) and fmean(values) > _STANDS_OUT * fmean(others):
                where, often = "before your other pairs", len(values) / len(solved)
                yield _about_pauses(step, by_step[step], fmean(others), where, often)
            else:
                plain.append(step)
        pauses = _Measured.of(solved, plain, _pause)
        if plain and fmean(pauses.values) > _NO_PAUSE_MS:
            best = [(pauses.at_best, "in your best solves")]
            if elsewhere := by_step.keys() - alike:
                best.append(
                    (_Measured.of(solved, elsewhere, _pause).at_best, "before your quickest steps")
                )
            often = sum(map(len, alike.values())) / len(solved)
            yield _about_pauses(subject, pauses, *min(best), often)


def _about_pauses(
    subject: str, pauses: _Measured, better_ms: float, where: str, in_a_solve: float
) -> Advice:
    mean, name = fmean(pauses.values), _SUBJECTS.get(subject, subject.replace("-", " "))
    kind, headline = AdviceKind.PAUSE, f"You pause before {name}"
    if subject in (*LAST_LAYER_KINDS, "cmll"):
        kind, headline = AdviceKind.RECOGNITION, f"{name} takes long to recognise"
    evidence = f"You take {format_seconds(mean)}, and only {format_seconds(better_ms)} {where}."
    gain = (mean - better_ms) * in_a_solve
    return Advice(kind, gain, headline, evidence, examples=pauses.examples)


def _pause(timing: StepTiming) -> float:
    return min(timing.recognition_ms, LONGEST_WAIT_MS)


def stops_in_steps(solved: Sequence[Digest]) -> Iterator[Advice]:
    """In the middle of a step, against making it in one go."""
    for subject, steps in _subjects(solved).items():
        stops = _Measured.of(solved, steps, lambda it: min(it.stopped_ms, LONGEST_WAIT_MS))
        if len(times := [ms for ms in stops.values if ms]) >= ENOUGH_TIMES:
            often, lost = len(times) / len(stops.values), format_seconds(fmean(times))
            evidence = f"It happens {often:.0%} of the time, and then costs {lost}."
            headline = f"You stop in the middle of {_SUBJECTS[subject]}"
            gain = sum(times) / len(solved)
            yield Advice(AdviceKind.STOP, gain, headline, evidence, examples=stops.examples)


def wasted_turns(solved: Sequence[Digest]) -> Iterator[Advice]:
    steps = [step for steps in _subjects(solved).values() for step in steps]
    wasted = _Measured.of(solved, steps, lambda it: it.wasted)
    if values := wasted.values:
        mean, best = (len(values) / len(solved) * it for it in (fmean(values), wasted.at_best))
        evidence = f"Turns such as U U' add {mean:.1f} moves a solve, and {best:.1f} to your best."
        gain = (mean - best) * _pace(solved, steps)
        yield Advice(AdviceKind.WASTE, gain, "You waste turns", evidence, examples=wasted.examples)


def long_cross(solved: Sequence[Digest]) -> Iterator[Advice]:
    beyond = _Measured.of(solved, ["cross"], lambda it: it.beyond_shortest)
    if len(values := beyond.values) >= ENOUGH_SOLVES // 2:
        mean, best = fmean(values), beyond.at_best
        evidence = f"It has {mean:.1f} moves more than the shortest. Your best have {best:.1f}."
        gain = (mean - best) * _pace(solved, ["cross"]) * len(values) / len(solved)
        headline = "Your cross is long"
        yield Advice(AdviceKind.CROSS, gain, headline, evidence, examples=beyond.examples)


def _pace(solved: Sequence[Digest], steps: Iterable[str]) -> float:
    """The ms of a move, while the hands are turning."""
    paces = _Measured.of(solved, steps, lambda it: it.turning_ms / it.move_count)
    return median(paces.values)
