"""Review's first view: the solves of the session in use, beside the one that is chosen."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from gui.app import App
from gui.library import LiveQuery
from gui.navigation import ExportSolves, ImportSolves, Page
from gui.pages.review.detail import SolveDetail
from gui.pages.review.files import Files
from gui.pages.review.overview import Overview, Selection, read_overview
from gui.pages.review.solve_list import SolveList
from gui.panels.sessions import SessionPill
from gui.theme import WIDE
from gui.widgets.basics import Empty, button, more_button, pill
from gui.widgets.layouts import OneOf, holding, row
from smartcube.errors import SmartcubeError
from smartcube.solves.solve import Solve
from smartcube.storage.library import Library, edits
from smartcube.storage.library.edits import Change

_FIRST_STEPS = (
    "Each solve that you time is kept here, and plays again move by move.\n"
    "Or bring your times from csTimer, Cubeast, Twisty Timer or acubemy."
)


class SolvesView(OneOf):
    def __init__(self, app: App, files: Files) -> None:
        super().__init__()
        self._app, self._files = app, files
        self._wanted = Selection()
        self.overview: Overview | None = None
        self.list, self.detail = SolveList(app.library), SolveDetail(app)
        self._listing = holding(row(self.list, self.detail, grow=self.detail, spacing=WIDE))
        start = button("Time a solve", partial(app.go, Page.TIMER), primary=True)
        self._import = button("Import solves…", partial(app.go, ImportSolves()))
        self.empty = Empty("timer", "", "", start, self._import)
        self._query = LiveQuery(self, app.library, self._ask, self._show, self._fail)
        again = button("Try again", self._query.refresh, primary=True)
        self.failure = Empty("warning", "Your solves cannot be shown", "", again)
        self.header = self._header()
        self.list.current_changed.connect(self._show_current)
        app.library.changed.connect(self._follow)

    def show_solve(self, solve_id: int) -> None:
        """Its session is put in use, unless every session is listed."""
        self.list.wanted = solve_id
        self._app.library.query(partial(_find, solve_id), self._turn_to)

    def show_imported(self, solve_id: int) -> None:
        """A file has sessions of its own, and new solves still go where they did."""
        self.list.wanted = solve_id
        self._app.library.query(partial(_find, solve_id), partial(self._turn_to, lists_all=True))

    def show_example(self, solve_id: int, step: str) -> None:
        """It plays that step. Looking at an example changes no session."""

        def turn_to(found: tuple[Solve, bool]) -> None:
            self._turn_to(found, lists_all=not found[1])
            self.detail.play_once_shown(solve_id, step)

        self.list.wanted = solve_id
        self._app.library.query(partial(_find, solve_id), turn_to)

    def _header(self) -> QWidget:
        app, files = self._app, self._files
        self.sessions, self._events, only, menu = SessionPill(app), *(QMenu(self) for _ in range(3))
        only.addAction("Only the session in use", partial(self._choose, is_all=False, event=None))
        self._all, self.event_pill = pill("All sessions", only), pill("", self._events)
        self.event_pill.setAccessibleName("Event")
        menu.addAction("List all sessions", partial(self._choose, is_all=True, event=None))
        menu.addSeparator()
        menu.addAction("Import…", partial(app.go, ImportSolves()))
        menu.addAction("Import one session of a file…", files.import_one_session)
        self._export = menu.addAction("Export this session…", self._export_session)
        menu.addAction("Export all sessions…", partial(app.go, ExportSolves()))
        more = more_button(menu)
        more.setAccessibleName("Import and export")
        header = holding(row(self.sessions, self._all, self.event_pill, more, None))
        for each in self._all, self.event_pill:
            each.hide()
        return header

    def _choose(self, **changes: Any) -> None:
        self._wanted = self._wanted._replace(**changes)
        self._query.refresh()

    def _ask(self) -> Callable[[Library], Overview]:
        return partial(read_overview, self._wanted._replace(demo=self._app.live.is_demo))

    def _turn_to(self, found: tuple[Solve, bool], lists_all: bool = False) -> None:
        solve, is_in_use = found
        if solve.demo != self._app.live.is_demo:
            if solve.demo:
                self._app.told.emit("The demo's solves are listed only while it runs.")
                return
            self._app.live.stop()
        is_all = lists_all or self._wanted.is_all
        if solve.session_id and not (is_in_use or is_all):
            self._app.library.edit(edits.use_session, solve.session_id)
        self._choose(event=solve.event, is_all=is_all)

    def _follow(self, change: Change) -> None:
        """A solve that is new, or is brought back, is shown."""
        if solve_id := change.restored_id or change.saved_id:
            self.list.wanted = solve_id
            if change.saved_id:
                self._choose(event=None, is_all=None)

    def _show(self, overview: Overview) -> None:
        before, self.overview = self.overview, overview
        history, is_demo = overview.history, overview.in_use.demo
        self.sessions.setVisible(not overview.is_all)
        self._all.setVisible(overview.is_all)
        self.event_pill.setVisible(len(overview.events) > 1)
        self.event_pill.setText(history.event.capitalize())
        if not before or before.events != overview.events:
            self._events.clear()
            for event in overview.events:
                self._events.addAction(event.capitalize(), partial(self._choose, event=event))
        self._export.setEnabled(bool(history.ids) and not (is_demo or overview.is_all))
        self._import.setVisible(not is_demo)
        if any(overview.sessions.values()):
            self.empty.say("No solves in this session yet", "Your other sessions are above.")
        elif is_demo:
            self.empty.say("No demo solves yet", "They are kept apart from your own.")
        else:
            self.empty.say("No solves yet", _FIRST_STEPS)
        was_listing = self.current is self._listing
        self.list.show_overview(overview)
        self.show_only(self._listing if history.ids else self.empty)
        if history.ids and not was_listing:
            self.list.view.setFocus()

    def _show_current(self) -> None:
        if (solve_id := self.list.current_id) is not None:
            self.detail.show_solve(solve_id, self.list.model.standing(self.list.row))

    def _fail(self, error: Exception) -> None:
        if self.current is not self._listing and isinstance(error, SmartcubeError):
            self.failure.advice.setText(str(error))
            self.show_only(self.failure)
        else:
            self._app.library.failed.emit(error)

    def _export_session(self) -> None:
        if self.overview:
            self._files.export(self.overview.in_use.name)


def _find(solve_id: int, library: Library) -> tuple[Solve, bool]:
    """The solve, and whether its session is the one in use."""
    solve = library.get(solve_id)
    return solve, solve.session_id == library.current_session(demo=solve.demo).id
