"""Where smartcube keeps its files, and how it writes one that the user named."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from platformdirs import user_data_path

from smartcube.errors import SmartcubeError


def data_folder() -> Path:
    """The user's data folder, or `SMARTCUBE_HOME`. It may not exist yet."""
    override = os.environ.get("SMARTCUBE_HOME")
    return Path(override) if override else user_data_path("smartcube", appauthor=False)


def recordings_folder() -> Path:
    return data_folder() / "recordings"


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
