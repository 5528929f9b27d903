"""What is remembered of the cubes that have been connected."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

import msgspec

from smartcube.cube.facelets import read_pieces
from smartcube.errors import SmartcubeError
from smartcube.session.link import Device
from smartcube.storage.files import data_folder

VERSION = 1
_LOCK_WAIT_SECONDS = 1
_DAMAGED = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)

log = logging.getLogger(__name__)


class KnownCubes:
    """The last cube, and each cube's MAC and correction, by `Device.key`.

    A cube must stay usable whatever the disk does, so nothing here raises: a fact that cannot be
    read is unknown, and one that cannot be written is logged and kept for this run. Each fact is
    a row of its own, so two running copies do not undo each other's.

    Any thread may call it. It may wait for the disk, so the one that stamps packets should not.
    """

    def __init__(self) -> None:
        self._path = data_folder() / "cubes.sqlite"
        self._unsaved: dict[str, str] = {}
        self._lock = threading.RLock()

    def last(self) -> Device | None:
        try:
            return msgspec.json.decode(self._get("last"), type=Device)
        except msgspec.DecodeError:
            return None

    def remember(self, device: Device) -> None:
        """Keep a cube that has been verified, so that its MAC is a guess no longer."""
        proven = msgspec.structs.replace(device, guessed=False)
        self._set("last", msgspec.json.encode(proven).decode())
        self._set(f"mac/{device.key}", device.mac)

    def macs(self) -> dict[str, str]:
        """The MAC that last worked for each cube that needs one, by key."""
        facts = self._facts().items()
        return {name.removeprefix("mac/"): mac for name, mac in facts if name.startswith("mac/")}

    def correction(self, key: str) -> str | None:
        facelets = self._get(f"correction/{key}")
        try:
            read_pieces(facelets)
        except SmartcubeError:
            return None
        return facelets

    def set_correction(self, key: str, facelets: str | None) -> None:
        self._set(f"correction/{key}", facelets or "")

    def _get(self, name: str) -> str:
        return self._facts().get(name, "")

    def _facts(self) -> dict[str, str]:
        with self._lock:
            saved = {}
            with suppress(OSError, sqlite3.Error):
                if self._path.exists():
                    with self._open() as database:
                        rows = database.execute("SELECT name, value FROM facts")
                        saved = {str(name): str(value) for name, value in rows}
            return saved | self._unsaved

    def _set(self, name: str, value: str) -> None:
        with self._lock:
            # Reading first spares the disk on each reconnect, and sets a damaged file aside.
            if self._get(name) != value:
                self._write(name, value)

    def _write(self, name: str, value: str) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._open() as database:
                database.execute("REPLACE INTO facts VALUES (?, ?)", [name, value])
            self._unsaved.pop(name, None)
        except (OSError, sqlite3.Error) as error:
            if not self._unsaved:
                log.warning("This cube will not be remembered in %s: %s.", self._path, error)
            self._unsaved[name] = value

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            database = sqlite3.connect(self._path, timeout=_LOCK_WAIT_SECONDS)
            with closing(database), database:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version > VERSION:
                    raise sqlite3.NotSupportedError("a newer smartcube wrote that file")
                if version < VERSION:
                    database.execute("CREATE TABLE IF NOT EXISTS facts (name PRIMARY KEY, value)")
                    database.execute(f"PRAGMA user_version = {VERSION}")
                yield database
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", None) in _DAMAGED:
                self._path.replace(self._path.with_suffix(".damaged"))
            raise
