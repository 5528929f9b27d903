"""The buttons and keys that change the last solve of a session."""

from PySide6.QtWidgets import QWidget

from gui.commands import Command, bind
from gui.library import WindowLibrary
from gui.widgets.basics import button
from gui.widgets.layouts import holding, row
from smartcube.solves.solve import Penalty, Solve
from smartcube.storage.library import SolvesSummary, edits
from smartcube.storage.library.edits import Change, Topic


class LastSolve(QWidget):
    def __init__(self, library: WindowLibrary) -> None:
        super().__init__()
        self._library = library
        self._last: tuple[int, Solve] | None = None
        self._ids: list[int] = []
        """What the buttons change: the last solve, if there is one."""
        self._deleted_in_demo: bool | None = None
        """None unless a solve was deleted here since the last was saved."""
        self.plus_two = button("+2", lambda: self._penalise(Penalty.PLUS_TWO))
        self.dnf = button("DNF", lambda: self._penalise(Penalty.DNF))
        self.delete = button("Delete", self._delete)
        self.count = button("Make it count", self._make_count)
        self.undo = button("Undo delete", lambda: library.undo(Topic.SOLVES))
        for command, pressed in (
            (Command.LAST_PLUS_TWO, self.plus_two),
            (Command.LAST_DNF, self.dnf),
            (Command.LAST_DELETE, self.delete),
        ):
            bind(self, command, pressed.click)
            pressed.setToolTip(f"{command.value.text} ({command.key_name})")
        for each in (self.plus_two, self.dnf):
            each.setCheckable(True)
        buttons = self.plus_two, self.dnf, self.delete, None, self.count, self.undo
        holding(row(*buttons, spacing=6), self)
        library.changed.connect(self._notice)

    @property
    def solve(self) -> Solve | None:
        return self._last[1] if self._last else None

    def show_summary(self, summary: SolvesSummary | None) -> None:
        """There is none while a later one waits to be saved, or a button would miss it."""
        self._last = summary.latest[-1] if summary and summary.latest else None
        if self._library.unsaved:
            self._last = None
        self._ids = [self._last[0]] if self._last else []
        undo = self._library.next_undo(Topic.SOLVES)
        has_deleted = self._deleted_in_demo == self._library.is_demo
        can_undo = has_deleted and undo is not None and undo.name == edits.DELETE
        solve = self.solve
        for each in (self.plus_two, self.dnf, self.delete):
            each.setEnabled(solve is not None)
        self.plus_two.setChecked(bool(solve and solve.penalty is Penalty.PLUS_TWO))
        self.dnf.setChecked(bool(solve and solve.penalty is Penalty.DNF))
        self.undo.setVisible(can_undo)
        self.count.setVisible(bool(solve and not solve.counts) and not can_undo)

    def _notice(self, change: Change) -> None:
        """A key may come before the summary that has the new solve."""
        if change.saved_id is not None:
            self._ids, self._deleted_in_demo = [change.saved_id], None

    def _penalise(self, penalty: Penalty) -> None:
        self._library.edit(edits.toggle_penalty, self._ids, penalty)

    def _make_count(self) -> None:
        self._library.edit(edits.toggle_counts, self._ids)

    def _delete(self) -> None:
        self._deleted_in_demo = self._library.is_demo
        self._library.edit(edits.delete, self._ids)
