"""Annealing and evolution against their targets, beside the original methods.

Every result is checked by applying its moves to the cube.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import median
from typing import NamedTuple

from smartcube.cube import Cube
from smartcube.cube.alg import htm, stm
from smartcube.lab.anneal import anneal
from smartcube.lab.attempt import Attempt, outcome
from smartcube.lab.evolve import evolve
from smartcube.lab.methods import Energy, Mutation
from smartcube.lab.pocket import corners_solved, depth_counts


class ExerciseAttempt(NamedTuple):
    result: Attempt
    seconds: float


def measure(
    name: str,
    target: str,
    search: Callable[..., Iterator[Attempt]],
    is_solved: Callable[[Cube], bool],
    count: int,
) -> list[ExerciseAttempt]:
    next(search(Cube.of("R")))  # The first run builds the tables.
    trials = []
    for seed in range(count):
        cube, began = Cube.random(Random(seed)), time.process_time()
        result = outcome(search(cube, seed=seed))
        trials.append(ExerciseAttempt(result, time.process_time() - began))
        assert is_solved(cube.after(result.alg.moves)) == result.solved
    solutions = [attempt.result.alg.moves for attempt in trials if attempt.result.solved]
    rate = sum(attempt.result.tried for attempt in trials) / sum(
        attempt.seconds for attempt in trials
    )
    figures = [
        f"solved {len(solutions):,} of {count:,}",
        f"median {median(trial.seconds for trial in trials):.3f} s of CPU",
        *(f"{median(map(m, solutions)):.0f} {m.__name__.upper()}" for m in (stm, htm) if solutions),
        f"{rate:,.0f} tried a second",
    ]
    print(f"{name}\n  {target}\n  here: {', '.join(figures)}", flush=True)
    return trials


def main() -> None:
    began = time.process_time()
    print(f"Pocket cube: {sum(depth_counts()):,} states in {time.process_time() - began:.2f} s")
    for energy, target, steps, count in (
        (Energy.BONDS, "target: 1,000 of 1,000, median under 0.1 s", None, 1000),
        (Energy.DISTANCE, "the original: 0 of 1,000, no budget stated", 10_000, 200),
        (Energy.DISTANCE_BONDS, "the original: 11 of 1,000, no budget stated", 10_000, 200),
    ):
        name = f"Anneal, {energy}" + (f", {steps:,} steps" if steps else "")
        measure(name, target, partial(anneal, energy=energy, steps=steps), corners_solved, count)

    def whole(cube: Cube) -> bool:
        return cube.is_solved

    target = "target: 100 of 100, median under 1 s and under 100 moves"
    measure("Evolve, commutator", target, evolve, whole, 100)
    target = "target: 200,000 individuals a second; the original: 16 of 20 pieces after 877 minutes"
    original = partial(evolve, mutation=Mutation.TURNS, generations=200)
    for attempt in measure("Evolve, turns", target, original, whole, 3):
        print(f"  {attempt.result.standing}")


if __name__ == "__main__":
    main()
