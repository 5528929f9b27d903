"""Whether a window can open here, and the environment of the programs that it starts.

Qt aborts the process when it cannot load its platform plug-in, and often blames the wrong
library, so `window_problem` looks first. This module imports no Qt.
"""

import ctypes
import os
import sys
from pathlib import Path

# Each system library that Qt's wheels link to, and the Debian package that has it.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_BY_PLATFORM = {
    "xcb": {
        "libxcb-cursor.so.0": "libxcb-cursor0",
        "libxcb-icccm.so.4": "libxcb-icccm4",
        "libxcb-keysyms.so.1": "libxcb-keysyms1",
        "libxcb-randr.so.0": "libxcb-randr0",
        "libxcb-shape.so.0": "libxcb-shape0",
        "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    },
    "wayland": {
        "libwayland-client.so.0": "libwayland-client0",
        "libwayland-cursor.so.0": "libwayland-cursor0",
    },
}
_DISPLAY_VARIABLES = {"wayland": "WAYLAND_DISPLAY", "xcb": "DISPLAY"}
# What the bundle points at itself, and the name under which the process was given the person's own.
_BUNDLE_VARIABLES = {
    "LD_LIBRARY_PATH": "LD_LIBRARY_PATH_ORIG",
    "QT_PLUGIN_PATH": "QT_PLUGIN_PATH",
    "QML2_IMPORT_PATH": "QML2_IMPORT_PATH",
}
_FIRST_ENVIRONMENT = Path("/proc/self/environ")


def has_display() -> bool:
    """Whether there is something to draw on. Qt's offscreen platform counts."""
    return sys.platform != "linux" or bool(_platforms())


def window_problem() -> str | None:
    """Why no window can open, in one sentence, or None if one can."""
    if not has_display():
        return "There is no display: the window needs a desktop."
    if sys.platform != "linux":
        return None
    # Qt goes on to the next platform when one fails, so one that is complete is enough.
    missing = min(map(_missing_packages, _platforms()), key=len)
    if missing:
        return (
            "Qt lacks system libraries for the window: on Debian or Ubuntu, "
            f"run `sudo apt install {' '.join(missing)}`."
        )
    return None


def restore_environment() -> None:
    """Keeps the Linux bundle's libraries from a file manager or a player that the app starts.

    Call it once Qt has started, and so has read where its plug-ins are.
    """
    if sys.platform != "linux" or not getattr(sys, "frozen", False):
        return
    entries = os.fsdecode(_FIRST_ENVIRONMENT.read_bytes()).split("\0")
    first = dict(entry.split("=", 1) for entry in entries if "=" in entry)
    for name, kept_as in _BUNDLE_VARIABLES.items():
        if kept_as in first:
            os.environ[name] = first[kept_as]
        else:
            os.environ.pop(name, None)
    # The planner's process is this program again, which must now find its libraries afresh.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def _platforms() -> list[str]:
    """Those that Qt would try, and that have a display or need none."""
    asked = os.environ.get("QT_QPA_PLATFORM") or ";".join(_DISPLAY_VARIABLES)
    names = (entry.partition(":")[0].partition("-")[0] for entry in asked.split(";"))
    return [
        name
        for name in names
        if name not in _DISPLAY_VARIABLES or os.environ.get(_DISPLAY_VARIABLES[name])
    ]


def _missing_packages(platform: str) -> list[str]:
    needed = _ALWAYS | _BY_PLATFORM.get(platform, {})
    return [package for library, package in needed.items() if not _loads(library)]


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
