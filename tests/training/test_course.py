from random import Random

import msgspec
import pytest

from smartcube.algs.letters import CORNER_STICKERS, SPEFFZ
from smartcube.cube import Cube, Move, parse
from smartcube.cube.alg import motion, spell
from smartcube.cube.geometry import sticker_name, sticker_named
from smartcube.cube.pieces import piece_of
from smartcube.errors import SmartcubeError
from smartcube.solver.learn.method import next_step
from smartcube.solver.scramble import Scrambled, random_position
from smartcube.training.attempt import ExerciseAttempt
from smartcube.training.coach import Coaching
from smartcube.training.course import (
    Bookmark,
    Help,
    Show,
    Skill,
    Task,
    ThreeCycle,
    bookmarks,
    card_at,
    lesson_named,
    lessons,
    review,
    way_on,
)
from smartcube.training.examples import example_at
from smartcube.training.exercises import Exercise, exercise_for
from smartcube.training.questions import Question
from smartcube.training.recipes import from_other_sides
from smartcube.training.work import Outcome
from tests.training.claims import TURNS, Screen, is_pure
from tests.training.learner import MOST_WORDS, make, reported

CARDS = list(bookmarks(*lessons(), lesson_named("letters")))
TASKS = [each for each in CARDS if isinstance(card_at(each), Task)]
TASKS_OF_37F89E1 = {
    **{"pieces": 5, "undoing": 3, "commutators": 3, "insertion": 3, "order": 3, "setups": 3},
    **{"edges": 5, "twists": 4, "parity": 1, "solve": 3, "letters": 3},
}


def attempt_at(lesson, card, seed=0):
    return ExerciseAttempt.start(exercise_for(Bookmark(lesson, card), seed))


def work_on(commutator, stickers, skill=Skill.COMMUTATOR, help=Help.LED):
    position = Cube.of(commutator).inverse().facelets
    exercise = Exercise("", 0, "", position, skill=skill, help=help)
    exercise = msgspec.structs.replace(exercise, stickers=stickers, commutator=commutator)
    return ExerciseAttempt.start(exercise).work


def play(attempt, moves):
    for turn in reported(moves, attempt.work.frame):
        attempt = attempt.turned(turn)
    return attempt


def struggle(work, rng):
    """A learner who knows only what the screen shows, pauses, and gets one turn in six wrong."""
    for _ in range(600):
        if work.done:
            return work
        if work.verdict.is_astray and work.verdict.way_back:
            work = make(work, work.verdict.way_back, rng)
        elif isinstance(work, Question):
            work = work.answered(work.answer)
        elif work.instruction.marks.turn is None:
            assert work.has_more_hints
            work = work.hinted()
        else:
            wrong = Move(rng.choice("URFDL"), rng.choice((1, 3)))
            work = make(work, [wrong if rng.random() < 1 / 6 else work.instruction.marks.turn], rng)
            work = work.rested()
        told = work.instruction
        assert all(len(it.split()) <= MOST_WORDS for it in (told.task, told.hint))
    pytest.fail(f"stuck in {work}")


@pytest.mark.parametrize("task", TASKS, ids=lambda task: f"{task.lesson}-{task.card}")
def test_a_learner_who_slips_gets_through_each_exercise(task):
    attempt = attempt_at(*task, seed=1)
    assert 0 < len(attempt.instruction.task.split()) <= MOST_WORDS
    assert struggle(attempt.work, Random(str(task))).done


def test_a_learner_who_keeps_to_the_rules_solves_a_cube_unaided():
    rng = Random(0)
    for _ in range(4):
        coaching = Coaching(Cube.random(rng))
        while not coaching.done:
            found = next_step(coaching.cube)
            for move in (found if isinstance(found, Move) else found.alg).expand():
                coaching = make(coaching, [move], rng).rested()
                assert not coaching.verdict.is_mistake
        assert coaching.hints_used == 0
        assert coaching.steps <= 13


def test_no_card_has_more_than_thirty_words():
    assert max(len(card_at(each).text.split()) for each in CARDS) <= MOST_WORDS


def test_the_skills_come_one_at_a_time_and_the_help_fades():
    cycles = [task for each in TASKS if isinstance(task := card_at(each), ThreeCycle)]
    skills = list(dict.fromkeys(task.skill for task in cycles))
    assert skills[:4] == [Skill.HOME, Skill.THIRD, Skill.PART, Skill.COMMUTATOR]
    first_cycle = lesson_named("first-cycle")
    assert [first_cycle.cards[at].help for at in first_cycle.tasks] == list(Help)
    assert lesson_named("letters") not in lessons()


def test_each_arrow_of_an_example_shows_where_a_sticker_belongs():
    """Those of the lesson on order show where the two parts meet."""
    shown = [each for each in CARDS if isinstance(card_at(each), Show) and card_at(each).arrows]
    for each in shown:
        example = example_at(each)
        home_of, (first, *others) = (
            example.position[0].stickers.inverse(),
            example.instruction().marks.arrows,
        )
        checked = [first] if each.lesson == "going-first" else [first, *others]
        assert all(home_of(tail) == head for tail, head in checked), each
    assert len(shown) > 10


@pytest.mark.parametrize(("card", "number"), [(0, 1), (5, 1), (9, 2)])
def test_the_examples_of_setups_need_them(card, number):
    a, b, c = example_at(Bookmark("setting-up", card)).stickers
    for setup in [()] + [(turn,) for turn in TURNS] * (number - 1):
        x, y, z = map(motion(setup), (a, b, c))
        assert not (is_pure(x, y, z) or is_pure(y, z, x) or is_pure(z, x, y))


def test_the_recipe_for_twists_is_clockwise_as_its_card_says():
    assert "R' D R F D F' twists it clockwise" in card_at(Bookmark("turning", 1)).text
    top, right, front = piece_of(sticker_named("UFR"))
    assert [motion(parse("R' D R F D F'").moves)(at) for at in (top, right)] == [right, front]


@pytest.mark.parametrize("card", [4, 6])
def test_any_setup_by_the_taught_rule_is_accepted(card):
    """Two stickers on top, and the third on a side of the bottom layer."""
    for seed in range(10):
        work = attempt_at("setting-up", card, seed).work
        by_rule = [
            turn
            for turn in TURNS
            if follows_rule([sticker_name(turn.permutation(at)) for at in work.recipe.stickers])
        ]
        assert by_rule and all(make(work, [turn]).done for turn in by_rule)
        assert Screen(work).has_no_commutator()


def follows_rule(names):
    return (sum(it[0] == "U" for it in names), sum("D" in it[1:] for it in names)) == (2, 1)


def test_each_part_is_confirmed_as_it_is_made():
    work, said = work_on("[R' D' R, U]", "RDF UFR UBR"), []
    assert work.instruction.task.startswith("Insertion: bring 1 to the place of 2.")
    for move in work.recipe.moves:
        work = make(work, [move])
        said.append(work.verdict.text)
    assert said[:4] == [
        "Good: that place is out of the top layer.",
        "Good: the corner has slid in.",
        "Good: the insertion is made.",
        "Good: the interchange is made.",
    ]
    assert work.done and work.hints_used == 0


@pytest.mark.parametrize(
    ("made", "outcome", "words"),
    [
        ("F D' F'", Outcome.WRONG, "did not slide 1"),
        ("F D2 F'", Outcome.TWISTED, "It arrived twisted"),
        ("L", Outcome.WRONG, "L is no quarter turn that takes 2 out of the top layer"),
        ("R' F", Outcome.WRONG, "F slides nothing in"),
        ("R' D2 F", Outcome.WRONG, "F does not close"),
        ("U", Outcome.BACKWARDS, "That is the interchange, but the insertion goes first"),
        ("R' D2 R U'", Outcome.WRONG, "U' does not take 3 to where 1 was"),
        ("R' D2 R U R", Outcome.WRONG, "R does not undo the insertion"),
    ],
)
def test_a_wrong_part_is_named_at_once_and_can_be_taken_back(made, outcome, words):
    work = make(work_on("[R' D2 R, U]", "BDL UFR UBR"), made)
    assert (work.verdict.outcome, words in work.verdict.text) == (outcome, True)
    back = make(work, work.verdict.way_back)
    assert make(back, back.recipe.moves[len(back.made) :]).done


def test_an_insertion_from_the_wrong_side_is_named_in_every_exercise_on_it():
    for seed in range(20):
        work = attempt_at("inserting", 9, seed).work
        for other in from_other_sides(work.recipe):
            wrong = make(work, other.insertion)
            assert "It arrived twisted" in wrong.verdict.text and not wrong.is_unaided


def test_another_way_to_the_same_cycle_is_as_good_unless_one_is_led():
    alg, other = ("[R' D' R, U]", "RDF UFR UBR"), parse("[F', R B R']").expand()
    work = work_on(*alg, help=Help.NUMBERED)
    assert Cube.of("[F', R B R']") == Cube.of(alg[0])
    for move in other:
        work = make(work, [move])
        assert not work.verdict.is_mistake
    assert work.done and make(work_on(*alg), other[:1]).verdict.is_mistake


def test_a_wrong_click_is_told_apart_from_the_right_corner_and_is_no_pass():
    work = work_on("[R' D' R, U']", "UFR UFL RDF", Skill.HOME)
    assert "between the white, blue and red centres" in work.answered("UBR").verdict.text
    assert "right corner. But sticker 1 is white" in work.answered("FUL").verdict.text
    assert "not a place for a corner" in work.answered("UF").verdict.text
    assert work.answered("UFL").done and work.answered("UFL").is_unaided
    assert not work.answered("FUL").answered("UFL").is_unaided
    assert work_on("[R' D' R, U']", "UFR UFL RDF", Skill.THIRD).answered("RDF").done


def test_the_part_that_goes_first_is_the_one_that_brings_a_corner_home():
    answers = set()
    for seed in range(12):
        work = attempt_at("going-first", 6, seed).work
        recipe, home_of = work.recipe, work.cube.stickers.inverse()
        moves = recipe.insertion if work.answer == "insertion" else (recipe.interchange,)
        assert home_of(motion(moves).inverse()(recipe.gate)) == recipe.gate
        answers.add(work.answer)
    assert answers == {"insertion", "interchange"}


def test_an_exercise_is_passed_only_without_hints_even_after_starting_again():
    attempt = attempt_at("first-cycle", 7)
    moves = attempt.work.recipe.moves
    assert play(attempt, moves).is_passed
    helped = play(ExerciseAttempt(attempt.exercise, attempt.work.hinted()).again(), moves)
    assert (helped.done, helped.is_passed) == (True, False)


def test_whoever_finished_the_released_course_has_finished_this_one():
    old = {(name, at) for name, count in TASKS_OF_37F89E1.items() for at in range(count)}
    assert way_on(old) is None
    known = {key for each in TASKS for key in lesson_named(each.lesson).keys_of(each.card)}
    assert old <= known
    assert lesson_named("insertion").title == "Your first cycle"
    with pytest.raises(SmartcubeError, match="no lesson called 'f2l'"):
        lesson_named("f2l")


def test_the_way_on_is_where_the_learner_was_or_else_leads_to_what_is_left():
    passed = {("pieces", at) for at in range(5)} | {("undoing", 0)}
    assert way_on(()) == ("pieces", 0)
    assert way_on(passed) == ("taking-back", 3)
    assert way_on(passed, Bookmark("parity", 2)) == ("parity", 2)
    assert way_on(passed, Bookmark("parity", 99)) == ("taking-back", 3)


def test_a_review_has_the_three_skills_that_were_passed_longest_ago():
    assert review({("pieces", 0): 1}) == {}
    passed = {("homes", 1): 9, ("homes", 3): 5, ("interchange", 2): 7, ("setups", 1): 2}
    assert list(review(passed)) == [("setting-up", 8), ("homes", 8), ("interchange", 5)]


def test_an_exercise_is_plain_values_that_a_seed_decides():
    task = Bookmark("setting-up", 8)
    exercises = [exercise_for(task, seed) for seed in range(8)]
    assert exercises[3] == exercise_for(task, 3)
    assert len({exercise.position for exercise in exercises}) > 5
    assert msgspec.json.decode(msgspec.json.encode(exercises[0]), type=Exercise) == exercises[0]
    with pytest.raises(ValueError, match="names a sticker"):
        ExerciseAttempt.start(msgspec.structs.replace(exercises[0], stickers="UFR UFR X"))
    with pytest.raises(ValueError, match="no commutator"):
        ExerciseAttempt.start(msgspec.structs.replace(exercises[0], stickers="UFR UFL"))


def test_a_wrong_turn_in_set_moves_is_named_and_taken_back():
    exercise = Exercise("slices", 0, "", Cube.of("M D' M'").facelets, "M D M'")
    work = make(ExerciseAttempt.start(exercise).work, "M'")
    assert work.verdict.text == "You made M', which does not come next."
    assert spell(work.verdict.way_back) == "M"
    work = make(work, "M M").hinted().hinted()
    assert work.instruction.hint == "Turn D: bottom to the right."
    assert make(work, "D M'").done


def test_a_memo_is_the_letters_where_the_buffers_stickers_belong():
    exercise = attempt_at("letters", 4, seed=4).exercise
    home_of = Cube.from_facelets(exercise.position).stickers.inverse()
    first = home_of(CORNER_STICKERS[2])
    memo = "".join(SPEFFZ[CORNER_STICKERS.index(at)] for at in (first, home_of(first)))
    assert f"memo is {memo}." in exercise.prompt
    shown = example_at(Bookmark("letters", 2)).stickers
    assert [SPEFFZ[CORNER_STICKERS.index(at)] for at in shown] == list("CGB")


def test_the_last_exercise_on_letters_hides_the_cube_until_help_is_needed():
    attempt = attempt_at("letters", 6)
    assert not attempt.is_hidden
    turned = play(attempt, "R")
    assert turned.is_hidden
    assert not ExerciseAttempt(turned.exercise, turned.work.hinted(), True).is_hidden


def test_positions_of_one_kind_leave_the_other_solved_and_are_even_handed():
    rng = Random(0)
    corners = [random_position(Scrambled.CORNERS, rng) for _ in range(480)]
    assert all(cube.stickers.support <= set(CORNER_STICKERS) for cube in corners)
    assert not any(cube.orbit.faults for cube in corners)
    places = [cube.stickers(CORNER_STICKERS[0]) for cube in corners]
    assert sum((places.count(at) - 20) ** 2 / 20 for at in CORNER_STICKERS) < 49.7  # χ², p = 0.001
    edges = random_position(Scrambled.EDGES, rng)
    assert edges.stickers.support.isdisjoint(CORNER_STICKERS)
    assert not edges.orbit.faults


def test_taking_back_a_right_move_of_set_moves_is_no_mistake():
    exercise = Exercise("pieces", 0, "", Cube.of("F D' F'").facelets, "F D F'")
    attempt = play(ExerciseAttempt.start(exercise), "F D D' F'")
    assert (attempt.work.verdict.outcome, attempt.work.made) == ("untouched", ())
    assert spell(play(attempt, "F F").work.made) == "F2"
    assert play(attempt, "F D F'").done


def test_a_hint_after_opening_the_wrong_side_leads_back():
    work = make(work_on("[R' D' R, U]", "RDF UFR UBR", Skill.PART), "F")
    assert "no slide brings 1 to 2" in work.verdict.text
    assert work.is_unaided
    assert work.hinted().verdict.way_back == (Move("F", 3),) and work.hinted().verdict.is_mistake


def test_a_commutator_is_passed_after_two_slips_but_not_by_guessing():
    attempt = attempt_at("first-cycle", 6)
    moves = spell(attempt.work.recipe.moves)
    assert play(attempt, f"(B B')2 {moves}").is_passed
    assert not play(play(attempt, "(B B')3").again(), moves).is_passed


def test_half_of_a_set_half_turn_is_the_move_to_take_back():
    exercise = Exercise("pieces", 0, "", Cube.of("U2 R").facelets, "R' U2")
    assert spell(play(ExerciseAttempt.start(exercise), "R' U").work.made) == "R' U"
