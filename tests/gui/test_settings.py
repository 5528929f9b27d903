import json
import tarfile
from pathlib import Path

import pytest
from PySide6.QtCore import QSettings

from gui.settings import SettingsStore
from smartcube.cube import Frame

# As ca7a3c5 writes it.
VERSION_1 = Path(__file__).with_name("settings-1.ini").read_text("utf-8")


@pytest.fixture
def file(home, qapp):
    home.mkdir()
    return home / "settings.ini"


def stored(file):
    return json.loads(QSettings(str(file), QSettings.Format.IniFormat).value("choices"))


def test_version_1_migrates_whole(file):
    file.write_text(VERSION_1, encoding="utf-8")
    SettingsStore().choose(sounds=False)
    current = SettingsStore().current
    options = current.session.options
    assert (options.style, options.slices, options.frame) == ("pure", False, Frame("D", "R"))
    assert (options.corner_buffer, options.edge_buffer, options.letters[0]) == ("UBL", "DF", "a")
    assert (current.session.guidance, current.session.scrambles) == ("hint", True)
    assert (current.theme, current.colour_blind, current.follows_gyro) == ("dark", True, False)
    assert (current.recent, current.geometry) == (("/a.jsonl",), b"\x01\xd9\xd0\xcb")
    assert (current.sounds, stored(file)["version"]) == (False, 2)


@pytest.mark.parametrize(
    ("old", "new"),
    [("pure", "fancy"), ("UBL", "UUU"), ("hint", "loud"), (r"\"D\"", r"\"Q\""), ("true", "[]")],
)
def test_an_unknown_value_costs_that_value_only(file, old, new):
    file.write_text(VERSION_1.replace(old, new), encoding="utf-8")
    settings = SettingsStore()
    options = settings.current.session.options
    assert (settings.current.theme, options.edge_buffer, options.slices) == ("dark", "DF", False)
    settings.choose(theme="light")
    assert new.replace("\\", "") in json.dumps(stored(file))


def test_a_newer_file_is_read_but_never_overwritten(file):
    text = '[General]\nchoices="{\\"version\\":3,\\"theme\\":\\"dark\\",\\"hologram\\":true}"\n'
    file.write_text(text, encoding="utf-8")
    settings = SettingsStore()
    settings.choose(colour_blind=True)
    assert (settings.current.theme, settings.current.colour_blind) == ("dark", True)
    assert file.read_text(encoding="utf-8") == text


def test_the_released_data_folder_keeps_its_settings(shared, file):
    with tarfile.open(shared / "released" / "ca7a3c5.tar.gz") as archive:
        archive.extract("settings.ini", file.parent, filter="data")
    session = SettingsStore().current.session
    assert (session.options.style, session.options.frame) == ("3style", Frame("D", "F"))
    assert (session.guidance, session.inspection) == ("off", True)
