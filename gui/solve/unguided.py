"""What stands in the guide's place while there is no guide to show."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from gui.layouts import column, holding, row
from gui.theme import button, label
from smartcube.session.inputs import Guidance
from smartcube.session.practice import Stage
from smartcube.session.view import View

_SOLVING = {
    Guidance.ON: ("Finding the steps…", "They appear as soon as the cube rests."),
    Guidance.HINT: ("Solve it your way", "If you get stuck, ask for the next step."),
    Guidance.OFF: ("Solve it your way", "Guidance is off, so this is a plain timed solve."),
}


class UnguidedPanel(QFrame):
    hint_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.offers_hints = False
        self.title, self.advice = label(role="heading"), label(role="muted", wrap=True)
        self.hint = button("Give me a hint", self.hint_requested.emit, primary=True)
        holding(column(self.title, self.advice, row(self.hint, None), None), self, 16)

    def show_view(self, view: View) -> None:
        if view.cube is None:
            title, advice = "No cube yet", "The steps appear here once the cube has been read."
        elif view.is_solve:
            title, advice = _SOLVING[view.settings.guidance]
        elif view.settings.scrambles or view.stage is Stage.FOLLOWING:
            title, advice = "Finding a scramble…", "The first one takes a few seconds."
        else:
            title, advice = "Scramble by hand", "The solve is ready once the cube has rested."
        self.title.setText(title)
        self.advice.setText(advice)
        wants_hints = view.is_solve and view.settings.guidance is Guidance.HINT
        self.hint.setVisible(self.offers_hints and wants_hints)
