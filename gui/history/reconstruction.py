"""A solve's moves, a step at a time, with what the analysis says of each."""

from html import escape

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTextBrowser

from gui.analysis.naming import case_title
from gui.theme import colours, on_theme_change
from smartcube.algs.case import Case
from smartcube.analysis.result import Analysis, Method, Split
from smartcube.cube.words import counted
from smartcube.solves.text import format_time

_WHOSE = {"own": "Yours", "built-in": "Ours"}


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
