"""The analyser's results, which can be rebuilt, and the methods that the person chose."""

import sqlite3

_STATEMENTS = (
    # A choice outlasts its solve, so that undoing a delete brings it back.
    "CREATE TABLE chosen_methods (solve_id INTEGER PRIMARY KEY, method TEXT NOT NULL)",
    """CREATE TABLE analyses (
        solve_id INTEGER PRIMARY KEY,
        version INTEGER NOT NULL,
        settings TEXT NOT NULL,
        asked TEXT,
        method TEXT,
        digest BLOB NOT NULL
    )""",
    """CREATE TRIGGER forget_analysis AFTER DELETE ON solves
        BEGIN DELETE FROM analyses WHERE solve_id = old.id; END""",
)


def upgrade(connection: sqlite3.Connection) -> None:
    for statement in _STATEMENTS:
        connection.execute(statement)
