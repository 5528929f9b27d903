"""What the window remembers from one run to the next."""

from pathlib import Path

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QObject, QSettings, Signal

from gui.theme import Mode
from smartcube.errors import SmartcubeError
from smartcube.session.inputs import Settings
from smartcube.storage.home import data_folder

MAX_RECENT = 8


class Choices(msgspec.Struct, frozen=True):
    version: int = 1
    session: Settings = Settings()
    theme: Mode = "system"
    colour_blind: bool = False
    follows_gyro: bool = True
    recent: tuple[str, ...] = ()
    geometry: bytes = b""


class Preferences(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._file = QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)
        try:
            self.choices = msgspec.json.decode(str(self._file.value("choices", "{}")), type=Choices)
        except (msgspec.DecodeError, SmartcubeError):
            self.choices = Choices()

    def choose(self, **changes: object) -> None:
        if (chosen := replace(self.choices, **changes)) != self.choices:
            self.choices = chosen
            self._file.setValue("choices", msgspec.json.encode(chosen).decode())
            self._file.sync()
            self.changed.emit()

    def choose_for_session(self, **changes: object) -> None:
        self.choose(session=replace(self.choices.session, **changes))

    def add_recent(self, path: Path) -> None:
        name = str(path.absolute())
        others = [other for other in self.choices.recent if other != name]
        self.choose(recent=(name, *others)[:MAX_RECENT])
