"""A row of the six colours, of which one is chosen."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QKeySequence, QPainter, QPen, QPixmap, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QWidget

from gui.theme import button, colours, on_theme_change
from smartcube.cube.geometry import COLOURS, FACES


class Swatches(QWidget):
    """The keys 1 to 6 choose too."""

    def __init__(self) -> None:
        super().__init__()
        self.buttons = {face: button(COLOURS[face].capitalize()) for face in FACES}
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for key, swatch in enumerate(self.buttons.values(), 1):
            swatch.setCheckable(True)
            swatch.setAutoExclusive(True)
            swatch.setAutoDefault(False)
            QShortcut(QKeySequence(str(key)), self, swatch.click)
            swatch.setToolTip(f"Key {key}")
            row.addWidget(swatch)
        self.choose("U")
        self._colour_in()
        on_theme_change(self, self._colour_in)

    @property
    def face(self) -> str:
        return next(face for face, swatch in self.buttons.items() if swatch.isChecked())

    def choose(self, face: str) -> None:
        self.buttons[face].setChecked(True)

    def _colour_in(self) -> None:
        for face, swatch in self.buttons.items():
            chip = QPixmap(64, 64)
            chip.fill(Qt.GlobalColor.transparent)
            with QPainter(chip) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(colours().muted, 4))
                painter.setBrush(colours().stickers[face])
                painter.drawRoundedRect(QRectF(2, 4, 56, 56), 14, 14)
            swatch.setIcon(QIcon(chip))
