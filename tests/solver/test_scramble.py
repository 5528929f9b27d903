from random import Random

import pytest

from smartcube.cube import SOLVED, Cube, ImpossibleCubeError
from smartcube.cube.alg import FACE_TURNS
from smartcube.solver.scramble import random_scramble, scramble_for
from smartcube.solver.two_phase.tables import phases


@pytest.mark.parametrize("seed", range(20))
def test_a_scramble_is_short_and_reaches_the_state_drawn(seed):
    scramble = random_scramble(Random(seed))
    assert Cube.of(scramble) == Cube.random(Random(seed))
    assert scramble.moves == scramble.expand()
    assert set(scramble.moves) <= set(FACE_TURNS)
    assert len(scramble.moves) <= 22


@pytest.mark.parametrize("moves", ["", "R", "R U", "R U R' U'"])
def test_a_nearly_solved_cube_gets_its_own_few_turns(moves):
    assert str(scramble_for(Cube.of(moves))) == moves


@pytest.mark.parametrize("moves", ["M2 E2 S2", "[R U R', D]", "(M' U)4"])
def test_patterns(moves):
    assert Cube.of(scramble_for(Cube.of(moves))) == Cube.of(moves)


def test_the_coordinates_have_the_sizes_that_kociemba_gives():
    sizes = [[coordinate.size for coordinate in phase.coordinates] for phase in phases()]
    assert sizes == [[2187, 2048, 495], [40320, 40320, 24]]


def test_an_unsolvable_cube_is_refused():
    flipped = list(SOLVED.facelets)
    flipped[7], flipped[19] = flipped[19], flipped[7]
    with pytest.raises(ImpossibleCubeError, match="flipped"):
        scramble_for(Cube.assembled("".join(flipped)))
