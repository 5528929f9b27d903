"""How far something has got, as a dash for each of its steps."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.theme import TIGHT, colours, on_theme_change, px

_LENGTH, _THICKNESS, _LONGEST_ROW = 38, 7, 310


class Dashes(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._done, self._count = 0.0, 0
        self.setAccessibleName("Progress")
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        on_theme_change(self, self.updateGeometry)

    def show_progress(self, done: float, count: int) -> None:
        """A fraction of `done` fills part of a dash."""
        self._done, self._count = done, count
        self.setAccessibleDescription(f"{int(done)} of {count}")
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(min(_LENGTH * self._count, _LONGEST_ROW)), px(_THICKNESS))

    def paintEvent(self, event: QPaintEvent) -> None:
        c, radius = colours(), self.height() / 2
        pitch = self.width() / max(1, self._count)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for at in range(self._count):
                for share, fill in ((1, c.border), (min(1, self._done - at), c.primary)):
                    if share > 0:
                        painter.setBrush(fill)
                        dash = QRectF(at * pitch, 0, (pitch - px(TIGHT)) * share, self.height())
                        painter.drawRoundedRect(dash, radius, radius)
