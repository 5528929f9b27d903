"""What the Timer keeps behind its ⋯."""

from collections.abc import Callable
from functools import partial
from itertools import compress

from PySide6.QtWidgets import QApplication, QMenu, QWidget

from gui.app import App
from gui.commands import ROUND_COMMANDS, Command
from gui.navigation import Page
from gui.pages.timer.last_solve import LastSolve
from gui.widgets.basics import add_choices
from smartcube.solver.scramble import Scrambled
from smartcube.solves.statistics import average_name
from smartcube.solves.text import average_text
from smartcube.storage.library import Library, SolvesSummary

_SCRAMBLES = {
    Scrambled.WHOLE: "Whole cube",
    Scrambled.CORNERS: "Corners only",
    Scrambled.EDGES: "Edges only",
}


class TimerMenu(QMenu):
    def __init__(
        self, app: App, last: LastSolve, choose: Callable[[Scrambled], object], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._app = app
        self._summary: SolvesSummary | None = None
        self.addActions([app.menus[each] for each in ROUND_COMMANDS])
        self.addSeparator()
        self._kinds = add_choices(self, _SCRAMBLES, Scrambled.WHOLE, choose)
        self.addSeparator()
        self._copies = [self.addAction("", partial(self._copy, at)) for at in range(2)]
        self._practice = self.addAction("", last.toggle_counts)
        self._delete = self.addAction(
            f"Delete the last solve\t{Command.DELETE.key_name}", last.delete
        )
        self.addSeparator()
        self.addAction("Inspection and sounds…", lambda: app.go(Page.SETTINGS))

    def show_summary(self, summary: SolvesSummary | None, is_blindfold: bool) -> None:
        self._summary = summary
        for entry in self._kinds.values():
            entry.setVisible(is_blindfold)
        sizes = summary.statistics.sizes if summary else ()
        for at, entry in enumerate(self._copies):
            entry.setVisible(at < len(sizes))
            if summary and at < len(sizes):
                entry.setText(f"Copy the {average_name(sizes[at])}")
                entry.setEnabled(len(summary.statistics.singles) >= sizes[at])
        last = summary.latest[-1][1] if summary and summary.latest else None
        is_practice = last is not None and not last.counts
        self._practice.setText(f"Make the last solve {'count' if is_practice else 'practice'}")
        for entry in self._practice, self._delete:
            entry.setEnabled(last is not None and not self._app.library.unsaved)

    def _copy(self, at: int) -> None:
        if (summary := self._summary) is None:
            return
        size, event = summary.statistics.sizes[at], summary.statistics.event

        def read(library: Library) -> str:
            history = library.history(summary.session.id, event)
            ids = list(compress(history.ids, history.counting))[-size:]
            return average_text([solve for _, solve in library.solves(ids)])

        def copy(text: str) -> None:
            QApplication.clipboard().setText(text)
            self._app.told.emit(f"Copied the {average_name(size)}, with its times and scrambles.")

        self._app.library.query(read, copy)
