"""Solves as CSV. Cubeast's export and ours share their column names, so one reader serves both."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice, takewhile

from smartcube.cube import Cube
from smartcube.errors import SmartcubeError
from smartcube.solves.solve import Penalty, Solve, StepTime
from smartcube.storage.library import cells
from smartcube.storage.library.reading import (
    MAX_STEPS,
    Record,
    Records,
    penalised,
    scramble_moves,
    timed_turns,
)

VERSION = "1"
_HEADER_WITHIN_LINES = 50
_MAX_COLUMNS = 10_000
_DELIMITERS = ",;\t|"
_NEEDED = {"date", "time", "dnf", "scramble"}
_COLUMNS = (
    *("date", "dnf", "time", "timer_time", "scramble", "solution", "session_name", "description"),
    *("state", "estimated", "has_gap", "guided", "smartcube_version"),
)
_STEPS = [
    (f"step_{n}_name", f"step_{n}_recognition_time", f"step_{n}_execution_time")
    for n in range(MAX_STEPS)
]


def read(data: bytes) -> Records:
    raw = io.BytesIO(data)
    lines = io.TextIOWrapper(raw, encoding="utf-8-sig", newline="")
    try:
        header_line, delimiter, names = _find_header(lines)
        columns = {name: at for at, name in reversed(list(enumerate(names)))}
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        line = header_line + 1
        needed = max(columns[name] for name in _NEEDED) + 1
        unended_line = data.count(b"\n") + 1
        for row in rows:
            # A row may leave out its empty cells, but one that stops with the file was cut.
            least = len(names) if line == unended_line else needed
            if any(map(str.strip, row)) and _names(row[:3]) != names[:3]:
                reader = partial(_read_solve, row, columns, least, len(names))
                yield Record(f"line {line}", reader, raw.tell() / len(data))
            line = header_line + rows.line_num + 1
    except UnicodeDecodeError:
        raise SmartcubeError("it is not UTF-8 text; save it as CSV UTF-8") from None
    except csv.Error as error:
        raise SmartcubeError(f"the row at line {line} is cut short or damaged ({error})") from None


def entry(solve: Solve) -> list[object]:
    row: list[object] = [
        cells.write_date(solve.date),
        str(solve.result is None).lower(),
        solve.result,
        solve.ms,
        cells.defused(solve.scramble),
        " ".join(
            [f"{turn.move}[{max(turn.ms, 0)}]" for turn in solve.written_turns or solve.turns]
        ),
        cells.defused(solve.session),
        cells.defused(solve.comment),
        solve.state,
        *(str(flag).lower() for flag in (solve.estimated, solve.has_gap, solve.guided)),
        VERSION,
    ]
    for step in solve.steps[:MAX_STEPS]:
        row += cells.defused(step.label), step.thinking_ms, step.turning_ms
    return row


def join(rows: Sequence[list[object]]) -> bytes:
    width = max(map(len, rows), default=len(_COLUMNS))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(islice(chain(_COLUMNS, *_STEPS), width))
    writer.writerows(row + [""] * (width - len(row)) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to see UTF-8.


def _names(row: Sequence[str]) -> list[str]:
    return [re.sub(r"[\s-]+", "_", cell.strip(' \t\r\n\xa0"\ufeff').lower()) for cell in row]


def _find_header(lines: Iterator[str]) -> tuple[int, str, list[str]]:
    """Its line number, its delimiter and its names. People put titles and notes above it."""
    for number, line in enumerate(islice(lines, _HEADER_WITHIN_LINES), 1):
        for delimiter in _DELIMITERS:
            names = _names(line.split(delimiter, _MAX_COLUMNS))
            if _NEEDED.issubset(names):
                return number, delimiter, names
    raise SmartcubeError(
        "it is neither csTimer's JSON nor a CSV with the columns date, dnf, time and scramble"
    )


def _read_solve(row: Sequence[str], columns: Mapping[str, int], least: int, width: int) -> Solve:
    if any(row[width:]) or len(row) < least:
        raise SmartcubeError(f"The row has {len(row)} cells, but the header has {width}.")

    def cell(name: str) -> str:
        at = columns.get(name, len(row))
        return row[at].strip() if at < len(row) else ""

    def text(name: str) -> str:
        return cells.undefused(cell(name)) if version else cell(name)

    def ms(name: str) -> int | None:
        return cells.read_ms(cell(name), name)

    def flag(name: str) -> bool:
        return cells.read_flag(cell(name), name)

    if (version := cell("smartcube_version")) and ms("smartcube_version") != int(VERSION):
        raise SmartcubeError("It was written by a newer smartcube; upgrade to read it.")
    if not (version or cell("date") or cell("scramble")):  # Such as a row of totals
        raise SmartcubeError("It has neither a date nor a scramble.")
    scramble_moves(text("scramble"))
    time, penalty = _timed(flag("dnf"), ms("time"), ms("timer_time"))
    steps = [
        StepTime(text(name), ms(thinking) or 0, ms(turning) or 0)
        for name, thinking, turning in takewhile(lambda step: step[0] in columns, _STEPS)
        if cell(name) or cell(turning)
    ]
    return Solve(
        time,
        text("scramble"),
        cells.read_date(cell("date")),
        penalty,
        timed_turns(cell("solution")),
        tuple(steps),
        state=cell("state") and Cube.from_facelets(cell("state")).facelets,
        estimated=flag("estimated"),
        has_gap=flag("has_gap"),
        guided=flag("guided"),
        comment=text("description"),
        session=text("session_name"),
    )


def _timed(dnf: bool, result: int | None, on_timer: int | None) -> tuple[int, Penalty]:
    """Only the result includes a penalty. Cubeast gives a DNF no time at all."""
    if dnf:
        return on_timer or result or 0, Penalty.DNF
    if result is None:
        raise SmartcubeError("It has no time, and is not marked as a DNF.")
    return (result, Penalty.NONE) if on_timer is None else penalised(on_timer, result - on_timer)
