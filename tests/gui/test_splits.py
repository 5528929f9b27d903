from gui.pages.timer.results import TimesTable
from gui.pages.timer.splits import Splits
from smartcube.solver.plan import Options
from smartcube.solves.solve import Solve, TimedTurn
from tests.people import timed_solves


def test_splits_come_as_a_solve_ends_and_go_as_the_next_begins(qtbot, shared):
    splits = Splits()
    qtbot.addWidget(splits)
    (solve,) = timed_solves(shared, 1)
    splits.show_solve(solve, Options())
    qtbot.waitUntil(lambda: len(splits.bar.steps) == 7)
    assert sum(step.recognition_ms + step.execution_ms for step in splits.bar.steps) == solve.ms
    splits.show_solve(None, Options())
    assert (splits.bar.steps, splits.summary.text()) == ((), "")


def test_the_timers_table_counts_a_half_turn_or_a_slice_as_one_move(qtbot):
    table = TimesTable()
    qtbot.addWidget(table)
    turns = tuple(map(TimedTurn, ("U", "U", "R", "L'"), (0, 200, 950, 1000)))
    table.show_solves([Solve(1000, "L R' U2", turns=turns)], [])
    qtbot.waitUntil(lambda: [table.item(0, at).text() for at in (1, 2)] == ["2", "2.0"])


def test_the_slowest_case_or_one_that_is_clicked_can_be_drilled(qtbot, shared):
    splits, asked = Splits(can_drill=True), []
    qtbot.addWidget(splits)
    splits.drill_requested.connect(asked.append)
    with qtbot.waitSignal(splits.analysed, check_params_cb=bool):
        splits.show_solve(timed_solves(shared, 3)[2], Options())
    splits.drill.click()
    for step in (5, 6):
        splits.bar.chosen.emit(step)
        splits.drill.click()
    oll, pll = (step.recognition_ms + step.execution_ms for step in splits.bar.steps[5:])
    assert asked == ["oll 3" if oll > pll else "pll V", "oll 3", "pll V"]
