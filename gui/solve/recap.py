"""The end of a guided solve: that it is solved, and the steps that did it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QListWidget, QWidget

from gui.layouts import column, holding, row
from gui.theme import label
from smartcube.cube.alg import stm
from smartcube.cube.words import counted
from smartcube.solver.explain import KINDS
from smartcube.solver.plan import Step


class Recap(QFrame):
    def __init__(self, explore: Callable[[str], object] | None, *buttons: QWidget) -> None:
        """`explore` opens an algorithm in the Lab."""
        super().__init__()
        self.setProperty("role", "card")
        self._steps: Sequence[Step] = ()
        self._advice = " Click one to see in the Lab why it works." if explore else ""
        self.title, self.summary = label("Solved", "instruction"), label(wrap=True)
        self.steps = QListWidget()
        self.steps.setAccessibleName("Steps of the solve")
        self.steps.setWordWrap(True)
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if explore:
            self.steps.setCursor(Qt.CursorShape.PointingHandCursor)
            for chosen in (self.steps.clicked, self.steps.activated):
                chosen.connect(lambda at: explore(self._steps[at.row()].alg.written))
        inside = column(self.title, self.summary, self.steps, None, row(*buttons, None))
        inside.setStretchFactor(self.steps, 100)
        holding(inside, self, 16)
        self.steps.hide()

    def show_steps(self, steps: Sequence[Step]) -> None:
        if steps == self._steps:
            return
        self._steps = steps
        moves = counted(sum(stm(step.moves) for step in steps), "move")
        told = f"You followed {counted(len(steps), 'step')}, of {moves}.{self._advice}"
        self.summary.setText(told if steps else "")
        self.steps.setVisible(bool(steps))
        self.steps.clear()
        for number, step in enumerate(steps, 1):
            self.steps.addItem(f"{number}.  {KINDS[step.kind].name}:  {step.alg}")
