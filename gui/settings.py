"""What the window remembers from one run to the next, stored as a flat table."""

from contextlib import suppress
from dataclasses import replace as replace_options
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace
from PySide6.QtCore import QObject, QSettings, Signal

from gui.theme import Mode
from smartcube.activities.base import Guidance, SessionSettings
from smartcube.algs.case import Showing
from smartcube.algs.cost import Hands
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Style
from smartcube.storage.files import data_folder

VERSION = 2
ZOOMS = (0.7, 3.0)
# Where each stored name belongs. These names are the format: never change or reuse one.
_WINDOW = (
    *("person", "shows_clock", "sounds", "theme", "colour_blind", "zoom", "follows_gyro"),
    *("checked_cubes", "recent", "geometry", "showing"),
)
_SESSION = ("guidance", "scrambles", "inspection")
_OPTIONS = (
    *("style", "slices", "frame", "hands", "corner_buffer", "edge_buffer"),
    *("letters", "edge_letters", "corners_first"),
)
Table = dict[str, Any]
MAX_RECENT = 8


class Audience(StrEnum):
    NEWCOMER = "newcomer"
    SPEEDSOLVER = "speedsolver"
    BLINDFOLD = "blindfold"


class Settings(msgspec.Struct, frozen=True):
    person: Audience | None = None
    session: SessionSettings = SessionSettings()
    shows_clock: bool = True
    """Beside the guide. The timer always has one."""
    sounds: bool = True
    theme: Mode = "system"
    colour_blind: bool = False
    zoom: Annotated[float, Meta(ge=ZOOMS[0], le=ZOOMS[1])] = 1.0
    follows_gyro: bool = True
    showing: Showing = Showing.BOTH
    """What a drill of a letter pair shows."""
    checked_cubes: tuple[str, ...] = ()
    """Those that the person has compared with the picture."""
    recent: tuple[str, ...] = ()
    geometry: bytes = b""


_DEFAULTS: dict[Audience, tuple[Guidance, Style, Hands | None]] = {
    Audience.NEWCOMER: (Guidance.ON, Style.GUIDED, Hands.EASY),
    Audience.SPEEDSOLVER: (Guidance.OFF, Style.GUIDED, Hands.FAST),
    Audience.BLINDFOLD: (Guidance.ON, Style.THREE_STYLE, Hands.FAST),
}


def suited_to(person: Audience, settings: Settings) -> Settings:
    guidance, style, hands = _DEFAULTS[person]
    is_new = person is Audience.NEWCOMER
    options = replace_options(settings.session.options, style=style, hands=hands, slices=not is_new)
    inspects = person is Audience.SPEEDSOLVER
    session = replace(settings.session, guidance=guidance, options=options, inspection=inspects)
    return replace(settings, person=person, session=session, shows_clock=not is_new)


def with_the_coach(settings: Settings) -> Settings:
    """Hints in the style that the course teaches, slices and all."""
    options = replace_options(settings.session.options, style=Style.LEARN, slices=True)
    session = replace(settings.session, guidance=Guidance.HINT, options=options)
    return replace(settings, session=session)


def to_table(settings: Settings) -> Table:
    nested = msgspec.json.decode(msgspec.json.encode(settings))
    flat = nested | nested["session"] | nested["session"]["options"]
    return {name: flat[name] for name in (*_WINDOW, *_SESSION, *_OPTIONS)}


def from_table(table: Table) -> Settings:
    """A value that cannot be used is left at its default."""
    usable: Table = {}
    for name, value in table.items():
        with suppress(msgspec.ValidationError, SmartcubeError):
            _nested({name: value})
            usable[name] = value
    return _nested(usable)


def migrated(table: Table) -> Table:
    """Version 1 nested the session's settings, and left out any that were at their default."""
    if table.get("version", 1) != 1:
        return table
    session = _within(table, "session")
    defaults = {"guidance": "on", "scrambles": True, "inspection": False, "style": "guided"}
    flat = defaults | table | session | _within(session, "options") | {"version": VERSION}
    return {name: flat[name] for name in flat if name not in ("session", "options", "type")}


def _within(table: Table, name: str) -> Table:
    return inner if isinstance(inner := table.get(name), dict) else {}


def _nested(table: Table) -> Settings:
    def chosen(names: tuple[str, ...]) -> Table:
        return {name: table[name] for name in names if name in table}

    session = chosen(_SESSION) | {"options": chosen(_OPTIONS)}
    return msgspec.convert(chosen(_WINDOW) | {"session": session}, Settings)


class SettingsStore(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._file = QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)
        self.current = from_table(self._stored())

    @property
    def is_newer(self) -> bool:
        """A later smartcube wrote the file, so choices made here last only for this run."""
        version = self._stored().get("version")
        return isinstance(version, int | float) and version > VERSION

    def adopt(self, settings: Settings) -> None:
        """Only what has changed is written, so a value that was not understood stays as it is."""
        if settings == self.current:
            return
        before, self.current = to_table(self.current), settings
        changes = {name: new for name, new in to_table(settings).items() if new != before[name]}
        self._file.sync()
        if not self.is_newer:
            table = self._stored() | changes | {"version": VERSION}
            self._file.setValue("choices", msgspec.json.encode(table).decode())
            self._file.sync()
        self.changed.emit()

    def choose(self, **changes: object) -> None:
        self.adopt(replace(self.current, **changes))

    def choose_for_session(self, **changes: object) -> None:
        self.choose(session=replace(self.current.session, **changes))

    def choose_options(self, **changes: Any) -> None:
        self.choose_for_session(options=replace_options(self.current.session.options, **changes))

    def add_recent(self, path: Path) -> None:
        name = str(path.absolute())
        others = [other for other in self.current.recent if other != name]
        self.choose(recent=(name, *others)[:MAX_RECENT])

    def _stored(self) -> Table:
        try:
            return migrated(msgspec.json.decode(str(self._file.value("choices", "{}")), type=Table))
        except (msgspec.DecodeError, RecursionError):
            return {}
