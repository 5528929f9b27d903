"""Imports the user's own sheet from a workbook, a table or a list. A failure changes nothing."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Literal

from smartcube.algs.own.cells import plain
from smartcube.algs.own.pages import MAX_CELLS, Findings, Page, count_cases, read_pages
from smartcube.cube.words import counted
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options
from smartcube.storage.library import Library
from smartcube.storage.sheets import store
from smartcube.storage.sheets.workbook import read_workbook

MAX_BYTES = 50 * 2**20

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_SEPARATORS = "\t;,|"
_SETUP_AND_SEMICOLON = re.compile(
    r"[URFDLBMESurfdlbwxyz]['’2]+ ?;|\b[URFDLBMESurfdlbxyz]w?(?: ;|; )"
)
_SAMPLE_ROWS = 30
_LONGEST_CELL = 131_072
"""The csv module has one limit for the whole program, which an import of solves raises."""


def read_sheet(path: Path, options: Options) -> Findings:
    """The algorithms in a workbook or a text file, and the cells that deserve a second look."""
    try:
        findings = read_pages(_pages(path), options.scheme, options.buffers)
        if not findings.algs:
            first = "".join(f" ({d.where}: {d.reason.rstrip('.')})" for d in findings.doubts[:1])
            raise SmartcubeError(
                f"it has no algorithm for a 3-cycle or another case on a 3×3×3{first}"
            )
    except SmartcubeError as problem:
        raise SmartcubeError(f"Cannot import {path.name}: {problem}.") from None
    except OSError as error:
        raise SmartcubeError(f"Cannot read {path}: {error.strerror}.") from None
    return findings


def import_sheet(library: Library, path: Path, options: Options) -> Findings:
    findings = read_sheet(path, options)
    store.save(library, findings.algs, with_inverses=True)
    return findings


def import_summary(findings: Findings) -> str:
    said = f"Imported {counted(len(findings.algs), 'algorithm')}."
    if findings.doubts:
        said += f" {counted(len(findings.doubts), 'cell')} to check."
    if findings.unchecked:
        said += (
            f" The labels of {_some(findings.unchecked)} could not be checked: too many of them "
            f"disagree with their algorithms, which were taken for what they do."
        )
    if findings.passed_over:
        said += f" Passed over: {_some(findings.passed_over)}."
    return said


def _some(titles: Sequence[str]) -> str:
    more = f" and {len(titles) - 8} more" if len(titles) > 8 else ""
    return ", ".join(title[:31] for title in titles[:8]) + more


def _pages(path: Path) -> Iterable[Page]:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise SmartcubeError(f"it is larger than {MAX_BYTES // 2**20} MB")
    if data.startswith(_OLD_EXCEL):
        raise SmartcubeError("it is an .xls workbook or has a password; save it as plain .xlsx")
    return read_workbook(data) if data.startswith(b"PK\3\4") else [read_text(path.name, data)]


def read_text(title: str, data: bytes) -> Page:
    """Algorithms hold commas themselves, so the separator is the one that leaves most whole."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise SmartcubeError("it is not a workbook or UTF-8 text; save it as CSV UTF-8") from None
    if text.count("\n") + text.count("\r") + max(map(text.count, _SEPARATORS)) > MAX_CELLS:
        raise SmartcubeError(f"it has more than {MAX_CELLS:,} cells")
    # The first wins a tie. `UB;…` has a label, but `D ; …` and `D2;…` may have a mistyped colon.
    separators = _SEPARATORS if _SETUP_AND_SEMICOLON.search(text) else ";\t,|"
    pages = (_table(title, text, each) for each in separators if each == "\t" or each in text)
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
