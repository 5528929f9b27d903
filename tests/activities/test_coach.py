"""Lessons, coached solves and drills, on a simulated cube in virtual time."""

import pytest

from smartcube.activities.base import (
    AskForHint,
    DrillResult,
    ExercisePassed,
    GiveUp,
    Guidance,
    Noted,
    SessionSettings,
    SolvedWithCoach,
    Visibility,
)
from smartcube.activities.coached import CoachedScene
from smartcube.activities.drills import GONE_MS, NO_DRILL, EndDrills, StartDrills
from smartcube.activities.lesson import Choose, Study
from smartcube.activities.position import CarryOn, StartAgain
from smartcube.activities.round import WALKED_AWAY_MS, NewScramble
from smartcube.algs.case import Case, Showing
from smartcube.cube import Cube, Frame, parse
from smartcube.cube.alg import spell
from smartcube.session.messages import Match
from smartcube.session.timeline import Timeline
from smartcube.simulation.faults import Fault
from smartcube.solver.learn import learn
from smartcube.solver.plan import Options, Style
from smartcube.storage.recording.format import read_line, write_line
from smartcube.training.work import Outcome
from tests.rig import Rig
from tests.training.learner import reported

SCRAMBLE = "R U F' D L B' U R' D F L' U' B R D' F' L U' B' R'"
COACH = SessionSettings(Options(Style.LEARN), Guidance.HINT)
A_PERMUTATION, ITS_CASE = "R' F R' B2 R F' R' B2 R2", "UFR UBL UBR"


def make(rig, moves, ms=200):
    rig.turn(spell(reported(moves, rig.view.frame)), ms=ms)


def assert_replays(rig):
    """From the lines of a recording, with nothing decided or made again."""
    timeline = Timeline([read_line(write_line(*line)) for line in rig.inputs])
    assert timeline.seek(rig.now)[1].scene == rig.view.scene


def studying(lesson, card, model="gan-gen2"):
    rig = Rig(model, state=Cube.of(SCRAMBLE))
    rig.feed(Study(lesson, card))
    rig.run(100)
    return rig


def solution(rig):
    return learn(rig.view.scene.position[0], Options())[0].alg


def test_an_exercise_needs_no_scrambling_and_is_passed_only_without_hints():
    rig = studying("first-cycle", 6)
    rig.feed(AskForHint())
    make(rig, solution(rig).moves)
    assert rig.view.scene.attempt.done and not rig.emitted(ExercisePassed)
    rig.feed(Study("first-cycle", 6))
    rig.run(100)
    make(rig, solution(rig).moves)
    assert (rig.emitted(ExercisePassed), rig.solves) == ([ExercisePassed("first-cycle", 0, 0)], [])
    assert_replays(rig)


def test_a_question_is_answered_by_a_choice_and_a_turn_does_not_disturb_it():
    rig = studying("homes", 3)
    before = rig.view.scene.position
    rig.turn("R U")
    rig.feed(Choose("nonsense"), Choose(rig.view.scene.attempt.work.answer))
    assert (rig.view.scene.position, len(rig.emitted(ExercisePassed))) == (before, 1)
    assert_replays(rig)


def test_a_replay_has_the_card_that_was_being_read():
    rig = studying("inserting", 2)
    assert rig.view.scene.example.card.text.startswith("Slide")
    assert_replays(rig)


def test_a_cycle_that_went_backwards_is_named_and_can_be_carried_on_from():
    rig = studying("letters", 4)
    backwards = solution(rig).inverse().moves
    make(rig, backwards)
    assert rig.view.scene.attempt.work.verdict.outcome is Outcome.BACKWARDS
    rig.feed(CarryOn())
    make(rig, backwards)
    assert rig.view.scene.attempt.done
    assert_replays(rig)


def test_a_rest_brings_the_reminder_of_a_setup():
    rig = Rig(state=Cube.of("[F: [U, R' D R]]"), settings=COACH)
    rig.run(1000)
    make(rig, "F [R' D R, U]")
    assert not rig.view.scene.coaching.verdict.text
    rig.run(2500)
    assert "setup" in rig.view.scene.coaching.verdict.text
    assert_replays(rig)


def test_an_exercise_can_be_started_again():
    rig = studying("setting-up", 7)
    rig.turn("R U")
    rig.feed(StartAgain())
    assert rig.view.scene.position[0].facelets == rig.view.scene.attempt.exercise.position


@pytest.mark.parametrize("model", ["gan-gen2", "giiker", "gocube", "qiyi"])
def test_a_lost_turn_still_reaches_the_position(model):
    rig = studying("first-cycle", 6, model)
    turns = reported(solution(rig).moves)
    rig.turn(spell(turns[:3]))
    rig.turn(spell(turns[3:4]), Fault.LOSS)
    rig.turn(spell(turns[4:]))
    rig.run(7000, until=lambda: rig.emitted(ExercisePassed))
    assert rig.emitted(ExercisePassed)
    assert_replays(rig)


def test_a_correction_of_the_cube_puts_the_position_back():
    rig = studying("first-cycle", 6)
    rig.turn("R")
    rig.feed(Match(Cube.of("F2 D L").facelets))
    rig.run(500)
    assert rig.view.scene.position[0].facelets == rig.view.scene.attempt.exercise.position


def coached():
    rig = Rig(settings=COACH)
    rig.feed(NewScramble(SCRAMBLE))
    rig.turn(SCRAMBLE)
    rig.run(1000)
    assert isinstance(rig.view.scene, CoachedScene)
    return rig


@pytest.mark.parametrize("hints", [0, 3])
def test_a_coached_solve_counts_its_hints_and_with_any_is_practice(hints):
    rig = coached()
    rig.feed(*[AskForHint()] * hints)
    for step in learn(rig.view.cube, Options()):
        make(rig, step.moves)
    assert [each.hints for each in rig.emitted(SolvedWithCoach)] == [hints]
    assert [solve.counts for solve in rig.solves] == [not hints]
    assert_replays(rig)


def test_a_learner_who_walks_away_keeps_their_solve():
    rig = coached()
    first, *others = learn(rig.view.cube, Options())
    rig.feed(AskForHint())
    make(rig, first.moves)
    rig.run(WALKED_AWAY_MS + 5000)
    for step in others:
        make(rig, step.moves)
    assert [each.hints for each in rig.emitted(SolvedWithCoach)] == [1]
    assert not any(solve.counts for solve in rig.solves)


def drilling(*cases, frame=Frame(), showing=Showing.BOTH):  # noqa: B008
    rig = Rig(state=Cube.of(SCRAMBLE), settings=SessionSettings(Options(frame=frame)))
    rig.run(1000)
    rig.feed(StartDrills(cases, showing))
    return rig


def test_any_algorithm_ends_a_drill_and_the_next_follows_with_no_key():
    rig = drilling(ITS_CASE, "UF UB DF", frame=Frame("D", "R"), showing=Showing.LETTERS)
    assert rig.view.scene.visibility is Visibility.NONE
    rig.run(1500)
    make(rig, A_PERMUTATION, ms=100)
    (result,) = rig.emitted(DrillResult)
    assert (result.recognition_ms, result.execution_ms) == pytest.approx((1500, 1100), abs=80)
    rig.run(1000)
    make(rig, rig.view.scene.attempt.drill.algorithm)
    assert [each.failed for each in rig.emitted(DrillResult)] == [False, False]
    rig.run(1000)
    assert (rig.view.scene.round, rig.view.scene.attempt.done, rig.solves) == (2, False, [])
    rig.feed(EndDrills())
    assert rig.view.scene.is_over and len(rig.view.scene.finished) == 2
    assert_replays(rig)


def test_a_drill_cannot_be_finished_before_there_is_something_to_sum_up():
    rig = drilling(ITS_CASE)
    rig.feed(EndDrills())
    assert not rig.view.scene.is_over and EndDrills not in rig.view.scene.actions
    rig.feed(GiveUp())
    rig.feed(EndDrills())
    assert rig.view.scene.is_over


def test_an_inverse_is_named_and_is_a_miss_as_is_a_skip():
    rig = drilling(ITS_CASE)
    make(rig, parse(A_PERMUTATION).inverse().moves)
    assert rig.view.scene.attempt.wrong == Case.named(ITS_CASE).inverse()
    make(rig, A_PERMUTATION)
    rig.run(1000)
    rig.feed(GiveUp())
    assert [each.failed for each in rig.emitted(DrillResult)] == [True, True]
    assert_replays(rig)


def test_the_grip_that_a_case_was_made_in_is_kept_for_the_next():
    rig, grip = drilling(ITS_CASE, "UFR LDF UBR"), Frame("D", "R")
    rig.turn(spell(reported(A_PERMUTATION, grip)))
    rig.run(1000)
    rig.turn(spell(reported("[U2, R' D R]", grip)))
    assert (rig.view.scene.attempt.wrong.key, rig.view.frame) == ("UFR LDF UBL", grip)
    assert [each.failed for each in rig.emitted(DrillResult)] == [False]
    assert_replays(rig)


def test_a_case_with_no_drill_is_refused():
    rig = drilling("UF UF UF")
    assert rig.emitted(Noted) == [Noted(NO_DRILL)]
    assert rig.phase == "ready"


def test_a_drill_that_was_walked_away_from_gets_no_grade():
    rig = drilling(ITS_CASE)
    rig.run(GONE_MS + 1000)
    make(rig, A_PERMUTATION)
    assert (rig.view.scene.is_over, rig.emitted(DrillResult)) == (True, [])


def test_a_refused_scramble_does_not_end_the_drills():
    rig = drilling(ITS_CASE)
    rig.feed(NewScramble("R R'"))
    make(rig, A_PERMUTATION)
    assert (len(rig.emitted(Noted)), len(rig.emitted(DrillResult))) == (1, 1)
