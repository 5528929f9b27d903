"""What Progress says of made-up solves, and of real ones."""

import re
from datetime import date, datetime, timedelta

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QDate, QDateTime, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDateEdit

from gui.navigation import Drill, ShowSolve
from gui.pages.review.detail import SolveDetail
from gui.pages.review.progress import lines
from gui.pages.review.progress.plots import MOST_DOTS, date_ticks, sample_of
from gui.pages.review.progress.view import ProgressView
from smartcube.analysis.analyse import analyse_solve
from smartcube.cube.pattern import Pattern
from smartcube.solves.solve import Event, Penalty, Reason, Solve
from smartcube.solves.statistics import Statistics
from smartcube.storage.library import Library, edits
from tests.people import blind_attempts, timed_solves
from tests.tour.progress import open_progress, settled
from tests.tour.samples import add_solves
from tests.tour.train import attempt, settle

LEFT = Qt.MouseButton.LeftButton
FIVE = [Solve(1000 * s, "R", 1_700_000_000 + at) for at, s in enumerate((12, 10, 14, 11, 13))]
GUIDED = Solve(5000, date=1_800_000_000, guided=True, counts=False, reason=Reason.GUIDED)


def opened(user, *solves, view="Times"):
    add_solves(solves)
    progress = open_progress(user)
    if solves:
        user.click(view, progress)
    return progress


def choose(user, pill, text):
    user.choose(text, pill.menu())
    settled(user)


def errands(user):
    """They are noted, in place of being run."""
    sent = []
    user.app.went.disconnect()
    user.app.went.connect(lambda _, errand: sent.append(errand))
    return sent


def figures(view, *names):
    return [view.figures.tiles[name].value.text() for name in names]


def read(table, heading):
    return [line.cells[heading].text for line in table.lines]


def numbers(table, heading):
    return [line.cells[heading].number for line in table.lines]


def click_cell(table, row, column):
    assert table.isVisible()
    centre = table.visualRect(table.model().index(row, column)).center()
    QTest.mouseClick(table.viewport(), LEFT, pos=centre)


def days_ago(days):
    return datetime.combine(date.today() - timedelta(days), datetime.min.time()).timestamp() + 1


def test_it_says_how_to_fill_it_and_then_keeps_up_with_the_library(user):
    view = opened(user)
    assert user.sees("No solves yet") and user.buttons("Time a solve", view)
    for solve in FIVE:
        user.app.library.save(solve)
    user.wait(lambda: figures(view, "Best", "Mean", "ao5") == ["10.00", "12.00", "12.00"])
    user.read("best 12.00")
    assert user.sees("7 to go")
    user.app.library.edit(edits.delete, [view.report.best[0]])
    user.wait(lambda: figures(view, "Best", "ao5") == ["11.00", "–"])


def test_charts_hold_every_finished_solve_and_withstand_a_forgotten_timer(user):
    view = opened(user, *FIVE * 4, Solve(3_000_000), Solve(1, penalty=Penalty.DNF))
    times, bars = view.times.plot, view.spread.plot.blocks
    assert sum(bar.top for bar in bars) == len(times.dots) == 21
    assert [curve.name for curve in times.curves] == ["ao5", "ao12"] and times.up[1] < 60
    assert times.curves[0].points[-1] == (22, view.report.charted.current_average(5) / 1000)


def test_a_long_history_is_thinned_but_keeps_its_best_and_its_latest():
    singles = [9000 if at == 1234 else 20_000 for at in range(50_000)]
    sample = sample_of(Statistics(singles))
    assert len(sample) <= MOST_DOTS + 1 and {1234, 49_999} <= set(sample)


@pytest.mark.parametrize(
    ("hours", "texts"),
    [
        (1, ["5 Mar 2020, 09:00", "5 Mar 2020, 10:00", "5 Mar 2020, 11:00"]),
        (10, ["5 Mar 2020", "6 Mar 2020"]),
        (1000, ["March", "April", "May"]),
        (5000, ["Mar 2020", "Sep 2020", "Apr 2021"]),
        (20_000, ["2020", "2022", "2024"]),
    ],
)
def test_the_chart_has_dates(hours, texts):
    dates = {
        n: (datetime(2020, 3, 5, 9) + timedelta(hours=hours * n)).timestamp() for n in range(3)
    }
    assert [text for _, text in date_ticks(dates)] == texts


def test_this_week_stands_against_last(user):
    by_age = {14: 30_000, 13: 16_000, 7: 14_000, 6: 15_000, 0: 14_160}
    view = opened(user, *(Solve(ms, date=days_ago(age)) for age, ms in by_age.items()))
    said = [each.text() for each in (view.weeks.mean, view.weeks.change, view.weeks.against)]
    assert said == ["This week 14.58", "−0.42", "Last week 15.00"]
    choose(user, view.filters.solves, "Today")
    assert figures(view, "Mean") == ["14.16"] and view.weeks.change.text() == "−0.42"


def test_a_week_with_no_finished_solve_counts_its_dnfs(user):
    failed = Solve(9000, date=days_ago(0), penalty=Penalty.DNF)
    weeks = opened(user, Solve(15_000, date=days_ago(8)), failed, failed).weeks
    assert (weeks.mean.text(), weeks.against.text()) == ("2 DNFs this week", "Last week 15.00")


def test_a_dot_and_the_best_open_their_solves(user):
    ids = add_solves([GUIDED, replace(FIVE[0], date=1e9, penalty=Penalty.DNF), *FIVE])[2:]
    view, sent = opened(user), errands(user)
    dot = view.times.plot.dots[2]
    assert re.match(r"14.00 · 1\d Nov 2023", dot.note) and user.sees("No solves this week")
    QTest.mouseClick(view.times, LEFT, pos=view.times.pixel(dot.x, dot.y).toPoint())
    user.click("Best", view)
    assert sent == [ShowSolve(ids[2]), ShowSolve(ids[1])]


def test_guided_solves_are_charted_only_until_one_counts(user):
    view = opened(user, GUIDED)
    assert len(view.times.plot.dots) == 1 and user.sees("1 guided solve")
    user.app.library.save(FIVE[0])
    user.read("With the guide: 1 solve, best 5.00")
    assert figures(view, "Best") == ["12.00"] and user.sees("leave out 1 practice solve")


def test_demo_solves_are_apart(user):
    view = opened(user, *FIVE, Solve(2000, demo=True))
    assert figures(view, "Best") == ["10.00"]
    user.start_paused_demo()
    assert figures(open_progress(user), "Best") == ["2.00"]
    user.live.stop()
    user.wait(lambda: figures(view, "Best") == ["10.00"])


def test_all_sessions_show_one_event_at_a_time(user):
    blind = [Solve(ms, event=Event.BLINDFOLD) for ms in (60_000, 70_000, 80_000)]
    failed = Solve(1, penalty=Penalty.DNF, event=Event.BLINDFOLD)
    view = opened(user, *FIVE, Solve(18_000, session="Before"), failed, *blind)
    assert figures(view, "Mean") == ["12.00"] and view.filters.session.isVisible()
    choose(user, view.filters.solves, "All sessions")
    assert (figures(view, "Mean"), view.filters.solves.text()) == (["13.00"], "All sessions")
    choose(user, view.filters.events, "Blindfold")
    assert figures(view, "Success", "Best", "mo3") == ["75%", "1:00.00", "1:10.00"]


def test_an_empty_session_leads_to_the_others(user):
    with Library.open() as library:
        library.add(FIVE[0])
        library.use_session(library.make_session("Evening").id)
    view = opened(user)
    user.click("Show all sessions", view)
    user.wait(lambda: figures(view, "Best") == ["12.00"])


def test_a_library_that_cannot_be_read_says_so(user):
    user.wait(lambda: user.app.library.is_idle)
    with Library.open() as library:
        path = library.path
    path.write_bytes(b"not a library" * 100)
    view = open_progress(user)
    assert view.empty.title.text() == "Your solves cannot be shown"
    path.unlink()
    user.click("Try again", view)
    user.wait(lambda: view.empty.title.text() == "No solves yet")


def test_the_steps_add_up_to_the_mean_and_the_case_with_most_to_gain_is_first(user, shared):
    solves = timed_solves(shared)
    view = opened(user, *solves, view="Cases")
    steps, cases, sent = view.spent.steps, view.spent.cases, errands(user)
    assert read(steps, "Step")[-3:] == ["PLL", "All pairs", "Total"]
    assert numbers(steps, "Mean")[-1] == sum(s.ms - s.turns[0].ms for s in solves) / len(solves)
    assert numbers(steps, "Mean")[-2] == pytest.approx(sum(numbers(steps, "Mean")[1:5]))
    click_cell(cases, 0, len(lines.CASE_HEADINGS) - 1)
    assert sent == [Drill("pll Gc")]

    cases.scrollToBottom()
    cases.sort_by("Count")
    assert cases.rowAt(0) == 0
    assert numbers(cases, "Count")[0] == max(numbers(cases, "Count"))


def test_one_solve_has_a_chart_and_a_step_has_its_own(user, shared):
    spent = opened(user, *timed_solves(shared, 1), view="Steps").spent
    assert len(spent.trend.plot.blocks) == 7
    click_cell(spent.steps, 6, 0)
    (bar,) = spent.trend.plot.blocks
    assert bar.top == numbers(spent.steps, "Mean")[6] / 1000
    user.click("Times", user.find(ProgressView))
    QTest.mouseClick(spent.bar, LEFT, pos=spent.bar.boxes()[0].center().toPoint())
    assert spent.trend.isVisible() and spent.trend.plot.title.startswith("Cross")


def test_two_sessions_and_a_range_of_dates(user, shared):
    solves = timed_solves(shared, 9)
    view = opened(user, replace(solves[0], session="Before"), solves[1], solves[8], view="Steps")
    choose(user, view.spent.others, "Against Before (1)")
    versus = numbers(view.spent.steps, "Versus")[-1]
    assert versus == (solves[1].ms + solves[8].ms) / 2 - solves[0].ms

    choose(user, view.filters.solves, "Last 30 days")
    assert user.sees("No solves on these dates")
    choose(user, view.filters.solves, "Between…")
    for field in user.dialog().findChildren(QDateEdit):
        field.setDate(QDate(QDateTime.fromSecsSinceEpoch(solves[8].date).date()))
    user.click("OK", user.dialog())
    assert numbers(settled(user).spent.steps, "Mean")[-1] == solves[8].ms


def test_sure_failures_are_counted_against_their_letter_pairs_and_can_be_drilled(user, shared):
    view = opened(user, *blind_attempts(shared, 25, solved=False), view="Cases")
    spent, sent = view.spent, errands(user)
    assert "25 solves (25 unsolved)" in spent.summary.text() and spent.cases.isVisible()
    user.click("Drill them", view.advice.cards[0])
    failed = {line.name for line in spent.cases.lines if line.cells["Failures"].number}
    assert (
        view.advice.cards[0].headline.text().startswith("You failed")
        and set(sent[0].cases) <= failed
    )


def test_the_solves_can_be_analysed_again(user, shared):
    spent = opened(user, *timed_solves(shared, 2), view="Steps").spent
    before = spent.steps.lines
    user.choose("Analyse again")
    user.wait(lambda: spent.steps.lines is not before)
    assert spent.steps.lines == before


def test_solves_without_turns_say_what_is_needed(user):
    opened(user, *FIVE, view="Steps")
    assert user.sees("smart cube's turns")


def test_one_ranking_feeds_progress_a_solve_the_timer_and_todays_practice(user, shared):
    solves = timed_solves(shared)
    gc = next(it for it in solves[::-1] if analyse_solve(it).steps[-1].case == "Gc")
    view = opened(user, *solves, replace(gc, date=solves[-1].date + 60))
    first, second, _ = view.advice.cards
    assert (first.headline.text(), second.button.text()) == (
        "You pause before a pair",
        "Learn them",
    )
    user.click("More advice")
    assert "pause" not in first.headline.text()

    user.go("Timer")
    user.read("PLL Gc took")
    user.go("Train")
    today = settle(user).records.today(0)
    assert today[0].startswith("oll") and "pll Gc" in today and "pll Ub" not in today

    open_progress(user)
    user.click("Larger gains")
    user.click("See examples", first)
    detail = user.find(SolveDetail)
    user.wait(lambda: detail.player.is_playing and user.sees("Example 1 of 5: Pair"))
    shown = detail.shown.id
    user.click("Next example")
    user.wait(lambda: detail.shown.id != shown)

    open_progress(user)
    user.click("Learn them", second)
    assert attempt(user).drill.is_shown and attempt(user).drill.case in today


def test_too_few_solves_are_said_to_be(user, shared):
    opened(user, *timed_solves(shared, 3))
    user.read("Advice needs 20 finished solves with steps, and has 3.")


def test_a_solve_marks_its_pauses_and_plays_the_shortest_cross(user, shared):
    add_solves(timed_solves(shared, 5))
    user.go("Review")
    detail = user.page.solves.detail
    user.wait(lambda: detail.shown)
    assert "(pause" in detail.steps.toPlainText() and any(it.stops for it in detail.bar.spans)
    assert "The shortest is" in detail.steps.toPlainText()
    detail.steps.anchorClicked.emit(QUrl("shortest:"))
    detail.player.aside.speed = 50
    cross = Pattern.solved("UF UR UB UL")
    user.wait(lambda: cross.matches(detail.stage.pose.held.cube))
    user.press("Right")
    assert detail.player.begun == 1 and detail.stage.marks.coloured is None
