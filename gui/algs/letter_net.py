"""The cube unfolded, with a field on each sticker for its letter."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from gui.theme import colours, ink_on, label
from smartcube.algs.letters import CORNER_STICKERS, EDGE_STICKERS, letter_of, letters_in
from smartcube.cube import Frame
from smartcube.cube.geometry import FACES, sticker_name
from smartcube.errors import SmartcubeError

_FACE_AT = {"U": (0, 1), "L": (1, 0), "F": (1, 1), "R": (1, 2), "B": (1, 3), "D": (2, 1)}
_STICKER = 34


class LetterNet(QWidget):
    """Tab goes through the corners and then the edges. 24 letters pasted in fill a whole kind."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[int, QLineEdit] = {}
        net = QGridLayout(self)
        net.setContentsMargins(0, 0, 0, 0)
        net.setSpacing(8)
        net.setAlignment(Qt.AlignmentFlag.AlignCenter)
        faces = {face: QGridLayout() for face in FACES}
        for face, grid in faces.items():
            grid.setSpacing(2)
            grid.addWidget(label(face, "muted"), 1, 1, Qt.AlignmentFlag.AlignCenter)
            net.addLayout(grid, *_FACE_AT[face])
        for stickers in CORNER_STICKERS, EDGE_STICKERS:
            for sticker in stickers:
                field = self.fields[sticker] = QLineEdit(alignment=Qt.AlignmentFlag.AlignCenter)
                field.setFixedSize(_STICKER, _STICKER)
                field.setAccessibleName(f"Letter of {sticker_name(sticker)}")
                field.setToolTip(sticker_name(sticker))
                field.textEdited.connect(partial(self._edited, stickers))
                faces[FACES[sticker // 9]].addWidget(field, *divmod(sticker % 9, 3))

    def show_letters(self, corners: str, edges: str) -> None:
        for sticker, field in self.fields.items():
            field.setText(letter_of(sticker, corners if sticker in CORNER_STICKERS else edges))

    def colour_for(self, frame: Frame) -> None:
        """Letters belong to places, so the colours change with the grip and the letters stay."""
        c = colours()
        for sticker, field in self.fields.items():
            fill = c.stickers[frame.centre_at(FACES[sticker // 9])]
            field.setStyleSheet(
                f"QLineEdit {{ background: {fill.name()}; color: {ink_on(fill).name()}; "
                f"padding: 0; font-weight: 600; }}"
                f"QLineEdit:focus {{ border: 3px solid {c.text.name()}; }}"
            )

    def schemes(self) -> tuple[str, str]:
        """The corners' and the edges'."""
        return self._scheme(CORNER_STICKERS), self._scheme(EDGE_STICKERS)

    def _scheme(self, stickers: Sequence[int]) -> str:
        owners: dict[str, str] = {}
        for sticker in stickers:
            letter, name = "".join(self.fields[sticker].text().split()), sticker_name(sticker)
            if not letter:
                raise SmartcubeError(f"{name} has no letter.")
            if letter in owners:
                raise SmartcubeError(f"{owners[letter]} and {name} both have {letter[:20]}.")
            owners[letter] = name
        return (" " if any(len(letter) > 1 for letter in owners) else "").join(owners)

    def _edited(self, stickers: Sequence[int], text: str) -> None:
        if len(pasted := letters_in(text.strip())) == len(stickers):
            for sticker, letter in zip(stickers, pasted, strict=True):
                self.fields[sticker].setText(letter)
        self.edited.emit()
