"""A plan's steps and how far they have got, as a bar and as a list."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.theme import colours, on_theme_change, px
from smartcube.solver.plan import Kind, Plan

_ROW, _BAR, _GAP = 26, 5, 3


class StepBar(QWidget):
    """One segment for each step, as long as the step is, filling move by move."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Progress")
        self.setFixedHeight(px(_BAR))
        on_theme_change(self, lambda: self.setFixedHeight(px(_BAR)))
        self._lengths: list[int] = []
        self._made = 0

    def show_plan(self, plan: Plan) -> None:
        self._lengths = [len(step.moves) for step in plan.steps]

    def show_progress(self, step_index: int, move_index: int) -> None:
        self._made = sum(self._lengths[:step_index]) + move_index
        self.setAccessibleDescription(f"{self._made} of {sum(self._lengths)} moves")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, total = colours(), sum(self._lengths)
        per_move = (self.width() + _GAP) / max(total, 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            start = 0
            for length in self._lengths:
                made = min(self._made - start, length)
                for moves, fill in ((length, c.border), (made, c.accent)):
                    if moves > 0:
                        painter.setBrush(c.good if self._made == total else fill)
                        width = (length * per_move - _GAP) * moves / length
                        painter.drawRoundedRect(QRectF(start * per_move, 0, width, px(_BAR)), 2, 2)
                start += length


class StepList(QWidget):
    """A row for each step: its number or a tick, its notation, and its name."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Steps")
        self._rows: list[tuple[str, str]] = []
        self._current = 0
        on_theme_change(self, self._fit)

    def show_plan(self, plan: Plan, directed: bool) -> None:
        self._rows = [
            (
                step.alg.notation(directed),
                step.label or ("" if step.kind == Kind.TURNS else step.kind),
            )
            for step in plan.steps
        ]
        self.setAccessibleDescription("; ".join(notation for notation, _ in self._rows))
        self._fit()
        self.update()

    def show_progress(self, step_index: int) -> None:
        if step_index != self._current:
            self._current = step_index
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in range(len(self._rows)):
                self._draw_row(painter, index)

    def _fit(self) -> None:
        self.setFixedHeight(px(_ROW) * len(self._rows))

    def _draw_row(self, painter: QPainter, index: int) -> None:
        c, metrics, align = colours(), self.fontMetrics(), Qt.AlignmentFlag
        notation, name = self._rows[index]
        row, is_done = QRectF(0, index * px(_ROW), self.width(), px(_ROW)), index < self._current
        if index == self._current:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(c.selection)
            painter.drawRoundedRect(row, 6, 6)

        painter.setPen(c.good if is_done else c.muted)
        marker = "✓" if is_done else str(index + 1)
        painter.drawText(QRectF(2, row.y(), px(26), row.height()), align.AlignCenter, marker)
        text = row.adjusted(px(32), 0, -px(8), 0)
        painter.setPen(c.muted)
        painter.drawText(text, align.AlignVCenter | align.AlignRight, name)
        room = int(text.width()) - metrics.horizontalAdvance(name) - 10
        painter.setPen(c.muted if is_done else c.text)
        elided = metrics.elidedText(notation, Qt.TextElideMode.ElideRight, room)
        painter.drawText(text, align.AlignVCenter, elided)
