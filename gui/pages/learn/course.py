"""The course at a glance: the way on, and a picture for each lesson."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGraphicsOpacityEffect, QGridLayout, QWidget

from gui.cube.marks import Marks
from gui.panels.hints_chart import HintsChart
from gui.theme import WIDE, keep_styled, px
from gui.widgets.basics import (
    CardButton,
    Line,
    button,
    card,
    centred,
    icon_label,
    label,
    set_tone,
)
from gui.widgets.dashes import Dashes
from gui.widgets.layouts import column, holding, row
from gui.widgets.pictures import CubePicture
from smartcube.activities.lesson import Study
from smartcube.algs.letters import letter_of
from smartcube.cube import Cube
from smartcube.cube.pieces import CORNERS
from smartcube.storage.progress import TrainingProgress
from smartcube.training.course import Lesson, LetterPairs, TaskKey, lessons, next_lesson

_COLUMNS, _SPACING, _FADED = 4, 14, 0.5
_PICTURES = {
    "pieces": "R",
    "undoing": "R U",
    "insertion": "R' D R",
    "order": "[U, R' D R]",
    "setups": "[R: [R B2 R', F]]",
    "edges": "[M', U2]",
}
"""The moves that make a lesson's picture, where its example's would look like another's."""
_ABOUT = "Nothing to memorise, and your cube need not be solved."


class LessonCard(CardButton):
    def __init__(self, lesson: Lesson, on_click: Callable[[], object]) -> None:
        picture, title = CubePicture(), centred(Line(lesson.title, "strong", smallest=0.7))
        count, tick = label(role="small"), icon_label("check-circle-fill", "good", 20)
        top = QGridLayout()
        top.addWidget(picture, 0, 0)
        for badge in (count, tick):
            top.addWidget(badge, 0, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        super().__init__(lesson.title, column(top, title, grow=top, spacing=0), on_click, 12)
        self._lesson, self._title, self._count, self._tick = lesson, title, count, tick
        self._fade = QGraphicsOpacityEffect(picture, opacity=_FADED)
        picture.setGraphicsEffect(self._fade)
        picture.show_cube(*_picture_of(lesson))
        self.show_passed((), is_next=False)

    def show_passed(self, passed: Collection[TaskKey], is_next: bool) -> None:
        done, tasks = _passed_in(self._lesson, passed), len(self._lesson.tasks)
        self._tick.setVisible(done == tasks)
        self._count.setText(f"{done} of {tasks}" if 0 < done < tasks else "")
        self.setAccessibleDescription(f"{done} of {tasks} exercises done")
        self._fade.setEnabled(not (done or is_next))
        set_tone(self._title, "text" if done or is_next else "muted")
        set_tone(self, "accent" if is_next else "text")


class Course(QWidget):
    def __init__(self, study: Callable[[Study], object], coach: Callable[[], object]) -> None:
        super().__init__()
        self._way_on = Study(lessons()[0].name)
        self.place, self.title = Line(), Line(size="title")
        set_tone(self.place, "muted")
        self.dashes, self.hints = Dashes(), HintsChart()
        self.coach = button("Coach me on my cube", coach)
        self.coach.setToolTip("A whole solve, with hints when you ask for them")
        self.go_on = button("Start", lambda: study(self._way_on), True, "arrow-right")
        self.cards = [LessonCard(it, partial(study, Study(it.name))) for it in lessons()]
        self._chart = card(column(None, self.hints, None))
        grid = QGridLayout()
        keep_styled(grid, lambda: grid.setSpacing(px(_SPACING)))
        for at, each in enumerate([*self.cards, self._chart]):
            line, place = divmod(at, _COLUMNS)
            grid.addWidget(each, line, place)
            grid.setRowStretch(line, 1)
            grid.setColumnStretch(place, 1)
        where = column(self.place, self.title, spacing=0)
        words = holding(column(where, row(self.dashes, None)))
        top = card(row(words, self.coach, self.go_on, grow=words), margin=24)
        holding(column(top, grid, grow=grid, spacing=WIDE), self)
        self._chart.hide()
        self._show_passed(())

    def show_progress(self, progress: TrainingProgress) -> None:
        self._show_passed(progress.passed)
        self.hints.show_solves(progress.coached)
        self._chart.setVisible(bool(progress.coached))

    def _show_passed(self, passed: Collection[TaskKey]) -> None:
        following, count = next_lesson(passed), len(lessons())
        for lesson, each in zip(lessons(), self.cards, strict=True):
            each.show_passed(passed, is_next=lesson is following)
        self.go_on.setVisible(following is not None)
        if following is None:
            self.place.setText(f"{count} of {count} lessons done")
            self.title.setText("You can solve it yourself")
            self.dashes.show_progress(count, count)
            return
        done = _passed_in(following, passed)
        self._way_on = Study(following.name, following.next_task(passed) if done else None)
        place = f"Lesson {lessons().index(following) + 1} of {count}"
        self.place.setText(place if passed else f"{place} · {_ABOUT}")
        self.title.setText(following.title)
        self.dashes.show_progress(done, len(following.tasks))
        self.go_on.setText("Continue" if passed else "Start")


def _passed_in(lesson: Lesson, passed: Collection[TaskKey]) -> int:
    return sum((lesson.name, task) in passed for task in range(len(lesson.tasks)))


def _picture_of(lesson: Lesson) -> tuple[str, Marks]:
    if isinstance(lesson.tasks[0], LetterPairs):
        letters = {place: letter_of(place) for place in CORNERS.places}
        return Cube.of("").facelets, Marks(coloured=frozenset(letters), letters=letters)
    cube = Cube.of(_PICTURES.get(lesson.name) or lesson.watch.position or lesson.watch.moves)
    return cube.facelets, Marks(coloured=cube.stickers.support)
