"""The coached solve: a scramble, then verdicts and hints, and then how the hints have fallen."""

from PySide6.QtWidgets import QMenu

from gui.commands import ROUND_COMMANDS, Command
from gui.cube.marks import Marks
from gui.navigation import Page, SolveOrdinary
from gui.panels.advice import Advice
from gui.panels.base import Panel, PanelContext
from gui.panels.clock import Clock
from gui.panels.guide import GuideView
from gui.panels.guided import REST, about_scramble, is_mixing_own_way
from gui.panels.hints_chart import HintsChart
from gui.theme import WIDE
from gui.widgets.basics import Line, button, label, more_button
from gui.widgets.confetti import Confetti
from gui.widgets.layouts import OneOf, column, holding, row, sized
from smartcube.activities.attempt import Scrambling
from smartcube.activities.coached import CoachedScene
from smartcube.activities.round import NewScramble
from smartcube.cube.words import counted
from smartcube.session.view import View
from smartcube.tracking.tracker import Sync
from smartcube.training.coach import Coaching

_TASK = "Solve it yourself. Any commutator that helps will do. Each hint tells you a little more."
_METHOD = """Corners first, and then edges. For each step:

1. Pick an unsolved piece, and see where it belongs.
2. See where the piece in its way belongs.
3. Find the interchange, with a setup if need be.
4. Find the insertion.
5. Decide which goes first. Make both, and undo both."""


class CoachedPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self._is_cheering = False
        self._cheered: Coaching | None = None
        """The solve from which the person has gone on."""
        self._coaching: Coaching | None = None
        self.guide, self.advice, self.hints = GuideView(context.stage), Advice(self), HintsChart()
        self.clock = sized(Clock(context, pixels=21), width=100)
        self.title, self.summary = Line(size="title"), label(role="muted", wrap=True)
        self.next = button("Go again", self._go_again, primary=True)
        words = column(self.title, self.summary)
        parts = None, words, self.hints, row(self.next, None), None
        self._message = holding(column(*parts, spacing=WIDE))
        self._confetti, self._cards = Confetti(context.stage), OneOf()
        menu = QMenu(self)
        menu.addActions([context.app.menus[each] for each in (*ROUND_COMMANDS, Command.MATCH)])
        menu.addAction("Guide me from here", self._hand_to_guide)
        more = more_button(menu)
        headings = label("The coach", "heading"), self.guide.dashes, more, None, self.clock
        holding(row(*headings, spacing=WIDE), self.banner)
        holding(column(self._cards), self)
        more.setVisible(context.is_live)
        self.watch_progress(self._show_hints)

    def show_view(self, view: View) -> None:
        scene = view.scene
        assert isinstance(scene, CoachedScene)
        self.clock.setVisible(self.context.settings.shows_clock)
        self.clock.show_round(scene, view.last_solve)
        self._cheer_if_solved(scene, view)
        guide = None if self._is_cheering or is_mixing_own_way(scene) else scene.guide
        self.guide.show_guide(guide, sure=view.sync is Sync.SYNCED, about=about_scramble(scene))
        self.guide.dashes.setVisible(guide is not None)
        if guide:
            self._cards.show_only(self.guide)
        elif scene.ready and (work := scene.coaching):
            # Whoever holds the cube can look round it.
            unsolved = work.cube.seen_from(work.frame).stickers.support
            marks = Marks(revealed=unsolved) if self.context.stage.turnable else Marks()
            self.advice.show_work(work, _TASK, _METHOD, marks)
            self._cards.show_only(self.advice)
        else:
            self.context.stage.mark()
            self._say(scene, view)
            self._cards.show_only(self._message)

    def leave(self) -> None:
        self.guide.show_guide(None)

    def _cheer_if_solved(self, scene: CoachedScene, view: View) -> None:
        """A round waits only after a whole solve, but a learner's last few steps count too."""
        work = self._coaching = scene.coaching
        if work and work.done and view.cube != work.cube:
            self._cheered = work
        waits = isinstance(scene.phase, Scrambling) and scene.phase.waits
        is_cheering = waits or bool(work and work.done and work is not self._cheered)
        if is_cheering and not self._is_cheering and self.context.is_live:
            self._confetti.throw()
        self._is_cheering = is_cheering

    def _go_again(self) -> None:
        self._cheered = self._coaching
        self.context.send(NewScramble())

    def _say(self, scene: CoachedScene, view: View) -> None:
        if self._is_cheering and (solved := scene.coaching):
            title = "Solved!" if solved.hints_used else "Solved, all by yourself!"
            hints = counted(solved.hints_used, "hint") if solved.hints_used else "no hint"
            summary = f"It took {counted(solved.steps, 'step')}, with {hints}."
        elif scene.guide or not view.settings.scrambles:
            title, summary = "Mix it up your own way", REST
        else:
            title, summary = "Finding a scramble…", "The first one takes a few seconds."
        self.title.setText(title)
        self.summary.setText(summary)
        self.next.setVisible(self._is_cheering and self.context.is_live)
        self._show_hints()

    def _show_hints(self) -> None:
        self.hints.show_solves(self.progress.coached if self.progress and self._is_cheering else ())

    def _hand_to_guide(self) -> None:
        """A cube on screen becomes the ordinary cube. Only this replaces the one that is kept."""
        app = self.context.app
        if app.live.has_cube:
            app.begin(Page.SOLVE)
        elif cube := app.live.view.cube:
            app.go(SolveOrdinary(cube))
