"""Writes solves as csTimer's JSON and as CSV, a piece at a time."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from smartcube.cube.geometry import FACES
from smartcube.solves.solve import PLUS_TWO_MS, Event, Penalty, Reason, Solve, TimedTurn
from smartcube.solves.turns import as_written
from smartcube.storage.library import cells, cstimer, layouts
from smartcube.storage.library.imported import MAX_STEPS, MAX_TURNS
from smartcube.storage.library.puzzles import SCRAMBLE_TYPES
from smartcube.storage.library.store import Library

_PENALTIES = {Penalty.NONE: 0, Penalty.PLUS_TWO: PLUS_TWO_MS, Penalty.DNF: cstimer.DNF_PENALTY}
_CSTIMER_NAMES = str.maketrans(
    {face.lower(): f"{face}w" for face in FACES} | {"M": "2-2Lw", "E": "2-2Dw", "S": "2-2Fw"}
)


class Piece(NamedTuple):
    text: str
    solves: int = 0


class _Group(NamedTuple):
    """What becomes one session in csTimer."""

    name: str
    event: Event
    practice: Reason | None


def as_cstimer(library: Library, ids: Sequence[int]) -> Iterator[Piece]:
    groups = _grouped(library, ids)
    for number, members in enumerate(groups.values() or [[]], 1):
        yield Piece(f'{"{" if number == 1 else ""}"session{number}":[')
        for at, (_, solve) in enumerate(library.solves(members)):
            yield Piece(("," if at else "") + _json(_cstimer_solve(solve)), 1)
        yield Piece("],")
    described = {number: _described(group, number) for number, group in enumerate(groups, 1)}
    properties = {
        "sessionData": json.dumps(described),
        "sessionN": max(len(groups), 1),
        "smartcube": cstimer.VERSION,
    }
    yield Piece(f'"properties":{_json(properties)}}}')


def as_csv(library: Library, ids: Sequence[int]) -> Iterator[Piece]:
    with library.database.reading() as connection:
        query = "SELECT json_array_length(steps) FROM solves WHERE id = ?"
        found = chain.from_iterable(connection.execute(query, (each,)) for each in ids)
        most_steps = max((steps for (steps,) in found), default=0)
    header = [*_csv_cells(Solve(0), 0), *chain(*layouts.STEP_COLUMNS[:most_steps])]
    yield Piece("\ufeff" + _csv_line(header))  # Excel needs the mark to see UTF-8.
    for number, (_, solve) in enumerate(library.solves(ids), 1):
        row = list(_csv_cells(solve, number).values())
        for step in solve.steps[:MAX_STEPS]:
            row += cells.defused(step.label), max(step.thinking_ms, 0), max(step.turning_ms, 0)
            row += step.end, cells.defused(step.letters)
        yield Piece(_csv_line(row + [""] * (len(header) - len(row))), 1)


def _grouped(library: Library, ids: Sequence[int]) -> dict[_Group, list[int]]:
    groups = defaultdict(list)
    query = """SELECT name, solves.event, counts, reason
        FROM solves JOIN sessions ON sessions.id = session_id WHERE solves.id = ?"""
    with library.database.reading() as connection:
        for solve_id in ids:
            for name, event, counts, reason in connection.execute(query, (solve_id,)):
                practice = None if counts else Reason(reason or Reason.CHOSEN)
                groups[_Group(name or cstimer.UNNAMED, Event(event), practice)].append(solve_id)
    # What counts comes first, so that csTimer opens on it.
    return dict(sorted(groups.items(), key=lambda item: item[0].practice is not None))


def _described(group: _Group, rank: int) -> dict[str, object]:
    described = {"name": group.name, "opt": {"scrType": SCRAMBLE_TYPES[group.event]}, "rank": rank}
    if group.practice:
        described["name"] = f"{group.name} (practice: {group.practice})"
        described["smartcubePractice"] = {"session": group.name, "reason": group.practice}
    return described


def _cstimer_solve(solve: Solve) -> list[object]:
    steps = solve.steps[:MAX_STEPS][:-1]
    ends = accumulate(max(step.thinking_ms + step.turning_ms, 0) for step in steps)
    times = [_PENALTIES[solve.penalty], solve.ms, *reversed(list(ends))]
    written: list[object] = [times, solve.scramble, solve.comment]
    turns = _timed(as_written(solve), "{}@{}") if solve.turns or solve.written_turns else ""
    if solve.written_turns:
        turns = turns.replace("2'", "2").translate(_CSTIMER_NAMES)
    if solve.date is not None or turns:
        written.append(int(solve.date or 0))
    if turns:
        written.append([turns, "333"])
    return written


def _csv_cells(solve: Solve, number: int) -> dict[str, object]:
    return {
        "date": cells.write_date(solve.date),
        "dnf": str(solve.result is None).lower(),
        "time": solve.result,
        "timer_time": solve.ms,
        "scramble": cells.defused(solve.scramble),
        "solution": _timed(solve.written_turns or solve.turns, "{}[{}]"),
        "session_name": cells.defused(solve.session),
        "description": cells.defused(solve.comment),
        "state": solve.state,
        "estimated": str(solve.estimated).lower(),
        "has_gap": str(solve.has_gap).lower(),
        "guided": str(solve.guided).lower(),
        "smartcube_version": layouts.VERSION,
        "smartcube_number": number,
        "event": solve.event,
        "counts": str(solve.counts).lower(),
        "reason": solve.reason,
        "grip": solve.grip.up + solve.grip.front if solve.grip else "",
        "device_name": cells.defused(solve.cube),
        "memo_time": solve.memo_ms,
        "cause": solve.cause,
    }


def _timed(turns: Sequence[TimedTurn], template: str) -> str:
    """Nothing for more turns than an import takes, which would cost the whole solve."""
    if len(turns) > MAX_TURNS:
        return ""
    return " ".join([template.format(turn.move, max(turn.ms, 0)) for turn in turns])


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _csv_line(row: Sequence[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(row)
    return line.getvalue()
