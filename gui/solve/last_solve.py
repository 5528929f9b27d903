"""The buttons and keys that change the last solve of a session."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gui.commands import Command, bind
from gui.layouts import holding, row
from gui.theme import button
from smartcube.runtime.keeper import Keeper, Standing
from smartcube.solves.solve import Penalty, Solve
from smartcube.storage.library import Glance, Library
from smartcube.storage.library.rows import Row


class LastSolve(QWidget):
    def __init__(self, keeper: Keeper) -> None:
        super().__init__()
        self._keeper = keeper
        self._last: tuple[int, Solve] | None = None
        self._deleted: dict[int, Row] = {}
        self.plus_two = button("+2", lambda: self._penalise(Penalty.PLUS_TWO))
        self.dnf = button("DNF", lambda: self._penalise(Penalty.DNF))
        self.delete = button("Delete", self._delete)
        self.count = button("Make it count", self._make_count)
        self.undo = button("Undo delete", self._restore)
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

    @property
    def solve(self) -> Solve | None:
        return self._last[1] if self._last else None

    def show_standing(self, standing: Standing, glance: Glance | None) -> None:
        """There is none while a later one waits to be saved, or a button would miss it."""
        self._last = glance.latest[-1] if glance and glance.latest else None
        if standing.unsaved:
            self._last = None
        if standing.saved_id is not None:
            self.forget_deleted()
        solve = self.solve
        for each in (self.plus_two, self.dnf, self.delete):
            each.setEnabled(solve is not None)
        self.plus_two.setChecked(bool(solve and solve.penalty is Penalty.PLUS_TWO))
        self.dnf.setChecked(bool(solve and solve.penalty is Penalty.DNF))
        self.undo.setVisible(bool(self._deleted))
        self.count.setVisible(bool(solve and not solve.counts) and not self._deleted)

    def forget_deleted(self) -> None:
        self._deleted = {}

    def _edit(self, change: Callable[[Library, int, Solve], object]) -> None:
        if last := self._last:
            self._keeper.edit(lambda library: change(library, *last))

    def _penalise(self, penalty: Penalty) -> None:
        def toggle(library: Library, solve_id: int, solve: Solve) -> None:
            library.set_penalty([solve_id], Penalty.NONE if solve.penalty is penalty else penalty)

        self._edit(toggle)

    def _make_count(self) -> None:
        self._edit(lambda library, solve_id, _: library.set_counts([solve_id], True))

    def _delete(self) -> None:
        self._edit(lambda library, each, _: self._deleted.update(library.delete([each])))

    def _restore(self) -> None:
        deleted, self._deleted = self._deleted, {}
        self._keeper.edit(lambda library: library.restore(deleted))
