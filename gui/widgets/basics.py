"""Labels, buttons and cards. A widget's role gives it its look, and its tone a colour."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, Literal, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QAction,
    QActionGroup,
    QFont,
    QFontMetrics,
    QIcon,
    QKeyEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QMenu, QPushButton, QSizePolicy, QWidget

from gui.theme import GAP, TIGHT, WIDE, TypeSize, colours, font, keep_styled, px
from gui.widgets.icons import icon_picture
from gui.widgets.layouts import column, holding, row

T = TypeVar("T")
Tone = Literal["text", "muted", "accent", "good", "warning", "error", "insertion", "interchange"]
Role = TypeSize | Literal["muted", "accent", "good", "warning", "error"]
"""A size of type, or else the colour of body text."""
OnClick = Callable[[], object] | None


def label(text: str = "", role: Role = "body", *, wrap: bool = False) -> QLabel:
    """A label that never reads its text as markup."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made


def centred(words: QLabel) -> QLabel:
    words.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return words


def set_role(widget: QWidget, role: Role) -> None:
    _restyle(widget, "role", role)


def set_tone(widget: QWidget, tone: Tone) -> None:
    _restyle(widget, "tone", tone)


def _restyle(widget: QWidget, name: str, value: str) -> None:
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


class Line(QLabel):
    """One line of text that never asks for room. It shrinks to fit, and is then cut short."""

    def __init__(self, text: str = "", size: TypeSize = "body", smallest: float = 0.55) -> None:
        super().__init__(text)
        self._size, self._smallest = size, smallest
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", size)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, QFontMetrics(font(self._size)).height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def fitted_font(self) -> QFont:
        fitted = font(self._size)
        needed = QFontMetrics(fitted).horizontalAdvance(self.text()) + 2
        share = max(self._smallest, min(1, self.width() / needed))
        fitted.setPixelSize(max(1, int(fitted.pixelSize() * share)))
        return fitted

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(self.fitted_font())
            cut = Qt.TextElideMode.ElideRight
            text = painter.fontMetrics().elidedText(self.text(), cut, self.width())
            painter.drawText(self.rect(), self.alignment(), text)


class Button(QPushButton):
    """Made by `button`, `link`, `icon_button` or `pill`."""

    def __init__(self, text: str, role: str, on_click: OnClick = None, icon: str = "") -> None:
        super().__init__(text)
        self._icon_name = icon
        self.setProperty("role", role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click must not take Space from the page.
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAutoDefault(False)
        if on_click:
            self.clicked.connect(lambda: on_click())  # Without Qt's `checked` argument.
        if icon:
            keep_styled(self, self._draw_icon)

    def set_icon(self, name: str) -> None:
        """In place of the one that it was made with."""
        if name != self._icon_name:
            self._icon_name = name
            self._draw_icon()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses it too, since a page may have a meaning of its own for Space."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def _draw_icon(self) -> None:
        c, role = colours(), self.property("role")
        ink = {"primary": c.on_primary, "link": c.accent}.get(role, c.text)
        size, gap = px(14 if role == "pill" else 19), px(2) if self.text() else 0
        icon = QIcon(icon_picture(self._icon_name, ink, size, gap))
        icon.addPixmap(icon_picture(self._icon_name, c.disabled, size, gap), QIcon.Mode.Disabled)
        self.setIcon(icon)
        self.setIconSize(QSize(size + gap, size))


def button(text: str, on_click: OnClick = None, primary: bool = False, icon: str = "") -> Button:
    """A screen has at most one that is `primary`."""
    return Button(text, "primary" if primary else "body", on_click, icon)


def link(text: str, on_click: OnClick = None, icon: str = "") -> Button:
    made = Button(text, "link", on_click, icon)
    made.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
    return made


def icon_button(icon: str, name: str, on_click: OnClick = None) -> Button:
    made = Button("", "icon", on_click, icon)
    made.setAccessibleName(name)
    made.setToolTip(name)
    return made


def more_button(menu: QMenu) -> Button:
    """The ⋯ behind which a screen keeps what few people need."""
    made = icon_button("dots-three-bold", "More")
    made.setMenu(menu)
    return made


def pill(text: str, menu: QMenu) -> Button:
    """The present choice, which a click changes. Double any `&` in a user's text."""
    made = Button(text, "pill", icon="caret-down")
    made.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # The caret follows the text.
    made.setMenu(menu)
    return made


def add_choices(
    menu: QMenu, titles: Mapping[T, str], value: T | None, choose: Callable[[T], object]
) -> dict[T, QAction]:
    """Entries of which one is ticked. A title is shown as it is."""
    entries = {
        each: menu.addAction(title.replace("&", "&&"), partial(choose, each))
        for each, title in titles.items()
    }
    group = QActionGroup(next(iter(entries.values()), menu))  # It goes when the menu is cleared.
    for each, entry in entries.items():
        entry.setCheckable(True)
        group.addAction(entry).setChecked(each == value)
    return entries


def icon_label(name: str, tone: Tone = "accent", size: int = 24) -> QLabel:
    made = QLabel()
    keep_styled(
        made, lambda: made.setPixmap(icon_picture(name, getattr(colours(), tone), px(size)))
    )
    return made


def card(layout: QLayout | None = None, margin: int = WIDE) -> QFrame:
    """A rounded panel."""
    made = QFrame()
    made.setProperty("role", "card")
    if layout:
        holding(layout, made, margin)
    return made


class CardButton(Button):
    """A card that is clicked as a whole. The tone `accent` outlines it."""

    def __init__(self, name: str, layout: QLayout, on_click: OnClick, margin: int = WIDE) -> None:
        super().__init__("", "card", on_click)
        self._inside = layout
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        holding(layout, self, margin)
        for part in self.findChildren(QWidget):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def sizeHint(self) -> QSize:
        return self._inside.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._inside.minimumSize()


class WayCard(CardButton):
    """One of a few ways on: an icon, a name, and a line about it."""

    def __init__(self, icon: str, name: str, about: str, on_click: OnClick) -> None:
        title, line = Line(size="strong", smallest=0.85), Line(smallest=0.85)
        words = column(title, line, spacing=3)
        inside = row(icon_label(icon, size=26), words, grow=words, spacing=WIDE)
        super().__init__(name, inside, on_click, margin=20)
        self.title, self.about = title, line
        set_tone(line, "muted")
        self.say(name, about)

    def say(self, name: str, about: str) -> None:
        self.setAccessibleName(name)
        self.title.setText(name)
        self.about.setText(about)


class Segmented(QFrame, Generic[T]):
    """A choice among a few, all in view. It is used as a `Chooser` is."""

    def __init__(
        self,
        name: str,
        titles: Mapping[T, str],
        choose: Callable[[T], object],
        value: T | None = None,
    ) -> None:
        super().__init__()
        self.buttons = {
            each: Button(title, "segment", partial(choose, each)) for each, title in titles.items()
        }
        self.setProperty("role", "segmented")
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        for segment in self.buttons.values():
            segment.setCheckable(True)
            segment.setAutoExclusive(True)
        holding(row(*self.buttons.values(), spacing=0), self, 3)
        self.show_value(value if value in titles else next(iter(titles)))

    @property
    def value(self) -> T:
        return next(each for each, segment in self.buttons.items() if segment.isChecked())

    def show_value(self, value: T | None) -> None:
        for each, segment in self.buttons.items():
            if each == value:
                segment.setChecked(True)


class Figure(QWidget):
    """A number under its name."""

    def __init__(self) -> None:
        super().__init__()
        self.name, self.value = label(role="small"), label("–", "heading")
        holding(column(self.name, self.value, spacing=0), self)

    def say(self, name: str, value: str) -> None:
        self.name.setText(name)
        self.value.setText(value)
        self.value.setAccessibleName(f"{name} {value}")


class Empty(QWidget):
    """Stands where there is nothing to show yet, and says how to fill it."""

    def __init__(self, icon: str, title: str = "", advice: str = "", *ways: QWidget) -> None:
        super().__init__()
        self.title = centred(label(title, "heading", wrap=True))
        self.advice = centred(label(advice, "muted", wrap=True))
        words = column(self.title, self.advice, spacing=TIGHT)
        picture = centred(icon_label(icon, "muted", 44))
        holding(column(None, picture, words, row(None, *ways, None), None, spacing=WIDE), self, GAP)

    def say(self, title: str, advice: str) -> None:
        self.title.setText(title)
        self.advice.setText(advice)
