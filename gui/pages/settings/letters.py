"""The blindfold letters, typed on an unfolded cube."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QWidget

from gui.settings import SettingsStore
from gui.theme import TIGHT, colours, ink_on, on_theme_change, px
from gui.widgets.basics import centred, label, set_tone
from gui.widgets.forms import Chooser
from gui.widgets.layouts import column, holding, row, sized
from smartcube.algs.letters import (
    CORNER_STICKERS,
    EDGE_STICKERS,
    SCHEMES,
    check_scheme,
    letters_in,
)
from smartcube.cube.geometry import FACES, sticker_name
from smartcube.errors import SmartcubeError

_FACE_AT = {"U": (0, 1), "L": (1, 0), "F": (1, 1), "R": (1, 2), "B": (1, 3), "D": (2, 1)}
_KINDS = CORNER_STICKERS, EDGE_STICKERS
_STICKER = 31
_ONE_LETTER_MS = 700
_OWN = "My own"
_ABOUT_PASTING = "24 letters pasted on a corner or an edge, in Speffz order, fill them all."


class LetterField(QLineEdit):
    """Typing replaces its letter. Characters typed with no pause are one letter, such as `Sz`."""

    def __init__(self, name: str) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName(f"Letter of {name}")
        self.setToolTip(name)
        self._pause = QTimer(self, singleShot=True, interval=_ONE_LETTER_MS)
        self._pause.timeout.connect(self.selectAll)
        self.textEdited.connect(lambda: self._pause.start())
        sized(self, _STICKER, _STICKER)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._pause.stop()
        super().focusOutEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.selectAll()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.selectAll()


class Letters(QWidget):
    """Letters are kept whenever they make a scheme. Tab takes the corners, and then the edges."""

    def __init__(self, settings: SettingsStore) -> None:
        super().__init__()
        self._settings, self._shown = settings, ("", "")
        self.scheme = Chooser("Letters", {name: name for name in (*SCHEMES, _OWN)}, self._use)
        self.note = sized(centred(label(role="small", wrap=True)), height=36)
        self._faces = {face: QFrame() for face in FACES}
        grids = {face: QGridLayout() for face in FACES}
        net = QGridLayout()
        net.setSpacing(TIGHT)
        for face, grid in grids.items():
            grid.setSpacing(2)
            grid.addWidget(centred(label(face, "small")), 1, 1)
            net.addWidget(holding(grid, self._faces[face], TIGHT), *_FACE_AT[face])
        holding(column(row(None, net, None), self.note), self)
        self.fields: dict[int, LetterField] = {}
        for stickers in _KINDS:
            for sticker in stickers:
                field = self.fields[sticker] = LetterField(sticker_name(sticker))
                field.textEdited.connect(partial(self._edited, stickers))
                grids[FACES[sticker // 9]].addWidget(field, *divmod(sticker % 9, 3))
        on_theme_change(self, self._colour_in)

    def show_settings(self) -> None:
        """Letters that are half changed stay as they are when another setting changes."""
        self._colour_in()
        current = self._settings.current
        if (schemes := (current.letters, current.edge_letters or current.letters)) != self._shown:
            self._shown = schemes
            self._fill_both(schemes)

    def _colour_in(self) -> None:
        """Letters belong to places, so the colours change with the grip and the letters stay."""
        c = colours()
        for face, frame in self._faces.items():
            fill = c.stickers[self._settings.current.frame.centre_at(face)]
            sheet = (
                f".QFrame {{ background: {c.plastic.name()}; border-radius: {px(9)}px; }}"
                f"QLineEdit, .QLabel {{ background: {fill.name()}; color: {ink_on(fill).name()}; "
                f"border: none; border-radius: {px(5)}px; padding: 0; }}"
                f"QLineEdit {{ font-weight: 600; }} .QLabel {{ border-radius: {px(14)}px; }}"
                f"QLineEdit:focus {{ border: {px(3)}px solid {ink_on(fill).name()}; }}"
            )
            if sheet != frame.styleSheet():
                frame.setStyleSheet(sheet)

    def _use(self, name: str) -> None:
        if self._shown not in SCHEMES.values():  # A look at Speffz must not lose them.
            self._settings.choose(own_letters=self._shown)
        self._fill_both(SCHEMES.get(name, self._settings.current.own_letters))
        self._keep()

    def _fill_both(self, schemes: tuple[str, str]) -> None:
        for stickers, scheme in zip(_KINDS, schemes, strict=True):
            self._fill(stickers, scheme)
        self._say()

    def _fill(self, stickers: Sequence[int], text: str) -> None:
        """If the text has a letter for each."""
        if len(letters := letters_in(text)) == len(stickers):
            for sticker, letter in zip(stickers, letters, strict=True):
                self.fields[sticker].setText(letter)

    def _edited(self, stickers: Sequence[int], text: str) -> None:
        self._fill(stickers, text.strip())
        fields = [self.fields[sticker] for sticker in stickers]
        small = [field for field in fields if field.text().islower()]
        if len(small) == 1 and len(small[0].text()) == 1:  # Among capitals, it is one too.
            small[0].setText(small[0].text().upper())
        self._keep()

    def _keep(self) -> None:
        try:
            corners, edges = schemes = self._typed(CORNER_STICKERS), self._typed(EDGE_STICKERS)
        except SmartcubeError as error:
            self._say(f"{error} Until that is mended, the letters from before are used.")
            return
        self._shown = schemes
        self._say()
        self._settings.choose(letters=corners, edge_letters="" if edges == corners else edges)

    def _typed(self, stickers: Sequence[int]) -> str:
        owners: dict[str, str] = {}
        for sticker in stickers:
            letter, name = "".join(self.fields[sticker].text().split()), sticker_name(sticker)
            if not letter:
                raise SmartcubeError(f"{name} has no letter.")
            if letter in owners:
                raise SmartcubeError(f"{owners[letter]} and {name} both have {letter[:20]}.")
            owners[letter] = name
        scheme = (" " if any(len(letter) > 1 for letter in owners) else "").join(owners)
        check_scheme(scheme)
        return scheme

    def _say(self, problem: str = "") -> None:
        known = (name for name in SCHEMES if SCHEMES[name] == self._shown and not problem)
        self.scheme.show_value(next(known, _OWN))
        self.note.setText(problem or _ABOUT_PASTING)
        set_tone(self.note, "error" if problem else "muted")
