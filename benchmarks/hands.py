"""The three sheets: how often experts use their picks, how long they are, and how fast they plan.

`python -m benchmarks.hands [choices.jsonl]` needs the `benchmarks` extra, and exits with 1 if a
target is missed. Times are CPU time.
"""

import sys
import time
from collections.abc import Callable
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean, quantiles

import kociemba  # type: ignore[import-untyped]

from benchmarks.solver import verdict
from smartcube.algs.cost import Hands
from smartcube.algs.sheet import built_in
from smartcube.cube import Cube
from smartcube.cube.alg import stm
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.solver.plan import Options, Style
from smartcube.solver.planner import plan
from tools.sheets.choices import Poll, agreement, read_polls

CHOICES = Path(__file__).parents[2] / "shared" / "people" / "choices.jsonl"
CUBES = 300
AGREEMENT = {CORNERS: 0.85, EDGES: 0.80}
EASY_TURNS, EASY_B_SHARE = 65, 0.01


def agreements(polls: list[Poll]) -> bool:
    print("| Used by three or more experts | Cases | `fast` | `fewest` | Target |")
    print("|---|---|---|---|---|")
    all_met = True
    for held_out, usual, kind in product((True, False), (True, False), (CORNERS, EDGES)):
        wanted = held_out, usual, kind
        some = [p for p in polls if (p.is_held_out, p.has_usual_buffer, p.kind) == wanted]
        fast, fewest = (agreement(built_in(hands), some) for hands in (Hands.FAST, Hands.FEWEST))
        buffer = "UFR" if kind == CORNERS else "UF"
        name = f"from {buffer}" if usual else f"other {kind.name}s"
        target = ""
        if held_out and usual:
            all_met &= fast >= AGREEMENT[kind]
            target = f"{AGREEMENT[kind]:.0%}, {verdict(fast >= AGREEMENT[kind])}"
        print(
            f"| {'Held out' if held_out else 'In the fit'}, {name} | {len(some)} "
            f"| {fast:.1%} | {fewest:.1%} | {target} |"
        )
    return all_met


def lengths() -> None:
    print("\n| Mean STM | Corner 3-cycles | Edge 3-cycles | Twists | Flips |")
    print("|---|---|---|---|---|")
    for hands, slices in [*product(Hands, [True]), (Hands.FAST, False)]:
        means = []
        for pieces, kind in product((3, 2), (CORNERS, EDGES)):
            algorithms = built_in(hands, slices).algorithms(kind).values()
            means.append(mean(stm(a.alg.moves) for a in algorithms if a.pieces == pieces))
        name = f"`{hands}`" if slices else f"`{hands}` with `--no-slices`"
        print(f"| {name} | {' | '.join(f'{length:.1f}' for length in means)} |")


def timed(work: Callable[[Cube], object], cubes: list[Cube]) -> tuple[list, float, float]:
    """The results, and the mean and p99 in milliseconds, once tables have loaded."""
    work(Cube.of("R")), work(Cube.of("R2"))
    results, times = [], []
    for cube in cubes:
        began = time.process_time()
        results.append(work(cube))
        times.append((time.process_time() - began) * 1e3)
    return results, mean(times), quantiles(times, n=100)[-1]


def planning(cubes: list[Cube]) -> bool:
    _, their_mean, their_p99 = timed(lambda cube: kociemba.solve(cube.facelets), cubes)
    print("\n| Style | Hands | Mean STM | Share of B | Mean ms | p99 ms | Targets |")
    print("|---|---|---|---|---|---|---|")
    all_met = True
    for style, hands in product((Style.PAIRS, Style.GUIDED, Style.PURE, Style.THREE_STYLE), Hands):
        options = Options(style, hands=hands)
        plans, our_mean, our_p99 = timed(lambda cube, o=options: plan(cube, o), cubes)
        moves = [move for found in plans for move in found.moves]
        length, b_share = stm(moves) / len(cubes), mean(move.letter == "B" for move in moves)
        is_met = all(found.goal.is_solved for found in plans)
        is_met &= our_mean < their_mean and our_p99 < their_p99
        if (style, hands) == (Style.GUIDED, Hands.EASY):
            is_met &= length <= EASY_TURNS and b_share <= EASY_B_SHARE
        print(
            f"| `{style}` | `{hands}` | {length:.1f} | {b_share:.1%} | {our_mean:.0f} "
            f"| {our_p99:.0f} | {verdict(is_met)} |",
            flush=True,
        )
        all_met &= is_met
    print(f"| `kociemba` | | | | {their_mean:.0f} | {their_p99:.0f} | |")
    return all_met


def main() -> None:
    agrees = agreements(read_polls(Path(sys.argv[1]) if sys.argv[1:] else CHOICES))
    lengths()
    rng = Random(0)
    plans_well = planning([Cube.random(rng) for _ in range(CUBES)])
    sys.exit(not (agrees and plans_well))


if __name__ == "__main__":
    main()
