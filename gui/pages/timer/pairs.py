"""A blindfold attempt as the letter pairs that were made, and what went wrong first."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from gui.theme import TIGHT, keep_styled, px
from gui.widgets.basics import CardButton, Line, Tone, button, centred, label, set_tone
from gui.widgets.layouts import OneOf, column, holding, row, scrolling, sized
from gui.widgets.naming import titles
from gui.widgets.splits import step_ms
from smartcube.activities.blindfold import Debrief
from smartcube.algs.case import Case
from smartcube.analysis.result import Analysis, Split
from smartcube.solves.text import format_time

_ROWS = {"edges": "Edges", "flip": "Edges", "corners": "Corners", "twist": "Corners"}
_MOST_IN_A_ROW = 10
_TILE_WIDTH, _TILE_HEIGHT = 84, 54


class LetterPairs(QWidget):
    def __init__(self, drill: Callable[[str], object]) -> None:
        super().__init__()
        self._drill, self._case = drill, ""
        self.tiles: list[CardButton] = []
        self._rows = OneOf()
        self.sentence, self.memo = label(role="strong", wrap=True), label(role="muted", wrap=True)
        self.sentence.setAccessibleName("What went wrong")
        self.memo.setAccessibleName("Memo")
        self.drill = button("", lambda: drill(self._case), primary=True)
        words = scrolling(column(self.sentence, self.memo, None, spacing=TIGHT))
        words.setAccessibleName("About the mistake")
        verdict = row(words, self.drill, grow=words)
        verdict.setAlignment(self.drill, Qt.AlignmentFlag.AlignTop)
        holding(column(self._rows, verdict, grow=verdict), self)

    def show_analysis(self, analysis: Analysis | None, debrief: Debrief | None) -> bool:
        """Whether there is anything to show: too many steps for tiles are left to the bar."""
        mistake, rows = analysis.mistake if analysis else None, _in_rows(analysis)
        if any(len(steps) > _MOST_IN_A_ROW for steps in rows.values()):
            rows = {}
        self._lay_out(rows, mistake.step if mistake else None)
        if debrief is None and mistake:
            case = Case.named(mistake.case)
            note = f"{mistake.note} That is a best guess." if mistake.unsure else mistake.note
            debrief = Debrief(note, "", case=case.key if case else "", letters=mistake.letters)
        self.sentence.setText(debrief.mistake if debrief else "")
        self.memo.setText(f"The right memo · {debrief.memo}" if debrief and debrief.memo else "")
        self._case = debrief.case if debrief else ""
        self.drill.setText(f"Drill {debrief.letters or 'it'}".replace("&", "&&") if debrief else "")
        self.drill.setVisible(bool(self._case))
        return bool(rows or debrief)

    def _lay_out(self, rows: dict[str, dict[int, Split]], wrong: int | None) -> None:
        self.tiles, grid = [], QGridLayout()
        grid.setSpacing(px(TIGHT + 2))
        for line, (name, steps) in enumerate(rows.items()):
            grid.addWidget(label(name, "muted"), line, 0)
            for place, (at, step) in enumerate(steps.items(), 1):
                self.tiles.append(self._tile(step, _tone(at, wrong)))
                grid.addWidget(self.tiles[-1], line, place)
                grid.setColumnStretch(place, 100)
        grid.setColumnStretch(grid.columnCount(), 1)  # The tiles grow only so far.
        before = self._rows.current
        self._rows.show_only(holding(grid))
        if before:
            before.deleteLater()

    def _tile(self, step: Split, tone: Tone) -> CardButton:
        name, case = step.letters or titles(step)[-1], Case.named(step.case)
        letters, time = Line(name, "heading", 0.4), Line(format_time(step_ms(step)), "small")
        words = column(None, centred(letters), centred(time), None, spacing=0)
        tile = CardButton(name, words, partial(self._drill, case.key) if case else None, margin=2)
        tile.setToolTip("Drill this" if case else "")
        tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        keep_styled(tile, lambda: tile.setMaximumWidth(px(_TILE_WIDTH)))
        set_tone(letters, tone)
        set_tone(tile, tone)
        return sized(tile, height=_TILE_HEIGHT)


def _in_rows(analysis: Analysis | None) -> dict[str, dict[int, Split]]:
    """A step of neither kind, such as parity, stays with the one before it."""
    steps = analysis.steps if analysis else ()
    rows: dict[str, dict[int, Split]] = {}
    if name := next((_ROWS[step.name] for step in steps if step.name in _ROWS), None):
        for at, step in enumerate(steps):
            name = _ROWS.get(step.name, name)
            rows.setdefault(name, {})[at] = step
    return rows


def _tone(at: int, wrong: int | None) -> Tone:
    return "good" if wrong is None or at < wrong else "error" if at == wrong else "muted"
