from copy import deepcopy
from functools import reduce
from random import Random

import pytest

from smartcube.algs.cost import Hands
from smartcube.algs.sheet import built_in
from smartcube.cube import SOLVED, Cube, Frame
from smartcube.cube.alg import spell
from smartcube.cube.frame import FRAMES
from smartcube.cube.geometry import sticker_name
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.training.coach import MOST_TURNS, Coaching, Level, hints_for
from smartcube.training.judge import Outcome, is_better, judge
from tests.training.learner import make, reported

T_PERMUTATION = "R U R' U' R' F R2 U' R' U' R U R' F'"


def solved_by(alg):
    return Cube.of(alg).inverse()


def test_each_request_shows_one_level_more():
    coaching, texts = Coaching(solved_by("[R' D R, U]")), []
    for level in Level:
        coaching = coaching.hinted()
        assert coaching.hints[-1].level == level
        texts.append(coaching.hints[-1].text)
    assert coaching.hinted().hints_used == 5
    assert not any("R' D R" in text for text in texts[:3])
    assert "interchange is U:" in texts[2]
    assert "insertion is R' D R:" in texts[3]
    assert spell(coaching.hints[-1].moves) == "R' D R U R' D' R U'"
    assert [len(hint.stickers) for hint in coaching.hints] == [6, 9, 9, 9, 9]


def test_the_lit_pieces_travel_with_the_turns():
    coaching = Coaching(solved_by("[R' D R, U]")).hinted().hinted()
    lit, _ = make(coaching, "R'").highlight
    assert {"DFR", "UFR", "DFL"} <= set(map(sticker_name, lit))


def test_parity_has_hints_of_its_own_and_a_solved_cube_none():
    assert "parity" in hints_for(Cube.of(T_PERMUTATION))[0].text
    assert hints_for(SOLVED) == ()


def test_a_commutator_of_the_learners_own_is_accepted_and_described():
    start = solved_by("[R' D R, U] [M', U2]")
    verdict = judge(start, reported("[M', U2]"))
    assert verdict.outcome == Outcome.PROGRESS
    assert verdict.text.startswith("That cycled three edges and solved ")
    assert "the white-green edge" in verdict.text


def test_any_algorithm_that_helps_is_accepted():
    start = solved_by(f"{T_PERMUTATION} [R U R', D]")
    assert judge(start, reported(T_PERMUTATION)).outcome == Outcome.PROGRESS


@pytest.mark.parametrize(
    ("right", "made", "outcome", "words"),
    [
        ("[R' D R, U]", "[U, R' D R]", Outcome.BACKWARDS, "cycle went backwards"),
        ("[R' D R, U]", "[R' D R, F]", Outcome.DISTURBED, "disturbed the front layer"),
        ("[R' D R, U]", "[R' U R, U]", Outcome.DISTURBED, "disturbed the top layer"),
        ("[R' D R, U]", "[L: [U, R' F]]", Outcome.DISTURBED, "R' F changes"),
        ("[R' D R, U]", "[M', U2]", Outcome.MISAIMED, "cycled three edges"),
        ("[F: [R' D R, U]]", "F [R' D R, U]", Outcome.UNDOING, "setup is not undone"),
        ("[L F: [R' D R, U]]", "L F [R' D R, U] L' F'", Outcome.SETUP_LEFT, "was not undone"),
        ("[M: [R E R', U]]", "M [R E R', U]", Outcome.UNDOING, "setup is not undone"),
        ("[R E R', U]", "[U, R E R']", Outcome.BACKWARDS, "cycle went backwards"),
        ("[R' D R F D F', U]", "[U, R' D R F D F']", Outcome.BACKWARDS, "the wrong way"),
        ("[R' D R, U]", "R' D R U R' D R U' F", Outcome.UNFINISHED, "Carry on"),
    ],
)
@pytest.mark.parametrize("frame", [Frame(), Frame("D", "R")])
def test_a_mistake_is_named_and_its_way_back_works(right, made, outcome, words, frame):
    start = SOLVED.after(reported(right, frame)).inverse()
    coaching = make(Coaching(start, frame), made, Random(0)).rested()
    assert coaching.verdict.outcome == outcome
    assert words in coaching.verdict.text
    mended = make(coaching, coaching.verdict.way_back)
    assert mended.cube == (SOLVED if "undone" in words else start)
    assert (mended.frame, mended.turns) == (frame, ())
    assert not mended.verdict.is_mistake


def test_the_way_back_shortens_and_the_reason_stays():
    coaching = make(Coaching(solved_by("[R' D R, U]")), "[U, R' D R] R' D")
    assert coaching.verdict.outcome == Outcome.BACKWARDS
    assert spell(coaching.verdict.way_back) == "R U R' D' R U'"


def test_twice_backwards_is_once_forwards():
    assert make(Coaching(solved_by("[R' D R, U]")), "[U, R' D R] [U, R' D R]").done


def test_a_forgotten_setup_is_named_without_a_rest_when_the_learner_goes_on():
    coaching = make(Coaching(solved_by("[F: [R' D R, U]] [R U R', D]")), "F [R' D R, U]")
    assert coaching.verdict.outcome == Outcome.UNDOING
    assert make(coaching, "R U R' D").verdict.outcome == Outcome.SETUP_LEFT


@pytest.mark.parametrize("kind", [CORNERS, EDGES])
def test_it_finds_no_fault_in_the_middle_of_a_sound_commutator(kind):
    """Whatever the cube, its parity and the grip, though the hints would give another."""
    rng = Random(1)
    cycles = [(e, a) for e, a in built_in(Hands.FEWEST).algorithms(kind).items() if a.pieces == 3]
    for _ in range(40):
        cube, frame = Cube.random(rng), rng.choice(FRAMES)
        seen = cube.seen_from(frame)
        alg = next(a.alg for e, a in rng.sample(cycles, 200) if is_better(seen * Cube(e), seen))
        coaching = Coaching(cube, frame)
        for turn in reported(alg.moves, frame, rng):
            coaching = coaching.turned(turn)
            assert not coaching.verdict.is_mistake, alg
        assert coaching.verdict.is_accepted, alg


def test_the_picture_keeps_its_grip_through_a_slice_but_not_through_two_faces():
    edges = Coaching(solved_by("[R E R', U]"))
    assert make(edges, "R E").frame == Frame("U", "L")
    corners = Coaching(solved_by("[D: [U', R' D R]]"))
    assert make(corners, "D U'").frame == Frame()


def test_a_verdict_stands_when_the_last_turns_of_a_commutator_cancel():
    start = solved_by("[U: [R' U' R, E']] [R U R', D]")
    coaching = make(Coaching(start), "[U: [R' U' R, E']]")
    for turn in reported("U U'"):
        coaching = coaching.turned(turn)
    assert (coaching.steps, coaching.verdict.is_accepted) == (1, True)


def test_any_quarter_turn_mends_parity():
    coaching = make(Coaching(Cube.of(T_PERMUTATION)), "L'")
    assert coaching.verdict.is_accepted
    assert "parity" in coaching.verdict.text


def test_endless_fiddling_is_forgotten_and_copies_are_free():
    coaching = make(Coaching(solved_by("[R' D R, U]")), "(R U)50")
    assert len(coaching.turns) <= MOST_TURNS
    assert coaching.cube == Cube.of("[U, R' D R] (R U)50")
    assert deepcopy(coaching) is coaching


def test_a_commutator_is_accepted_whole_though_a_part_of_it_made_progress():
    alg, rng = "U' D R' U D' F F U' D R' D' U", Random(0)
    turns = reported(alg)
    part, whole = SOLVED.after(turns[:6]), SOLVED.after(turns)
    cubes = (c for _ in range(5000) if not (c := Cube.random(rng)).corners.permutation.parity)
    cube = next(c for c in cubes if is_better(c * whole, c) and is_better(c * part, c * whole))
    coaching = reduce(Coaching.turned, turns, Coaching(cube))
    assert coaching.steps == 2 and coaching.verdict.is_accepted
