"""What goes into the app, and its notices. `benchmarks/bundle.py` checks the app as built."""

import json
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
import rich
from PySide6 import QtCore

from gui.widgets.icons import icon_files
from tools.bundle.contents import is_used, linked_libraries, without_spare_libraries
from tools.bundle.notices import ROOT, UnfitError, notices


def entries(*paths, kind="DATA"):
    return [(Path(path).name, str(path), kind) for path in paths]


@pytest.mark.parametrize(
    ("name", "is_kept"),
    [
        ("PySide6/Qt/plugins/platforms/libqxcb.so", True),
        ("PySide6/Qt/plugins/platforms/libqwayland-generic.so", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/plugins/imageformats/qsvg.dll", True),
        ("gui/style/tick.svg", True),
        ("PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so", False),
        ("PySide6/Qt/plugins/platformthemes/libqgtk3.so", False),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/translations/qtbase_de.qm", False),
    ],
)
def test_only_the_parts_of_qt_that_a_window_needs_are_kept(name, is_kept):
    assert is_used((str(Path(name)), "", "BINARY")) == is_kept


def test_a_library_goes_if_nothing_is_linked_to_it_or_the_desktop_has_it():
    links = {
        "QtGui.so": ["libQt6Gui.so.6"],
        "Qt/libQt6Gui.so.6": ["libfontconfig.so.1", "libc.so.6"],
        "Qt/plugins/libqxcb.so": ["libxcb-cursor.so.0"],
        "libxcb-cursor.so.0": [],
        "libpython3.11.so": [],
        "libfontconfig.so.1": ["libexpat.so.1"],
        "libexpat.so.1": [],
        "Qt/libQt6Network.so.6": ["libQt6Gui.so.6"],
    }
    found = [(name, name, "EXTENSION" if name == "QtGui.so" else "BINARY") for name in links]
    found.append(("libQt6Network.so.6", "Qt/libQt6Network.so.6", "SYMLINK"))
    assert without_spare_libraries(found, links.get) == found[:5]


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("objdump"), reason="It needs ELF.")
def test_a_librarys_links_are_only_its_own():
    linked = linked_libraries(QtCore.__file__)
    assert "libQt6Core.so.6" in linked and "libglib-2.0.so.0" not in linked


@pytest.mark.parametrize(
    ("path", "words"),
    [
        (ROOT / "gui/main.py", ["The smartcube authors"]),
        (ROOT / "gui/style/fonts/Inter-Bold.otf", ["SIL OPEN FONT LICENSE"]),
        (icon_files()[0], ["Phosphor Icons", "Permission is hereby granted"]),
        (json.__file__, ["PYTHON SOFTWARE FOUNDATION LICENSE"]),
        (rich.__file__, [f"rich {version('rich')}", "Will McGugan"]),
        (
            QtCore.__file__,
            ["GNU LESSER GENERAL", "GNU GENERAL PUBLIC", "download.qt.io", "You may replace"],
        ),
    ],
    ids=["ours", "typeface", "icons", "python", "distribution", "qt"],
)
def test_each_file_brings_its_makers_notice_and_no_other(path, words):
    text = notices(entries(path))
    assert [word for word in words if word not in text] == []
    assert ("Will McGugan" in text) == (path == rich.__file__)


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="It needs Debian's records.")
def test_a_system_library_brings_its_copyright_file_and_the_licences_that_it_cites():
    library = next(Path("/usr/lib").glob("*/libdbus-1.so.3"))
    text = notices(entries(library, kind="BINARY"))
    assert "from the source package dbus\n    libdbus-1.so.3\n" in text
    assert Path("/usr/share/doc/libdbus-1-3/copyright").read_text("utf-8") in text
    assert Path("/usr/share/common-licenses/GPL-2").read_text("utf-8") in text


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("libstranger.so.1", "has no notice"),
        ("qtawesome/fonts/codicon.ttf", "has no notice"),
        ("libreadline.so.8", "may be under the GPL alone"),
        ("PySide6/Qt/lib/libQt6VirtualKeyboard.so.6", "may be under the GPL alone"),
        ("PySide6/QtCharts.pyd", "may be under the GPL alone"),
    ],
)
def test_the_build_stops_at_a_file_that_may_not_be_handed_out(tmp_path, name, fault):
    with pytest.raises(UnfitError, match=f"{Path(name).name} {fault}"):
        notices(entries(ROOT / "gui/main.py", tmp_path / name))
