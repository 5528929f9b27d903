"""Free play: the live cube's cycles, in type that a room can read."""

from PySide6.QtWidgets import QCheckBox

from gui.panels.base import Panel, PanelContext
from gui.theme import TIGHT, WIDE
from gui.widgets.basics import Line, card, label, link, set_tone
from gui.widgets.layouts import column, holding, row, scrolling
from smartcube.cube import SOLVED, Cube
from smartcube.cube.marks import Marks
from smartcube.session.view import View

_KEY = "Each piece has moved to the next place in its bracket. UFR is up, front, right."
_TWISTS = "↻ and ↺ mean that a cycle also twists its corners."
_MOST_RINGED = 24
"""Stickers. When more than this have moved, rings would tell nothing."""


class FreePlayPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self._view, self._origin = View(), SOLVED
        holding(row(label("Free play", "heading"), None), self.banner)
        self.order, self.parity = Line(size="display"), Line()
        set_tone(self.parity, "muted")
        self.corners, self.edges = (label(role="title", wrap=True) for _ in range(2))
        self.corners.setToolTip(_TWISTS)
        self.corners_only, self.from_here = QCheckBox("Corners alone"), QCheckBox("Count from here")
        self.corners_only.toggled.connect(self._draw)
        self.from_here.toggled.connect(self._count_from_here)
        self.from_here.setToolTip("Show what the turns from now on do, as if it were solved")
        corners = column(label("Corners", "muted"), self.corners, spacing=TIGHT)
        self._edges = holding(column(label("Edges", "muted"), self.edges, spacing=TIGHT))
        cycles = scrolling(column(corners, self._edges, None, spacing=WIDE))
        cycles.setAccessibleName("Cycles")
        panel = card(column(cycles, label(_KEY, "small", wrap=True), grow=cycles))
        stop = link("Stop", context.app.live.leave, "x")
        stop.clicked.connect(lambda: self.from_here.setChecked(False))
        choices = holding(row(self.corners_only, self.from_here, None, stop))
        figures = column(self.order, self.parity, spacing=0)
        holding(column(figures, panel, choices, grow=panel), self)
        choices.setVisible(context.is_live)

    def show_view(self, view: View) -> None:
        before, self._view = self._view, view
        if (view.cube, view.frame) != (before.cube, before.frame):
            self._draw()

    def leave(self) -> None:
        self._view = View()
        self.context.stage.mark()

    def _count_from_here(self) -> None:
        self._origin = (self._view.cube or SOLVED) if self.from_here.isChecked() else SOLVED
        self._draw()

    def _draw(self) -> None:
        from smartcube.lab.explore import cycles_of

        change = (self._origin.inverse() * (self._view.cube or SOLVED)).seen_from(self._view.frame)
        if self.corners_only.isChecked():
            change = Cube(change.corners.stickers)
        self._edges.setVisible(not self.corners_only.isChecked())
        for words, pieces in ((self.corners, change.corners), (self.edges, change.edges)):
            words.setText("\n".join(map(str, cycles_of(pieces))) or "all at home")
        parity = "odd" if change.corners.permutation.parity else "even"
        self.order.setText(f"Order {change.order:,}")
        self.parity.setText(f"The corners' permutation is {parity}")
        moved = change.stickers.support
        self.context.stage.mark(Marks(ringed=moved) if len(moved) <= _MOST_RINGED else Marks())
