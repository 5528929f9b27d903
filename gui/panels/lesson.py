"""A lesson: its text a paragraph at a time, its example, and then its exercises."""

from functools import partial

from PySide6.QtWidgets import QMenu

from gui.commands import Command, bind
from gui.cube.marks import Marks
from gui.panels.advice import Advice
from gui.panels.base import Panel, PanelContext
from gui.panels.example import Example
from gui.theme import WIDE
from gui.widgets.basics import Line, button, label, link, more_button
from gui.widgets.confetti import Confetti
from gui.widgets.dashes import Dashes
from gui.widgets.layouts import OneOf, column, holding, row, scrolling, shared, sized
from gui.widgets.passage import Passage
from smartcube.activities.lesson import LessonScene, Study
from smartcube.activities.position import StartAgain
from smartcube.algs.letters import letter_of
from smartcube.cube import Cube
from smartcube.cube.geometry import CENTRES, sticker_named
from smartcube.cube.pieces import CORNERS, kind_of, pieces_moved
from smartcube.session.view import View
from smartcube.training.coach import Coaching
from smartcube.training.course import Lesson, LetterPairs, RandomPosition, lessons
from smartcube.training.exercises import ExerciseAttempt

_FEW_PIECES = 5
"""With no more than this to solve, the rest of the cube is grey."""


class LessonPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self._lesson: Lesson = lessons()[0]
        self._attempt: ExerciseAttempt | None = None
        self._card: int | None = None
        """Which paragraph is being read. The example follows the last."""
        self.title = label(role="heading") if context.is_live else Line(size="heading")
        self.dashes = Dashes()
        self.paragraph, self.example = Passage("The lesson"), Example(context.stage)
        self.back = button("Back", partial(self._leaf, -1), icon="arrow-left")
        self.onwards = button("Next", partial(self._leaf, 1), True, "arrow-right")
        self.skip = link("Skip to the exercises", self._begin)
        self.next = button("", self._go_on, True, "arrow-right")
        self._again = link("Another like it", lambda: self._study(self._task))
        start_again = self.link_for(StartAgain, icon="arrow-counter-clockwise")
        self.advice = Advice(self, start_again, self.next, self._again)
        self._whole_text = label(wrap=True)
        self._confetti, self._cards, self._read = Confetti(context.stage), OneOf(), OneOf()
        self._lay_out()
        self.watch_progress(self._show_hints)

    def _lay_out(self) -> None:
        holding(column(self._cards), self)
        if not self.context.is_live:  # A recording does not say which paragraph was being read.
            holding(column(self.title), self.banner)
            self._reading = holding(column(scrolling(column(self._whole_text, None))))
            return
        menu = QMenu(self)
        menu.addAction("Read the lesson", self._read_again)
        menu.addAction("Go to the exercises", self._begin)
        more = more_button(menu)
        holding(row(self.title, self.dashes, more, None, spacing=WIDE), self.banner)
        ways = row(self.back, sized(self.onwards, width=170), None, self.skip)
        block = holding(column(sized(self._read, height=380), ways, None, spacing=WIDE))
        self._reading = holding(shared(column(None, block, None), 1, 0, 4))
        bind(self.paragraph, Command.PREVIOUS_MOVE, self.back.click)
        bind(self.paragraph, Command.NEXT_MOVE, self.onwards.click)
        bind(self.paragraph, Command.PLAY, self.onwards.click)
        bind(self.next, Command.PLAY, self.next.click)

    def show_view(self, view: View) -> None:
        scene = view.scene
        assert isinstance(scene, LessonScene)
        lesson, attempt, before = scene.lesson or self._lesson, scene.attempt, self._attempt
        is_new = lesson is not self._lesson or self._card is None
        self._lesson, self._attempt = lesson, attempt
        self.title.setText(lesson.title)
        if attempt:
            self._stop_reading()
            self._show_attempt(attempt)
            is_just_done = attempt.done and before and not before.done
            if is_just_done and self._is_last_task and self.context.is_live:
                self._confetti.throw()
        elif is_new:
            self._show_card(0)
        self._cards.show_only(self.advice if attempt else self._reading)

    def leave(self) -> None:
        self._stop_reading()

    @property
    def _task(self) -> int:
        return self._attempt.exercise.task if self._attempt else 0

    @property
    def _is_last_task(self) -> bool:
        return self._task + 1 >= len(self._lesson.tasks)

    def _stop_reading(self) -> None:
        self._card = None
        self.example.stop()

    def _leaf(self, by: int) -> None:
        card = (self._card or 0) + by
        if card > len(self._lesson.paragraphs):
            self._begin()
        else:
            self._show_card(card)

    def _show_card(self, card: int) -> None:
        lesson, stage = self._lesson, self.context.stage
        self._card, is_example = card, card == len(lesson.paragraphs)
        self._show_place(card)
        self._whole_text.setText(lesson.text)
        self.back.setEnabled(card > 0)
        self.onwards.setText("Try it yourself" if is_example else "Next")
        self.skip.setVisible(not is_example)
        marks = Marks(letters=_letters(lesson, None))
        if is_example:
            self._read.show_only(self.example)
            self.example.play(lesson.watch, marks)
            return
        self.example.stop()
        self.paragraph.say(lesson.paragraphs[card])
        self._read.show_only(self.paragraph)
        cube = Cube.of(lesson.watch.position)
        stage.set_state(cube)
        stage.mark(marks._replace(coloured=cube.stickers.support if _has_few(cube) else None))

    def _show_place(self, done: float) -> None:
        """A dash for each paragraph, one for the example, and one for each exercise."""
        self.dashes.show_progress(done, len(self._lesson.paragraphs) + 1 + len(self._lesson.tasks))

    def _show_attempt(self, attempt: ExerciseAttempt) -> None:
        lesson, is_last = self._lesson, self._is_last_task
        self._show_place(len(lesson.paragraphs) + 1 + self._task + attempt.done)
        praise = "Lesson done!" if is_last else "Well done!"
        task = praise if attempt.done else attempt.exercise.prompt
        marks = _pieces_to_solve(attempt)._replace(letters=_letters(lesson, attempt))
        self.advice.show_work(attempt.work, task, lesson.text, marks)
        after_lesson = "All lessons" if lesson is lessons()[-1] else "Next lesson"
        self.next.setText(after_lesson if is_last else "Next exercise")
        for way in (self.next, self._again):
            way.setVisible(attempt.done)
        self._show_hints()

    def _show_hints(self) -> None:
        is_solve = any(isinstance(task, RandomPosition) for task in self._lesson.tasks)
        is_due = is_solve and self._attempt is not None and self._attempt.done
        self.advice.chart.show_solves(self.progress.coached if self.progress and is_due else ())

    def _study(self, task: int | None) -> None:
        self.context.send(Study(self._lesson.name, task))

    def _read_again(self) -> None:
        if self._attempt:
            self._study(None)
        else:
            self._show_card(0)

    def _begin(self) -> None:
        self._study(self._lesson.next_task(self.progress.passed if self.progress else ()) or 0)

    def _go_on(self) -> None:
        later = lessons()[lessons().index(self._lesson) + 1 :]
        if not self._is_last_task:
            self._study(self._task + 1)
        elif later:
            self.context.send(Study(later[0].name))
        else:
            self.context.app.live.leave()


def _has_few(cube: Cube) -> bool:
    return 0 < pieces_moved(cube.stickers) <= _FEW_PIECES


def _pieces_to_solve(attempt: ExerciseAttempt) -> Marks:
    """They stay in sight as they travel. After a mistake, all that it moved has its colours."""
    work = attempt.work
    if attempt.is_hidden or attempt.done or not isinstance(work, Coaching):
        return Marks()
    carried = work.start.places(work.grip).inverse() * work.cube.places(work.frame)
    places = frozenset(map(carried, work.start.stickers.support))
    is_greyed = _has_few(work.start) and not work.verdict.is_astray
    return Marks(coloured=places if is_greyed else None, revealed=places)


def _letters(lesson: Lesson, attempt: ExerciseAttempt | None) -> dict[int, str]:
    """The first lesson has those of the faces, and the one on memo those of its kind of piece."""
    if lesson is lessons()[0]:
        return {CENTRES[face]: face for face in "URF"}
    if attempt and attempt.exercise.buffer:
        places = kind_of(sticker_named(attempt.exercise.buffer)).places
    elif attempt is None and isinstance(lesson.tasks[0], LetterPairs):
        places = CORNERS.places
    else:
        return {}
    return {place: letter_of(place) for place in places}
