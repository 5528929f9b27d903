"""Moves as large chips, with brackets that name the parts of a step."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from gui.cube.painting import paint_initial
from gui.theme import colours, faded, ink_on, mixed, on_theme_change, px, scale
from smartcube.cube.geometry import COLOURS
from smartcube.solver.explain import Part
from smartcube.solver.guide import Cue, Progress

# Chips are laid out and painted in these units, which the theme's scale turns into pixels.
_HEIGHT, _BRACKET, _GAP = 46, 19, 5
_NARROWEST, _WIDEST = 39, 54
_SHORT_NAMES = {
    Part.SETUP: "set",
    Part.A: "1",
    Part.B: "2",
    Part.UNDO_A: "un 1",
    Part.UNDO_B: "un 2",
    Part.UNDO_SETUP: "undo",
}


class Chips(QWidget):
    """Wraps into even rows. With more rows than it may have, it keeps the next move in view."""

    def __init__(self, name: str, most_rows: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.directed = False
        """Whether to tell `R2'` from `R2`."""
        self.urgent = False
        """Whether the next move is outlined in red."""
        self._most_rows = most_rows
        self._cues: Sequence[Cue] = ()
        self._parts: Sequence[tuple[Part, ...]] = ()
        self._next: int | None = None
        self._fit()
        on_theme_change(self, self._fit)

    def show_moves(
        self, cues: Sequence[Cue], next_index: int | None, parts: Sequence[tuple[Part, ...]] = ()
    ) -> None:
        self._cues, self._next, self._parts = cues, next_index, parts
        left = (cue for cue in cues if cue.progress != Progress.DONE)
        self.setAccessibleDescription(", ".join(f"{c.move} {COLOURS[c.centre]}" for c in left))
        self._fit()
        self.update()

    def boxes(self) -> dict[int, QRectF]:
        """Where each move that is in view is drawn, before scaling."""
        columns, rows = self._grid()
        pitch = min(_WIDEST, (self._width() + _GAP) / columns)
        made = next((at for at, c in enumerate(self._cues) if c.progress != Progress.DONE), 0)
        shown = self._rows_in_view()
        top_row = max(0, min(made // columns - (shown - 1) // 2, rows - shown))
        in_view = range(len(self._cues))[top_row * columns :][: shown * columns]
        return {
            at: QRectF(
                at % columns * pitch,
                (at // columns - top_row) * self._row_height(),
                pitch - _GAP,
                _HEIGHT,
            )
            for at in in_view
        }

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        boxes = self.boxes()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale(), scale())
            for at, box in boxes.items():
                self._draw_chip(painter, box, self._cues[at], at == self._next)
            for part, span in self._spans(boxes):
                self._draw_bracket(painter, part, span)

    def _width(self) -> float:
        return self.width() / scale()

    def _grid(self) -> tuple[int, int]:
        fitting = max(1, int(self._width() + _GAP) // _NARROWEST)
        count = max(1, len(self._cues))
        rows = math.ceil(count / fitting)
        return math.ceil(count / rows), rows

    def _rows_in_view(self) -> int:
        """Brackets take the room of one row."""
        return min(self._grid()[1], self._most_rows - 1 if any(self._parts) else self._most_rows)

    def _row_height(self) -> int:
        return _HEIGHT + _GAP + (_BRACKET if any(self._parts) else 0)

    def _fit(self) -> None:
        rows = self._rows_in_view()
        self.setFixedHeight(px(rows * self._row_height() - _GAP))

    def _spans(self, boxes: dict[int, QRectF]) -> Iterator[tuple[Part, QRectF]]:
        """What each bracket covers. Parts that merged in one move share its width."""
        shares = []
        for at, box in boxes.items() if self._parts else ():
            for nth, part in enumerate(self._parts[at]):
                width = (box.width() + _GAP) / len(self._parts[at])
                shares.append(
                    (part, QRectF(box.x() + nth * width, box.y(), width - _GAP, box.height()))
                )
        for (part, _), run in groupby(shares, key=lambda share: (share[0], share[1].y())):
            covered = [box for _, box in run]
            yield part, covered[0].united(covered[-1])

    def _draw_chip(self, painter: QPainter, box: QRectF, cue: Cue, is_next: bool) -> None:
        c = colours()
        is_done = cue.progress == Progress.DONE
        strong = c.error if self.urgent else c.accent
        fill, ink = c.raised, c.text
        if is_next:  # A solid blue or red would swallow a swatch of that colour.
            fill = mixed(c.surface, strong, 0.14)
        elif is_done:
            fill, ink = faded(c.raised, 0.4), c.disabled
        painter.setPen(QPen(strong, 3) if is_next else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(fill)
        painter.drawRoundedRect(box.adjusted(1.5, 1.5, -1.5, -1.5) if is_next else box, 8, 8)
        if cue.progress == Progress.BEGUN:
            painter.save()
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setClipRect(box.adjusted(0, 0, -box.width() / 2, 0))
            painter.setBrush(faded(strong, 0.3))
            painter.drawRoundedRect(box, 8, 8)
            painter.restore()

        self._use_font(painter, 20 if box.width() > 40 else 17, QFont.Weight.Bold, ink)
        painter.drawText(
            box.adjusted(0, 2, 0, -16),
            Qt.AlignmentFlag.AlignCenter,
            cue.move.notation(self.directed),
        )
        painter.setOpacity(0.3 if is_done else 1)
        swatch = QRectF(box.center().x() - 11, box.bottom() - 16.5, 22, 11)
        painter.setPen(QPen(c.text, 1))
        painter.setBrush(sticker := c.stickers[cue.centre])
        painter.drawRoundedRect(swatch, 3, 3)
        if c.colour_blind:
            initial = COLOURS[cue.centre][0].upper()
            paint_initial(painter, swatch.center(), 10, initial, ink_on(sticker))
        painter.setOpacity(1)

    def _draw_bracket(self, painter: QPainter, part: Part, span: QRectF) -> None:
        is_current = self._next is not None and part in self._parts[self._next]
        ink = colours().accent if is_current else colours().muted
        left, right, y = span.left() + 1, span.right() - 1, span.bottom() + 5.5
        painter.setPen(QPen(ink if is_current else colours().disabled, 1))
        corners = ((left, y - 3), (left, y), (right, y), (right, y - 3))
        painter.drawPolyline([QPointF(*corner) for corner in corners])

        self._use_font(painter, 11, QFont.Weight.Bold if is_current else QFont.Weight.Normal, ink)
        fits = painter.fontMetrics().horizontalAdvance(part) <= span.width() + _GAP
        below = QRectF(span.left() - _GAP, y, span.width() + 2 * _GAP, _BRACKET - 5)
        name = part if fits else _SHORT_NAMES.get(part, part)
        painter.drawText(below, Qt.AlignmentFlag.AlignCenter, name)

    def _use_font(self, painter: QPainter, size: int, weight: QFont.Weight, ink: QColor) -> None:
        font = self.font()
        font.setPixelSize(size)
        font.setWeight(weight)
        painter.setFont(font)
        painter.setPen(ink)
