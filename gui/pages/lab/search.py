"""Anneal and Evolve: two searches that are set up, watched and played back alike."""

import time
from collections.abc import Callable, Generator, Iterator
from functools import partial
from random import Random
from typing import ClassVar, NamedTuple

from PySide6.QtWidgets import QApplication, QSpinBox

from gui.app import App
from gui.navigation import Page
from gui.pages.lab.playback import Playback
from gui.pages.lab.widgets import Status, Tab, field
from gui.theme import WIDE
from gui.widgets.basics import Empty, Line, button, card, icon_button, link
from gui.widgets.charts import Chart, Curve, Plot
from gui.widgets.forms import Chooser
from gui.widgets.layouts import OneOf, column, holding, keeping_room, row, sized
from gui.widgets.stage import beside
from smartcube.activities.following import Follow
from smartcube.cube import SOLVED, Alg, Cube, Frame
from smartcube.cube.frame import HOME
from smartcube.cube.marks import Marks
from smartcube.cube.pieces import CORNERS
from smartcube.lab.anneal import anneal
from smartcube.lab.attempt import Attempt
from smartcube.lab.evolve import evolve
from smartcube.lab.methods import POCKET_NOTE, Energy, Mutation
from smartcube.lab.pocket import describe_optimum
from smartcube.solver.scramble import random_scramble

_SECONDS_BETWEEN_REPORTS = 0.05
_MOST_POINTS, _MS_A_MOVE = 400, 120


class _Report(NamedTuple):
    """An attempt, with all that is slow to work out done off the Qt thread."""

    attempt: Attempt
    alg: Alg
    reached: Cube
    frame: Frame

    @staticmethod
    def of(attempt: Attempt) -> "_Report":
        alg = attempt.alg
        return _Report(
            attempt, alg, attempt.start.after(alg.expand()), HOME.follow(alg.expand())[1]
        )


class _SearchTab(Tab):
    QUESTION: ClassVar[str]
    ICON: ClassVar[str]
    ABOUT: ClassVar[str]
    METHODS: ClassVar[dict[str, Callable[..., Iterator[Attempt]]]]
    CHART: ClassVar[str]
    CURVES: ClassVar[tuple[str, ...]]

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._report: _Report | None = None
        self.question, self.scramble = Line(self.QUESTION, "title"), field("Scramble", "")
        self.method = Chooser("Method", {name: name for name in self.METHODS})
        self.seed = sized(QSpinBox(maximum=999_999, prefix="Seed "), width=130)
        self.seed.setToolTip("The same seed gives the same run.")
        self.seed.setAccessibleName("Seed")
        self.random = icon_button("shuffle", "Random scramble", self._show_random)
        self.run = sized(button("Run", self._run_or_stop, primary=True), width=130)
        self.guide = keeping_room(link("Follow in the guide", self._hand_over, "cube"))
        self.copy = keeping_room(link("Copy the moves", self._copy, "copy"))
        self.status, self.playback = Status(), Playback(is_primary=False)
        self.chart, self._idea = Chart(self.CHART), Empty(self.ICON, "", self.ABOUT)
        self._shown = OneOf(self.chart, self._idea)
        self._idea.title.hide()
        self.results = column(self._shown, grow=self._shown)
        panel = card(self.results)
        words = column(
            self.question,
            row(self.method, self.seed, grow=self.method),
            row(self.scramble, self.random, self.run),
            panel,
            self.status,
            row(self.guide, self.copy, None, spacing=WIDE),
            grow=panel,
        )
        holding(beside(self.playback, words), self)
        self.scramble.returnPressed.connect(self._start)
        self.status.failed.connect(self._enable)
        self._clear("", SOLVED)

    def set_cube(self, cube: Cube | None) -> None:
        self.live = cube
        self.scramble.setPlaceholderText(
            "A scramble, or else your cube" if cube else "A scramble, or a random one"
        )
        if not (self._report or self.scramble.text() or self.status.is_busy):
            self.playback.stage.set_state(cube or SOLVED)

    def _enable(self) -> None:
        idle, report = not self.status.is_busy, self._report
        has_moves = idle and report is not None and bool(report.alg.expand())
        self.run.setText("Run" if idle else "Stop")
        self.random.setEnabled(idle)
        self.copy.setVisible(has_moves)
        self.guide.setVisible(has_moves and report is not None and report.attempt.solved)

    def _clear(self, waiting: str, cube: Cube | None = None) -> None:
        self._report = None
        self.playback.show_moves(cube or self.playback.stage.pose.held.cube)
        self._shown.show_only(self._idea)
        self.status.say(waiting)
        self._enable()

    def _scramble(self, then: Callable[[], None]) -> None:
        def fill(scramble: Alg) -> None:
            self.scramble.setText(str(scramble))
            self.scramble.setCursorPosition(0)
            then()

        self.status.start(lambda: random_scramble(Random()), fill)
        self._clear("Scrambling…")

    def _show_random(self) -> None:
        self._scramble(then=lambda: self._clear("", Cube.read(self.scramble.text())))

    def _run_or_stop(self) -> None:
        if not self.status.is_busy:
            self._start()
            return
        self.status.cancel()
        self.status.say(f"Stopped. {self._report.attempt.standing if self._report else ''}")
        self._offer_moves()

    def _start(self) -> None:
        text, live = self.scramble.text().strip(), self.live
        if not text and not live:
            self._scramble(then=self._start)
            return
        search = partial(self.METHODS[self.method.value], seed=self.seed.value())
        self.status.start(
            lambda: _reports(search(live if live and not text else Cube.read(text))),
            self._finish,
            self._show,
        )
        self._clear("Starting…")

    def _show(self, report: _Report) -> None:
        self._report, history = report, report.attempt.history
        rows = history[:: -(len(history) // _MOST_POINTS + 1)][::-1]
        curves = [
            Curve(name, [(each[0], each[at]) for each in rows])
            for at, name in enumerate(self.CURVES, 1)
        ]
        heights = [0, *(height for each in rows for height in each[1:])]
        up = min(heights), max(heights) + 1
        self.chart.show_plot(Plot(self.CHART, (0, max(1, rows[-1][0])), up, curves=curves))
        self._shown.show_only(self.chart)
        self.playback.stage.set_state(report.reached, report.frame)
        self.status.say(report.attempt.standing)

    def _finish(self, report: _Report) -> None:
        self._show(report)
        if report.attempt.solved:
            self.status.say(report.attempt.verdict, "good")
        else:
            self.status.say(f"{report.attempt.verdict} Try another seed or method.", "warning")
        self._offer_moves()

    def _offer_moves(self) -> None:
        if report := self._report:
            moves = report.alg.expand()
            self.playback.show_moves(report.attempt.start, moves, ms_per_move=_MS_A_MOVE)
        self._enable()

    def _copy(self) -> None:
        if self._report:
            QApplication.clipboard().setText(str(self._report.alg))
            self.app.told.emit("Copied.")

    def _hand_over(self) -> None:
        if self._report:
            start = self._report.attempt.start
            self.app.begin(Page.LAB, Follow(start.facelets, str(self._report.alg)), start)


class AnnealTab(_SearchTab):
    QUESTION = "Can chance solve the corners?"
    ICON = "thermometer"
    ABOUT = (
        "A random move is kept if it lowers the energy, which measures disorder, "
        "and now and then if it does not."
    )
    METHODS: ClassVar = {
        "Broken bonds": partial(anneal, energy=Energy.BONDS),
        "Distance (original)": partial(anneal, energy=Energy.DISTANCE),
        "Distance and bonds (original)": partial(anneal, energy=Energy.DISTANCE_BONDS),
    }
    CHART = "Energy, step by step"
    CURVES = ("",)

    def __init__(self, app: App) -> None:
        self.optimum = Status()
        super().__init__(app)
        self.question.setToolTip(POCKET_NOTE)
        self.results.addWidget(self.optimum)
        self.playback.stage.mark(Marks(coloured=frozenset(CORNERS.places)))

    def _clear(self, waiting: str, cube: Cube | None = None) -> None:
        super()._clear(waiting, cube)
        self.optimum.cancel()
        self.optimum.say("The corners need only match each other, as on a 2×2×2.")

    def _finish(self, report: _Report) -> None:
        super()._finish(report)
        self.optimum.say("Searching every state for the optimum…")
        self.optimum.start(
            lambda: describe_optimum(report.attempt.start),
            lambda text: self.optimum.say(f"Optimum: {text}", "body"),
        )


class EvolveTab(_SearchTab):
    QUESTION = "Can selection solve a cube?"
    ICON = "tree-structure"
    ABOUT = (
        "Lists of moves compete to solve the most pieces. Each generation keeps the best fifth, "
        "and refills with copies that have more moves."
    )
    METHODS: ClassVar = {
        "Append a commutator": partial(evolve, mutation=Mutation.COMMUTATOR),
        "Append random turns (original)": partial(evolve, mutation=Mutation.TURNS),
    }
    CHART = "Fitness, by generation"
    CURVES = ("Best", "Mean")


def _reports(run: Iterator[Attempt]) -> Generator[_Report, None, _Report]:
    """No more often than is worth painting."""
    due = 0.0
    for attempt in run:
        if time.monotonic() >= due:
            yield _Report.of(attempt)
            due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
    return _Report.of(attempt)
