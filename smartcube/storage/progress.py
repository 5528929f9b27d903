"""What the coach remembers, in the library's file: exercises passed, hints used, and drills."""

from __future__ import annotations

import sqlite3
from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple, TypeVar

import msgspec

from smartcube.activities.base import Achievement, DrillResult, ExercisePassed, SolvedWithCoach
from smartcube.algs.case import by_identity
from smartcube.solves.solve import Event
from smartcube.storage.library import Database, Library, SolvesSummary
from smartcube.storage.library.edits import Change, Topic
from smartcube.training import schedule
from smartcube.training.schedule import Card, Review

S = TypeVar("S", bound=msgspec.Struct)


_CARD = "name, reviewed, due, stability, difficulty, step, has_lapsed, times_ms"
_REVIEW = "name, date, recognition_ms, execution_ms, slips, failed"


class HintCount(NamedTuple):
    date: float
    hints: int
    steps: int


class TrainingProgress(NamedTuple):
    passed: dict[tuple[str, int], float]
    """When each exercise was last passed, by its lesson's name and which of its tasks it is."""
    coached: list[HintCount]
    first_unaided: float | None
    """When the person first solved a whole cube with no hint."""
    cards: dict[str, Card]
    blindfold: SolvesSummary
    """Of the session in use."""


class Logbook:
    """Every change is on disk when its method returns. The demo's is kept apart from the user's."""

    def __init__(self, database: Database, demo: bool = False) -> None:
        self._database = database
        self._demo = demo

    def pass_exercise(self, lesson: str, task: int, date: float, hints: int) -> None:
        with self._database.writing() as connection:
            self._insert(connection, "exercises", lesson, task, date, hints)

    def passed(self) -> dict[tuple[str, int], float]:
        query = "SELECT lesson, task, max(date) FROM exercises WHERE demo = ? GROUP BY lesson, task"
        with self._database.reading() as connection:
            rows = connection.execute(query, (self._demo,))
            return {(lesson, task): date for lesson, task, date in rows}

    def add_coached_solve(self, date: float, hints: int, steps: int) -> None:
        """A whole cube that was solved with hints on call, in a lesson or out of one."""
        with self._database.writing() as connection:
            self._insert(connection, "coached_solves", date, hints, steps)

    def coached_solves(self) -> list[HintCount]:
        """Oldest first."""
        with self._database.reading() as connection:
            query = "SELECT date, hints, steps FROM coached_solves WHERE demo = ? ORDER BY rowid"
            return [HintCount(*row) for row in connection.execute(query, (self._demo,))]

    def add_review(self, review: Review) -> Card:
        """Keeps it and schedules the next, both or neither. Returns the case's new card."""
        with self._database.writing() as connection:
            card = schedule.reviewed(review, self._cards(connection))
            *fields, times = msgspec.structs.astuple(card)
            self._insert(connection, "cards", *fields, " ".join(map(str, times)))
            self._insert(connection, "reviews", *msgspec.structs.astuple(review))
        return card

    def cards(self) -> dict[str, Card]:
        with self._database.reading() as connection:
            return self._cards(connection)

    def reviews(self, case: str) -> list[Review]:
        """Oldest first."""
        with self._database.reading() as connection:
            query = f"SELECT {_REVIEW} FROM reviews WHERE demo = ? AND name = ? ORDER BY rowid"
            rows = connection.execute(query, (self._demo, case)).fetchall()
        return [self._read(row, Review) for row in rows]

    def best_times(self) -> dict[str, float]:
        """In ms, of each case's reviews that did not fail."""
        query = """SELECT name, min(recognition_ms + execution_ms) FROM reviews
            WHERE demo = ? AND NOT failed GROUP BY name"""
        with self._database.reading() as connection:
            return dict(connection.execute(query, (self._demo,)))

    def days_drilled(self) -> dict[Hashable, list[float]]:
        """By each case's identity, the date of its first drill of each day, in order."""
        query = """SELECT name, min(date) FROM reviews WHERE demo = ?
            GROUP BY name, date(date, 'unixepoch', 'localtime') ORDER BY 2"""
        days = defaultdict(list)
        with self._database.reading() as connection:
            for name, date in connection.execute(query, (self._demo,)):
                days[name].append(date)
        return by_identity(days)

    def _cards(self, connection: sqlite3.Connection) -> dict[str, Card]:
        rows = connection.execute(f"SELECT {_CARD} FROM cards WHERE demo = ?", (self._demo,))
        return {row[0]: self._read((*row[:-1], str(row[-1]).split()), Card) for row in rows}

    def _read(self, row: tuple[object, ...], kind: type[S]) -> S:
        fields = dict(zip(kind.__struct_fields__, row, strict=True))
        try:
            return msgspec.convert(fields, kind, strict=False)
        except msgspec.ValidationError as error:
            raise self._database.damaged() from error

    def _insert(self, connection: sqlite3.Connection, table: str, *values: object) -> None:
        blanks = ", ?" * len(values)
        connection.execute(f"REPLACE INTO {table} VALUES (?{blanks})", (self._demo, *values))


def record(library: Library, achievement: Achievement, date: float, demo: bool) -> Change:
    """What is learnt is the user's on any cube. Only times are kept apart on a simulated one."""
    own = Logbook(library.database)
    match achievement:
        case ExercisePassed(lesson, task, hints):
            own.pass_exercise(lesson, task, date, hints)
        case SolvedWithCoach(hints, steps):
            own.add_coached_solve(date, hints, steps)
        case DrillResult(case, recognition_ms, execution_ms, slips, failed, is_shown=False):
            review = Review(case, date, recognition_ms, execution_ms, slips, failed)
            Logbook(library.database, demo).add_review(review)
    return Change(Topic.TRAINING)


def progress_in(library: Library, demo: bool) -> TrainingProgress:
    own, logbook = Logbook(library.database), Logbook(library.database, demo)
    coached = own.coached_solves()
    first_unaided = next((solve.date for solve in coached if not solve.hints), None)
    if demo:  # 37f89e1 kept those on a simulated cube apart.
        coached = sorted(coached + logbook.coached_solves())
    blindfold = library.summary(event=Event.BLINDFOLD, demo=demo)
    return TrainingProgress(own.passed(), coached, first_unaided, logbook.cards(), blindfold)
