"""Moves as tiles, with the parts of a commutator named beneath them."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from gui.theme import RADIUS, colours, faded, font, keep_styled, px
from gui.widgets.basics import Tone
from smartcube.cube import Move
from smartcube.solver.explain import Part
from smartcube.solver.guide import Progress

_HEIGHT, _CAPTION, _GAP = 52, 24, 4
_NARROWEST, _WIDEST = 43, 55
_TONES: dict[Part, Tone] = {Part.INSERTION: "insertion", Part.INTERCHANGE: "interchange"}
Parts = Sequence[tuple[Part, ...]]
"""For each move, its part, or the parts that merged in it."""


def part_tone(part: Part) -> Tone:
    return _TONES.get(part.subject, "muted")


class MoveTiles(QWidget):
    """Wraps into even rows. Of too many it keeps the current move in view, and counts the rest."""

    def __init__(self, name: str, most_rows: int = 2) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.directed = False
        """Whether to tell `R2'` from `R2`."""
        self.urgent = False
        """Whether the current move is outlined in red."""
        self.moves: Sequence[Move | None] = ()
        """None is a blank tile, for a move that the person must find."""
        self.current: int | None = None
        self._most_rows = most_rows
        self._parts: Parts = ()
        self._progress: Sequence[Progress] = ()
        keep_styled(self, self._fit)

    def show_moves(
        self,
        moves: Sequence[Move | None],
        current: int | None = None,
        parts: Parts = (),
        progress: Sequence[Progress] = (),
    ) -> None:
        """Without `progress`, the moves before the current one are done."""
        self.moves, self.current, self._parts = moves, current, parts if any(parts) else ()
        self._progress = progress or [
            Progress.DONE if at < (current or 0) else Progress.WAITING for at in range(len(moves))
        ]
        self.setAccessibleDescription(" ".join(map(str, filter(None, moves[current or 0 :][:40]))))
        self._fit()
        self.update()

    def boxes(self) -> dict[int, QRectF]:
        """Where each move that is in view is drawn."""
        columns, rows = self._grid()
        gap, shown = px(_GAP), min(rows, self._most_rows)
        pitch = min(px(_WIDEST), (self.width() + gap) / (columns + (rows > shown)))
        top_row = max(0, min((self.current or 0) // columns - (shown - 1) // 2, rows - shown))
        in_view = range(len(self.moves))[top_row * columns :][: shown * columns]
        return {
            at: QRectF(
                at % columns * pitch,
                (at // columns - top_row) * self._row_height(),
                pitch - gap,
                px(_HEIGHT),
            )
            for at in in_view
        }

    @property
    def still_to_come(self) -> int:
        """How many moves follow the last that is in view."""
        return len(self.moves) - 1 - max(self.boxes(), default=-1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        boxes = self.boxes()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at, box in boxes.items():
                self._paint_tile(painter, box, at)
            self._paint_parts(painter, list(self._spans(boxes)))
            if more := self.still_to_come:
                last = boxes[max(boxes)]
                painter.setFont(font("body" if more < 100 else "small"))
                painter.setPen(colours().muted)
                beyond = last.translated(last.width() + px(_GAP), 0)
                painter.drawText(beyond, Qt.AlignmentFlag.AlignCenter, f"+{more}")

    def _grid(self) -> tuple[int, int]:
        fitting = max(1, (self.width() + px(_GAP)) // px(_NARROWEST))
        count = max(1, len(self.moves))
        rows = math.ceil(count / fitting)
        if rows <= self._most_rows:
            return math.ceil(count / rows), rows
        columns = max(1, fitting - 1)  # The last place is for the count.
        return columns, math.ceil(count / columns)

    def _row_height(self) -> int:
        return px(_HEIGHT + _GAP + (_CAPTION if self._parts else 0))

    def _fit(self) -> None:
        self.setFixedHeight(min(self._grid()[1], self._most_rows) * self._row_height())

    def _spans(self, boxes: dict[int, QRectF]) -> Iterator[tuple[Part, QRectF]]:
        """What each part covers. Parts that merged in one move share its width."""
        shares, gap = [], px(_GAP)
        for at, box in boxes.items() if self._parts else ():
            for nth, part in enumerate(self._parts[at]):
                width = (box.width() + gap) / len(self._parts[at])
                share = QRectF(box.x() + nth * width, box.y(), width - gap, box.height())
                shares.append((part, share))
        for (part, _), run in groupby(shares, key=lambda share: (share[0], share[1].y())):
            covered = [box for _, box in run]
            yield part, covered[0].united(covered[-1])

    def _paint_tile(self, painter: QPainter, box: QRectF, at: int) -> None:
        c, progress = colours(), self._progress[at]
        is_current = at == self.current and self.isEnabled()
        strong, edge = c.error if self.urgent else c.accent, px(3) if is_current else 1
        inside = box.adjusted(edge / 2, edge / 2, -edge / 2, -edge / 2)
        painter.setOpacity(0.4 if progress == Progress.DONE or not self.isEnabled() else 1)
        painter.setPen(QPen(strong if is_current else c.border, edge))
        painter.setBrush(c.surface)
        painter.drawRoundedRect(inside, px(RADIUS), px(RADIUS))
        if progress == Progress.BEGUN:
            painter.setClipRect(box.adjusted(0, 0, -box.width() / 2, 0))
            painter.setBrush(faded(strong, 0.25))
            painter.drawRoundedRect(inside, px(RADIUS), px(RADIUS))
            painter.setClipping(False)
        text = move.notation(self.directed) if (move := self.moves[at]) else ""
        painter.setFont(font("heading" if len(text) < 3 else "strong", bold=True))
        painter.setPen(c.text)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
        painter.setOpacity(1)

    def _paint_parts(self, painter: QPainter, spans: list[tuple[Part, QRectF]]) -> None:
        """A name may be wider than its part. Those that undo get room last."""
        caption = font("small", bold=True)
        caption.setPixelSize(px(12))
        painter.setFont(caption)
        taken: list[QRectF] = []
        for part, span in sorted(spans, key=lambda it: it[0].is_undoing):
            line = QRectF(span.x(), span.bottom() + px(_GAP), span.width(), px(3))
            colour = getattr(colours(), part_tone(part))
            painter.fillRect(line, colour)
            painter.setPen(colour)
            for name, box in self._places_for(painter, part, line):
                if not any(map(box.intersects, taken)):
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)
                    taken.append(box)
                    break

    def _places_for(
        self, painter: QPainter, part: Part, line: QRectF
    ) -> Iterator[tuple[str, QRectF]]:
        """Below the middle of its line, or else a little to the right."""
        names = [part.capitalize(), "Undo"] if part.is_undoing else [part.capitalize()]
        gaps = 1 if part.is_undoing else 2
        for name in names:
            width = painter.fontMetrics().horizontalAdvance(name) + gaps * px(_GAP)
            if not part.is_undoing or width <= line.width() + 2 * px(_GAP):
                for left in range(round(line.center().x() - width / 2), round(line.center().x())):
                    within = min(max(0, left), self.width() - width)
                    yield name, QRectF(within, line.bottom(), width, px(_CAPTION - _GAP))
