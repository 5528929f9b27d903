"""News: a toast that floats over any page for a while, and a strip that a page keeps."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QFrame, QPlainTextEdit, QWidget

from gui.theme import GAP, RADIUS, TIGHT, colours, px
from gui.widgets.basics import Role, Tone, button, icon_button, label, link, set_role, set_tone
from gui.widgets.layouts import column, holding, row
from smartcube.storage.library.edits import ImportProblem

TOAST_MS = 8000
_TOAST_WIDTH = 400


class ProblemWording(NamedTuple):
    button: str
    title: str
    advice: str


class Notice(QWidget):
    def __init__(self, wording: ProblemWording, *more: QWidget) -> None:
        """The owner shows and hides `more`, which stand beside the text."""
        super().__init__()
        self._wording = wording
        self._problems: Sequence[ImportProblem] = ()
        self.text = label(wrap=True)
        self.why = button(wording.button, self._list_problems)
        self.cross = icon_button("x", "Dismiss", lambda: self.tell(""))
        holding(row(self.text, self.why, *more, self.cross, grow=self.text), self, GAP)
        self.hide()

    def tell(self, text: str, role: Role = "body", problems: Sequence[ImportProblem] = ()) -> None:
        self._problems = problems
        self.text.setText(text)
        set_role(self.text, role)
        self.why.setVisible(bool(problems))
        self.setVisible(bool(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colours().selection)
            painter.drawRoundedRect(self.rect(), px(RADIUS), px(RADIUS))

    def _list_problems(self) -> None:
        dialog = QDialog(self)
        dialog.setWindowTitle(self._wording.title)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        problems = QPlainTextEdit(readOnly=True)
        problems.setAccessibleName(self._wording.title)
        problems.setPlainText("\n".join(f"{each.where}: {each.reason}" for each in self._problems))
        close = row(None, button("Close", dialog.reject))
        holding(column(label(self._wording.advice, wrap=True), problems, close), dialog, 14)
        dialog.resize(760, 380)
        dialog.open()


class Toast(QFrame):
    """One subject's latest news, with at most one thing to do about it."""

    changed = Signal()

    def __init__(self, name: str, *below: QWidget) -> None:
        super().__init__()
        self._act: Callable[[], object] | None = None
        self.setProperty("role", "toast")
        self.setAccessibleName(name)
        self.text, self.action = label(wrap=True), link("", self._take_action)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.dismiss)
        close = column(icon_button("x", "Dismiss", self.dismiss), None)
        words = column(self.text, *below, row(self.action, None), spacing=TIGHT)
        holding(row(words, close, grow=words), self, 12)
        self.hide()

    def tell(
        self,
        text: str,
        tone: Tone = "text",
        action: tuple[str, Callable[[], object]] | None = None,
        lasts_ms: int | None = TOAST_MS,
    ) -> None:
        """With no `lasts_ms`, it stays until it is dismissed or replaced."""
        title, self._act = action or ("", None)
        self.text.setText(text)
        self.action.setText(title)
        self.action.setVisible(action is not None)
        set_tone(self, tone)
        self._timer.stop()
        if lasts_ms:
            self._timer.start(lasts_ms)
        self.setVisible(bool(text))
        self.changed.emit()

    def dismiss(self) -> None:
        self.tell("", lasts_ms=None)

    def event(self, event: QEvent) -> bool:
        is_handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest:  # It is in no layout that would resize it.
            self.changed.emit()
        return is_handled

    def _take_action(self) -> None:
        act = self._act
        self.dismiss()
        if act:
            act()


def stack_toasts(toasts: Sequence[Toast], top_right: QPoint) -> None:
    """They are in no layout, so that nothing on the page moves when one appears."""
    width, y = px(_TOAST_WIDTH), top_right.y()
    for toast in (each for each in toasts if not each.isHidden()):
        toast.setGeometry(top_right.x() - width, y, width, toast.heightForWidth(width))
        toast.raise_()
        y += toast.height() + px(GAP)
