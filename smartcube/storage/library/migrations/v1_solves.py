"""One table of solves."""

import sqlite3

_SOLVES = """CREATE TABLE solves (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    ms INTEGER NOT NULL,
    scramble TEXT NOT NULL,
    date REAL,
    penalty TEXT NOT NULL,
    state TEXT NOT NULL,
    estimated INTEGER NOT NULL,
    has_gap INTEGER NOT NULL,
    guided INTEGER NOT NULL,
    demo INTEGER NOT NULL,
    comment TEXT NOT NULL,
    session TEXT NOT NULL,
    recording TEXT NOT NULL,
    recording_ms INTEGER NOT NULL,
    turns TEXT NOT NULL,
    steps TEXT NOT NULL
)"""


def upgrade(connection: sqlite3.Connection) -> None:
    connection.execute(_SOLVES)
    connection.execute("CREATE INDEX in_order ON solves (demo, date, id, ms, penalty, session)")
