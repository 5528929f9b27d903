"""Import and export. Both are generators that yield how far they are, from 0 to 1.

Nothing is changed until the last step, so closing one early leaves all as it was.
"""

import io
import json
import os
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, TypeVar

from smartcube.cube.words import counted
from smartcube.errors import SmartcubeError
from smartcube.solves.solve import Event
from smartcube.storage.files import replacing
from smartcube.storage.library import cstimer, csv_file, exports, imported
from smartcube.storage.library.database import LibraryError
from smartcube.storage.library.imported import FileSession, Record, Skipped
from smartcube.storage.library.layouts import LAYOUTS
from smartcube.storage.library.merge import Merge
from smartcube.storage.library.sessions import UNNAMED
from smartcube.storage.library.store import Library

T = TypeVar("T")
Progress = Generator[float, None, T]

_REPORT_EVERY = 500
_BEFORE_JSON = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"
_PACKED = {b"PK\3\4": "a workbook or an archive", b"\xd0\xcf\x11\xe0": "a workbook"}


class Format(StrEnum):
    CSTIMER = "cstimer"
    CSV = "csv"

    @staticmethod
    def of(path: Path) -> "Format":
        return Format.CSV if path.suffix.lower() == ".csv" else Format.CSTIMER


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

    def why_skipped(self) -> list[str]:
        """A line for each session and reason, with the commonest first."""
        counts = Counter((each.session, each.reason) for each in self.skipped)
        return [
            f"{counted(count, 'solve')} of “{session}”: {reason}"
            for (session, reason), count in counts.most_common()
        ]


class AllSkippedError(SmartcubeError):
    """A file has solves, and not one of them could be imported."""

    def __init__(self, path: Path, skipped: Sequence[Skipped]) -> None:
        reasons = Counter(each.reason for each in skipped)
        usual = max(skipped, key=lambda each: reasons[each.reason])
        which = "its only solve was" if len(skipped) == 1 else f"all {len(skipped):,} solves were"
        super().__init__(
            f"Cannot import {path.name}: {which} skipped. At {usual.where}: {usual.reason}"
        )
        self.report = ImportReport(0, 0, tuple(skipped))


def import_file(
    library: Library,
    path: Path,
    only: FileSession | str | None = None,
    event: Event | None = None,
) -> Progress[ImportReport]:
    """Add the solves in a timer's export that the library lacks.

    `only` is one of the file's sessions, or its name. `event` overrules what the file says.
    """
    skipped: list[Skipped] = []
    names: dict[str, None] = {}
    with _importing(path), TemporaryFile(dir=library.path.parent) as scratch:
        merge = Merge(scratch)
        for number, (record, share) in enumerate(_records(path, library.path.parent)):
            if number % _REPORT_EVERY == 0:
                yield share
            session = record.session
            if only not in (None, session, session.name, session.name or UNNAMED):
                names[session.name[:40] or UNNAMED] = None
                continue
            try:
                row = record.read().row()
            except SmartcubeError as reason:
                skipped.append(Skipped(record.where, str(reason), session.name[:40] or UNNAMED))
            else:
                merge.offer(row, session._replace(event=event) if event else session, record.place)
        if only is not None and not (merge.count or skipped):
            listed = ", ".join(map(repr, list(names)[:50])) or "none"
            raise SmartcubeError(f"it has no session {only!r}; it has {listed}")
        yield 1.0
        with library.database.writing() as connection:
            imported = merge.store(connection)
    if skipped and not merge.count:
        raise AllSkippedError(path, skipped)
    return ImportReport(imported, merge.count - imported, tuple(skipped))


def sessions_in(library: Library, path: Path) -> Progress[dict[FileSession, int]]:
    """Those of a file that have something to import, with how many solves each lists."""
    counts: Counter[FileSession] = Counter()
    readable = set()
    with _importing(path):
        for number, (record, share) in enumerate(_records(path, library.path.parent)):
            if number % _REPORT_EVERY == 0:
                yield share
            counts[record.session] += 1
            if record.session not in readable:
                with suppress(SmartcubeError):
                    record.read().row()
                    readable.add(record.session)
    return {session: count for session, count in counts.items() if session in readable}


def export(
    library: Library, file: IO[bytes], kind: Format, session: str | None = None
) -> Progress[int]:
    """Write the user's solves, and never the demo's. Returns how many."""
    ids = library.ids(None if session is None else library.session_named(session).id)
    write = exports.as_csv if kind is Format.CSV else exports.as_cstimer
    solves = size = 0
    for piece in write(library, ids):
        if piece.solves and solves % _REPORT_EVERY == 0:
            yield solves / len(ids)
        solves += piece.solves
        size += file.write(piece.text.encode())
        is_too_long = len(piece.text) > imported.MAX_RECORD
        if is_too_long or size > imported.MAX_BYTES or len(ids) > imported.MAX_SOLVES:
            advice = "shorten the longest comment" if is_too_long else "export a session at a time"
            raise SmartcubeError(f"This export would be too large to import again; {advice}.")
    return solves


def export_file(
    library: Library, path: Path, kind: Format | None = None, session: str | None = None
) -> Progress[int]:
    """Write an export, by default in the format that its name suggests. Returns how many solves."""
    with replacing(path, library.path) as file:
        return (yield from export(library, file, kind or Format.of(path), session))


def finish(work: Progress[T], report: Callable[[float], object] = lambda share: None) -> T:
    """Run an import or an export to its end."""
    try:
        while True:
            report(next(work))
    except StopIteration as end:
        outcome: T = end.value
        return outcome


@contextmanager
def _importing(path: Path) -> Iterator[None]:
    try:
        yield
    except LibraryError:
        raise
    except SmartcubeError as problem:
        raise SmartcubeError(f"Cannot import {path.name}: {problem}.") from None
    except UnicodeError:
        problem_text = "it is not UTF-8 text; save it as that, or as CSV UTF-8"
        raise SmartcubeError(f"Cannot import {path.name}: {problem_text}.") from None
    except OSError as error:
        doing = "read" if str(error.filename) == str(path) else "import"
        raise SmartcubeError(f"Cannot {doing} {path}: {error.strerror}.") from None


def _records(path: Path, scratch_folder: Path) -> Iterator[tuple[Record, float]]:
    """Each with how far through the file it is."""
    with ExitStack() as stack:
        file: IO[bytes] = stack.enter_context(path.open("rb"))
        if not path.is_file():  # A pipe cannot be read twice, and has no size to ask for.
            pipe, file = file, stack.enter_context(TemporaryFile(dir=scratch_folder))
            while file.tell() <= imported.MAX_BYTES and (data := pipe.read(2**20)):
                file.write(data)
        if (size := file.seek(0, os.SEEK_END)) > imported.MAX_BYTES:
            raise SmartcubeError(f"it is larger than {imported.MAX_BYTES // 1024**2:,} MB")
        file.seek(0)
        start = file.read(4096)
        file.seek(0)
        if not (first := start.lstrip(_BEFORE_JSON)):
            raise SmartcubeError("it is empty")
        if packed := _PACKED.get(start[:4]):
            raise SmartcubeError(f"it is {packed}; save the solves in it as CSV UTF-8")
        is_json = first.startswith(b"{")
        encoding = json.detect_encoding(start) if is_json else "utf-8-sig"
        text = stack.enter_context(io.TextIOWrapper(file, encoding))
        name = path.stem.encode(errors="replace").decode()
        records = cstimer.read(text) if is_json else csv_file.read(text, name, LAYOUTS)
        share = 0.0
        for number, record in enumerate(records):
            imported.check_count(number + 1)
            if number % _REPORT_EVERY == 0:
                share = file.tell() / size
            yield record, share
