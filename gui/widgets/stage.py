"""The stage: the cube in 3D, on which every page shows what it has to show."""

import time
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from gui.cube.animation import Animation
from gui.cube.arrows import paint_cycle, paint_numbers, paint_turn
from gui.cube.geometry import Camera
from gui.cube.gyro import Gyro
from gui.cube.hints import mirrored_places, paint_hint_names
from gui.cube.mouse import Viewpoint, dragged_turn
from gui.cube.painting import paint_cube, paint_shadow, sticker_fills
from gui.cube.turning import Held, Pose
from gui.theme import MARGIN, SIDE_WIDTH, colours
from gui.widgets.layouts import column, holding, row, sized
from protocols.events import Orientation
from smartcube.cube import SOLVED, Cube, Frame, Move
from smartcube.cube.frame import HOME
from smartcube.cube.marks import Marks

_HELP = "Drag to look round the cube. Double-click to come back."
_FRAME_MS = 16
_ALONE, _WITH_MIRRORS = (5.4, 6.2, 0.25), (9.6, 9.1, 0.55)
"""The width and the height that must fit, and how far the cube is raised, in pieces."""
_CLICK_PIXELS = 5


class Stage(QWidget):
    """Drag to look round it, and double-click to come back. It paints only when it changes."""

    turn_requested = Signal(Move)
    """A sticker was dragged while `turnable`. The move is as the person names it."""
    sticker_clicked = Signal(int)
    finished = Signal()
    """`play` has reached its end. It is not sent if the play is stopped or replaced."""

    def __init__(self, gyro: Gyro | None = None) -> None:
        """Stages that show the same real cube share its `gyro`, so that it is centred once."""
        super().__init__()
        self.gyro = gyro or Gyro()
        self.marks = Marks()
        self.turnable = False
        self._animation = Animation()
        self._stand_in: str | None = ""  # Stickers shown in place of a cube. Empty is all grey.
        self._is_playing = False
        self._has_room_for_mirrors = False
        self._viewpoint = Viewpoint()
        self._pressed_at = QPointF()
        self._drag_from: QPointF | None = None
        self._grabbed: int | None = None
        self._advanced_at = time.perf_counter()
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self.setAccessibleName("Cube")
        self.setAccessibleDescription(_HELP)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def pose(self) -> Pose:
        return self._animation.pose

    @property
    def picture(self) -> str | None:
        """The colours at the 54 places, once the layers now moving have landed."""
        cube, frame = self.pose.held
        if not self._stand_in:
            return cube.picture(frame) if self._stand_in is None else None
        return "".join(self._stand_in[at] for at in map(frame.rotation.inverse(), range(54)))

    @property
    def is_animating(self) -> bool:
        return self._timer.isActive()

    @property
    def is_scripted(self) -> bool:
        """Whether what `play` was given is still on show."""
        return self._animation.is_scripted

    @property
    def camera(self) -> Camera:
        view = self._viewpoint.matrix
        if not self._animation.is_scripted:
            view = view @ self.gyro.attitude(self.pose)
        wide, high, raised = _WITH_MIRRORS if self._has_room_for_mirrors else _ALONE
        scale = max(0.1, min(self.width() / wide, self.height() / high))
        return Camera(view, (self.width() / 2, self.height() / 2 - raised * scale), scale)

    def set_state(self, cube: Cube | None, frame: Frame = HOME) -> None:
        """Show this at once. None is a grey cube."""
        self._snap(Held(cube or SOLVED, frame), None if cube else "")

    def set_facelets(self, facelets: str, frame: Frame = HOME, ms_per_move: float = 0) -> None:
        """Show any 54 stickers, even ones that no cube has. Given time, it turns to `frame`."""
        if ms_per_move:
            before = self.pose.held.frame
            self.play(SOLVED, before.rotations_to(frame), before, ms_per_move)
            self._stand_in = facelets
        else:
            self._snap(Held(SOLVED, frame), facelets)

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

    def mark(self, marks: Marks = Marks()) -> None:
        """In place of all earlier marks. The cube makes room for mirrors if they need any."""
        if marks != self.marks:
            self.marks = marks
            # While marked pieces travel, the cube keeps its size.
            is_kept = self._has_room_for_mirrors and bool(marks.out_of_sight(frozenset()))
            usual = Camera(Viewpoint().matrix, (0, 0), 1)
            self._has_room_for_mirrors = is_kept or bool(mirrored_places(usual, marks))
            self.update()

    def set_orientation(self, q: Orientation | None) -> None:
        """A gyro's sample, which is followed once `recentre` has been called. None forgets it."""
        if q is None and self.gyro.is_centred:
            self.update()
        self.gyro.aim(q)
        self.follow_gyro()

    def follow_gyro(self) -> None:
        if not self.gyro.is_idle and not self.is_animating and self.isVisible():
            self._advanced_at = time.perf_counter()
            self._timer.start()

    def recentre(self) -> None:
        """Take the gyro's present reading as held as shown, and go back to the default view."""
        self.gyro.recentre(self._animation.model.frame)
        self.look_as_usual()

    def look_as_usual(self) -> None:
        self._viewpoint = Viewpoint()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(420, 420)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 120)

    def paintEvent(self, event: QPaintEvent) -> None:
        pose, camera = self.pose, self.camera
        # The marks are on the model's places. Their stickers may still be on the way there.
        marks = self.marks.carried(self._animation.model.places.inverse() * pose.held.places)
        mirrored = mirrored_places(camera, marks) if self._has_room_for_mirrors else frozenset()
        fills = sticker_fills(self.picture, marks)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not mirrored:
                paint_shadow(painter, camera)
            paint_cube(painter, camera, fills, mirrored, pose.axis, pose.angles)
            if mirrored:
                paint_hint_names(painter, camera, mirrored)
            if marks.turn:
                paint_turn(painter, camera, marks.turn, getattr(colours(), marks.turn_colour))
            elif marks.arrows:
                paint_cycle(painter, camera, marks.arrows, marks.numbered)
            if (marks.turn or marks.arrows) and not any(pose.angles):
                paint_numbers(painter, camera, fills)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            at = self._drag_from = self._pressed_at = event.position()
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
        at, was_held, self._drag_from = event.position(), self._drag_from is not None, None
        is_click = was_held and (at - self._pressed_at).manhattanLength() < _CLICK_PIXELS
        if is_click and (place := self._sticker_or_mirror_at(at)) is not None:
            self.sticker_clicked.emit(place)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # Two quick turns of one sticker are not a double click.
        if self._grabbed is None:
            self.look_as_usual()

    def _sticker_or_mirror_at(self, at: QPointF) -> int | None:
        camera = self.camera
        place = camera.sticker_at(at.x(), at.y())
        if place is None and self._has_room_for_mirrors:
            place = camera.hint_at(at.x(), at.y())
            return place if place in mirrored_places(camera, self.marks) else None
        return place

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
        self.gyro.advance(ms)

    def _tick(self) -> None:
        before, was_tilting = self.pose, not self.gyro.is_idle
        self._advance()
        if was_tilting or self.pose != before:
            self.update()
        if self._animation.is_idle and self.gyro.is_idle:
            self._timer.stop()
        if self._is_playing and self._animation.is_idle:
            self._is_playing = False
            self.finished.emit()


def beside(stage: QWidget | QLayout, words: QWidget | QLayout) -> QLayout:
    """The usual screen: the stage, and a column of words on its right."""
    return row(stage, sized(holding(column(words)), width=SIDE_WIDTH), grow=stage, spacing=MARGIN)
