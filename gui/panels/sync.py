"""What was lost and how it was repaired: in a sentence, and among the latest turns."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.theme import colours, font, on_theme_change, px
from gui.widgets.basics import Tone
from smartcube.activities.base import Message
from smartcube.session.link import LinkPhase
from smartcube.session.messages import DropCorrection, UndoMatch
from smartcube.session.view import UNREADABLE, View
from smartcube.tracking.log import Entry, Source
from smartcube.tracking.tracker import Sync

NOTE_MS = 12_000
_WIDTH, _HEIGHT, _GAP, _LATEST = 30, 26, 3, 9


class SyncNews(NamedTuple):
    text: str
    tone: Tone = "warning"
    ms: float | None = None
    """When it happened, unless it is still going on."""
    offer: type[Message] | None = None
    is_repair: bool = False


def sync_news(view: View, is_secret: bool = False) -> SyncNews | None:
    note = view.note if view.note and view.ms - view.note.ms < NOTE_MS else None
    if view.is_unreadable:
        return SyncNews(UNREADABLE, "error")
    if view.cube and view.link.phase not in (LinkPhase.CONNECTED, LinkPhase.SCANNING):
        return SyncNews(f"The cube is not connected, so the app waits. {view.link.message}")
    if is_secret:
        return None
    if view.sync is Sync.UNCERTAIN:
        return SyncNews("A turn may have been lost. The app is checking with the cube.")
    if note:
        is_repair = not note.can_undo and _has_gap(view.recent)
        offer = UndoMatch if note.can_undo else None
        return SyncNews(note.text, "warning" if is_repair else "text", note.ms, offer, is_repair)
    if view.correction_looks_stale:
        return SyncNews("The cube itself says that it is solved.", offer=DropCorrection)
    return None


class TurnTicker(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._entries: tuple[Entry, ...] = ()
        self.setAccessibleName("Recent turns")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        on_theme_change(self, self.updateGeometry)
        self.setToolTip(
            "The turns as the cube reports them, with white as U and green as F.\n"
            "Outlined ones were lost and restored. A question mark is a gap."
        )

    def show_entries(self, entries: tuple[Entry, ...]) -> bool:
        """Whether one of the latest was restored, or is a gap."""
        if (known := _after_first_state(entries)) != self._entries:
            self._entries = known
            self.setAccessibleDescription(" ".join(map(_text, known)))
            self.update()
        return _has_gap(entries)

    def sizeHint(self) -> QSize:
        return QSize(px(_WIDTH), px(_HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        c, room = colours(), max(1, self.width() // px(_WIDTH + _GAP))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at, entry in enumerate(self._entries[-room:]):
                box = QRectF(at * px(_WIDTH + _GAP) + 1, 1, px(_WIDTH) - 2, px(_HEIGHT) - 2)
                is_plain = _is_plain(entry)
                painter.setBrush(c.surface)
                painter.setPen(QPen(c.border, 1) if is_plain else QPen(c.warning, 2))
                painter.drawRoundedRect(box, px(6), px(6))
                painter.setFont(font("small", bold=not is_plain))
                painter.setPen(c.muted if is_plain else c.warning)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, _text(entry))


def _after_first_state(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """The first state of a session is no gap."""
    return entries[1:] if entries and not entries[0].turn else entries


def _has_gap(entries: tuple[Entry, ...]) -> bool:
    return not all(map(_is_plain, _after_first_state(entries)[-_LATEST:]))


def _is_plain(entry: Entry) -> bool:
    return entry.turn is not None and entry.turn.source is Source.REPORTED


def _text(entry: Entry) -> str:
    return str(entry.turn.move) if entry.turn else "?"
