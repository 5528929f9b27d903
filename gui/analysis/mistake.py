"""The first thing that went wrong in a solve."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui.analysis.naming import mistake_sentence
from gui.analysis.playing import frame_at
from gui.cube.view import CubeView
from gui.layouts import column, holding, row
from gui.theme import button, label, set_role
from smartcube.analysis.result import Analysis
from smartcube.cube import Cube
from smartcube.cube.geometry import sticker_named
from smartcube.training.breakdown import drill_for


class MistakeView(QWidget):
    """The sentence, the cube at that moment, and a way to drill the case."""

    drill_requested = Signal(str)

    def __init__(self, cube: CubeView | None = None) -> None:
        """Given a cube that stands elsewhere, it draws on that when asked, and has none itself."""
        super().__init__()
        self._analysis: Analysis | None = None
        self._case = ""
        self.cube = cube or CubeView()
        self.sentence = label(wrap=True)
        self.sentence.setAccessibleName("What went wrong")
        self.look = button("Show the cube then", self.show_moment)
        self.drill = button("Drill this", lambda: self.drill_requested.emit(self._case))
        if cube:
            holding(row(self.sentence, self.look, self.drill, grow=self.sentence), self)
        else:
            holding(column(self.sentence, self.cube, row(self.drill, None), grow=self.cube), self)
        self.hide()

    def show_analysis(self, analysis: Analysis | None) -> None:
        """It hides itself unless there is a mistake."""
        self._analysis = analysis
        mistake = analysis.mistake if analysis else None
        self.setVisible(mistake is not None)
        if mistake:
            self.sentence.setText(mistake_sentence(mistake))
            set_role(self.sentence, "warning" if mistake.unsure else "error")
            self._case = drill_for(mistake.case or "")
            self.drill.setVisible(bool(self._case))
            self.show_moment()

    def show_moment(self) -> None:
        """The cube as it was held, with a ring on each sticker of the case."""
        if not self._analysis or not (mistake := self._analysis.mistake):
            return
        frame = frame_at(self._analysis, mistake.step)
        self.cube.set_state(Cube.from_facelets(mistake.state), frame)
        stickers = self._case.split() if self._case == mistake.case else []
        self.cube.set_highlight(frozenset(map(sticker_named, stickers)))
