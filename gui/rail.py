"""The rail of pages, which is the same for everyone."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton

from gui.commands import Command
from gui.navigation import Page
from gui.theme import TIGHT, colours, keep_styled, px
from gui.widgets.icons import icon_picture
from gui.widgets.layouts import column, holding, sized

_ICONS = {
    Page.SOLVE: "cube",
    Page.LEARN: "graduation-cap",
    Page.TIMER: "timer",
    Page.TRAIN: "barbell",
    Page.REVIEW: "chart-line",
    Page.LAB: "flask",
    Page.SETTINGS: "gear",
}


def command_for(page: Page) -> Command:
    return Command[f"SHOW_{page.name}"]


class Rail(QFrame):
    def __init__(self, go: Callable[[Page], object]) -> None:
        super().__init__()
        self.setProperty("role", "rail")
        self.setAccessibleName("Pages")
        self.buttons = {page: _button(page, partial(go, page)) for page in Page}
        *pages, settings = self.buttons.values()
        holding(column(*pages, None, settings, spacing=TIGHT), self, 8)
        sized(self, width=88)
        keep_styled(self, self._draw_icons)

    def _draw_icons(self) -> None:
        c, size = colours(), px(26)
        for page, button in self.buttons.items():
            icon = QIcon(icon_picture(_ICONS[page], c.muted, size))
            icon.addPixmap(icon_picture(_ICONS[page], c.accent, size), state=QIcon.State.On)
            button.setIcon(icon)
            button.setIconSize(QSize(size, size))


def _button(page: Page, go: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setCheckable(True)
    made.setAutoExclusive(True)
    made.setText(page.capitalize())
    made.setToolTip(command_for(page).key_name)
    made.setProperty("role", "rail")
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.clicked.connect(lambda: go())
    return made
