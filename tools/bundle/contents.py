"""Leaves out what PyInstaller finds and the app does not need."""

import re
import subprocess
from collections.abc import Callable, Iterable
from pathlib import PurePath

Entry = tuple[str, str, str]
"""As PyInstaller lists a file or a module: its name in the app, its source, and its kind."""

UNUSED_MODULES = [
    "PIL",
    "PySide6.QtNetwork",
    "setuptools",
    "tkinter",
    # Python does without these, and each would bring a library. Readline's is under the GPL.
    *("_bz2", "_curses", "_hashlib", "_lzma", "_ssl", "_uuid", "_zstd", "readline"),
]

# A window on each desktop, its keyboard and its file dialogs, and the style sheet's SVG pictures.
_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|cocoa|windows|offscreen)"
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|platformthemes/libqxdgdesktopportal"
    r"|wayland-decoration-client/|wayland-shell-integration/libxdg-shell"
    r"|(imageformats|iconengines)/(lib)?qsvg"
    r"|styles/"
)
# Qt's translations, its OpenGL in software, and the C library that is part of Windows.
_UNUSED_FILES = re.compile(r".*\.qm|opengl32sw\.dll|ucrtbase\.dll|api-ms-win-.*", re.IGNORECASE)
# Every Linux desktop has these. An older copy in the app would break its drivers and its fonts.
_DESKTOP_LIBRARIES = re.compile(
    r"lib(stdc\+\+|gcc_s|glib-2\.0|gthread-2\.0|dbus-1|fontconfig|freetype|X11|X11-xcb|z|zstd)\.so"
)


def is_used(entry: Entry) -> bool:
    path = PurePath(entry[0])
    _, is_plugin, plugin = path.as_posix().partition("/plugins/")
    if is_plugin and path.parts[0] == "PySide6":
        return bool(_QT_PLUGINS.match(plugin))
    return not _UNUSED_FILES.fullmatch(path.name)


def without_spare_libraries(
    entries: list[Entry], links_of: Callable[[str], Iterable[str]]
) -> list[Entry]:
    """For Linux: only the libraries that Python, an extension or a plug-in is linked to.

    `links_of` gives the names of the libraries that one file itself asks for.
    """
    libraries = {
        PurePath(name).name: source
        for name, source, kind in entries
        if kind == "BINARY" and "/plugins/" not in name and not name.startswith("libpython")
    }
    spare = set(libraries)
    waiting = [
        source
        for name, source, kind in entries
        if kind in ("BINARY", "EXTENSION") and PurePath(name).name not in libraries
    ]
    while waiting:
        for name in spare.intersection(links_of(waiting.pop())):
            if not _DESKTOP_LIBRARIES.match(name):
                spare.remove(name)
                waiting.append(libraries[name])
    # A symbolic link has the name of its library, and so goes with it.
    return [entry for entry in entries if PurePath(entry[0]).name not in spare]


def linked_libraries(path: str) -> list[str]:
    """Those that the file itself names. PyInstaller's own list has theirs too."""
    headers = subprocess.run(["objdump", "-p", path], capture_output=True, text=True, check=True)
    return re.findall(r"^\s+NEEDED\s+(\S+)", headers.stdout, re.MULTILINE)
