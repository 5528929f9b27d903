"""The cube in 3D."""

import time
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.cube.animation import Animation
from gui.cube.arrows import paint_cycle, paint_turn
from gui.cube.geometry import Camera
from gui.cube.gyro import Gyro
from gui.cube.hints import paint_hint_names
from gui.cube.mouse import Viewpoint, dragged_turn
from gui.cube.painting import paint_cube, sticker_fills
from gui.cube.turning import Held, Pose
from protocols.events import Orientation
from smartcube.cube import SOLVED, Cube, Frame, Move
from smartcube.cube.frame import HOME

_HELP = (
    "The small stickers are the sides that you cannot see, as mirrors would show them.\n"
    "Drag to look round the cube. Double-click to come back."
)
_FRAME_MS = 16
_UNITS_WIDE, _UNITS_HIGH = 9.4, 8.8
"""What must fit, in pieces. It leaves room for the floating hints and their names."""
_RAISED_UNITS = 0.7
"""The hint of the bottom face needs more room than the top does."""


class CubeView(QWidget):
    """Drag to look round it, and double-click to come back. It paints only when it changes."""

    turn_requested = Signal(Move)
    """A sticker was dragged while `turnable`. The move is as the person names it."""
    finished = Signal()
    """`play` has reached its end. It is not sent if the play is stopped or replaced."""

    def __init__(self) -> None:
        super().__init__()
        self.turnable = False
        self._animation = Animation()
        self._stand_in: str | None = ""  # Stickers shown in place of a cube. Empty is all grey.
        self._is_playing = False
        self._arrow: Move | None = None
        self._lit: frozenset[int] = frozenset()
        self._cycle: tuple[tuple[int, int], ...] = ()
        self._letters: Mapping[int, str] = {}
        self._gyro: Gyro | None = None
        self._viewpoint = Viewpoint()
        self._drag_from: QPointF | None = None
        self._grabbed: int | None = None
        self._advanced_at = time.perf_counter()
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self.setAccessibleName("Cube")
        self.setAccessibleDescription(_HELP)
        self.setToolTip(_HELP)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def pose(self) -> Pose:
        return self._animation.pose

    @property
    def picture(self) -> str | None:
        """The colours at the 54 places, once the layers now moving have landed."""
        cube, frame = self.pose.held
        return cube.picture(frame) if self._stand_in is None else self._stand_in or None

    @property
    def is_animating(self) -> bool:
        return self._timer.isActive()

    @property
    def is_scripted(self) -> bool:
        """Whether what `play` was given is still on show."""
        return self._animation.is_scripted

    @property
    def needs_centring(self) -> bool:
        """Whether there is a gyro that is not followed yet, because `recentre` was never called."""
        return self._gyro is not None and not self._gyro.is_centred

    @property
    def camera(self) -> Camera:
        view = self._viewpoint.matrix
        if self._gyro and not self._animation.is_scripted:
            view = view @ self._gyro.attitude(self.pose)
        scale = max(0.1, min(self.width() / _UNITS_WIDE, self.height() / _UNITS_HIGH))
        return Camera(view, (self.width() / 2, self.height() / 2 - _RAISED_UNITS * scale), scale)

    def set_state(self, cube: Cube | None, frame: Frame = HOME) -> None:
        """Show this at once. None is a grey cube."""
        self._snap(Held(cube or SOLVED, frame), None if cube else "")

    def set_facelets(self, facelets: str) -> None:
        """Show any 54 stickers, even ones that no cube has."""
        self._snap(Held(SOLVED, HOME), facelets)

    def show_turns(
        self, turns: Sequence[Move], cube: Cube, frame: Frame, expected: Move | None = None
    ) -> None:
        """Animate face turns, named by centre, and end on `cube.picture(frame)`.

        `expected` is the move that the guide was showing when they came, as the person names it.
        If the turns do not lead to `cube`, it is shown at once.
        """
        if self._stand_in is not None or self._animation.is_scripted:
            self.set_state(cube, frame)
        elif turns or Held(cube, frame) != self._animation.model:
            self._advance()
            self._animation.follow(turns, Held(cube, frame), expected)
            self._wake()

    def play(
        self, start: Cube, moves: Sequence[Move], frame: Frame = HOME, ms_per_move: float = 350
    ) -> None:
        """Play any moves, as the person names them, one after another."""
        self._advance()
        self._animation.play(Held(start, frame), moves, ms_per_move)
        self._stand_in, self._is_playing = None, True
        self._wake()

    def set_arrow(self, move: Move | None) -> None:
        """Point round the layer to turn next, as the person names it."""
        if move != self._arrow:
            self._arrow = move
            self.update()

    def set_highlight(self, lit: frozenset[int], arrows: Sequence[tuple[int, int]] = ()) -> None:
        """Ring these places. The arrows between places show while there is no arrow for a turn."""
        if (lit, tuple(arrows)) != (self._lit, self._cycle):
            self._lit, self._cycle = lit, tuple(arrows)
            self.update()

    def set_letters(self, letters: Mapping[int, str]) -> None:
        """Write these on whichever stickers are at their places."""
        if letters != self._letters:
            self._letters = letters
            self.update()

    def set_orientation(self, q: Orientation | None) -> None:
        """A gyro's sample, which is followed once `recentre` has been called. None forgets it."""
        if q is not None and self._gyro:
            self._gyro.aim(q)
            if not self._gyro.is_idle and not self.is_animating:
                self._advanced_at = time.perf_counter()
                self._timer.start()
        elif q is not None or self._gyro:
            self._gyro = Gyro(q) if q else None
            self.update()

    def recentre(self) -> None:
        """Take the gyro's present reading as held as shown, and go back to the default view."""
        if self._gyro:
            self._gyro.recentre(self._animation.model.frame)
        self._viewpoint = Viewpoint()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(420, 420)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 120)

    def paintEvent(self, event: QPaintEvent) -> None:
        pose, camera, picture = self.pose, self.camera, self.picture
        # The lit places are the model's. Their stickers may still be on the way there.
        on_the_way = self._animation.model.places.inverse() * pose.held.places
        lit = frozenset(map(on_the_way, self._lit))
        fills = sticker_fills(picture, lit)
        for place, letter in self._letters.items():
            fills[place] = fills[place]._replace(initial=letter)
        has_hints = bool(picture or self._letters)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_cube(painter, camera, fills, has_hints, pose.axis, pose.angles)
            if has_hints:
                paint_hint_names(painter, camera)
            if self._arrow:
                paint_turn(painter, camera, self._arrow)
            elif self._cycle:
                paint_cycle(painter, camera, self._cycle)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            at = self._drag_from = event.position()
            self._grabbed = self.camera.sticker_at(at.x(), at.y()) if self.turnable else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag_from is None:
            return
        drag = event.position() - self._drag_from
        if self._grabbed is None:
            self._viewpoint = self._viewpoint.dragged(self.camera, drag.x(), drag.y())
            self._drag_from = event.position()
            self.update()
        elif move := dragged_turn(self.camera, self._grabbed, drag.x(), drag.y()):
            self._drag_from = None
            self.turn_requested.emit(move)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag_from = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # Two quick turns of one sticker are not a double click.
        if self._grabbed is None:
            self._viewpoint = Viewpoint()
            self.update()

    def _snap(self, held: Held, stand_in: str | None) -> None:
        if (self.pose, self._stand_in) != (Pose(held), stand_in):
            self.update()
        self._animation.snap(held)
        self._stand_in, self._is_playing = stand_in, False

    def _wake(self) -> None:
        if not self.is_animating:  # Restarting it would put off the next frame.
            self._timer.start()
        self.update()

    def _advance(self) -> None:
        now = time.perf_counter()
        ms, self._advanced_at = 1000 * (now - self._advanced_at), now
        self._animation.advance(ms)
        if self._gyro:
            self._gyro.advance(ms)

    def _tick(self) -> None:
        before, was_tilting = self.pose, self._is_tilting()
        self._advance()
        if was_tilting or self.pose != before:
            self.update()
        if self._animation.is_idle and not self._is_tilting():
            self._timer.stop()
        if self._is_playing and self._animation.is_idle:
            self._is_playing = False
            self.finished.emit()

    def _is_tilting(self) -> bool:
        return self._gyro is not None and not self._gyro.is_idle
