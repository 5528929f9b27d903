"""A lesson: its text and example, and then its exercises."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from gui.panels.advice import Advice
from gui.panels.base import Headline, Panel, PanelContext
from gui.panels.hints_chart import HintsChart, scrolling
from gui.solve.preview import Preview, mark_pieces
from gui.widgets.basics import button, card, label
from gui.widgets.layouts import column, holding, row
from gui.widgets.stage import Stage
from smartcube.activities.lesson import LessonScene, Study
from smartcube.activities.position import StartAgain
from smartcube.algs.letters import letter_of
from smartcube.cube.geometry import sticker_named
from smartcube.cube.pieces import CORNERS, kind_of
from smartcube.cube.words import hand_words
from smartcube.session.view import View
from smartcube.solver.guide import Guide
from smartcube.training.coach import hints_for
from smartcube.training.course import Lesson, LetterPairs, RandomPosition, Watch, lessons
from smartcube.training.exercises import ExerciseAttempt


class Watching(QWidget):
    def __init__(self, cube: Stage, *buttons: QWidget) -> None:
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


class LessonPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self._lesson, self._task = lessons()[0], 0
        self.headline = Headline()
        self.read = button("Read the lesson", lambda: context.send(Study(self._lesson.name)))
        ways_out = holding(row(self.read, button("All lessons", context.open_practise), spacing=6))
        self.prompt = label(role="heading", wrap=True)
        self.prompt.setAccessibleName("What to do")
        holding(row(self.headline, column(ways_out, None), grow=self.headline), self.banner)

        begin = button("Try it yourself", self._begin, primary=True)
        self.watching = Watching(context.cube, begin)

        self.advice = Advice(self, self.button_for(StartAgain))
        self.praise, self.hints = label(role="title", wrap=True), HintsChart()
        self.next = button("", self._go_on, primary=True)
        again = button(
            "Another like it", lambda: context.send(Study(self._lesson.name, self._task))
        )
        self._onwards = holding(row(self.next, again, None, spacing=6))
        working = self.prompt, self.praise, self._onwards, self.advice, self.hints
        self._working = holding(column(*working, grow=self.advice))
        self._cards = QStackedWidget()
        for each in (self.watching, self._working):
            self._cards.addWidget(each)
        holding(column(holding(column(self._cards), card(), 14)), self)
        for control in (ways_out, begin):
            control.setVisible(context.controls is not None)
        self.watch_progress(self._show_hints)

    def show_view(self, view: View) -> None:
        scene = view.scene
        assert isinstance(scene, LessonScene)
        lesson, attempt = scene.lesson or self._lesson, scene.attempt
        self._lesson = lesson
        where = f"Lesson {lessons().index(lesson) + 1} of {len(lessons())}"
        if attempt:
            where += f", exercise {attempt.exercise.task + 1} of {len(lesson.tasks)}"
        self.headline.say(lesson.title, where)
        self.read.setVisible(attempt is not None)
        self.watching.show_lesson(None if attempt else lesson)
        self.context.cube.set_letters(_letters(lesson, attempt))
        self._cards.setCurrentWidget(self._working if attempt else self.watching)
        if attempt:
            self._show_attempt(attempt)

    def leave(self) -> None:
        self.watching.show_lesson(None)
        self.advice.unmark()
        self.context.cube.set_letters({})

    def _show_attempt(self, attempt: ExerciseAttempt) -> None:
        self._task = attempt.exercise.task
        self.prompt.setText(attempt.exercise.prompt)
        self.advice.show_work(attempt.work, self._lesson.text)
        self.praise.setText("Lesson done" if self._is_last_task else "Well done")
        self.praise.setVisible(attempt.done)
        self._onwards.setVisible(attempt.done and self.context.controls is not None)
        after_lesson = "Next lesson" if self._lesson is not lessons()[-1] else "What next?"
        self.next.setText(after_lesson if self._is_last_task else "Next exercise")
        self._show_hints()

    def _show_hints(self) -> None:
        is_solve = any(isinstance(task, RandomPosition) for task in self._lesson.tasks)
        progress = self.progress
        self.hints.show_solves(progress.coached if progress and is_solve else ())

    @property
    def _is_last_task(self) -> bool:
        return self._task + 1 >= len(self._lesson.tasks)

    def _begin(self) -> None:
        progress = self.progress
        task = self._lesson.next_task(progress.passed if progress else ())
        self.context.send(Study(self._lesson.name, task or 0))

    def _go_on(self) -> None:
        later = lessons()[lessons().index(self._lesson) + 1 :]
        if not self._is_last_task:
            self.context.send(Study(self._lesson.name, self._task + 1))
        elif later:
            self.context.send(Study(later[0].name))
        else:
            self.context.open_practise()


def _letters(lesson: Lesson, attempt: ExerciseAttempt | None) -> dict[int, str]:
    """Those of the exercise's kind of piece, or the corners' while their lesson is read."""
    if attempt and attempt.exercise.buffer:
        places = kind_of(sticker_named(attempt.exercise.buffer)).places
    elif attempt is None and isinstance(lesson.tasks[0], LetterPairs):
        places = CORNERS.places
    else:
        return {}
    return {place: letter_of(place) for place in places}
