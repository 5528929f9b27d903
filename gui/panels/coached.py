"""The coached solve: a scramble, then verdicts and hints, and then how the hints have fallen."""

from functools import partial

from PySide6.QtWidgets import QMenu

from gui.commands import ROUND_COMMANDS, Command
from gui.navigation import Page, SolveOrdinary
from gui.panels.base import Panel, PanelContext
from gui.panels.clock import Clock
from gui.panels.guide import GuideView
from gui.panels.guided import REST, about_scramble, is_mixing_own_way
from gui.panels.hints_chart import HintsChart
from gui.panels.instruction import InstructionView
from gui.panels.turn_pad import TurnPad
from gui.settings import Ordinary
from gui.theme import WIDE
from gui.widgets.basics import Line, button, label, link, more_button
from gui.widgets.confetti import Confetti
from gui.widgets.dashes import Dashes
from gui.widgets.layouts import OneOf, column, holding, row, sized
from smartcube.activities.attempt import Scrambling
from smartcube.activities.base import AskForHint
from smartcube.activities.coached import CoachedScene
from smartcube.activities.position import CarryOn
from smartcube.activities.round import NewScramble
from smartcube.cube import Cube
from smartcube.cube.alg import cancel
from smartcube.cube.pieces import pieces_moved
from smartcube.cube.words import counted, grip_words
from smartcube.session.view import View
from smartcube.tracking.tracker import Sync
from smartcube.training.coach import Coaching

_METHOD = "Corners first, and then edges. Any commutator that helps will do."
_BY_WORD = "Ask for hints until you see the step. Make it on your own cube, and then say so."
_PIECES = 20


class CoachedPanel(Panel):
    has_own_keys = True

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self._is_cheering = False
        self._cheered: Coaching | None = None
        """The solve from which the person has gone on."""
        self._coaching: Coaching | None = None
        self._coming: Cube | None = None
        """What an ordinary cube's step leads to, until the screen has caught up."""
        live = context.app.live
        self.guide, self.hints, self.left = GuideView(context.stage), HintsChart(), Dashes()
        self.hint, self.held = self.link_for(AskForHint, "Hint", "lightbulb"), Line(size="small")
        self.step = button("I made this step", self._take_step, primary=True)
        buttons = holding(column(row(self.step, self.hint, None, spacing=WIDE), self.held))
        more_ways = holding(column(self.link_for(CarryOn, icon="arrow-right")))
        self.told = InstructionView(context.stage, more_ways, buttons)
        self.pad, self.scramble = TurnPad(live), link("Make the moves for me", live.follow_guide)
        holding(column(row(None, self.scramble, None), self.pad, spacing=0), self.footer)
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
        headings = (
            label("The coach", "heading"),
            self.guide.dashes,
            self.left,
            more,
            None,
            self.clock,
        )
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
        if scene.scramble and self.context.is_live:
            self.context.app.live.ordinary = None  # Only the screen's cube may be scrambled.
        work = scene.coaching if scene.ready and not guide else None
        self.left.setVisible(work is not None)
        self.scramble.setVisible(bool(guide and guide.upcoming))
        self.pad.show_work(work)
        if guide:
            self._cards.show_only(self.guide)
        elif work:
            self._show_work(work)
            self._cards.show_only(self.told)
        else:
            self.context.stage.mark()
            self._say(scene, view)
            self._cards.show_only(self._message)

    def undo(self) -> None:
        self.pad.undo.click()

    def leave(self) -> None:
        self._coming = None
        self.guide.show_guide(None)

    def _show_work(self, work: Coaching) -> None:
        told = work.instruction
        if self.context.stage.turnable:  # Whoever holds the cube can look round it.
            told = told._replace(marks=told.marks._replace(revealed=work.unsolved))
        ordinary = self.context.app.live.ordinary if self.context.is_live else None
        task = f"{work.what_is_left} {_BY_WORD if ordinary else _METHOD}"
        self.told.show_instruction(told._replace(task=task), work.verdict)
        self.left.show_progress(_PIECES - pieces_moved(work.start.stickers), _PIECES)
        self.hint.setEnabled(work.has_more_hints)
        used = f" {counted(work.hints_used, 'hint')} so far." if work.hints_used else ""
        self.held.setText(grip_words(work.frame) + used)
        self._coming = None if self._coming == work.cube else self._coming
        # The step is known from a hint, or else the person has made it on the screen too.
        is_ahead = not work.made and work.cube != ordinary
        self.step.setEnabled(bool(work.moves_left or is_ahead) and self._coming is None)
        self.step.setVisible(ordinary is not None)

    def _take_step(self) -> None:
        """Only the person's word changes the ordinary cube that is kept."""
        work, app, before = self._coaching, self.context.app, self.context.app.live.ordinary
        assert work and before, "The button shows only while there are both"
        moves = cancel(work.moves_left)
        cube = self._coming = app.live.ordinary = work.cube.after(moves, work.frame)
        app.settings.choose(ordinary=Ordinary.of(cube, work.grip))
        for move in moves:
            app.live.turn(move)
        app.told_with_undo.emit("Your cube is one step further.", partial(self._go_back_to, before))

    def _go_back_to(self, cube: Cube) -> None:
        app, self._coming = self.context.app, None
        if not app.live.has_cube:
            app.live.stop()
            app.settings.choose(ordinary=Ordinary.of(cube, app.settings.current.frame))
            app.begin(Page.LEARN, start=cube)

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
