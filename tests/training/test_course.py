from random import Random

import msgspec
import pytest

from smartcube.algs.letters import CORNER_STICKERS, SPEFFZ
from smartcube.cube import Conjugate, Cube, Move, parse
from smartcube.cube.alg import motion, spell
from smartcube.cube.geometry import sticker_named
from smartcube.errors import SmartcubeError
from smartcube.solver.learn.method import next_step
from smartcube.solver.scramble import Scrambled, random_position
from smartcube.training.coach import Coaching
from smartcube.training.course import lesson_named, lessons, next_lesson
from smartcube.training.exercises import Exercise, ExerciseAttempt, exercise_for
from smartcube.training.judge import Outcome
from tests.training.learner import make, reported


def play(attempt, moves, rng=None, pause=0.0):
    for turn in reported(moves, attempt.work.frame, rng):
        attempt = attempt.turned(turn)
    return attempt.rested() if rng and rng.random() < pause else attempt


def all_hints(attempt):
    while attempt.work.has_more_hints:
        attempt = attempt.hinted()
    return attempt


def struggle(attempt, rng, seen):
    """A learner who knows only what the screen says, pauses, and gets one step in three wrong."""
    for _ in range(200):
        if attempt.done:
            return attempt
        if attempt.work.verdict.is_mistake or attempt.work.verdict.outcome == Outcome.UNFINISHED:
            seen.add(attempt.work.verdict.outcome)
            attempt = (
                attempt.again()
                if rng.random() < 0.1
                else play(attempt, attempt.work.verdict.way_back)
            )
            continue
        attempt = all_hints(attempt)
        moves = attempt.work.hints[-1].moves
        if rng.random() < 0.33:
            backwards = [move.inverse() for move in reversed(moves)]
            attempt = play(attempt, rng.choice([backwards, (*moves[:-1], Move("B"))]), rng, pause=1)
            if attempt.work.verdict.outcome == Outcome.UNDERWAY:
                attempt = play(attempt, attempt.work.verdict.way_back)
        else:
            attempt = play(attempt, moves, rng, pause=0.5)
    pytest.fail(f"stuck in {attempt.exercise}")


def test_a_learner_who_slips_passes_the_course_and_then_solves_a_cube_unaided():
    rng, passed, seen = Random(0), set(), set()
    while lesson := next_lesson(passed):
        task = lesson.next_task(passed)
        attempt = struggle(ExerciseAttempt.start(exercise_for(lesson, task, seed=1)), rng, seen)
        assert attempt.work.cube.is_solved
        passed.add((lesson.name, task))
    assert len(passed) == sum(len(lesson.tasks) for lesson in lessons())
    assert {Outcome.WRONG_TURN, Outcome.BACKWARDS, Outcome.UNFINISHED} <= seen

    coaching = Coaching(Cube.random(rng))
    while not coaching.done:
        found = next_step(coaching.cube)
        for move in (found if isinstance(found, Move) else found.alg).expand():
            coaching = make(coaching, [move], rng).rested()
            assert not coaching.verdict.is_mistake
    assert coaching.hints_used == 0
    assert coaching.steps <= 13


def test_the_course_ends_with_a_whole_solve_and_then_letters():
    assert [lesson.name for lesson in lessons()][-2:] == ["solve", "letters"]
    with pytest.raises(SmartcubeError, match="no lesson called 'f2l'"):
        lesson_named("f2l")


def test_what_there_is_to_watch_is_what_its_caption_says():
    def first_step(name):
        return lesson_named(name).watch.plan.steps[0].alg

    assert str(first_step("insertion")) == "[R' D R, U]"
    assert str(first_step("order")) == "[U, R' D R]"
    assert len(first_step("setups").setup.expand()) == 1
    assert str(first_step("edges")) == "[R E' R', U]"
    assert isinstance(first_step("parity"), Move)
    assert all(lesson.watch.plan.goal.is_solved for lesson in lessons() if lesson.watch.position)
    home_of = Cube.of(lesson_named("letters").watch.position).stickers.inverse()
    c, g, b = (CORNER_STICKERS[SPEFFZ.index(letter)] for letter in "CGB")
    assert (home_of(c), home_of(g)) == (g, b)


def test_the_twister_and_the_flipper_in_the_text_work():
    assert Cube.of("R' D R F D F'").facelets[:9] == "UUUUUUUUF"
    assert len(Cube.of("[F E F' F' E2 F, U]").stickers.support) == 4


def test_an_exercise_is_plain_values_that_a_seed_decides():
    lesson = lesson_named("setups")
    exercises = [exercise_for(lesson, 0, seed) for seed in range(8)]
    assert exercises[3] == exercise_for(lesson, 0, 3)
    assert len({exercise.position for exercise in exercises}) > 5
    assert msgspec.json.decode(msgspec.json.encode(exercises[0]), type=Exercise) == exercises[0]
    for exercise in exercises:
        assert isinstance(next_step(Cube.from_facelets(exercise.position)).alg, Conjugate)


def test_a_wrong_turn_in_set_moves_is_named_and_taken_back():
    exercise = Exercise("edges", 0, "", Cube.of("M D' M'").facelets, "M D M'")
    attempt = play(ExerciseAttempt.start(exercise), "M'")
    assert attempt.work.verdict.text == "You made M', which does not come next."
    assert spell(attempt.work.verdict.way_back) == "M"
    attempt = all_hints(play(attempt, "M M"))
    assert attempt.work.hints[-1].text == "Bottom to the right. That is D."
    assert play(attempt, "D M' R").done
    assert attempt.again().work.cube == Cube.of("M D' M'")
    assert attempt.again().work.hints_used == 2


def test_a_memo_is_the_letters_where_the_buffers_stickers_belong():
    exercise = exercise_for(lesson_named("letters"), 0, seed=4)
    home_of = Cube.from_facelets(exercise.position).stickers.inverse()
    first = home_of(CORNER_STICKERS[2])
    memo = "".join(SPEFFZ[CORNER_STICKERS.index(at)] for at in (first, home_of(first)))
    assert f"memo is {memo}." in exercise.prompt


def test_the_last_exercise_hides_the_cube_until_help_is_needed():
    attempt = ExerciseAttempt.start(exercise_for(lesson_named("letters"), 2, seed=0))
    assert not attempt.is_hidden
    assert play(attempt, "R").is_hidden
    assert not play(attempt, "R").hinted().is_hidden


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


@pytest.mark.parametrize(
    ("told", "top_colour_at", "home"),
    [
        ("If it faces you, make R' D R and then F D F'.", "FUR", "UFR"),
        ("If it faces right, make F D' F' and then R' D' R.", "RUF", "UFR"),
        ("For that edge, make F E F' and then F' E2 F.", "FU", "UF"),
    ],
)
def test_the_lesson_on_twists_says_which_way_each_goes(told, top_colour_at, home):
    assert told in lesson_named("twists").text
    moves = parse(told.split("make ")[1].replace("and then", "").rstrip(".")).moves
    assert motion(moves)(sticker_named(top_colour_at)) == sticker_named(home)


def test_taking_back_a_right_move_of_set_moves_is_no_mistake():
    exercise = Exercise("pieces", 0, "", Cube.of("F D' F'").facelets, "F D F'")
    attempt = play(ExerciseAttempt.start(exercise), "F D D' F'")
    assert (attempt.work.verdict.outcome, attempt.work.made) == ("untouched", ())
    assert spell(play(attempt, "F F").work.made) == "F2"
    assert play(attempt, "F D F'").done
