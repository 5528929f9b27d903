"""The user's own algorithms, by the stickers of their case."""

import sqlite3


def upgrade(connection: sqlite3.Connection) -> None:
    connection.execute(
        "CREATE TABLE own_algorithms (stickers TEXT PRIMARY KEY, notation TEXT NOT NULL)"
    )
