from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smartcube.cube import SOLVED, Cube, Frame, parse
from smartcube.cube.alg import QUARTER_TURNS
from smartcube.cube.frame import FRAMES
from smartcube.cube.reconstruct import as_made
from smartcube.cube.reported import HALVES, is_slice, join, ways_to_make
from tests.analysis.people import reported


def names(turns, times=None):
    return " ".join(move.name for move in join(turns.split(), times))


def test_the_halves_of_each_slice_are_what_a_cube_feels():
    for name, halves in HALVES.items():
        assert sorted(map(str, Frame().sensed(parse(name)))) == sorted(halves)
        assert is_slice(*halves, 300) and is_slice(*reversed(halves))
        assert not is_slice(*halves, 301)


@pytest.mark.parametrize("turns", ["R L' R L'", "L' R R L'", "R R L' L'", "L L R' R'", "L L R R"])
def test_a_double_slice_arrives_in_any_order(turns):
    assert names(turns) == names(turns, [0, 20, 90, 110]) == "M2"


def test_turns_far_apart_stay_apart_and_nothing_is_cancelled():
    assert names("R L' U U", [0, 301, 400, 1151]) == "R L' U U"
    assert names("R L' U U", [0, 300, 400, 1150]) == "M U2"
    assert names("R R' U U U") == "R R' U2 U"


@pytest.mark.parametrize(
    "moves",
    [
        "M2 U M U2 M' U M2",
        "r U R' U' M U R U' R'",
        "R U' R' E R U R' E'",
        "R2 U R' U R' U' R U' R2 U' D R' U R D'",
    ],
)
def test_algorithms_read_as_they_are_written(moves):
    frame = Frame("D", "R")
    assert as_made(reported(moves, frame), None, frame) == (moves, frame)


@given(st.lists(st.sampled_from(sorted(QUARTER_TURNS)), max_size=40), st.sampled_from(FRAMES))
def test_the_written_moves_leave_the_same_cube(turns, frame):
    text, after = as_made(turns, None, frame)
    moves = parse(text).expand()
    assert SOLVED.after(moves, frame) == Cube.of(" ".join(turns))
    assert frame.follow(moves)[1] == after


def test_any_frame_is_at_most_two_rotations_from_any_other():
    for start, end in product(FRAMES, repeat=2):
        rotations = start.rotations_to(end)
        assert start.follow(rotations) == ((), end) and len(rotations) <= 2
    assert [str(move) for move in Frame().rotations_to(Frame("D", "R"))] == ["x2", "y"]


@pytest.mark.parametrize("frame", FRAMES[::5])
def test_each_way_to_make_a_run_feels_the_same_and_ends_in_its_own_frame(frame):
    for text in ("R", "U2", "F B'", "R L", "U2 D"):
        run = parse(text).expand()
        ways = ways_to_make(run, frame)
        assert len(ways) == 4
        for end, way in ways.items():
            assert SOLVED.after(way, frame) == Cube.of(text) and frame.follow(way)[1] == end
