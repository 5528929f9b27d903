"""The coached solve: a scramble, then verdicts and hints, and then how the hints have fallen."""

from PySide6.QtWidgets import QStackedWidget

from gui.panels.advice import Advice
from gui.panels.base import Headline, Panel, PanelContext
from gui.panels.clock import Clock
from gui.panels.guide import GuidePanel
from gui.panels.guided import REST, has_strayed, scrambling_headline
from gui.panels.hints_chart import HintsChart
from gui.solve.guide_display import GuideDisplay
from gui.widgets.basics import button, card, label
from gui.widgets.layouts import column, holding, row
from smartcube.activities.attempt import Scrambling
from smartcube.activities.coached import CoachedScene
from smartcube.activities.round import NewScramble
from smartcube.cube.words import counted
from smartcube.session.view import View
from smartcube.tracking.tracker import Sync

_SOLVE = (
    "Solve it yourself",
    "Any commutator that helps will do. Each hint tells you a little more.",
)
_METHOD = """Corners first, and then edges. For each step:

1. Pick an unsolved piece, and see where it belongs.
2. See where the piece in its way belongs.
3. Find the interchange, with a setup if need be.
4. Find the insertion.
5. Decide which goes first. Make both, and undo both."""


class CoachedPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.headline, self.clock = Headline(), Clock(context, size=1.9)
        holding(row(self.headline, self.clock, grow=self.headline), self.banner)
        self.guide, self.advice, self.hints = GuidePanel(), Advice(self), HintsChart()
        self._display = GuideDisplay(context.cube, self.guide)
        self.title, self.summary = label(role="title", wrap=True), label(wrap=True)
        self.next = button("Next scramble", lambda: context.send(NewScramble()), primary=True)
        words = column(self.title, self.summary, self.hints, None, row(self.next, None))
        self._message = holding(words, card(), 16)
        self._working = holding(column(self.advice), card(), 14)
        self._cards = QStackedWidget()
        for each in (self._message, self.guide, self._working):
            self._cards.addWidget(each)
        holding(column(self._cards), self)
        self.watch_progress(self._show_hints)
        self._show_hints()

    def show_view(self, view: View) -> None:
        scene = view.scene
        assert isinstance(scene, CoachedScene)
        self.clock.setVisible(self.context.settings.current.shows_clock)
        self.clock.show_round(scene, view.last_solve)
        self.headline.say(*scrambling_headline(scene) or _SOLVE)
        guide = None if scene.is_mixing and has_strayed(scene) else scene.guide
        self._display.show(guide, sure=view.sync is Sync.SYNCED)
        if guide:
            self._cards.setCurrentWidget(self.guide)
        elif scene.ready and scene.coaching:
            self.advice.show_work(scene.coaching, _METHOD)
            self._cards.setCurrentWidget(self._working)
        else:
            self.advice.unmark()
            self._say(scene, view)
            self._cards.setCurrentWidget(self._message)

    def leave(self) -> None:
        self._display.show(None)
        self.advice.unmark()

    def _say(self, scene: CoachedScene, view: View) -> None:
        waits = isinstance(scene.phase, Scrambling) and scene.phase.waits
        if waits and (solved := scene.coaching):
            title = "Solved" if solved.hints_used else "Solved, all by yourself"
            hints = counted(solved.hints_used, "hint") if solved.hints_used else "no hint"
            summary = f"It took {counted(solved.steps, 'step')}, with {hints}."
        elif scene.guide or not view.settings.scrambles:
            title, summary = "Mix it up your own way", REST
        else:
            title, summary = "Finding a scramble…", "The first one takes a few seconds."
        self.title.setText(title)
        self.summary.setText(summary)
        self.next.setVisible(waits and self.context.controls is not None)

    def _show_hints(self) -> None:
        self.hints.show_solves(self.progress.coached if self.progress else ())
