"""The sessions that solves are sorted into. The user and the demo each have one in use."""

import sqlite3
from dataclasses import dataclass
from itertools import count

from smartcube.solves.solve import Event
from smartcube.storage.library.database import LibraryError

UNNAMED = "My solves"
"""What the first session is called. Its solves have no session name until it is given one."""
MAX_NAME = 200


@dataclass(frozen=True)
class SolveSession:
    id: int
    name: str
    event: Event
    demo: bool
    in_use: bool


@dataclass(frozen=True)
class Removed:
    """What it takes to put a session back."""

    session: SolveSession
    stored_name: str
    stand_in_id: int | None = None
    """Of the session that was made because no other was left."""


def listed(connection: sqlite3.Connection, demo: bool) -> list[SolveSession]:
    return _where(connection, "demo = ?", demo)


def with_id(connection: sqlite3.Connection, session_id: int | None) -> SolveSession | None:
    return next(iter(_where(connection, "id = ?", session_id)), None)


def required(connection: sqlite3.Connection, session_id: int) -> SolveSession:
    if session := with_id(connection, session_id):
        return session
    raise LibraryError(f"The library has no session with the id {session_id}.")


def named(connection: sqlite3.Connection, name: str, demo: bool) -> SolveSession | None:
    names = ("", UNNAMED) if name in ("", UNNAMED) else (name, name)
    return next(iter(_where(connection, "demo = ? AND name IN (?, ?)", demo, *names)), None)


def in_use(connection: sqlite3.Connection, demo: bool) -> SolveSession | None:
    return next(iter(_where(connection, "demo = ? AND in_use", demo)), None)


def current(connection: sqlite3.Connection, demo: bool) -> SolveSession:
    """The session in use, which is made if there is none."""
    if session := in_use(connection, demo):
        return session
    first = named(connection, "", demo) or make(connection, "", Event.TWO_HANDED, demo)
    return use(connection, first.id)


def make(connection: sqlite3.Connection, name: str, event: Event, demo: bool) -> SolveSession:
    insert = "INSERT INTO sessions (name, event, demo, in_use) VALUES (?, ?, ?, 0)"
    made = connection.execute(insert, (_free_name(connection, name, demo), event, demo))
    assert made.lastrowid is not None
    return required(connection, made.lastrowid)


def rename(connection: sqlite3.Connection, session_id: int, name: str) -> SolveSession:
    session = required(connection, session_id)
    if name != session.name:
        free = _free_name(connection, name, session.demo)
        connection.execute("UPDATE sessions SET name = ? WHERE id = ?", (free, session_id))
    return required(connection, session_id)


def use(connection: sqlite3.Connection, session_id: int) -> SolveSession:
    demo = required(connection, session_id).demo
    connection.execute("UPDATE sessions SET in_use = (id = ?) WHERE demo = ?", (session_id, demo))
    return required(connection, session_id)


def last_used(
    connection: sqlite3.Connection, demo: bool, event: Event | None = None
) -> SolveSession | None:
    """The one with the latest solve, since no other use is stored. Failing that, the newest."""
    query = "SELECT session_id, max(sort_date) FROM solves WHERE demo = ? GROUP BY session_id"
    latest = dict(connection.execute(query, (demo,)))
    chosen = [each for each in listed(connection, demo) if event in (None, each.event)]
    return max(chosen, key=lambda each: (latest.get(each.id) or 0, each.id), default=None)


def remove(connection: sqlite3.Connection, session: SolveSession, heir_id: int | None) -> Removed:
    """Of a session that has no solves left. If it was in use, its heir or another now is."""
    query = "SELECT name FROM sessions WHERE id = ?"
    (name,) = connection.execute(query, (session.id,)).fetchone()
    connection.execute("DELETE FROM sessions WHERE id = ?", (session.id,))
    if session.in_use:
        heir = with_id(connection, heir_id) or last_used(connection, session.demo, session.event)
        if not (heir := heir or last_used(connection, session.demo)):
            return Removed(session, name, current(connection, session.demo).id)
        use(connection, heir.id)
    return Removed(session, name)


def put_back(connection: sqlite3.Connection, removed: Removed) -> SolveSession:
    unused = "id = ? AND name = '' AND id NOT IN (SELECT session_id FROM solves)"
    connection.execute(f"DELETE FROM sessions WHERE {unused}", (removed.stand_in_id,))
    old = removed.session
    name = _free_name(connection, removed.stored_name, old.demo)
    insert = "INSERT INTO sessions (id, name, event, demo, in_use) VALUES (?, ?, ?, ?, 0)"
    connection.execute(insert, (old.id, name, old.event, old.demo))
    return use(connection, old.id) if old.in_use else required(connection, old.id)


def typed_name(text: str) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= MAX_NAME:
        raise LibraryError(f"A session needs a name, of at most {MAX_NAME} characters.")
    return name


def _free_name(connection: sqlite3.Connection, name: str, demo: bool) -> str:
    """A name that is taken gets a number, so that lists and `--session` can tell them apart."""
    if not named(connection, name, demo):
        return name
    stem = f"{name or UNNAMED} ("
    query = "SELECT count(*) FROM sessions WHERE demo = ? AND name BETWEEN ? AND ?"
    (others,) = connection.execute(query, (demo, f"{stem}0", f"{stem}:")).fetchone()
    numbered = (f"{stem}{number})" for number in count(others + 2))
    return next(each for each in numbered if not named(connection, each, demo))


def _where(connection: sqlite3.Connection, condition: str, *values: object) -> list[SolveSession]:
    query = f"SELECT id, name, event, demo, in_use FROM sessions WHERE {condition} ORDER BY id"
    return [
        SolveSession(session_id, name or UNNAMED, Event(event), bool(demo), bool(used))
        for session_id, name, event, demo, used in connection.execute(query, values)
    ]
