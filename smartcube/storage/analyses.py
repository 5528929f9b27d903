"""The library's analyses: one solve's in full, and a table of digests for statistics.

Every query and transaction here is short, since each keeps a finished solve waiting to be saved.
"""

import time
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace

import msgspec

from smartcube.analysis.digest import Digest, digest
from smartcube.analysis.result import VERSION, Analysis, Method
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options, Style
from smartcube.solves.solve import Event
from smartcube.storage.library import Library
from smartcube.storage.sheets.store import own_notations

_FILL_SECONDS = 0.25
_ROWS_AT_A_TIME = 500
_DIGEST = msgspec.msgpack.Decoder(Digest)
_METHODS: dict[str | None, Method | None] = {None: None, **{each.value: each for each in Method}}

_IN_SPAN = """demo = :demo AND (:session_id IS NULL OR session_id = :session_id) AND event = :event
    AND (:since IS NULL OR sort_date >= :since) AND (:until IS NULL OR sort_date < :until)
    AND (counts OR :with_practice)"""
_ASKED = """coalesce(
    (SELECT method FROM chosen_methods WHERE chosen_methods.solve_id = solves.id),
    CASE event WHEN 'blindfold' THEN 'blind' END)"""
_IS_CURRENT = f"""solve_id = solves.id AND version = :version AND settings IN ('', :settings)
    AND asked IS {_ASKED}"""
_STORE = """INSERT OR REPLACE INTO analyses (solve_id, version, settings, asked, method, digest)
    SELECT id, ?, ?, ?, ?, ? FROM solves WHERE id = ?"""


@dataclass(frozen=True)
class Span:
    """Some solves of one event."""

    session_id: int | None = None
    event: Event = Event.TWO_HANDED
    demo: bool = False
    since: float | None = None
    until: float | None = None
    with_practice: bool = False


class Analyses:
    def __init__(self, library: Library, options: Options | None = None) -> None:
        """`options` has the letters, buffers and grip that name a commutator's case."""
        self._library, self._database = library, library.database
        self._options = it = replace(options or Options(), style=Style.THREE_STYLE)
        settings = [it.frame.up + it.frame.front, it.corner_buffer, it.edge_buffer, it.scheme]
        self._marks = {"version": VERSION, "settings": " ".join(settings)}

    # In full, and afresh, so that they follow the user's letters and sheet

    def of(self, solve_id: int) -> Analysis:
        from smartcube.analysis.showing import explained

        solve, own = self._library.get(solve_id), own_notations(self._library)
        return explained(solve, self.chosen_method(solve_id), self._options, own)

    def recent(self, count: int = 100) -> list[tuple[Analysis, float]]:
        """The latest dated solves with turns, each with its date. None is guided or the demo's."""
        query = """SELECT id, date FROM solves
            WHERE demo = 0 AND NOT guided AND date IS NOT NULL AND turns != '[]'
            ORDER BY sort_date DESC, id DESC LIMIT ?"""
        with self._database.reading() as connection:
            found = connection.execute(query, (count,)).fetchall()
        return [(self.of(solve_id), date) for solve_id, date in reversed(found)]

    def chosen_method(self, solve_id: int) -> Method | None:
        query = "SELECT method FROM chosen_methods WHERE solve_id = ?"
        with self._database.reading() as connection:
            found = connection.execute(query, (solve_id,)).fetchone()
        return Method(found[0]) if found else None

    def choose_method(self, solve_id: int, method: Method | None) -> None:
        """None leaves it to be recognised again."""
        with self._database.writing() as connection:
            connection.execute("DELETE FROM chosen_methods WHERE solve_id = ?", (solve_id,))
            if method:
                connection.execute("INSERT INTO chosen_methods VALUES (?, ?)", (solve_id, method))

    # The table

    def count(self, span: Span) -> int:
        query = f"SELECT count(*) FROM solves WHERE {_IN_SPAN}"
        with self._database.reading() as connection:
            return int(connection.execute(query, asdict(span)).fetchone()[0])

    def waiting(self, span: Span) -> Sequence[int]:
        """The ids of the solves whose digest is missing or out of date, newest first."""
        return self._ids(span, f"NOT EXISTS (SELECT 1 FROM analyses WHERE {_IS_CURRENT})")[::-1]

    def fill(self, solve_ids: Sequence[int]) -> int:
        """Analyse the first of these for a moment, and return how many that was."""
        rows: list[tuple[object, ...]] = []
        done, deadline = 0, time.monotonic() + _FILL_SECONDS
        for solve_id in solve_ids:
            rows += self._rows_for(solve_id)
            done += 1
            if time.monotonic() > deadline:
                break
        with self._database.writing() as connection:
            connection.executemany(_STORE, rows)
        return done

    def forget(self) -> None:
        """Empty the table, so that it is built again. The chosen methods stay."""
        with self._database.writing() as connection:
            connection.execute("DELETE FROM analyses")

    def digests(self, span: Span) -> Iterator[tuple[Method | None, Digest]]:
        """Oldest first, of the solves that have been analysed."""
        ids = self._ids(span)
        query = """SELECT method, digest FROM json_each(:ids) CROSS JOIN analyses
            WHERE solve_id = value AND version = :version ORDER BY key"""
        for at in range(0, len(ids), _ROWS_AT_A_TIME):
            chosen = {"ids": str(ids[at : at + _ROWS_AT_A_TIME].tolist()), "version": VERSION}
            with self._database.reading() as connection:
                rows = connection.execute(query, chosen).fetchall()
            try:
                yield from [(_METHODS[method], _DIGEST.decode(data)) for method, data in rows]
            except (msgspec.DecodeError, KeyError, TypeError) as error:
                raise SmartcubeError("The analyses are damaged; choose Analyse again.") from error

    def _ids(self, span: Span, condition: str = "TRUE") -> "array[int]":
        """As one row, so that the lock is never held while this thread waits for Python's."""
        query = f"""SELECT json_group_array(id) FROM
            (SELECT id FROM solves WHERE {_IN_SPAN} AND {condition} ORDER BY sort_date, id)"""
        with self._database.reading() as connection:
            (ids,) = connection.execute(query, asdict(span) | self._marks).fetchone()
        return array("q", msgspec.json.decode(ids))

    def _rows_for(self, solve_id: int) -> Iterator[tuple[object, ...]]:
        """One, unless the solve has been deleted."""
        from smartcube.analysis.analyser import analyse_solve

        for _, solve in self._library.solves([solve_id]):
            usual = Method.BLIND if solve.event is Event.BLINDFOLD else None
            asked = self.chosen_method(solve_id) or usual
            analysis = analyse_solve(solve, asked, options=self._options)
            has_letters = analysis.method in (Method.BLIND, Method.COMMUTATORS)
            settings = self._marks["settings"] if has_letters else ""
            data = msgspec.msgpack.encode(digest(solve, analysis))
            yield VERSION, settings, asked, analysis.method, data, solve_id
