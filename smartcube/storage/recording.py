"""Recordings: a versioned header, then one JSON line for each input of a session."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import BinaryIO

import msgspec

from smartcube.errors import SmartcubeError
from smartcube.session.inputs import AnyInput
from smartcube.session.link import Input
from smartcube.session.timeline import Milliseconds, Timed
from smartcube.storage import capture
from smartcube.storage.home import recordings_folder

FORMAT = "smartcube-recording"
VERSION = 1
SUFFIX = ".jsonl"
MAX_MEGABYTES = 500
"""About two days of a cube with a gyro."""

_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)
_LINE = msgspec.json.Decoder(tuple[Milliseconds, AnyInput])


class Header(msgspec.Struct):
    format: str
    version: int
    started: str = ""


class Recorder:
    """Hands each input to the system as it comes, so a crash loses nothing that was shown."""

    def __init__(self, path: Path | None = None) -> None:
        """With no path, it makes a new file in the data folder."""
        started = datetime.now().astimezone()
        try:
            self._file = _replacing(path) if path else _new_file(started)
        except OSError as error:
            where = path or recordings_folder()
            raise SmartcubeError(f"Cannot record to {where}: {error.strerror}.") from error
        self.path = Path(self._file.name).absolute()
        self._append(Header(FORMAT, VERSION, started.isoformat(timespec="seconds")))

    def write(self, ms: float, message: Input) -> None:
        """If the disk is full it raises once, and then the recording has ended."""
        if not self._file.closed:
            self._append((ms, message))

    def close(self) -> None:
        with suppress(OSError):
            self._file.close()

    def _append(self, value: object) -> None:
        try:
            self._file.write(msgspec.json.encode(value) + b"\n")
            self._file.flush()
        except OSError as error:
            self.close()
            raise SmartcubeError(f"Recording to {self.path} stopped: {error.strerror}.") from error


def _replacing(path: Path) -> BinaryIO:
    """An earlier recording may be replaced, but no other file that has something in it."""
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            if FORMAT.encode() not in file.readline(200):
                raise SmartcubeError(f"{path} exists and is no recording, so it was left alone.")
    return path.open("wb")


def _new_file(started: datetime) -> BinaryIO:
    folder = recordings_folder()
    folder.mkdir(parents=True, exist_ok=True)
    for copy in count(1):
        name = f"{started:%Y-%m-%d %H.%M.%S}{f' ({copy})' if copy > 1 else ''}{SUFFIX}"
        with suppress(FileExistsError):
            return (folder / name).open("xb")
    raise AssertionError("count() has no end")


def read_inputs(path: Path) -> list[Timed]:
    """The inputs of a recording, up to where it was cut, or those of a capture."""
    try:
        if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise SmartcubeError(f"{path} is larger than the {MAX_MEGABYTES} MB that can be read.")
        data = path.read_bytes().removeprefix("\ufeff".encode()).lstrip()
    except OSError as error:
        raise SmartcubeError(f"Cannot open {path}: {error.strerror}.") from error
    first_line, _, rest = data.partition(b"\n")
    header = _header(first_line) or _header(data)
    if header is None or header.format not in (FORMAT, capture.FORMAT):
        raise SmartcubeError(f"{path} is neither a smartcube recording nor a capture.")
    if header.format == capture.FORMAT:
        return capture.read_inputs(data, path)
    if header.version > VERSION:
        raise SmartcubeError(f"{path} was recorded by a newer smartcube: upgrade to open it.")
    return list(_lines(rest, path))


def _header(data: bytes) -> Header | None:
    try:
        return msgspec.json.decode(data, type=Header)
    except _UNREADABLE:
        return None


def _lines(data: bytes, path: Path) -> Iterator[Timed]:
    lines = data.rstrip().split(b"\n")
    latest = 0.0
    for number, line in enumerate(lines, 2):
        if not line.strip():
            continue
        try:
            ms, message = _LINE.decode(line)
        except _UNREADABLE as error:
            if number <= len(lines):  # The last line may have been cut short.
                raise SmartcubeError(f"Line {number} of {path} is damaged: {error}.") from error
            return
        latest = max(latest, ms)
        yield latest, message
