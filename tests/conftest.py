import os
import sys
import tarfile
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

# Tests never touch the machine's own Bluetooth or screen.
os.environ["DBUS_SYSTEM_BUS_ADDRESS"] = "unix:path=/nonexistent/smartcube-test-bus"
os.environ["DBUS_SESSION_BUS_ADDRESS"] = "unix:path=/nonexistent/smartcube-test-bus"
os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":
    # Offscreen, Qt finds no font by itself and lays out boxes. Wine has only those of its host.
    folders = Path(os.environ["WINDIR"], "Fonts"), Path("/usr/share/fonts/truetype/dejavu")
    for folder in (folder for folder in folders if any(folder.glob("*.ttf"))):
        os.environ.setdefault("QT_QPA_FONTDIR", str(folder.absolute()))

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=50,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder for each test."""
    monkeypatch.setenv("SMARTCUBE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared():
    """The folder of real captures, solves and sheets, which is not part of the repository."""
    if not SHARED.is_dir():
        skip_or_fail = pytest.fail if os.environ.get("CI") else pytest.skip
        skip_or_fail("The real captures and solves are not in ../shared.")
    return SHARED


@pytest.fixture
def capture(shared):
    """Finds the capture of a real cube by part of its file name."""

    def find(name):
        (path,) = (shared / "captures").glob(f"*{name}*.json")
        return path

    return find


@pytest.fixture
def unpack_release(shared):
    """Unpacks the data that a release wrote into a folder."""

    def unpack(release, folder):
        with tarfile.open(shared / "released" / f"{release}.tar.gz") as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)  # New in 3.11.4
            archive.extractall(folder)

    return unpack


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def smartcube(monkeypatch, capsys):
    """Runs the command in this process, through its real entry point."""
    from gui.main import main

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["smartcube", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Ran(ended.value.code or 0, *capsys.readouterr())

    return run
