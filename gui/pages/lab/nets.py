"""The unfolded cubes of Explore: a commutator's overlap, and one on which to pick stickers."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from gui.widgets.basics import Role, card, label
from gui.widgets.layouts import column, holding
from gui.widgets.net import NetView
from smartcube.cube import SOLVED
from smartcube.cube.geometry import sticker_name
from smartcube.lab.explore import Overlap


class Nets(QWidget):
    picked = Signal(str)
    """The names of the stickers that have been clicked so far."""

    def __init__(self) -> None:
        super().__init__()
        self.picker = NetView()
        self.picker.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.picker.sticker_clicked.connect(self._pick)
        self._picked: list[int] = []
        self._nets = {name: NetView() for name in ("A moves", "B moves", "Both move")}
        self._panels = [_titled(name, net, "muted") for name, net in self._nets.items()]
        grid = QGridLayout()
        for panel, place in zip(self._panels, ((0, 0), (0, 1), (1, 0)), strict=True):
            grid.addWidget(panel, *place)
        grid.addWidget(_titled("Click three stickers", self.picker, "accent"), 1, 1)
        holding(grid, self)

    def show_overlap(self, overlap: Overlap | None) -> None:
        for panel in self._panels:
            panel.setVisible(overlap is not None)
        if overlap:
            lit = (overlap.a, overlap.b, overlap.shared)
            for net, stickers in zip(self._nets.values(), lit, strict=True):
                net.set_facelets(SOLVED.facelets if stickers else None)
                net.set_highlight(stickers)

    def _pick(self, sticker: int) -> None:
        self._picked = [*self._picked, sticker] if len(self._picked) < 3 else [sticker]
        self.picker.set_flagged(frozenset(self._picked))
        self.picked.emit(" ".join(map(sticker_name, self._picked)))


def _titled(name: str, net: NetView, role: Role) -> QWidget:
    net.setAccessibleName(name)
    net.set_facelets(SOLVED.facelets)
    title = label(name, role)
    title.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return holding(column(title, net, grow=net), card(), margin=6)
