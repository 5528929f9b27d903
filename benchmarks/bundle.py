"""Proves the Linux app that `make bundle` made, and prints its size and start-up time.

    xvfb-run -a python3 -m benchmarks.bundle

It needs xdotool and xclip. The app is copied out of the checkout, and run with nothing on its
PATH but stand-ins for a file manager and a sound player.
"""

import json
import os
import re
import shutil
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

T = TypeVar("T")

ROOT = Path(__file__).parents[1]
PATIENCE_SECONDS = 300
STARTS = 5
MOST_TAB_STOPS = 20
OWN_PATHS = {"LD_LIBRARY_PATH": "/my/libraries", "QT_PLUGIN_PATH": "/my/plugins"}
INSPECTING = {"version": 3, "inspection": True}
UNWANTED = re.compile(r"readline|gdbm|gtk|Qt6?(Virtual|Qml|Quick|Charts|Network)", re.IGNORECASE)
NOTICE_WORDS = (
    "The smartcube authors",
    "PYTHON SOFTWARE FOUNDATION LICENSE",
    "GNU LESSER GENERAL PUBLIC LICENSE\n                       Version 3",
    "GNU GENERAL PUBLIC LICENSE\n                       Version 3",
    "https://download.qt.io/",
    "You may replace them",
    "Phosphor Icons",
    "SIL OPEN FONT LICENSE",
    "Bootloader Exception",
)


class App:
    def __init__(self, scratch: Path) -> None:
        self.folder = shutil.copytree(ROOT / "dist/smartcube", scratch / "an app", symlinks=True)
        self.data, self._scratch = scratch / "data", scratch
        self._environment = {
            **{name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY") if name in os.environ},
            **OWN_PATHS,
            "PATH": str(scratch / "bin"),
            "HOME": str(scratch),
            "SMARTCUBE_HOME": str(self.data),
            "LANG": "C.UTF-8",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={scratch}/nothing",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={scratch}/nothing",
        }
        (scratch / "bin").mkdir()
        for name in ("xdg-open", "paplay"):
            child = scratch / "bin" / name
            child.write_text(
                '#!/bin/sh\nOPENED="$1" /usr/bin/env > "$0.new"; /bin/mv "$0.new" "$0.ran"\n'
            )
            child.chmod(0o755)

    def given_to(self, child: str) -> dict[str, str]:
        """Waits for a stand-in to be run, and gives its environment, with its file as OPENED."""
        report = self._scratch / "bin" / f"{child}.ran"
        until(report.exists, child)
        lines = report.read_text().splitlines()
        report.unlink()
        return dict(line.split("=", 1) for line in lines)

    def start(self, *arguments: str) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [self.folder / "smartcube", *arguments],
            env=self._environment,
            cwd=self._scratch,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def ask(self, *arguments: str) -> Any:
        out, err = self.start(*arguments, "--json").communicate()
        assert out and not err, err
        return json.loads(out)

    @contextmanager
    def window(self, *arguments: str) -> Iterator[int]:
        """Gives its process's id once it is on screen. It must close cleanly on SIGTERM."""
        process = self.start(*arguments)

        def is_shown() -> str:
            assert process.poll() is None, process.communicate()[1]
            return tool("xdotool", "search", "--onlyvisible", "--pid", str(process.pid))

        try:
            tool("xdotool", "windowfocus", until(is_shown, "a window").split()[0])
            yield process.pid
            loaded = Path(f"/proc/{process.pid}/maps").read_text().splitlines()
            strays = [line for line in loaded if "python" in line and str(self.folder) not in line]
            assert not strays, strays
        finally:
            process.terminate()
            _, err = process.communicate(timeout=PATIENCE_SECONDS)
            print(err, end="", file=sys.stderr)
        assert process.returncode == 0 and "Traceback" not in err


@contextmanager
def display_held() -> Iterator[None]:
    """Xvfb resets whenever its last client leaves, and drops an app that is just connecting."""
    with subprocess.Popen(["xdotool", "sleep", "3600"]) as client:
        try:
            yield
        finally:
            client.terminate()


def tool(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True).stdout


def until(look: Callable[[], T], what: str, pause: float = 0.02) -> T:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(pause)
    return found


def tab_to(text: str) -> bool:
    """Move the focus to a field that holds this text, if there is one."""
    for _ in range(MOST_TAB_STOPS):
        tool("xdotool", "key", "Tab", "ctrl+a", "ctrl+c", "sleep", "0.1")
        if tool("xclip", "-out", "-selection", "clipboard").startswith(text):
            return True
    return False


def worker_of(parent: int) -> int | None:
    for listing in Path(f"/proc/{parent}/task").glob("*/children"):
        with suppress(OSError):  # Threads and processes come and go.
            for child in listing.read_text().split():
                if b"multiprocessing-fork" in Path(f"/proc/{child}/cmdline").read_bytes():
                    return int(child)
    return None


def check_notices(app: App) -> None:
    notices = (app.folder / "NOTICES.txt").read_text("utf-8")
    inside = app.folder / "_internal"
    assert not [path for path in inside.rglob("*.so*") if UNWANTED.search(path.name)]
    assert not [words for words in NOTICE_WORDS if words not in notices]
    assert not [path for path in inside.rglob("lib*.so*") if f"    {path.name}\n" not in notices]
    titles = re.findall(r"^={100}\n(\S+) ", notices.lower().replace("-", "_"), re.MULTILINE)
    compiled = {path.relative_to(inside).parts[0] for path in inside.glob("[a-z]*/**/*.so")}
    assert {name for name in compiled if name.isidentifier()} - {"shiboken6"} <= set(titles)


def check_commands(app: App) -> None:
    demo = app.ask("demo", "--seed", "1")
    assert demo["moves"] and demo["final"] == demo["physical"]
    assert app.ask("lab", "count", "R", "U")["order"] == 73_483_200
    assert len(app.ask("algs", "list", "--buffer", "UFR")) == 378
    assert "bleak" in app.ask("doctor", "--seconds", "0.1")


def check_pages(app: App) -> None:
    with app.window():
        for page in ("comma", *"123456"):
            tool("xdotool", "key", f"ctrl+{page}", "sleep", "1")
        until(lambda: tab_to("[R U R', D]"), "the Lab's example")


def check_children(app: App) -> None:
    """About opens the notices, and inspection beeps. Neither child is given the app's paths."""
    app.data.mkdir(exist_ok=True)
    (app.data / "settings.ini").write_text(f"choices={json.dumps(json.dumps(INSPECTING))}\n")
    with app.window():
        tool("xdotool", "key", "ctrl+3", "sleep", "3", "key", "space")
        player = app.given_to("paplay")
        tool("xdotool", "key", "Escape", "alt+h", "sleep", "1", "key", "a")
        about = until(
            lambda: tool("xdotool", "search", "--onlyvisible", "--name", "About"), "About"
        )
        tool("xdotool", "windowfocus", "--sync", about.split()[0], "sleep", "1", "key", "space")
        viewer = app.given_to("xdg-open")
    assert player.pop("OPENED").endswith("beep-1.wav")
    assert viewer.pop("OPENED").endswith("NOTICES.txt")
    for given in (player, viewer):
        assert OWN_PATHS.items() <= given.items(), given
        assert str(app.folder / "_internal") not in "".join(given.values()), given
    (app.data / "settings.ini").unlink()


def check_demo_and_worker(app: App) -> None:
    with app.window("demo", "--seed", "1") as pid:
        first = until(lambda: worker_of(pid), "the worker")
        os.kill(first, signal.SIGKILL)
        until(lambda: app.ask("history", "--demo")["solves"], "the demo's solve", pause=3)
        assert worker_of(pid) not in (None, first)


def seconds_to_start(app: App) -> float:
    began = time.perf_counter()
    with app.window():
        return time.perf_counter() - began


CHECKS = check_notices, check_commands, check_pages, check_children, check_demo_and_worker


def main() -> None:
    with TemporaryDirectory() as scratch, display_held():
        app = App(Path(scratch))
        for check in CHECKS:
            check(app)
            print(f"{check.__name__}: passed", flush=True)
        size = sum(path.lstat().st_size for path in app.folder.rglob("*"))
        packed = Path(shutil.make_archive(f"{scratch}/packed", "gztar", app.folder)).stat().st_size
        print(f"Size: {size / 1e6:.0f} MB, or {packed / 1e6:.0f} MB as .tar.gz")
        seconds = statistics.median(seconds_to_start(app) for _ in range(STARTS))
        print(f"From launch to a window on screen: {seconds:.2f} s, the median of {STARTS}")


if __name__ == "__main__":
    main()
