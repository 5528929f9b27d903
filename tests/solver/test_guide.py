import copy
from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smartcube.cube import SOLVED, Cube, Frame, parse
from smartcube.cube.alg import spell
from smartcube.cube.frame import HOME
from smartcube.simulation.person import Person
from smartcube.solver.guide import Guide, Progress
from smartcube.solver.plan import Kind, Plan, Step
from tests import strategies


def guide_for(text, frame=HOME):
    """A guide through steps that are separated by bars."""
    steps = tuple(Step(Kind.TURNS, parse(step)) for step in text.split("|"))
    return Guide.start(Plan(SOLVED, steps, frame))


def after(guide, wire):
    for turn in parse(wire).expand():
        guide = guide.turned(turn)
    return guide


def accepts(text, wire):
    """Whether every turn is on the route, and the last one, but no other, ends it."""
    guide = guide_for(text)
    for turn in wire.split():
        if guide.done or not (guide := after(guide, turn)).on_route:
            return False
    return guide.done


@pytest.mark.parametrize(
    ("shown", "wire"),
    [
        ("M' U M U'", "R' L F R L' U'"),
        ("M' U M U'", "L R' F L' R U'"),
        ("R L U", "L R U"),
        ("R | L U", "L R U"),
        ("U2 R2", "U' U' R R"),
        ("F U Rw Uw", "F U L B"),
        ("M2 U' M2 U2 M2 U' M2", "R L' R L' D' L R' R' L U U R R L L D' L' R L' R"),
        ("R y R x' U y", "R B L"),
        ("R | R'", "R R'"),
        ("R2 | R2", "R R R' R'"),
        ("M2 R", "R R' L R' L"),
        ("(R U R' U')6", "R U R' U' " * 6),
    ],
)
def test_what_a_real_cube_sends_is_accepted(shown, wire):
    assert accepts(shown, wire)


@pytest.mark.parametrize("faces", ["R R L L", "R R L' L'", "R' R' L L", "R' R' L' L'"])
def test_a_half_slice_is_four_turns_in_any_order(faces):
    assert all(accepts("M2 U", " ".join(order) + " D") for order in permutations(faces.split()))


@pytest.mark.parametrize(
    ("shown", "wire", "left"),
    [
        ("M' L2", "", "M' L2"),
        ("R2 U", "R'", "R' U"),
        ("R2 U", "R R'", "R2 U"),
        ("R L U", "L", "R U"),
        ("M U", "R", "r' U"),
        ("M2 U", "R L'", "M U"),
        ("r2 U", "L", "r U"),
        ("R U", "R' R'", "R' U"),
        ("R U", "F B F'", "B' R U"),
        ("R U F", "R D", "D' U F"),
        ("R U F", "R D D B", "B' D2 U F"),
    ],
)
def test_it_shows_what_is_left(shown, wire, left):
    guide = after(guide_for(shown), wire)
    assert spell(cue.move for cue in guide.upcoming) == left
    assert str(guide.next_move) == left.split()[0]


def test_each_move_has_its_centre_in_the_frame_that_it_is_made_in():
    guide = guide_for("M' U M U'")
    assert [cue.centre for cue in guide.upcoming] == list("LFLU")
    assert after(guide, "R' L").frame == Frame("F", "D")
    assert guide_for("U R", Frame("D", "F")).upcoming[1].centre == "L"


def test_a_step_shows_how_far_each_move_has_got():
    guide = after(guide_for("F | U R2 L D"), "F U L R")
    assert (guide.step_index, guide.move_index) == (1, 1)
    done, begun, waiting = Progress.DONE, Progress.BEGUN, Progress.WAITING
    assert [cue.progress for cue in guide.step_cues] == [done, begun, done, waiting]
    assert guide.step_start == (Cube.of("F"), HOME)


def test_a_rotation_is_taken_as_made_and_still_shown():
    guide = after(guide_for("R y x U"), "R")
    assert (spell(guide.rotations), str(guide.next_move)) == ("y x", "U")
    assert guide.frame == Frame("R", "D")


def test_the_way_back_is_named_in_the_frame_reached():
    guide = after(guide_for("M' U M U'"), "R' L U")
    assert (spell(guide.way_back), guide.lost) == ("B'", False)
    assert after(guide, "U' F R L' U'").done


def test_another_route_is_picked_up_where_it_joins():
    assert after(guide_for("R U F"), "R' R' R'").move_index == 1
    skipped = after(guide_for("F R | R' U2 B"), "F U'")
    assert (skipped.step_index, str(skipped.next_move)) == (1, "U'")


def test_the_nearest_point_ahead_wins():
    guide = after(guide_for("(R U R' U')12"), "R F F'")
    assert guide.move_index == 1


def test_a_person_who_goes_their_own_way_is_lost_but_can_return():
    guide = after(guide_for("R U"), "F D B L")
    assert not guide.lost
    guide = after(guide, "F")
    assert (guide.lost, spell(guide.way_back)) == (True, "F' L' B' D' F'")
    assert after(guide, "F' L' B' D' F' R U").done


def test_the_way_back_is_kept_however_long():
    guide = after(guide_for("R U"), "(F D)100")
    assert (guide.lost, guide.way_back) == (True, parse("(D' F')100").expand())
    assert after(guide, "(D' F')100").on_route


@pytest.mark.parametrize(
    ("state", "index", "way_back"),
    [("R U F D", 4, ""), ("R", 1, ""), ("R U F L", 3, "L'"), ("R U F L B2", 3, "B2 L'")],
)
def test_a_repair_is_picked_up_on_or_near_the_route(state, index, way_back):
    guide = after(guide_for("R U F D B"), "R U").jumped(Cube.of(state))
    assert (guide.move_index, spell(guide.way_back), guide.lost) == (index, way_back, False)


def test_a_repair_far_from_the_route_is_lost():
    guide = guide_for("R U").jumped(Cube.random(Random(1)))
    assert (guide.lost, guide.done, guide.upcoming) == (True, False, ())


def test_a_plan_with_nothing_to_turn_is_done():
    for guide in (Guide.start(Plan(SOLVED, ())), guide_for("y")):
        assert (guide.done, guide.next_move, guide.step, guide.step_cues) == (True, None, None, ())


def test_the_next_move_can_be_made_as_shown():
    guide, made = guide_for("R2 M' | y r U2"), []
    while not guide.done:
        made.append(guide.next_move)
        guide = guide.advanced()
    assert (spell(made), guide.cube) == ("R2 M' r U2", Cube.of("R2 M' y r U2"))
    assert guide.advanced() == guide


def test_a_repair_or_a_turn_of_a_solved_cube_is_no_slip():
    guide = guide_for("R U")
    assert not after(guide, "F D").has_slipped
    assert not after(guide, "R").jumped(Cube.of("R F")).has_slipped
    assert after(guide, "R F").has_slipped
    assert not after(guide, "R F F'").has_slipped


def test_a_half_turn_keeps_the_direction_that_was_written():
    assert [cue.move.written for cue in guide_for("R2 U R2'").step_cues] == ["R2", "U", "R2'"]


def test_a_guide_is_a_value():
    guide = guide_for("R U")
    assert after(guide, "R") == after(guide_for("R U"), "F F' R") != guide
    assert copy.deepcopy(guide) is guide


crowded = st.lists(st.sampled_from(parse("R R2 R' L2 L M M2 M' r l2 x U").expand()), max_size=3)


@given(
    st.lists(strategies.algs | crowded.map(lambda moves: parse(spell(moves))), max_size=6),
    strategies.frames,
    st.integers(),
)
def test_any_sequence_can_be_followed(algs, frame, seed):
    plan = Plan(SOLVED, tuple(Step(Kind.TURNS, alg) for alg in algs), frame)
    guide, person = Guide.start(plan), Person(Random(seed))
    for _ in plan.moves:
        for turn in person.act(guide):
            guide = guide.turned(turn)
            assert guide.on_route
    assert guide.done
    assert guide.cube == plan.goal
