"""Each style on 1,000 seeded random cubes, and those that open freely against `kociemba`.

Needs the `benchmarks` extra. It exits with 1 if a target is missed.
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from random import Random
from statistics import mean, quantiles

import kociemba  # type: ignore[import-untyped]

from smartcube.algs.pairs import LAYERS, path_of
from smartcube.cube import Cube
from smartcube.cube.alg import stm
from smartcube.solver.plan import Hands, Kind, Options, Plan, Step, Style
from smartcube.solver.planner import plan

BATCH = 150
NO_LIMIT = float("inf")
PAIRS, EASY_PAIRS, GUIDED = (
    Options(Style.PAIRS, hands=Hands.FEWEST),
    Options(Style.PAIRS, hands=Hands.EASY),
    Options(Style.GUIDED, hands=Hands.FEWEST),
)
LIMITED = "STM", "commutators", "at most", "% B"
TARGETS = {
    PAIRS: (40, 3.9, NO_LIMIT, NO_LIMIT),
    EASY_PAIRS: (47, 3.9, NO_LIMIT, 1),
    GUIDED: (50, 6.4, 11, NO_LIMIT),
    Options(Style.PURE, hands=Hands.FEWEST): (65.5, 9.0, 11, NO_LIMIT),
    Options(Style.STAGES, hands=Hands.FEWEST): (NO_LIMIT,) * 4,
    Options(Style.THREE_STYLE, hands=Hands.FEWEST): (92, NO_LIMIT, NO_LIMIT, NO_LIMIT),
}
LOAD_MS = {PAIRS: 300, EASY_PAIRS: 300, GUIDED: 100}
LOAD_MB, PAIRS_MB = 100, 2

OUR_BATCH = ("from gui.main import main; main()", "solve", "--batch", "-", "--json")
THEIR_BATCH = ("import sys, kociemba\nfor line in sys.stdin: print(kociemba.solve(line.strip()))",)
# A cube of each parity makes the planner load and build all that a style ever uses.
LOAD = """
import sys, time, tracemalloc
from smartcube.cube import Cube
from smartcube.solver.plan import Hands, Options, Style
from smartcube.solver.planner import plan
options = Options(Style(sys.argv[2]), hands=Hands(sys.argv[3]))
if sys.argv[1] == "memory":
    tracemalloc.start()
began = time.perf_counter()
plan(Cube.of("R"), options), plan(Cube.of("R2"), options)
print(tracemalloc.get_traced_memory()[1] / 1e6 or (time.perf_counter() - began) * 1e3)
"""


def python(program: str, *arguments: str, given: str = "") -> str:
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def milliseconds(work: Callable[..., object], *arguments: object, **named: object) -> float:
    began = time.perf_counter()
    work(*arguments, **named)
    return (time.perf_counter() - began) * 1e3


def commutators(found: Plan) -> list[Step]:
    return [step for step in found.steps if step.kind not in (Kind.TURNS, Kind.PARITY)]


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def name(options: Options) -> str:
    return f"`{options.style}`, `{options.hands}`"


def lengths(cubes: list[Cube]) -> bool:
    print("| Style | Mean STM | Mean commutators | Most | Share of B | Five or more | Target | |")
    print("|---|---|---|---|---|---|---|---|")
    all_met = True
    for options, limits in TARGETS.items():
        plans = [plan(cube, options) for cube in cubes]
        counts = [len(commutators(found)) for found in plans]
        back = 100 * mean(move.letter == "B" for found in plans for move in found.moves)
        figures = mean(stm(found.moves) for found in plans), mean(counts), max(counts), back
        is_met = all(found.goal.is_solved for found in plans)
        is_met &= all(figure <= limit for figure, limit in zip(figures, limits, strict=True))
        named = zip(limits, LIMITED, strict=True)
        target = ", ".join(f"{limit} {unit}" for limit, unit in named if limit != NO_LIMIT)
        if options.style == Style.STAGES:
            cycles = [s for found in plans for s in found.steps if s.kind == Kind.CORNERS]
            is_met &= all(stm(step.moves) == 8 for step in cycles)
            target = "corner 3-cycles in 8"
        print(
            f"| {name(options)} | {figures[0]:.2f} | {figures[1]:.2f} | {figures[2]} | {back:.1f}% "
            f"| {sum(count >= 5 for count in counts):,} | {target} | {verdict(is_met)} |",
            flush=True,
        )
        all_met &= is_met
    return all_met


def speed(cubes: list[Cube]) -> bool:
    kociemba.solve(cubes[0].facelets)  # so that neither side is timed while it loads
    # Turn and turn about, so that a busy machine slows all alike.
    rounds = [
        [milliseconds(kociemba.solve, cube.facelets)]
        + [milliseconds(plan, cube, options) for options in LOAD_MS]
        for cube in cubes
    ]
    batch = "".join(f"{cube.facelets}\n" for cube in cubes[:BATCH])
    programs = [
        THEIR_BATCH,
        *((*OUR_BATCH, "--style", o.style, "--hands", o.hands) for o in LOAD_MS),
    ]
    theirs, *ours = (
        (mean(times), quantiles(times, n=100)[-1], milliseconds(python, *program, given=batch))
        for times, program in zip(zip(*rounds, strict=True), programs, strict=True)
    )
    print(f"\n| | Mean ms | p99 ms | {BATCH} cubes in a new process, ms | |\n|---|---|---|---|---|")
    print("| `kociemba` | {:.1f} | {:.1f} | {:.0f} | |".format(*theirs))
    all_met = True
    for options, row in zip(LOAD_MS, ours, strict=True):
        is_met = all(our < their for our, their in zip(row, theirs, strict=True))
        print("| {} | {:.1f} | {:.1f} | {:.0f} | {} |".format(name(options), *row, verdict(is_met)))
        all_met &= is_met
    return all_met


def tables() -> bool:
    size = sum(path_of(table).stat().st_size for table in LAYERS) / 1e6
    all_met = size <= PAIRS_MB
    print(f"\nThe tables of pairs take {size:.2f} MB ({PAIRS_MB}): {verdict(all_met)}")
    for options, limit in LOAD_MS.items():
        ms, mb = (
            float(python(LOAD, of, options.style, options.hands)) for of in ("time", "memory")
        )
        is_met = ms < limit and mb < LOAD_MB
        figures = f"loads in {ms:.0f} ms ({limit}), and peaks at {mb:.0f} MB ({LOAD_MB})"
        print(f"{name(options)} {figures}: {verdict(is_met)}")
        all_met &= is_met
    return all_met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cubes", type=int, default=1000)
    rng = Random(0)
    cubes = [Cube.random(rng) for _ in range(parser.parse_args().cubes)]
    sys.exit(not all([lengths(cubes), speed(cubes), tables()]))


if __name__ == "__main__":
    main()
