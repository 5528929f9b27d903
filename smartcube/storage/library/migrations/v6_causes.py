"""What the person says made a blindfold attempt fail."""

import sqlite3


def upgrade(connection: sqlite3.Connection) -> None:
    connection.execute("ALTER TABLE solves ADD COLUMN cause TEXT")
