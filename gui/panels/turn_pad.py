"""A learner's way to turn a simulated cube: buttons, Undo, and each move's letter as its key."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from gui.live import Live
from gui.theme import TIGHT
from gui.widgets.basics import Button, button, centred, label
from gui.widgets.layouts import column, holding, row, shared
from smartcube.cube import Move
from smartcube.cube.words import hand_words
from smartcube.training.work import Work

_FIRST, _LATER = "URFDL", "BME"
_BY_KEY = "Or type a move's letter, with Shift for anticlockwise"


class TurnPad(QWidget):
    def __init__(self, live: Live) -> None:
        super().__init__()
        self._live = live
        self._last: Move | None = None
        self.undo = button("Undo", self._take_back, icon="arrow-u-up-left")
        first, later = (self._keys(letters) for letters in (_FIRST, _LATER))
        self._later = holding(_centred(*later))
        by_key = centred(label(_BY_KEY, "small"))
        holding(column(_centred(*first, self.undo), self._later, by_key, spacing=TIGHT), self)

    def show_work(self, work: Work | None, has_slices: bool = True) -> None:
        self._last = work.made[-1] if work and work.made and not work.done else None
        self.undo.setEnabled(self._last is not None)
        self._later.setVisible(has_slices)

    def _take_back(self) -> None:
        if self._last:
            self._live.turn(self._last.inverse())

    def _keys(self, letters: str) -> list[Button]:
        return [self._key(Move(letter, amount)) for letter in letters for amount in (1, 3)]

    def _key(self, move: Move) -> Button:
        turn = partial(self._live.turn, move)
        keys = QKeySequence(f"Shift+{move.letter}" if move.amount == 3 else move.letter)
        QShortcut(keys, self, turn).setAutoRepeat(False)
        key = Button(str(move), "key", turn)
        key.setToolTip(hand_words(move))
        key.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        return key


def _centred(*keys: Button) -> QLayout:
    """They grow to their widest before any room is left beside them."""
    return shared(
        row(None, *keys, None, spacing=TIGHT), 1, *[1000 * key.icon().isNull() for key in keys], 1
    )
