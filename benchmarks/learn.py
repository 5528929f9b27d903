"""The taught method on 1,000 seeded random cubes. It exits with 1 if a target is missed."""

import sys
import time
from collections import Counter
from functools import reduce
from itertools import product
from random import Random
from statistics import mean, quantiles

from smartcube.algs.case import one_of_each_pair
from smartcube.algs.cost import Hands
from smartcube.algs.sheet import built_in
from smartcube.cube import SOLVED, Commutator, Conjugate, Cube
from smartcube.cube.frame import HOME
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.solver.learn import learn
from smartcube.solver.plan import Kind, Options, Plan, Step
from smartcube.training.coach import Coaching
from smartcube.training.judge import solved_pieces

CUBES, MOST_MEAN_STEPS, MOST_SETUPS = 1000, 13, 2


def setup_moves(step: Step) -> int:
    return len(step.alg.setup.expand()) if isinstance(step.alg, Conjugate) else 0


def is_taught(step: Step) -> bool:
    """Whether a 3-cycle is [S: [A, B]], with a single turn and an X Y X'."""
    body = step.alg.body if isinstance(step.alg, Conjugate) else step.alg
    if not isinstance(body, Commutator):
        return False
    turn, insertion = sorted((body.a.expand(), body.b.expand()), key=len)
    half = len(insertion) // 2
    opened_and_closed = insertion[:half] + insertion[half + 1 :]
    is_conjugate = SOLVED.after(opened_and_closed).is_solved
    return len(turn) == 1 and is_conjugate and setup_moves(step) <= MOST_SETUPS


def measure(cubes: list[Cube], slices: bool) -> bool:
    plans, times = [], []
    for cube in cubes:
        began = time.process_time()
        plans.append(Plan(cube, learn(cube, Options(slices=slices))))
        times.append((time.process_time() - began) * 1e3)
    cycles = [s for plan in plans for s in plan.steps if s.kind in (Kind.CORNERS, Kind.EDGES)]
    setups = Counter(map(setup_moves, cycles))
    solved = sum(plan.goal.is_solved for plan in plans)
    steps = [len(plan.steps) for plan in plans]
    is_met = solved == len(cubes) and mean(steps) <= MOST_MEAN_STEPS and all(map(is_taught, cycles))
    print(
        f"| {'yes' if slices else 'no'} | {solved} | {mean(steps):.2f} / {max(steps)} "
        f"| {mean(len(plan.moves) for plan in plans):.1f} "
        f"| {' / '.join(f'{setups[n] / len(cycles):.0%}' for n in range(MOST_SETUPS + 1))} "
        f"| {times[0]:.0f} / {mean(times):.0f} / {quantiles(times, n=100)[-1]:.0f} "
        f"| {'met' if is_met else 'MISSED'} |"
    )
    return is_met


def endings() -> bool:
    """Tries every 3-cycle, twist and flip. More unsolved pieces only give more choice."""
    tried = stuck = 0
    for kind, slices in product((CORNERS, EDGES), (True, False)):
        for case in one_of_each_pair(kind):
            for cube in {Cube(case.effect), Cube(case.effect).inverse()}:
                tried += 1
                stuck += not Plan(cube, learn(cube, Options(slices=slices))).goal.is_solved
    print(f"\nOf {tried:,} endings, with slices and without, {tried - stuck:,} are solved.")
    return not stuck


def coaching(cubes: list[Cube]) -> None:
    """What the coach costs between two turns, with the hints for each new step."""
    times = []
    for cube in cubes:
        coached = Coaching(cube)
        turns, _ = HOME.follow(Plan(cube, learn(cube, Options())).moves)
        for quarter in (quarter for turn in turns for quarter in turn.quarters()):
            began = time.process_time()
            coached = coached.turned(quarter).hinted()
            coached.instruction  # noqa: B018 (it is worked out when asked for)
            times.append((time.process_time() - began) * 1e3)
    p99 = quantiles(times, n=100)[-1]
    print(f"Judging a turn takes {mean(times):.1f} ms of CPU on average, and {p99:.1f} at p99.")


def false_alarms(cubes: list[Cube]) -> None:
    """How often a mistake is named in a stored algorithm that solves two pieces."""
    for kind in (CORNERS, EDGES):
        stored = built_in(Hands.FEWEST).algorithms(kind)
        alarms = 0
        for cube in cubes:
            solved = len(solved_pieces(cube))
            useful = (e for e in stored if len(solved_pieces(cube * Cube(e))) >= solved + 2)
            effect = next(useful, None)
            coached, frame, has_alarmed = Coaching(cube), HOME, False
            for move in stored[effect].alg.moves if effect else ():
                quarters = (quarter for turn in frame.sensed(move) for quarter in turn.quarters())
                coached, frame = reduce(Coaching.turned, quarters, coached), frame.after(move)
                has_alarmed |= coached.verdict.is_mistake
            alarms += has_alarmed
        print(f"A mistake is named in {alarms} of {len(cubes)} stored algorithms for {kind.name}s.")


def main() -> None:
    rng = Random(0)
    cubes = [Cube.random(rng) for _ in range(CUBES)]
    print(
        "| Slices | Solved | Steps, mean / most | Mean moves | Cycles with 0 / 1 / 2 setup moves "
        "| CPU ms, first / mean / p99 | |\n|---|---|---|---|---|---|---|"
    )
    met = [measure(cubes, slices=True), measure(cubes, slices=False), endings()]
    coaching(cubes[:50])
    false_alarms(cubes)
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
