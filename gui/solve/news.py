"""Carries a live session's news from its threads to the Qt thread."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from smartcube.session.effects import Effect
from smartcube.session.view import View


class News(QObject):
    """Each session has its own, so that what a closed one had still queued is never shown."""

    viewed = Signal(object, object)
    troubled = Signal(object, bool)
    nearby = Signal(object)

    def on_view(self, effects: Sequence[Effect], view: View) -> None:
        self.viewed.emit(effects, view)

    def on_trouble(self, error: Exception, is_fatal: bool) -> None:
        self.troubled.emit(error, is_fatal)
