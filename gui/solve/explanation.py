"""Which pieces a step moves, each beside its colours, and why only those."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from gui.theme import colours, label, on_theme_change, px, scale
from smartcube.solver.explain import Explanation

_STICKER = 11


class ExplanationView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("What this step does")
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(5)
        self._grid.setColumnStretch(1, 1)
        self._shown: Explanation | None = None
        self.hide()

    def show_explanation(self, explanation: Explanation | None) -> None:
        if explanation == self._shown:
            return
        self._shown = explanation
        for old in self.findChildren(QWidget):
            old.setParent(None)
            old.deleteLater()
        if explanation:
            for row, journey in enumerate(explanation.journeys):
                self._grid.addWidget(_Piece(journey.piece), row, 0, Qt.AlignmentFlag.AlignTop)
                self._grid.addWidget(label(str(journey), wrap=True), row, 1)
            why = label(explanation.why, "muted", wrap=True)
            self._grid.addWidget(why, len(explanation.journeys), 0, 1, 2)
        self.setVisible(bool(explanation and explanation.lines()))


class _Piece(QWidget):
    def __init__(self, centres: str) -> None:
        super().__init__()
        self._centres = centres
        self._resize()
        on_theme_change(self, self._resize)

    def _resize(self) -> None:
        self.setFixedSize(px(3 * _STICKER + 3), px(_STICKER + 6))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale(), scale())
            painter.setPen(colours().plastic)
            for at, centre in enumerate(self._centres):
                painter.setBrush(colours().stickers[centre])
                painter.drawRoundedRect(QRectF(at * _STICKER + 0.5, 2.5, _STICKER, _STICKER), 2, 2)
