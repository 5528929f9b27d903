"""Reads text files: a table with any usual separator, or one algorithm a line."""

import csv
import io
from itertools import islice
from typing import Literal

from smartcube.algs.own.cells import plain
from smartcube.algs.own.pages import MAX_CELLS, Page, count_cases
from smartcube.errors import SmartcubeError

_SEPARATORS = "\t;,|"
_SAMPLE_ROWS = 30
_LONGEST_CELL = 131_072
"""The csv module has one limit for the whole program, which an import of solves raises."""


def read_text(title: str, data: bytes) -> Page:
    """Algorithms hold commas themselves, so the separator is the one that leaves most whole."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise SmartcubeError("it is not a workbook or UTF-8 text; save it as CSV UTF-8") from None
    if text.count("\n") + text.count("\r") + max(map(text.count, _SEPARATORS)) > MAX_CELLS:
        raise SmartcubeError(f"it has more than {MAX_CELLS:,} cells")
    pages = (_table(title, text, each) for each in _SEPARATORS if each == "\t" or each in text)
    return max(pages, key=lambda page: count_cases(_sample(page)))


def _table(title: str, text: str, separator: str, quoting: Literal[0, 3] = 0) -> Page:
    rows = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quoting=quoting,
        skipinitialspace=True,
        strict=True,
    )
    try:
        cells = {
            (row, column): cell
            for row, values in enumerate(rows)
            for column, cell in enumerate(values)
            if cell
        }
        is_sound = max(map(len, cells.values()), default=0) <= _LONGEST_CELL
    except csv.Error:
        is_sound = False
    if not is_sound:
        if quoting == csv.QUOTE_NONE:
            raise SmartcubeError(f"it has a line of more than {_LONGEST_CELL:,} characters")
        # In a file that was typed, a quotation mark is only a quotation mark.
        return _table(title, text, separator, csv.QUOTE_NONE)
    return Page(title, cells, is_lines=not any(column for _, column in cells))


def _sample(page: Page) -> Page:
    """The same rows whatever the separator: the first that have a prime in them."""
    rows = dict.fromkeys(row for (row, _), text in page.cells.items() if "'" in plain(text))
    chosen = set(islice(rows, _SAMPLE_ROWS))
    return page._replace(cells={at: text for at, text in page.cells.items() if at[0] in chosen})
