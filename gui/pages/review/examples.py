"""The strip that leads through the solves which show a piece of advice."""

from PySide6.QtWidgets import QWidget

from gui.navigation import ShowExamples
from gui.pages.review.solves import SolvesView
from gui.theme import GAP
from gui.widgets.basics import Line, button, card, icon_button
from gui.widgets.layouts import column, holding, row
from gui.widgets.naming import step_title


class Examples(QWidget):
    def __init__(self, solves: SolvesView) -> None:
        super().__init__()
        self._solves, self._errand, self._at = solves, ShowExamples("", ()), 0
        self.text = Line(size="strong", smallest=0.8)
        self.next = button("Next example", lambda: self._show(self._at + 1))
        words = row(self.text, self.next, icon_button("x", "Dismiss", self.hide), grow=self.text)
        holding(column(card(words, GAP)), self)
        self.hide()

    def begin(self, errand: ShowExamples) -> None:
        self._errand = errand
        self.setVisible(bool(errand.examples))
        if errand.examples:
            self._show(0)

    def _show(self, at: int) -> None:
        examples = self._errand.examples
        self._at = at % len(examples)
        solve_id, step = examples[self._at]
        place = f"{self._at + 1} of {len(examples)}"
        self.text.setText(f"{self._errand.of}. Example {place}: {step_title(step)}")
        self._solves.show_example(solve_id, step)
