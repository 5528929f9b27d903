"""The library itself."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from smartcube.solves.solve import PLUS_TWO_MS, Penalty, Solve
from smartcube.solves.statistics import Statistics, average, single
from smartcube.storage.home import data_folder
from smartcube.storage.library.database import Database, LibraryError
from smartcube.storage.library.rows import COLUMNS, Row, from_row, to_row

_NAMES = ", ".join(COLUMNS)
_BLANKS = ", ".join("?" * len(COLUMNS))
_INSERT = f"INSERT INTO solves (id, {_NAMES}) VALUES (?, {_BLANKS})"
_RESULT = f"""CASE penalty WHEN '{Penalty.DNF}' THEN NULL
    WHEN '{Penalty.PLUS_TWO}' THEN ms + {PLUS_TWO_MS} ELSE ms END"""
_CHOSEN = "demo = :demo AND (:session IS NULL OR session = :session)"

Identity = tuple[int, str, int | None]


@dataclass(frozen=True)
class History:
    """Some of the library's solves, oldest first. Those with no date count as the oldest."""

    ids: tuple[int, ...]
    statistics: Statistics


class Library:
    """Every change is on disk when its method returns. Each thread opens a Library of its own."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @staticmethod
    def open(path: Path | None = None) -> Library:
        return Library(Database(path or data_folder() / "solves.sqlite3"))

    @property
    def path(self) -> Path:
        return self._database.path

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Library:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def add(self, solve: Solve) -> int:
        """Store a solve, and return its id."""
        with self._database.writing() as connection:
            solve_id = connection.execute(_INSERT, (None, *to_row(solve))).lastrowid
        assert solve_id is not None
        return solve_id

    def add_new(self, rows: Iterable[Row]) -> int:
        """Store, in one transaction, the solves that are not here yet, and count them."""
        with self._database.writing() as connection:
            stored = connection.execute("SELECT ms, scramble, date FROM solves")
            have = Counter(_identity(*row) for row in stored)
            offered: Counter[Identity] = Counter()
            new = []
            for row in rows:
                identity = _identity(*row[:3])
                # With no date to tell them apart, equal solves in one file are separate solves.
                offered[identity] = offered[identity] + 1 if identity[2] is None else 1
                if offered[identity] > have[identity]:
                    have[identity] += 1
                    new.append(row)
            connection.executemany(_INSERT, ((None, *row) for row in new))
        return len(new)

    def set_penalty(self, solve_ids: Iterable[int], penalty: Penalty) -> None:
        with self._database.writing() as connection:
            changes = ((penalty, solve_id) for solve_id in solve_ids)
            connection.executemany("UPDATE solves SET penalty = ? WHERE id = ?", changes)

    def set_comment(self, solve_id: int, comment: str) -> None:
        with self._database.writing() as connection:
            connection.execute("UPDATE solves SET comment = ? WHERE id = ?", (comment, solve_id))

    def delete(self, solve_ids: Iterable[int]) -> dict[int, Row]:
        """Remove solves, and return what `restore` needs to bring them back."""
        with self._database.writing() as connection:
            deleted = {solve_id: row for solve_id in solve_ids if (row := self._row(solve_id))}
            connection.executemany("DELETE FROM solves WHERE id = ?", zip(deleted))
        return deleted

    def restore(self, deleted: Mapping[int, Row]) -> None:
        with self._database.writing() as connection:
            rows = ((solve_id, *row) for solve_id, row in deleted.items())
            connection.executemany(f"{_INSERT} ON CONFLICT (id) DO NOTHING", rows)

    def get(self, solve_id: int) -> Solve:
        if solve := self._find(solve_id):
            return solve
        raise LibraryError(f"The library has no solve with the id {solve_id}.")

    def solves(self, solve_ids: Iterable[int]) -> Iterator[tuple[int, Solve]]:
        """These solves with their ids, but for any deleted meanwhile. No lock is held between."""
        return ((solve_id, solve) for solve_id in solve_ids if (solve := self._find(solve_id)))

    def history(self, session: str | None = None, *, demo: bool = False) -> History:
        """The user's solves or else the demo's, never both; of one session, or of all."""
        query = f"SELECT id, {_RESULT} FROM solves WHERE {_CHOSEN} ORDER BY date, id"
        with self._database.reading() as connection:
            rows = connection.execute(query, {"demo": demo, "session": session}).fetchall()
        results = [single(result) for _, result in rows]
        return History(tuple([solve_id for solve_id, _ in rows]), Statistics(results))

    def average(self, size: int, *, demo: bool = False) -> float | None:
        """The average of the latest solves in ms (infinite for a DNF), or None with too few."""
        query = f"SELECT {_RESULT} FROM solves WHERE {_CHOSEN} ORDER BY date DESC, id DESC"
        with self._database.reading() as connection:
            chosen = {"demo": demo, "session": None, "size": size}
            latest = connection.execute(f"{query} LIMIT :size", chosen).fetchall()
        return average([single(result) for (result,) in latest]) if len(latest) == size else None

    def sessions(self, *, demo: bool = False) -> dict[str, int]:
        """How many solves each session has."""
        query = "SELECT session, count(*) FROM solves WHERE demo = ? GROUP BY session"
        with self._database.reading() as connection:
            return dict(connection.execute(query, (demo,)))

    def require_session(self, session: str | None, *, demo: bool = False) -> None:
        if session is not None and session not in (known := self.sessions(demo=demo)):
            names = ", ".join(map(repr, known)) or "none"
            raise LibraryError(f"There is no session {session!r}; the library has {names}.")

    def _row(self, solve_id: int) -> Row | None:
        with self._database.reading() as connection:
            query = f"SELECT {_NAMES} FROM solves WHERE id = ?"
            row: Row | None = connection.execute(query, (solve_id,)).fetchone()
        return row

    def _find(self, solve_id: int) -> Solve | None:
        row = self._row(solve_id)
        try:
            return from_row(row) if row else None
        except (msgspec.DecodeError, TypeError) as error:
            raise self._database.damaged() from error


def _identity(ms: int, scramble: str, date: float | None) -> Identity:
    """What makes two solves the same: only what every format keeps and no one edits."""
    return ms, "".join(scramble.split()), None if date is None else int(date)
