"""Imports the user's own sheet. An import that fails changes nothing."""

from collections.abc import Iterable
from pathlib import Path

from smartcube.algs.own.pages import Findings, Page, read_pages
from smartcube.cube.words import counted
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options
from smartcube.storage.library import Library
from smartcube.storage.sheets import store
from smartcube.storage.sheets.text import read_text
from smartcube.storage.sheets.workbook import read_workbook

MAX_BYTES = 50 * 2**20

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_sheet(path: Path, options: Options) -> Findings:
    """The algorithms in a workbook or a text file, and the cells that deserve a second look."""
    try:
        findings = read_pages(_pages(path), options.scheme, options.buffers)
        if not findings.algs:
            first = "".join(f" ({d.where}: {d.reason.rstrip('.')})" for d in findings.doubts[:1])
            raise SmartcubeError(f"it has no algorithm for a 3-cycle on a 3×3×3{first}")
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
    if findings.passed_over:
        titles = findings.passed_over
        more = f" and {len(titles) - 8} more" if len(titles) > 8 else ""
        said += f" Passed over: {', '.join(title[:31] for title in titles[:8])}{more}."
    return said


def _pages(path: Path) -> Iterable[Page]:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise SmartcubeError(f"it is larger than {MAX_BYTES // 2**20} MB")
    if data.startswith(_OLD_EXCEL):
        raise SmartcubeError("it is an .xls workbook or has a password; save it as plain .xlsx")
    return read_workbook(data) if data.startswith(b"PK\3\4") else [read_text(path.name, data)]
