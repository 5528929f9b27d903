"""The guide for a cube that reports nothing: the person says when each move is made."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from gui import work
from gui.commands import Command, bind
from gui.cube.editor import StickerEditor
from gui.cube.view import CubeView
from gui.layouts import column, holding, row
from gui.settings import SettingsStore
from gui.solve.guide_display import GuideDisplay
from gui.solve.guide_panel import GuidePanel
from gui.solve.panels.base import Headline
from gui.solve.recap import Recap
from gui.solve.screen import SIDE_WIDTH
from gui.theme import button, on_theme_change, px
from smartcube.activities.guided import PlanRequest
from smartcube.cube import Cube
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Plan
from smartcube.storage.sheets.store import own_if_readable


class OrdinaryCube(QWidget):
    began = Signal()
    closed = Signal()

    def __init__(self, settings: SettingsStore, explore: Callable[[str], object]) -> None:
        super().__init__()
        self._settings = settings
        self._guides: list[Guide] = []
        """As it was before each move so far, and as it is now."""
        self._job: work.Job | None = None
        self.headline, self.cube, self.guide = Headline(), CubeView(), GuidePanel()
        self._display = GuideDisplay(self.cube, self.guide)
        self.recap = Recap(explore, button("Solve another", self.ask_for_colours, primary=True))
        self.back, self.next = button("Back", self._go_back), button("Next", self._go_on, True)
        self._cards = QStackedWidget()
        self._cards.addWidget(self.guide)
        self._cards.addWidget(self.recap)
        bind(self, Command.PREVIOUS_TURN, self.back.click)
        bind(self, Command.NEXT_TURN, self.next.click)
        bind(self, Command.PLAY, self.next.click)
        differs = button("My cube looks different…", self._correct)
        ways_out = row(button("Close", self.closed.emit), differs, None)
        main = column(self.headline, self.cube, ways_out, grow=self.cube)
        self._side = holding(column(self._cards, row(self.back, self.next, grow=self.next)))
        holding(row(main, self._side, grow=main, spacing=16), self, 10)
        self._resize()
        on_theme_change(self, self._resize)

    def ask_for_colours(self, cube: Cube | None = None) -> None:
        editor = StickerEditor(cube, self.window())
        editor.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        editor.accepted.connect(lambda: self.solve(editor.cube))
        editor.open()

    def solve(self, cube: Cube) -> None:
        options = self._settings.current.session.options

        def make_plan() -> Plan:
            return PlanRequest(cube, options).plan(own_if_readable)

        if self._job:
            self._job.cancel()
        self._job = work.run(make_plan, self, on_result=self._begin)

    def _begin(self, plan: Plan) -> None:
        self._guides = [Guide.start(plan)]
        self._draw()
        self.began.emit()

    def _correct(self) -> None:
        self.ask_for_colours(self._guides[-1].cube)

    def _go_on(self) -> None:
        self._guides.append(self._guides[-1].advanced())
        self._draw()

    def _go_back(self) -> None:
        self._guides.pop()
        self._draw()

    def _draw(self) -> None:
        guide = self._guides[-1]
        self._display.show_with_cube(guide, self._settings.current.session.options.scheme)
        self.recap.show_steps(guide.plan.steps)
        self._cards.setCurrentWidget(self.recap if guide.done else self.guide)
        self.back.setEnabled(len(self._guides) > 1)
        self.next.setEnabled(not guide.done)
        prompt = "Make the move shown, and then press Next or the space bar."
        self.headline.say(*(("Well done", "") if guide.done else ("Your cube", prompt)))

    def _resize(self) -> None:
        self._side.setFixedWidth(px(SIDE_WIDTH))
