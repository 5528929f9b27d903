"""Where smartcube keeps its files."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """The user's data folder, or `SMARTCUBE_HOME`. It may not exist yet."""
    override = os.environ.get("SMARTCUBE_HOME")
    return Path(override) if override else user_data_path("smartcube", appauthor=False)


def recordings_folder() -> Path:
    return data_folder() / "recordings"
