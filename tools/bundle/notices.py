"""The app's notices, gathered from the files that really go into it."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.metadata import Distribution, distributions, version
from pathlib import Path
from typing import NamedTuple

import smartcube
from tools.bundle.contents import Entry

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("gui", "protocols", "smartcube")
# The wheels of Qt, QtAwesome and NumPy come without these.
_TEXTS = Path(__file__).with_name("texts")
_SYSTEM_DOCS = Path("/usr/share/doc")

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_GPL_LIBRARY = re.compile(r"lib(readline|history|gdbm)")
_QT_MODULE = re.compile(r"(?:lib)?Qt6?([A-Z]\w+)")
# Other modules of Qt, such as its virtual keyboard, may be under the GPL alone.
_LGPL_QT = {"Core", "DBus", "Gui", "Network", "OpenGL", "Svg", "WaylandClient", "Widgets", "XcbQpa"}
_RULE = "=" * 100


class Notice(NamedTuple):
    title: str
    texts: tuple[Path, ...]


_OURS = Notice(f"smartcube {smartcube.__version__}", (ROOT / "LICENSE",))
# Files that a package carries, and that its own licence does not cover. The first match counts.
_CARRIED = {
    "gui/style/fonts/*": Notice("Inter, the typeface", (ROOT / "gui/style/fonts/OFL.txt",)),
    "qtawesome/fonts/phosphor*": Notice("Phosphor, the icons", (_TEXTS / "Phosphor.txt",)),
    "qtawesome/fonts/*": None,
    "PySide6/Qt/lib/libicu*": Notice("ICU, which Qt uses", (_TEXTS / "ICU.txt",)),
    "libquadmath*": Notice("libquadmath, also named under numpy", (_TEXTS / "LGPL-2.1.txt",)),
}


class UnfitError(Exception):
    """The app may not be handed out with these files in it."""


def notices(entries: Iterable[Entry]) -> str:
    """One section for each maker, with the names of its compiled libraries."""
    covered: dict[Notice, set[str]] = defaultdict(set)
    unfit = []
    for name, source, kind in entries:
        if kind == "SYMLINK" or source in ("-", None):  # The second is a package with no file.
            continue
        path = Path(source).resolve()
        notice = _notice_for(path)
        if _may_be_gpl(path):
            unfit.append(f"{source} may be under the GPL alone.")
        elif notice and notice.texts and all(text.is_file() for text in notice.texts):
            covered[notice].update([Path(name).name] if kind == "BINARY" else [])
        else:
            unfit.append(f"{source} has no notice.")
    if unfit:
        raise UnfitError("\n".join(unfit))
    order = sorted(covered, key=lambda notice: (notice != _OURS, notice.title.lower()))
    titles = "".join(f"    {notice.title}\n" for notice in order)
    sections = (_section(notice, covered[notice]) for notice in order)
    return "\n".join(
        [f"This app is made of the following. Each has its notice below.\n\n{titles}", *sections]
    )


def _section(notice: Notice, libraries: set[str]) -> str:
    heading = [_RULE, notice.title, *(f"    {name}" for name in sorted(libraries)), _RULE]
    texts = (text.read_text("utf-8", "replace") for text in notice.texts)
    return "\n\n".join(["\n".join(heading), *texts])


def _may_be_gpl(path: Path) -> bool:
    module = _QT_MODULE.match(path.name) if "PySide6" in path.parts else None
    return module[1] not in _LGPL_QT if module else bool(_GPL_LIBRARY.match(path.name))


def _notice_for(path: Path) -> Notice | None:
    for pattern, notice in _CARRIED.items():
        if path.match(pattern):
            return notice
    if any(path.is_relative_to(ROOT / package) for package in PACKAGES):
        return _OURS
    if notice := _installed().get(path):
        return notice
    return _python() if _is_pythons(path) else _system_package(path)


@cache
def _installed() -> dict[Path, Notice]:
    found: dict[Path, Notice] = {}
    for distribution in distributions():
        files = [Path(str(file.locate())).resolve() for file in distribution.files or ()]
        found |= dict.fromkeys(files, _of_distribution(distribution, files))
    return found


def _of_distribution(distribution: Distribution, files: list[Path]) -> Notice:
    name = distribution.name
    if name == "smartcube":
        return _OURS
    if name.lower().startswith(("pyside6", "shiboken6")):
        texts = (_TEXTS / text for text in ("Qt.txt", "LGPL-3.txt", "GPL-3.txt"))
        return Notice(f"Qt and Qt for Python {version('shiboken6')}", tuple(texts))
    texts = (
        file for file in files if _LICENCE_FILE.search(file.as_posix().partition(".dist-info/")[2])
    )
    return Notice(f"{name} {distribution.version}", tuple(texts))


def _is_pythons(path: Path) -> bool:
    if "site-packages" in path.parts:
        return False
    home = Path(sys.base_prefix).resolve()
    return (
        path.is_relative_to(Path(sysconfig.get_path("stdlib")).resolve())
        or path.name.startswith(("libpython", "base_library.zip"))
        or path.parent in (home, home / "DLLs")  # On Windows, whose licence covers these too
        or ("Python.framework" in path.parts and path.name in ("Python", "Info.plist"))
    )


@cache
def _python() -> Notice:
    places = sysconfig.get_path("stdlib"), sys.base_prefix
    texts = (text for place in places for text in Path(place).glob("LICENSE*.txt"))
    return Notice(f"Python {platform.python_version()}", tuple(texts))


def _system_package(path: Path) -> Notice | None:
    """From Debian's or Ubuntu's own records."""
    if not shutil.which("dpkg-query"):
        return None
    # A file in /usr/lib may be on record as in /lib.
    for known_as in (str(path), str(path).removeprefix("/usr")):
        if owner := _dpkg("--search", known_as).partition(": ")[0]:
            about = "${Package} ${Version}, from the source package ${source:Package}"
            title = _dpkg("--show", f"--showformat={about}", owner)
            return Notice(title, _with_cited(_SYSTEM_DOCS / title.split()[0] / "copyright"))
    return None


def _with_cited(notice: Path) -> tuple[Path, ...]:
    """A copyright file gives a common licence only by its path."""
    text = notice.read_text("utf-8", "replace") if notice.is_file() else ""
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text)
    return notice, *sorted(filter(Path.is_file, set(map(Path, cited))))


def _dpkg(*arguments: str) -> str:
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True).stdout
