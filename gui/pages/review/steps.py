"""One solve's steps: their bar, their moves, and a cube that plays them."""

from contextlib import suppress
from html import escape
from typing import NamedTuple

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QSizePolicy, QTextBrowser, QWidget

from gui.pages.review.mistake import MistakeView
from gui.pages.review.playing import frame_at, moves_of
from gui.theme import colours, on_theme_change
from gui.widgets.forms import Chooser
from gui.widgets.layouts import column, holding, row, shared
from gui.widgets.naming import METHODS, case_title
from gui.widgets.player import Player
from gui.widgets.splits import SplitsBar
from gui.widgets.stage import Stage
from smartcube.algs.case import Case
from smartcube.analysis.analyse import starting_from
from smartcube.analysis.result import Analysis, Method, Split
from smartcube.cube import Cube
from smartcube.cube.frame import HOME
from smartcube.cube.words import counted
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options
from smartcube.solves.solve import Solve
from smartcube.solves.text import format_time
from smartcube.solves.turns import held_after
from smartcube.storage.analyses import Analyses
from smartcube.storage.library import Library

_WHOSE = {"own": "Yours", "built-in": "Ours"}
_MOST_TO_PLAY = 5000


class Reconstruction(QTextBrowser):
    chosen = Signal(int)
    drill_requested = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._scramble = ""
        self._analysis: Analysis | None = None
        self._current: int | None = None
        self.setAccessibleName("Scramble and reconstruction")
        self.setOpenLinks(False)
        self.anchorClicked.connect(self._follow)
        on_theme_change(self, self._write)

    def show_analysis(self, scramble: str, analysis: Analysis | None) -> None:
        self._scramble, self._analysis, self._current = scramble, analysis, None
        self._write()
        self.verticalScrollBar().setValue(0)

    def mark(self, step: int | None, scrolls: bool) -> None:
        self._current = step
        self._write()
        if scrolls:
            self.scrollToAnchor(f"step-{step}")

    def _follow(self, url: QUrl) -> None:
        at = int(url.path())
        if url.scheme() == "play":
            self.chosen.emit(at)
        elif self._analysis and (case := Case.named(self._analysis.steps[at].case)):
            self.drill_requested.emit(case.key)

    def _write(self) -> None:
        theme, analysis = colours(), self._analysis
        scramble = _text(f"Scramble: {self._scramble or 'not recorded'}", theme.muted)
        rows = [f"<tr><td>{scramble}</td></tr>"]
        for at, step in enumerate(analysis.steps if analysis else ()):
            fill = theme.selection if at == self._current else theme.surface
            rows.append(f'<tr><td bgcolor="{fill.name()}">{self._step(at, step)}</td></tr>')
        if analysis and analysis.note:
            rows.insert(1, f"<tr><td>{_text(analysis.note, theme.muted)}</td></tr>")
        place = self.verticalScrollBar().value()
        self.setHtml(f'<table width="100%" cellspacing="0" cellpadding="3">{"".join(rows)}</table>')
        self.verticalScrollBar().setValue(place)

    def _step(self, at: int, step: Split) -> str:
        assert self._analysis
        theme, mistake = colours(), self._analysis.mistake
        is_algorithm = self._analysis.method in (Method.BLIND, Method.COMMUTATORS)
        title = case_title(step.name, step.case, step.letters)
        title = f"{at + 1}. {title}" if is_algorithm else title
        colour = theme.error if mistake and mistake.step == at else theme.text
        heading = f'<a name="step-{at}"></a><b>{_link(f"play:{at}", title, colour)}</b> &nbsp;'
        heading += _text(" · ".join(_facts(step, is_algorithm)), theme.muted)
        if Case.named(step.case):
            heading += " &nbsp;" + _link(f"drill:{at}", "Drill\N{NO-BREAK SPACE}this", theme.accent)
        lines = [heading, escape(step.moves)]
        if step.letters or step.notation:
            lines.append(_text(" = ".join(filter(None, (step.case, step.notation))), theme.muted))
        if step.cheaper:
            lines.append(
                _text(f"{_WHOSE[step.cheaper_source]} is cheaper: {step.cheaper}", theme.good)
            )
        return "<br>".join(filter(None, lines))


def _facts(step: Split, is_algorithm: bool) -> list[str]:
    if step.note == "skip":
        return [step.note]
    before, making = format_time(step.recognition_ms), format_time(step.execution_ms)
    times = f"pause {before} + {making}" if is_algorithm else f"{before} + {making}"
    count = counted(step.move_count, "move") if step.move_count else ""
    return list(filter(None, (times if step.recognition_ms else making, count, step.note)))


def _text(text: str, colour: QColor) -> str:
    return f'<span style="color: {colour.name()}">{escape(text)}</span>'


def _link(address: str, text: str, colour: QColor) -> str:
    return f'<a href="{address}" style="text-decoration: none">{_text(text, colour)}</a>'


class Explained(NamedTuple):
    solve: Solve
    analysis: Analysis
    chosen: Method | None
    start: Cube | None
    """None if its turns cannot be played."""


class SolveSteps(QWidget):
    drill_requested = Signal(str)
    method_chosen = Signal(object)
    """Or None, to have it recognised."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: Explained | None = None
        self.bar, self.moves, self.cube = SplitsBar(is_choosable=True), Reconstruction(), Stage()
        self.cube.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.mistake, self.player = MistakeView(self.cube), Player(self.cube)
        self.player.setToolTip("Play the whole solve. Click a step to play only that.")
        self.method = Chooser[Method | None](
            "Method", {None: ""} | METHODS, self.method_chosen.emit
        )
        self.method.setMinimumContentsLength(8)
        self.method.setSizeAdjustPolicy(
            self.method.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        controls = row(self.player, self.method, grow=self.method, spacing=6)
        self._stage = holding(column(self.cube, controls, grow=self.cube, spacing=0))
        body = shared(row(self.moves, self._stage), 5, 3)
        holding(column(self.bar, self.mistake, body, grow=body, spacing=6), self)

        self.bar.chosen.connect(lambda at: self.play(at, scrolls=True))
        self.moves.chosen.connect(self.play)
        self.player.wanted.connect(lambda: self.play(None))
        self.mistake.look.clicked.connect(self._mark_mistake)
        self.moves.drill_requested.connect(self.drill_requested)
        self.mistake.drill_requested.connect(self.drill_requested)

    @staticmethod
    def read(solve_id: int, solve: Solve, options: Options, library: Library) -> Explained:
        """Call this off the Qt thread."""
        start, is_known = None, (solve.state or solve.scramble) and not solve.has_gap
        if is_known and 0 < len(solve.turns) <= _MOST_TO_PLAY:
            with suppress(SmartcubeError):  # The analysis says what is wrong with the scramble.
                start = Cube.read(solve.state or solve.scramble)
        analyses = Analyses(library, options)
        analysis, chosen = analyses.of(solve_id, solve), analyses.chosen_method(solve_id)
        return Explained(solve, analysis, chosen, start)

    def show_explained(self, explained: Explained) -> None:
        if self.shown and self.shown[1:] == explained[1:] and explained.start:
            return  # A comment or a penalty must not stop the cube, or lose the reader's place.
        self.shown = solve, analysis, chosen, start = explained
        self.bar.show_analysis(analysis)
        self.bar.setVisible(len(analysis.steps) > 1)
        as_scrambled = starting_from(held_after(solve.scramble), analysis)
        self.moves.show_analysis(solve.scramble, as_scrambled)
        self._stage.setVisible(start is not None)
        recognised = METHODS[analysis.method] if analysis.method else "No method"
        self.method.setItemText(0, "Recognise it" if chosen else f"{recognised} (auto)")
        self.method.show_value(chosen)
        self.cube.set_highlight(frozenset())
        self.player.show_state(start, frame_at(analysis, 0) if start else HOME)
        self.mistake.show_analysis(analysis)
        self._mark_mistake()

    def play(self, step: int | None, scrolls: bool = False) -> None:
        """One step, or with None the whole solve."""
        self._mark(step, scrolls)
        if self.shown and (start := self.shown.start):
            steps = (0, None) if step is None else (step, step + 1)
            before, moves = moves_of(self.shown.analysis, *steps)
            turns, frame = HOME.follow(before)
            self.cube.set_highlight(frozenset())
            self.player.start(start.after(turns), moves, frame=frame)

    def _mark_mistake(self) -> None:
        if self.shown and (mistake := self.shown.analysis.mistake):
            self.player.rest()
            self._mark(mistake.step, scrolls=True)

    def _mark(self, step: int | None, scrolls: bool) -> None:
        self.bar.mark(step)
        self.moves.mark(step, scrolls)
