"""What the grid's colours mean, each with how many cases have it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from gui.algs.grid import tint
from gui.layouts import holding, row
from gui.theme import label, on_theme_change
from smartcube.algs.own.listing import Listed
from smartcube.training.schedule import Mastery


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.total, self.own, self.found = label(role="muted"), label(role="accent"), label()
        self.marks = {mastery: label() for mastery in Mastery}
        holding(row(self.total, self.own, *self.marks.values(), self.found, spacing=12), self)
        self.show_counts([], [], True)
        self._colour_in()
        on_theme_change(self, self._colour_in)

    def show_counts(
        self, listed: Sequence[Listed], mastery: Sequence[Mastery | None], uses_all_own: bool
    ) -> None:
        own = sum(each.own for each in listed)
        self.total.setText(f"{len(listed)} cases" if listed else "Loading…")
        self.own.setText(f"{own} yours" if uses_all_own else f"{own} yours without slices")
        self.own.setVisible(own > 0 or not uses_all_own)
        for each, mark in self.marks.items():
            mark.setText(f"{mastery.count(each)} {each}")
            mark.setVisible(each in mastery)

    def show_found(self, count: int | None) -> None:
        self.found.setText("" if count is None else f"{count or 'None'} found")

    def _colour_in(self) -> None:
        for mastery, mark in self.marks.items():
            line = "underline" if mastery == Mastery.SLOW else "none"
            mark.setStyleSheet(
                f"background: {tint(mastery).name()}; padding: 1px 6px; border-radius: 4px; "
                f"text-decoration: {line};"
            )
