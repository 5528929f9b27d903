from gui.navigation import Drill
from gui.pages.timer.results import Entry, TimesList
from gui.pages.timer.splits import Steps
from gui.widgets.scramble_line import ScrambleLine
from smartcube.cube import SOLVED, parse
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Options, plain_plan
from smartcube.solves.solve import Solve, TimedTurn
from tests.people import timed_solves


def test_splits_come_as_a_solve_ends_and_go_as_the_next_begins(qtbot, shared):
    steps = Steps(print)
    qtbot.addWidget(steps)
    (solve,), splits = timed_solves(shared, 1), steps.splits
    steps.show_solve(solve, Options())
    qtbot.waitUntil(lambda: len(splits.bar.spans) == 7)
    assert sum(span.ms for span in splits.bar.spans) == solve.ms
    steps.show_solve(None, Options())
    assert (splits.bar.spans, splits.summary.text()) == ([], "")


def test_the_timers_list_counts_a_half_turn_or_a_slice_as_one_move(qtbot):
    times = TimesList(print)
    qtbot.addWidget(times)
    turns = tuple(map(TimedTurn, ("U", "U", "R", "L'"), (0, 200, 950, 1000)))
    times.show_entries([Entry(Solve(1000, "L R' U2", turns=turns), 1)])
    qtbot.waitUntil(lambda: times.item(0).text() == "1.00 2.0 TPS")


def test_a_case_that_is_clicked_can_be_drilled(qtbot, shared):
    asked = []
    steps = Steps(asked.append)
    qtbot.addWidget(steps)
    steps.show_solve(timed_solves(shared, 3)[2], Options())
    splits = steps.splits
    qtbot.waitUntil(lambda: bool(splits.bar.spans))
    for step in (5, 6):
        splits.bar.chosen.emit(step)
        splits.drill.click()
    assert asked == [Drill("oll 3"), Drill("pll V")]


def test_a_very_long_scramble_keeps_its_next_move_in_view(qtbot):
    line = ScrambleLine()
    qtbot.addWidget(line)
    line.resize(600, 60)
    guide = Guide.start(plain_plan(SOLVED, {"Scramble": parse("R U2 F' D " * 250)}))
    for _ in range(501):
        guide = guide.advanced()
    line.show_route(guide)
    assert len(line.rows) < 5 and any(("U2", "accent") in row for row in line.rows)
