"""The button that plays moves on a cube, and stops them."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QPushButton

from gui.cube.view import CubeView
from smartcube.cube import Cube, Frame, Move
from smartcube.cube.frame import HOME


class Player(QPushButton):
    wanted = Signal()
    """The button was pressed while nothing played."""
    stopped = Signal()
    """The moves were cut short, and the cube stands where they had got to."""

    def __init__(self, view: CubeView) -> None:
        super().__init__("Play")
        self._view = view
        self._is_playing = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._pressed)
        view.finished.connect(self.rest)

    def start(
        self, cube: Cube, moves: Sequence[Move], ms_per_move: float = 350, frame: Frame = HOME
    ) -> None:
        self._view.play(cube, moves, frame, ms_per_move)
        self._is_playing = True
        self.setText("Stop")

    def stop(self) -> None:
        if self._is_playing:
            self.show_state(*self._view.pose.held)
            self.stopped.emit()

    def show_state(self, cube: Cube | None, frame: Frame = HOME) -> None:
        """In place of whatever is playing."""
        self._view.set_state(cube, frame)
        self.rest()

    def rest(self) -> None:
        self._is_playing = False
        self.setText("Play")

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop()

    def _pressed(self) -> None:
        if self._is_playing:
            self.stop()
        else:
            self.wanted.emit()
