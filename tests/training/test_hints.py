from random import Random

import pytest

from smartcube.cube import SOLVED, Cube, Frame, Move, parse
from smartcube.cube.alg import spell
from smartcube.cube.frame import FRAMES
from smartcube.solver.learn import learn
from smartcube.solver.plan import Options
from smartcube.training.coach import Coaching
from smartcube.training.judge import solved_pieces
from smartcube.training.work import Level, Outcome
from tests.training.claims import Screen
from tests.training.learner import MOST_WORDS, make, solved_by

POSITIONS, BATCHES = 1000, 4


def positions(rng):
    """Each step's start in whole solves, in any grip."""
    while True:
        cube, grip = Cube.random(rng), rng.choice(FRAMES)
        for step in learn(cube.seen_from(grip), Options(frame=grip)):
            yield Coaching(cube, grip)
            cube = cube.after(step.moves, grip)


def assert_true(work, text):
    assert text and len(text.split()) <= MOST_WORDS
    assert Screen(work).false_claims(text) == "", (work.start, work.grip, spell(work.made))


def every_hint(work):
    while work.has_more_hints:
        work = work.hinted()
        assert_true(work, work.instruction.hint)
    return work


@pytest.mark.parametrize("seed", range(BATCHES))
def test_no_hint_is_false(seed):
    """All are asked for at the start, and again part of the way. Then the last leads to the end."""
    rng = Random(seed)
    for _, start in zip(range(POSITIONS // BATCHES), positions(rng), strict=False):
        moves = every_hint(start).instruction.tiles
        work = every_hint(make(start.hinted(), moves[: rng.randrange(len(moves))], rng))
        while not work.steps:
            work = make(work, [work.instruction.marks.turn], rng)
            assert not work.verdict.is_astray
        gained = solved_pieces(work.cube) > solved_pieces(start.cube)
        assert gained or "parity" in work.verdict.text

        told = start.hinted().hinted()
        if told.instruction.hint.startswith("Set up: move") and "one turn" in told.instruction.hint:
            wrong = make(told, [Move(rng.choice("URFDLB"), rng.choice((1, 3)))])
            if wrong.verdict.is_mistake:
                assert_true(wrong, wrong.verdict.text)


def test_the_check_finds_a_false_claim():
    work = Coaching(solved_by("[B' D B, U2]")).hinted()
    for claim in ("After U, no turn takes one numbered sticker to another's place.", "Try it."):
        assert Screen(work).false_claims(claim) == claim
    assert Screen(Coaching(solved_by("[R' D R, U]"))).false_claims("One turn finishes the cube.")


def test_each_hint_replaces_the_one_before_and_is_shown_on_the_cube():
    work, shown = Coaching(solved_by("[R' D R, U]")), []
    while work.has_more_hints:
        work = work.hinted()
        shown.append(work.instruction)
    pieces, part, turn, moves = shown
    assert pieces.hint == "Sticker 1 belongs where 2 is. Sticker 2 belongs where 3 is."
    assert [len(each.marks.numbered) for each in shown] == [3] * 4
    assert part.hint.startswith("Insertion") and len(part.marks.arrows) == 1
    assert turn.marks.turn == Move("R", 3) and not any(turn.tiles)
    assert spell(moves.tiles) == "R' D R U R' D' R U'"
    assert work.hinted().hints_used == 4


def test_a_hinted_turn_is_not_followed_by_the_next_unasked():
    work = make(Coaching(solved_by("[R' D R, U]")).hinted().hinted().hinted(), "R'")
    assert (work.level, work.instruction.marks.turn) == (Level.PART, None)


def test_a_case_that_the_back_solves_is_not_said_to_have_no_commutator_and_that_is_accepted():
    work = every_hint(Coaching(solved_by("[B' D B, U2]")))
    for move in parse("[B' D B, U2]").expand():
        work = make(work, [move]).rested()
        assert not work.verdict.is_mistake
    assert work.done


@pytest.mark.parametrize("frame", [Frame(), Frame("D", "R")])
@pytest.mark.parametrize(
    "alg", ["[R' D R F D F', U]", "[F2 L: [U2, R' D R F D F']]", "[D B: [F E F2 E2 F, U]]"]
)
def test_twists_and_flips_are_hinted_with_the_recipes_that_were_taught(alg, frame):
    start = SOLVED.after(parse(alg).moves, frame)
    moves = spell(every_hint(Coaching(start, frame)).instruction.tiles)
    assert any(it in moves for it in ("R' D R F D F' U", "F D' F' R' D' R U", "F E F2 E2 F U"))


def test_away_from_every_recipe_a_hint_waits_for_the_way_back():
    lost = make(Coaching(solved_by("[R' D R, U]")), "F L2").hinted()
    assert (lost.instruction.hint, lost.verdict.outcome) == ("", Outcome.UNFINISHED)
    back = make(lost, lost.verdict.way_back)
    assert_true(back, back.instruction.hint)
    assert back.hints_used == 1


def test_hints_stay_true_and_each_step_gets_its_verdict_when_parity_is_left_until_later():
    colours = "owgwwbbgogororgwworoyrgyybogygrybrybbowgobywrwgwybryrb"
    cube = Cube.from_facelets(colours.translate(str.maketrans("wrgyob", "URFDLB")))
    work = Coaching(cube).hinted()
    for alg in ("[U' L2 U, R]", "[U: [R', F L2 F']]", "[U R' U', L]"):
        for move in parse(alg).expand():
            work = make(work, [move]).rested()
            assert "Do not undo" not in work.verdict.text
        assert work.verdict.text.startswith("That cycled three corners")
        every_hint(work)


def test_a_solved_cube_has_no_hints():
    assert not Coaching(SOLVED).has_more_hints
