"""Small still pictures of a cube."""

from functools import lru_cache

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.cube.geometry import Camera
from gui.cube.hints import seen_places
from gui.cube.mouse import Viewpoint
from gui.cube.painting import paint_cube, paint_shadow, sticker_fills
from gui.theme import px
from smartcube.cube import SOLVED, Frame
from smartcube.cube.marks import EVERY_CENTRE, Marks, Places, whole_pieces

_UNITS_WIDE, _UNITS_HIGH = 4.7, 5.3


@lru_cache(maxsize=64)
def viewpoint_showing(*wanted: Places) -> Viewpoint:
    """Of those from the eight corners, the first that shows most of these pieces, set by set."""
    usual = Viewpoint()

    def merit(viewpoint: Viewpoint) -> list[int]:
        seen = whole_pieces(seen_places(Camera(viewpoint.matrix, (0, 0), 1)))
        return [len(seen & places) for places in wanted]

    corners = [
        Viewpoint(usual.yaw + by, usual.pitch * up) for by in (0, 1, -1, 2) for up in (1, -1)
    ]
    return max(corners, key=merit)


class CubePicture(QWidget):
    """It fills the room that it is given."""

    def __init__(self, name: str = "Picture of the cube") -> None:
        super().__init__()
        self.facelets: str | None = None
        self.marks = Marks()
        self._viewpoint = Viewpoint()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_cube(
        self, facelets: str | None, marks: Marks = Marks(), viewpoint: Viewpoint = Viewpoint()
    ) -> None:
        if (facelets, marks, viewpoint) != (self.facelets, self.marks, self._viewpoint):
            self.facelets, self.marks, self._viewpoint = facelets, marks, viewpoint
            self.update()

    def show_grip(self, frame: Frame) -> None:
        """Only the centres have their colours."""
        self.setAccessibleDescription(str(frame))
        self.show_cube(SOLVED.picture(frame), Marks(coloured=EVERY_CENTRE))

    def sizeHint(self) -> QSize:
        return QSize(px(80), px(90))

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = min(self.width() / _UNITS_WIDE, self.height() / _UNITS_HIGH)
        middle = (
            self.width() / 2,
            self.height() / 2 - (0.35 if self._viewpoint.pitch > 0 else -0.1) * scale,
        )
        camera = Camera(self._viewpoint.matrix, middle, scale)
        with QPainter(self) as painter:
            paint_shadow(painter, camera)
            paint_cube(painter, camera, sticker_fills(self.facelets, self.marks))
