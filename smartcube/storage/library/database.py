"""The SQLite file: its transactions, its upgrades, and what to say when it fails.

It keeps SQLite's rollback journal. Unlike a write-ahead log, that can be read on a full disk, and
leaves one file to back up.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from smartcube.errors import SmartcubeError
from smartcube.storage.library import migrations

WAIT_SECONDS = 20.0
"""How long to wait for another running copy to finish writing."""
_PAGES_IN_MEMORY = 50_000
"""200 MB. A transaction that spills its pages early locks readers out until it ends."""

_DAMAGED = "is damaged or is not a smartcube library; move it away to start a new one"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is being written by another program; try again in a moment",
    sqlite3.SQLITE_FULL: "cannot grow because the disk is full; free some space and try again",
    sqlite3.SQLITE_IOERR: "cannot be read or written; see whether the disk is full or failing",
    sqlite3.SQLITE_READONLY: "is read-only; allow writing to it and to its folder",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; check its folder's permissions and free space",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_ERROR: _DAMAGED,  # The tables are not the ones that its version promises.
}


class LibraryError(SmartcubeError):
    """The library could not be used. What it held before is unchanged."""


class Database:
    """One connection, for one thread."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)
        try:
            self._migrate()
        except LibraryError:
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._explained():
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction: all of it reaches the disk, or none."""
        with self._explained(), self._connection:
            self._connection.execute(f"PRAGMA cache_spill = {_PAGES_IN_MEMORY}")
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection

    def damaged(self) -> LibraryError:
        return self._error(_DAMAGED)

    def _migrate(self) -> None:
        upgrades = migrations.upgrades()
        if self._version() == len(upgrades):
            return
        with self.writing() as connection:
            version = self._version()  # Asked again, since another copy may just have done this.
            if 0 < version < len(upgrades):
                self._copy_to(self.path.with_stem(f"{self.path.stem}.v{version}"))
            for upgrade in upgrades[version:]:
                upgrade(connection)
            connection.execute(f"PRAGMA user_version = {len(upgrades)}")

    def _copy_to(self, path: Path) -> None:
        path.unlink(missing_ok=True)
        # Only SQLite may open the file: closing any other handle on it would drop our lock.
        with closing(sqlite3.connect(self.path)) as old, closing(sqlite3.connect(path)) as copy:
            shutil.copymode(self.path, path)
            old.backup(copy)

    def _version(self) -> int:
        with self.reading() as connection:
            version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(migrations.upgrades()):
            raise self._error("was written by a newer smartcube; upgrade to open it")
        return version

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            primary_code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            raise self._error(_CAUSES.get(primary_code, f"failed: {error}")) from error
        except OSError as error:
            raise self._error(f"cannot be opened: {error.strerror}") from error

    def _error(self, problem: str) -> LibraryError:
        return LibraryError(f"The solve library at {self.path} {problem}.")
