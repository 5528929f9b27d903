"""Rows and columns, written as what they hold. Their spacing follows the theme's scale."""

from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

from gui.theme import GAP, keep_styled, px

W = TypeVar("W", bound=QWidget)
Part = QWidget | QLayout | None
"""None is empty space that stretches."""


def row(*parts: Part, grow: Part = None, spacing: int = GAP) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, grow, spacing)


def column(*parts: Part, grow: Part = None, spacing: int = GAP) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, grow, spacing)


def shared(layout: QBoxLayout, *shares: int) -> QBoxLayout:
    """The layout, with its spare room shared among its parts in these proportions."""
    for at, share in enumerate(shares):
        layout.setStretch(at, share)
    return layout


def holding(layout: QLayout, widget: QWidget | None = None, margin: int = 0) -> QWidget:
    """The widget, or a new plain one, with this layout."""
    widget = widget or QWidget()
    widget.setLayout(layout)
    layout.setContentsMargins(0, 0, 0, 0)
    if margin:
        keep_styled(layout, lambda: layout.setContentsMargins(*[px(margin)] * 4))
    return widget


def sized(widget: W, width: int = 0, height: int = 0) -> W:
    """The widget, with whichever of these is given fixed."""

    def resize() -> None:
        if width:
            widget.setFixedWidth(px(width))
        if height:
            widget.setFixedHeight(px(height))

    keep_styled(widget, resize)
    return widget


def keeping_room(widget: W) -> W:
    """The widget, whose neighbours stay where they are while it is hidden."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)
    return widget


def scrolling(layout: QLayout) -> QScrollArea:
    """For words of any length."""
    area, inside = QScrollArea(), holding(layout)
    area.setWidget(inside)
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    area.setMinimumHeight(1)
    for layer in (area.viewport(), inside):
        layer.setAutoFillBackground(False)
    return area


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], grow: Part, spacing: int) -> QBoxLayout:
    keep_styled(layout, lambda: layout.setSpacing(px(spacing)))
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))
    return layout


class OneOf(QWidget):
    """Shows one widget at a time. Unlike in a stack, those that are hidden ask for no room."""

    def __init__(self, *waiting: QWidget) -> None:
        """`waiting` are owned from now on, and so go when it does, whether shown or not."""
        super().__init__()
        self.current: QWidget | None = None
        self._layout = column(spacing=0)
        for widget in waiting:
            self._layout.addWidget(widget, 1)
            widget.hide()
        holding(self._layout, self)

    def show_only(self, widget: QWidget) -> None:
        if widget is self.current:
            return
        before, self.current = self.current, widget
        if before:
            focused = self.window().focusWidget()
            if focused and before.isAncestorOf(focused):
                self.setFocus()  # Or Qt would pass it on, to the rail or to a field.
            before.hide()
        if self._layout.indexOf(widget) < 0:
            self._layout.addWidget(widget, 1)
        if widget is self.current:  # Hiding the one before may have led to yet another.
            widget.show()
