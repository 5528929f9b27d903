"""The guide for a cube that reports nothing: the person says when each move is made.

The cube is kept in the settings after every move, so that nothing can lose it.
"""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from gui.app import App
from gui.commands import Command, bind
from gui.navigation import Page
from gui.panels.guide import GuideView
from gui.panels.recap import Recap
from gui.settings import Ordinary
from gui.theme import WIDE
from gui.widgets.basics import Line, button, label, more_button
from gui.widgets.confetti import Confetti
from gui.widgets.layouts import OneOf, column, holding, keeping_room, row, sized
from gui.widgets.stage import Stage, beside
from gui.work import Latest
from smartcube.activities.base import WrittenPlan
from smartcube.activities.guided import PlanRequest
from smartcube.cube import Cube
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Options, Plan

_TURN_MS = 320


class OrdinaryCube(QWidget):
    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._work = app, Latest(self)
        self._shown: Ordinary | None = None
        self._guide: Guide | None = None
        self.stage = Stage()
        self.guide = GuideView(self.stage, app.go)
        self.recap = Recap(app, "Another cube", app.menus[Command.ORDINARY].trigger)
        self._waiting = holding(column(None, Line("Finding the steps…", "title"), None))
        self._confetti, self._cards = Confetti(self.stage), OneOf()
        self.back = button("Back", partial(self._go, -1), icon="arrow-left")
        self.next = keeping_room(button("Next", partial(self._go, 1), True, "arrow-right"))
        self.next.setToolTip("Space, or →")
        bind(self, Command.PREVIOUS_MOVE, self.back.click)
        bind(self, Command.NEXT_MOVE, self.next.click)
        bind(self, Command.PLAY, self.next.click)
        menu = QMenu(self)
        menu.addAction("My cube looks different…", self._correct)
        menu.addAction(app.menus[Command.ORDINARY])
        menu.addAction("Put this cube away", app.put_ordinary_away)
        menu.addAction("Style and grip…", lambda: app.go(Page.SETTINGS))
        self._heading = label(role="heading")
        headings = self._heading, self.guide.header, more_button(menu), None
        self.header = holding(row(*headings, spacing=WIDE))
        buttons = row(None, self.back, sized(self.next, width=180), None)
        holding(beside(column(self.stage, buttons, grow=self.stage), self._cards), self)
        app.settings.changed.connect(self._show_kept)

    def solve(self, cube: Cube) -> None:
        self._work.cancel()
        self._app.settings.choose(ordinary=Ordinary.of(cube, self._wanted_options().frame))

    def showEvent(self, event: QShowEvent) -> None:
        self._show_kept()

    def _wanted_options(self) -> Options:
        return self._app.settings.current.options_for(Page.SOLVE)

    def _keep(self, plan: Plan, options: Options) -> None:
        self._app.settings.choose(ordinary=Ordinary(WrittenPlan.of(plan), options=options))

    def _go(self, by: int) -> None:
        self._work.cancel()  # That plan would be for the cube before this move.
        if kept := self._app.settings.current.ordinary:
            self._app.settings.choose(ordinary=replace(kept, made=kept.made + by))

    def _correct(self) -> None:
        if self._guide:
            self._app.enter_cube(self._guide.cube, self.solve)

    def _show_kept(self) -> None:
        kept = self._app.settings.current.ordinary
        if kept is None or not self.isVisible():
            self._work.cancel()
            return
        if kept != self._shown:
            before, self._guide, self._shown = self._guide, kept.guide(), kept
            self._draw(before, self._guide, kept)
        guide = self._guide
        assert guide, "It is made with what is shown"
        is_outdated = kept.options != self._wanted_options()
        if is_outdated and not guide.cube.is_solved and not self._work.running:
            self._plan(guide.cube)

    def _plan(self, cube: Cube) -> None:
        from smartcube.runtime.background import planner
        from smartcube.storage.sheets.store import own_if_readable

        options = self._wanted_options()
        request, keep = PlanRequest(cube, options), partial(self._keep, options=options)
        self._work.run(lambda: planner().submit(request.plan, own_if_readable).result(), keep)

    def _draw(self, before: Guide | None, guide: Guide, kept: Ordinary) -> None:
        letters = self._wanted_options().scheme
        self.guide.show_guide(None if guide.done else guide, letters)
        moves = before.moves_to_advance if before and before.advanced().cube == guide.cube else ()
        if before and moves:
            self.stage.play(before.cube, moves, before.frame, _TURN_MS)
        else:
            self.stage.set_state(guide.cube, guide.frame)
        is_solved = guide.done and guide.cube.is_solved
        self.back.setEnabled(kept.made > 0)
        self.next.setEnabled(not guide.done)
        self.next.setVisible(not guide.done)
        self.guide.header.setVisible(not guide.done)
        self._heading.setVisible(guide.done)
        self._heading.setText("Well done" if is_solved else "Your cube")
        if is_solved:
            self.recap.show_steps(tuple(guide.plan.each_step()))
            if moves:
                self._confetti.throw()
        self._cards.show_only(
            self.recap if is_solved else self._waiting if guide.done else self.guide
        )
