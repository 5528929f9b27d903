"""The Settings page. Its controls are made from what `gui/settings.py` declares."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QRadioButton, QWidget

from gui.app import App, Screen
from gui.navigation import Page
from gui.pages.settings.letters import Letters
from gui.pages.settings.switch import Switch
from gui.settings import Shown, shown_settings
from gui.theme import TIGHT, WIDE
from gui.widgets.basics import Segmented, card, label, set_tone
from gui.widgets.forms import Chooser
from gui.widgets.layouts import column, holding, row, scrolling, shared, sized
from smartcube.errors import SmartcubeError

_MOST_SEGMENTS = 3
_NAME_WIDTH, _TYPED_WIDTH, _MOST_TYPED = 96, 170, 60
_ROW_HEIGHT = 54
"""With room for two lines of help."""


class Described(QWidget):
    """A choice among a few, each with a line on what it is for. It is used as a `Chooser` is."""

    def __init__(self, shown: Shown, choose: Callable[[object], object]) -> None:
        super().__init__()
        self._offered = shown.choices or {}
        self.buttons: dict[object, QRadioButton] = {}
        self._rows: dict[object, QWidget] = {}
        group = QButtonGroup(self)
        for value, (name, purpose) in (shown.captions or {}).items():
            self.buttons[value] = button = sized(QRadioButton(name), width=_NAME_WIDTH)
            button.setAccessibleDescription(purpose)
            button.clicked.connect(lambda _, value=value: choose(value))
            group.addButton(button)
            line = label(purpose, "small", wrap=True)
            self._rows[value] = holding(row(button, line, grow=line))
        self.setAccessibleName(shown.title)
        holding(column(label(shown.title), *self._rows.values(), spacing=TIGHT), self)

    def show_value(self, value: object) -> None:
        """One that is not offered has a row for as long as it is in force."""
        self.buttons[value].setChecked(True)
        for each, made in self._rows.items():
            made.setVisible(each in self._offered or each == value)


class Typed(QLineEdit):
    """Names of stickers, kept once they make sense. It is used as a `Chooser` is."""

    def __init__(self, shown: Shown, choose: Callable[[object], object]) -> None:
        """`choose` may refuse, and `help` then says why."""
        super().__init__(placeholderText="None", maxLength=_MOST_TYPED)
        self.help = label(shown.help, "small", wrap=True)
        self._shown, self._choose = shown, choose
        self.setAccessibleName(shown.title)
        self.editingFinished.connect(self._keep)
        sized(self, width=_TYPED_WIDTH)

    def show_value(self, value: object) -> None:
        if not (self.hasFocus() or self.help.property("tone") == "error"):
            self.setText(str(value))

    def _keep(self) -> None:
        problem = ""
        try:
            self._choose(" ".join(re.findall(r"\w+", self.text().upper())))
        except SmartcubeError as error:
            problem = str(error)
        self.help.setText(problem or self._shown.help)
        set_tone(self.help, "error" if problem else "muted")


Control = Switch | Segmented[Any] | Chooser[Any] | Described | Typed


def _setting_row(shown: Shown, control: QWidget) -> QWidget:
    lines = [label(shown.help, "small", wrap=True)] if shown.help else []
    lines = [control.help] if isinstance(control, Typed) else lines
    words = column(None, label(shown.title), *lines, None, spacing=0)
    control.setAccessibleDescription(shown.help)
    return sized(holding(row(words, control, grow=words, spacing=WIDE)), height=_ROW_HEIGHT)


class SettingsPage(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.letters = Letters(app.settings)
        self.controls: dict[str, Control] = {}
        self._dependent: dict[QWidget, tuple[str, object]] = {}
        groups: dict[str, list[QWidget]] = defaultdict(list)
        for name, shown in shown_settings().items():
            if name == "letters":
                groups[shown.group] += _setting_row(shown, self.letters.scheme), self.letters
            else:
                control = self.controls[name] = self._control(name, shown)
                groups[shown.group].append(
                    control if shown.captions else _setting_row(shown, control)
                )
                if shown.only_with:
                    self._dependent[groups[shown.group][-1]] = shown.only_with
        holding(row(label("Settings", "heading"), None), self.header)
        self._lay_out(groups)
        app.settings.changed.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _control(self, name: str, shown: Shown) -> Control:
        def choose(value: object) -> None:
            changed = replace(self.app.settings.current, **{name: value})
            changed.options_for(Page.TIMER)  # It refuses what makes no sense.
            self.app.settings.choose(**{name: value})

        if shown.captions:
            return Described(shown, choose)
        if shown.choices is None:
            is_text = isinstance(getattr(self.app.settings.current, name), str)
            return Typed(shown, choose) if is_text else Switch(shown.title, choose)
        if len(shown.choices) <= _MOST_SEGMENTS:
            return Segmented(shown.title, shown.choices, choose)
        return Chooser(shown.title, shown.choices, choose)

    def _lay_out(self, groups: dict[str, list[QWidget]]) -> None:
        """Each group is a card, and goes into the shorter of two columns."""
        columns: tuple[list[QWidget], ...] = [], []
        for title, rows in groups.items():
            shorter = min(columns, key=lambda cards: sum(it.sizeHint().height() for it in cards))
            shorter.append(card(column(label(title, "strong"), *rows, spacing=TIGHT)))
        halves = (holding(column(*cards, None, spacing=WIDE)) for cards in columns)
        area = scrolling(shared(row(*halves, spacing=WIDE), 1, 1))
        area.setAccessibleName("Settings")
        holding(column(area), self)

    def _show(self) -> None:
        if self.isVisible():
            for name, control in self.controls.items():
                control.show_value(getattr(self.app.settings.current, name))
            for made, (name, value) in self._dependent.items():
                made.setVisible(getattr(self.app.settings.current, name) == value)
            self.letters.show_settings()
