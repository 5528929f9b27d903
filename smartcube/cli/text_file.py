"""How commands read a text file."""

import sys
from io import TextIOWrapper
from pathlib import Path

from smartcube.errors import SmartcubeError


def read_text(path: Path, limit: int, *, dash_is_stdin: bool = False) -> str:
    """At most one character past the limit, which is enough for the caller to refuse it."""
    is_stdin = dash_is_stdin and str(path) == "-"
    if is_stdin and sys.stdin is None:
        raise SmartcubeError("Cannot read standard input: it is closed.")
    try:
        source = sys.stdin.buffer if is_stdin else path.open("rb")
        with TextIOWrapper(source, encoding="utf-8-sig") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise SmartcubeError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise SmartcubeError(f"Cannot read {path}: save it as UTF-8 text.") from error
