"""The Settings page. Its controls are made from what `gui/settings.py` declares."""

from collections import defaultdict
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gui.app import App, Screen
from gui.pages.settings.letters import Letters
from gui.pages.settings.switch import Switch
from gui.settings import Shown, shown_settings
from gui.theme import TIGHT, WIDE
from gui.widgets.basics import Segmented, card, label
from gui.widgets.forms import Chooser
from gui.widgets.layouts import column, holding, row, scrolling, shared, sized

_MOST_SEGMENTS = 3
_ROW_HEIGHT = 54
"""With room for two lines of help, so that a change of them moves nothing."""


class SettingRow(QWidget):
    def __init__(self, shown: Shown, control: QWidget) -> None:
        super().__init__()
        self._shown = shown
        self.help = label(shown.help if isinstance(shown.help, str) else "", "small", wrap=True)
        words = column(None, label(shown.title), self.help, None, spacing=0)
        holding(row(words, control, grow=words, spacing=WIDE), sized(self, height=_ROW_HEIGHT))
        self.help.setVisible(bool(shown.help))
        self._control = control
        control.setAccessibleDescription(self.help.text())

    def explain(self, value: object) -> None:
        if not isinstance(self._shown.help, str):
            self.help.setText(self._shown.help[value])
            self._control.setAccessibleDescription(self.help.text())


class SettingsPage(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.letters = Letters(app.settings)
        self.controls: dict[str, Switch | Segmented[Any] | Chooser[Any]] = {}
        self._rows: dict[str, SettingRow] = {}
        groups: dict[str, list[QWidget]] = defaultdict(list)
        for name, shown in shown_settings().items():
            if name == "letters":
                groups[shown.group] += SettingRow(shown, self.letters.scheme), self.letters
            else:
                self.controls[name] = self._control(name, shown)
                self._rows[name] = SettingRow(shown, self.controls[name])
                groups[shown.group].append(self._rows[name])
        holding(row(label("Settings", "heading"), None), self.header)
        self._lay_out(groups)
        app.settings.changed.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _control(self, name: str, shown: Shown) -> Switch | Segmented[Any] | Chooser[Any]:
        def choose(value: object) -> None:
            self.app.settings.choose(**{name: value})

        if shown.choices is None:
            return Switch(shown.title, choose)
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
                value = getattr(self.app.settings.current, name)
                control.show_value(value)
                self._rows[name].explain(value)
            self.letters.show_settings()
