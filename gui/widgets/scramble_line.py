"""A scramble in large type. Moves dim as they are made, and a way back stands out."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QApplication, QLabel, QSizePolicy

from gui.theme import colours, on_theme_change
from smartcube.cube.alg import spell
from smartcube.solver.guide import Guide

_SIZES = (2.3, 1.9, 1.6, 1.3, 1.0)
"""Times the usual. The largest is used at which the moves fit."""
_LINES = 2


class ScrambleLine(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.moves = ""
        """Those on show, as plain text."""
        self._shown: Guide | str = ""
        self.setAccessibleName("Scramble")
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        on_theme_change(self, self._draw)
        self._draw()

    def show_route(self, guide: Guide) -> None:
        self._show(guide)

    def show_text(self, scramble: str) -> None:
        self._show(scramble)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._draw()

    def _show(self, shown: Guide | str) -> None:
        if shown != self._shown:
            self._shown = shown
            self._draw()

    def _draw(self) -> None:
        theme, shown = colours(), self._shown
        if isinstance(shown, str):
            parts = [(shown, theme.muted)]
        else:
            made = shown.plan.moves[: shown.move_index] if shown.on_route else ()
            ahead, back = [cue.move for cue in shown.upcoming], len(shown.way_back)
            next_ink, next_count = (theme.error, back) if back else (theme.accent, 1)
            parts = [
                (spell(made), theme.disabled),
                (spell(ahead[:next_count]), next_ink),
                (spell(ahead[next_count:]), theme.text),
            ]
        self.moves = " ".join(text for text, _ in parts if text)
        marked = " ".join(_inked(text, ink, ink == theme.error) for text, ink in parts if text)
        usual = QApplication.font().pointSizeF()
        height = round(_LINES * _SIZES[0] * self.fontMetrics().lineSpacing()) + 6
        self.setMinimumHeight(0)
        for size in _SIZES:
            self.setText(
                f'<div style="font-size: {usual * size:.0f}pt; word-spacing: 6px">{marked}'
            )
            if self.heightForWidth(self.width()) <= height:
                break
        self.setFixedHeight(height)


def _inked(text: str, ink: QColor, is_urgent: bool) -> str:
    line = "underline" if is_urgent else "none"
    style = f"color: {ink.name()}; font-weight: 600; text-decoration: {line}"
    return f'<span style="{style}">{escape(text)}</span>'
