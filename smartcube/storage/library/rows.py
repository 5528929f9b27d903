"""A solve as a row of the database, and back."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

import msgspec

from smartcube.solves.solve import Solve, TimedTurn

_PLAIN = tuple(name for name in Solve.__struct_fields__[:15] if name not in ("turns", "steps"))
COLUMNS = (*_PLAIN, "turns", "steps")
_plain_values = attrgetter(*_PLAIN)

Row = tuple[Any, ...]


def to_row(solve: Solve) -> Row:
    # Turns are most of a library, so they go without field names and without the usual source.
    turns = [
        (turn.move, turn.ms) if turn.source == "reported" else (turn.move, turn.ms, turn.source)
        for turn in solve.turns
    ]
    return (*_plain_values(solve), _json(turns), _json(solve.steps))


def from_row(row: Sequence[Any]) -> Solve:
    *plain, turns, steps = row
    fields = dict(zip(_PLAIN, plain, strict=True), steps=msgspec.json.decode(steps))
    solve = msgspec.convert(fields, Solve, strict=False)
    timed = tuple([TimedTurn(*turn) for turn in msgspec.json.decode(turns)])
    return msgspec.structs.replace(solve, turns=timed)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
