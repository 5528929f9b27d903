"""Rows and columns, written as what they hold."""

from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QVBoxLayout, QWidget

Part = QWidget | QLayout | None
"""None is empty space that stretches."""


def row(*parts: Part, grow: Part = None, spacing: int = 8) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, grow, spacing)


def column(*parts: Part, grow: Part = None, spacing: int = 8) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, grow, spacing)


def shared(layout: QBoxLayout, *shares: int) -> QBoxLayout:
    """The layout, with its spare room shared among its parts in these proportions."""
    for at, share in enumerate(shares):
        layout.setStretch(at, share)
    return layout


def holding(layout: QLayout, widget: QWidget | None = None, margin: int = 0) -> QWidget:
    """The widget, or a new plain one, with this layout."""
    widget = widget or QWidget()
    layout.setContentsMargins(margin, margin, margin, margin)
    widget.setLayout(layout)
    return widget


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], grow: Part, spacing: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))
    return layout
