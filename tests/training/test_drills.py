import subprocess
import sys
from datetime import datetime, time

import msgspec
import pytest

from smartcube.algs.case import LAST_LAYER_KINDS, Case, CaseKind, last_layer_cases
from smartcube.analysis.result import Analysis, Mistake, MistakeKind, Split
from smartcube.cube import Frame, parse
from smartcube.cube.frame import HOME
from smartcube.solver.plan import Options
from smartcube.training.drills import Drill, DrillAttempt, drill_for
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
    weak_cases,
)
from tests.training.learner import reported

DAY, NOW = 86_400, 1_800_000_000
GB, GB_ALG = "UFR LDF UBR", "[U, R' D R]"


def perform(attempt, moves, from_ms=2000):
    for at, turn in enumerate(reported(moves, Frame(*attempt.drill.grip))):
        attempt = attempt.turned(turn, from_ms + 100 * at)
    return attempt


def shown(case, seed=0, **options):
    return DrillAttempt(drill_for(Case.named(case), seed, Options(**options)), 500)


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
    assert (attempt.note, attempt.done) == ("That was the inverse of GB.", False)
    mended = perform(attempt, mending, 5000)
    assert (mended.done, mended.failed) == (True, True)


def test_another_case_is_not_called_an_inverse():
    assert "not for GB" in perform(shown(GB), "[U2, R' D R]").note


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
    assert attempt.note == "That was the inverse of PLL Ua."
    assert (attempt.review(NOW).recognition_ms, attempt.slips) == (1800, 0)
    assert not perform(shown("pll T"), "U R U R' U' R' F R2 U' R' U' R U R' F'").note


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
    weak = [("pll H", NOW - DAY), ("oll 27", NOW - 90), (GB, NOW - 30), ("skip", NOW)]
    assert todays_drills(cards, weak, NOW) == [GB, "pll Y", "oll 27", "pll T"]
    assert todays_drills(cards, weak, NOW, size=2) == [GB, "pll Y"]


def test_weak_cases_are_the_failed_and_the_slow_cases_of_analyses():
    def solve(case, ms, mistake=None):
        return Analysis(None, True, "", (Split("pll", case, 0, "", 0, 500, ms),), mistake, 0, None)

    mistake = Mistake(0, MistakeKind.INVERSE, "", False, "", 0, GB)
    solves = [*(solve("T", 1500) for _ in range(4)), solve("Y", 3000), solve("H", 900, mistake)]
    assert weak_cases((s, date) for date, s in enumerate(solves)) == [(GB, 5), ("pll Y", 4)]


def test_the_coach_loads_neither_fsrs_nor_numpy_until_needed():
    program = (
        "import sys, smartcube.training.exercises, smartcube.training.drills\n"
        "print({'fsrs', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


@pytest.mark.parametrize("kind", [CaseKind.OLL, CaseKind.PLL])
def test_the_algorithm_on_show_solves_the_last_layer_from_the_angle_on_show(kind):
    for seed, case in enumerate(last_layer_cases(kind)):
        attempt = DrillAttempt(drill_for(case, seed, Options()), 0)
        for turn in HOME.follow(parse(attempt.drill.algorithm).expand())[0]:
            attempt = attempt.turned(turn, 1)
        assert attempt.done, case.key
