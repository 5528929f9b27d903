import json
import tarfile
from pathlib import Path

import pytest
from PySide6.QtCore import QSettings

from gui.settings import Preferences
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
    Preferences().choose(sounds=False)
    choices = Preferences().choices
    options = choices.session.options
    assert (options.style, options.slices, options.frame) == ("pure", False, Frame("D", "R"))
    assert (options.corner_buffer, options.edge_buffer, options.letters[0]) == ("UBL", "DF", "a")
    assert (choices.session.guidance, choices.session.scrambles) == ("hint", True)
    assert (choices.theme, choices.colour_blind, choices.follows_gyro) == ("dark", True, False)
    assert (choices.recent, choices.geometry) == (("/a.jsonl",), b"\x01\xd9\xd0\xcb")
    assert (choices.sounds, stored(file)["version"]) == (False, 2)


@pytest.mark.parametrize(
    ("old", "new"),
    [("pure", "fancy"), ("UBL", "UUU"), ("hint", "loud"), (r"\"D\"", r"\"Q\""), ("true", "[]")],
)
def test_an_unknown_value_costs_that_value_only(file, old, new):
    file.write_text(VERSION_1.replace(old, new), encoding="utf-8")
    preferences = Preferences()
    options = preferences.choices.session.options
    assert (preferences.choices.theme, options.edge_buffer, options.slices) == ("dark", "DF", False)
    preferences.choose(theme="light")
    assert new.replace("\\", "") in json.dumps(stored(file))


def test_a_newer_file_is_read_but_never_overwritten(file):
    text = '[General]\nchoices="{\\"version\\":3,\\"theme\\":\\"dark\\",\\"hologram\\":true}"\n'
    file.write_text(text, encoding="utf-8")
    preferences = Preferences()
    preferences.choose(colour_blind=True)
    assert (preferences.choices.theme, preferences.choices.colour_blind) == ("dark", True)
    assert file.read_text(encoding="utf-8") == text


def test_the_released_data_folder_keeps_its_settings(shared, file):
    with tarfile.open(shared / "released" / "ca7a3c5.tar.gz") as archive:
        archive.extract("settings.ini", file.parent, filter="data")
    session = Preferences().choices.session
    assert (session.options.style, session.options.frame) == ("3style", Frame("D", "F"))
    assert (session.guidance, session.inspection) == ("off", True)
