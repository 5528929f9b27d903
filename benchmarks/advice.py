"""The figures for advice in docs/benchmarks.md, on the real solves in ../shared/people.

python -m benchmarks.advice
"""

import os
import subprocess
import sys
import time
from collections import Counter
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from benchmarks.survey import SHARED, make_library
from smartcube.analysis.advice.ranking import rank
from smartcube.analysis.analyse import analyse_solve
from smartcube.analysis.digest import digest
from smartcube.solver.plan import Options
from tests.people import timed_solves

PAIRS = ("pair-1", "pair-2", "pair-3", "pair-4")
SHUFFLES = {"times": ("recognition_ms", "execution_ms"), "names": ("case",)}


def digests_of(solves):
    analyses = map(analyse_solve, solves)
    return [(it.method, digest(at, solves[at], it)) for at, it in enumerate(analyses)]


def ranked(digests):
    return rank(digests, Options(), {})


def slowed(solve, ms, is_chosen, inside=False):
    """With a wait before each chosen step, or else before its last turn but one."""
    waits, begin = [], 0
    for step in analyse_solve(solve).steps:
        if step.end - begin > 3 and is_chosen(step):
            waits.append(step.end - 2 if inside else begin)
        begin = step.end
    turns = tuple(
        replace(turn, ms=turn.ms + ms * sum(wait <= at for wait in waits))
        for at, turn in enumerate(solve.turns)
    )
    return replace(solve, ms=turns[-1].ms, turns=turns)


def cost_ms(before, after):
    return sum(new.ms - old.ms for old, new in zip(before, after, strict=True)) / len(before)


def gain_for(ranking, case):
    alone = (it for it in ranking.advice if [each.name for each in it.cases] == [case])
    return sum(it.gain_ms for it in alone)


def largest_rise(before, after):
    """Of any one piece of advice."""
    gains = {it.headline: it.gain_ms for it in before.advice}
    return max(it.gain_ms - gains.get(it.headline, 0) for it in after.advice)


def shuffled(digests, rng, fields):
    """Each OLL and PLL has these from another solve's."""
    mixed = [(method, replace(it, timings=list(it.timings))) for method, it in digests]
    for at in (-2, -1):
        made = [it.timings for _, it in mixed if it.timings[at].case]
        others = rng.sample([timings[at] for timings in made], len(made))
        for timings, other in zip(made, others, strict=True):
            taken = {name: getattr(other, name) for name in fields}
            timings[at] = replace(timings[at], **taken)
    return mixed


def print_cases(solves, digests):
    counts = Counter(it.case for _, each in digests for it in each.timings if it.case)
    before = ranked(digests)
    for ms in (1500, 3000, 5000):
        errors = []
        for case in (case for case, count in counts.items() if count >= 5):
            planted = [slowed(it, ms, lambda step, case=case: step.case == case) for it in solves]
            rise = gain_for(ranked(digests_of(planted)), case) - gain_for(before, case)
            errors.append(rise / cost_ms(solves, planted) - 1)
        found = [abs(error) for error in errors if error > -1]
        print(f"A case {ms} ms slower: {len(found)} of {len(errors)} found, ", end="")
        print(f"{sum(it <= 0.2 for it in found)} within 20%, median error {median(found):.0%}")


def print_pauses(solves, digests):
    before, ms = ranked(digests), 2000
    places = [*(([step], False) for step in (*PAIRS, "oll", "pll")), (PAIRS, False)]
    for steps, inside in [*places, *(([step], True) for step in ("cross", "pair-2", "oll", "pll"))]:
        errors = []
        for every in (1, 2, 4):
            planted = [
                it if at % every else slowed(it, ms, lambda s, at=steps: s.name in at, inside)
                for at, it in enumerate(solves)
            ]
            rise = largest_rise(before, ranked(digests_of(planted)))
            errors.append(f"{rise / cost_ms(solves, planted) - 1:+.0%}")
        where = f"{'inside' if inside else 'before'} {', '.join(steps)}"
        print(f"{ms} ms {where}, in all, half and a quarter of the solves: {', '.join(errors)}")


def print_luck(digests):
    for name, fields in SHUFFLES.items():
        rankings = (ranked(shuffled(digests, Random(seed), fields)) for seed in range(1000))
        wrong = sum(any(it.cases for it in ranking.advice) for ranking in rankings)
        print(f"Shuffles of the {name} with advice on a case: {wrong} of 1,000")


def print_speed():
    with TemporaryDirectory() as folder:
        os.environ["SMARTCUBE_HOME"] = folder
        make_library(20_000)
        command = [sys.executable, "-c", "from gui.main import main; main()", "advice"]
        for state in ("before any is analysed", "once they are analysed"):
            began = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            print(f"The command on 20,000 solves, {state}: {time.perf_counter() - began:.2f} s")


if __name__ == "__main__":
    solves = timed_solves(SHARED)
    digests = digests_of(solves)
    for each in ranked(digests).advice:
        print(f"{each.gain_ms:6.0f} ms  {each.text}")
    print_cases(solves, digests)
    print_pauses(solves, digests)
    print_luck(digests)
    print_speed()
