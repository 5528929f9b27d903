"""From the cube's space to the screen. A piece is one unit wide, and the cube's middle is 0."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from smartcube.cube import Frame
from smartcube.cube.geometry import NORMALS, STICKERS

Array = NDArray[np.float64]

HALF = 1.5
"""From the middle of the cube to a face."""
_HINT_REACH, _FARTHEST_HINT = 3.65, 10.0
_EYE_DISTANCE = 13.0

PIECES: Array = np.array([sticker.piece for sticker in STICKERS], float)
OUTWARDS: Array = np.array([sticker.normal for sticker in STICKERS], float)
MIDDLES: Array = PIECES + OUTWARDS / 2
ACROSS: Array = np.repeat(PIECES[1::9] - PIECES[::9], 9, axis=0)
"""For each sticker, the way along its row. `DOWN` is the way along its column."""
DOWN: Array = np.repeat(PIECES[3::9] - PIECES[::9], 9, axis=0)


def rotation(axis: int, quarters: float) -> Array:
    """The matrix of an anticlockwise turn about x, y or z."""
    cos, sin = math.cos(quarters * math.pi / 2), math.sin(quarters * math.pi / 2)
    a, b = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.eye(3)
    matrix[a, a], matrix[a, b], matrix[b, a], matrix[b, b] = cos, -sin, sin, cos
    return matrix


def frame_rotation(frame: Frame) -> Array:
    """The matrix that takes a cube held white up and green front to this frame."""
    return np.array([NORMALS[frame.face_of(centre)] for centre in "RUF"], float).T


@dataclass(frozen=True)
class Camera:
    view: Array
    """Rotates the cube's space into the viewer's: x right, y up, z towards the eye."""
    middle: tuple[float, float]
    scale: float
    """Pixels to a unit, at the cube's middle."""

    @cached_property
    def eye(self) -> Array:
        return np.asarray(self.view[2] * _EYE_DISTANCE)

    @cached_property
    def matrix(self) -> Array:
        """A point lands on the pixel `point @ matrix + (*middle, 1)`, in homogeneous form."""
        (x, y), depth = self.middle, -1 / _EYE_DISTANCE
        lens = np.array([[self.scale, 0, 0], [0, -self.scale, 0], [x * depth, y * depth, depth]])
        return np.asarray(self.view.T @ lens)

    @cached_property
    def hints(self) -> Array:
        """Where each sticker's hint floats. The more it is behind the cube, the farther it goes."""
        sideways = np.maximum(1 - (OUTWARDS @ self.view[2]) ** 2, _HINT_REACH / _FARTHEST_HINT)
        return np.asarray(MIDDLES + OUTWARDS * (_HINT_REACH / sideways - HALF)[:, None])

    def turned(self, matrix: Array) -> "Camera":
        """The camera for a part of the cube that has been rotated by this matrix."""
        return Camera(self.view @ matrix, self.middle, self.scale)

    def project(self, points: Array) -> Array:
        homogeneous = points @ self.matrix + (*self.middle, 1)
        return np.asarray(homogeneous[..., :2] / homogeneous[..., 2:])

    def facing(self, points: Array, normals: Array) -> Array:
        """How squarely surfaces face the eye: 1 is head on, and below 0 is from behind."""
        to_eye = self.eye - points
        return np.asarray((to_eye * normals).sum(-1) / np.linalg.norm(to_eye, axis=-1))

    def is_behind_cube(self, points: Array) -> NDArray[np.bool_]:
        """Whether the line from each point to the eye passes through the cube."""
        with np.errstate(divide="ignore", invalid="ignore"):
            walls = (np.array([-HALF, HALF])[:, None, None] - points) / (self.eye - points)
        enters, leaves = walls.min(axis=0).max(axis=1), walls.max(axis=0).min(axis=1)
        return np.asarray((enters < leaves) & (leaves > 0))

    def planes(self, middles: Array = MIDDLES) -> Array:
        """For each sticker, the 3×3 matrix from its own plane (across, down, 1) to the screen."""
        planes = np.stack([ACROSS, DOWN, middles], axis=1) @ self.matrix
        planes[:, 2] += (*self.middle, 1)
        return np.asarray(planes)

    def sticker_at(self, x: float, y: float) -> int | None:
        """The place in space that is seen at this pixel."""
        return self._hit(x, y, self.facing(MIDDLES, OUTWARDS), MIDDLES)

    def hint_at(self, x: float, y: float) -> int | None:
        """The hidden place whose hint floats at this pixel."""
        return self._hit(x, y, -self.facing(MIDDLES, OUTWARDS), self.hints)

    def _hit(self, x: float, y: float, facing: Array, middles: Array) -> int | None:
        seen = np.flatnonzero(facing > 1e-3)
        local = np.array([x, y, 1]) @ np.linalg.inv(self.planes(middles)[seen])
        hits = seen[np.abs(local[:, :2]).max(axis=1) <= np.abs(local[:, 2]) / 2]
        return int(hits[0]) if len(hits) else None


def outline(points: Array) -> list[complex]:
    """The convex hull of some points on the screen."""
    ordered = [complex(x, y) for x, y in sorted(points.tolist())]
    hull: list[complex] = []
    for sweep in (ordered, ordered[::-1]):
        side: list[complex] = []
        for point in sweep:
            while (
                len(side) > 1 and ((side[-1] - side[-2]).conjugate() * (point - side[-2])).imag <= 0
            ):
                side.pop()
            side.append(point)
        hull += side[:-1]
    return hull


def grown(hull: list[complex], radius: float) -> list[complex]:
    """The outline of all that is within `radius` of a hull."""
    points = []
    for at, corner in enumerate(hull):
        arriving, leaving = corner - hull[at - 1], hull[(at + 1) % len(hull)] - corner
        outwards, bend = cmath.phase(arriving * -1j), cmath.phase(leaving * arriving.conjugate())
        points += [corner + cmath.rect(radius, outwards + bend * step / 6) for step in range(7)]
    return points
