"""The list of solves, with the buttons that change those that are selected."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from gui.commands import Command, bind
from gui.library import WindowLibrary
from gui.pages.review.model import Order, SolveModel
from gui.pages.review.overview import Overview
from gui.pages.review.rows import RowList
from gui.widgets.basics import Button, add_choices, icon_button, more_button
from gui.widgets.forms import session_text
from gui.widgets.layouts import holding
from smartcube.solves.solve import Penalty
from smartcube.storage.library import edits


class SolveList(QWidget):
    current_changed = Signal()
    """Another solve is current, or more is known about it."""

    def __init__(self, library: WindowLibrary) -> None:
        super().__init__()
        self._library = library
        self.wanted: int | None = None
        """The solve to select, once it is listed."""
        self.model = SolveModel(library)
        self.view = RowList("Solves", self.model, 39)
        self.plus_two = self._penalty_button(Penalty.PLUS_TWO, Command.PLUS_TWO)
        self.dnf = self._penalty_button(Penalty.DNF, Command.DNF)
        delete = icon_button("trash", "Delete", partial(self._edit, edits.delete))
        self.menu = QMenu(self)
        self.counts = self.menu.addAction("Counts in bests and averages")
        self.counts.setCheckable(True)
        self.counts.triggered.connect(lambda: self._edit(edits.toggle_counts))
        self._homes = self.menu.addMenu("Move to")
        self.view.addActions(self.menu.actions())
        self.menu.addSeparator()
        orders = {each: each.title(self.model.history) for each in Order}
        self._orders = add_choices(self.menu, orders, self.model.order, self.sort)
        more = more_button(self.menu)
        more.setAccessibleName("More for the list")
        holding(
            self.view.on_card(self.plus_two, self.dnf, self._keyed(delete, Command.DELETE), more),
            self,
        )
        self.view.selectionModel().currentRowChanged.connect(self._update)
        self.model.dataChanged.connect(self._update)

    @property
    def row(self) -> int:
        return self.view.currentIndex().row()

    @property
    def current_id(self) -> int | None:
        return self.model.id_at(self.row) if self.row >= 0 else None

    def show_overview(self, overview: Overview) -> None:
        """Whoever is on the newest solve stays on the newest."""
        follows = self.row == 0 and self.model.order is Order.NEWEST
        row, kept = max(self.row, 0), None if follows else self.current_id
        before = set(self.model.history.ids[:1] + self.model.history.ids[-1:])
        self.model.show(overview.history)
        if (at := self.model.row_of(self.wanted)) is not None:
            self.view.choose_row(at)
            self.wanted = None
        elif self.row < 0 and (count := self.model.rowCount()):
            at = self.model.row_of(kept)
            is_same_list = not before.isdisjoint(overview.history.ids)
            self.view.choose_row(min(row * is_same_list, count - 1) if at is None else at)
        for order, entry in self._orders.items():
            entry.setText(order.title(overview.history))
        self._homes.clear()
        for session, count in overview.sessions.items():
            if overview.is_all or not session.in_use:
                text = session_text(session.name, session.event, count).replace("&", "&&")
                self._homes.addAction(text, partial(self._edit, edits.move, session.id))
        self._homes.setEnabled(not self._homes.isEmpty())
        self._update()

    def sort(self, order: Order) -> None:
        self.model.order = order
        self.model.show(self.model.history)
        self.view.choose_row(0)

    def _penalty_button(self, penalty: Penalty, command: Command) -> Button:
        made = Button(penalty.value, "icon", partial(self._edit, edits.toggle_penalty, penalty))
        made.setCheckable(True)
        return self._keyed(made, command)

    def _keyed(self, made: Button, command: Command) -> Button:
        bind(self, command, made.click)
        made.setToolTip(f"{command.value.text} ({command.key_name})")
        return made

    def _edit(self, edit: Callable[..., edits.Change], *more: object) -> None:
        spans = self.view.selectionModel().selection().toList()
        rows = {at for span in spans for at in range(span.top(), span.bottom() + 1)}
        if self.row >= 0:  # A Ctrl-click may have unselected the solve that is on show.
            chosen = rows if self.row in rows or len(rows) > 1 else [self.row]
            self._library.edit(edit, [self.model.id_at(at) for at in chosen], *more)

    def _update(self) -> None:
        solve = self.model.solve_at(self.row) if self.row >= 0 else None
        self.plus_two.setChecked(solve is not None and solve.penalty is Penalty.PLUS_TWO)
        self.dnf.setChecked(solve is not None and solve.penalty is Penalty.DNF)
        self.counts.setChecked(solve is not None and solve.counts)
        self.current_changed.emit()
