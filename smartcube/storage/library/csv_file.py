"""Reads solves from a table. What differs between timers is a `Layout`, in `layouts.py`."""

import csv
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress, islice
from statistics import mode
from typing import NamedTuple, TextIO

from smartcube.errors import SmartcubeError
from smartcube.storage.library import cells, imported
from smartcube.storage.library.imported import MAX_RECORD, FileSession, Found, Record, Records

_HEADER_WITHIN_LINES = 50
_LEAST_COLUMNS, _MAX_COLUMNS = 3, 10_000
_DELIMITERS = ",;\t|"
_FIRST_CELL = re.compile(rf'\s*"?[\w.]+"? *([{_DELIMITERS}])')
FILE_NAME = "file name"
"""Every row has this cell too. No column's name has a space."""


class Cells(defaultdict[str, str]):
    """A row, by the names of its columns. A column that is not there is empty."""

    def ms(self, name: str) -> int | None:
        return cells.read_ms(self[name], name)

    def flag(self, name: str) -> bool:
        return cells.read_flag(self[name], name)


class Headless(NamedTuple):
    """A table that has no header."""

    row: re.Pattern[str]
    """What it is known by. Its group is the delimiter."""
    names: tuple[str, ...]


@dataclass(frozen=True)
class Layout:
    timer: str
    columns: frozenset[str]
    """A layout is known by these, in lower case and with `_` between words."""
    solve: Callable[[Cells], Found]
    session: Callable[[Cells], FileSession] = lambda row: FileSession(row[FILE_NAME])
    numbered_by: str = ""
    """The column that orders a session, where the dates do not."""
    shares_delimiter: bool = True
    """Whether the rows have the header's."""
    escapes_quotes: bool = True
    unread: re.Pattern[str] | None = None
    """The names of columns to pass over, where there are enough to slow an import."""
    headless: Headless | None = None


class _Lines:
    """A file's lines, which remembers those of the row being read so as to limit and retry it."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._put_back: deque[str] = deque()
        self.of_row: list[str] = []
        self.number = 1
        """Of the row's first line."""
        self._size = 0

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        line = self._put_back.popleft() if self._put_back else self._file.readline(MAX_RECORD + 1)
        if not line:
            raise StopIteration
        self.of_row.append(line)
        self._size += len(line)
        if self._size > MAX_RECORD:
            raise csv.Error(f"it has more than {MAX_RECORD:,} characters")
        # Spaces after a closing quote would be an error.
        return line.rstrip(" \n") + "\n" if line.endswith(" \n") else line

    def next_row(self) -> None:
        self.number += len(self.of_row)
        self.of_row, self._size = [], 0

    def keep_only(self, count: int) -> None:
        self._put_back.extendleft(reversed(self.of_row[count:]))
        del self.of_row[count:]
        self._size = sum(map(len, self.of_row))


def read(file: TextIO, file_name: str, layouts: Sequence[Layout]) -> Records:
    _check_length(file)
    lines = _Lines(file)
    try:
        layout, delimiter, names = _find_header(lines, layouts)
        needed = max(map(names.index, layout.columns)) + 1
        # Of two columns with one name, the first is read.
        is_read = [
            name not in names[:at] and not (layout.unread and layout.unread.fullmatch(name))
            for at, name in enumerate(names)
        ]
        keys = list(compress(names, is_read))
        for values in _rows(lines, layout, delimiter, len(names)):
            if any(map(str.strip, values)) and not _is_header(lines.of_row[0], layout, delimiter):
                # A row may leave out its empty cells, but one that stops with the file was cut.
                is_whole = layout.headless or lines.of_row[-1].endswith("\n")
                least = needed if is_whole else len(names)
                texts = map(str.strip, compress(values, is_read))
                row = Cells(str, zip(keys, texts, strict=False))
                row[FILE_NAME] = file_name
                yield Record(
                    f"line {lines.number}",
                    layout.session(row),
                    partial(_read_solve, layout, row, values, least, len(names)),
                    cells.read_number(row[layout.numbered_by]) if layout.numbered_by else None,
                )
    except csv.Error as error:
        problem = f"the row at line {lines.number} is cut short or damaged ({error})"
        raise SmartcubeError(problem) from None


def _check_length(file: TextIO) -> None:
    """Counting lines is quick, so a vast table is refused before any of it is read."""
    limit = 4 * imported.MAX_SOLVES
    if sum(text.count("\n") for text in iter(partial(file.read, 2**20), "")) > limit:
        raise SmartcubeError(f"it has more than {limit:,} lines")
    file.seek(0)


def _find_header(lines: _Lines, layouts: Sequence[Layout]) -> tuple[Layout, str, list[str]]:
    """The header's layout, delimiter and names. People put titles and notes above it."""
    above = ""
    for line in islice(lines, _HEADER_WITHIN_LINES):
        for layout in layouts:
            found = layout.headless and layout.headless.row.match(line)
            # Under an unknown header, the columns may mean anything.
            if (
                layout.headless
                and found
                and sum(map(bool, _names(above, found[1]))) < _LEAST_COLUMNS
            ):
                lines.keep_only(0)
                return layout, found[1], list(layout.headless.names)
        above = line if any(map(str.isalnum, line)) else above
        lines.next_row()
        for delimiter in _DELIMITERS:
            names = _names(line, delimiter)
            for layout in layouts:
                if not layout.headless and layout.columns.issubset(names):
                    return layout, delimiter, names
    headed = [each for each in layouts if not each.headless]
    wanted = "; ".join(f"{each.timer}: {', '.join(sorted(each.columns))}" for each in headed)
    raise SmartcubeError(f"it is neither csTimer's JSON nor a table with known columns ({wanted})")


def _names(line: str, delimiter: str) -> list[str]:
    return ["_".join(re.findall(r"[^\W_]+", cell)) for cell in _split(line.lower(), delimiter)]


def _split(line: str, delimiter: str) -> list[str]:
    return line.split(delimiter, _MAX_COLUMNS)


def _is_header(line: str, layout: Layout, delimiter: str) -> bool:
    """Files that were joined together repeat it."""
    return "scramble" in line.lower() and layout.columns.issubset(_names(line, delimiter))


def _rows(lines: _Lines, layout: Layout, delimiter: str, width: int) -> Iterator[list[str]]:
    if not layout.shares_delimiter:
        starts = filter(None, map(_FIRST_CELL.match, islice(lines, _HEADER_WITHIN_LINES)))
        delimiter = mode([found[1] for found in starts] or [delimiter])
        lines.keep_only(0)
    csv.field_size_limit(MAX_RECORD)
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        try:
            yield next(rows)
        except StopIteration:
            return
        except csv.Error:
            if layout.escapes_quotes or len(lines.of_row[0]) > MAX_RECORD:
                raise
            # A quote mark in a comment must cost neither this solve nor those after it.
            lines.keep_only(1)
            values = lines.of_row[0].strip().split(delimiter, width - 1)
            yield [value[1:-1] if re.fullmatch('".*"', value) else value for value in values]
        lines.next_row()


def _read_solve(layout: Layout, row: Cells, values: Sequence[str], least: int, width: int) -> Found:
    if any(map(str.strip, values[width:])) or len(values) < least:
        raise SmartcubeError(f"The row has {len(values)} cells, but the table has {width} columns.")
    return layout.solve(row)
