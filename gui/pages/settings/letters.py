"""The blindfold settings: letters, buffers, order, grip and hands."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QGridLayout, QLineEdit, QWidget

from gui.theme import colours, ink_on
from gui.widgets.basics import button, label
from gui.widgets.forms import Chooser
from gui.widgets.layouts import column, holding, row
from smartcube.algs.cost import Hands
from smartcube.algs.letters import CORNER_STICKERS, EDGE_STICKERS, SCHEMES, letter_of, letters_in
from smartcube.cube import Frame
from smartcube.cube.frame import FRAMES
from smartcube.cube.geometry import FACES, sticker_name
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options

_FACE_AT = {"U": (0, 1), "L": (1, 0), "F": (1, 1), "R": (1, 2), "B": (1, 3), "D": (2, 1)}
_STICKER = 34
_OWN_LETTERS = "My own"
_ORDERS = {False: "Edges first", True: "Corners first"}
_HANDS = {
    None: "Usual for the style",
    Hands.FAST: "Fast: finger tricks",
    Hands.EASY: "Easy: face turns",
    Hands.FEWEST: "Fewest moves",
}
_ABOUT_LETTERS = (
    "Type on a sticker to change its letter, in any script. "
    "Paste 24 letters, in Speffz order, on a corner or an edge to change them all."
)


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


class BlindfoldSettings(QDialog):
    """The dialog leaves alone whatever else is in the options that it is given."""

    options_changed = Signal(object)
    """Sent when it is accepted."""

    def __init__(self, options: Options, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Blindfold settings")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._options = options
        corners, edges = (
            {s: sticker_name(s) for s in each} for each in (CORNER_STICKERS, EDGE_STICKERS)
        )
        grips = {frame: str(frame).capitalize() for frame in sorted(FRAMES, key=str)}
        self.corner_buffer = Chooser("Corner buffer", corners, value=options.buffer(CORNERS))
        self.edge_buffer = Chooser("Edge buffer", edges, value=options.buffer(EDGES))
        self.order = Chooser("Solve", _ORDERS, value=options.corners_first)
        self.grip = Chooser("Hold", grips, value=options.frame)
        self.hands = Chooser("Algorithms", _HANDS, value=options.hands)
        self.scheme = Chooser(
            "Letters", {n: n for n in (*SCHEMES, _OWN_LETTERS)}, value=_OWN_LETTERS
        )
        self.slices = QCheckBox("Allow slices and wide turns")
        self.slices.setChecked(options.slices)
        form = QFormLayout()
        choices = self.corner_buffer, self.edge_buffer, self.order, self.grip, self.hands
        for choice in (*choices, self.scheme):
            form.addRow(choice.accessibleName(), choice)
        form.addRow(self.slices)

        self.net = LetterNet()
        self.net.show_letters(options.letters, options.edge_letters or options.letters)
        self.net.colour_for(options.frame)
        self._own_letters = self.net.schemes()
        self.problem = label(role="error", wrap=True)
        self.ok = button("OK", self.accept, primary=True)
        self.ok.setDefault(True)
        letters = column(self.net, label(_ABOUT_LETTERS, "muted", wrap=True))
        buttons = row(self.problem, button("Cancel", self.reject), self.ok, grow=self.problem)
        holding(column(row(column(form, None), letters, spacing=24), buttons, spacing=14), self, 18)

        self.grip.currentIndexChanged.connect(lambda: self.net.colour_for(self.grip.value))
        self.scheme.activated.connect(self._use_scheme)
        self.net.edited.connect(self._check)
        self.accepted.connect(lambda: self.options_changed.emit(self.read()))
        self._check()

    def read(self) -> Options:
        corners, edges = self.net.schemes()
        return replace(
            self._options,
            corner_buffer=sticker_name(self.corner_buffer.value),
            edge_buffer=sticker_name(self.edge_buffer.value),
            corners_first=self.order.value,
            frame=self.grip.value,
            hands=self.hands.value,
            slices=self.slices.isChecked(),
            letters=corners,
            edge_letters="" if edges == corners else edges,
        )

    def _use_scheme(self) -> None:
        self.net.show_letters(*SCHEMES.get(self.scheme.value, self._own_letters))
        self._check()

    def _check(self) -> None:
        try:
            self.read()
        except SmartcubeError as error:
            self.problem.setText(str(error))
            self.scheme.show_value(_OWN_LETTERS)
        else:
            self.problem.clear()
            typed = self.net.schemes()
            self.scheme.show_value(next((n for n in SCHEMES if SCHEMES[n] == typed), _OWN_LETTERS))
            if self.scheme.value == _OWN_LETTERS:
                self._own_letters = typed  # A look at Speffz must not lose them.
        self.ok.setEnabled(not self.problem.text())
