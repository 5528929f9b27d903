"""About, and the keys that differ by system."""

from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import qVersion
from PySide6.QtGui import QDesktopServices, QKeySequence

from gui.commands import Command, Standard


def test_about_names_qt_and_its_licence(user):
    user.choose("About smartcube")
    assert user.sees(f"Qt {qVersion()}") and user.sees("LGPL, version 3")
    assert user.buttons("About Qt") and not user.buttons("Licences")


def test_about_leads_to_the_bundles_notices(user, tmp_path, monkeypatch):
    notices, opened = tmp_path / "NOTICES.txt", []
    notices.touch()
    monkeypatch.setattr("gui.help.NOTICES", notices)
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    user.choose("About smartcube")
    user.click("Licences")
    assert [Path(url.toLocalFile()) for url in opened] == [notices]


@pytest.mark.parametrize(
    ("platform", "full_screen"), [("darwin", ["Ctrl+Meta+F", "F11"]), ("linux", ["F11"])]
)
def test_macos_has_its_standard_keys_first_and_each_once(qapp, monkeypatch, platform, full_screen):
    on_macos = {Standard.FullScreen: ["Ctrl+Meta+F"], Standard.ZoomIn: ["Ctrl++"]}
    monkeypatch.setattr("gui.commands.sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(QKeySequence, "keyBindings", lambda key: sequences(on_macos[key]))
    assert Command.FULL_SCREEN.shortcuts == sequences(full_screen)
    assert Command.ZOOM_IN.shortcuts == sequences(["Ctrl++", "Ctrl+="])


def sequences(texts):
    return [QKeySequence(text) for text in texts]
