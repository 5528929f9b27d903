"""The frame: the rail, the menus, errors, and what outlasts a restart."""

import json
import logging
import os
import signal
import subprocess
import sys
from itertools import accumulate
from operator import mul

import pytest
from PySide6.QtWidgets import QLabel

from gui.commands import MENUS, Command
from gui.help import KeySheet
from gui.navigation import Page
from gui.panels.sync import TurnTicker
from gui.theme import apply_theme, colours, scale
from gui.window import MainWindow
from smartcube.cube import Cube
from smartcube.storage.files import recordings_folder
from smartcube.storage.library import Library
from tests.tour.checks import faults_of


def test_the_keys_follow_the_rail_and_the_window_opens_where_it_was_left(user):
    for number, page in enumerate(list(Page)[:6], 1):
        user.press(f"Ctrl+{number}")
        assert user.window.rail.buttons[page].isChecked()
        assert user.window.page(page).isVisible()
    user.restart()
    assert user.window.pages.keys() == {Page.LAB}


def test_it_never_opens_larger_than_the_screen(qtbot):
    window = MainWindow()
    qtbot.addWidget(window)
    window.show()
    room = window.screen().availableSize()
    assert window.size().boundedTo(room) == window.size()


def test_choices_are_remembered(user):
    user.app.settings.choose(theme="dark", colour_blind=True, scrambles=False)
    user.close()
    apply_theme("light")
    user.restart()
    assert (colours().dark, colours().colour_blind) == (True, True)
    user.click("Watch the demo")
    assert not user.view.settings.scrambles


def test_zoom_and_full_screen(user):
    before = scale()
    user.press("Ctrl+=")
    assert scale() > before
    user.press("Ctrl+-")
    assert scale() == before
    user.press("F11")
    assert user.window.isFullScreen()


def test_every_menu_entry_can_be_used_with_a_cube_and_no_key_does_two_things(user):
    user.start_paused_demo()
    listed = [command for command in Command if command.value.place in MENUS]
    unusable = {command for command in listed if not user.window.app.menus[command].isEnabled()}
    assert unusable == {Command.OPEN_RECENT, Command.DROP_CORRECTION, Command.RECENTRE}
    keys = [keys for command in listed for keys in command.value.keys]
    assert len(keys) == len(set(keys))


def test_a_dropped_workbook_goes_to_train(user, tmp_path):
    (tmp_path / "mine.xlsx").write_bytes(b"PK")
    user.drop(tmp_path / "mine.xlsx")
    assert user.app.page is Page.TRAIN
    user.read("mine.xlsx")


def test_an_unexpected_error_is_shown_and_the_recording_survives(
    user, monkeypatch, caplog, smartcube
):
    user.start_paused_demo()
    user.type_moves("R U")
    with monkeypatch.context() as patch, caplog.at_level(logging.ERROR):
        patch.setattr("smartcube.activities.guided.GuidedSolve.see", lambda *_: 1 / 0)
        user.press("H")
        user.read("ZeroDivisionError")
    assert "ZeroDivisionError" in caplog.text
    assert user.page.start.isVisible()
    (path,) = recordings_folder().iterdir()
    assert json.loads(smartcube("replay", path, "--json").out)["final"] == Cube.of("R U F").facelets


def test_the_sheet_lists_the_keys_and_the_glossary_the_words(user):
    user.press("F1")
    texts = [label.text() for label in user.window.findChild(KeySheet).findChildren(QLabel)]
    assert {"I  K", "R  R'", "New scramble"} <= set(texts)
    user.choose("Glossary")
    assert user.sees("the insertion and the interchange")


_RUN_AND_TELL = """
from PySide6.QtWidgets import QApplication
from gui.window import MainWindow
from smartcube.simulation.demo import Demo

app, demo = QApplication([]), Demo(seed=1)
demo.set_speed(40)
window, saved = MainWindow(), []
window.app.library.changed.connect(lambda change: change.saved_id and saved.append(True))

def tell():
    if saved and type(window.app.live.view.scene.phase).__name__ == "Solving":
        print(window.app.live.view.cube.facelets, flush=True)

window.app.live.changed.connect(tell)
window.show()
window.app.start_demo(demo)
app.exec()
"""


@pytest.mark.skipif(os.name != "posix", reason="It needs SIGKILL.")
def test_being_killed_in_mid_solve_loses_no_solve_and_no_turn_shown(smartcube):
    with subprocess.Popen([sys.executable, "-c", _RUN_AND_TELL], stdout=subprocess.PIPE) as app:
        shown = [app.stdout.readline() for _ in range(10)]
        app.send_signal(signal.SIGKILL)
        shown += app.stdout.readlines()  # It ends only once the planner's process has gone too.
    (path,) = recordings_folder().iterdir()
    report = json.loads(smartcube("replay", path, "--json").out)
    backwards = [Cube.of(move["move"]).inverse() for move in reversed(report["moves"])]
    final = Cube.from_facelets(report["final"])
    states = {cube.facelets for cube in accumulate(backwards, mul, initial=final)}
    assert {line.decode().strip() for line in shown} <= states
    with Library.open() as library:
        assert library.history(demo=True).ids


def test_a_toast_grows_when_more_appears_in_it(user):
    toast = user.window.pill.toast
    (ticker,) = toast.findChildren(TurnTicker)
    ticker.hide()
    toast.tell("A turn may have been lost.", lasts_ms=None)
    before = toast.height()
    ticker.show()
    user.wait(lambda: toast.height() > before)
    assert faults_of(user.window) == []
