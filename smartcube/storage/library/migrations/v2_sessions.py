"""Sessions, events, whether a solve counts, turns by centre, and where each step ends."""

import re
import sqlite3

import msgspec

from smartcube.errors import SmartcubeError
from smartcube.solves.solve import Solve, StepTime, TimedTurn
from smartcube.solves.turns import as_reported

_KEPT = """ms, scramble, date, penalty, state, estimated, has_gap, guided, comment, recording,
    recording_ms, turns, steps"""
_STATEMENTS = (
    """CREATE TABLE sessions (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        event TEXT NOT NULL,
        demo INTEGER NOT NULL,
        in_use INTEGER NOT NULL,
        UNIQUE (demo, name)
    )""",
    # The app's own solves had no session name.
    """INSERT INTO sessions (name, event, demo, in_use)
        SELECT session, 'two-handed', demo, session = '' FROM solves
        GROUP BY demo, session ORDER BY min(id)""",
    "ALTER TABLE solves RENAME TO old",
    # AUTOINCREMENT never reuses an id, so a deleted solve can always take its own back.
    """CREATE TABLE solves (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        ms INTEGER NOT NULL,
        scramble TEXT NOT NULL,
        date REAL,
        sort_date REAL,
        penalty TEXT NOT NULL,
        session_id INTEGER NOT NULL REFERENCES sessions,
        event TEXT NOT NULL,
        counts INTEGER NOT NULL,
        reason TEXT,
        state TEXT NOT NULL,
        estimated INTEGER NOT NULL,
        has_gap INTEGER NOT NULL,
        guided INTEGER NOT NULL,
        demo INTEGER NOT NULL,
        comment TEXT NOT NULL,
        recording TEXT NOT NULL,
        recording_ms INTEGER NOT NULL,
        grip TEXT NOT NULL DEFAULT '',
        cube TEXT NOT NULL DEFAULT '',
        memo_ms INTEGER,
        turns TEXT NOT NULL,
        written_turns TEXT NOT NULL DEFAULT '[]',
        steps TEXT NOT NULL
    )""",
    "UPDATE sqlite_sequence SET name = 'solves' WHERE name = 'old'",
    f"""INSERT INTO solves (id, sort_date, session_id, event, counts, reason, demo, {_KEPT})
        SELECT old.id, date, sessions.id, 'two-handed', NOT guided,
            CASE WHEN guided THEN 'guided' END, old.demo, {_KEPT}
        FROM old JOIN sessions ON sessions.demo = old.demo AND name = session""",
    "DROP TABLE old",
    # It holds all that statistics need, so they never read the bulky rows.
    """CREATE INDEX in_order
        ON solves (demo, sort_date, id, session_id, event, ms, penalty, counts, reason)""",
    "CREATE TABLE saved_late (token TEXT PRIMARY KEY)",
)
_NOT_A_QUARTER_TURN = re.compile(r"""\["(?![URFDLB]'?")""")
_MOVES_CENTRES = re.compile("[a-zMES]")


def upgrade(connection: sqlite3.Connection) -> None:
    for statement in _STATEMENTS:
        connection.execute(statement)
    query = "SELECT id, scramble, state, turns, steps FROM solves"
    update = "UPDATE solves SET turns = ?, written_turns = ?, steps = ? WHERE id = ?"
    for solve_id, scramble, state, turns, steps in connection.execute(query):
        if steps != "[]" or _NOT_A_QUARTER_TURN.search(turns) or _MOVES_CENTRES.search(scramble):
            try:
                converted = _converted(scramble, state, turns, steps)
            except (msgspec.DecodeError, TypeError, SmartcubeError):
                continue  # A damaged solve stays as it is, and does not cost the library.
            connection.execute(update, (*converted, solve_id))


def _converted(scramble: str, state: str, turns: str, steps: str) -> list[str]:
    old = Solve(
        0,
        scramble,
        state=state,
        turns=tuple([TimedTurn(*turn) for turn in msgspec.json.decode(turns)]),
        steps=msgspec.json.decode(steps, type=tuple[StepTime, ...]),
    )
    new = as_reported(old)
    columns = (
        [_turn(turn) for turn in new.turns],
        [_turn(turn) for turn in new.written_turns],
        [(step.label, step.thinking_ms, step.turning_ms, step.end, "") for step in new.steps],
    )
    return [msgspec.json.encode(column).decode() for column in columns]


def _turn(turn: TimedTurn) -> tuple[object, ...]:
    return (turn.move, turn.ms) if turn.source == "reported" else (turn.move, turn.ms, turn.source)
