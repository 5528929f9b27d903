"""Reads a recording of any version, or a capture, as the messages that a replay is given."""

import gzip
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from itertools import islice
from pathlib import Path

import msgspec

from smartcube.errors import SmartcubeError
from smartcube.session.timeline import Stamped
from smartcube.storage.recording import capture, version1
from smartcube.storage.recording.format import FORMAT, UNREADABLE, VERSION, Header, read_line

MAX_MEGABYTES = 500
"""Of text, however it is compressed."""
MAX_MESSAGES = 1_000_000
"""More than a day of turning without a break."""
MAX_LINE_MEGABYTES = 4
MAX_DAMAGED = 10_000

_LEAST_LINE_BYTES = 50
"""What even an empty line counts for, so that a flood of them ends."""
_GZIP = b"\x1f\x8b"
_BOM = "\ufeff".encode()

Warn = Callable[[str], object]


def read_inputs(path: Path, warn: Warn = lambda _: None) -> list[Stamped]:
    """Inputs and decisions. `warn` is told, in a sentence, if some were lost to damage."""
    try:
        with opened(path) as file:
            start, header = read_header(file)
            if header is None or header.format != FORMAT:
                return capture.read_inputs(start + file.read(capture.MAX_BYTES + 1), path)
            if header.version > VERSION:
                raise SmartcubeError(f"{path} is from a newer smartcube: upgrade to open it.")
            if header.version <= 1:
                messages = version1.upgrade(_messages(file, version1.read_line, path, warn))
            else:
                messages = _messages(file, read_line, path, warn)
            kept = list(islice(messages, MAX_MESSAGES + 1))
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise SmartcubeError(f"{path} is compressed, and damaged at its start.") from error
    except OSError as error:
        raise SmartcubeError(f"Cannot open {path}: {error.strerror}.") from error
    if len(kept) > MAX_MESSAGES:
        raise SmartcubeError(f"{path} has more than the {MAX_MESSAGES:,} lines that can be played.")
    return kept


def is_recording(path: Path) -> bool:
    with opened(path) as file:
        try:
            return FORMAT.encode() in file.readline(200)
        except (EOFError, zlib.error, gzip.BadGzipFile):
            return False


@contextmanager
def opened(path: Path) -> Iterator[BufferedIOBase]:
    with path.open("rb") as file:
        yield gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP) else file


def read_header(file: BufferedIOBase) -> tuple[bytes, Header | None]:
    """The first line with anything on it, and the header that it is."""
    lines = (file.readline(1000).removeprefix(_BOM) for _ in range(10))
    start = next((line for line in lines if line.strip()), b"")
    try:
        return start, msgspec.json.decode(start, type=Header)
    except UNREADABLE:
        return start, None


def _messages(
    file: BufferedIOBase, read: Callable[[bytes], Stamped], path: Path, warn: Warn
) -> Iterator[Stamped]:
    damaged: list[int] = []
    latest = 0.0
    held: tuple[int, Stamped] | None = None
    for number, line in _lines(file, path, warn):
        try:
            ms, message = read(line)
        except UNREADABLE:
            if line.endswith(b"\n"):  # A crash may have cut the last one short.
                damaged.append(number)
            if len(damaged) > MAX_DAMAGED:
                raise SmartcubeError(f"{path} has over {MAX_DAMAGED:,} damaged lines.") from None
            continue
        # A line waits for the next, since a damaged time would hold back all that follow it.
        if held and latest <= ms < held[1][0]:
            damaged.append(held[0])
        elif held:
            latest = held[1][0]
            yield held[1]
        held = number, (max(ms, latest), message)
    if held:
        yield held[1]
    if damaged:
        others = f" and {len(damaged) - 1:,} more are" if damaged[1:] else " is"
        warn(f"Line {min(damaged)} of {path}{others} damaged, and left out.")


def _lines(file: BufferedIOBase, path: Path, warn: Warn) -> Iterator[tuple[int, bytes]]:
    number, size = 1, 0
    try:
        while line := file.readline(MAX_LINE_MEGABYTES * 1_000_000):
            number, size = number + 1, size + max(len(line), _LEAST_LINE_BYTES)
            if size > MAX_MEGABYTES * 1_000_000:
                raise SmartcubeError(f"{path} holds over {MAX_MEGABYTES} MB, too much to play.")
            if not line.isspace():
                yield number, line
    except (EOFError, zlib.error, gzip.BadGzipFile):
        warn(f"{path} is compressed and damaged, so nothing after line {number} can be read.")
