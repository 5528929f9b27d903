"""Every brand's quaternion, in the one convention of `Orientation`."""

import math
from collections.abc import Sequence

from protocols.events import Orientation
from protocols.fields import require


class Axes:
    def __init__(self, wire: str, scale: float, tolerance: float = 0.5) -> None:
        """`wire` says which part of an Orientation each number is, as in `w x -z y`.

        `scale` is the length of the four numbers. Where packets have no checksum, a tight
        `tolerance` on that length tells a sample from noise.
        """
        self._parts = [(part[-1], -1 if part[0] == "-" else 1) for part in wire.split()]
        self._sources = [
            (at, sign)
            for wanted in "wxyz"
            for at, (name, sign) in enumerate(self._parts)
            if name == wanted
        ]
        self._scale, self._tolerance = scale, tolerance

    def orientation(self, numbers: Sequence[float]) -> Orientation:
        length = math.hypot(*numbers)
        require(abs(length / self._scale - 1) < self._tolerance, "The orientation is no rotation.")
        return Orientation(*[sign * numbers[at] / length for at, sign in self._sources])

    def floats(self, orientation: Orientation) -> list[float]:
        return [sign * self._scale * getattr(orientation, name) for name, sign in self._parts]

    def integers(self, orientation: Orientation) -> list[int]:
        return [round(number) for number in self.floats(orientation)]
