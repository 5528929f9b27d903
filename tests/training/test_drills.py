import subprocess
import sys
from datetime import datetime, time

import msgspec
import pytest

from smartcube.algs.case import (
    LAST_LAYER_KINDS,
    Case,
    CaseKind,
    by_identity,
    cycles_from,
    last_layer_cases,
)
from smartcube.algs.last_layer import ALGORITHMS
from smartcube.algs.sheet import built_in
from smartcube.analysis.advice.ranking import Ranking
from smartcube.analysis.advice.result import Advice, AdviceKind
from smartcube.cube import Frame, parse
from smartcube.cube.frame import FRAMES, HOME
from smartcube.cube.geometry import sticker_named
from smartcube.solver.plan import Options
from smartcube.training.drill_attempt import DrillAttempt
from smartcube.training.drills import Drill, drill_for
from smartcube.training.rounds import GROUP_SIZE, Prompt, Rounds, like_groups, with_its_like
from smartcube.training.schedule import (
    LONGEST_INTERVAL_DAYS,
    Grade,
    Mastery,
    Review,
    grade,
    in_order_of_need,
    masteries,
    reviewed,
    todays_drills,
)
from tests.training.learner import reported

DAY, NOW = 86_400, 1_800_000_000
GB, GB_ALG = "UFR LDF UBR", "[U, R' D R]"


def perform(attempt, moves, from_ms=2000, grip=None):
    for at, turn in enumerate(reported(moves, grip or Frame(*attempt.drill.grip))):
        attempt = attempt.turned(turn, from_ms + 100 * at)
    return attempt


def shown(case, seed=0, **options):
    return DrillAttempt.of(drill_for(Case.named(case), seed, Options(**options)), 500)


def on_screen(case):
    return DrillAttempt.of(msgspec.structs.replace(shown(case).drill, is_on_screen=True), 500)


def cards_after(*reviews):
    cards = {}
    for review in reviews:
        cards[review.case] = reviewed(review, cards)
    return cards


@pytest.mark.parametrize("frame", [Frame(), Frame("D", "B")])
def test_a_case_is_done_by_any_algorithm_and_timed_in_two_parts(frame):
    attempt = shown(GB, frame=frame)
    assert attempt.drill.label == "GB"
    assert perform(attempt, GB_ALG).review(NOW) == Review(GB, NOW, 1500, 700)
    assert perform(attempt, attempt.drill.algorithm).done
    assert perform(attempt, "[L2: [L2 U L2, L2 R' D R L2]]").done
    assert not perform(attempt, "U R' D R").done


def test_drills_use_any_buffer_and_the_users_letters_and_algorithms():
    assert shown("UBL LDF UBR").drill.label == "(A)GB"
    assert shown(GB, letters="abcdefghijklmnopqrstuvwx").drill.label == "gb"
    own = "[U: [R' D R, U']]"
    drill = drill_for(Case.named(GB), 0, Options(), own=(own,))
    assert drill.algorithm == own
    assert msgspec.json.decode(msgspec.json.encode(drill), type=Drill) == drill


@pytest.mark.parametrize("case", ["UFR UBL", "UF DB", "UF UR UFR UBR", "UF FD RB"])
def test_twists_flips_and_parity_can_be_drilled(case):
    attempt = shown(case)
    assert not attempt.cube.is_solved
    review = perform(attempt, parse(attempt.drill.algorithm).moves)
    assert (review.done, review.failed) == (True, False)


@pytest.mark.parametrize("mending", [GB_ALG, f"{GB_ALG} {GB_ALG}"])
def test_an_inverse_is_named_and_need_not_be_undone(mending):
    attempt = perform(shown(GB), "[R' D R, U]")
    assert (attempt.wrong, attempt.done) == (Case.named(GB).inverse(), False)
    mended = perform(attempt, mending, 5000)
    assert (mended.done, mended.failed) == (True, True)


def test_another_case_is_named():
    assert perform(shown(GB), "[U2, R' D R]").wrong.key == "UFR LDF UBL"


@pytest.mark.parametrize("case", [GB, "UF FD RB", "UF UR UFR UBR", "UFR DBL", "oll 3", "pll Gb"])
def test_the_right_algorithm_is_accepted_in_any_grip(case):
    attempt = shown(case)
    moves = parse(attempt.drill.algorithm).moves
    made = [perform(attempt, moves, grip=grip) for grip in FRAMES]
    # Where the turns are as likely another case from the buffer, they are taken the second time.
    doubted = {it: grip for it, grip in zip(made, FRAMES, strict=True) if not it.done}
    assert all(it.wrong for it in doubted) and len(doubted) <= (3 if case == "UFR DBL" else 0)
    assert all(perform(it, moves, 9000, grip).done for it, grip in doubted.items())
    assert not any(it.failed for it in made if it.done)


def test_a_flip_of_another_edge_is_not_taken_for_another_grip():
    other = shown("UF DF").drill.algorithm
    assert set(perform(on_screen("UF UB"), other).wrong.name.split()) == {"UF", "DF"}


def test_with_yellow_on_top_the_picture_turns_its_own_top():
    attempt = shown("pll T")
    assert perform(attempt, "U", grip=Frame("D", "F")).cube == perform(attempt, "U").cube


@pytest.mark.parametrize("grip", [HOME, Frame("D", "L")])
def test_a_t_permutation_on_a_gb_drill_is_named_and_need_not_be_undone(grip):
    attempt = perform(shown("pll Gb"), ALGORITHMS["pll"]["T"], grip=grip)
    assert (attempt.wrong.key, attempt.cube) == ("pll T", attempt.start)
    mended = perform(attempt, attempt.drill.algorithm, 4000, grip)
    assert (mended.done, mended.failed) == (True, True)


@pytest.mark.parametrize("case", [GB, "oll 27", "pll Gb"])
def test_a_fumble_a_rest_and_the_right_algorithm_are_a_miss_and_then_accepted(case):
    fumbled = perform(shown(case), "R U F' L")
    mended = perform(fumbled, fumbled.drill.algorithm, 4000)
    assert (fumbled.failed, mended.done, mended.failed) == (False, True, True)


def test_an_algorithm_that_is_read_off_slowly_or_is_two_others_is_no_miss():
    for case in ("oll 3", "oll 41", "oll 56", "pll Y", "pll Na", "UF UB", "UF UR UFR DBL"):
        attempt = shown(case)
        for at, turn in enumerate(reported(attempt.drill.algorithm)):
            attempt = attempt.turned(turn, 3000 * (at + 1))
        assert (attempt.done, attempt.failed) == (True, False), case


@pytest.mark.parametrize(
    ("case", "moves"),
    [
        ("UFR UBL UBR", "R D R' U' R D' R' U2 R D R' U' R D' R'"),
        ("oll 42", "R' U' R U' R' U2 R F R U R' U' F'"),
        ("oll 18", "r U R' U R U2 r2 U' R U' R' U2 r"),
    ],
)
def test_another_algorithm_that_passes_through_a_wrong_case_without_a_rest_is_right(case, moves):
    attempt = perform(shown(case), moves)
    assert (attempt.done, attempt.failed, attempt.wrong) == (True, False, None)


def test_on_screen_a_last_layer_from_the_wrong_side_is_a_miss():
    attempt = on_screen("pll T")
    assert perform(attempt, f"U {attempt.drill.algorithm}").wrong == attempt.case


def test_the_moves_on_show_are_followed_from_the_first_turn_and_after_a_fumble():
    attempts = (shown("pll T", seed) for seed in range(9))
    attempt = next(it for it in attempts if it.drill.algorithm.startswith("U' R"))
    assert perform(attempt, "U' R U").followed == 3
    fumbled = perform(attempt, "U' R F")
    assert (fumbled.followed, perform(fumbled, "U' R", 5000).followed) == (None, 2)


def test_a_round_has_every_case_and_a_miss_comes_again_soon():
    cases = cycles_from(sticker_named("UFR"))[:36]
    rounds, met = Rounds(cases, [], 1), []
    while rounds.number < 3:
        met.append(prompt := rounds.coming)
        rounds.take()
        rounds.end(prompt, was_missed=len(met) == 1)
    asked = [prompt.case for prompt in met]
    assert asked[:37] == [*cases[:4], cases[0], *cases[4:]]
    assert sorted(asked[37:], key=cases.index) == cases != asked[37:]


def test_new_cases_are_shown_and_then_asked_with_their_like():
    sheet, cases = built_in(), cycles_from(sticker_named("UF"))
    groups = like_groups(cases, sheet)
    assert sorted((case for group in groups for case in group), key=cases.index) == cases
    assert all(case.inverse() in group for group in groups for case in group)
    like = with_its_like(Case.named("oll 45"), last_layer_cases(CaseKind.OLL), sheet)
    assert all("R U R' U'" in str(sheet[it].alg) or "F'" in str(sheet[it].alg) for it in like)
    rounds, met = Rounds(cases, groups, 1), []
    for _ in range(2 * GROUP_SIZE):
        met.append(rounds.coming)
        rounds.take()
    assert met[:GROUP_SIZE] == [Prompt(case, is_shown=True) for case in groups[0]]
    assert set(met[GROUP_SIZE:]) == set(map(Prompt, groups[0]))
    rounds.end(met[-1], was_missed=True)
    assert rounds.coming == Prompt(met[-1].case, is_shown=True)


def test_a_turn_taken_back_is_a_slip_and_a_slice_is_not():
    assert perform(shown(GB), "U R' F D D' F' D R U' R' D' D' D R").slips == 2
    assert perform(shown(GB), "U E' R M'").slips == 0


def test_looking_at_the_algorithm_or_giving_up_fails():
    assert perform(shown(GB).revealed(), GB_ALG).review(NOW).failed
    assert shown(GB).given_up(4500).review(NOW) == Review(GB, NOW, 4000, 0, failed=True)


def test_every_last_layer_case_is_itself_from_any_angle_and_colour():
    cases = [case for kind in LAST_LAYER_KINDS for case in last_layer_cases(kind)]
    assert len(cases) == 78
    attempts = [shown(case.key, frame=Frame("D", "F")) for case in cases]
    assert len({attempt.frame.up for attempt in attempts}) == 6
    for case, attempt in zip(cases, attempts, strict=True):
        assert Case.on_top(case.kind, attempt.cube.seen_from(attempt.frame)) == case
        tries = (f"{u} {attempt.drill.algorithm}" for u in ("", "U", "U2", "U'"))
        assert any(perform(attempt, f"{moves} U U U").done for moves in tries), case


def test_turning_the_top_to_look_is_recognition_and_a_pll_has_an_inverse():
    attempt = perform(shown("pll Ua"), "U U' U R' U R' U' R' U' R' U R U R2")
    assert attempt.wrong.key == "pll Ub"
    assert (attempt.review(NOW).recognition_ms, attempt.slips) == (1800, 0)
    assert not perform(shown("pll T"), "U R U R' U' R' F R2 U' R' U' R U R' F'").wrong


def test_grades_go_by_failure_slips_and_time():
    cards = cards_after(*(Review(GB, NOW + at, 1000, 1000) for at in range(3)))
    assert grade(Review(GB, NOW, 1000, 1000, failed=True), cards) == Grade.AGAIN
    assert grade(Review(GB, NOW, 1000, 1000, slips=1), cards) == Grade.HARD
    assert grade(Review(GB, NOW, 1800, 1000), cards) == Grade.HARD
    assert grade(Review(GB, NOW, 1600, 1000), cards) == Grade.GOOD
    assert grade(Review(GB, NOW, 400, 1000), cards) == Grade.EASY


def test_intervals_grow_to_a_cap_and_a_failure_brings_the_case_back():
    cards, date, intervals = {}, NOW, []
    for _ in range(8):
        cards[GB] = reviewed(Review(GB, date, 1000, 1000), cards)
        intervals.append(cards[GB].due - date)
        date = cards[GB].due
    assert intervals == sorted(intervals)
    assert (intervals[0], round(intervals[-1] / DAY)) == (600, LONGEST_INTERVAL_DAYS)
    assert reviewed(Review(GB, date, 0, 0, failed=True), cards).due == date + 600


def test_a_drill_with_the_clock_a_year_ahead_does_not_put_its_case_out_of_reach():
    ahead = Review(GB, NOW + 365 * DAY, 1000, 1000)
    assert todays_drills(cards_after(ahead), [], NOW) == [GB]
    failures = (Review(GB, NOW + day * DAY, 0, 0, failed=True) for day in range(5))
    assert 0 < cards_after(ahead, *failures)[GB].due - (NOW + 4 * DAY) <= 600
    before, after = Review(GB, NOW, 1000, 1000), Review(GB, NOW + 600, 1000, 1000)
    assert cards_after(before, ahead, after)[GB].due == after.date + 600


def test_days_are_those_of_the_calendar():
    noon = datetime(2027, 1, 11, 12).timestamp()
    early, late = (
        cards_after(*(Review(GB, noon + day * hours * 3600, 1000, 1000) for day in range(8)))[GB]
        for hours in (23.9, 24.1)
    )
    assert early.due == late.due > early.reviewed + 30 * DAY
    assert datetime.fromtimestamp(early.due).time() == time()


@pytest.mark.parametrize("first", [datetime(2027, 1, 11, 12), datetime(2027, 1, 11, 23, 59, 55)])
def test_a_case_is_not_learnt_in_one_sitting(first):
    sitting = [Review(GB, first.timestamp() + 10 * at, 1000, 1000) for at in range(5)]
    for count in (2, 5):
        assert masteries(cards_after(*sitting[:count])) == {GB: Mastery.LEARNING}
    assert cards_after(*sitting)[GB].due <= sitting[-1].date + DAY
    next_day = Review(GB, sitting[-1].date + DAY, 1000, 1000, slips=1)
    assert masteries(cards_after(*sitting, next_day)) == {GB: Mastery.LEARNT}


def test_the_grid_tells_learning_from_learnt_from_slow():
    times = {"pll T": 2000, "pll Y": 2200, "pll H": 1900, "pll Na": 4000}
    cards = cards_after(
        *(Review(case, NOW + day * DAY, 0, ms) for day in range(6) for case, ms in times.items()),
        Review("pll Z", NOW, 0, 2000),
    )
    found = masteries(cards)
    assert (found["pll T"], found["pll Na"]) == (Mastery.LEARNT, Mastery.SLOW)
    assert found["pll Z"] == Mastery.LEARNING
    order = in_order_of_need(["pll T", "pll V", "pll Z"], cards, NOW + 6 * DAY)
    assert order == ["pll Z", "pll V", "pll T"]


def test_todays_practice_is_what_is_due_and_what_went_badly():
    cards = cards_after(
        Review("pll T", NOW - DAY, 0, 2000),
        Review("pll Y", NOW - 2 * DAY, 0, 2000),
        Review("pll H", NOW - 60, 0, 2000),
    )
    met = {"pll H": NOW - DAY, "oll 27": NOW - 90, GB: NOW - 30}
    cases = dict(zip(map(Case.named, met), (900, 200, 400), strict=True))
    advice = [Advice(AdviceKind.CASE, gain, "", "", (case,)) for case, gain in cases.items()]
    rankings = [Ranking(50, advice, last_met=by_identity(met))]
    assert todays_drills(cards, rankings, NOW) == [GB, "pll Y", "oll 27", "pll T"]
    assert todays_drills(cards, rankings, NOW, size=2) == [GB, "pll Y"]


def test_the_coach_loads_neither_fsrs_nor_numpy_until_needed():
    program = (
        "import sys, smartcube.training.exercises, smartcube.training.drills\n"
        "print({'fsrs', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


@pytest.mark.parametrize("kind", [CaseKind.OLL, CaseKind.PLL])
def test_the_algorithm_on_show_solves_the_last_layer_from_the_angle_on_show(kind):
    for seed, case in enumerate(last_layer_cases(kind)):
        attempt = DrillAttempt.of(drill_for(case, seed, Options()), 0)
        for turn in HOME.follow(parse(attempt.drill.algorithm).expand())[0]:
            attempt = attempt.turned(turn, 1)
        assert attempt.done, case.key
