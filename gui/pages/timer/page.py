"""The Timer page: all three events, with a smart cube or with the space bar."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy

from gui.advice import LiveRankings
from gui.app import App, Screen
from gui.commands import Command
from gui.library import LiveQuery
from gui.navigation import Errand, Page, Retry, ShowSolve
from gui.pages.timer.by_hand import ByHand
from gui.pages.timer.last_solve import LastSolve, UnderWay
from gui.pages.timer.menu import TimerMenu
from gui.pages.timer.results import LISTED, Results
from gui.pages.timer.splits import Steps
from gui.pages.timer.with_cube import WithCube
from gui.panels.screen import InUse
from gui.panels.sessions import SessionPill
from gui.panels.timed import Said, about
from gui.theme import GAP, MARGIN, WIDE, keep_styled, px
from gui.widgets.basics import Segmented, link, more_button
from gui.widgets.layouts import OneOf, column, holding, row, shared, sized
from smartcube.activities.attempt import Ready
from smartcube.activities.base import Finished
from smartcube.cube.words import counted
from smartcube.session.messages import Effect
from smartcube.solver.scramble import Scrambled
from smartcube.solves.solve import Event, Solve
from smartcube.solves.text import format_time, joined
from smartcube.storage.library import Library, SolvesSummary, edits
from smartcube.storage.library.edits import Topic

_EVENTS = {event: event.capitalize() for event in Event}
_CUBE_SIZE, _RESULTS_WIDTH = 160, 290
_MEMO_HEIGHTS = 254, 290
"""In the smallest window, and with room to spare."""


class TimerPage(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._summary: SolvesSummary | None = None
        self._scrambled = Scrambled.WHOLE
        self._retry, self._advised_event = "", Event.TWO_HANDED
        self._stand_in: Event | None = None
        """The event, if the library cannot say."""
        self.events = Segmented("Event", _EVENTS, self._choose_event)
        self.sessions = SessionPill(app)
        self.by_hand, self.with_cube = ByHand(app), WithCube(app)
        self.last, self.under_way = LastSolve(app), UnderWay(app)
        self.steps = Steps(app.go)
        self.results = Results(lambda solve_id: app.go(ShowSolve(solve_id)))
        self.menu = TimerMenu(app, self.last, self._choose_scrambled, self)
        self._lay_out()
        self._query = LiveQuery(
            self,
            app.library,
            lambda: partial(_read, app.live.is_demo, app.settings.current.is_blindfold),
            self._show_summary,
            self._fail,
        )
        self._rankings = LiveRankings(
            self, app, lambda: [self._advised_event], lambda found: self.steps.show_ranking(*found)
        )
        app.live.changed.connect(self._show_live)
        app.settings.changed.connect(self._query.refresh)
        self.by_hand.ended.connect(self._show_ended)
        self.by_hand.watch.changed.connect(self._show)

    @property
    def chosen_event(self) -> Event | None:
        """None until the library has said which session is in use."""
        if self.app.settings.current.is_blindfold:
            return Event.BLINDFOLD
        return self._summary.session.event if self._summary else self._stand_in

    def take(self, errand: Errand) -> None:
        if isinstance(errand, Retry):
            self._retry, live = errand.scramble, self.app.live
            if errand.event and errand.event is not self.chosen_event:
                self._choose_event(errand.event)
            if live.has_cube and not live.runs_on(Page.TIMER):
                live.begin(Page.TIMER)
            self._show()

    def undo(self) -> None:
        self.app.library.undo(Topic.SOLVES)

    def showEvent(self, event: QShowEvent) -> None:
        self.app.live.claim(Page.TIMER)
        self._show()

    def _lay_out(self) -> None:
        more = more_button(self.menu)
        holding(row(self.events, self.sessions, more, None, spacing=GAP + 4), self.header)
        self._faces, self._buttons, self._details, self._cubes = OneOf(), OneOf(), OneOf(), OneOf()
        self._in_use = InUse(self.app, Page.TIMER, "Time my solves")
        connect = self.app.menus[Command.CONNECT].trigger
        self._hint = holding(column(None, link("Connect a smart cube for splits", connect)))
        cube = column(None, sized(self._cubes, _CUBE_SIZE, _CUBE_SIZE))
        self._after_dnf = holding(row(self.steps.memo.drill, None, self.last.cause))
        self._next = OneOf(self._after_dnf, self.steps.advice)
        words = column(self._details, self._next, grow=self._details, spacing=0)
        keep_styled(self._after_dnf, lambda: self._after_dnf.setContentsMargins(0, px(GAP), 0, 0))
        self._foot = holding(row(words, cube, grow=words, spacing=WIDE))
        self._foot.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._demo = holding(column(self.with_cube.demo_bar))
        self._column = column(self._faces, sized(self._buttons, height=42), None, self._foot)
        self._timer = holding(column(self._column, self._demo, grow=self._column))
        self._main = OneOf()
        results = sized(self.results, width=_RESULTS_WIDTH)
        holding(row(self._main, results, grow=self._main, spacing=MARGIN), self)
        keep_styled(self, self._share_room)

    def _share_room(self) -> None:
        """Only the event moves anything, so the clock stays where it is from solve to solve."""
        has_memo = self.chosen_event is Event.BLINDFOLD and self._faces.current is self.with_cube
        least, most = _MEMO_HEIGHTS if has_memo else (_CUBE_SIZE, _CUBE_SIZE)
        self._foot.setMinimumHeight(px(least))
        self._foot.setMaximumHeight(px(most))
        shared(self._column, 12 if has_memo else 3, 0, 1, 13)

    def _choose_event(self, event: Event) -> None:
        self.app.library.edit(edits.use_event, event, self.app.live.is_demo)
        self.app.settings.choose(is_blindfold=event is Event.BLINDFOLD)

    def _choose_scrambled(self, scrambled: Scrambled) -> None:
        self._scrambled = scrambled
        self._show()

    def _show_summary(self, summary: SolvesSummary | None) -> None:
        self._summary = summary
        if self.chosen_event is not self._advised_event:
            self._advised_event = self.chosen_event or Event.TWO_HANDED
            self._rankings.refresh()
        self.results.show_summary(summary, self.app.library.unsaved)
        self.last.show_summary(summary)
        self.menu.show_summary(summary, self.chosen_event is Event.BLINDFOLD)
        self.events.show_value(self.chosen_event)
        self._show()

    def _fail(self, error: Exception) -> None:
        """The clock works without the library, and solves that wait for it are still listed."""
        self._stand_in = Event.TWO_HANDED
        self._show_summary(self._summary)
        self.app.library.failed.emit(error)

    def _show_live(self, effects: Sequence[Effect]) -> None:
        for effect in effects:
            if isinstance(effect, Finished) and self.isVisible():
                self.last.show_ended(effect.solve)
        self._show()

    def _show_ended(self, solve: Solve) -> None:
        self.last.show_ended(solve)
        self._show()

    def _show(self) -> None:
        if not self.isVisible():
            return
        live, by_hand = self.app.live, self.by_hand
        # A cube that connects in the middle of a solve by hand waits for its end.
        is_live = live.has_cube and not by_hand.watch.is_active
        if is_live and not live.runs_on(Page.TIMER):
            self._main.show_only(self._in_use)
            return
        timer = self.with_cube if is_live else by_hand
        self._faces.show_only(timer)
        self._cubes.show_only(timer.stage)
        self._demo.setVisible(is_live and live.is_simulated)
        self._main.show_only(self._timer)
        self._share_room()
        if event := self.chosen_event:
            timer.choose(event, self._scrambled if event is Event.BLINDFOLD else Scrambled.WHOLE)
            if retry := self._retry:
                self._retry = ""
                timer.offer(retry)
        if timer.face:
            timer.face.show_last(self.last.solve, self._news())
        self._show_below(is_live)

    def _show_below(self, is_live: bool) -> None:
        scene, solve = self.with_cube.scene if is_live else None, self.last.solve
        is_busy = bool(scene.ready) if scene else self.by_hand.watch.is_active
        is_running = is_busy and not (scene and isinstance(scene.phase, Ready))
        for choice in self.events, self.sessions:  # A solve is saved with what these say.
            choice.setEnabled(not is_running)
        self.under_way.show_scene(scene)
        self._buttons.show_only(self.under_way if is_busy or not solve else self.last)
        options = self.app.settings.current.options_for(Page.TIMER)
        self.steps.show_solve(None if is_busy else solve, options)
        has_failed = solve is not None and solve.is_blindfold_dnf and not is_busy
        self._next.show_only(self._after_dnf if has_failed else self.steps.advice)
        has_steps = is_live or is_busy or bool(solve and solve.turns)
        self._details.show_only(self.steps if has_steps else self._hint)

    def _news(self) -> Said:
        if unsaved := self.app.library.unsaved:
            waiting = counted(len(unsaved), "solve")
            return Said(f"{waiting} not saved yet. Nothing is lost: the app keeps trying.", "error")
        summary = self._summary
        if not (summary and summary.new_bests and summary.latest[-1][1] is self.last.solve):
            return Said()
        beaten = ", ".join(f"{name} {format_time(ms)}" for name, ms in summary.new_bests.items())
        facts = about(self.last.solve).text, f"New best of this session: {beaten}"
        return Said(joined(*facts), "good")


def _read(is_demo: bool, is_blindfold: bool, library: Library) -> SolvesSummary:
    event = Event.BLINDFOLD if is_blindfold else None
    return library.summary(event=event, demo=is_demo, latest=LISTED)
