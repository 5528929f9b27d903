"""Writes a file that the user named, so that a failure leaves what was there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from smartcube.errors import SmartcubeError


@contextmanager
def replacing(path: Path, library: Path) -> Iterator[IO[bytes]]:
    """A draft, which takes the file's place once it is whole. The library is never replaced."""
    target = Path(os.path.realpath(path))
    if target == library.resolve():
        raise SmartcubeError(f"{path} is the library itself; choose another file.")
    try:
        if target.exists() and not target.is_file():
            raise SmartcubeError(f"Cannot write {path}: it is not an ordinary file.")
        with TemporaryDirectory(dir=target.parent, prefix=".smartcube-") as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise SmartcubeError(f"Cannot write {path}: {error.strerror}.") from None
