"""Free play: the live cube's cycles, in type that a room can read."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QScrollArea

from gui.panels.base import Headline, Panel, PanelContext
from gui.widgets.basics import button, card, label
from gui.widgets.layouts import column, holding, row
from smartcube.activities.base import Leave
from smartcube.cube import SOLVED, Cube
from smartcube.session.view import View

_KEY = "UFR is the up, front, right corner. ↻ and ↺ mean that a cycle also twists its corners."
_MOST_RINGED = 24
"""Stickers. When more than this have moved, rings would tell nothing."""


class FreePlayPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self._view, self._origin = View(), SOLVED
        headline = Headline(
            "Free play", "Turn as you like. In each bracket, a piece has moved to the next place."
        )
        stop = self.button_for(Leave)
        holding(row(headline, column(stop, None), grow=headline), self.banner)

        self.corners, self.edges = label(role="title", wrap=True), label(role="title", wrap=True)
        self.order = label(role="heading", wrap=True)
        self.corners_only = QCheckBox("Corners alone")
        self.corners_only.toggled.connect(self._draw)
        self._from_here = button("Count from here", self._count_from_here)
        self._from_here.setCheckable(True)
        self._from_here.setToolTip("Show what the turns from now on do, as if it were solved")
        self._edges = holding(column(label("Edges", "muted"), self.edges))
        cycles = holding(column(label("Corners", "muted"), self.corners, self._edges, None))
        scroller = QScrollArea()
        scroller.setWidget(cycles)
        scroller.setWidgetResizable(True)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for layer in (scroller.viewport(), cycles):
            layer.setAutoFillBackground(False)
        key = label(_KEY, "muted", wrap=True)
        choices = row(self.corners_only, None, self._from_here)
        holding(column(holding(column(choices, scroller, self.order, key), card(), 14)), self)

    def show_view(self, view: View) -> None:
        before, self._view = self._view, view
        if (view.cube, view.frame) != (before.cube, before.frame):
            self._draw()

    def leave(self) -> None:
        self._view = View()
        self.context.cube.set_highlight(frozenset())

    def _count_from_here(self) -> None:
        self._origin = (self._view.cube or SOLVED) if self._from_here.isChecked() else SOLVED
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
        self.order.setText(f"Order {change.order}  ·  the corners' permutation is {parity}")
        moved = change.stickers.support
        self.context.cube.set_highlight(frozenset(moved if len(moved) <= _MOST_RINGED else ()))
