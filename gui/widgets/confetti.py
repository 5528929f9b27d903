"""A moment of celebration over a stage."""

from random import Random

from PySide6.QtCore import QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.theme import colours, px

_MS, _PIECES = 2200, 70


class Confetti(QWidget):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self._over = over
        self._flight = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_MS)
        self._flight.valueChanged.connect(lambda: self.update())
        self._flight.finished.connect(self.hide)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def throw(self) -> None:
        self.setGeometry(self._over.rect())
        self.show()
        self._flight.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Each piece is thrown up from the middle, and falls."""
        age, rng, side = self._flight.currentValue(), Random(0), px(12)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(min(1, 4 * (1 - age)))
            for _ in range(_PIECES):
                across = 0.5 + rng.uniform(-0.5, 0.5) * age**0.5
                down = 0.4 - rng.uniform(0.6, 1.6) * age + 1.7 * age**2
                painter.resetTransform()
                painter.translate(across * self.width(), down * self.height())
                painter.rotate(rng.uniform(-900, 900) * age)
                painter.fillRect(QRectF(0, 0, side, side / 2), rng.choice(colours().series))
