"""Each style with `fewest` on 1,000 seeded random cubes, and `guided` against `kociemba`.

Needs the `benchmarks` extra. It exits with 1 if a target is missed.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from random import Random
from statistics import mean, quantiles

import kociemba  # type: ignore[import-untyped]

from smartcube.cube import Cube
from smartcube.cube.alg import stm
from smartcube.solver.plan import Hands, Kind, Options, Plan, Step, Style
from smartcube.solver.planner import plan

CUBES, BATCH = 1000, 150

# Mean STM, mean commutators, and the most commutators.
NO_LIMIT = float("inf")
TARGETS = {
    Style.GUIDED: (50, 6.4, 11),
    Style.PURE: (65.5, 9.0, 11),
    Style.STAGES: (NO_LIMIT, NO_LIMIT, NO_LIMIT),
    Style.THREE_STYLE: (92, NO_LIMIT, NO_LIMIT),
}

OUR_BATCH = ("from gui.main import main; main()", "solve", "--batch", "-", "--json")
THEIR_BATCH = ("import sys, kociemba\nfor line in sys.stdin: print(kociemba.solve(line.strip()))",)
# A cube of each parity makes the planner load and build all that `guided` ever uses.
LOAD = """
import sys, time, tracemalloc
from smartcube.cube import Cube
from smartcube.solver.planner import plan
if sys.argv[1] == "memory":
    tracemalloc.start()
began = time.perf_counter()
plan(Cube.of("R")), plan(Cube.of("R2"))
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


def lengths(cubes: list[Cube]) -> bool:
    print("| Style | Mean STM | Mean commutators | Most | Mean ms | Target | |")
    print("|---|---|---|---|---|---|---|")
    all_met = True
    for style, limits in TARGETS.items():
        began = time.perf_counter()
        plans = [plan(cube, Options(style, hands=Hands.FEWEST)) for cube in cubes]
        ms = (time.perf_counter() - began) * 1e3 / len(cubes)
        counts = [len(commutators(found)) for found in plans]
        figures = mean(stm(found.moves) for found in plans), mean(counts), max(counts)
        is_met = all(found.goal.is_solved for found in plans)
        is_met &= all(figure <= limit for figure, limit in zip(figures, limits, strict=True))
        named = zip(limits, ("STM", "commutators", "at most"), strict=True)
        target = ", ".join(f"{limit} {name}" for limit, name in named if limit != NO_LIMIT)
        if style == Style.STAGES:
            cycles = [s for found in plans for s in found.steps if s.kind == Kind.CORNERS]
            is_met &= all(stm(step.moves) == 8 for step in cycles)
            target = "corner 3-cycles in 8"
        print(
            f"| {style} | {figures[0]:.2f} | {figures[1]:.2f} | {figures[2]} | {ms:.1f} "
            f"| {target} | {verdict(is_met)} |",
            flush=True,
        )
        all_met &= is_met
    return all_met


def speed(cubes: list[Cube]) -> bool:
    kociemba.solve(cubes[0].facelets)  # so that neither side is timed while it loads
    # Turn and turn about, so that a busy machine slows both alike.
    pairs = [(milliseconds(plan, c), milliseconds(kociemba.solve, c.facelets)) for c in cubes]
    ours, theirs = zip(*pairs, strict=True)
    batch = "".join(f"{cube.facelets}\n" for cube in cubes[:BATCH])
    rows = {
        "Mean, ms": (mean(ours), mean(theirs)),
        "p99, ms": (quantiles(ours, n=100)[-1], quantiles(theirs, n=100)[-1]),
        f"Batch of {BATCH} with start-up, ms": (
            milliseconds(python, *OUR_BATCH, given=batch),
            milliseconds(python, *THEIR_BATCH, given=batch),
        ),
    }
    print("\n| | guided | kociemba | |\n|---|---|---|---|")
    for name, (our, their) in rows.items():
        print(f"| {name} | {our:.1f} | {their:.1f} | {verdict(our < their)} |")
    return all(our < their for our, their in rows.values())


def tables() -> bool:
    ms, mb = float(python(LOAD, "time")), float(python(LOAD, "memory"))
    is_met = ms < 100 and mb < 100
    print(f"\nTables load in {ms:.0f} ms and peak at {mb:.0f} MB (100 of each): {verdict(is_met)}")
    return is_met


def main() -> None:
    rng = Random(0)
    cubes = [Cube.random(rng) for _ in range(CUBES)]
    sys.exit(not all([lengths(cubes), speed(cubes), tables()]))


if __name__ == "__main__":
    main()
