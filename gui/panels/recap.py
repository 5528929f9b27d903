"""The end of a guided solve: a cheer, the steps as small pictures, and one way on."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from gui.app import App
from gui.library import LiveQuery
from gui.navigation import Explore, Page
from gui.theme import GAP, TIGHT, WIDE, px
from gui.widgets.basics import CardButton, Line, button, centred, label, link
from gui.widgets.layouts import column, holding, row, scrolling, shared, sized
from gui.widgets.pictures import CubePicture, viewpoint_showing
from smartcube.cube.alg import stm
from smartcube.cube.marks import Marks
from smartcube.cube.words import counted
from smartcube.solver.explain import KINDS, explain, in_letters
from smartcube.solver.plan import Kind, Plan
from smartcube.storage.library import Library
from smartcube.storage.progress import Logbook

_COLUMNS, _CARD_HEIGHT = 5, 112


class Recap(QWidget):
    def __init__(
        self, app: App, again: str, go_again: Callable[[], object], *more: QWidget
    ) -> None:
        """The way on is the course for whoever has not begun it, and otherwise `again`."""
        super().__init__()
        self._app = app
        self._steps: Sequence[Plan] | None = None
        self.summary = label(role="muted", wrap=True)
        self.cards: list[CardButton] = []
        self._grid = QGridLayout()
        self._area = scrolling(column(self._grid, None))
        self._area.setAccessibleName("Steps of the solve")
        self.course = button("Learn to do it yourself", partial(app.go, Page.LEARN), primary=True)
        self._again, self._again_link = button(again, go_again, primary=True), link(again, go_again)
        ways = row(self.course, self._again, None, self._again_link, *more)
        self.ways = holding(ways)
        words = column(Line("Solved!", "display"), self.summary, spacing=TIGHT)
        holding(
            shared(column(None, words, self._area, self.ways, None, spacing=WIDE), 1, 0, 1000), self
        )
        self._offer(False)
        LiveQuery(self, app.library, lambda: _has_begun_course, self._offer)

    def show_steps(self, steps: Sequence[Plan]) -> None:
        """Each is a plan of one step."""
        if steps == self._steps:
            return
        self._steps = steps
        moves = counted(sum(stm(step.moves) for step in steps), "move")
        told = f"{counted(len(steps), 'step')}, {moves}. Click one to see why it works."
        self.summary.setText(told if steps else "You did it your own way.")
        for old in self.cards:
            old.hide()
            old.deleteLater()
        # "Pairs" means nothing to a newcomer, and is the kind of nearly every step of theirs.
        are_named = all(alone.steps[0].kind is not Kind.PAIRS for alone in steps)
        self.cards = [self._card(number, step, are_named) for number, step in enumerate(steps, 1)]
        self._grid.setSpacing(px(GAP))
        for at, each in enumerate(self.cards):
            self._grid.addWidget(each, *divmod(at, _COLUMNS))
        for at in range(_COLUMNS):
            self._grid.setColumnStretch(at, int(at < max(len(steps), _COLUMNS - 1)))
        rows = -(-len(steps) // _COLUMNS)
        self._area.setMaximumHeight(rows * (px(_CARD_HEIGHT) + px(GAP)))

    def _card(self, number: int, alone: Plan, is_named: bool) -> CardButton:
        picture, [step] = CubePicture(), alone.steps
        moved = explain(step).stickers
        marks = Marks(coloured=moved or None)
        picture.show_cube(alone.start.picture(alone.frame), marks, viewpoint_showing(moved))
        name = in_letters(step) if step.label and " " not in step.label else step.kind.capitalize()
        caption = f"{number}. {name}" if is_named else f"Step {number}"
        inside = column(picture, centred(Line(caption, "small")), spacing=0)
        explore = partial(self._app.go, Explore.step(alone))
        made = CardButton(f"Step {number}: {KINDS[step.kind].name}", inside, explore, margin=8)
        return sized(made, height=_CARD_HEIGHT)

    def _offer(self, has_begun_course: bool) -> None:
        self._again.setVisible(has_begun_course)
        for way in (self.course, self._again_link):
            way.setVisible(not has_begun_course)


def _has_begun_course(library: Library) -> bool:
    return bool(Logbook(library.database).passed())
