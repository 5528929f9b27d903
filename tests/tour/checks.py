"""What no state of the window may have."""

from collections import Counter

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAction, QFontMetrics, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QFrame,
    QHeaderView,
    QLabel,
    QPlainTextEdit,
    QWidget,
)

from gui.widgets.basics import Line


def faults_of(window):
    top = QApplication.activeModalWidget() or window
    shown = [each for each in top.findChildren(QWidget) if each.isVisible()]
    filled = [each.text() for each in shown if each.property("role") == "primary"]
    return [
        *(f"clipped: {each.text()!r}" for each in shown if _is_clipped(each)),
        *(f"empty box: {_name(each)}" for each in shown if _is_empty_box(each)),
        *(f"no accessible name: {_name(each)}" for each in shown if _is_nameless(each)),
        *(f"two meanings of {key}" for key in _clashes(top)),
        *([f"more than one filled button: {filled}"] if len(filled) > 1 else []),
    ]


def _name(widget):
    return widget.accessibleName() or f"{type(widget).__name__} in {type(widget.parent()).__name__}"


def _is_clipped(widget):
    if not isinstance(widget, QLabel | QAbstractButton) or not widget.text():
        return False
    if isinstance(widget, Line):
        fits = QFontMetrics(widget.fitted_font()).horizontalAdvance(widget.text()) <= widget.width()
    elif isinstance(widget, QLabel) and widget.wordWrap():
        least = widget.fontMetrics().boundingRect(
            widget.contentsRect(), Qt.TextFlag.TextWordWrap, widget.text()
        )
        is_rich = widget.textFormat() == Qt.TextFormat.RichText
        height = widget.heightForWidth(widget.width()) if is_rich else least.height()
        fits = height <= widget.height() + 1 and (is_rich or least.width() <= widget.width() + 1)
    else:
        least = widget.minimumSizeHint()
        fits = least.width() <= widget.width() + 1 and least.height() <= widget.height() + 1
    return not fits or _sticks_out(widget)


def _sticks_out(widget):
    """Of any widget round it. It may be above or below what scrolls, but not beside it."""
    outer = widget
    while not outer.isWindow():
        outer = outer.parentWidget()
        box = QRect(widget.mapTo(outer, QPoint()), widget.size())
        if isinstance(outer.parentWidget(), QAbstractScrollArea):
            return box.left() < -1 or box.right() > outer.width()
        if not outer.rect().adjusted(-1, -1, 1, 1).contains(box):
            return True
    return False


def _is_empty_box(widget):
    if isinstance(widget, QAbstractItemView) and not isinstance(widget, QHeaderView):
        return widget.model().rowCount() == 0 and widget.property("role") != "bare"
    if isinstance(widget, QPlainTextEdit):
        return widget.isReadOnly() and not widget.toPlainText()
    if type(widget) is QFrame and widget.property("role") == "card":
        leaves = [it for it in widget.findChildren(QWidget) if it.isVisible() and not it.layout()]
        return all(isinstance(it, QLabel) and not it.text() for it in leaves)
    return False


def _is_nameless(widget):
    is_control = isinstance(widget, QAbstractButton | QAbstractItemView | QComboBox)
    takes_keys = widget.focusPolicy() != Qt.FocusPolicy.NoFocus
    is_part = isinstance(widget, QHeaderView) or widget.objectName().startswith("qt_")
    has_text = isinstance(widget, QAbstractButton) and widget.text()
    return is_control and takes_keys and not (is_part or has_text or widget.accessibleName())


def _clashes(window):
    shortcuts = [it for it in window.findChildren(QShortcut) if it.parent().isVisible()]
    keys = [it.keys() for it in shortcuts if it.isEnabled() and it.parent().isEnabled()]
    keys += [it.shortcuts() for it in window.findChildren(QAction) if it.isEnabled()]
    counts = Counter(key.toString() for each in keys for key in each)
    return [key for key, count in counts.items() if key and count > 1]
