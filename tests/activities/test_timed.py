"""How people really handle a cube, after what users of smart cubes have reported."""

import pytest

from protocols.registry import PROTOCOLS
from smartcube.activities.attempt import Origin, Ready, SolveAttempt
from smartcube.activities.base import Context, GiveUp, Guidance, Leave, Noted, SessionSettings
from smartcube.activities.free_play import FreePlayScene, Play
from smartcube.activities.round import NewScramble, RestartInspection, SolveFromHere, TakePlusTwo
from smartcube.cube import SOLVED, Cube, parse
from smartcube.cube.alg import spell
from smartcube.session.messages import Match, Requested, ResetFirmware, Slept, Tick, UndoMatch
from smartcube.simulation.faults import Fault
from smartcube.solver.scramble import scramble_for
from smartcube.solves.solve import Penalty
from smartcube.solves.text import why_dnf
from smartcube.storage.library import Library
from smartcube.storage.recording.format import read_line, write_line
from smartcube.tracking.log import Heard, Log, Source
from tests.activities.people import T_PERMUTATION
from tests.rig import Rig, replayed

SCRAMBLE = "R U F' D L B' U R' D F L' U' B R D' F' L U' B' R'"
SOLUTION = str(parse(SCRAMBLE).inverse())
MOVES, UNDO = SCRAMBLE.split(), SOLUTION.split()
TRUE_MS = pytest.approx(200 * (len(UNDO) - 1), abs=50)
TIMER = SessionSettings(guidance=Guidance.OFF)
INSPECTED = SessionSettings(guidance=Guidance.OFF, inspection=True)


def offered(model="gan-gen2", settings=TIMER, scramble=SCRAMBLE):
    rig = Rig(model, settings=settings)
    rig.feed(NewScramble(scramble))
    return rig


def ready(model="gan-gen2", settings=TIMER, look=3000):
    rig = offered(model, settings)
    rig.turn(SCRAMBLE)
    rig.run(look)
    assert rig.phase == "ready"
    return rig


def result(rig):
    (solve,) = rig.solves
    return solve


def test_the_loop_needs_no_keyboard():
    rig = Rig(settings=TIMER)
    for _ in range(2):
        scramble = rig.view.scene.scramble
        rig.follow_guide()
        rig.run(1000)
        rig.turn(str(parse(scramble).inverse()))
        assert (rig.solves[-1].scramble, rig.solves[-1].counts) == (scramble, True)
    assert rig.solves[0].scramble != rig.solves[1].scramble
    assert rig.solves[0].cube == rig.cube.device.name


@pytest.mark.parametrize("strayed", ["B2 D F L' U' B R", "(B2 D F L' U' B R)4"])
def test_after_any_mistake_the_whole_route_to_the_same_scramble_is_shown(strayed):
    rig = offered()
    rig.turn(" ".join([*MOVES[:8], strayed]))
    rig.run(5000)
    assert (rig.phase, rig.view.scene.scramble) == ("scrambling", SCRAMBLE)
    rig.turn(spell(cue.move for cue in rig.view.guide.upcoming))
    assert (rig.phase, rig.view.cube, rig.solves) == ("ready", Cube.of(SCRAMBLE), [])


def test_a_scramble_given_up_and_solved_begins_again():
    rig = offered()
    rig.turn(" ".join([*MOVES[:8], *UNDO[-8:]]))
    assert spell(cue.move for cue in rig.view.guide.upcoming) == SCRAMBLE


def test_an_overshoot_shows_its_way_back_and_starts_no_clock():
    rig = offered()
    rig.turn(f"{SCRAMBLE} R'")
    rig.run(5000)
    assert (rig.phase, str(rig.view.guide.next_move)) == ("scrambling", "R")
    rig.turn("R")
    assert rig.phase == "ready"


def test_fiddling_in_the_look_stops_the_clock_but_not_the_inspection():
    rig = ready(settings=INSPECTED, look=12_000)
    rig.turn("U U'")
    rig.run(3000)
    assert rig.phase == "ready"
    rig.turn(SOLUTION)
    assert (result(rig).ms, result(rig).penalty) == (TRUE_MS, "+2")


def test_turns_taken_back_without_a_rest_are_part_of_the_solve():
    rig = ready()
    rig.turn(f"U U' {SOLUTION}")
    assert len(result(rig).turns) == len(UNDO) + 2


def test_fiddling_with_a_solved_cube_is_no_solve():
    rig = offered()
    rig.turn(T_PERMUTATION, ms=70)
    rig.run(4000)
    rig.turn(T_PERMUTATION, ms=70)
    assert (rig.solves, rig.phase, rig.view.scene.scramble) == ([], "scrambling", SCRAMBLE)


@pytest.mark.parametrize("case", ["R U F' D L B'", T_PERMUTATION, Cube.of("R U F D L B").facelets])
def test_a_pasted_case_is_timed_but_does_not_count(case):
    rig = offered(scramble=case)
    solution = spell(rig.view.guide.plan.moves)
    rig.follow_guide()
    rig.run(1000)
    rig.turn(f"({solution})'")
    assert (result(rig).counts, result(rig).reason) == (False, "short-scramble")


def test_giving_up_is_a_dnf_that_keeps_its_time_and_turns():
    rig = ready()
    rig.turn(" ".join(UNDO[:6]))
    rig.feed(GiveUp())
    solve = result(rig)
    assert (solve.penalty, solve.counts, len(solve.turns)) == ("DNF", True, 6)
    assert solve.ms == pytest.approx(1000, abs=50)
    rig.run(5000)
    assert rig.view.guide.plan.goal == Cube.of(rig.view.scene.scramble) != Cube.of(SCRAMBLE)
    rig.turn(" ".join(UNDO[6:]))
    assert rig.solves == [solve]


def test_one_turn_short_offers_a_plus_two():
    rig = ready()
    rig.turn(" ".join(UNDO[:-2]))
    rig.feed(TakePlusTwo())
    rig.turn(UNDO[-2])
    assert not rig.view.scene.phase.is_one_short
    rig.run(2000)
    assert rig.view.scene.phase.is_one_short
    rig.feed(TakePlusTwo())
    assert (result(rig).result, result(rig).counts) == (pytest.approx(5600, abs=50), True)


@pytest.mark.parametrize("fault", [Fault.LOSS, Fault.DELAY])
@pytest.mark.parametrize("model", PROTOCOLS)
def test_a_lost_or_late_first_packet_does_not_add_the_look(model, fault):
    rig = ready(model, look=12_000)
    rig.turn(UNDO[0], fault)
    rig.turn(" ".join(UNDO[1:]))
    rig.run(6000)
    assert result(rig).ms == pytest.approx(3800, abs=500)


@pytest.mark.parametrize("model", ["gan-gen2", "gan-gen4", "moyu32", "qiyi"])
def test_a_clump_of_packets_leaves_the_cubes_own_time(model):
    rig = ready(model)
    for waited, move in enumerate(UNDO[:5]):
        rig.radio.latency_ms = (1000 - 200 * waited,) * 2
        rig.turn(move)
    rig.radio.latency_ms = (8, 30)
    rig.turn(" ".join(UNDO[5:]))
    assert (result(rig).ms, result(rig).counts) == (TRUE_MS, True)


@pytest.mark.parametrize("clock_stops", [True, False])
def test_a_computer_that_sleeps_gives_nothing_that_counts(clock_stops):
    rig = ready()
    rig.turn(" ".join(UNDO[:8]))
    rig.now += 0 if clock_stops else 60_000
    rig.feed(Slept() if clock_stops else Tick())
    rig.run(5000)
    rig.turn(" ".join(UNDO[8:]))
    assert (result(rig).counts, result(rig).reason) == (False, "interrupted")


@pytest.mark.parametrize(("seconds", "penalty"), [(14, "none"), (15, "+2"), (17, "DNF")])
def test_inspection(seconds, penalty):
    rig = ready(settings=INSPECTED, look=1000 * seconds)
    rig.turn(SOLUTION)
    assert (result(rig).penalty, result(rig).counts) == (penalty, True)


def test_inspection_can_be_restarted_and_the_recording_still_plays():
    rig = ready(settings=INSPECTED, look=20_000)
    assert rig.view.scene.actions == (RestartInspection,)
    rig.feed(RestartInspection())
    assert rig.view.scene.ready.inspected_ms == rig.now
    rig.run(14_000)
    rig.turn(SOLUTION)
    assert (result(rig).scramble, result(rig).penalty) == (SCRAMBLE, "none")
    assert replayed([read_line(write_line(*timed)) for timed in rig.inputs]) == rig.report


def test_only_a_running_inspection_can_be_restarted():
    begun = ready(settings=INSPECTED)
    begun.turn(UNDO[0])
    for rig in (ready(), offered(settings=INSPECTED), begun):
        assert RestartInspection not in rig.view.scene.actions


def test_a_dnf_tells_its_cause_and_claims_no_more_than_the_library_keeps():
    late, given_up, good = ready(settings=INSPECTED, look=18_000), ready(), ready()
    late.turn(SOLUTION)
    good.turn(SOLUTION)
    given_up.turn(" ".join(UNDO[:12]))
    given_up.feed(GiveUp())
    solves = [result(rig) for rig in (late, given_up, good)]
    assert [*map(why_dnf, solves)] == ["inspection ran over 17 s", "the cube was not solved", ""]
    with Library.open() as library:
        ids = [library.add(solve) for solve in solves]
        library.set_penalty(ids, Penalty.DNF)
        stored = [why_dnf(library.get(each)) for each in ids]
    either = "inspection ran over 17 s, or you marked it"
    assert stored == [either, "the cube was not solved", either]


def test_inspection_switched_off_in_the_countdown_gives_no_penalty():
    rig = ready(settings=INSPECTED, look=10_000)
    rig.feed(TIMER)
    rig.run(10_000)
    rig.turn(SOLUTION)
    assert result(rig).penalty == "none"


@pytest.mark.parametrize("model", ["gan-gen4", "qiyi", "gocube"])
def test_turns_restored_after_solve_from_here_do_not_start_the_clock(model):
    rig = Rig(model)
    rig.turn(" ".join(MOVES[:-2]))
    rig.turn(" ".join(MOVES[-2:]), Fault.DISCONNECTION)
    assert rig.view.sync == "uncertain"
    rig.feed(SolveFromHere())
    rig.run(9000)
    assert rig.phase == "ready"
    rig.turn(SOLUTION)
    assert (result(rig).ms, result(rig).counts) == (TRUE_MS, True)


def test_a_last_scrambling_turn_found_after_solve_from_here_does_not_start_the_clock():
    rig = Rig()
    rig.turn(" ".join(MOVES[:-1]))
    rig.turn(MOVES[-1], Fault.LOSS)
    rig.feed(SolveFromHere())
    rig.run(9000)
    assert rig.phase == "ready"
    rig.turn(SOLUTION)
    assert (result(rig).ms, result(rig).counts) == (TRUE_MS, True)


def test_a_cube_that_connects_scrambled_is_practice_with_no_inspection():
    rig = Rig(state=Cube.of(SCRAMBLE), settings=INSPECTED)
    rig.run(20_000)
    rig.turn(SOLUTION)
    solve = result(rig)
    assert (solve.ms, solve.penalty, solve.reason) == (TRUE_MS, "none", "hand-scramble")


def test_fiddling_from_here_is_not_a_solve():
    rig = Rig(settings=TIMER)
    rig.turn("R U")
    rig.feed(SolveFromHere())
    rig.turn("U' R'")
    assert (rig.solves, rig.phase) == ([], "scrambling")


@pytest.mark.parametrize("model", ["gan-gen2", "qiyi", "gocube"])
@pytest.mark.parametrize("unseen", ["start", "end"])
def test_a_solve_whose_start_or_end_went_unseen_is_practice(model, unseen):
    rig = Rig(model, Cube.of(f"({SCRAMBLE})2"))
    rig.feed(SolveFromHere())
    for half in ("start", "end"):
        rig.turn(SOLUTION, Fault.DISCONNECTION if half == unseen else None, ms=40)
        rig.run(5000, until=lambda: rig.view.sync == "synced")
    assert (rig.view.cube, result(rig).counts) == (SOLVED, False)
    assert result(rig).reason == ("unseen" if result(rig).has_gap else "unsure")


def test_a_turn_to_wake_the_cube_starts_no_clock():
    rig = ready()
    rig.turn("U", Fault.DISCONNECTION)
    rig.run(9000)
    assert (rig.phase, str(rig.view.guide.next_move)) == ("scrambling", "U'")


def test_a_cube_scrambled_anew_while_it_was_away_is_timed_from_its_first_turn():
    rig = Rig("qiyi", Cube.of(SOLUTION))
    rig.turn(f"({SCRAMBLE})2", Fault.DISCONNECTION, ms=20)
    rig.run(8000)
    rig.turn(SOLUTION)
    assert result(rig).ms == TRUE_MS


def test_declaring_a_barely_started_solve_solved_sets_no_record_and_can_be_undone():
    rig = ready()
    rig.turn("F")
    rig.feed(Match(SOLVED.facelets))
    assert (rig.solves, len(rig.emitted(Noted))) == ([], 1)
    assert "not saved" in rig.view.note.text
    rig.feed(UndoMatch())
    assert (rig.view.cube, rig.view.is_corrected) == (rig.cube.physical, False)


def test_mending_the_scramble_does_not_start_the_timer():
    rig = ready()
    rig.turn("F", Fault.MISS)
    rig.feed(Match(rig.cube.physical.facelets))
    rig.run(30_000)
    assert (rig.phase, str(rig.view.guide.next_move)) == ("scrambling", "F'")


def test_a_solve_left_for_a_long_time_starts_afresh():
    rig = Rig("giiker", Cube.of(f"{SCRAMBLE} F'"))
    rig.turn("F")
    rig.run(601_000)
    rig.turn(SOLUTION)
    assert result(rig).ms == TRUE_MS


def test_turning_the_guide_on_and_off_keeps_the_clock_but_the_solve_is_guided():
    rig = ready()
    rig.turn(" ".join(UNDO[:5]))
    rig.feed(SessionSettings())
    rig.run(1000)
    rig.feed(TIMER)
    rig.turn(" ".join(UNDO[5:]))
    assert (result(rig).ms, result(rig).reason) == (pytest.approx(4800, abs=50), "guided")


def test_free_play_times_nothing_and_a_solve_left_for_it_is_kept_as_practice():
    rig = ready()
    rig.turn(" ".join(UNDO[:12]))
    rig.feed(Play())
    rig.turn(" ".join([*UNDO[12:], SCRAMBLE]))
    rig.run(5000)
    rig.turn(SOLUTION)
    assert isinstance(rig.view.scene, FreePlayScene)
    assert (result(rig).penalty, result(rig).counts) == ("DNF", False)
    rig.feed(Leave())
    assert rig.phase == "scrambling"


@pytest.mark.parametrize("model", ["gan-gen2", "qiyi", "gocube"])
def test_inspection_does_not_begin_before_a_lost_last_turn_of_the_scramble(model):
    rig = offered(model, INSPECTED)
    rig.turn(" ".join(MOVES[:-1]))
    rig.run(9000)
    rig.turn(MOVES[-1], Fault.LOSS)
    rig.run(9000)
    rig.turn(SOLUTION)
    assert (result(rig).penalty, result(rig).counts) == ("none", True)


@pytest.mark.parametrize("model", ["gocube", "moyu-mhc"])
@pytest.mark.parametrize("lost", [1, 2, 3, 4])
def test_a_gap_that_hides_the_end_does_not_let_fiddling_into_the_time(model, lost):
    rig = ready(model)
    rig.turn(" ".join(UNDO[:-lost]))
    rig.turn(" ".join([*UNDO[-lost:], "R U R' U' R'"]), Fault.LOSS)
    rig.turn("F R2 U' R' U' R U R' F'")
    rig.run(4000)
    rig.turn(T_PERMUTATION)
    rig.run(4000)
    assert not [solve for solve in rig.solves if solve.counts and solve.ms > 4300]


def test_a_correction_that_skips_most_of_a_solve_does_not_count():
    rig = ready()
    rig.turn(" ".join(UNDO[:12]))
    rig.feed(Match(Cube.of("R U").facelets))
    rig.turn("U' R'")
    assert (result(rig).counts, result(rig).reason) == (False, "interrupted")


@pytest.mark.parametrize(
    ("made", "pause", "undone", "fault", "rest"),
    [
        ("U U' U U' U U' U", 0, "U'", None, 5000),
        ("U", 0, "U'", Fault.LOSS, 1600),
        ("U", 5000, "U'", None, 500),
    ],
)
@pytest.mark.parametrize("model", ["giiker", "heykube"])
def test_no_kind_of_fiddling_in_the_look_is_in_the_time(model, made, pause, undone, fault, rest):
    rig = ready(model)
    rig.turn(made)
    rig.run(pause)
    rig.turn(undone, fault)
    rig.run(rest)
    rig.turn(SOLUTION)
    assert result(rig).ms == TRUE_MS


def test_giving_up_a_false_start_is_no_dnf():
    rig = ready()
    rig.turn("U U'")
    rig.feed(GiveUp())
    assert (rig.solves, rig.phase) == ([], "ready")


def test_a_solve_after_a_mistake_that_went_unnoticed_is_kept_as_practice():
    rig = offered()
    rig.turn(" ".join([*MOVES[:9], *MOVES[10:]]))
    rig.run(8000)
    rig.turn(str(scramble_for(rig.view.cube.inverse())))
    assert (result(rig).reason, rig.view.scene.scramble) == ("hand-scramble", SCRAMBLE)
    assert result(rig).ms == pytest.approx(200 * (len(result(rig).turns) - 1), abs=50)


def test_solve_from_here_on_the_scramble_only_restarts_inspection():
    rig = ready(settings=INSPECTED, look=20_000)
    rig.feed(SolveFromHere())
    rig.run(1000)
    rig.turn(SOLUTION)
    assert (result(rig).scramble, result(rig).penalty) == (SCRAMBLE, "none")


def test_a_solve_that_a_reset_cuts_short_is_kept_as_practice():
    rig = ready()
    rig.turn(" ".join(UNDO[:12]))
    rig.feed(ResetFirmware())
    assert (len(result(rig).turns), result(rig).counts) == (12, False)


def test_late_inspection_and_one_turn_short_add_up_to_four_seconds():
    rig = ready(settings=INSPECTED, look=15_500)
    rig.turn(" ".join(UNDO[:-1]))
    rig.run(2000)
    rig.feed(TakePlusTwo())
    assert result(rig).result == result(rig).turns[-1].ms + 4000
    assert (result(rig).penalty, result(rig).counts) == ("+2", True)


def wandering(turns):
    """So many quarter turns, which pass neither the start nor solved, and then come back."""
    away = [("R", "U", "F", "L", "D")[at * at % 7 % 5] for at in range(turns // 2)]
    return " ".join(["B", *away[1:], *(f"{turn}'" for turn in away[:0:-1]), "B'"])


@pytest.mark.parametrize("is_said", [False, True])
def test_a_solve_that_is_longer_than_the_log_has_its_true_time(is_said):
    rig = offered(scramble=f"{SCRAMBLE} D") if is_said else offered()
    rig.turn(SCRAMBLE)
    rig.run(1000)
    rig.feed(*[SolveFromHere()] * is_said)
    rig.turn(f"{wandering(2212)} {SOLUTION}", ms=100)
    solve = result(rig)
    assert (len(solve.turns), solve.ms) == (2232, pytest.approx(223_100, abs=50))
    assert (solve.state, solve.counts) == (Cube.of(SCRAMBLE).facelets, True)


def test_past_the_limit_on_turns_nothing_counts(monkeypatch):
    monkeypatch.setattr("smartcube.activities.round.MAX_TURNS", 100)
    rig = ready()
    rig.turn(f"{wandering(120)} {SOLUTION}")
    assert [solve.counts for solve in rig.solves] == [False, False]


def test_a_start_that_was_forgotten_before_it_was_judged_is_unseen():
    log = Log()
    log.jump(Cube.of(SCRAMBLE), 0)
    start = Ready(Origin.SAID, log.state.facelets, 0, 0)
    moves = parse(f"{wandering(2212)} {SOLUTION}").expand()
    log.extend([Heard(move, Source.REPORTED, 100 * at) for at, move in enumerate(moves, 1)])
    log.take_change()
    context = Context(224_000, log, TIMER, -1, -1)
    assert SolveAttempt.find(start, log).result("", Penalty.NONE, context).reason == "unseen"


@pytest.mark.parametrize(
    "scramble", ["R R'", "x y", "(R U)105", SOLVED.facelets, "R Q", "(R U)999"]
)
def test_a_scramble_that_cannot_be_offered_gets_one_message_and_costs_no_solve(scramble):
    rig = ready()
    rig.turn(" ".join(UNDO[:5]))
    requests = len(rig.emitted(Requested))
    rig.feed(NewScramble(scramble))
    rig.run(1000)
    assert (len(rig.emitted(Noted)), len(rig.emitted(Requested))) == (1, requests)
    rig.turn(" ".join(UNDO[5:]))
    assert result(rig).counts
