"""The library itself."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import msgspec

from smartcube.solves.solve import Cause, Event, Penalty, Reason, Solve
from smartcube.solves.statistics import History, Statistics
from smartcube.storage.files import data_folder, recordings_folder
from smartcube.storage.library import sessions
from smartcube.storage.library.database import Database, LibraryError
from smartcube.storage.library.rows import COLUMNS, INSERT, Row, from_row, to_row
from smartcube.storage.library.sessions import Removed, SolveSession

_CHOSEN = "demo = :demo AND (:session IS NULL OR session_id = :session)"
_IN_ORDER = "ORDER BY sort_date, id"
_READ_AT_A_TIME = 25


@dataclass(frozen=True)
class SolvesSummary:
    """What a timer shows of one event in one session."""

    session: SolveSession
    latest: tuple[tuple[int, Solve], ...]
    """With their ids, oldest first, and with any practice."""
    statistics: Statistics
    """Of the solves that count."""
    guided: Statistics
    new_bests: Mapping[str, float]
    """Those that the last solve set, such as `single` and `ao5`."""
    count: int
    """Of all the solves, with any practice."""


class Marking(NamedTuple):
    """All that a person can change of a solve, as it is stored."""

    penalty: str
    counts: int
    reason: str | None
    comment: str
    cause: str | None
    id: int


def library_path() -> Path:
    return data_folder() / "solves.sqlite3"


class Library:
    """Every change is on disk when its method returns. Each thread opens a Library of its own."""

    def __init__(self, database: Database) -> None:
        self.database = database
        """For the tables that other parts of the app keep in the library."""

    @staticmethod
    def open(path: Path | None = None) -> Library:
        return Library(Database(path or library_path()))

    @property
    def path(self) -> Path:
        return self.database.path

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Library:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Solves

    def add(self, solve: Solve) -> int:
        """Store a solve in its session, or else in the one in use, and return its id.

        It takes the session's event, unless it is a blindfold attempt.
        """
        with self.database.writing() as connection:
            return insert(connection, solve)

    def set_penalty(self, solve_ids: Iterable[int], penalty: Penalty) -> None:
        self._update(solve_ids, "penalty = ?", penalty)

    def set_counts(self, solve_ids: Iterable[int], counts: bool) -> None:
        """The person's last word. The app's own reason is kept either way."""
        reason = "nullif(reason, ?)" if counts else "coalesce(reason, ?)"
        self._update(solve_ids, f"counts = ?, reason = {reason}", counts, Reason.CHOSEN)

    def set_comment(self, solve_id: int, comment: str) -> None:
        self._update([solve_id], "comment = ?", comment)

    def set_cause(self, solve_ids: Iterable[int], cause: Cause | None) -> None:
        self._update(solve_ids, "cause = ?", cause)

    def markings(self, solve_ids: Iterable[int]) -> list[Marking]:
        """What `restore_markings` needs to take back a change to any of them."""
        return [
            Marking(row.penalty, row.counts, row.reason, row.comment, row.cause, solve_id)
            for solve_id, row, _ in self._stored(solve_ids)
        ]

    def restore_markings(self, markings: Iterable[Marking]) -> None:
        update = """UPDATE solves SET penalty = ?, counts = ?, reason = ?, comment = ?, cause = ?
            WHERE id = ?"""
        with self.database.writing() as connection:
            connection.executemany(update, markings)

    def delete(self, solve_ids: Iterable[int]) -> dict[int, Row]:
        """Remove solves, and return what `restore` needs to bring them back."""
        with self.database.writing() as connection:
            deleted = {solve_id: row for solve_id, row, _ in self._stored(solve_ids)}
            connection.executemany("DELETE FROM solves WHERE id = ?", zip(deleted))
        return deleted

    def restore(self, deleted: Mapping[int, Row]) -> None:
        with self.database.writing() as connection:
            _reinsert(connection, deleted)

    def move(self, homes: Mapping[int, int]) -> dict[int, int]:
        """Put each solve into its session, and return where they were. They keep their events."""
        with self.database.writing() as connection:
            before: dict[int, int] = {}
            for solve_id, row, _ in list(self._stored(homes)):
                assert row.session_id is not None
                if self.session(homes[solve_id]).demo != row.demo:
                    raise LibraryError("The demo's solves and yours cannot share a session.")
                _move(connection, [solve_id], homes[solve_id])
                before[solve_id] = row.session_id
        return before

    def get(self, solve_id: int) -> Solve:
        for _, solve in self.solves([solve_id]):
            return solve
        raise LibraryError(f"The library has no solve with the id {solve_id}.")

    def solves(self, solve_ids: Iterable[int]) -> Iterator[tuple[int, Solve]]:
        """These solves with their ids, but for any deleted meanwhile. No lock is held between."""
        return ((each, self._solve(row, session)) for each, row, session in self._stored(solve_ids))

    # Lists and statistics: of the user's solves or else the demo's, and of one session or all

    def ids(self, session_id: int | None = None, *, demo: bool = False) -> list[int]:
        """Of every event, oldest first."""
        query = f"SELECT id FROM solves WHERE {_CHOSEN} {_IN_ORDER}"
        with self.database.reading() as connection:
            return [row[0] for row in connection.execute(query, self._chosen(session_id, demo))]

    def events(self, session_id: int | None = None, *, demo: bool = False) -> list[Event]:
        """Those that have solves, with a session's own or else two-handed first."""
        query = f"SELECT DISTINCT event FROM solves WHERE {_CHOSEN}"
        with self.database.reading() as connection:
            found = {row[0] for row in connection.execute(query, self._chosen(session_id, demo))}
        own = [] if session_id is None else [self.session(session_id).event]
        return [event for event in dict.fromkeys([*own, *Event]) if event in found]

    def history(
        self, session_id: int | None = None, event: Event | None = None, *, demo: bool = False
    ) -> History:
        """Of one event: by default, the first of `events`."""
        event = event or next(iter(self.events(session_id, demo=demo)), Event.TWO_HANDED)
        query = f"""SELECT id, ms, penalty, counts, reason FROM solves
            WHERE {_CHOSEN} AND event = :event {_IN_ORDER}"""
        with self.database.reading() as connection:
            chosen = self._chosen(session_id, demo) | {"event": event}
            return History(connection.execute(query, chosen).fetchall(), event)

    def summary(
        self,
        session_id: int | None = None,
        event: Event | None = None,
        *,
        demo: bool = False,
        latest: int = 12,
    ) -> SolvesSummary:
        """By default, of the session in use and its own event."""
        session = self.session(session_id) if session_id else self.current_session(demo=demo)
        history = self.history(session.id, event or session.event)
        bests = history.statistics.new_bests() if any(history.counting[-1:]) else {}
        solves = tuple(self.solves(history.ids[-latest:]))
        count = len(history.ids)
        return SolvesSummary(session, solves, history.statistics, history.guided, bests, count)

    # Sessions

    def sessions(self, *, demo: bool = False) -> dict[SolveSession, int]:
        """Oldest first, with how many solves each has."""
        query = "SELECT session_id, count(*) FROM solves WHERE demo = ? GROUP BY session_id"
        with self.database.reading() as connection:
            counts = dict(connection.execute(query, (demo,)))
            return {each: counts.get(each.id, 0) for each in sessions.listed(connection, demo)}

    def session(self, session_id: int) -> SolveSession:
        with self.database.reading() as connection:
            return sessions.required(connection, session_id)

    def session_named(self, name: str, *, demo: bool = False) -> SolveSession:
        with self.database.reading() as connection:
            if session := sessions.named(connection, name, demo):
                return session
            names = ", ".join(repr(each.name) for each in sessions.listed(connection, demo))
        raise LibraryError(f"There is no session {name!r}; the library has {names or 'none'}.")

    def current_session(self, *, demo: bool = False) -> SolveSession:
        """The one that new solves go into. The first is made when it is asked for."""
        with self.database.reading() as connection:
            if session := sessions.in_use(connection, demo):
                return session
        with self.database.writing() as connection:
            return sessions.current(connection, demo)

    def make_session(
        self, name: str, event: Event = Event.TWO_HANDED, *, demo: bool = False
    ) -> SolveSession:
        """The session is not in use yet. A name that is taken gets a number."""
        with self.database.writing() as connection:
            return sessions.make(connection, sessions.typed_name(name), event, demo)

    def rename_session(self, session_id: int, name: str) -> SolveSession:
        with self.database.writing() as connection:
            return sessions.rename(connection, session_id, sessions.typed_name(name))

    def use_session(self, session_id: int) -> SolveSession:
        with self.database.writing() as connection:
            return sessions.use(connection, session_id)

    def use_event(self, event: Event, *, demo: bool = False) -> SolveSession:
        """Have a session of this event in use: the one last used, or else a new one."""
        if (session := self.current_session(demo=demo)).event is event:
            return session
        with self.database.writing() as connection:
            last = sessions.last_used(connection, demo, event)
            session = last or sessions.make(connection, event.capitalize(), event, demo)
            return sessions.use(connection, session.id)

    def merge_session(self, session_id: int, into_id: int) -> tuple[Removed, list[int]]:
        """Move its solves and remove it. Returns what `unmerge_session` needs."""
        with self.database.writing() as connection:
            session, into = self.session(session_id), self.session(into_id)
            if session == into:
                raise LibraryError("A session cannot be merged into itself.")
            if session.demo != into.demo:
                raise LibraryError("The demo's sessions cannot be merged with yours.")
            solve_ids = self.ids(session_id)
            _move(connection, solve_ids, into_id)
            return sessions.remove(connection, session, into_id), solve_ids

    def unmerge_session(self, removed: Removed, solve_ids: Iterable[int]) -> SolveSession:
        with self.database.writing() as connection:
            session = sessions.put_back(connection, removed)
            _move(connection, solve_ids, session.id)
        return session

    def delete_session(self, session_id: int) -> tuple[Removed, dict[int, Row]]:
        """With its solves. Returns what `restore_session` needs."""
        with self.database.writing() as connection:
            session = self.session(session_id)
            deleted = {solve_id: row for solve_id, row, _ in self._stored(self.ids(session_id))}
            connection.execute("DELETE FROM solves WHERE session_id = ?", (session_id,))
            return sessions.remove(connection, session, None), deleted

    def restore_session(self, removed: Removed, deleted: Mapping[int, Row]) -> SolveSession:
        with self.database.writing() as connection:
            session = sessions.put_back(connection, removed)
            _reinsert(connection, deleted)
        return session

    def _chosen(self, session_id: int | None, demo: bool) -> dict[str, object]:
        is_demo = demo if session_id is None else self.session(session_id).demo
        return {"session": session_id, "demo": is_demo}

    def _update(self, solve_ids: Iterable[int], change: str, *values: object) -> None:
        with self.database.writing() as connection:
            changes = ((*values, solve_id) for solve_id in solve_ids)
            connection.executemany(f"UPDATE solves SET {change} WHERE id = ?", changes)

    def _stored(self, solve_ids: Iterable[int]) -> Iterator[tuple[int, Row, str]]:
        """Each solve's id, its row, and the name of its session."""
        name = "SELECT name FROM sessions WHERE sessions.id = session_id"
        remaining = iter(solve_ids)
        while some := list(islice(remaining, _READ_AT_A_TIME)):
            places = ", ".join("?" * len(some))
            query = f"SELECT id, ({name}), {COLUMNS} FROM solves WHERE id IN ({places})"
            with self.database.reading() as connection:
                found = {row[0]: row for row in connection.execute(query, some).fetchall()}
            rows = (found[solve_id] for solve_id in some if solve_id in found)
            yield from ((row[0], Row._make(row[2:]), row[1]) for row in rows)

    def _solve(self, row: Row, session: str) -> Solve:
        try:
            if row.recording:
                row = row._replace(recording=self._located(row.recording))
            return from_row(row, session)
        except (msgspec.DecodeError, ValueError, TypeError) as error:
            raise self.database.damaged() from error

    def _located(self, recording: str) -> str:
        """Since it was made, the data folder may have moved and the file been compressed."""
        name = PureWindowsPath(recording).name  # This splits at the slashes of every system.
        beside = str(self.path.parent / recordings_folder().name / name)
        places = recording, f"{recording}.gz", beside, f"{beside}.gz"
        return next(filter(os.path.isfile, places), recording)


def insert(connection: sqlite3.Connection, solve: Solve) -> int:
    """`Library.add`, as part of a larger transaction."""
    session = sessions.with_id(connection, solve.session_id)
    if session is None and solve.session:
        session = sessions.named(connection, solve.session, solve.demo)
        session = session or sessions.make(connection, solve.session, solve.event, solve.demo)
    if session is None or session.demo != solve.demo:
        session = sessions.current(connection, solve.demo)
    event = solve.event if solve.event is Event.BLINDFOLD else session.event
    row = to_row(solve)._replace(session_id=session.id, event=event)
    solve_id = connection.execute(INSERT, (None, *row)).lastrowid
    assert solve_id is not None
    return solve_id


def _reinsert(connection: sqlite3.Connection, deleted: Mapping[int, Row]) -> None:
    rows = ((solve_id, *row) for solve_id, row in deleted.items())
    connection.executemany(f"{INSERT} ON CONFLICT (id) DO NOTHING", rows)


def _move(connection: sqlite3.Connection, solve_ids: Iterable[int], session_id: int) -> None:
    moves = ((session_id, solve_id) for solve_id in solve_ids)
    connection.executemany("UPDATE solves SET session_id = ? WHERE id = ?", moves)
