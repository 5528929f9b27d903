"""Arrows over the cube: round the layer to turn, and from sticker to sticker."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from gui.cube.geometry import HALF, Array, Camera
from gui.cube.hints import sticker_spots
from gui.cube.painting import NUMBER_RADIUS, Fill, paint_badge, paint_number
from smartcube.cube import Move
from smartcube.cube.geometry import NORMALS

# They lie on stickers, not on the window, so they are the same in every theme.
_WHITE, _DARK = QColor("white"), QColor("#14161b")


def turn_paths(camera: Camera, move: Move) -> list[Array]:
    """For each layer of the move, a line of pixels that runs the way that the layer turns.

    It lies on the sides of the layer that can be seen, so B, L and D are as plain as F, R and U.
    Seen along the axis, where no side shows, it is an arc round the cube.
    """
    axis = np.array(NORMALS[move.face], float)
    end_on = abs(camera.view[2] @ axis) > 0.9
    towards = camera.view[1 if end_on else 2]
    near = towards - (towards @ axis) * axis
    near /= np.linalg.norm(near)
    onwards = np.cross(axis, near) * (1 if move.turns < 0 else -1)
    bearings = np.radians(np.linspace(-78, 78, 79))[:, None]
    ring = np.cos(bearings) * near + np.sin(bearings) * onwards
    paths = []
    for depth in move.depths:
        middle = axis * (2 - depth)
        if end_on:
            points = middle + 2.45 * ring[14:-14]
        else:
            # A circle in a high norm is a square with rounded corners.
            square = ring / np.linalg.norm(ring, 12, axis=1, keepdims=True)
            normals = square**11 / np.linalg.norm(square**11, axis=1, keepdims=True)
            points = middle + (HALF + 0.04) * square
            points = points[camera.facing(points, normals) > 0.12][4:-4]
        paths.append(camera.project(points))
    return paths


def paint_turn(painter: QPainter, camera: Camera, move: Move, colour: QColor) -> None:
    """A half turn has two heads, and says so."""
    paths = turn_paths(camera, move)
    for path in paths:
        _paint_arrow(painter, path, 0.17 * camera.scale, colour, _WHITE, 1 + (move.amount == 2))
    if move.amount == 2:
        path = paths[len(paths) // 2]
        paint_badge(painter, QPointF(*path[len(path) // 6]), 0.26 * camera.scale, "×2", colour)


def paint_cycle(
    painter: QPainter, camera: Camera, arrows: Sequence[tuple[int, int]], numbered: Sequence[int]
) -> None:
    """Each arrow runs from the middle of a sticker to the middle of another, or of its hint.

    One whose end is behind the cube is left out, since it would seem to land on what covers it.
    """
    spots = sticker_spots(camera)
    along = np.linspace(0, 1, 24)[:, None]
    arrows = [ends for ends in arrows if not np.isnan(spots[list(ends)]).any()]
    if not arrows:
        return
    middle = spots[np.ravel(arrows)].mean(axis=0)
    for source, target in arrows:
        start, chord = spots[source], spots[target] - spots[source]
        bow = 0.45 * chord[::-1] * (1, -1)
        if (
            bow @ (start + chord / 2 - middle) < -1
        ):  # Bowing outwards keeps the arrows of a cycle apart.
            bow = -bow
        path = start + along * chord + along * (1 - along) * bow
        if target in numbered:  # The arrow's head must not be under the number.
            path = path[np.linalg.norm(path - spots[target], axis=1) > NUMBER_RADIUS * camera.scale]
        _paint_arrow(painter, path, 0.075 * camera.scale, _WHITE, _DARK)


def paint_numbers(painter: QPainter, camera: Camera, fills: Sequence[Fill]) -> None:
    """Once more, over any arrow, on a cube that is at rest."""
    for spot, fill in zip(sticker_spots(camera), fills, strict=True):
        if fill.number and not np.isnan(spot).any():
            paint_number(painter, QPointF(*spot), camera.scale, fill)


def _paint_arrow(
    painter: QPainter, path: Array, width: float, fill: QColor, edge: QColor, heads: int = 1
) -> None:
    if len(path) < 2:
        return
    distances = np.concatenate([[0], np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum()])
    head = min(1.3 * width + 0.55 * math.sqrt(60 * width), distances[-1] / (heads + 0.3))

    def before_tip(pixels: float) -> QPointF:
        x, y = (np.interp(distances[-1] - pixels, distances, path[:, k]) for k in (0, 1))
        return QPointF(x, y)

    shaft = QPainterPath()
    body = [QPointF(x, y) for x, y in path[distances < distances[-1] - head].tolist()]
    shaft.addPolygon(QPolygonF([*body, before_tip(head)]))
    triangles = []
    for setback in (0.85 * head * count for count in range(heads)):
        tip, base = before_tip(setback), before_tip(setback + head)
        wing = QPointF((tip - base).y(), (base - tip).x()) * 0.6
        triangles.append(QPolygonF([tip, base + wing, base - wing]))
    for colour, grown in ((edge, 2 + 0.36 * width), (fill, 0.0)):
        painter.strokePath(shaft, _round_pen(colour, width + grown))
        painter.setPen(_round_pen(colour, grown) if grown else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(colour)
        for triangle in triangles:
            painter.drawConvexPolygon(triangle)


def _round_pen(colour: QColor, width: float) -> QPen:
    return QPen(
        colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    )
