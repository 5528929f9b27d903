"""A scramble in large type. Moves dim as they are made, and a way back stands out."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.theme import colours, font, keep_styled, px
from smartcube.cube.alg import spell
from smartcube.solver.guide import Guide

TALLEST = 68
_SHARES = (0.84, 0.72, 0.6, 0.5)
"""Of a title's size. The largest is used at which the moves fit."""
_SPACING = 0.42
Word = tuple[str, str]
"""A move, and the name of its colour."""


class ScrambleLine(QWidget):
    """Wraps into even rows. With more rows than fit, it keeps the next move in view."""

    def __init__(self) -> None:
        super().__init__()
        self._words: Sequence[Word] = ()
        self._next = 0
        self._font = QFont()
        self.rows: list[Sequence[Word]] = []
        """Those in view."""
        self.setAccessibleName("Scramble")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        keep_styled(self, self._fit)

    @property
    def moves(self) -> str:
        return " ".join(move for move, _ in self._words)

    def show_route(self, guide: Guide) -> None:
        made = guide.plan.moves[: guide.move_index] if guide.on_route else ()
        ahead, back = [cue.move for cue in guide.upcoming], len(guide.way_back)
        ink, count = ("error", back) if back else ("accent", 1)
        parts = (made, "disabled"), (ahead[:count], ink), (ahead[count:], "text")
        words = [(move, ink) for moves, ink in parts for move in spell(moves).split()]
        self._show(words, len(made))

    def show_text(self, scramble: str, ink: str = "muted") -> None:
        self._show([(move, ink) for move in scramble.split()], 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, face = QFontMetrics(self._font), QFont(self._font)
        with QPainter(self) as painter:
            for line, words in enumerate(self.rows):
                x = (self.width() - sum(map(self._pitch, words))) / 2
                for word in words:
                    box = QRectF(x, line * metrics.height(), self._pitch(word), metrics.height())
                    face.setUnderline(word[1] == "error")  # For those who cannot tell the red.
                    painter.setFont(face)
                    painter.setPen(getattr(colours(), word[1]))
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, word[0])
                    x = box.right()

    def _show(self, words: Sequence[Word], next_at: int) -> None:
        if words != self._words:
            self._words, self._next = words, next_at
            self.setAccessibleDescription(" ".join(move for move, _ in words[next_at:][:40]))
            self._fit()

    def _pitch(self, word: Word) -> float:
        gap = _SPACING * self._font.pixelSize()
        return QFontMetrics(self._font).horizontalAdvance(word[0]) + gap

    def _fit(self) -> None:
        words = self._words
        for share in _SHARES:
            self._font = font("title")
            self._font.setPixelSize(round(share * self._font.pixelSize()))
            self._font.setWeight(QFont.Weight.DemiBold)
            height = QFontMetrics(self._font).height()
            most, columns = max(1, px(TALLEST) // height), self._columns()
            if len(words) <= most * columns:
                break
        rows = [words[at : at + columns] for at in range(0, len(words), columns)]
        top = max(0, min(self._next // columns, len(rows) - most))
        self.rows = rows[top : top + most]
        self.setFixedHeight(max(1, len(self.rows)) * height)
        self.update()

    def _columns(self) -> int:
        """How many moves each row has, for as few rows as will do."""
        pitches = [self._pitch(word) for word in self._words]
        for rows in range(int(sum(pitches) // max(1, self.width())) + 1, len(pitches)):
            columns = -(-len(pitches) // rows)
            starts = range(0, len(pitches), columns)
            if all(sum(pitches[at : at + columns]) <= self.width() for at in starts):
                return columns
        return 1
