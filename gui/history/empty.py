"""What the page says when it has no solves to list."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gui.history.overview import Overview
from gui.theme import button, label

_FIRST_STEPS = (
    "Finish a solve with your cube and it is saved here, with averages and charts.\n"
    "You can also bring your times from csTimer (Export, then Export to file), Cubeast, "
    "Twisty Timer or acubemy."
)
_DEMO_IS_APART = "\n\nThe demo’s solves are kept apart. Tick “Show demo solves” to see them."


class EmptyState(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = label(role="title")
        self.advice = label(role="muted", wrap=True)
        self.import_button = button("Import solves…", primary=True)
        self.retry = button("Try again", primary=True)
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        layout.addStretch(2)
        for text in self.title, self.advice:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
            layout.addWidget(text)
        for each in self.import_button, self.retry:
            layout.addWidget(each, alignment=Qt.AlignmentFlag.AlignCenter)
        layout.addStretch(3)
        self._say("", "Reading your solves…")

    def show_no_solves(self, overview: Overview) -> None:
        if overview.session and any(overview.sessions.values()):
            advice = "Your other solves are in the list of sessions above."
            self._say("No solves in this session yet", advice)
        elif overview.demo:
            self._say("No demo solves yet", "Finish a solve in the demo, and it is listed here.")
        else:
            advice = _FIRST_STEPS + _DEMO_IS_APART if overview.has_demo_solves else _FIRST_STEPS
            self._say("No solves yet", advice, self.import_button)

    def show_failure(self, reason: str) -> None:
        self._say("Your solves cannot be shown", reason, self.retry)

    def _say(self, title: str, advice: str, action: QWidget | None = None) -> None:
        self.title.setText(title)
        self.advice.setText(advice)
        for each in self.import_button, self.retry:
            each.setVisible(each is action)
