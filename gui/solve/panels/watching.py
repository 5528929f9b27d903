"""A lesson's text, which makes room while its example plays on the cube, a step at a time."""

from PySide6.QtWidgets import QWidget

from gui.cube.view import CubeView
from gui.layouts import column, holding, row
from gui.practise.parts import scrolling
from gui.solve.preview import Preview, mark_pieces
from gui.theme import button, label
from smartcube.cube.words import hand_words
from smartcube.solver.guide import Guide
from smartcube.training.coach import hints_for
from smartcube.training.course import Lesson, Watch


class Watching(QWidget):
    def __init__(self, cube: CubeView, *buttons: QWidget) -> None:
        super().__init__()
        self._cube = cube
        self._watch: Watch | None = None
        self._guide: Guide | None = None
        """At the step that is playing, or is next to."""
        self.caption, self.turn = label(role="accent", wrap=True), label(role="heading", wrap=True)
        self.play, self.preview = button("", self._play), Preview(cube)
        self.preview.moved.connect(self._moved)
        below = row(self.play, None, *buttons)
        self.text = label(wrap=True)
        self._words = scrolling(column(self.text, self.caption, None))
        holding(column(self.turn, self._words, self.preview, below, grow=self._words), self)

    def show_lesson(self, lesson: Lesson | None) -> None:
        watch = lesson.watch if lesson else None
        if watch is self._watch:
            return
        self.preview.abandon()
        mark_pieces(self._cube, None)
        self._watch, self._guide = watch, None
        self.text.setText(lesson.text if lesson else "")
        self._words.verticalScrollBar().setValue(0)
        self.play.setText("Watch an example")
        self._say("", "")

    def _play(self) -> None:
        if self._watch:
            if self._guide is None or self._guide.done:
                self._guide = Guide.start(self._watch.plan)
            self.preview.begin(self._guide)

    def _moved(self) -> None:
        if not (self._watch and (guide := self._guide) and (step := guide.step)):
            return
        is_one_of_many = len(guide.plan.steps) > 1
        caption = _how_found(guide) if is_one_of_many else self._watch.caption
        if shown := self.preview.shown:
            move = None if self.preview.is_overview else shown.next_move
            doing = f"{move}: {hand_words(move)}" if move else "Watch the ringed pieces"
            self._say(f"{step.alg.written}\n{doing}", caption)
            return
        while guide.step is step:
            guide = guide.advanced()
        self._guide = guide
        self._cube.play(guide.cube, (), guide.frame)
        mark_pieces(self._cube, None)
        self.play.setText("Watch again" if guide.done else "Watch the next step")
        self._say("", "" if is_one_of_many else caption)

    def _say(self, move: str, caption: str) -> None:
        for words, text in ((self.turn, move), (self.caption, caption)):
            words.setText(text)
            words.setVisible(bool(text))
        self.preview.setVisible(self.preview.shown is not None)
        for part in (self.play, self.text):
            part.setVisible(self.preview.shown is None)


def _how_found(guide: Guide) -> str:
    return "\n\n".join(hint.text for hint in hints_for(*guide.step_start))
