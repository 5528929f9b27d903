import pytest

from smartcube.cube import SOLVED, Cube, Frame
from smartcube.session.effects import Finished, Mark, Untimed, WantPlan
from smartcube.session.inputs import (
    Follow,
    Guidance,
    Hint,
    Match,
    NewScramble,
    Settings,
    SolveFromHere,
)
from smartcube.session.planning import fulfil
from smartcube.simulation.faults import Fault
from smartcube.solver.plan import Options, Style
from tests.rig import Rig

SCRAMBLE = "R U F' D L B' U R' D F L' U'"
SOLUTION = "U L F' D' R U' B L' D' F U' R'"


def scrambled(**settings):
    return Rig(state=Cube.of(SCRAMBLE), settings=Settings(**settings))


def test_the_loop_needs_no_keyboard():
    rig = Rig(settings=Settings())
    for count in (1, 2):
        assert rig.view.stage == "scrambling"
        rig.follow_guide()
        assert rig.view.stage == "ready"
        steps = len(rig.view.guide.plan.steps)
        rig.follow_guide()
        solves = [finished.solve for finished in rig.emitted(Finished)]
        solve = solves[-1]
        assert (len(solves), len(solve.steps), solve.guided) == (count, steps, True)
        assert Cube.of(solve.scramble).facelets == solve.state
        assert Cube.of(" ".join([solve.scramble, *(turn.move for turn in solve.turns)])).is_solved
        assert solve.ms == pytest.approx(200 * (len(solve.turns) - 1), abs=20)
        assert sum(step.thinking_ms + step.turning_ms for step in solve.steps) == solve.ms
    assert solves[0].scramble != solves[1].scramble


def test_a_wrong_turn_shows_the_way_back_and_keeps_the_plan():
    rig = scrambled()
    plan = rig.view.guide.plan
    wrong = "U" if rig.view.guide.next_move.axis != 1 else "R"
    rig.turn(wrong)
    rig.run(5000)
    assert [str(move) for move in rig.view.guide.way_back] == [f"{wrong}'"]
    assert rig.view.guide.plan is plan
    assert "wrong turn" in [mark.kind for mark in rig.emitted(Mark)]


def test_going_ones_own_way_is_planned_for_once_the_cube_rests():
    rig = scrambled()
    rig.turn("(R F' D)6")
    assert len(rig.emitted(WantPlan)) == 1
    rig.run(600)
    assert len(rig.emitted(WantPlan)) == 2
    assert rig.view.guide.plan.start == rig.view.cube


def test_a_plan_that_has_gone_stale_is_dropped():
    rig = scrambled(guidance=Guidance.OFF)
    (want,) = (e for e in rig.session.handle(Settings(), rig.now) if isinstance(e, WantPlan))
    rig.turn("R F D")
    rig.feed(fulfil(want, 0))
    assert rig.view.guide is None
    rig.run(600)
    assert rig.view.guide.plan.start == rig.view.cube


def test_the_guide_goes_on_from_the_true_state_after_a_gap():
    rig = Rig("moyu32", Cube.of(SCRAMBLE), settings=Settings())
    rig.turn("B")
    rig.turn("(R F' D)5", Fault.DISCONNECTION, ms=20)
    rig.run(6000)
    rig.follow_guide()
    assert rig.emitted(Finished)[0].solve.has_gap
    assert rig.cube.physical.is_solved


def test_style_and_hold_change_the_plan():
    rig = scrambled()
    rig.feed(Settings(Options(Style.THREE_STYLE, frame=Frame("D", "R"))))
    assert rig.view.guide.plan.memo
    assert rig.view.frame == Frame("D", "R")
    rig.follow_guide()
    assert rig.cube.physical.is_solved


def test_a_hint_lasts_for_one_step():
    rig = scrambled(guidance=Guidance.HINT)
    assert rig.view.guide is None
    rig.feed(Hint())
    rig.follow_guide()
    assert (rig.view.guide, rig.view.stage) == (None, "solving")


@pytest.mark.parametrize(("seconds", "penalty"), [(14, "none"), (15, "+2"), (17, "DNF")])
def test_inspection(seconds, penalty):
    rig = scrambled(guidance=Guidance.OFF, inspection=True)
    rig.feed(SolveFromHere())
    rig.run(1000 * seconds)
    rig.turn(SOLUTION)
    solve = rig.view.last_solve
    assert (solve.penalty, solve.guided) == (penalty, False)


def test_a_cube_scrambled_by_hand_is_ready_once_it_rests():
    rig = Rig(settings=Settings())
    rig.turn(SCRAMBLE)
    assert rig.view.stage == "scrambling"
    rig.run(3000)
    assert (rig.view.stage, rig.view.guide.plan.start) == ("ready", Cube.of(SCRAMBLE))


def test_fiddling_is_not_a_solve():
    rig = Rig(settings=Settings())
    rig.turn("R U")
    rig.feed(SolveFromHere())
    rig.turn("U' R'")
    assert (rig.emitted(Finished), rig.view.stage) == ([], "scrambling")


@pytest.mark.parametrize("start", ["", "F D"])
@pytest.mark.parametrize("text", ["R M' Uw F2", Cube.of(SCRAMBLE).facelets])
def test_a_pasted_scramble_is_reached_from_any_state(start, text):
    rig = Rig(state=Cube.of(start), settings=Settings())
    rig.feed(NewScramble(text))
    rig.follow_guide()
    assert (rig.view.stage, rig.view.cube) == ("ready", Cube.read(text))
    rig.follow_guide()
    solve = rig.view.last_solve
    assert Cube.read(solve.scramble or solve.state) == Cube.read(text)


def test_moves_from_the_lab_are_guided_but_not_timed():
    rig = Rig(settings=Settings())
    rig.feed(Follow(Cube.of(SCRAMBLE).facelets, SOLUTION))
    assert rig.view.stage == "following"
    rig.follow_guide()
    assert (rig.view.cube, rig.emitted(Finished)) == (SOLVED, [])


def test_a_cube_that_connects_scrambled_is_not_under_inspection():
    rig = scrambled(guidance=Guidance.OFF, inspection=True)
    rig.run(20_000)
    rig.turn(SOLUTION)
    assert rig.view.last_solve.penalty == "none"


@pytest.mark.parametrize("model", ["gan-gen2", "qiyi", "gocube"])
@pytest.mark.parametrize("unseen", ["start", "end"])
def test_a_solve_whose_start_or_end_went_unseen_is_not_saved(model, unseen):
    rig = Rig(model, Cube.of(f"({SCRAMBLE})2"))
    for half in ("start", "end"):
        rig.turn(SOLUTION, Fault.DISCONNECTION if half == unseen else None, ms=50)
        rig.run(5000, until=lambda: rig.view.sync == "synced")
    assert (rig.view.cube, rig.emitted(Finished)) == (SOLVED, [])
    assert len(rig.emitted(Untimed)) == 1


def test_a_cube_scrambled_anew_while_it_was_away_is_timed_from_its_first_turn():
    rig = Rig("qiyi", Cube.of(SOLUTION))
    rig.turn(f"({SCRAMBLE})2", Fault.DISCONNECTION, ms=20)
    rig.run(8000)
    rig.turn(SOLUTION)
    assert rig.view.last_solve.ms == pytest.approx(2200, abs=30)


def test_declaring_a_barely_started_solve_solved_sets_no_record():
    rig = Rig(settings=Settings())
    rig.follow_guide()
    rig.turn("R")
    rig.feed(Match(SOLVED.facelets))
    assert rig.emitted(Finished) == []
    assert "not saved" in rig.view.note.text


def test_mending_the_scramble_does_not_start_the_timer():
    rig = Rig(settings=Settings())
    rig.follow_guide()
    rig.turn("R", Fault.MISS)
    rig.feed(Match(rig.cube.physical.facelets))
    assert rig.view.stage == "ready"
    rig.run(30_000)
    rig.follow_guide()
    solve = rig.view.last_solve
    assert (solve.ms, solve.scramble) == (pytest.approx(200 * len(solve.turns), abs=250), "")


def test_a_solve_left_for_a_long_time_starts_afresh():
    rig = Rig("giiker", Cube.of(f"{SCRAMBLE} R'"))
    rig.turn("R")
    rig.run(601_000)
    rig.turn(SOLUTION)
    assert rig.view.last_solve.ms == pytest.approx(2200, abs=30)
