"""The line under the grid: which buffer it is from, and what its colours count."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QMenu, QWidget

from gui.pages.train.cells import mastery_ink, mastery_tint
from gui.pages.train.records import Records
from gui.theme import TIGHT, colours, keep_styled, px
from gui.widgets.basics import Line, add_choices, label, link, pill, set_tone
from gui.widgets.layouts import holding, row, sized
from smartcube.algs.own.listing import Listed
from smartcube.cube.geometry import sticker_name
from smartcube.training.schedule import Mastery

_HOW = "Drag or Ctrl-click to choose several"


class Legend(QWidget):
    def __init__(self, look_from: Callable[[int], object]) -> None:
        """`look_from` is told which of the buffers."""
        super().__init__()
        self._look_from = look_from
        self.buffer = pill("Buffer", QMenu(self))
        self.note, self.own = Line(_HOW, "small", smallest=0.85), label(role="small")
        set_tone(self.own, "accent")
        self.marks = {mastery: label(role="small") for mastery in Mastery}
        for mark in self.marks.values():
            mark.setToolTip("In drills")
        self.letters = link("Learn letters and memo")
        self.slow = label(role="small")
        set_tone(self.slow, "error")
        counts = self.letters, self.own, self.slow, *self.marks.values()
        holding(row(self.buffer, self.note, *counts, grow=self.note), sized(self, height=34))
        for part in (self.buffer, *counts):
            part.hide()
        keep_styled(self, self._colour_in)

    def show_buffers(self, buffers: Sequence[int], nth: int) -> None:
        self.buffer.setVisible(bool(buffers))
        self.buffer.menu().clear()
        if names := dict(enumerate(map(sticker_name, buffers))):
            self.buffer.setText(f"From {names[nth]}")
            add_choices(self.buffer.menu(), names, nth, self._look_from)

    def show_counts(self, listed: Sequence[Listed], records: Records, sets_aside: bool) -> None:
        """With `sets_aside`, the person's own algorithms that have slices are not in use."""
        own = sum(each.own for each in listed)
        self.own.setText(f"{own} yours without slices" if sets_aside else f"{own} yours")
        self.own.setVisible(own > 0 or sets_aside)
        found = [records.of(each.case) for each in listed]
        slow, masteries = sum(it.is_slow for it in found), [it.mastery for it in found]
        self.slow.setText(f"{slow} slow in solves")
        self.slow.setVisible(slow > 0)
        # A person who has drilled letter pairs knows them, and their counts need the room.
        is_lettered = bool(listed and listed[0].case.stickers)
        self.letters.setVisible(is_lettered and not any(masteries))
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
