"""A few sentences, of which the first leads, in the largest type at which they fit."""

import re

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QWidget

from gui.theme import GAP, TypeSize, font, on_theme_change, px
from gui.widgets.basics import label, set_role
from gui.widgets.layouts import column, holding

_SIZES: tuple[TypeSize, ...] = ("title", "heading", "strong")


class Passage(QWidget):
    """A passage asks for no room, so what is round it stays put. Its owner gives it a height."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.lead, self.rest = label(wrap=True), label(wrap=True)
        self.setAccessibleName(name)
        self._words = holding(column(None, self.lead, self.rest))
        self._words.setParent(self)  # In no layout, which would pass on what the text asks for.
        on_theme_change(self, self._fit)

    def say(self, text: str) -> None:
        lead, *rest = re.split(r"(?<=[.?]) ", text, maxsplit=1)
        self.say_both(lead, "".join(rest))

    def say_both(self, lead: str, rest: str) -> None:
        self.lead.setText(lead)
        self.rest.setText(rest)
        self.rest.setVisible(bool(rest))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._words.resize(self.size())
        self._fit()

    def _fit(self) -> None:
        rest = self.rest.text()
        room = self.height() - (self._height_of(rest, "body") + px(GAP) if rest else 0)
        fitting = (size for size in _SIZES if self._height_of(self.lead.text(), size) <= room)
        set_role(self.lead, next(fitting, _SIZES[-1]))

    def _height_of(self, text: str, size: TypeSize) -> int:
        column_of_text = QRect(0, 0, self.width(), 0)
        wraps = Qt.TextFlag.TextWordWrap
        return QFontMetrics(font(size)).boundingRect(column_of_text, wraps, text).height()
