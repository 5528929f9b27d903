from random import Random
from statistics import median

import pytest
from hypothesis import given

from smartcube.cube import Cube
from smartcube.lab.anneal import anneal
from smartcube.lab.attempt import outcome
from smartcube.lab.evolve import evolve
from smartcube.lab.explore import piece_names
from smartcube.lab.methods import Energy, Mutation
from smartcube.lab.pocket import corners_solved, depth_counts, optimum
from tests.strategies import cubes

CUBES = [Cube.random(Random(seed)) for seed in range(20)]


def corners_match(cube):
    """Judged by the colours alone, so as not to rely on the code under test."""
    return all(
        len({cube.facelets[face + at] for at in (0, 2, 6, 8)}) == 1 for face in range(0, 54, 9)
    )


def test_the_pocket_cubes_depths():
    assert depth_counts(half_turns=False) == [
        *(1, 6, 27, 120, 534, 2256, 8969, 33058, 114149, 360508, 930588, 1350852, 782536),
        *(90280, 276),
    ]
    assert depth_counts() == [
        *(1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644)
    ]
    assert sum(depth_counts()) == 3_674_160


@given(cubes)
def test_the_optimum_solves_the_corners(cube):
    moves = optimum(cube).moves
    assert corners_match(cube.after(moves)) and len(moves) <= 11
    assert corners_solved(cube.after(moves)) and not corners_solved(cube.after(moves[:-1]))


@pytest.mark.parametrize(("scramble", "fewest"), [("R L'", 0), ("M E S", 0), ("L D2", 2)])
def test_the_corners_count_up_to_rotation(scramble, fewest):
    assert len(optimum(Cube.of(scramble)).moves) == fewest


def test_annealing_solves_the_corners():
    for seed, cube in enumerate(CUBES):
        result = outcome(anneal(cube, seed=seed))
        assert result.solved and corners_match(cube.after(result.alg.moves))


@pytest.mark.parametrize("energy", Energy)
def test_annealing_claims_only_what_its_moves_do(energy):
    for attempt in anneal(CUBES[0], energy, steps=300):
        assert attempt.solved == corners_match(CUBES[0].after(attempt.alg.moves))
    assert attempt.solved or attempt.tried == 300
    assert outcome(anneal(Cube.of("R L'"), energy)).alg.moves == ()


@pytest.mark.parametrize(
    ("energy", "level"), [(Energy.BONDS, 4), (Energy.DISTANCE, 4), (Energy.DISTANCE_BONDS, 8)]
)
def test_one_turn_moves_four_corners_and_breaks_four_bonds(energy, level):
    assert next(anneal(Cube.of("R"), energy)).history == ((0, level),)


def test_evolution_solves_the_cube_in_under_a_hundred_moves():
    results = [outcome(evolve(cube, seed=1)) for cube in CUBES[:5]]
    assert all(r.solved and r.start.after(r.alg.moves).is_solved for r in results)
    assert median(len(result.alg.moves) for result in results) < 100


def test_the_original_mutation_improves_but_falls_short():
    result = outcome(evolve(CUBES[0], Mutation.TURNS, generations=20))
    best = [row[1] for row in result.history]
    assert best == sorted(best) and best[0] < best[-1] and not result.solved
    moved = CUBES[0].after(result.alg.moves).stickers.support
    assert 20 - len(piece_names(moved)) == best[-1]


@pytest.mark.parametrize(("scramble", "moves"), [("", ""), ("R", "R'"), ("R U2", "U2 R'")])
def test_evolution_undoes_a_turn_or_two_directly(scramble, moves):
    assert str(outcome(evolve(Cube.of(scramble))).alg) == moves


@pytest.mark.parametrize("search", [anneal, evolve])
def test_a_seed_fixes_the_run(search):
    first, again, other = (outcome(search(CUBES[1], seed=seed)) for seed in (5, 5, 6))
    assert first == again and first.alg != other.alg
