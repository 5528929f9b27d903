"""The coach's tables: exercises passed, hints used in solves, and drills' cards and reviews."""

import sqlite3

_STATEMENTS = (
    """CREATE TABLE exercises (
        demo INTEGER NOT NULL,
        lesson TEXT NOT NULL,
        task INTEGER NOT NULL,
        date REAL NOT NULL,
        hints INTEGER NOT NULL
    )""",
    """CREATE TABLE coached_solves (
        demo INTEGER NOT NULL,
        date REAL NOT NULL,
        hints INTEGER NOT NULL,
        steps INTEGER NOT NULL
    )""",
    """CREATE TABLE cards (
        demo INTEGER NOT NULL,
        name TEXT NOT NULL,
        reviewed REAL NOT NULL,
        due REAL NOT NULL,
        stability REAL NOT NULL,
        difficulty REAL NOT NULL,
        step INTEGER,
        has_lapsed INTEGER NOT NULL,
        times_ms TEXT NOT NULL,
        PRIMARY KEY (demo, name)
    )""",
    """CREATE TABLE reviews (
        demo INTEGER NOT NULL,
        name TEXT NOT NULL,
        date REAL NOT NULL,
        recognition_ms INTEGER NOT NULL,
        execution_ms INTEGER NOT NULL,
        slips INTEGER NOT NULL,
        failed INTEGER NOT NULL
    )""",
    "CREATE INDEX reviews_of_case ON reviews (demo, name)",
)


def upgrade(connection: sqlite3.Connection) -> None:
    for statement in _STATEMENTS:
        connection.execute(statement)
