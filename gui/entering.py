"""The sticker editor, for when the cube in the hand is not the cube on the screen."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QKeySequence, QPainter, QPen, QPixmap, QShortcut
from PySide6.QtWidgets import QDialog, QHBoxLayout, QWidget

from gui.theme import colours, on_theme_change, px
from gui.widgets.basics import Role, button, card, label, set_role
from gui.widgets.layouts import column, row, shared
from gui.widgets.net import NetView
from gui.widgets.stage import Stage
from smartcube.cube import SOLVED, Cube, ImpossibleCubeError
from smartcube.cube.geometry import CENTRES, COLOURS, FACES
from smartcube.cube.remedy import Remedy, remedies
from smartcube.cube.words import counted

_HOW_TO_HOLD = (
    "Hold your cube with the white centre on top and the green centre facing you. The middle row "
    "is its four sides, with white staying on top. From green, tip the cube towards you to read "
    "the white face, and away from you to read the yellow."
)
_HOW_TO_PAINT = (
    "Pick a colour (keys 1 to 6) and click stickers. "
    "Or move with the arrow keys and type W, R, G, Y, O or B."
)
_TYPING_ORDER = [CENTRES[face] + at for face in "ULFRBD" for at in range(-4, 5) if at]
_UNKNOWN = "?"
_BLANK = "".join(_UNKNOWN * 4 + face + _UNKNOWN * 4 for face in FACES)


class Swatches(QWidget):
    """The keys 1 to 6 choose too."""

    def __init__(self) -> None:
        super().__init__()
        self.buttons = {face: button(COLOURS[face].capitalize()) for face in FACES}
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for key, swatch in enumerate(self.buttons.values(), 1):
            swatch.setCheckable(True)
            swatch.setAutoExclusive(True)
            swatch.setAutoDefault(False)
            QShortcut(QKeySequence(str(key)), self, swatch.click)
            swatch.setToolTip(f"Key {key}")
            row.addWidget(swatch)
        self.choose("U")
        self._colour_in()
        on_theme_change(self, self._colour_in)

    @property
    def face(self) -> str:
        return next(face for face, swatch in self.buttons.items() if swatch.isChecked())

    def choose(self, face: str) -> None:
        self.buttons[face].setChecked(True)

    def _colour_in(self) -> None:
        for face, swatch in self.buttons.items():
            chip = QPixmap(64, 64)
            chip.fill(Qt.GlobalColor.transparent)
            with QPainter(chip) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(colours().muted, 4))
                painter.setBrush(colours().stickers[face])
                painter.drawRoundedRect(QRectF(2, 4, 56, 56), 14, 14)
            swatch.setIcon(QIcon(chip))


class StickerEditor(QDialog):
    """The editor can be accepted only with a solvable cube, which is then `cube`."""

    def __init__(self, cube: Cube | None, parent: QWidget | None = None) -> None:
        """With no cube, only the centres have their colours."""
        super().__init__(parent)
        self.cube = cube or SOLVED
        self._edits = [cube.facelets if cube else _BLANK]
        self._remedies: list[Remedy] = []

        self.net, self.preview, self.swatches = NetView(), Stage(), Swatches()
        self.verdict, self.advice = label(wrap=True), label(wrap=True)
        self.done_button = button("I have done that", self._apply_remedies)
        self.undo_button = button("Undo", self._undo)
        self.accept_button = button("Use this cube", self.accept, primary=True)
        self.setWindowTitle("Match my cube")
        self._lay_out()

        self.net.setAccessibleName("Stickers to edit")
        self.net.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.net.setCursor(Qt.CursorShape.PointingHandCursor)
        self.net.sticker_clicked.connect(self._click)
        self.net.setFocus()
        self.net.set_current(_TYPING_ORDER[0])
        self.accept_button.setDefault(True)
        QShortcut(QKeySequence.StandardKey.Undo, self, self._undo)
        for face in FACES:
            QShortcut(QKeySequence(COLOURS[face][0]), self, partial(self._type, face))
        self._refresh()

    @property
    def facelets(self) -> str:
        """The stickers as they stand, whether or not they make a cube."""
        return self._edits[-1]

    def accept(self) -> None:
        if self.accept_button.isEnabled():
            self.cube = Cube.from_facelets(self.facelets)
            super().accept()

    def _lay_out(self) -> None:
        pictures = shared(row(self.net, self.preview), 3, 2)
        words = column(self.verdict, self.advice, None)
        status = card()
        status.setMinimumHeight(6 * self.fontMetrics().height())  # So the stickers stay put.
        status.setLayout(row(words, self.done_button, grow=words))
        start_over = button("Start from solved", lambda: self._edit(SOLVED.facelets))
        clear = button("Start from blank", lambda: self._edit(_BLANK))
        cancel = button("Cancel", self.reject)
        page = column(
            label("Make the picture match your cube", "heading"),
            label(_HOW_TO_HOLD, wrap=True),
            pictures,
            row(self.swatches, None),
            label(_HOW_TO_PAINT, "muted", wrap=True),
            status,
            row(self.undo_button, clear, start_over, None, cancel, self.accept_button),
            grow=pictures,
        )
        page.setContentsMargins(18, 14, 18, 14)
        self.setLayout(page)
        self.resize(px(860), px(590))

    def _click(self, sticker: int) -> None:
        if sticker in CENTRES.values():  # A centre never moves, so it lends its colour.
            self.swatches.choose(self.facelets[sticker])
        else:
            self._edit(self.facelets[:sticker] + self.swatches.face + self.facelets[sticker + 1 :])

    def _type(self, face: str) -> None:
        sticker = self.net.current
        if sticker not in _TYPING_ORDER:
            sticker += 1
        self.swatches.choose(face)
        self._click(sticker)
        self.net.set_current(_TYPING_ORDER[(_TYPING_ORDER.index(sticker) + 1) % len(_TYPING_ORDER)])
        self.net.setFocus()

    def _apply_remedies(self) -> None:
        cube = Cube.assembled(self.facelets)
        for remedy in self._remedies:
            cube *= remedy.change
        self._edit(cube.facelets)

    def _edit(self, facelets: str) -> None:
        if facelets != self.facelets:
            self._edits.append(facelets)
            self._refresh()

    def _undo(self) -> None:
        if len(self._edits) > 1:
            self._edits.pop()
            self._refresh()

    def _refresh(self) -> None:
        self.net.set_facelets(self.facelets)
        self.preview.set_facelets(self.facelets)
        self.undo_button.setEnabled(len(self._edits) > 1)
        self._remedies = []
        self.net.set_flagged(frozenset())
        if blanks := self.facelets.count(_UNKNOWN):
            self._say("muted", f"{counted(blanks, 'sticker')} to go.", "Colour every grey one.")
        else:
            self._judge()
        pieces = frozenset(at for each in self._remedies for at in each.change.stickers.support)
        self.preview.set_highlight(pieces)
        self.done_button.setVisible(bool(self._remedies))

    def _judge(self) -> None:
        try:
            cube = Cube.assembled(self.facelets)
        except ImpossibleCubeError as error:
            self._say("error", str(error), "Keep going, or check the stickers marked “!”.")
            self.net.set_flagged(error.stickers)
            return
        self._remedies = remedies(cube)
        if faults := ", ".join(fault for fault, _ in cube.orbit.faults):
            self._say(
                "warning",
                f"No turns can solve this cube: {faults}. Check every sticker against yours "
                "first, since one slip in the picture looks like this. If they are all right:",
                "\n".join(remedy.instruction for remedy in self._remedies),
            )
        else:
            self._say("good", "This cube can be solved.", "If every face matches yours, use it.")

    def _say(self, role: Role, verdict: str, advice: str) -> None:
        set_role(self.verdict, role)
        self.verdict.setText(verdict)
        self.advice.setText(advice)
        self.accept_button.setEnabled(role == "good")
