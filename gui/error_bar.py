"""The bar that says what went wrong. It never takes the keyboard away from a solve."""

import logging
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout

from gui.theme import button, label
from smartcube.errors import SmartcubeError
from smartcube.storage.files import data_folder

log = logging.getLogger(__name__)


def log_path() -> Path:
    return data_folder() / "smartcube.log"


class ErrorBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName("Problem")
        self.message = label(role="error", wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(12, 4, 4, 4)
        layout.addWidget(self.message, 1)
        layout.addWidget(button("Dismiss", self.hide))
        self.hide()

    def report(self, error: BaseException) -> None:
        if isinstance(error, SmartcubeError):
            self.message.setText(str(error))
        else:
            log.error("Unexpected error", exc_info=error)
            self.message.setText(
                f"Something unexpected went wrong ({type(error).__name__}: {str(error)[:200]}). "
                f"Your solves and the recording are safe. The details are in {log_path()}."
            )
        self.show()
