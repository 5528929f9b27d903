"""Simulated annealing on the pocket cube.

Propose a move. Take it if it lowers the energy, and otherwise with a chance that shrinks with the
rise and grows with the temperature.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations
from math import exp
from random import Random

from smartcube.cube import Alg, Cube, Permutation
from smartcube.cube.alg import QUARTER_TURNS, motion
from smartcube.cube.frame import FRAMES
from smartcube.cube.pieces import CORNERS, Pieces
from smartcube.lab.attempt import Attempt
from smartcube.lab.methods import Energy
from smartcube.lab.pocket import TURNS, anchored
from smartcube.solver.table import three_cycles

STEPS = {Energy.BONDS: 1_000_000, Energy.DISTANCE: 100_000, Energy.DISTANCE_BONDS: 100_000}
_HOT, _COLD = 3.0, 0.3
_COMMUTATOR_SHARE = 0.8
_QUARTERS = tuple(QUARTER_TURNS.values())

# One sticker of a corner says where the corner is, and how it is twisted.
_MARKS = [stickers[0] for stickers in CORNERS.stickers]
# For each pair of neighbours: given where one is, where the other must be to sit with it.
_BONDS = [
    (a, b, {frame.rotation(a): frame.rotation(b) for frame in FRAMES})
    for (a, a_faces), (b, b_faces) in combinations(zip(_MARKS, CORNERS.slots, strict=True), 2)
    if len(set(a_faces) & set(b_faces)) == 2
]
_SOLVED = {Pieces.read(CORNERS, frame.rotation).stickers for frame in FRAMES}


def anneal(
    cube: Cube, energy: Energy = Energy.BONDS, seed: int = 0, steps: int | None = None
) -> Iterator[Attempt]:
    """Solve the corners among themselves, or give up after so many steps."""
    rng, steps = Random(seed), STEPS[energy] if steps is None else steps
    improved = energy == Energy.BONDS
    measure = _MEASURES[energy]
    # Bonds do not care how the cube is held, so three faces are enough for them.
    turns = [(turn, _on_corners(turn)) for turn in _QUARTERS if turn in TURNS or not improved]
    commutators = _commutators() if improved else []
    state = anchored(cube)
    level = measure(state.images(54))
    # The way here, with every loop erased: each state on it, and what led to that state.
    path: dict[Permutation, Alg | None] = {state: None}
    history: list[tuple[float, ...]] = []
    report_at = 0
    for step in range(steps + 1):
        solved = state in _SOLVED
        if step in (report_at, steps) or solved:
            history.append((step, level))
            parts = tuple(filter(None, path.values()))
            standing = f"Energy {level} after {step:,} steps."
            yield Attempt(cube, parts, solved, step, standing, tuple(history))
            report_at = step + 1 + step // 50
        if solved:
            return
        use_commutator = improved and rng.random() < _COMMUTATOR_SHARE
        alg, effect = rng.choice(commutators if use_commutator else turns)
        proposed = state * effect
        rise = measure(proposed.images(54)) - level
        temperature = _COLD if improved else _HOT * (_COLD / _HOT) ** (step / max(steps, 1))
        if rise <= 0 or rng.random() < exp(-rise / temperature):
            state, level = proposed, level + rise
            path.setdefault(state, alg)
            while next(reversed(path)) != state:
                path.popitem()


def _broken_bonds(places: bytes) -> int:
    """How many of the 12 pairs of neighbours are apart. A rotation changes none."""
    return sum([beside[places[a]] != places[b] for a, b, beside in _BONDS])


def _distance(places: bytes) -> int:
    return sum([distances[places[mark]] for mark, distances in _DISTANCES])


def _distances_from(home: int) -> dict[int, int]:
    """The fewest quarter turns between home and each place, for one corner on its own."""
    distances, queue = {home: 0}, [home]
    for place in queue:
        for reached in (turn.permutation(place) for turn in _QUARTERS):
            if reached not in distances:
                distances[reached] = distances[place] + 1
                queue.append(reached)
    return distances


_DISTANCES = [(mark, _distances_from(mark)) for mark in _MARKS]
_MEASURES: dict[Energy, Callable[[bytes], int]] = {
    Energy.BONDS: _broken_bonds,
    Energy.DISTANCE: _distance,
    Energy.DISTANCE_BONDS: lambda places: _distance(places) + _broken_bonds(places),
}


def _on_corners(alg: Alg) -> Permutation:
    return Pieces.read(CORNERS, motion(alg.expand())).stickers


@cache
def _commutators() -> list[tuple[Alg, Permutation]]:
    return [(alg, _on_corners(alg)) for alg in three_cycles(CORNERS, slices=False)]
