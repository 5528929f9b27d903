"""The timer's results: the session in use, its latest times and averages, and the last solve."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QSizePolicy

from gui.commands import Command, bind
from gui.forms import SessionDialog
from gui.layouts import column, holding, row
from gui.solve.times import TimesTable
from gui.theme import button, label, set_role
from smartcube.links.keeper import Keeper, Standing
from smartcube.solves.solve import Event, Penalty, Solve
from smartcube.solves.statistics import Statistics, average_name
from smartcube.solves.text import counted, format_time
from smartcube.storage.library import Library
from smartcube.storage.library.rows import Row

RETRY_MS = 30_000
_FIGURES = 3


class Results(QFrame):
    changed = Signal()
    """The library has, or may have."""
    saved = Signal(int)
    troubled = Signal(object)
    _reported = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName("Results")
        self.standing = Standing()
        self._deleted: dict[int, Row] = {}
        self._reported.connect(self._show, Qt.ConnectionType.QueuedConnection)
        self.keeper = Keeper(self._reported.emit, self.troubled.emit)
        self._retry = QTimer(self, interval=RETRY_MS, singleShot=True)
        self._retry.timeout.connect(self.keeper.refresh)

        self.sessions = QComboBox()
        self.sessions.setAccessibleName("Session")
        self.sessions.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.sessions.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.sessions.activated.connect(self._switch)
        self.figures = [(label(role="muted"), label(role="title")) for _ in range(_FIGURES)]
        self.notice = label(wrap=True)
        self.notice.setAccessibleName("About the last solve")
        self.plus_two = button("+2", lambda: self._penalise(Penalty.PLUS_TWO))
        self.dnf = button("DNF", lambda: self._penalise(Penalty.DNF))
        self.delete = button("Delete", self._delete)
        self.count = button("Make it count", self._make_count)
        self.undo = button("Undo delete", self._restore)
        self.times = TimesTable()
        for command, pressed in (
            (Command.LAST_PLUS_TWO, self.plus_two),
            (Command.LAST_DNF, self.dnf),
            (Command.LAST_DELETE, self.delete),
        ):
            bind(self, command, pressed.click)
            pressed.setToolTip(f"{command.value.text} ({command.key_name})")
        self._lay_out()
        self._show(self.standing)

    def open(self, is_demo: bool) -> None:
        self.keeper.is_demo, self._deleted = is_demo, {}
        self.keeper.refresh()

    @property
    def _last(self) -> tuple[int, Solve] | None:
        """Nothing while a later one waits to be saved, or a button would act on the wrong one."""
        glance = self.standing.glance
        return glance.latest[-1] if glance and glance.latest and not self.standing.unsaved else None

    def _show(self, standing: Standing) -> None:
        self.standing, glance = standing, standing.glance
        if standing.saved_id is not None:
            self._deleted = {}
        self.sessions.clear()
        for session in standing.sessions:
            self.sessions.addItem(f"{session.name}  ·  {session.event}", session.id)
        if glance:
            self.sessions.setCurrentIndex(self.sessions.findData(glance.session.id))
        self._show_figures(glance.statistics if glance else Statistics([]))
        self.times.show_solves([s for _, s in glance.latest] if glance else [], standing.unsaved)
        self._show_last(self._last[1] if self._last else None)
        if standing.unsaved:
            self._retry.start()
        self.changed.emit()
        if standing.saved_id is not None:
            self.saved.emit(standing.saved_id)

    def _show_figures(self, statistics: Statistics) -> None:
        figures = {average_name(n): statistics.current_average(n) for n in statistics.sizes[:2]}
        figures |= {"best": statistics.best, "mean": statistics.mean}
        for (name, value), (text, ms) in zip(self.figures, figures.items(), strict=False):
            name.setText(text)
            value.setText(format_time(ms))

    def _show_last(self, solve: Solve | None) -> None:
        for each in (self.plus_two, self.dnf, self.delete):
            each.setEnabled(solve is not None)
        self.plus_two.setChecked(bool(solve and solve.penalty is Penalty.PLUS_TWO))
        self.dnf.setChecked(bool(solve and solve.penalty is Penalty.DNF))
        self.undo.setVisible(bool(self._deleted))
        self.count.setVisible(bool(solve and not solve.counts) and not self._deleted)
        glance, unsaved = self.standing.glance, self.standing.unsaved
        if unsaved:
            waiting = counted(len(unsaved), "solve")
            self.notice.setText(f"{waiting} not saved yet. Nothing is lost: the app keeps trying.")
            set_role(self.notice, "error")
        elif solve and not solve.counts and solve.reason:
            self.notice.setText(f"The last solve is practice: {solve.reason.explanation}.")
            set_role(self.notice, "warning")
        else:
            bests = glance.new_bests.items() if glance else ()
            beaten = ", ".join(f"{name} {format_time(ms)}" for name, ms in bests)
            self.notice.setText(f"★ New best of this session: {beaten}" if beaten else "")
            set_role(self.notice, "good")

    def _edit_last(self, change: Callable[[Library, int, Solve], object]) -> None:
        if last := self._last:
            self.keeper.edit(lambda library: change(library, *last))

    def _penalise(self, penalty: Penalty) -> None:
        def toggle(library: Library, solve_id: int, solve: Solve) -> None:
            library.set_penalty([solve_id], Penalty.NONE if solve.penalty is penalty else penalty)

        self._edit_last(toggle)

    def _make_count(self) -> None:
        self._edit_last(lambda library, solve_id, _: library.set_counts([solve_id], True))

    def _delete(self) -> None:
        self._edit_last(lambda library, each, _: self._deleted.update(library.delete([each])))

    def _restore(self) -> None:
        deleted, self._deleted = self._deleted, {}
        self.keeper.edit(lambda library: library.restore(deleted))

    def _switch(self, at: int) -> None:
        session_id = self.sessions.itemData(at)
        self.keeper.edit(lambda library: library.use_session(session_id))

    def _make_session(self) -> None:
        def make(name: str, event: Event) -> None:
            demo = self.keeper.is_demo
            self.keeper.edit(lambda it: it.use_session(it.make_session(name, event, demo=demo).id))

        SessionDialog(make, "", self).open()

    def _rename_session(self) -> None:
        if not (glance := self.standing.glance):
            return

        def rename(name: str, _: Event) -> None:
            self.keeper.edit(lambda library: library.rename_session(glance.session.id, name))

        SessionDialog(rename, glance.session.name, self).open()

    def _lay_out(self) -> None:
        for each in (self.plus_two, self.dnf):
            each.setCheckable(True)
        figures = QGridLayout()
        figures.setVerticalSpacing(0)
        for at, (name, value) in enumerate(self.figures):
            figures.addWidget(name, 0, at)
            figures.addWidget(value, 1, at)
        new, rename = button("New…", self._make_session), button("Rename…", self._rename_session)
        last = row(self.plus_two, self.dnf, self.delete, None, self.count, self.undo, spacing=6)
        chooser = row(self.sessions, new, rename, grow=self.sessions, spacing=6)
        holding(column(chooser, figures, last, self.notice, self.times, grow=self.times), self, 12)
