"""The one player: a `Playhead` keeps the time, a `Player` moves a cube, and a bar has the keys."""

import time
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QMenu, QWidget

from gui.commands import Command, bind
from gui.cube.turning import Held
from gui.theme import TIGHT
from gui.widgets.basics import Button, button, icon_button
from gui.widgets.layouts import holding, row, sized
from gui.widgets.stage import Stage
from smartcube.cube import SOLVED, Cube, Frame, Move
from smartcube.cube.frame import HOME

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
_FRAME_MS = 16
_LONGEST_TURN_MS = 450


class Playhead(QObject):
    """A moment in something that can be played. It pauses when its owner is hidden."""

    moved = Signal()
    """The moment has changed, or whether it is playing."""
    ended = Signal()

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self.ms = self.duration = 0.0
        self.speed = 1.0
        self.turns: Sequence[float] = ()
        self.steps: Sequence[float] = ()
        """Like `turns`, the moments that `jump` goes between."""
        self._ticked_at = 0.0
        self._timer = QTimer(self, interval=_FRAME_MS)
        self._timer.timeout.connect(self._tick)
        owner.installEventFilter(self)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    def lay_out(self, duration: float, turns: Sequence[float], steps: Sequence[float] = ()) -> None:
        self._timer.stop()
        self.duration, self.turns, self.steps = duration, turns, steps

    def play(self) -> None:
        """From the start, if it is at the end."""
        self._ticked_at = time.perf_counter()
        self._timer.start()
        self.seek(0 if self.ms >= self.duration else self.ms)

    def pause(self) -> None:
        if self.is_playing:
            self._timer.stop()
            self.moved.emit()

    def toggle(self) -> None:
        (self.pause if self.is_playing else self.play)()

    def seek(self, ms: float) -> None:
        self.ms = min(max(ms, 0), self.duration)
        self.moved.emit()

    def jump(self, way: int, by_step: bool = False) -> None:
        """To the next turn or step, or with -1 to the one before."""
        self._timer.stop()
        moments = self.steps if by_step else self.turns
        at = bisect_right(moments, self.ms) if way > 0 else bisect_left(moments, self.ms) - 1
        self.seek(moments[at] if 0 <= at < len(moments) else way * self.duration)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            self.pause()
        return False

    def _tick(self) -> None:
        before, self._ticked_at = self._ticked_at, time.perf_counter()
        ms = self.ms + 1000 * (self._ticked_at - before) * self.speed
        if ms >= self.duration:
            self._timer.stop()
        self.seek(ms)
        if ms >= self.duration:
            self.ended.emit()


class Player(Playhead):
    """Plays moves on a stage, and can go straight to any of them."""

    reached = Signal()
    """`begun` or `made` has changed."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.moves: Sequence[Move] = ()
        self.begun = self.made = 0
        """How many moves have begun to turn, and how many have landed."""
        self._stage = stage
        self._states = [Held(SOLVED, HOME)]
        stage.finished.connect(self._landed)

    @property
    def held(self) -> Held:
        """The cube once the moves that have begun have landed."""
        return self._states[self.begun]

    def load(
        self,
        start: Cube,
        moves: Sequence[Move],
        frame: Frame = HOME,
        *,
        ms_per_move: float = 450,
        times: Sequence[float] | None = None,
        steps: Sequence[float] = (),
    ) -> None:
        """Show the start, paused. `times` says when each move is made, and must be above 0."""
        times = times or [ms_per_move * (at + 0.5) for at in range(len(moves))]
        self.moves = moves
        self._states = list(accumulate(moves, Held.after, initial=Held(start, frame)))
        self.lay_out(times[-1] + ms_per_move if times else 0, times, steps)
        self._show(0, is_turning=False)
        self.seek(0)

    def unload(self) -> None:
        """Leave the stage to whoever has something else to show."""
        self.lay_out(0, ())
        self.moves, self.begun, self.made = (), 0, 0
        self.seek(0)

    def go_to(self, count: int) -> None:
        """The moment at which this many moves have been made."""
        self.seek(self.turns[count - 1] if count else 0)

    def seek(self, ms: float) -> None:
        count = bisect_right(self.turns, min(ms, self.duration))
        if count != self.begun:
            is_onwards = count == self.begun + 1 or (self.is_playing and count > self.begun)
            self._show(count, is_turning=is_onwards)
        super().seek(ms)

    def _show(self, count: int, is_turning: bool) -> None:
        self.begun, self.made = count, count - is_turning
        cube, frame = self._states[self.made]
        ms: float = _LONGEST_TURN_MS / 2
        if is_turning and self.is_playing:
            next_ms = self.turns[count] if count < len(self.turns) else self.duration
            ms = min(_LONGEST_TURN_MS, max(_FRAME_MS, next_ms - self.turns[count - 1])) / self.speed
        self._stage.play(cube, self.moves[self.made : count], frame, ms)
        self.reached.emit()

    def _landed(self) -> None:
        if self.made != self.begun:
            self.made = self.begun
            self.reached.emit()


class SpeedButton(Button):
    chosen = Signal(float)

    def __init__(self) -> None:
        super().__init__("", "link")
        menu = QMenu(self)
        for speed in SPEEDS:
            menu.addAction(f"{speed:g}×", partial(self.choose, speed))
        self.setMenu(menu)
        self.setAccessibleName("Speed")
        sized(self, width=50)
        self.choose(1)

    def choose(self, speed: float) -> None:
        self.setText(f"{speed:g}×")
        self.chosen.emit(speed)


class PlayerBar(QWidget):
    """Space and the arrows work while it is on screen, unless `keys` is off."""

    def __init__(self, playhead: Playhead, primary: bool = True, keys: bool = True) -> None:
        super().__init__()
        self._playhead = playhead
        self.play = sized(button("Play", playhead.toggle, primary, "play"), width=104)
        self.speed = SpeedButton()
        self.speed.chosen.connect(self._set_speed)
        earlier = icon_button("skip-back", "Previous move", partial(playhead.jump, -1))
        later = icon_button("skip-forward", "Next move", partial(playhead.jump, 1))
        holding(row(earlier, self.play, later, self.speed, spacing=TIGHT), self)
        if keys:
            bind(self, Command.PLAY, playhead.toggle)
            bind(self, Command.PREVIOUS_MOVE, earlier.click, repeats=True)
            bind(self, Command.NEXT_MOVE, later.click, repeats=True)
            bind(self, Command.PREVIOUS_STEP, partial(playhead.jump, -1, True), repeats=True)
            bind(self, Command.NEXT_STEP, partial(playhead.jump, 1, True), repeats=True)
        playhead.moved.connect(self._show)
        self._show()

    def _set_speed(self, speed: float) -> None:
        self._playhead.speed = speed

    def _show(self) -> None:
        self.setEnabled(self._playhead.duration > 0)
        show_playing(self.play, self._playhead.is_playing)


def show_playing(play: Button, is_playing: bool) -> None:
    play.setText("Pause" if is_playing else "Play")
    play.set_icon("pause" if is_playing else "play")
