"""The application's icon, drawn by the same code as the cube."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from gui.cube.geometry import Camera
from gui.cube.mouse import Viewpoint
from gui.cube.painting import paint_cube, sticker_fills
from smartcube.cube import SOLVED


def app_icon() -> QIcon:
    """A solved cube whose top layer has just begun to turn."""
    icon = QIcon()
    view = Viewpoint(yaw=-0.5, pitch=0.36).matrix
    fills = sticker_fills(SOLVED.facelets, frozenset())
    for size in (16, 32, 64, 256):
        picture = QPixmap(size, size)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            camera = Camera(view, (size / 2, size * 0.47), size / 5.2)
            paint_cube(painter, camera, fills, axis=1, angles=(0, 0, 0.2))
        icon.addPixmap(picture)
    return icon
