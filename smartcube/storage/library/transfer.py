"""Import and export. Both are generators that yield how far they are, from 0 to 1.

Nothing is changed until the last step, so closing one early leaves all as it was.
"""

import os
from collections.abc import Callable, Generator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from smartcube.errors import SmartcubeError
from smartcube.solves.solve import Solve
from smartcube.solves.text import counted
from smartcube.solves.turns import as_reported
from smartcube.storage.library import cstimer, table
from smartcube.storage.library.reading import Records, Skipped
from smartcube.storage.library.store import Library

T = TypeVar("T")
Progress = Generator[float, None, T]

MAX_BYTES = 1024**3
MAX_SOLVES = 2_000_000
_REPORT_EVERY = 500
_BEFORE_JSON = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"
_PACKED = {b"PK\3\4": "a workbook or an archive", b"\xd0\xcf\x11\xe0": "a workbook"}


class Format(StrEnum):
    CSTIMER = "cstimer"
    CSV = "csv"

    @staticmethod
    def of(path: Path) -> "Format":
        return Format.CSV if path.suffix.lower() == ".csv" else Format.CSTIMER


class Export(NamedTuple):
    data: bytes
    solves: int


@dataclass(frozen=True)
class ImportReport:
    imported: int
    duplicates: int
    skipped: tuple[Skipped, ...]

    def __str__(self) -> str:
        parts = [f"Imported {counted(self.imported, 'solve')}"]
        if self.duplicates:
            parts.append(f"{self.duplicates:,} already in the library")
        if self.skipped:
            parts.append(f"{len(self.skipped):,} skipped")
        return "; ".join(parts) + "."


def import_file(library: Library, path: Path) -> Progress[ImportReport]:
    """Add the solves in a csTimer, Cubeast or smartcube export that the library lacks."""
    rows: list[Solve] = []
    skipped: list[Skipped] = []
    try:
        for number, record in enumerate(_records(path)):
            if number == MAX_SOLVES:
                raise SmartcubeError(f"it holds more than {MAX_SOLVES:,} solves")
            if number % _REPORT_EVERY == 0:
                yield record.share
            try:
                rows.append(as_reported(record.read()))
            except SmartcubeError as reason:
                skipped.append(Skipped(record.where, str(reason)))
    except SmartcubeError as problem:
        raise SmartcubeError(f"Cannot import {path.name}: {problem}.") from None
    except OSError as error:
        raise SmartcubeError(f"Cannot read {path}: {error.strerror}.") from None
    yield 1.0
    imported = library.add_new(rows)
    return ImportReport(imported, len(rows) - imported, tuple(skipped))


def export(library: Library, kind: Format, session: str | None = None) -> Progress[Export]:
    """The user's solves, and never the demo's."""
    writer = table if kind is Format.CSV else cstimer
    ids = library.ids(None if session is None else library.session_named(session).id)
    entries = []
    for number, (_, solve) in enumerate(library.solves(ids)):
        if number % _REPORT_EVERY == 0:
            yield number / len(ids)
        entries.append(writer.entry(solve))
    return Export(writer.join(entries), len(entries))


def export_file(
    library: Library, path: Path, kind: Format | None = None, session: str | None = None
) -> Progress[int]:
    """Write an export, by default in the format that its name suggests. Returns how many solves."""
    target = Path(os.path.realpath(path))
    if target == library.path.resolve():
        raise SmartcubeError(f"{path} is the library itself; choose another file.")
    exported = yield from export(library, kind or Format.of(path), session)
    try:
        if target.exists() and not target.is_file():
            raise SmartcubeError(f"Cannot write {path}: it is not an ordinary file.")
        # Renaming a finished copy means that a full disk cannot spoil an earlier export.
        with TemporaryDirectory(dir=target.parent, prefix=".smartcube-") as folder:
            finished = Path(folder, target.name)
            finished.write_bytes(exported.data)
            finished.replace(target)
    except OSError as error:
        raise SmartcubeError(f"Cannot write {path}: {error.strerror}.") from None
    return exported.solves


def finish(work: Progress[T], report: Callable[[float], object] = lambda share: None) -> T:
    """Run an import or an export to its end."""
    try:
        while True:
            report(next(work))
    except StopIteration as end:
        outcome: T = end.value
        return outcome


def _records(path: Path) -> Records:
    too_large = SmartcubeError(f"it is larger than {MAX_BYTES // 1024**2:,} MB")
    if path.stat().st_size > MAX_BYTES:
        raise too_large
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)  # A pipe has no size to ask for.
    if len(data) > MAX_BYTES:
        raise too_large
    if not (start := data[:4096].lstrip(_BEFORE_JSON)):
        raise SmartcubeError("it is empty")
    if packed := _PACKED.get(data[:4]):
        raise SmartcubeError(f"it is {packed}; save the solves in it as CSV UTF-8")
    return cstimer.read(data) if start.startswith(b"{") else table.read(data)
