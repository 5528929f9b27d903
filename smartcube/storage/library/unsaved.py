"""Solves that the library could not take, kept until it can.

Each waits in a small file named by a token. The library stores the token with the solve, in one
transaction, so neither a crash nor a second running copy can save it twice.
"""

import os
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import msgspec

from smartcube.solves.solve import Solve
from smartcube.storage.files import data_folder
from smartcube.storage.library.database import LibraryError
from smartcube.storage.library.rows import Row, from_row, to_row
from smartcube.storage.library.store import Library, insert

VERSION = 1


class _File(msgspec.Struct):
    version: int
    solve: dict[str, object]
    """The columns of its row."""


class UnsavedSolves:
    """Saves solves so that none is lost. Keep one for as long as the app runs, on one thread."""

    def __init__(self) -> None:
        self._folder = data_folder() / "unsaved"
        self._unwritten: dict[str, Solve] = {}
        """By token: those that have no file, as happens on a full disk."""

    @property
    def waiting(self) -> list[Solve]:
        """Oldest first, with those of earlier runs."""
        return list(self._by_token().values())

    def save(self, solve: Solve) -> int:
        """Store any that wait and then this one, and return its id.

        Raises LibraryError if it cannot, and the solve then waits too.
        """
        try:
            self.retry()
            with Library.open() as library:
                return library.add(solve)
        except LibraryError:
            self._unwritten[uuid4().hex] = solve
            self._write()
            raise

    def retry(self) -> list[int]:
        """Store those that wait, and return their ids. Raises LibraryError if they still must."""
        self._write()
        if not (waiting := self._by_token()):
            return []
        ids = []
        with Library.open() as library, library.database.writing() as connection:
            for token, solve in waiting.items():
                claim = connection.execute("INSERT OR IGNORE INTO saved_late VALUES (?)", (token,))
                if claim.rowcount:
                    ids.append(insert(connection, solve))
        self._unwritten.clear()
        for token in waiting:
            with suppress(OSError):
                (self._folder / f"{token}.json").unlink()
        return ids

    def _write(self) -> None:
        with suppress(OSError):
            for token, solve in list(self._unwritten.items()):
                self._folder.mkdir(parents=True, exist_ok=True)
                draft = self._folder / f"{token}.draft"
                with draft.open("wb") as file:
                    file.write(msgspec.json.encode(_File(VERSION, to_row(solve)._asdict())))
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(draft.with_suffix(".json"))
                del self._unwritten[token]

    def _by_token(self) -> dict[str, Solve]:
        solves = dict(self._unwritten)
        for path in self._folder.glob("*.json"):
            # One that is damaged, or is a newer smartcube's, is left where it is.
            with suppress(OSError, msgspec.DecodeError, ValueError, TypeError):
                solves[path.stem] = _read(path)
        return dict(sorted(solves.items(), key=lambda item: item[1].date or 0))


def _read(path: Path) -> Solve:
    file = msgspec.json.decode(path.read_bytes(), type=_File)
    if file.version != VERSION:
        raise ValueError(f"version {file.version}")
    return from_row(msgspec.convert([file.solve.get(name) for name in Row._fields], Row))
