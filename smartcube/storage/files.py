"""Where smartcube keeps its files, and how it writes one that the user named."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from uuid import uuid4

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
        # Not `tempfile`: its files are the owner's alone, and on Windows it retries without end
        # in a folder that denies writing.
        draft = target.with_name(f".smartcube-{uuid4().hex[:12]}.draft")
        file = draft.open("xb")
        try:
            with file:
                # On Windows a mode is only the read-only mark, which would keep the draft for good.
                if target.exists() and os.name == "posix":
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise SmartcubeError(f"Cannot write {path}: {error.strerror}.") from None
