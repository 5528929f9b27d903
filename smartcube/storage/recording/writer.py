"""Writes a recording as the session goes, and compresses it at the end."""

import gzip
import os
import shutil
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import BinaryIO

import msgspec

import smartcube
from smartcube.activities.base import Message
from smartcube.errors import SmartcubeError
from smartcube.session.link import Linked
from smartcube.storage.files import recordings_folder
from smartcube.storage.recording.format import FORMAT, VERSION, Header, write_line
from smartcube.storage.recording.reader import is_recording


class Recorder:
    """Hands each line to the system as it comes, so a crash loses nothing that was shown.

    No file is made or replaced until a cube has been linked, since there is nothing to replay.
    """

    def __init__(self, path: Path | None = None) -> None:
        """With no path, it makes a new file in the data folder."""
        self._started = datetime.now().astimezone()
        self._is_named = path is not None
        self.path = _replaceable(path.absolute()) if path else recordings_folder()
        """The path is final once the recorder is closed."""
        self.has_begun = False
        self._file: BinaryIO | None = None
        started = self._started.isoformat(timespec="seconds")
        header = Header(FORMAT, VERSION, started, smartcube.__version__)
        self._waiting: list[bytes] | None = [msgspec.json.encode(header)]

    def write(self, ms: float, message: Message) -> None:
        """If the disk is full it raises once, and then the recording has ended."""
        if self._waiting is None:
            return
        self._waiting.append(write_line(ms, message))
        try:
            if self._file is None and isinstance(message, Linked):
                self._file, self.has_begun = self._open(), True
            if self._file:
                self._file.write(b"\n".join(self._waiting) + b"\n")
                self._file.flush()
                self._waiting.clear()
        except OSError as error:
            self._stop()
            raise SmartcubeError(f"Recording to {self.path} stopped: {error.strerror}.") from error

    def close(self) -> None:
        """A file that the user named is compressed only if its name ends in .gz."""
        is_open = self._file is not None
        self._stop()
        if is_open and (not self._is_named or self.path.suffix == ".gz"):
            self._compress(self.path if self._is_named else _compressed(self.path))

    def _stop(self) -> None:
        file, self._file, self._waiting = self._file, None, None
        if file:
            with suppress(OSError):
                file.close()

    def _open(self) -> BinaryIO:
        if self._is_named:
            return self.path.open("wb")
        folder = self.path
        folder.mkdir(parents=True, exist_ok=True)
        for copy in count(1):
            number = f" ({copy})" if copy > 1 else ""
            self.path = folder / f"{self._started:%Y-%m-%d %H.%M.%S}{number}.jsonl"
            if not _compressed(self.path).exists():
                with suppress(FileExistsError):
                    return self.path.open("xb")
        raise AssertionError("count() has no end")

    def _compress(self, packed: Path) -> None:
        """If that fails, the text stays, and opens just as well."""
        draft = packed.with_name(f"{packed.name}.draft")
        with suppress(OSError):
            try:
                with self.path.open("rb") as text, draft.open("wb") as file:
                    with gzip.GzipFile("", "wb", 6, file) as compressor:
                        shutil.copyfileobj(text, compressor)
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(packed)
            finally:
                draft.unlink(missing_ok=True)
            plain, self.path = self.path, packed
            if plain != packed:
                plain.unlink()


def _compressed(path: Path) -> Path:
    return path.with_name(f"{path.name}.gz")


def _replaceable(path: Path) -> Path:
    """An earlier recording may be replaced, but no other file that has something in it."""
    try:
        if path.is_dir() or not path.parent.is_dir():
            cause = "it is a folder" if path.is_dir() else "there is no such folder"
            raise SmartcubeError(f"Cannot record to {path}: {cause}.")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise SmartcubeError(f"Cannot record to {path}: writing there is not allowed.")
        if path.is_file() and path.stat().st_size and not is_recording(path):
            raise SmartcubeError(f"{path} exists and is no recording, so it was left alone.")
    except OSError as error:
        raise SmartcubeError(f"Cannot record to {path}: {error.strerror}.") from error
    return path
