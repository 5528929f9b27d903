"""The course's lessons, and how far the learner has got."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QListWidget

from gui.layouts import column, holding, row
from gui.practise.parts import HintsChart
from gui.theme import button, colours, label
from smartcube.activities.base import Action
from smartcube.activities.lesson import Study
from smartcube.storage.progress import TrainingProgress
from smartcube.training.course import lessons, next_lesson

_ABOUT = (
    "Short lessons that take you to solving the cube alone, with nothing to memorise. "
    "Your cube need not be solved or scrambled."
)


class CourseCard(QFrame):
    def __init__(self, begin: Callable[[Action], object], coach: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._next = lessons()[0]
        self.done = label(role="muted")
        self.lessons = QListWidget()
        self.lessons.setAccessibleName("Lessons")
        self.lessons.setCursor(Qt.CursorShape.PointingHandCursor)
        self.lessons.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.lessons.addItems([lesson.title for lesson in lessons()])
        for chosen in (self.lessons.clicked, self.lessons.activated):
            chosen.connect(lambda at: begin(Study(lessons()[at.row()].name)))
        self.go_on = button("Start the course", lambda: begin(Study(self._next.name)), True)
        solve = button("Solve with the coach", coach)
        solve.setToolTip("A whole solve of your own cube, with hints when you ask for them")
        self.hints = HintsChart()
        heading = row(label("Learn to solve it yourself", "heading"), None, self.done)
        parts = heading, label(_ABOUT, "muted", wrap=True), row(self.go_on, solve, None)
        holding(column(*parts, self.lessons, self.hints, grow=self.lessons), self, 16)

    def show_progress(self, progress: TrainingProgress) -> None:
        passed, done = progress.passed, 0
        for at, lesson in enumerate(lessons()):
            count = sum((lesson.name, task) in passed for task in range(len(lesson.tasks)))
            is_done = count == len(lesson.tasks)
            mark = "✓" if is_done else f"({count} of {len(lesson.tasks)})" if count else ""
            item = self.lessons.item(at)
            item.setText(f"{at + 1}.  {lesson.title}   {mark}")
            item.setData(Qt.ItemDataRole.ForegroundRole, colours().good if is_done else None)
            done += is_done
        self.done.setText(f"{done} of {len(lessons())} done")
        following = next_lesson(passed)
        self._next = following or self._next
        going_on = f"Go on with lesson {lessons().index(self._next) + 1}"
        self.go_on.setText(going_on if passed else "Start the course")
        self.go_on.setVisible(following is not None)
        self.hints.show_solves(progress.coached)
