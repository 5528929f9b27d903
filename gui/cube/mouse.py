"""What a drag means: another viewpoint, or a turn."""

from typing import NamedTuple

import numpy as np

from gui.cube.geometry import ACROSS, DOWN, MIDDLES, OUTWARDS, PIECES, Array, Camera, rotation
from smartcube.cube import Move

_QUARTERS_PER_UNIT = 0.3
_TURNING_DRAG = 0.3
"""How far a sticker must be dragged, in pieces, before its layer turns."""


class Viewpoint(NamedTuple):
    """In quarter turns. The default shows the top, the front and the right."""

    yaw: float = -0.34
    pitch: float = 0.28

    @property
    def matrix(self) -> Array:
        return rotation(0, self.pitch) @ rotation(1, self.yaw)

    def dragged(self, camera: Camera, dx: float, dy: float) -> "Viewpoint":
        rate = _QUARTERS_PER_UNIT / camera.scale
        return Viewpoint(self.yaw + dx * rate, max(-1, min(1, self.pitch + dy * rate)))


def dragged_turn(camera: Camera, place: int, dx: float, dy: float) -> Move | None:
    """The turn that carries this sticker the way it was dragged, once it has gone far enough."""
    if np.hypot(dx, dy) < _TURNING_DRAG * camera.scale:
        return None
    ways = np.array([ACROSS[place], DOWN[place], -ACROSS[place], -DOWN[place]])
    on_screen = camera.project(MIDDLES[place] + ways / 10) - camera.project(MIDDLES[place])
    agreement = on_screen @ (dx, dy) / np.linalg.norm(on_screen, axis=1)
    spin = np.cross(ways[agreement.argmax()], OUTWARDS[place])  # The turn is clockwise about this.
    axis = int(np.abs(spin).argmax())
    depth = 2 - int(PIECES[place, axis])
    return Move.of_layers("RUF"[axis], range(depth, depth + 1), int(spin[axis]))
