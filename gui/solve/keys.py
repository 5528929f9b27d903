"""csTimer's keys for turning a cube."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from smartcube.cube import Move

KEYS = {
    "R": "IK",
    "L": "DE",
    "U": "JF",
    "D": "SL",
    "F": "HG",
    "B": "WO",
    "r": "UM",
    "l": "VR",
    "u": ",C",
    "d": "Z/",
    "M": "5X",
    "E": "29",
    "S": "01",
    "x": "TB",
    "y": ";A",
    "z": "PQ",
}
"""For each move, its key and that of its inverse."""


def bind_turns(owner: QWidget, turn: Callable[[Move], object]) -> None:
    """The keys work wherever the focus is, for as long as `owner` is on screen."""
    for letter, keys in KEYS.items():
        for key, amount in zip(keys, (1, 3), strict=True):
            shortcut = QShortcut(QKeySequence(key), owner, partial(turn, Move(letter, amount)))
            shortcut.setAutoRepeat(False)
