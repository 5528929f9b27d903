"""How the cube is held: a picture of its centres, and a sentence."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gui.cube.geometry import Camera
from gui.cube.mouse import Viewpoint
from gui.cube.painting import paint_cube, sticker_fills
from gui.layouts import holding, row
from gui.theme import colours, faded, label, on_theme_change, px, set_role
from smartcube.cube import SOLVED, Frame
from smartcube.cube.frame import HOME
from smartcube.cube.geometry import CENTRES
from smartcube.solver.explain import explain_grip
from smartcube.solver.guide import Guide

_SIDE = 58
_CENTRE_SIZE = 2.5
_FACING_YOU = Viewpoint(yaw=-0.2, pitch=0.36)


class GripPicture(QWidget):
    """A cube that has nothing but its centres, with the front one nearly square on."""

    def __init__(self) -> None:
        super().__init__()
        self.frame = HOME
        self.setAccessibleName("How the cube is held")

    def show_frame(self, frame: Frame) -> None:
        self.frame = frame
        self.setAccessibleDescription(str(frame))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        fills = [
            fill._replace(size=_CENTRE_SIZE if place in CENTRES.values() else 0)
            for place, fill in enumerate(sticker_fills(SOLVED.picture(self.frame), frozenset()))
        ]
        middle = (self.width() / 2, self.height() / 2)
        with QPainter(self) as painter:
            paint_cube(painter, Camera(_FACING_YOU.matrix, middle, min(middle) / 2.5), fills)


class GripBanner(QWidget):
    """Quiet while it states a fact. It stands out after a wrong turn, and to ask for a regrip."""

    def __init__(self) -> None:
        super().__init__()
        self.picture, self.words = GripPicture(), label(wrap=True)
        self._is_wanted = self._is_doubtful = False
        holding(row(self.picture, self.words, grow=self.words), self).setContentsMargins(4, 3, 8, 3)
        self._resize()
        on_theme_change(self, self._resize)

    def show_guide(self, guide: Guide) -> None:
        self._is_wanted, self._is_doubtful = guide.wants_regrip, guide.has_slipped
        self.picture.show_frame(guide.frame)
        self.words.setText(explain_grip(guide))
        set_role(self.words, "heading" if self._ink() else "body")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if ink := self._ink():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(ink, 2, Qt.PenStyle.SolidLine))
                painter.setBrush(faded(ink, 0.13))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), px(8), px(8))

    def _ink(self) -> QColor | None:
        if self._is_wanted:
            return colours().warning
        return colours().accent if self._is_doubtful else None

    def _resize(self) -> None:
        self.picture.setFixedSize(px(_SIDE), px(_SIDE))
