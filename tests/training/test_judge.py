from copy import deepcopy
from functools import reduce
from random import Random

import pytest

from smartcube.algs.cost import Hands
from smartcube.algs.sheet import built_in
from smartcube.cube import SOLVED, Cube, Frame, Move, parse
from smartcube.cube.alg import spell
from smartcube.cube.frame import FRAMES
from smartcube.cube.pieces import CORNERS, EDGES, piece_of
from smartcube.solver.learn import rules
from smartcube.solver.learn.method import is_odd
from smartcube.training.coach import Coaching
from smartcube.training.judge import is_better, judge
from smartcube.training.work import MOST_TURNS, Outcome
from tests.training.learner import make, reported, solved_by

T_PERMUTATION = "R U R' U' R' F R2 U' R' U' R U R' F'"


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
        ("[R' D R, U]", "R U F L D R F U L", Outcome.UNFINISHED, "Carry on"),
        ("[R' D2 R, U]", "F D2 F'", Outcome.TWISTED, "It arrived twisted"),
        ("[R' D2 R, U]", "[F D2 F', U]", Outcome.TWISTED, "It arrived twisted"),
        ("[U, R' D2 R]", "U F D2 F'", Outcome.TWISTED, "It arrived twisted"),
        ("[R E2 R', U]", "R' E R", Outcome.TWISTED, "It arrived flipped"),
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
    assert (mended.frame, mended.made) == (frame, ())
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


def is_sound(after, before):
    """It helps, and puts no piece into its place the wrong way round."""

    def turned_in_place(cube):
        return {at for at in cube.stickers.support if cube.stickers(at) in piece_of(at)}

    return is_better(after, before) and turned_in_place(after) <= turned_in_place(before)


@pytest.mark.parametrize("kind", [CORNERS, EDGES])
def test_it_finds_no_fault_in_the_middle_of_a_sound_commutator(kind):
    """Whatever the cube, its parity and the grip, though the hints would give another."""
    rng = Random(1)
    cycles = [(e, a) for e, a in built_in(Hands.FEWEST).algorithms(kind).items() if a.pieces == 3]
    for _ in range(40):
        cube, frame = Cube.random(rng), rng.choice(FRAMES)
        seen = cube.seen_from(frame)
        alg = next(a.alg for e, a in rng.sample(cycles, 200) if is_sound(seen * Cube(e), seen))
        coaching = Coaching(cube, frame)
        turns = reported(alg.moves, frame, rng)
        for turn, following in zip(turns, (*turns[1:], None), strict=True):
            coaching = coaching.turned(turn)
            # Half of a half turn can be just what closes an insertion from the wrong side.
            is_passing = turn == following and coaching.verdict.outcome is Outcome.TWISTED
            assert is_passing or not coaching.verdict.is_mistake, alg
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
    assert coaching.steps == 1 and coaching.verdict.is_accepted


def slowly(coaching, moves):
    """With a rest after each move. Returns every verdict too."""
    verdicts = []
    for move in parse(moves).expand():
        coaching = make(coaching, [move]).rested()
        verdicts.append(coaching.verdict)
    return coaching, verdicts


def test_a_pause_after_an_interchange_is_not_taken_for_the_parity_turn():
    start = next(
        cube
        for cube in (Cube.of(turn) * solved_by("[U, L' D' L]") for turn in ("R", "F", "B"))
        if is_better(cube * Cube.of("[U, L' D' L]"), cube)
    )
    coaching, verdicts = slowly(Coaching(start), "[U, L' D' L]")
    assert not any("parity" in each.text or each.is_astray for each in verdicts)
    assert (coaching.steps, coaching.verdict.is_accepted) == (1, True)


@pytest.mark.parametrize("turn", ["R", "R'", "U", "F"])
def test_a_parity_turn_that_was_not_hinted_is_accepted_with_the_commutator_after_it(turn):
    after = solved_by("[R' D R, U] [L U' L', D2] [M', U2]")
    coaching, _ = slowly(Coaching(after * solved_by(turn)), f"{turn} [R' D R, U]")
    assert (coaching.start, coaching.verdict.is_accepted) == (after * Cube.of("[R' D R, U]"), True)


@pytest.mark.parametrize("at", range(6, 16))
def test_one_slip_in_a_long_step_is_named_as_it_happens(at):
    alg = parse("[L: [R' D R F D F', U2]]")
    moves, start = alg.expand(), Coaching(Cube.of(alg).inverse())
    wrong = Move("B")
    slipped = make(start, (*moves[:at], wrong))
    assert slipped.verdict.is_mistake and slipped.verdict.text.startswith("B ")
    assert slipped.verdict.way_back == (wrong.inverse(),)
    assert make(slipped, (wrong.inverse(), *moves[at:])).done


def test_once_the_moves_are_shown_even_the_first_slip_is_named():
    coaching = Coaching(solved_by("[R' D R F D F', U]")).hinted().hinted()
    assert make(coaching, "L").verdict.text == "L does not come next in the recipe."


@pytest.mark.parametrize(
    ("right", "made", "cause"),
    [
        ("[R' D R, U]", "R' D R U U'", "the parts cancel. Undo the insertion first"),
        ("[R' D R, U]", "R' D R U U' R' D' R", "the parts cancel. Undo the insertion first"),
        ("[U, R' D R]", "U R' D R R' D' R", "the parts cancel. Undo the interchange first"),
        ("[U, R' D R]", "U R' D R U' R D' R'", "Reverse each of its turns, the last one first"),
        ("[R' D R, U]", "R' D R U R' D' U'", "U' undoes the interchange too soon"),
        ("[F: [R' D R, U]]", "F R' D R U R' D' R F'", "F' undoes the setup too soon"),
    ],
)
@pytest.mark.parametrize("others", ["", "[M', U2] [x2: [R' D R, U]]"])
def test_undoing_in_the_wrong_order_is_named_by_its_cause(right, made, cause, others):
    coaching, _ = slowly(Coaching(solved_by(f"{right} {others}")), made)
    assert cause in coaching.verdict.text


def test_a_step_after_one_that_did_not_help_is_accepted():
    start = solved_by("[R' D R, U] [M', U2]")
    assert make(Coaching(start), "[U, R' D R] [M', U2]").verdict.is_accepted


def test_an_early_slip_in_a_twist_is_named_once_the_recipe_is_recognised():
    coaching, _ = slowly(Coaching(solved_by("[R' D R F D F', U]")), "R' D' R F D")
    assert coaching.verdict.text == "You made D' where the recipe has D."


def test_after_the_hint_on_parity_a_commutator_is_still_as_good_as_the_turn():
    rng, tried = Random(2), 0
    while tried < 25:
        cube = Cube.random(rng)
        home_of, first = cube.stickers.inverse(), rng.choice(list(CORNERS.places))
        stickers = first, home_of(first), home_of(home_of(first))
        if not is_odd(cube) or len(set(map(piece_of, stickers))) < 3:
            continue
        if recipe := rules.cycle(stickers, 0, False) or rules.cycle(stickers, 1, False):
            coaching, verdicts = slowly(Coaching(cube).hinted(), str(recipe.alg))
            assert not any(each.is_mistake for each in verdicts), (cube, str(recipe.alg))
            assert coaching.start == cube * Cube.of(recipe.alg), (cube, str(recipe.alg))
            tried += 1


def test_hints_go_on_from_a_parity_turn_that_was_made_unasked():
    start = Cube.of("R U F' D L B' U R' D F L' U' B R D' F' R")
    coaching = make(Coaching(start), "R'").hinted().hinted()
    assert coaching.start == start * Cube.of("R'") and coaching.instruction.marks.numbered
