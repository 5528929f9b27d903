"""Anneal and Evolve: two searches that are set up, watched and played back alike."""

import time
from collections.abc import Callable, Generator, Iterator
from functools import partial
from random import Random
from typing import Any, ClassVar, NamedTuple

from PySide6.QtWidgets import QComboBox

from gui.pages.lab.widgets import Status, Tab, caption, field, seed_box, text_box
from gui.theme import colours
from gui.widgets.basics import button, label
from gui.widgets.charts import plot, pyqtgraph
from gui.widgets.layouts import column, holding, row, shared
from gui.widgets.player import Player
from gui.widgets.stage import Stage
from smartcube.cube import SOLVED, Alg, Cube, Frame
from smartcube.cube.frame import HOME
from smartcube.cube.pieces import CORNERS
from smartcube.lab.anneal import anneal
from smartcube.lab.attempt import Attempt
from smartcube.lab.evolve import evolve
from smartcube.lab.methods import POCKET_NOTE, Energy, Mutation
from smartcube.lab.pocket import describe_optimum
from smartcube.solver.scramble import random_scramble

_SECONDS_BETWEEN_REPORTS = 0.05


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
    ABOUT: ClassVar[str]
    METHODS: ClassVar[dict[str, Callable[..., Iterator[Attempt]]]]
    AXES: ClassVar[tuple[str, str]]
    CURVES: ClassVar[tuple[str, ...]]

    def __init__(self) -> None:
        super().__init__()
        self._report: _Report | None = None
        self.scramble = field("Scramble", "")
        self.method, self.seed = QComboBox(), seed_box()
        self.method.setAccessibleName("Method")
        self.method.addItems(list(self.METHODS))
        self.random = button("Random", lambda: self._scramble(then=self._preview))
        self.run = button("Run", self._run_or_stop, primary=True)
        self.guide = button("Follow in the guide", self._hand_over)
        self.status, self.view = Status("Press Run to watch the search."), Stage()
        self.play = Player(self.view)
        self.moves = text_box("Moves", "The moves appear here.")
        self.plot = plot(f"{self.AXES[1]} chart", *self.AXES, legend=len(self.CURVES) > 1)
        self.curves: list[Any] = [
            self.plot.plot(name=name, pen=pyqtgraph().mkPen(colour, width=2), antialias=False)
            for name, colour in zip(self.CURVES, colours().series, strict=False)
        ]
        if legend := self.plot.getPlotItem().legend:
            legend.setOffset((-8, -8))  # Fitness climbs, so the bottom right stays clear.
        self.results = shared(column(self.plot, self.status, self.moves), 5, 0, 2)
        controls = row(
            self.scramble, self.random, self.method, caption("Seed"), self.seed, self.run
        )
        cube = column(self.view, row(self.play, self.guide), grow=self.view)
        body = shared(row(cube, self.results), 2, 3)
        holding(column(label(self.ABOUT, "muted", wrap=True), controls, body, grow=body), self)
        self.scramble.returnPressed.connect(self._start)
        self.play.wanted.connect(self._play)
        self.status.failed.connect(self._enable)
        self._enable()

    def set_cube(self, cube: Cube | None) -> None:
        self.live = cube
        otherwise = "your cube" if cube else "a random one"
        self.scramble.setPlaceholderText(f"A scramble. Left empty, it is {otherwise}.")
        if not self._report and not self.scramble.text():
            self.play.show_state(cube or SOLVED)

    def _enable(self) -> None:
        idle = not self.status.is_busy
        has_moves = idle and self._report is not None and bool(self._report.alg.expand())
        self.run.setText("Run" if idle else "Stop")
        self.random.setEnabled(idle)
        self.play.setEnabled(has_moves)
        self.guide.setEnabled(
            has_moves and self._report is not None and self._report.attempt.solved
        )

    def _clear(self, waiting: str) -> None:
        self._report = None
        self.play.stop()
        self.moves.clear()
        for curve in self.curves:
            curve.clear()
        self.status.say(waiting)
        self._enable()

    def _scramble(self, then: Callable[[], None]) -> None:
        def fill(scramble: Alg) -> None:
            self.scramble.setText(str(scramble))
            then()

        self.status.start(lambda: random_scramble(Random()), fill)
        self._clear("Scrambling…")

    def _preview(self) -> None:
        self.play.show_state(Cube.read(self.scramble.text()))
        self._clear("Press Run.")

    def _run_or_stop(self) -> None:
        if not self.status.is_busy:
            self._start()
            return
        self.status.cancel()
        self.status.say(f"Stopped. {self._report.attempt.standing if self._report else ''}")
        self.moves.setPlainText(str(self._report.alg) if self._report else "")
        self._enable()

    def _start(self) -> None:
        text, live = self.scramble.text().strip(), self.live
        if not text and not live:
            self._scramble(then=self._start)
            return
        search = partial(self.METHODS[self.method.currentText()], seed=self.seed.value())
        self.status.start(
            lambda: _reports(search(live if live and not text else Cube.read(text))),
            self._finish,
            self._show,
        )
        self._clear("Starting…")

    def _show(self, report: _Report) -> None:
        self._report = report
        across, *heights = zip(*report.attempt.history, strict=True)
        for curve, values in zip(self.curves, heights, strict=True):
            curve.setData(list(across), list(values))
        self.play.show_state(report.reached, report.frame)
        self.status.say(report.attempt.standing)

    def _finish(self, report: _Report) -> None:
        self._show(report)
        if report.attempt.solved:
            self.status.say(report.attempt.verdict, "good")
        else:
            self.status.say(f"{report.attempt.verdict} Try another seed or method.", "warning")
        self.moves.setPlainText(str(report.alg))
        self._enable()

    def _play(self) -> None:
        if self._report:
            self.play.start(self._report.attempt.start, self._report.alg.expand(), ms_per_move=120)

    def _hand_over(self) -> None:
        if self._report:
            self.guide_requested.emit(self._report.attempt.start, self._report.alg)


class AnnealTab(_SearchTab):
    ABOUT = (
        "Can chance solve a pocket cube, the ringed corners? Random moves are kept if they lower "
        f"an energy, which measures disorder, and now and then if not. {POCKET_NOTE}"
    )
    METHODS: ClassVar = {
        "Broken bonds": partial(anneal, energy=Energy.BONDS),
        "Distance (original)": partial(anneal, energy=Energy.DISTANCE),
        "Distance and bonds (original)": partial(anneal, energy=Energy.DISTANCE_BONDS),
    }
    AXES = ("Step", "Energy")
    CURVES = ("Energy",)

    def __init__(self) -> None:
        self.optimum = Status()
        super().__init__()
        self.results.addWidget(self.optimum)
        self.view.set_highlight(frozenset(CORNERS.places))

    def _clear(self, waiting: str) -> None:
        super()._clear(waiting)
        self.optimum.cancel()
        self.optimum.say("")

    def _finish(self, report: _Report) -> None:
        super()._finish(report)
        self.optimum.say("Searching every state for the optimum…")
        self.optimum.start(
            lambda: describe_optimum(report.attempt.start),
            lambda text: self.optimum.say(f"Optimum: {text}", "body"),
        )


class EvolveTab(_SearchTab):
    ABOUT = (
        "Can selection solve a cube? Each individual is a list of moves, and the more pieces it "
        "solves the fitter it is. Each generation keeps the best fifth, and refills with copies "
        "that have more moves appended."
    )
    METHODS: ClassVar = {
        "Append a commutator": partial(evolve, mutation=Mutation.COMMUTATOR),
        "Append random turns (original)": partial(evolve, mutation=Mutation.TURNS),
    }
    AXES = ("Generation", "Fitness")
    CURVES = ("Best", "Mean")


def _reports(run: Iterator[Attempt]) -> Generator[_Report, None, _Report]:
    """No more often than is worth painting."""
    due = 0.0
    for attempt in run:
        if time.monotonic() >= due:
            yield _Report.of(attempt)
            due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
    return _Report.of(attempt)
