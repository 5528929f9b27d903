import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui.cube.animation import Animation
from gui.cube.geometry import MIDDLES, PIECES, rotation
from gui.cube.turning import Held, Pose
from smartcube.cube import SOLVED, Cube, Frame, Move, parse
from smartcube.cube.alg import QUARTER_TURNS
from smartcube.cube.frame import FRAMES, HOME

EVERY_MOVE = [Move(letter, amount) for letter in "URFDLBurfdlbMESxyz" for amount in (1, 2, 3)]
quarter_turns = st.sampled_from(list(QUARTER_TURNS.values()))


def turn(animation, wire, frame=HOME, expected=None):
    turns = parse(wire).expand() if wire else ()
    held = Held(animation.model.cube.after(turns), frame)
    animation.follow(turns, held, expected and parse(expected))


def positions(pose):
    """Where each sticker is drawn."""
    matrices = np.array([rotation(pose.axis, angle) for angle in pose.angles])
    turned = np.einsum("nij,nj->ni", matrices[PIECES[:, pose.axis].astype(int) + 1], MIDDLES)
    return turned[list(pose.held.places.images(54))]


def moving_layers(animation, ms):
    moving = set()
    for _ in range(ms):
        animation.advance(1)
        moving |= {layer for layer, angle in enumerate(animation.pose.angles) if abs(angle) > 1e-9}
    return moving


def test_a_turn_shows_in_the_first_frame_and_goes_the_right_way():
    animation = Animation()
    turn(animation, "R")
    front_of_right_layer = 23
    assert positions(animation.pose)[front_of_right_layer][1] > 0


@pytest.mark.parametrize("move", EVERY_MOVE, ids=str)
def test_any_move_plays_from_the_state_before_to_the_state_after(move):
    start = Held(Cube.of("R U F'"), Frame("F", "R"))
    animation = Animation()
    animation.play(start, [move], 100)
    animation.advance(15.1)
    assert np.allclose(positions(animation.pose), positions(Pose(start)), atol=1e-3)
    assert not animation.is_idle
    animation.advance(85)
    cube, frame = animation.pose.held
    assert cube.picture(frame) == "".join(move.permutation.apply(start.cube.picture(start.frame)))
    assert animation.is_idle


@given(st.lists(st.tuples(quarter_turns, st.sampled_from([0, 5, 20, 50])), max_size=30))
def test_the_picture_is_never_more_than_45_ms_behind(script):
    animation, now = Animation(), 0
    history = [(0, SOLVED)]
    for move, gap in [*script, (None, 45)]:
        if move:
            turn(animation, str(move))
            history.append((now, animation.model.cube))
        for _ in range(gap // 5):
            animation.advance(5)
            now += 5
            due = max((at for at, (when, _) in enumerate(history) if when <= now - 45), default=0)
            assert animation.pose.held.cube in [cube for _, cube in history[due:]]
    assert not any(animation.pose.angles)


@given(
    st.lists(
        st.tuples(
            st.lists(quarter_turns, max_size=3),
            st.none() | st.sampled_from(FRAMES),
            st.none() | st.sampled_from(EVERY_MOVE),
            st.sampled_from([0, 3, 30, 200, 400]),
        ),
        max_size=12,
    )
)
def test_whatever_was_guessed_it_ends_on_what_it_was_told(script):
    animation, held = Animation(), Held(SOLVED, HOME)
    for turns, frame, expected, gap in script:
        held = Held(held.cube.after(turns), frame or held.frame)
        animation.follow(turns, held, expected)
        animation.advance(gap)
    animation.advance(1000)
    assert animation.pose == Pose(held)
    assert animation.is_idle


@pytest.mark.parametrize("gap", [0, 5, 120, 300])
@pytest.mark.parametrize("halves", [("R'", "L"), ("L", "R'")])
def test_an_expected_slice_moves_only_the_middle_layer(halves, gap):
    animation, frame = Animation(), HOME.after(parse("M'"))
    turn(animation, halves[0], HOME, "M'")
    moving = moving_layers(animation, gap)
    before = positions(animation.pose)
    turn(animation, halves[1], frame, "M'")
    assert np.allclose(positions(animation.pose), before)
    assert moving | moving_layers(animation, 600) == {1}
    assert animation.pose == Pose(Held(Cube.of("M'"), frame))


@pytest.mark.parametrize("wire", ["R' L R' L", "R R L' L'", "L' R R L'"])
def test_an_expected_half_slice_may_come_either_way_and_in_any_order(wire):
    animation, moving = Animation(), set()
    for count, half in enumerate(wire.split(), 1):
        turn(animation, half, HOME.after(parse("M2")) if count == 4 else HOME, "M2")
        moving |= moving_layers(animation, 40)
    assert moving | moving_layers(animation, 600) == {1}


def test_a_change_of_frame_makes_a_slice_or_a_wide_turn():
    for wire, move, layers in (("U D'", "E", {1}), ("L", "r", {1, 2}), ("", "z", {0, 1, 2})):
        animation = Animation()
        turn(animation, wire, HOME.after(parse(move)))
        assert moving_layers(animation, 600) == layers


@pytest.mark.parametrize("gap", [0, 5])
def test_unguided_slices_are_slices_and_the_picture_equals_the_model(gap):
    animation, frame = Animation(), HOME
    for move in parse("M2 U' M2 U2 M2 U' M2").expand():
        for quarter in move.quarters():
            for half in frame.sensed(quarter):
                turn(animation, str(half))
                animation.advance(gap)
            frame = frame.after(quarter)
            assert moving_layers(animation, 100) == ({1} if move.letter == "M" else {2})
    assert animation.is_idle
    assert animation.pose == Pose(Held(Cube.of("M2 U' M2 U2 M2 U' M2"), HOME))


def test_opposite_faces_stay_faces_when_the_guide_asks_for_faces():
    animation = Animation()
    turn(animation, "U D'", HOME, "U")
    assert moving_layers(animation, 600) == {0, 2}


def test_half_a_slice_that_is_never_finished_is_taken_back_smoothly():
    animation = Animation()
    turn(animation, "R'", HOME, "M'")
    for _ in range(150):
        before = positions(animation.pose)
        animation.advance(4)
        assert np.abs(positions(animation.pose) - before).max() < 0.25
    assert animation.pose == Pose(Held(Cube.of("R'"), HOME))


def test_half_a_slice_is_taken_back_before_a_turn_across_it():
    animation = Animation()
    turn(animation, "R'", HOME, "M'")
    turn(animation, "F L", HOME, "U")
    animation.advance(1000)
    assert animation.pose == Pose(Held(Cube.of("R' F L"), HOME))


def test_turns_that_do_not_lead_to_the_state_snap_to_it():
    animation, held = Animation(), Held(Cube.of("F2 U"), HOME)
    animation.follow([Move("U")], held)
    assert animation.pose == Pose(held)
