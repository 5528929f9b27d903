"""The guide and how the cube is really held. Scenarios come from users' reports."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smartcube.cube import Cube, Frame, Move, parse
from smartcube.cube.alg import QUARTER_TURNS, cancel, spell, undo
from smartcube.cube.frame import FRAMES, HOME
from smartcube.simulation.person import Novice
from smartcube.solver.explain import explain_grip
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Kind
from tests.solver.test_explain import solving, step
from tests.solver.test_guide import after, guide_for

quarter_turns = st.lists(st.sampled_from(list(QUARTER_TURNS.values())), max_size=12)


def make(guide, grip, move):
    """The guide and the real grip, after a move is made in that grip."""
    turns = (quarter for turn in grip.sensed(move) for quarter in turn.quarters())
    return after(guide, spell(turns)), grip.after(move)


def follow_to_the_end(guide, grip):
    """By the arrows alone. No move may be a wrong one."""
    while not guide.done:
        assert guide.frame == grip
        left = len(guide.upcoming)
        guide, grip = make(guide, grip, guide.next_move)
        assert len(guide.upcoming) < left
    assert guide.cube == guide.plan.goal
    assert not guide.is_misheld


@pytest.mark.parametrize("wire", ["F' B", "B F'"])
def test_a_slice_turned_the_wrong_way_is_undone_by_a_slice(wire):
    guide = after(guide_for("R S' U2 S U2"), f"R {wire}")
    assert (spell(guide.way_back), guide.wants_regrip) == ("S'", False)
    assert explain_grip(guide) == "Orange is now on top, and green faces you."
    follow_to_the_end(guide, Frame("L", "F"))


@pytest.mark.parametrize(
    ("shown", "made", "way_back"),
    [
        ("M U", "E", "E'"),
        ("M U", "M M", "M'"),
        ("M U", "S2", "S2"),
        ("M U", "M' U", "U' M"),
        ("M U", "E S R", "R' S' E'"),
        ("M2 U", "M F", "F'"),
        ("M U", "R", ""),
        ("M2 U", "L2", ""),
        ("r U", "r'", "r"),
        ("r U", "r r", "r'"),
    ],
)
@pytest.mark.parametrize("start", [HOME, Frame("D", "R")], ids=str)
def test_the_grip_is_followed_off_the_route(shown, made, way_back, start):
    guide, grip = guide_for(shown, start), start
    for move in parse(made).expand():
        guide, grip = make(guide, grip, move)
    assert spell(guide.way_back) == way_back
    follow_to_the_end(guide, grip)


@pytest.mark.parametrize("grip", [grip for grip in FRAMES if grip != HOME], ids=str)
@pytest.mark.parametrize("moves", ["R U F", "F2 D' L", "M U F", "S' R2 U"])
def test_a_rotated_cube_is_noticed_within_two_wrong_moves(grip, moves):
    guide, wrong = after(guide_for(f"B D {moves}"), "B D"), 0
    while not guide.is_misheld:
        guide, grip = make(guide, grip, guide.next_move)
        wrong += not guide.on_route
        assert not guide.done
    assert wrong <= 2
    assert guide.wants_regrip
    assert "turned in your hands. Hold" in explain_grip(guide)
    follow_to_the_end(*make(guide, guide.frame, guide.next_move))


def test_a_rotated_cube_is_noticed_when_the_person_reads_ahead():
    guide = guide_for("R U F D")
    assert [after(guide, wire).is_misheld for wire in ("B", "B U", "B U R")] == [False, False, True]


def test_a_slip_that_is_undone_asks_for_no_regrip():
    guide = after(guide_for("D R U M"), "D")
    for turn, amount in product("URFDLB", (1, 3)):
        slipped = guide.turned(Move(turn, amount))
        assert not slipped.wants_regrip
        follow_to_the_end(slipped, HOME)


def test_a_regrip_is_wanted_at_the_start_and_for_a_rotation():
    guide = guide_for("R U y F D")
    wanted = [after(guide, wire).wants_regrip for wire in ("", "R", "R U", "R U R")]
    assert wanted == [True, False, True, False]
    assert explain_grip(after(guide, "R U")).startswith("First hold")


def test_a_step_made_by_another_algorithm_is_accepted():
    steps = step("[M2 U: [M, U2]]", Kind.EDGES), step("[R' D R, U]")
    plan = replace(solving(*steps), memo="Edges: BD.")
    half_way = after(Guide.start(plan), "R U' R U R U")
    assert (half_way.plan, half_way.step_index, half_way.lost) == (plan, 0, True)
    guide = after(half_way, "R U' R' U' R R")
    assert (guide.on_route, guide.step_index, guide.move_index) == (True, 1, 0)
    assert not guide.is_misheld


@given(quarter_turns)
def test_in_a_scramble_the_way_back_is_face_turns_in_the_same_grip(turns):
    guide = after(after(guide_for("R U2 F' D L2 B"), "R U U"), spell(turns))
    assert guide.frame == HOME
    assert all(move.letter in "URFDLB" for move in guide.way_back)
    assert len(guide.way_back) <= len(cancel(undo(tuple(turns))))
    assert after(guide, spell(q for m in guide.way_back for q in m.quarters())).on_route


@given(quarter_turns)
def test_after_any_turns_the_moves_shown_reach_the_goal(turns):
    guide = after(guide_for("M' U r2 S | E2 F M"), spell(turns))
    assert guide.cube.after([c.move for c in guide.upcoming], guide.frame) == guide.plan.goal


def test_a_slice_made_by_accident_in_a_plan_of_face_turns_is_survived():
    guide, novice = after(guide_for("U R F D"), "U F' B"), Novice(Random(0))
    novice.frame = HOME.after(Move("S"))
    for _ in range(12):
        guide = after(guide, spell(novice.act(guide)))
        assert not guide.lost
    assert guide.cube == Cube.of("U R F D")
