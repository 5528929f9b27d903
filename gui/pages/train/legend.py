"""The line under the grid: which buffer it is from, and what its colours count."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from gui.pages.train.cells import mastery_ink, mastery_tint
from gui.pages.train.records import Records
from gui.theme import TIGHT, colours, keep_styled, px
from gui.widgets.basics import Line, label, pill, set_tone
from gui.widgets.layouts import holding, row, sized
from smartcube.algs.own.listing import Listed
from smartcube.cube.geometry import sticker_name
from smartcube.cube.pieces import kind_of
from smartcube.training.schedule import Mastery

_HOW = "Drag or Ctrl-click to choose several"


class Legend(QWidget):
    def __init__(self, look_from: Callable[[int], object]) -> None:
        """`look_from` is given a buffer."""
        super().__init__()
        self._look_from = look_from
        menu = QMenu(self)
        self._faces = {face: menu.addMenu(f"On {face}") for face in "UDFBRL"}
        self.buffer = pill("Buffer", menu)
        self.note, self.own = Line(_HOW, "small", smallest=0.85), label(role="small")
        set_tone(self.own, "accent")
        self.marks = {mastery: label(role="small") for mastery in Mastery}
        counts = self.own, *self.marks.values()
        holding(row(self.buffer, self.note, *counts, grow=self.note), sized(self, height=34))
        for part in (self.buffer, *counts):
            part.hide()
        keep_styled(self, self._colour_in)

    def show_buffer(self, buffer: int | None) -> None:
        self.buffer.setVisible(buffer is not None)
        if buffer is not None:
            self.buffer.setText(f"From {sticker_name(buffer)}")
            for menu in self._faces.values():
                menu.clear()
            for at in sorted(kind_of(buffer).places, key=sticker_name):
                name = sticker_name(at)
                self._faces[name[0]].addAction(name, partial(self._look_from, at))

    def show_counts(self, listed: Sequence[Listed], records: Records, sets_aside: bool) -> None:
        """With `sets_aside`, the person's own algorithms that have slices are not in use."""
        own = sum(each.own for each in listed)
        self.own.setText(f"{own} yours without slices" if sets_aside else f"{own} yours")
        self.own.setVisible(own > 0 or sets_aside)
        masteries = [records.of(each.case).mastery for each in listed]
        for mastery, mark in self.marks.items():
            mark.setText(f"{masteries.count(mastery)} {mastery}")
            mark.setVisible(mastery in masteries)

    def show_found(self, count: int | None) -> None:
        self.note.setText(_HOW if count is None else f"{count or 'None'} found")

    def _colour_in(self) -> None:
        for mastery, mark in self.marks.items():
            line = "underline" if mastery is Mastery.SLOW else "none"
            mark.setFixedHeight(px(22))
            mark.setStyleSheet(
                f"color: {colours().text.name()}; background: {mastery_tint(mastery).name()};"
                f"border-left: {px(TIGHT)}px solid {mastery_ink(mastery).name()};"
                f"padding: 0 {px(TIGHT)}px; text-decoration: {line};"
            )
