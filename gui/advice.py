"""The ranking of what to work on, kept up to date for a page, and the button of a piece of it."""

from collections.abc import Callable, Generator, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from gui.app import App
from gui.navigation import Drill, Errand, Page, ShowExamples
from gui.work import Latest
from smartcube.analysis.advice.ranking import Ranking
from smartcube.analysis.advice.result import Advice, AdviceKind
from smartcube.solver.plan import Options
from smartcube.solves.solve import Event
from smartcube.storage.library import Library
from smartcube.storage.library.edits import Change, Topic


def button_for(advice: Advice) -> tuple[str, Errand]:
    """Its text, and where it leads."""
    if not advice.cases:
        return "See examples", ShowExamples(advice.headline, advice.examples)
    is_new, keys = advice.kind is AdviceKind.LOOKS, (case.key for case in advice.cases)
    text = f"{'Learn' if is_new else 'Drill'} {'them' if advice.cases[1:] else 'it'}"
    return text, Drill(*keys, is_new=is_new)


class LiveRankings(QObject):
    """Shows each event's ranking, of all sessions, when its owner appears or solves change."""

    def __init__(
        self,
        owner: QWidget,
        app: App,
        events: Callable[[], Sequence[Event]],
        show: Callable[[list[Ranking]], object],
    ) -> None:
        super().__init__(owner)
        self._owner, self._app, self._events, self._show = owner, app, events, show
        self._work = Latest(self)
        owner.installEventFilter(self)
        app.library.changed.connect(self._follow)

    @property
    def is_busy(self) -> bool:
        return self._work.running

    def refresh(self) -> None:
        if self._owner.isVisible():
            options = self._app.settings.current.options_for(Page.REVIEW)
            work = partial(_rank, self._events(), self._app.live.is_demo, options)
            # The page's own queries say what is wrong with a library.
            self._work.run(partial(self._app.library.steps, work), self._show, lambda _: None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self.refresh()
        elif event.type() == QEvent.Type.Hide:
            self._work.cancel()
        return False

    def _follow(self, change: Change) -> None:
        if change.topic is Topic.SOLVES:
            self.refresh()


def _rank(
    events: Sequence[Event], demo: bool, options: Options, library: Library
) -> Generator[object, None, list[Ranking]]:
    from smartcube.runtime.survey import rankings  # It is slow to load, and so off Qt's thread.
    from smartcube.storage.analyses import Span

    return rankings(library, [Span(None, event, demo) for event in events], options)
