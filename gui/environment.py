"""Whether a window can open here.

Qt aborts the process when it cannot load its platform plug-in, and often blames the wrong
library, so this looks first. It imports no Qt.
"""

import ctypes
import os
import sys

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
