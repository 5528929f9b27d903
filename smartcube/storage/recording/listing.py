"""What a list says of a recording, found without playing it."""

import json
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from smartcube.storage.files import recordings_folder
from smartcube.storage.recording.format import FORMAT, UNREADABLE, VERSION
from smartcube.storage.recording.reader import MAX_MEGABYTES, opened, read_header

_MEGABYTE = 1_000_000
_LAST_DATE = 2**32
_OPENING_BYTES = 16_000
"""The cube is linked within so many."""
_FINISHED = b'{"type":"finished"'
_LINKED = re.compile(
    rb'\{"type":"linked","device":\{"name":("(?:[^"\\]|\\.)*")(,"protocol":"[\w-]*","address":"")?'
)
"""A real cube always has an address."""
_DAMAGE = (OSError, EOFError, zlib.error, OverflowError, *UNREADABLE)


class Listed(NamedTuple):
    path: Path
    date: float
    """Unix seconds: when it began or, if it does not say, when the file was changed."""
    cube: str = ""
    has_results: bool = False
    """A capture or an older recording holds only inputs, so its solves cannot be counted."""


def list_recordings(others: Iterable[Path] = ()) -> list[Listed]:
    """Those in the data folder, and any of `others` that still exist. The newest is first."""
    folder, listed = recordings_folder().absolute(), []
    for path in {*folder.glob("*.jsonl"), *folder.glob("*.jsonl.gz"), *others}:
        with suppress(OSError):
            if path.is_file():
                listed.append(_described(path, path.stat().st_mtime))
    return sorted(listed, key=lambda each: (each.date, each.path), reverse=True)


def count_solves(listed: Listed) -> int | None:
    """None if that is not known."""
    with suppress(OSError):
        return _counted(listed.path, listed.path.stat().st_size) if listed.has_results else None
    return None


@lru_cache(maxsize=4096)
def _described(path: Path, changed: float) -> Listed:
    listed = Listed(path, changed)
    with suppress(*_DAMAGE), opened(path) as file:
        _, header = read_header(file)
        if header and header.format == FORMAT:
            listed = listed._replace(has_results=1 < header.version <= VERSION)
            if found := _LINKED.search(file.read(_OPENING_BYTES)):
                listed = listed._replace(cube="Simulated" if found[2] else json.loads(found[1]))
            date = datetime.fromisoformat(header.started).timestamp()
            listed = listed._replace(date=date) if 0 < date < _LAST_DATE else listed
    return listed


@lru_cache(maxsize=4096)
def _counted(path: Path, _size: int) -> int:
    """As far as the file can be read. The size tells the cache that it has grown."""
    count = 0
    with suppress(*_DAMAGE), opened(path) as file:
        for _ in range(MAX_MEGABYTES):
            if not (piece := file.read(_MEGABYTE) + file.readline(_MEGABYTE)):
                break
            count += piece.count(_FINISHED)
    return count
