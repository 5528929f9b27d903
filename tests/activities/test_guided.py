import pytest

from smartcube.activities.base import AskForHint, Guidance, Mark, SessionSettings
from smartcube.activities.following import Follow, FollowingScene
from smartcube.activities.round import NewScramble
from smartcube.algs.memo import forced_target, swap, valid_targets
from smartcube.cube import SOLVED, Cube, Frame
from smartcube.cube.alg import spell
from smartcube.session.messages import Requested
from smartcube.simulation.faults import Fault
from smartcube.solver.plan import BlindMethod, Options, Style
from smartcube.solver.planner import plan
from tests.rig import Rig

SCRAMBLE = "R U F' D L B' U R' D F L' U'"
SOLUTION = "U L F' D' R U' B L' D' F U' R'"


def scrambled(**settings):
    return Rig(state=Cube.of(SCRAMBLE), settings=SessionSettings(**settings))


def marks(rig):
    return [mark.kind for mark in rig.emitted(Mark)]


def test_a_guided_solve_has_its_steps_and_the_next_scramble_waits():
    rig = Rig(settings=SessionSettings())
    for count in (1, 2):
        assert rig.phase == "scrambling"
        rig.follow_guide()
        rig.run(1000)
        assert rig.phase == "ready"
        steps = tuple(rig.view.guide.plan.each_step())
        rig.follow_guide()
        solve = rig.solves[-1]
        assert (len(rig.solves), len(solve.steps), solve.guided) == (count, len(steps), True)
        assert (solve.counts, solve.steps[-1].end) == (False, len(solve.turns))
        assert Cube.of(solve.scramble).facelets == solve.state
        assert Cube.of(" ".join([solve.scramble, *(turn.move for turn in solve.turns)])).is_solved
        assert solve.ms == pytest.approx(200 * (len(solve.turns) - 1), abs=20)
        assert sum(step.thinking_ms + step.turning_ms for step in solve.steps) == solve.ms
        rig.run(60_000)
        assert (rig.view.guide, rig.view.scene.recap) == (None, steps)
        rig.feed(NewScramble())
    assert rig.solves[0].scramble != rig.solves[1].scramble


def test_a_wrong_turn_shows_the_way_back_and_keeps_the_plan():
    rig = scrambled()
    plan = rig.view.guide.plan
    wrong = "U" if rig.view.guide.next_move.axis != 1 else "R"
    rig.turn(wrong)
    rig.run(5000)
    assert [str(move) for move in rig.view.guide.way_back] == [f"{wrong}'"]
    assert rig.view.guide.plan is plan
    assert "wrong turn" in marks(rig)


def test_going_ones_own_way_is_planned_for_once_the_cube_rests():
    rig = scrambled()
    rig.turn("(R F' D)6")
    assert len(rig.emitted(Requested)) == 1
    rig.run(3200)
    assert len(rig.emitted(Requested)) == 2
    assert rig.view.guide.plan.start == rig.view.cube


def test_ones_own_algorithm_with_a_pause_in_it_leaves_the_plan_and_the_memo():
    rig = scrambled(options=Options(Style.THREE_STYLE))
    guide = rig.view.guide
    effect = spell(guide.frame.follow(guide.step.moves)[0])
    rig.turn("(R U R' U')3")
    rig.run(1500)
    rig.turn(f"(R U R' U')3 {effect}")
    assert (rig.view.guide.plan, rig.view.guide.step_index) == (guide.plan, 1)
    rig.follow_guide()
    assert [step.letters for step in rig.solves[0].steps] == [s.label for s in guide.plan.steps]


def test_a_plan_answers_only_the_request_with_its_id():
    rig = scrambled(guidance=Guidance.OFF)
    wants = [
        effect
        for style in (Style.PURE, Style.STAGES)
        for effect in rig.session.handle(SessionSettings(Options(style)), rig.now)
        if isinstance(effect, Requested)
    ]
    rig.feed(wants[0].answered(0))
    assert rig.view.guide is None
    rig.feed(wants[1].answered(0))
    assert rig.view.guide.step.label == "corner positions"


def test_a_plan_that_has_gone_stale_is_dropped():
    rig = scrambled(guidance=Guidance.OFF)
    (want,) = (
        e for e in rig.session.handle(SessionSettings(), rig.now) if isinstance(e, Requested)
    )
    rig.turn("R F D")
    rig.feed(want.answered(0))
    assert rig.view.guide is None
    rig.run(600)
    assert rig.view.guide.plan.start == rig.view.cube


def test_the_guide_goes_on_from_the_true_state_after_a_gap():
    rig = Rig("moyu32", Cube.of(SCRAMBLE), settings=SessionSettings())
    rig.turn("B")
    rig.turn("(R F' D)5", Fault.DISCONNECTION, ms=20)
    rig.run(6000)
    rig.follow_guide()
    assert rig.solves[0].has_gap
    assert rig.cube.physical.is_solved


@pytest.mark.parametrize("model", ["gan-gen2", "qiyi", "giiker"])
def test_a_turn_to_wake_the_cube_is_no_wrong_turn(model):
    rig = Rig(model, Cube.of(SCRAMBLE), settings=SessionSettings())
    rig.follow_guide(until=lambda: rig.view.guide.step_index > 0)
    rig.turn("U" if rig.view.guide.next_move.axis != 1 else "R", Fault.DISCONNECTION)
    rig.run(6000)
    assert rig.view.guide.on_route
    assert "wrong turn" not in marks(rig)


def test_style_and_hold_change_the_plan():
    rig = scrambled()
    rig.feed(SessionSettings(Options(Style.THREE_STYLE, frame=Frame("D", "R"))))
    assert rig.view.guide.plan.memo
    assert rig.view.frame == Frame("D", "R")
    rig.follow_guide()
    assert (rig.cube.physical.is_solved, rig.solves[0].grip) == (True, Frame("D", "R"))


def test_a_hint_lasts_for_one_step():
    rig = scrambled(guidance=Guidance.HINT)
    assert rig.view.guide is None
    rig.feed(AskForHint())
    rig.follow_guide()
    assert (rig.view.guide, rig.phase) == (None, "solving")


def test_mixing_by_hand_is_no_wrong_turn_even_after_a_pause_and_gets_a_plan():
    rig = Rig(settings=SessionSettings())
    rig.turn(SCRAMBLE)
    assert rig.phase == "scrambling"
    rig.run(2500)
    assert (rig.phase, rig.view.guide.plan.start) == ("ready", Cube.of(SCRAMBLE))
    rig.turn(f"({SCRAMBLE})2")
    rig.run(1000)
    assert (rig.view.guide.plan.start, rig.view.guide.on_route) == (rig.view.cube, True)
    assert "wrong turn" not in marks(rig)


@pytest.mark.parametrize("start", ["", "F D"])
@pytest.mark.parametrize("text", ["R M' Uw F2", Cube.of(SCRAMBLE).facelets])
def test_a_pasted_scramble_is_reached_from_any_state(start, text):
    rig = Rig(state=Cube.of(start), settings=SessionSettings())
    rig.feed(NewScramble(text))
    rig.follow_guide()
    assert (rig.phase, rig.view.cube) == ("ready", Cube.read(text))
    rig.run(1000)
    rig.follow_guide()
    assert Cube.read(rig.view.last_solve.scramble) == Cube.read(text)


def test_moves_from_the_lab_are_guided_but_not_timed():
    rig = Rig(settings=SessionSettings())
    rig.feed(Follow(Cube.of(SCRAMBLE).facelets, SOLUTION))
    assert isinstance(rig.view.scene, FollowingScene)
    rig.follow_guide()
    assert (rig.view.cube, rig.solves, rig.phase) == (SOLVED, [], "scrambling")


def test_the_scramble_on_offer_outlasts_a_solve_by_hand():
    rig = Rig(settings=SessionSettings())
    scramble = rig.view.scene.scramble
    rig.turn("L2 B D")
    rig.run(5000)
    rig.follow_guide()
    assert (rig.view.guide, len(rig.view.scene.recap)) == (None, 1)
    rig.feed(NewScramble())
    assert spell(rig.view.guide.plan.moves) == scramble


@pytest.mark.parametrize("edges", BlindMethod)
@pytest.mark.parametrize("corners", [BlindMethod.THREE_STYLE, BlindMethod.OLD_POCHMANN])
def test_another_cycle_break_is_accepted_at_once_and_the_rest_planned_from_it(edges, corners):
    options = Options(Style.THREE_STYLE, edge_method=edges, corner_method=corners)
    cube = Cube.of("(R U R' U' F2 D)3 L2 B")
    ours, state = plan(cube, options), options.as_memorised(cube)
    edge_buffer, memos = options.buffers[0], []
    forced = []
    while (target := forced_target(state, edge_buffer)) is not None:
        forced, state = [*forced, target], state * swap(edge_buffer, target)
    others = (plan(cube, options, (), (*forced, at)) for at in valid_targets(state, edge_buffer))
    theirs = next(other for other in others if other.memo != ours.memo)
    rig = Rig(state=cube, settings=SessionSettings(options))
    for step in theirs.steps:
        for turn in rig.view.guide.step_start[1].follow(step.moves)[0]:
            rig.turn(str(turn))
            assert not (rig.view.guide and rig.view.guide.is_misheld)
        assert rig.solves or rig.view.guide.on_route
        memos += [rig.view.guide.plan.memo] if rig.view.guide else []
    assert (len(rig.solves), memos[-1]) == (1, theirs.memo)


def test_a_pair_of_corners_made_before_the_edges_is_planned_for_once():
    rig = scrambled(options=Options(Style.THREE_STYLE))
    rig.turn("R U R' D2 R U' R' D2")
    rig.run(5000)
    assert rig.view.guide.on_route and rig.view.guide.plan.start == rig.view.cube
    assert len(rig.emitted(Requested)) == 2
