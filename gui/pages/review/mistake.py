"""The first thing that went wrong in a solve."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui.pages.review.playing import frame_at
from gui.widgets.basics import button, label, set_role
from gui.widgets.layouts import holding, row
from gui.widgets.naming import mistake_sentence
from gui.widgets.stage import Stage
from smartcube.algs.case import Case
from smartcube.analysis.result import Analysis
from smartcube.cube import Cube


class MistakeView(QWidget):
    """The sentence, and ways to see that moment on a cube and to drill the case."""

    drill_requested = Signal(str)

    def __init__(self, cube: Stage) -> None:
        super().__init__()
        self._analysis: Analysis | None = None
        self._case = ""
        self.cube = cube
        self.sentence = label(wrap=True)
        self.sentence.setAccessibleName("What went wrong")
        self.look = button("Show the cube then", self.show_moment)
        self.drill = button("Drill this", lambda: self.drill_requested.emit(self._case))
        holding(row(self.sentence, self.look, self.drill, grow=self.sentence), self)
        self.hide()

    def show_analysis(self, analysis: Analysis | None) -> None:
        """The view hides unless there is a mistake."""
        self._analysis = analysis
        mistake = analysis.mistake if analysis else None
        self.setVisible(mistake is not None)
        if mistake:
            self.sentence.setText(mistake_sentence(mistake))
            set_role(self.sentence, "warning" if mistake.unsure else "error")
            self._case = case.key if (case := Case.named(mistake.case)) else ""
            self.drill.setVisible(bool(self._case))
            self.show_moment()

    def show_moment(self) -> None:
        if self._analysis:
            show_mistake(self.cube, self._analysis)


def show_mistake(cube: Stage, analysis: Analysis) -> None:
    """The cube as it was held at any mistake, with a ring on each sticker of the case."""
    if mistake := analysis.mistake:
        cube.set_state(Cube.from_facelets(mistake.state), frame_at(analysis, mistake.step))
        case = Case.named(mistake.case)
        cube.set_highlight(frozenset(case.stickers if case else ()))
