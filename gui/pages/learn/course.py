"""The course at a glance: the way on, and a picture for each lesson."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QDateTime, Qt
from PySide6.QtWidgets import QGraphicsOpacityEffect, QGridLayout, QWidget

from gui.theme import TIGHT, WIDE, keep_styled, px
from gui.widgets.basics import (
    CardButton,
    Line,
    button,
    card,
    centred,
    icon_label,
    label,
    link,
    set_tone,
)
from gui.widgets.dashes import Dashes
from gui.widgets.layouts import column, holding, row
from gui.widgets.pictures import CubePicture
from smartcube.activities.lesson import Study
from smartcube.storage.progress import TrainingProgress
from smartcube.training.course import (
    REVIEW_AFTER_SECONDS,
    Bookmark,
    Lesson,
    lesson_named,
    lessons,
    review,
    way_on,
)
from smartcube.training.examples import example_at

_COLUMNS, _SPACING, _FADED = 4, 14, 0.5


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
        example = example_at(Bookmark(lesson.name, lesson.cover))
        cube, frame = example.position
        picture.show_cube(cube.picture(frame), example.instruction().marks._replace(numbered=()))

    def show_left(self, left: int, is_next: bool) -> None:
        tasks = len(self._lesson.tasks)
        done = tasks - left
        self._tick.setVisible(not left)
        self._count.setText(f"{done} of {tasks}" if done and left else "")
        self.setAccessibleDescription(f"{done} of {tasks} exercises passed")
        self._fade.setEnabled(not (done or is_next))
        set_tone(self._title, "text" if done or is_next else "muted")
        set_tone(self, "accent" if is_next else "text")


class Course(QWidget):
    def __init__(self, study: Callable[[Study], object], coach: Callable[[], object]) -> None:
        super().__init__()
        self._way_on = self._review = Study(lessons()[0].name)
        self._progress: TrainingProgress | None = None
        self._left_at: Bookmark | None = None
        self.place, self.title, self.dashes = Line(), Line(size="title"), Dashes()
        set_tone(self.place, "muted")
        self.coach = button("Coach me on my cube", coach)
        self.coach.setToolTip("A whole solve, with hints when you ask for them")
        self.go_on = button("Start", lambda: study(self._way_on), True, "arrow-right")
        self.review = link("", lambda: study(self._review), "arrows-clockwise")
        self.review.setToolTip("A few skills that you have passed, to keep them fresh")
        self.milestone = label(role="good")
        self._trophy = holding(row(icon_label("trophy", "good", 20), self.milestone, spacing=TIGHT))
        self.cards = [LessonCard(it, partial(study, Study(it.name))) for it in lessons()]
        grid = QGridLayout()
        keep_styled(grid, lambda: grid.setSpacing(px(_SPACING)))
        for at, each in enumerate(self.cards):
            line, place = divmod(at, _COLUMNS)
            grid.addWidget(each, line, place)
            grid.setRowStretch(line, 1)
            grid.setColumnStretch(place, 1)
        where = holding(column(self.place, self.title, spacing=0))
        below = row(self.dashes, None, self._trophy, self.review, spacing=WIDE)
        top = card(column(row(where, self.coach, self.go_on, grow=where), below), margin=24)
        holding(column(top, grid, grow=grid, spacing=WIDE), self)
        self._draw()

    def show_progress(self, progress: TrainingProgress) -> None:
        self._progress = progress
        self._draw()

    def show_bookmark(self, left_at: Bookmark | None) -> None:
        if left_at != self._left_at:
            self._left_at = left_at
            self._draw()

    def _draw(self) -> None:
        passed = self._progress.passed if self._progress else {}
        following = way_on(passed, self._left_at)
        for lesson, each in zip(lessons(), self.cards, strict=True):
            is_next = following is not None and following.lesson == lesson.name
            each.show_left(len(lesson.unpassed(passed)), is_next)
        self._show_way_on(following, has_begun=bool(passed or self._left_at))
        self._show_review(review(passed))
        date = self._progress.first_unaided if self._progress else None
        self._trophy.setVisible(date is not None)
        day = QDateTime.fromSecsSinceEpoch(int(date or 0)).toString("d MMMM yyyy")
        self.milestone.setText(f"First cube without help: {day}")

    def _show_way_on(self, following: Bookmark | None, has_begun: bool) -> None:
        count = len(lessons())
        self.go_on.setVisible(following is not None)
        if following is None:
            self.place.setText(f"{count} of {count} lessons done")
            self.title.setText("You can solve it yourself")
            self.dashes.show_progress(count, count)
            return
        lesson, self._way_on = lesson_named(following.lesson), Study(*following)
        self.place.setText(f"Lesson {lessons().index(lesson) + 1} of {count}")
        self.title.setText(lesson.title)
        self.dashes.show_progress(following.card, len(lesson.cards))
        self.go_on.setText("Continue" if has_begun else "Start")

    def _show_review(self, dates: dict[Bookmark, float]) -> None:
        self.review.setVisible(bool(dates))
        if dates:
            self._review = Study(*next(iter(dates)), tuple(dates))
            due = sum(time.time() - date > REVIEW_AFTER_SECONDS for date in dates.values())
            self.review.setText(f"Short review: {due} due" if due else "Short review")
