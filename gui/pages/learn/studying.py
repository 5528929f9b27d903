"""A lesson or the coach under way. A simulated cube has buttons for its turns beneath it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QSizePolicy

from gui.app import App
from gui.navigation import Page
from gui.panels.advice import Work
from gui.panels.demo_bar import KEYS
from gui.panels.screen import LiveScreen
from gui.theme import TIGHT
from gui.widgets.basics import Button, icon_button
from gui.widgets.layouts import column, holding, row, shared
from gui.widgets.stage import beside
from smartcube.activities.base import Scene
from smartcube.activities.coached import CoachedScene
from smartcube.activities.lesson import LessonScene
from smartcube.cube import Move
from smartcube.cube.words import hand_words
from smartcube.session.messages import Effect
from smartcube.training.course import lesson_named, lessons

_FACES, _SLICES = "URFDL", "ME"
"""All that the course's method turns."""


class Studying(LiveScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app, Page.LEARN)

    def lay_out(self) -> None:
        display = self.display
        self._keys = {
            move: self._key(move)
            for letter in _FACES + _SLICES
            for move in (Move(letter, 1), Move(letter, 3))
        }
        self._undo = icon_button("arrow-u-up-left", "Undo", self.undo)
        keys = row(None, *self._keys.values(), self._undo, None, spacing=TIGHT)
        self._pad = holding(shared(keys, 1, *[1000] * len(self._keys), 0, 1))
        self._turning = holding(column(self._pad, self.demo_bar, spacing=0))
        cross = icon_button("x", "Back to the course", self.app.live.leave)
        holding(row(cross, display.banners, grow=display.banners, spacing=TIGHT), self.header)
        left = column(display.stage, self._turning, grow=display.stage, spacing=TIGHT)
        holding(beside(left, column(display.panels, self.offered, grow=display.panels)), self)

    def show_live(self, effects: Sequence[Effect] = ()) -> None:
        super().show_live(effects)
        live = self.app.live
        if not (self.isVisible() and live.runs_on(self.page)):
            return
        scene = live.view.scene
        is_reading = isinstance(scene, LessonScene) and scene.attempt is None
        self.display.stage.turnable = live.is_simulated and not is_reading
        self._turning.setVisible(self.display.stage.turnable)
        for move, key in self._keys.items():
            key.setVisible(move.letter in _FACES or _has_met_slices(scene))
        self._pad.setVisible(_work_in(scene) is not None)
        self._undo.setEnabled(self._last_move() is not None)

    def undo(self) -> None:
        """Take back the last move of the step under way."""
        if move := self._last_move():
            self.app.live.turn(move.inverse())

    def _last_move(self) -> Move | None:
        work = _work_in(self.app.live.view.scene)
        return work.made[-1] if work and work.made and not work.done else None

    def _key(self, move: Move) -> Button:
        key = Button(str(move), "key", partial(self.app.live.turn, move))
        key.setToolTip(f"{hand_words(move)} ({KEYS[move.letter][move.amount == 3]})")
        key.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        return key


def _work_in(scene: Scene) -> Work | None:
    if isinstance(scene, LessonScene):
        return scene.attempt.work if scene.attempt else None
    return scene.coaching if isinstance(scene, CoachedScene) and scene.ready else None


def _has_met_slices(scene: Scene) -> bool:
    lesson = scene.lesson if isinstance(scene, LessonScene) else None
    return lesson is None or lesson in lessons()[lessons().index(lesson_named("edges")) :]
