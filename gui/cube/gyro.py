"""Smooths a gyro's dozen samples a second into steady movement."""

import math

import numpy as np
from PySide6.QtGui import QQuaternion

from gui.cube.geometry import Array, frame_rotation, rotation
from gui.cube.turning import Pose
from protocols.events import Orientation
from smartcube.cube import Frame

_SMOOTHING_MS = 40
_NOISE_DEGREES = 0.6
"""A cube on a table trembles by less than this, and must cause no painting."""


class Gyro:
    """A gyro's zero is wherever the cube lay when it woke, so it says nothing until centred."""

    def __init__(self) -> None:
        self.is_present = False
        self._home = self._shown = self._latest = QQuaternion()
        self._home_frame: Array | None = None

    @property
    def is_centred(self) -> bool:
        return self._home_frame is not None

    def recentre(self, frame: Frame) -> None:
        """Take the latest sample to be of a cube that is held in `frame`."""
        self._home = self._shown = self._latest
        self._home_frame = frame_rotation(frame) if self.is_present else None

    def aim(self, sample: Orientation | None) -> None:
        """None says that there is no gyro, and forgets its centre."""
        self.is_present = sample is not None
        if sample:
            self._latest = _quaternion(sample)
        else:
            self._home_frame = None

    @property
    def is_idle(self) -> bool:
        apart = min((self._shown - self._latest).length(), (self._shown + self._latest).length())
        return not self.is_centred or math.degrees(2 * apart) < _NOISE_DEGREES

    def advance(self, ms: float) -> None:
        if not self.is_idle:
            share = 1 - math.exp(-ms / _SMOOTHING_MS)
            self._shown = QQuaternion.slerp(self._shown, self._latest, share).normalized()

    def attitude(self, pose: Pose) -> Array:
        """How to rotate this pose so that its centres point where the real ones do.

        The gyro is in the core, so it has already felt what slices and rotations did to the pose.
        """
        if self._home_frame is None:
            return np.eye(3)
        moved = (self._home.conjugated() * self._shown).toRotationMatrix()
        real = self._home_frame @ np.array(moved.data(), float).reshape(3, 3).T
        drawn = rotation(pose.axis, pose.angles[1]) @ frame_rotation(pose.held.frame)
        return np.asarray(real @ drawn.T)


def _quaternion(sample: Orientation) -> QQuaternion:
    return QQuaternion(sample.w, sample.x, sample.y, sample.z).normalized()
