"""A hidden side floats beside the cube, as a mirror would show it, while it matters."""

from collections.abc import Collection

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from gui.cube.geometry import MIDDLES, OUTWARDS, Array, Camera
from gui.theme import colours
from smartcube.cube.geometry import CENTRES
from smartcube.cube.marks import Marks, Places
from smartcube.cube.words import SIDES

_SMALLEST_NAME = 8
_CLEARLY_HIDDEN = -0.2


def seen_places(camera: Camera) -> Places:
    return frozenset(np.flatnonzero(camera.facing(MIDDLES, OUTWARDS) > 0).tolist())


def mirrored_places(camera: Camera, marks: Marks) -> Places:
    """Every place of each side that has a mark out of sight."""
    sides = {place // 9 for place in marks.out_of_sight(seen_places(camera))}
    return frozenset(9 * side + at for side in sides for at in range(9))


def sticker_spots(camera: Camera) -> Array:
    """The pixel of each sticker, or of its hint. It is NaN where the cube covers the hint."""
    hidden = camera.facing(MIDDLES, OUTWARDS) <= 0
    points = np.where(hidden[:, None], camera.hints, MIDDLES)
    spots = camera.project(points)
    spots[hidden & camera.is_behind_cube(points)] = np.nan
    return spots


def paint_hint_names(painter: QPainter, camera: Camera, mirrored: Collection[int]) -> None:
    """Each name goes by the hint's far side from the cube, above it or below it."""
    size = round(0.25 * camera.scale)
    if size < _SMALLEST_NAME:
        return
    font = painter.font()
    font.setPixelSize(size)
    painter.setFont(font)
    painter.setPen(colours().muted)
    facing, points = camera.facing(MIDDLES, OUTWARDS), camera.hints
    spots, is_covered = camera.project(points), camera.is_behind_cube(points)
    for face, centre in CENTRES.items():
        if centre in mirrored and facing[centre] < _CLEARLY_HIDDEN and not is_covered[centre]:
            x, y = spots[centre]
            heights, gap = spots[centre - 4 : centre + 5, 1], 0.36 * camera.scale + size / 2
            y = heights.max() + gap if y > camera.middle[1] else heights.min() - gap
            box = QRectF(x - 8 * size, y - size, 16 * size, 2 * size)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, SIDES[face])
