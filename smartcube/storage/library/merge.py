"""Adds a file's solves to the library: those that it lacks, in their sessions and their order."""

import sqlite3
from collections import Counter, defaultdict
from hashlib import blake2b
from itertools import chain, islice
from typing import IO, NamedTuple

import msgspec

from smartcube.errors import SmartcubeError
from smartcube.solves.solve import PLUS_TWO_MS, Event, Penalty
from smartcube.storage.library import sessions
from smartcube.storage.library.imported import MAX_SESSIONS, FileSession
from smartcube.storage.library.rows import INSERT, Row


class _Offered(NamedTuple):
    place: int | None
    date: float | None
    identity: bytes
    unmarked: bytes | None
    offset: int
    size: int


class _Stored(NamedTuple):
    id: int
    session_id: int
    event: str
    identity: bytes


class Merge:
    """Solves wait in a scratch file, so that they take little memory and the lock is brief."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch = scratch
        self._size = 0
        self._offered: dict[FileSession, list[_Offered]] = defaultdict(list)
        self._taken: set[int] = set()
        """The library's sessions that one of the file's has been put into."""

    @property
    def count(self) -> int:
        return sum(map(len, self._offered.values()))

    def offer(self, row: Row, session: FileSession, place: int | None) -> None:
        data = msgspec.msgpack.encode(row)
        identity = _identity(row.ms, row.scramble, row.date)
        unmarked = _unmarked(row.ms, row.scramble, row.date, row.penalty)
        offered = _Offered(place, row.date, identity, unmarked, self._size, len(data))
        self._offered[session].append(offered)
        self._size += self._scratch.write(data)
        if len(self._offered) > MAX_SESSIONS:
            raise SmartcubeError(f"it holds more than {MAX_SESSIONS:,} sessions")

    def store(self, connection: sqlite3.Connection) -> int:
        """Returns how many solves were new."""
        for offered in self._offered.values():
            if all(each.place is not None for each in offered):
                offered.sort(key=lambda each: each.place or 0)
        twins = _twins(connection, list(chain(*self._offered.values())))
        in_order = iter(twins)
        for session, offered in self._offered.items():
            self._store_session(connection, session, list(islice(in_order, len(offered))))
        return twins.count(None)

    def _store_session(
        self, connection: sqlite3.Connection, session: FileSession, twins: list[_Stored | None]
    ) -> None:
        home = self._home(connection, session, [twin for twin in twins if twin])
        self._taken.add(home)
        event = session.event
        if event is Event.TWO_HANDED:  # It is also what a file says when it does not know.
            event = sessions.required(connection, home).event
        latest = None
        for offered, twin in zip(self._offered[session], twins, strict=True):
            # Typed times are dated out of order, so a place in the file outranks a date.
            sort_date = offered.date
            if offered.place is not None:
                sort_date = latest = max(latest or 0, offered.date or 0) or None
            if twin is None:
                row = self._row(offered)
                row = row._replace(sort_date=sort_date, session_id=home, event=event)
                connection.execute(INSERT, (None, *row))
                continue
            # An earlier import may not have known the +2, the order or the event.
            if twin.identity == offered.unmarked:
                update = """UPDATE solves SET ms = ?,
                    penalty = CASE penalty WHEN ? THEN ? ELSE penalty END WHERE id = ?"""
                values = self._row(offered).ms, Penalty.NONE, Penalty.PLUS_TWO, twin.id
                connection.execute(update, values)
            if sort_date != offered.date:
                update = "UPDATE solves SET sort_date = ? WHERE id = ?"
                connection.execute(update, (sort_date, twin.id))
            if _lacks_event(twin, session):
                update = "UPDATE solves SET session_id = ?, event = ? WHERE id = ?"
                connection.execute(update, (home, session.event, twin.id))

    def _home(
        self, connection: sqlite3.Connection, session: FileSession, twins: list[_Stored]
    ) -> int:
        """The session that already holds its solves, whatever that is called now, or its name."""
        settled = Counter(twin.session_id for twin in twins if not _lacks_event(twin, session))
        if settled:
            return settled.most_common(1)[0][0]
        for session_id, count in Counter(twin.session_id for twin in twins).items():
            query = "SELECT count(*) FROM solves WHERE demo = 0 AND session_id = ?"
            if connection.execute(query, (session_id,)).fetchone() == (count,):
                update = "UPDATE sessions SET event = ? WHERE id = ?"
                connection.execute(update, (session.event, session_id))
                return session_id
        return self._home_by_name(connection, session)

    def _home_by_name(self, connection: sqlite3.Connection, session: FileSession) -> int:
        name = session.name
        namesake = sessions.named(connection, name, demo=False)
        if not name and not namesake:  # New solves will go there, so it must be two-handed.
            namesake = sessions.make(connection, "", Event.TWO_HANDED, demo=False)
        if namesake and namesake.event is not session.event:
            name = f"{name or sessions.UNNAMED} ({session.event})"
            namesake = sessions.named(connection, name, demo=False)
        if namesake and namesake.event is session.event and namesake.id not in self._taken:
            return namesake.id
        return sessions.make(connection, name, session.event, demo=False).id

    def _row(self, offered: _Offered) -> Row:
        self._scratch.seek(offered.offset)
        return Row._make(msgspec.msgpack.decode(self._scratch.read(offered.size)))


def _twins(connection: sqlite3.Connection, offered: list[_Offered]) -> list[_Stored | None]:
    """A stored solve stands for one in the file, so equal solves in a file all come in."""
    wanted = {each.identity for each in offered} | {each.unmarked for each in offered}
    stored: dict[bytes | None, list[_Stored]] = defaultdict(list)
    marked: dict[bytes | None, list[_Stored]] = defaultdict(list)
    query = "SELECT id, session_id, event, ms, scramble, date, penalty FROM solves ORDER BY id DESC"
    for solve_id, session_id, event, ms, scramble, date, penalty in connection.execute(query):
        solve = _Stored(solve_id, session_id, event, _identity(ms, scramble, date))
        if solve.identity in wanted:
            stored[solve.identity].append(solve)
        if penalty == Penalty.DNF and scramble and date:  # It may have been a +2, and edited.
            penalty = Penalty.PLUS_TWO
        if (unmarked := _unmarked(ms, scramble, date, penalty)) and unmarked in wanted:
            marked[unmarked].append(solve)

    taken = set()

    def take(same: list[_Stored] | None) -> _Stored | None:
        while same:
            if (solve := same.pop()).id not in taken:
                taken.add(solve.id)
                return solve
        return None

    exact = [take(stored.get(each.identity)) for each in offered]
    return [
        twin or take(stored.get(each.unmarked)) or take(marked.get(each.identity))
        for each, twin in zip(offered, exact, strict=True)
    ]


def _lacks_event(stored: _Stored, session: FileSession) -> bool:
    return stored.event == Event.TWO_HANDED and session.event is not Event.TWO_HANDED


def _unmarked(ms: int, scramble: str, date: float | None, penalty: str) -> bytes | None:
    """The identity of a +2 in a file that adds the two seconds to its time and does not say so."""
    is_known = penalty == Penalty.PLUS_TWO and (scramble or date)
    return _identity(ms + PLUS_TWO_MS, scramble, date) if is_known else None


def _identity(ms: int, scramble: str, date: float | None) -> bytes:
    """What makes two solves the same: only what every format keeps and no one edits."""
    text = f"{ms // 10} {''.join(scramble.split())} {date and int(date)}"
    return blake2b(text.encode(), digest_size=12).digest()
