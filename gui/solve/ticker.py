"""The last few turns, newest on the right, with the repaired ones marked."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.theme import colours, faded, on_theme_change, px
from smartcube.tracking.log import Entry, Source

_WIDTH, _HEIGHT, _GAP = 30, 24, 3


class TurnTicker(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._entries: tuple[Entry, ...] = ()
        self.setAccessibleName("Recent turns")
        on_theme_change(self, self.updateGeometry)
        self.setToolTip(
            "The turns as the cube reports them, with white as U and green as F.\n"
            "Outlined ones were lost and restored. A question mark is a gap."
        )

    def show_entries(self, entries: tuple[Entry, ...]) -> None:
        # The first state of a session is no gap.
        entries = entries[1:] if entries and not entries[0].turn else entries
        if entries != self._entries:
            self._entries = entries
            self.setAccessibleDescription(" ".join(map(_text, entries)))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(_WIDTH), px(_HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, room = colours(), max(1, self.width() // px(_WIDTH + _GAP))
        shown = self._entries[-room:]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at, entry in enumerate(shown):
                box = QRectF(at * px(_WIDTH + _GAP) + 1, 1, px(_WIDTH) - 2, px(_HEIGHT) - 2)
                is_plain = entry.turn is not None and entry.turn.source is Source.REPORTED
                painter.setBrush(theme.raised)
                painter.setPen(faded(theme.warning, 0 if is_plain else 1))
                painter.drawRoundedRect(box, 5, 5)
                ink = theme.text if at == len(shown) - 1 else theme.muted
                painter.setPen(ink if is_plain else theme.warning)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, _text(entry))


def _text(entry: Entry) -> str:
    return str(entry.turn.move) if entry.turn else "?"
