"""What the window remembers from one run to the next."""

from dataclasses import replace as replace_options
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QObject, QSettings, Signal

from gui.choices import VERSION, Choices, Table, from_table, migrated, to_table
from smartcube.storage.home import data_folder

MAX_RECENT = 8


class Preferences(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._file = QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)
        self.choices = from_table(self._stored())

    @property
    def is_newer(self) -> bool:
        """A later smartcube wrote the file, so choices made here last only for this run."""
        version = self._stored().get("version")
        return isinstance(version, int | float) and version > VERSION

    def adopt(self, choices: Choices) -> None:
        """Only what has changed is written, so a value that was not understood stays as it is."""
        if choices == self.choices:
            return
        before, self.choices = to_table(self.choices), choices
        changes = {name: new for name, new in to_table(choices).items() if new != before[name]}
        self._file.sync()
        if not self.is_newer:
            table = self._stored() | changes | {"version": VERSION}
            self._file.setValue("choices", msgspec.json.encode(table).decode())
            self._file.sync()
        self.changed.emit()

    def choose(self, **changes: object) -> None:
        self.adopt(replace(self.choices, **changes))

    def choose_for_session(self, **changes: object) -> None:
        self.choose(session=replace(self.choices.session, **changes))

    def choose_options(self, **changes: Any) -> None:
        self.choose_for_session(options=replace_options(self.choices.session.options, **changes))

    def add_recent(self, path: Path) -> None:
        name = str(path.absolute())
        others = [other for other in self.choices.recent if other != name]
        self.choose(recent=(name, *others)[:MAX_RECENT])

    def _stored(self) -> Table:
        try:
            return migrated(msgspec.json.decode(str(self._file.value("choices", "{}")), type=Table))
        except (msgspec.DecodeError, RecursionError):
            return {}
