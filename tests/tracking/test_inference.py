from hypothesis import given
from hypothesis import strategies as st

from smartcube.cube import SOLVED, Cube
from smartcube.cube.alg import QUARTER_TURNS, spell
from smartcube.tracking.inference import bridge, words
from tests.strategies import cubes


@given(st.lists(st.sampled_from(list(QUARTER_TURNS.values())), max_size=6).map(tuple))
def test_every_short_word_is_found_and_only_true_ones(word):
    element = SOLVED.after(word)
    found = list(words(element, len(word)))
    assert word in found
    assert all(SOLVED.after(each) == element for each in found[:20])


@given(cubes)
def test_a_bridge_is_the_shortest_word_and_owns_up_to_ties(cube):
    turns = bridge(cube, cube * Cube.of("R U F F' B'"))
    assert (spell(turn.move for turn in turns), turns[0].tie) == ("R U B'", False)
    assert bridge(cube, cube * Cube.of("R L"))[0].tie
    assert bridge(cube, cube * Cube.of("R U F D L B R")) is None
