"""The words and the notation that the guide uses."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QScrollArea, QWidget

from gui.settings import OFFERED_STYLES
from gui.theme import px
from gui.widgets.basics import label
from gui.widgets.layouts import column, holding
from smartcube.solver.explain import STYLES

GLOSSARY = {
    "Centre": "The middle sticker of a side. It says which colour that side will be.",
    "Edge": "A piece with two colours.",
    "Corner": "A piece with three colours.",
    "Layer": "Nine pieces that turn together.",
    "Slice": "A middle layer: M is the column, E the row, and S lies between front and back.",
    "Grip": "Which centres are on top and facing you. Turning a slice changes it.",
    "R L U D F B": "Right, left, top (up), bottom (down), front and back: a quarter turn of that "
    "layer, clockwise if you were looking straight at it.",
    "R' and R2": "A quarter turn the other way, and half a turn.",
    "r, or Rw": "A wide turn: that layer and the slice beside it, together.",
    "x y z": "Turn the whole cube, the way that R, U and F go.",
    "Commutator": "Two parts, the insertion and the interchange: make both, and then undo both in "
    "the same order. Only pieces that meet both parts can move. It is written [first, second].",
    "Interchange": "The shorter part. It is often one turn, which takes a piece of each "
    "3-cycle to the next one's place.",
    "Insertion": "The other part. It brings each third piece into that layer, and spares the rest.",
    "Setup": "Moves that bring the pieces to where a commutator can reach them, and are undone "
    "afterwards. It is written [setup: commutator].",
    "3-cycle": "Three pieces trade places, and nothing else changes.",
    "Pair": "A corner and an edge that one commutator moves at once. They need not be neighbours.",
    "Twist, flip": "A corner or an edge turns where it stands.",
    "Parity": "An odd number of swaps is needed, which 3-cycles alone can never make.",
    "Buffer": "In 3-style, the place where every 3-cycle begins.",
    "Memo": "In 3-style, the letters of the stickers to be solved, in order.",
    "Scramble": "Moves that mix a solved cube.",
}


class Glossary(QDialog):
    """The glossary is not modal, so the person can go on turning while they read."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Glossary")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        meanings = GLOSSARY | {
            f"{name} style": STYLES[style].purpose for style, name in OFFERED_STYLES.items()
        }
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        grid.setSpacing(px(10))
        for at, (word, meaning) in enumerate(meanings.items()):
            grid.addWidget(label(word, "accent"), at, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(label(meaning, wrap=True), at, 1)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(holding(grid, margin=px(6)))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        holding(column(scroll, buttons), self, margin=px(10))
        self.resize(px(600), px(540))
