"""The application's icon, drawn by the same code as the cube."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap

from gui.cube.geometry import Camera
from gui.cube.mouse import Viewpoint
from gui.cube.painting import paint_cube, sticker_fills
from smartcube.cube import SOLVED


def app_icon() -> QIcon:
    icon = QIcon()
    for size in (16, 32, 64, 256):
        icon.addPixmap(QPixmap.fromImage(icon_picture(size)))
    return icon


def icon_picture(size: int) -> QImage:
    """A solved cube whose top layer has just begun to turn."""
    view = Viewpoint(yaw=-0.5, pitch=0.36).matrix
    fills = sticker_fills(SOLVED.facelets, frozenset())
    picture = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        camera = Camera(view, (size / 2, size * 0.47), size / 5.2)
        paint_cube(painter, camera, fills, axis=1, angles=(0, 0, 0.2))
    return picture
