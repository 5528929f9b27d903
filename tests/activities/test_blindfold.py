import pytest

from smartcube.activities.base import Visibility
from smartcube.activities.blindfold import NOT_SCRAMBLED, BlindfoldScene, GoBlind, StartOrStop
from smartcube.activities.round import NewScramble
from smartcube.analysis.analyse import analyse_solve
from smartcube.cube import SOLVED, Cube, parse
from smartcube.session.messages import Slept
from smartcube.simulation.faults import Fault
from smartcube.solver.plan import Options, Style
from smartcube.solver.planner import plan
from smartcube.solver.scramble import Scrambled
from smartcube.solves.solve import Event, Penalty, Reason
from smartcube.solves.text import why_dnf
from tests.activities.test_coach import SCRAMBLE, assert_replays, make
from tests.rig import Rig

UNDO = str(parse(SCRAMBLE).inverse()).split()


def scrambled():
    rig = Rig()
    rig.feed(GoBlind(), NewScramble(SCRAMBLE))
    rig.turn(SCRAMBLE)
    rig.run(3000)
    assert isinstance(rig.view.scene, BlindfoldScene)
    return rig


def memorised():
    rig = scrambled()
    rig.feed(StartOrStop())
    rig.run(20_000)
    return rig


def stop(rig):
    rig.feed(StartOrStop())
    rig.run(4000)
    (solve,) = rig.solves
    return solve


def test_a_key_starts_the_memo_a_turn_ends_it_and_nothing_shows_meanwhile():
    rig = scrambled()
    assert rig.view.scene.visibility is Visibility.NONE
    rig.feed(StartOrStop(), StartOrStop())
    rig.run(20_000)
    assert rig.view.scene.visibility is Visibility.IN_HAND
    rig.turn(" ".join(UNDO[:-1]))
    assert rig.view.scene.visibility is Visibility.NONE
    rig.turn(UNDO[-1])
    solve = stop(rig)  # As someone does who cannot see that it has ended.
    assert (solve.memo_ms, solve.ms) == pytest.approx((20_000, 23_800), abs=100)
    assert (solve.event, solve.counts, solve.penalty) == (Event.BLINDFOLD, True, Penalty.NONE)
    assert_replays(rig)


def test_a_dnf_names_its_first_mistake_and_the_next_scramble_starts_where_it_was_left():
    rig = memorised()
    right = plan(rig.view.cube, Options(Style.THREE_STYLE))
    for at, step in enumerate(right.steps):
        make(rig, (step.alg.inverse() if at == 2 else step.alg).moves)
    solve = stop(rig)
    assert (solve.penalty, solve.counts) == (Penalty.DNF, True)
    assert analyse_solve(solve).mistake.letters == right.steps[2].label
    rig.follow_guide()
    assert (rig.phase, rig.view.cube) == ("ready", Cube.of(rig.view.scene.scramble))
    assert_replays(rig)


def test_a_last_turn_that_was_lost_is_waited_for():
    rig = memorised()
    rig.turn(" ".join(UNDO[:-1]))
    rig.turn(UNDO[-1], Fault.LOSS)
    assert stop(rig).penalty is Penalty.NONE


@pytest.mark.parametrize(("short", "penalty"), [(1, Penalty.PLUS_TWO), (2, Penalty.DNF)])
def test_turns_after_the_key_mend_nothing(short, penalty):
    rig = memorised()
    rig.turn(" ".join(UNDO[:-short]))
    rig.feed(StartOrStop())
    rig.run(900)
    rig.turn(" ".join(UNDO[-short:]))
    assert [solve.penalty for solve in rig.solves] == [penalty]


def test_a_memo_that_is_given_up_is_a_dnf():
    solve = stop(memorised())
    assert (solve.penalty, solve.counts, solve.memo_ms) == (Penalty.DNF, True, solve.ms)
    assert why_dnf(solve) == "it was stopped during the memo"


def test_a_forgotten_key_or_a_sleeping_computer_makes_it_practice():
    forgot, slept = scrambled(), memorised()
    slept.feed(Slept())
    for rig, reason in ((forgot, Reason.UNSEEN), (slept, Reason.INTERRUPTED)):
        rig.turn(" ".join(UNDO))
        assert [(solve.counts, solve.reason) for solve in rig.solves] == [(False, reason)]


def test_corners_alone_are_practice():
    rig = Rig()
    rig.feed(GoBlind(Scrambled.CORNERS))
    scramble = rig.view.scene.scramble
    rig.follow_guide()
    assert rig.view.cube.edges == SOLVED.edges
    rig.feed(StartOrStop())
    rig.run(5000)
    rig.turn(str(parse(scramble).inverse()))
    assert [solve.reason for solve in rig.solves] == [Reason.SHORT_SCRAMBLE]


def test_a_dnf_counts_even_if_its_time_is_in_doubt(monkeypatch):
    monkeypatch.setattr("smartcube.activities.attempt.MAX_ERROR_MS", 0)
    failed, solved = memorised(), memorised()
    failed.turn(" ".join(UNDO[:12]))
    solved.turn(" ".join(UNDO))
    assert (stop(failed).reason, stop(solved).reason) == (None, Reason.UNSURE)


def test_the_key_after_a_wrong_scramble_begins_a_practice_attempt():
    moves = SCRAMBLE.split()
    wrong = " ".join(moves[:9] + moves[10:])
    rig = Rig()
    rig.feed(GoBlind(), NewScramble(SCRAMBLE))
    rig.turn(wrong)
    rig.run(3000)
    assert rig.phase == "scrambling"
    rig.feed(StartOrStop())
    assert rig.view.scene.memo_began_ms == rig.now
    rig.run(20_000)
    rig.turn(str(parse(wrong).inverse()))
    (solve,) = rig.solves
    assert (solve.state, solve.penalty) == (Cube.of(wrong).facelets, Penalty.NONE)
    assert (solve.counts, solve.reason, solve.scramble) == (False, Reason.HAND_SCRAMBLE, "")
    assert solve.memo_ms == pytest.approx(20_000, abs=100)
    assert_replays(rig)


def test_the_key_on_a_solved_cube_says_to_scramble_it():
    rig = Rig()
    rig.feed(GoBlind(), StartOrStop())
    assert (rig.view.note.text, rig.view.scene.memo_began_ms) == (NOT_SCRAMBLED, None)


def test_the_key_after_a_success_says_nothing_until_the_cube_has_been_turned():
    rig = memorised()
    rig.turn(" ".join(UNDO))
    rig.run(2500)
    assert stop(rig).penalty is Penalty.NONE
    assert (rig.view.note, rig.view.scene.memo_began_ms) == (None, None)
    rig.turn("R R'")
    stop(rig)
    assert rig.view.note.text == NOT_SCRAMBLED


def test_a_bounce_of_the_key_that_stopped_an_attempt_begins_no_other():
    rig = memorised()
    rig.feed(StartOrStop())
    rig.run(200)
    rig.feed(StartOrStop())
    assert (len(rig.solves), rig.view.scene.memo_began_ms) == (1, None)
