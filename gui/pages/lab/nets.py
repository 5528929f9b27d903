"""The unfolded cubes of Explore: a commutator's overlap, and one on which to pick stickers."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.theme import TIGHT, WIDE
from gui.widgets.basics import Tone, centred, label, set_tone
from gui.widgets.layouts import column, holding, row, shared
from gui.widgets.net import NetView
from smartcube.cube import SOLVED
from smartcube.cube.geometry import sticker_name
from smartcube.cube.marks import Marks
from smartcube.lab.explore import Overlap

_NO_COMMUTATOR = "This is not a commutator. Build one, and see why it moves so little."
_CURSOR_KEYS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Space)


class WhySheet(QWidget):
    """What each part of a commutator moves, and where the two meet."""

    def __init__(self) -> None:
        super().__init__()
        self.words = label(wrap=True)
        self.nets = {name: NetView() for name in ("Insertion", "Interchange", "Both")}
        tones: tuple[Tone, ...] = ("insertion", "interchange", "text")
        pictures = []
        for (name, net), tone in zip(self.nets.items(), tones, strict=True):
            net.setAccessibleName(f"What is moved by: {name.lower()}")
            net.set_facelets(SOLVED.facelets)
            net.setMinimumSize(1, 1)
            set_tone(title := centred(label(name, "strong")), tone)
            pictures.append(column(net, title, grow=net, spacing=TIGHT))
        self._pictures = holding(shared(column(row(*pictures[:2]), pictures[2]), 1, 1))
        self._pictures.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        holding(shared(column(self._pictures, self.words, None, spacing=WIDE), 1000, 0, 1), self)

    def show_overlap(self, overlap: Overlap | None, facts: Mapping[str, str]) -> None:
        """A plain permutation's commutator has facts, but no pictures."""
        self.words.setText(facts.get("Why", _NO_COMMUTATOR))
        self._pictures.setVisible(overlap is not None)
        if overlap:
            moved = dict(zip(overlap.names, (overlap.a, overlap.b), strict=True))
            for name, net in self.nets.items():
                net.mark(Marks(coloured=moved.get(name.lower(), overlap.shared)))


class Picker(NetView):
    picked = Signal(str)
    """The names of the stickers that have been clicked so far."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Click three stickers")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.set_facelets(SOLVED.facelets)
        self.sticker_clicked.connect(self._pick)

    def event(self, event: QEvent) -> bool:
        is_claim = event.type() == QEvent.Type.ShortcutOverride
        if is_claim and isinstance(event, QKeyEvent) and event.key() in _CURSOR_KEYS:
            event.accept()  # Or the player would take them from the cursor.
            return True
        return super().event(event)

    def _pick(self, sticker: int) -> None:
        before = self.marks.numbered
        self.mark(Marks(numbered=(*before, sticker) if len(before) < 3 else (sticker,)))
        self.picked.emit(" ".join(map(sticker_name, self.marks.numbered)))
