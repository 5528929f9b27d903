"""Moves laid out in time. It has no clock: it is told how many milliseconds have passed."""

from collections import deque
from typing import NamedTuple

from smartcube.cube import Cube, Frame, Move, Permutation
from smartcube.cube.geometry import NORMALS

_HEAD_START_MS = 25
"""A turn begins a little way in, so that the very first frame shows it."""
_TOGETHER_MS = _HEAD_START_MS + 17
"""Turns on one axis that come within a frame of each other move as one."""


class Held(NamedTuple):
    cube: Cube
    frame: Frame

    @property
    def places(self) -> Permutation:
        return self.cube.places(self.frame)

    def after(self, move: Move) -> "Held":
        return Held(self.cube.after((move,), self.frame), self.frame.after(move))


class Pose(NamedTuple):
    """One frame of animation: a cube whose three layers along one axis are turned out of line."""

    held: Held
    axis: int = 0
    angles: tuple[float, ...] = (0.0, 0.0, 0.0)
    """For the layers at -1, 0 and 1: quarter turns, anticlockwise about the axis."""


class _Motion(NamedTuple):
    move: Move
    after: Held
    start: float
    end: float


class Turning:
    """Moves on one axis may overlap, since they commute. A move on another waits for them."""

    def __init__(self, held: Held) -> None:
        self.rest = held
        """The cube after the moves that have finished."""
        self._motions: deque[_Motion] = deque()
        self._playhead = 0.0
        self._end = 0.0
        self._speed = 1.0

    def __len__(self) -> int:
        """How many moves have yet to finish."""
        return len(self._motions)

    @property
    def goal(self) -> Held:
        """The cube once every move has finished."""
        return self._motions[-1].after if self._motions else self.rest

    def append(self, move: Move, ms: float, pause_ms: float = 0) -> None:
        """Make this move after all the others."""
        self._add(move, max(self._end, self._playhead) + pause_ms, ms)

    def blend(self, move: Move, ms: float) -> None:
        """Make this move as soon as it can be made."""
        start = self._playhead - _HEAD_START_MS
        if self._motions:
            last = self._motions[-1]
            if last.move.axis != move.axis:
                start = self._end
            elif self._playhead - last.start < _TOGETHER_MS:
                start = last.start
        self._add(move, start, ms)

    def finish_within(self, ms: float) -> None:
        self._speed = max(self._speed, (self._end - self._playhead) / ms)

    def advance(self, ms: float) -> None:
        self._playhead += ms * self._speed
        while self._motions and self._motions[0].end <= self._playhead + 1e-6:
            self.rest = self._motions.popleft().after
        if not self._motions:
            self._speed = 1.0

    @property
    def pose(self) -> Pose:
        pose = Pose(self.rest)
        for move, after, start, end in self._motions:
            if start >= self._playhead:
                break
            to_go = 1 - _eased(min(1, (self._playhead - start) / (end - start)))
            angles = zip(pose.angles, _layer_angles(move), strict=True)
            pose = Pose(after, move.axis, tuple(so_far - to_go * by for so_far, by in angles))
        return pose

    def _add(self, move: Move, start: float, ms: float) -> None:
        self._motions.append(_Motion(move, self.goal.after(move), start, start + ms))
        self._end = max(self._end, start + ms)


def _eased(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


def _layer_angles(move: Move) -> list[int]:
    side = NORMALS[move.face][move.axis]
    return [-side * move.turns * (2 - side * layer in move.depths) for layer in (-1, 0, 1)]
