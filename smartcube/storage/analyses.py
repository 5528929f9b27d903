"""The library's analyses: one solve's in full, and a table of digests for statistics.

Every query and transaction here is short, since each keeps a finished solve waiting to be saved.
"""

import time
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace

import msgspec

from smartcube.analysis.advice.ranking import LATEST_SOLVES, Ranking, rank
from smartcube.analysis.digest import Digest, digest
from smartcube.analysis.result import VERSION, Analysis, Method
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options, Style
from smartcube.solves.solve import Cause, Event, Penalty, Solve
from smartcube.storage.library import Library
from smartcube.storage.library.edits import Change
from smartcube.storage.progress import Logbook
from smartcube.storage.sheets.store import own_algorithms

_FILL_SECONDS = 0.25
_ROWS_AT_A_TIME = 500
_DIGEST = msgspec.msgpack.Decoder(Digest)
_METHODS: dict[str | None, Method | None] = {None: None, **{each.value: each for each in Method}}

_IN_SPAN = """demo = :demo AND (:session_id IS NULL OR session_id = :session_id) AND event = :event
    AND (:since IS NULL OR sort_date >= :since) AND (:until IS NULL OR sort_date < :until)
    AND (counts OR :with_practice)"""
_ASKED = """coalesce(
    (SELECT method FROM chosen_methods WHERE chosen_methods.solve_id = value),
    CASE {event} WHEN 'blindfold' THEN 'blind' END)"""
_WAITING = f"""SELECT json_group_array(value) FROM json_each(:ids) WHERE NOT EXISTS (
    SELECT 1 FROM analyses WHERE solve_id = value AND version = :version
        AND settings IN ('', :settings) AND asked IS {_ASKED.format(event=":event")})"""
_METHODS_ASKED = f"""SELECT value, {_ASKED.format(event="event")}
    FROM json_each(?) CROSS JOIN solves ON solves.id = value"""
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
    latest: int | None = None
    """Only so many, of those that have turns."""

    @property
    def for_advice(self) -> "Span":
        return replace(self, with_practice=False, latest=LATEST_SOLVES)


class Analyses:
    def __init__(self, library: Library, options: Options | None = None) -> None:
        """`options` has the letters, buffers and grip that name a commutator's case."""
        self._library, self._database = library, library.database
        self._options = it = replace(options or Options(), style=Style.THREE_STYLE)
        settings = [it.frame.up + it.frame.front, it.corner_buffer, it.edge_buffer, it.scheme]
        settings += it.edge_method, it.corner_method, it.parity_swap, str(it.corners_first)
        settings += it.floating_edges, it.floating_corners
        self._marks = {"version": VERSION, "settings": " ".join(settings)}

    # In full, and afresh, so that they follow the user's letters and sheet

    def of(self, solve_id: int, solve: Solve | None = None) -> Analysis:
        """The solve is read unless it is given."""
        from smartcube.analysis.analyse import explained

        solve, own = solve or self._library.get(solve_id), own_algorithms(self._library)
        return explained(solve, self.chosen_method(solve_id), self._options, own)

    def chosen_method(self, solve_id: int) -> Method | None:
        query = "SELECT method FROM chosen_methods WHERE solve_id = ?"
        with self._database.reading() as connection:
            found = connection.execute(query, (solve_id,)).fetchone()
        return Method(found[0]) if found else None

    # The table

    def count(self, span: Span) -> int:
        query = f"SELECT count(*) FROM solves WHERE {_IN_SPAN}"
        with self._database.reading() as connection:
            return int(connection.execute(query, asdict(span)).fetchone()[0])

    def waiting(self, span: Span) -> Sequence[int]:
        """The ids of the solves whose digest is missing or out of date, newest first."""
        found = array("q")
        for ids in self._ids(span):
            with self._database.reading() as connection:
                chosen = {"ids": ids, "event": span.event} | self._marks
                found.extend(
                    msgspec.json.decode(connection.execute(_WAITING, chosen).fetchone()[0])
                )
        return found[::-1]

    def fill(self, solve_ids: Sequence[int]) -> int:
        """Analyse the first of these for a moment, and return how many that was."""
        from smartcube.analysis.analyse import analyse_solve

        with self._database.reading() as connection:
            asked = dict(connection.execute(_METHODS_ASKED, (str(list(solve_ids)),)).fetchall())
        rows, done, deadline = [], len(solve_ids), time.monotonic() + _FILL_SECONDS
        for solve_id, solve in self._library.solves(each for each in solve_ids if each in asked):
            analysis = analyse_solve(solve, _METHODS[asked[solve_id]], options=self._options)
            has_letters = analysis.method in (Method.BLIND, Method.COMMUTATORS)
            settings = self._marks["settings"] if has_letters else ""
            data = msgspec.msgpack.encode(digest(solve_id, solve, analysis))
            rows.append((VERSION, settings, asked[solve_id], analysis.method, data, solve_id))
            if time.monotonic() > deadline:
                done = solve_ids.index(solve_id) + 1
                break
        with self._database.writing() as connection:
            connection.executemany(_STORE, rows)
        return done

    def digests(self, span: Span) -> Iterator[tuple[Method | None, Digest]]:
        """Oldest first, of the solves that have been analysed."""
        query = """SELECT method, digest FROM json_each(:ids) CROSS JOIN analyses
            WHERE solve_id = value AND version = :version ORDER BY key"""
        for ids in self._ids(span):
            with self._database.reading() as connection:
                rows = connection.execute(query, {"ids": ids, "version": VERSION}).fetchall()
            try:
                yield from [(_METHODS[method], _DIGEST.decode(data)) for method, data in rows]
            except (msgspec.DecodeError, KeyError, TypeError) as error:
                raise SmartcubeError("The analyses are damaged; choose Analyse again.") from error

    def ranking(self, span: Span) -> Ranking:
        """Of the solves that have been analysed."""
        drilled = Logbook(self._database, span.demo).days_drilled()
        return rank(self.digests(span.for_advice), self._options, drilled)

    def _ids(self, span: Span) -> Iterator[str]:
        """Oldest first, as JSON arrays of a few hundred."""
        # As one row, so that the lock is never held while this thread waits for Python's.
        chosen = f"{_IN_SPAN} AND turns != '[]'" if span.latest else _IN_SPAN
        query = f"""SELECT json_group_array(id) FROM (SELECT id FROM solves WHERE {chosen}
            ORDER BY sort_date DESC, id DESC LIMIT coalesce(:latest, -1))"""
        with self._database.reading() as connection:
            (text,) = connection.execute(query, asdict(span)).fetchone()
        ids = array("q", reversed(msgspec.json.decode(text)))
        for at in range(0, len(ids), _ROWS_AT_A_TIME):
            yield str(ids[at : at + _ROWS_AT_A_TIME].tolist())


def count_causes(library: Library, span: Span) -> Counter[Cause | None]:
    """Of the DNFs, with None for those that were given no cause. It needs no analysis."""
    query = f"SELECT cause, count(*) FROM solves WHERE {_IN_SPAN} AND penalty = :dnf GROUP BY cause"
    with library.database.reading() as connection:
        found = dict(connection.execute(query, asdict(span) | {"dnf": Penalty.DNF}).fetchall())
    return Counter({cause: found[cause] for cause in (*Cause, None) if cause in found})


def choose_method(library: Library, solve_id: int, method: Method | None) -> Change:
    """None leaves it to be recognised again."""
    with library.database.writing() as connection:
        connection.execute("DELETE FROM chosen_methods WHERE solve_id = ?", (solve_id,))
        if method:
            connection.execute("INSERT INTO chosen_methods VALUES (?, ?)", (solve_id, method))
    return Change()


def forget_analyses(library: Library) -> Change:
    """Empty the table, so that it is built again. The chosen methods stay."""
    with library.database.writing() as connection:
        connection.execute("DELETE FROM analyses")
    return Change()
