"""The choice with which a person says why a blindfold attempt failed."""

from PySide6.QtWidgets import QWidget

from gui.commands import Command, bind
from gui.theme import TIGHT
from gui.widgets.basics import Segmented, label
from gui.widgets.layouts import holding, row
from smartcube.runtime.library import LibraryService
from smartcube.solves.solve import Cause, Solve
from smartcube.storage.library import edits

COMMANDS = {
    Cause.MEMO: Command.CAUSE_MEMO,
    Cause.TRACING: Command.CAUSE_TRACING,
    Cause.HANDS: Command.CAUSE_HANDS,
}
MEANINGS = {
    Cause.MEMO: "You forgot the letters, or mixed them up",
    Cause.TRACING: "You read the wrong letters from the cube",
    Cause.HANDS: "You knew the letters, and made the wrong moves",
}


class CauseChoice(QWidget):
    """Hidden but for a blindfold DNF. Its keys work only while it is on screen."""

    def __init__(self, library: LibraryService) -> None:
        super().__init__()
        self._library = library
        self._cause: Cause | None = None
        self._ids: list[int] = []
        titles = {cause: cause.value for cause in Cause}
        self.causes = Segmented("Cause of the DNF", titles, self._toggle)
        for cause, segment in self.causes.buttons.items():
            segment.setAutoExclusive(False)  # Qt would never let all three be off.
            segment.setAccessibleName(f"It was my {cause}")
            segment.setToolTip(f"{MEANINGS[cause]} ({COMMANDS[cause].key_name})")
            bind(self, COMMANDS[cause], segment.click)
        holding(row(label("It was my", "muted"), self.causes, spacing=TIGHT + 2), self)
        self.show_solve(None, [])

    def show_solve(self, solve: Solve | None, solve_ids: list[int]) -> None:
        """`solve_ids` are what a choice changes. There are none until the solve is saved."""
        self._ids = solve_ids
        self._show_cause(solve.cause if solve else None)
        self.setEnabled(bool(solve_ids))
        self.setVisible(solve is not None and solve.is_blindfold_dnf)

    def _toggle(self, cause: Cause) -> None:
        # Shown at once, or two would be on until the library answers.
        self._show_cause(None if cause is self._cause else cause)
        self._library.edit(edits.toggle_cause, self._ids, cause)

    def _show_cause(self, cause: Cause | None) -> None:
        self._cause = cause
        for each, segment in self.causes.buttons.items():
            segment.setChecked(each is cause)
