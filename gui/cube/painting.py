"""Paints one pose of the cube.

Sorting faces by depth goes wrong in mid-turn. So the cube is cut into slabs along the turning
axis, each of which is convex, and those are painted from the farthest to the nearest.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import groupby, product
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QRadialGradient, QTransform

from gui.cube.geometry import (
    HALF,
    MIDDLES,
    OUTWARDS,
    PIECES,
    Array,
    Camera,
    grown,
    outline,
    rotation,
)
from gui.theme import colours, faded, ink_on, mixed
from smartcube.cube.geometry import COLOURS
from smartcube.cube.marks import Marks

_STICKER_HALF = 0.445
_BODY_ROUNDING = 0.11
_LAMP = np.array([-2.0, 9.0, 9.0])
"""In the viewer's space. It is near enough for the light to fall off across a face."""
_BLACK, _WHITE = QColor("#101216"), QColor("white")
_RING_RADII = (0.26, 0.36)
_HINT_SIZE = 0.8
_SMALLEST_INITIAL = 7
NUMBER_RADIUS = 0.23


class _Slab(NamedTuple):
    camera: Camera
    corners: Array
    places: list[int]


class Fill(NamedTuple):
    colour: QColor
    size: float = 1
    """As a share of a whole sticker's width."""
    is_ringed: bool = False
    initial: str = ""
    """A letter, or that of its colour's name for people who cannot tell the colours apart."""
    number: int = 0


def sticker_fills(facelets: str | None, marks: Marks = Marks()) -> list[Fill]:
    """One for each place."""
    c, fills = colours(), []
    initials = {face: name[0].upper() for face, name in COLOURS.items() if c.colour_blind}
    numbers = {place: number for number, place in enumerate(marks.numbered, 1)}
    for place, face in enumerate(facelets or " " * 54):
        if marks.coloured is not None and place not in marks.coloured and place % 9 != 4:
            face = " "
        colour = c.stickers.get(face, c.blank)
        if place in marks.tinted:
            colour = _tinted(colour, getattr(c, marks.tint), face in c.stickers, marks)
        initial = marks.letters.get(place) or initials.get(face, "")
        fills.append(Fill(colour, 1, place in marks.ringed, initial, numbers.get(place, 0)))
    return fills


def _tinted(colour: QColor, tint: QColor, has_colour: bool, marks: Marks) -> QColor:
    """Beside coloured pieces it is pale, so that it is not taken for a sticker's own colour."""
    if has_colour:
        return mixed(colour, tint, 0.35)
    if marks.coloured:
        return mixed(mixed(colour, _WHITE, 0.5), tint, 0.35)
    return mixed(colour, tint, 0.9)


def paint_number(painter: QPainter, middle: QPointF, scale: float, fill: Fill) -> None:
    """On a disc of the sticker's own colour, since it may cover all of a sticker seen aslant."""
    radius = max(_SMALLEST_INITIAL, NUMBER_RADIUS * scale)
    painter.setPen(QPen(_BLACK, radius / 4.5))
    painter.setBrush(fill.colour)
    painter.drawEllipse(middle, radius, radius)
    paint_initial(painter, middle, 1.35 * radius, str(fill.number), ink_on(fill.colour))


def paint_badge(
    painter: QPainter, middle: QPointF, radius: float, text: str, fill: QColor = _BLACK
) -> None:
    painter.setPen(QPen(_WHITE, 1 + radius / 15))
    painter.setBrush(fill)
    painter.drawEllipse(middle, radius, radius)
    paint_initial(painter, middle, 1.15 * radius, text, ink_on(fill))


def paint_shadow(painter: QPainter, camera: Camera) -> None:
    """On a floor that stays where it is, however the cube is turned."""
    x, y = camera.middle
    shade = QRadialGradient(0, 0, 1)
    for reach, depth in ((0, 1), (0.55, 0.75), (0.8, 0.25), (1, 0)):
        shade.setColorAt(reach, faded(_BLACK, depth * (0.4 if colours().dark else 0.16)))
    painter.save()
    painter.translate(x, y + 2.6 * camera.scale)
    painter.scale(2.1 * camera.scale, 0.36 * camera.scale)
    painter.fillRect(QRectF(-1, -1, 2, 2), shade)
    painter.restore()


def paint_initial(painter: QPainter, middle: QPointF, size: float, text: str, ink: QColor) -> None:
    """Upright and bold, `size` pixels high."""
    font = painter.font()
    font.setBold(True)
    font.setPixelSize(max(1, round(size)))
    painter.setFont(font)
    painter.setPen(ink)
    box = QRectF(middle.x() - size, middle.y() - size, 2 * size, 2 * size)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def paint_cube(
    painter: QPainter,
    camera: Camera,
    fills: Sequence[Fill],
    mirrored: Collection[int] = (),
    axis: int = 0,
    angles: Sequence[float] = (0, 0, 0),
) -> None:
    """`fills` colours the stickers, and the `mirrored` ones get floating copies while hidden."""
    slabs = list(_slabs(camera, axis, angles))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    screen = painter.transform()
    for slab in slabs if mirrored else ():
        places = [place for place in slab.places if place in mirrored]
        _paint_hints(painter, screen, slab._replace(places=places), fills)
    for slab in slabs:
        painter.setTransform(screen)
        _paint_body(painter, slab)
        _paint_stickers(painter, screen, slab, fills)
    painter.restore()


def _slabs(camera: Camera, axis: int, angles: Sequence[float]) -> Iterator[_Slab]:
    runs = [list(run) for _, run in groupby((-1, 0, 1), key=lambda layer: angles[layer + 1])]
    eye = camera.eye[axis]
    for layers in sorted(runs, key=lambda run: -min(abs(eye - layer) for layer in run)):
        spans = [(_BODY_ROUNDING - HALF, HALF - _BODY_ROUNDING)] * 3
        spans[axis] = (layers[0] - 0.5 + _BODY_ROUNDING, layers[-1] + 0.5 - _BODY_ROUNDING)
        inside = (PIECES[:, axis] >= layers[0]) & (PIECES[:, axis] <= layers[-1])
        yield _Slab(
            camera.turned(rotation(axis, angles[layers[0] + 1])),
            np.array(list(product(*spans))),
            np.flatnonzero(inside).tolist(),
        )


def _paint_body(painter: QPainter, slab: _Slab) -> None:
    """A box that is too small, grown to size, which rounds its corners."""
    hull = outline(slab.camera.project(slab.corners))
    body = grown(hull, 1.45 * _BODY_ROUNDING * slab.camera.scale)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colours().plastic)
    painter.drawConvexPolygon(QPolygonF([QPointF(point.real, point.imag) for point in body]))


def _paint_stickers(
    painter: QPainter, screen: QTransform, slab: _Slab, fills: Sequence[Fill]
) -> None:
    camera = slab.camera
    facing = camera.facing(MIDDLES, OUTWARDS).tolist()
    to_lamp = _LAMP @ camera.view - MIDDLES
    light = (to_lamp * OUTWARDS).sum(axis=1) / np.linalg.norm(to_lamp, axis=1)
    shade = np.clip(0.07 - 0.12 * light, 0, 0.08).tolist()
    planes = camera.planes()
    for place in slab.places:
        if facing[place] > 0.01:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(mixed(fills[place].colour, _BLACK, shade[place]))
            _paint_tile(painter, screen, planes[place], place, fills[place])
            _paint_marks(painter, screen, planes[place], fills[place], facing[place], camera)


def _paint_hints(painter: QPainter, screen: QTransform, slab: _Slab, fills: Sequence[Fill]) -> None:
    hidden = (-slab.camera.facing(MIDDLES, OUTWARDS)).tolist()
    planes = slab.camera.planes(slab.camera.hints)
    edge = colours().muted
    for place in slab.places:
        if (presence := min(1, 4 * hidden[place])) > 0:
            fill = fills[place]._replace(size=_HINT_SIZE)
            painter.setOpacity(presence)
            is_pale = not colours().dark and fill.colour.lightnessF() > 0.9
            painter.setPen(QPen(edge, 0) if is_pale else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(fill.colour)
            _paint_tile(painter, screen, planes[place], place, fill)
            _paint_marks(painter, screen, planes[place], fill, hidden[place], slab.camera)
    painter.setOpacity(1)


def _paint_tile(
    painter: QPainter, screen: QTransform, plane: Array, place: int, fill: Fill
) -> None:
    painter.setTransform(QTransform(*plane.ravel().tolist()) * screen)
    painter.drawConvexPolygon(_tile(place % 9, fill.size))


def _paint_marks(
    painter: QPainter, screen: QTransform, plane: Array, fill: Fill, facing: float, camera: Camera
) -> None:
    """On the tile just painted, which faces the eye so squarely."""
    if fill.is_ringed and not fill.number:
        painter.setBrush(ink_on(fill.colour))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.drawPolygon(_ring(fill.size))
    size = 0.55 * fill.size * facing * camera.scale
    if fill.number or (fill.initial and size >= _SMALLEST_INITIAL):
        painter.setTransform(screen)
        x, y, depth = plane[2].tolist()
        middle = QPointF(x, y) / depth
        if fill.number:
            paint_number(painter, middle, camera.scale, fill)
        else:
            paint_initial(painter, middle, size, fill.initial, ink_on(fill.colour))


@cache
def _ring(size: float) -> QPolygonF:
    """Two circles as one outline, which fills far faster than a pen strokes."""
    angles = np.linspace(0, 2 * math.pi, 25).tolist()
    inner, outer = (size * radius for radius in _RING_RADII)
    return QPolygonF(
        [QPointF(math.cos(angle), math.sin(angle)) * outer for angle in angles]
        + [QPointF(math.cos(angle), -math.sin(angle)) * inner for angle in angles]
    )


@cache
def _tile(position: int, size: float) -> QPolygonF:
    """A sticker's outline. As on a speed cube, edges and centres are rounder on the inside."""
    row, column = position // 3 - 1, position % 3 - 1
    points = []
    for quadrant, (x, y) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        is_inner = x != column and y != row and not (row and column)
        radius = 0.24 if is_inner else 0.09
        inset = _STICKER_HALF - radius
        for angle in np.linspace(quadrant, quadrant + 1, 9 if is_inner else 5) * math.pi / 2:
            points.append(
                QPointF(x * inset + radius * math.cos(angle), y * inset + radius * math.sin(angle))
            )
    return QPolygonF([point * size for point in points])
