"""Plays what is left of a step on the screen, a move at a time. It can be paused and stepped."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from gui.cube.view import CubeView
from gui.layouts import holding, row
from gui.theme import button
from smartcube.solver.explain import highlight
from smartcube.solver.guide import Guide

READING_MS, TURNING_MS = 800, 450


def mark_pieces(cube: CubeView, guide: Guide | None, with_turn: bool = True) -> None:
    """Ring the step's pieces, and point to the next turn or else to where the pieces go."""
    marked, arrows = highlight(guide) if guide else (frozenset[int](), ())
    cube.set_highlight(marked, arrows)
    cube.set_arrow(guide.next_move if guide and with_turn else None)


def play_next_move(cube: CubeView, guide: Guide) -> None:
    """With any rotations that follow it. Its arrow stays, until the cube says `finished`."""
    if move := guide.next_move:
        after = guide.advanced()
        rotations = after.rotations if after.frame != guide.frame.after(move) else ()
        cube.play(guide.cube, (move, *rotations), guide.frame, TURNING_MS)


class Preview(QWidget):
    """The buttons, which drive the cube. It opens by showing where the pieces go, if few do."""

    moved = Signal()
    """`shown` has changed, or the preview has closed."""

    def __init__(self, cube: CubeView) -> None:
        super().__init__()
        self._cube = cube
        self._stops: list[Guide] = []
        self._at = 0
        self._first_move = 0
        self._is_turning = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._turn)
        self.earlier = button("‹ Earlier", lambda: self._step(-1))
        self.pause = button("Pause", self._pause_or_play)
        self.later = button("Later ›", lambda: self._step(1))
        self.leave = button("Close", self.finish)
        self._is_playing = False
        holding(row(self.earlier, self.pause, self.later, None, self.leave, spacing=6), self)
        cube.finished.connect(self._turned)

    @property
    def shown(self) -> Guide | None:
        """Where it has got to, if it is open."""
        return self._stops[self._at] if self._stops else None

    @property
    def is_overview(self) -> bool:
        return self._at < self._first_move

    def begin(self, guide: Guide) -> None:
        self._first_move = 1 if highlight(guide)[1] else 0
        self._stops = [guide] * (self._first_move + 1)
        while (after := self._stops[-1].advanced()).step_index == guide.step_index:
            self._stops.append(after)
        self._set_playing(True)
        self._stop_at(0)

    def finish(self) -> None:
        """Close, and put the cube back as it was."""
        if self._stops:
            self._cube.set_state(self._stops[0].cube, self._stops[0].frame)
            self.abandon()
            self.moved.emit()

    def abandon(self) -> None:
        """Close, and leave the cube to whoever has something newer to show."""
        self._timer.stop()
        self._stops, self._is_turning = [], False

    def _pause_or_play(self) -> None:
        self._set_playing(not self._is_playing)
        if self._is_playing and not self._is_turning:
            self._turn()

    def _set_playing(self, is_playing: bool) -> None:
        self._is_playing = is_playing
        self.pause.setText("Pause" if is_playing else "Play")
        self._timer.stop()

    def _step(self, by: int) -> None:
        self._set_playing(False)
        if by > 0 and not self._is_turning:
            self._turn()
        else:
            self._stop_at(max(0, self._at + by))

    def _turn(self) -> None:
        if self.is_overview:
            self._stop_at(self._at + 1)
        elif self.shown:
            self._is_turning = True
            play_next_move(self._cube, self.shown)

    def _turned(self) -> None:
        if self._is_turning:
            self._stop_at(self._at + 1)

    def _stop_at(self, at: int) -> None:
        if at >= len(self._stops):
            self.finish()
            return
        self._at, self._is_turning = at, False
        guide = self._stops[at]
        self._cube.play(guide.cube, (), guide.frame)  # Unlike `set_state`, it ignores the gyro.
        mark_pieces(self._cube, guide, with_turn=not self.is_overview)
        self.earlier.setEnabled(at > 0)
        if self._is_playing:
            self._timer.start(3 * READING_MS if self.is_overview else READING_MS)
        self.moved.emit()
