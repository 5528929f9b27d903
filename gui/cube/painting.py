"""Paints one pose of the cube.

Sorting faces by depth goes wrong in mid-turn. So the cube is cut into slabs along the turning
axis, each of which is convex, and those are painted from the farthest to the nearest.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, product
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QTransform

from gui.cube.geometry import (
    HALF,
    HINT_LIFT,
    MIDDLES,
    OUTWARDS,
    PIECES,
    Array,
    Camera,
    grown,
    outline,
    rotation,
)
from gui.theme import colours, faded, mixed

_STICKER_HALF = 0.445
_BODY_ROUNDING = 0.11
_LAMP = np.array([-2.0, 9.0, 9.0])
"""In the viewer's space. It is near enough for the light to fall off across a face."""
_BLACK = QColor("black")
_UNLIT_SIZE, _UNLIT_DIMMING = 0.76, 0.33


class _Slab(NamedTuple):
    camera: Camera
    corners: Array
    places: list[int]


class Fill(NamedTuple):
    colour: QColor
    size: float
    """As a share of a whole sticker's width."""


def sticker_fills(facelets: str | None, lit: frozenset[int]) -> list[Fill]:
    """One for each place. If any are lit, the others are dimmed and shrunk, a little of each.

    Dimming alone would have to go so far that yellow turned olive and orange brown.
    """
    c = colours()
    whole = [c.stickers.get(letter, c.blank) for letter in facelets or " " * 54]
    return [
        Fill(mixed(colour, c.plastic, _UNLIT_DIMMING), _UNLIT_SIZE)
        if lit and place not in lit
        else Fill(colour, 1)
        for place, colour in enumerate(whole)
    ]


def paint_cube(
    painter: QPainter,
    camera: Camera,
    fills: Sequence[Fill],
    hints: bool = False,
    axis: int = 0,
    angles: Sequence[float] = (0, 0, 0),
) -> None:
    """`fills` colours the stickers, and `hints` adds floating copies of the hidden ones."""
    slabs = list(_slabs(camera, axis, angles))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    screen = painter.transform()
    if hints:
        for slab in slabs:
            _paint_hints(painter, screen, slab, fills)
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
    shade = np.clip(0.13 - 0.16 * light, 0, 0.14).tolist()
    planes = camera.planes()
    painter.setPen(Qt.PenStyle.NoPen)
    for place in slab.places:
        if facing[place] > 0.01:
            painter.setBrush(mixed(fills[place].colour, _BLACK, shade[place]))
            _paint_tile(painter, screen, planes, place, fills[place].size)


def _paint_hints(painter: QPainter, screen: QTransform, slab: _Slab, fills: Sequence[Fill]) -> None:
    hidden = (-slab.camera.facing(MIDDLES, OUTWARDS)).tolist()
    planes = slab.camera.planes(HINT_LIFT)
    opacity = 0.74 if colours().dark else 0.6
    for place in slab.places:
        if (presence := min(1, 4 * hidden[place])) > 0:
            colour, size = fills[place]
            if not colours().dark and colour.lightnessF() > 0.9:  # White would be lost.
                painter.setPen(QPen(faded(colours().muted, 0.45 * presence), 0))
            else:
                painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(colour, opacity * presence))
            _paint_tile(painter, screen, planes, place, size)


def _paint_tile(
    painter: QPainter, screen: QTransform, planes: Array, place: int, size: float
) -> None:
    painter.setTransform(QTransform(*planes[place].ravel().tolist()) * screen)
    painter.drawConvexPolygon(_tile(place % 9, size))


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
