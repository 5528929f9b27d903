"""The blindfold settings: letters, buffers, order, grip and hands."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QWidget

from gui.algs.letter_net import LetterNet
from gui.layouts import column, holding, row
from gui.theme import button, label
from smartcube.algs.cost import Hands
from smartcube.algs.letters import CORNER_STICKERS, EDGE_STICKERS, SCHEMES
from smartcube.cube.frame import FRAMES
from smartcube.cube.geometry import sticker_name
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options

T = TypeVar("T")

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


class Choice(QComboBox, Generic[T]):
    def __init__(self, name: str, titles: Mapping[T, str], value: T) -> None:
        super().__init__()
        self._values = list(titles)
        self.addItems(list(titles.values()))
        self.setAccessibleName(name)
        self.choose(value)

    @property
    def value(self) -> T:
        return self._values[self.currentIndex()]

    def choose(self, value: T) -> None:
        self.setCurrentIndex(self._values.index(value))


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
        self.corner_buffer = Choice("Corner buffer", corners, options.buffer(CORNERS))
        self.edge_buffer = Choice("Edge buffer", edges, options.buffer(EDGES))
        self.order = Choice("Solve", _ORDERS, options.corners_first)
        self.grip = Choice("Hold", grips, options.frame)
        self.hands = Choice("Algorithms", _HANDS, options.hands)
        self.scheme = Choice("Letters", {n: n for n in (*SCHEMES, _OWN_LETTERS)}, _OWN_LETTERS)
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
            self.scheme.choose(_OWN_LETTERS)
        else:
            self.problem.clear()
            typed = self.net.schemes()
            self.scheme.choose(next((n for n in SCHEMES if SCHEMES[n] == typed), _OWN_LETTERS))
            if self.scheme.value == _OWN_LETTERS:
                self._own_letters = typed  # A look at Speffz must not lose them.
        self.ok.setEnabled(not self.problem.text())
