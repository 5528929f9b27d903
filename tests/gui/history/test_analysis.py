"""What History says of real solves."""

from gui.history.time import lines
from msgspec.structs import replace
from PySide6.QtCore import QDate, QDateTime, Qt, QUrl

from gui.pages.review.model import TIME
from smartcube.algs.case import Case
from smartcube.cube import Cube
from smartcube.solver.plan import Options
from smartcube.solves.solve import Solve
from tests.gui.history.person import FIVE
from tests.people import blind_attempts, timed_solves

DOWN = Qt.Key.Key_Down


def read(table, heading):
    return [line.cells[heading].text for line in table.lines]


def numbers(table, heading):
    return [line.cells[heading].number for line in table.lines]


def click_cell(person, table, row, column):
    centre = table.visualRect(table.model().index(row, column)).center()
    person.clicks(table.viewport(), pos=centre)


def test_a_step_plays_from_where_it_began_to_where_it_ended(person, qtbot, shared):
    (solve,) = timed_solves(shared, 1)
    steps = person.opens(solve).detail.steps
    person.picks(0)
    assert [step.name for step in steps.bar.steps][::3] == ["cross", "pair-3", "pll"]
    with qtbot.waitSignal(steps.cube.finished, timeout=20_000):
        person.clicks(steps.bar, pos=steps.bar.boxes()[1].center().toPoint())
    made = " ".join(turn.move for turn in solve.turns[: steps.bar.steps[1].end])
    assert steps.cube.pose.held.cube == Cube.of(f"{solve.scramble} {made}")


def test_a_case_can_be_drilled(person, qtbot, shared):
    page = person.opens(*timed_solves(shared, 1))
    person.picks(0)
    assert person.reads_moves().count("Drill") == 2
    with qtbot.waitSignal(page.drill_requested) as drill:
        page.detail.steps.moves.anchorClicked.emit(QUrl("drill:6"))
    assert drill.args[0].startswith("pll ") and Case.named(*drill.args)


def test_an_overruled_method_is_kept(person, shared):
    steps = person.opens(*timed_solves(shared, 1)).detail.steps
    person.picks(0)
    assert steps.method.currentText() == "CFOP (auto)"
    for _ in range(2):
        person.chooses(steps.method, DOWN)
    person.opens()
    person.picks(0)
    assert person.page.detail.steps.method.currentText() == "Roux"
    assert "First block" in person.reads_moves()


def test_commutators_follow_the_users_letters(person, shared):
    page = person.opens(*blind_attempts(shared, 1, solved=True))
    person.picks(0)
    assert "pause 0.19" in person.reads_moves() and " = [" in person.reads_moves()
    speffz = page.detail.steps.bar.steps[0].letters
    page.set_options(Options(letters=Options().letters.lower()[::-1]))
    person.waits()
    mirrored = "".join(chr(ord("X") - ord(letter) + ord("A")) for letter in speffz)
    assert page.detail.steps.bar.steps[0].letters.upper() == mirrored


def test_a_failure_is_told_and_shown(person, shared):
    (success,) = blind_attempts(shared, 1, solved=True)
    slip = len(success.turns) // 2
    page = person.opens(replace(success, turns=success.turns[:slip] + success.turns[slip + 1 :]))
    person.picks(0)
    steps = page.detail.steps
    mistake = steps.shown.analysis.mistake
    assert steps.mistake.isVisible() and mistake.note in steps.mistake.sentence.text()
    person.clicks(steps.player)
    person.clicks(steps.mistake.look)
    made = " ".join(turn.move for turn in steps.shown.solve.turns[: mistake.turn])
    assert steps.cube.pose.held.cube == Cube.of(f"{success.scramble} {made}")
    assert (steps.bar.current, steps.player.text()) == (mistake.step, "Play")


def test_a_solve_with_a_gap_says_so_and_does_not_play(person, shared):
    (solve,) = timed_solves(shared, 1)
    page = person.opens(replace(solve, has_gap=True))
    person.picks(0)
    assert "cannot be split" in person.reads_moves() and not page.detail.steps.cube.isVisible()


def test_the_steps_add_up_to_the_mean_and_the_costliest_case_is_first(person, qtbot, shared):
    solves = timed_solves(shared, 30)  # Enough to be analysed in a process of their own
    page = person.opens(*solves)
    view = person.asks_where_the_time_goes()
    assert read(view.steps, "Step")[-3:] == ["OLL", "PLL", "Total"]
    assert numbers(view.steps, "Mean")[-1] == sum(s.ms - s.turns[0].ms for s in solves) / 30
    costs = numbers(view.cases, lines.COST)
    assert costs == sorted(costs, reverse=True)
    with qtbot.waitSignal(page.drill_requested) as drill:
        click_cell(person, view.cases, 0, len(lines.CASE_HEADINGS) - 1)
    assert drill.args[0].upper() == read(view.cases, "Case")[0].upper()

    view.cases.scrollToBottom()
    view.cases.sort_by("Count")
    assert view.cases.rowAt(0) == 0
    assert numbers(view.cases, "Count")[0] == max(numbers(view.cases, "Count"))


def test_one_solve_has_a_chart_and_a_step_has_its_own(person, qtbot, shared):
    person.opens(*timed_solves(shared, 1))
    view = person.asks_where_the_time_goes()
    qtbot.waitUntil(lambda: view.trend.drawn, timeout=20_000)
    assert len(view.trend.chart.getPlotItem().items) == 7
    click_cell(person, view.steps, 6, 0)
    qtbot.waitUntil(lambda: view.trend.drawn)
    (bars,) = view.trend.chart.getPlotItem().items
    assert bars.opts["height"] == [numbers(view.steps, "Mean")[6] / 1000]


def test_two_sessions_and_a_range_of_dates(person, shared):
    solves = timed_solves(shared, 9)
    person.library.add(replace(solves[0], session="Before"))
    person.opens(replace(solves[1], session_id=person.library.current_session().id), solves[8])
    view = person.asks_where_the_time_goes()
    person.chooses(view.others, DOWN)
    assert numbers(view.steps, "Versus")[-1] == (solves[1].ms + solves[8].ms) / 2 - solves[0].ms

    person.chooses(view.dates.choice, Qt.Key.Key_End)
    assert view.nothing.text() == "There are no solves on these dates."
    for field in view.dates.first, view.dates.last:
        field.setDate(QDate(QDateTime.fromSecsSinceEpoch(solves[8].date).date()))
    person.waits()
    assert numbers(view.steps, "Mean")[-1] == solves[8].ms


def test_failures_are_counted_against_their_letter_pairs(person, shared):
    person.opens(*blind_attempts(shared, 4, solved=False))
    view = person.asks_where_the_time_goes()
    assert "4 solves (4 unsolved)" in view.summary.text()
    assert numbers(view.cases, "Failures")[0] == 1


def test_solves_without_turns_say_what_is_needed(person):
    person.opens(*FIVE)
    assert "smart cube's turns" in person.asks_where_the_time_goes().nothing.text()


def test_sorting_the_solves_shows_the_top(person):
    page = person.opens(*(Solve(20_000 + 37 * at % 100 * 10, date=at + 1e9) for at in range(100)))
    person.picks(3)
    page.table.view.scrollToBottom()
    page.table.view.sortByColumn(TIME, Qt.SortOrder.AscendingOrder)
    person.waits()
    assert (page.table.view.rowAt(0), page.table.current[1].ms) == (0, 20_000)
