import json
import logging
import os
import signal
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from gui.help import KeySheet
from gui.theme import apply_theme, colours
from smartcube.activities.base import Guidance
from smartcube.activities.following import FollowingScene
from smartcube.cube import SOLVED, Cube, Frame
from smartcube.storage.files import recordings_folder
from smartcube.storage.library import Library
from tests.gui.driving import User


def test_scramble_solve_with_a_wrong_turn_and_replay(user):
    user.start_paused_demo()
    assert user.window.status.sync.text() == "● In sync"
    user.follow_guide()
    user.wait(lambda: user.view.guide and user.phase == "ready")
    user.look()
    scrambled, plan = user.view.cube, user.view.guide.plan
    wrong = "U" if user.view.guide.next_move.axis != 1 else "R"
    user.type_moves(wrong)
    assert user.panel.guide.way_back.isVisible()
    assert str(user.view.guide.next_move) == f"{wrong}'"
    with user.saving():
        user.follow_guide()
    user.wait(lambda: user.screen.cube.picture == SOLVED.facelets)
    with Library.open() as library:
        assert library.history().ids == ()
        solve = library.get(*library.history(demo=True).ids)
    assert (solve.state, solve.turns[0].move) == (scrambled.facelets, wrong)

    user.press("Ctrl+3")
    user.window.history.page.replay_requested.emit(solve.recording, solve.recording_ms)
    replay = user.window.replay.page
    user.wait(lambda: replay.is_open)
    user.press("Space")
    shown = replay.screen_view
    assert replay.size() == user.window.replay.size()
    assert replay.transport.scrubber.height() > 20
    QTest.mouseClick(replay.transport.scrubber, Qt.MouseButton.LeftButton, pos=QPoint(0, 20))
    assert shown.view.last_solve is None
    user.press("Shift+Right")
    assert (shown.view.guide.plan, str(shown.view.guide.next_move)) == (plan, f"{wrong}'")
    user.press("Left")
    assert shown.view.cube == scrambled
    for _ in range(len(plan.steps) + 1):
        user.click("Step »")
    assert (shown.view.cube, shown.view.last_solve.ms) == (SOLVED, solve.ms)
    assert user.window.status.link.text().startswith("Replay")


def test_the_simulated_person_plays_steps_and_pauses(user):
    user.start_paused_demo()
    at = user.view.guide.move_index
    user.click("Step")
    user.wait(lambda: user.view.guide.move_index > at)
    QTest.keyClick(user.page.demo_bar.speed, Qt.Key.Key_End)
    user.press("Space")
    user.wait(lambda: user.phase == "solving")
    user.press("J")
    assert user.page.demo_bar.play.text() == "Play"


def test_a_fault_is_caused_and_its_repair_is_told(user):
    user.start_paused_demo()
    user.cause("Lose a packet")
    assert "packet is lost" in user.page.demo_bar.narration.text()
    user.press("I")
    user.wait(lambda: "1 turn was lost" in user.screen.notice.text())
    assert user.view.cube == Cube.of("R")


def test_the_guide_waits_while_the_cube_is_away(user):
    user.start_paused_demo()
    user.cause("Drop the link")
    user.press("I")
    user.wait(lambda: "Not sure" in user.window.status.sync.text())
    assert not user.panel.guide.isEnabled()
    user.wait(lambda: user.view.cube == Cube.of("R") and user.panel.guide.isEnabled())


def test_a_missed_turn_is_mended_by_saying_that_the_cube_is_solved(user):
    user.start_paused_demo()
    user.type_moves("R U")
    user.cause("Miss a turn")
    user.press("F")
    user.type_moves("R'")
    user.choose("My cube is solved")
    user.wait(lambda: "missed the turn U'" in user.screen.notice.text())
    assert user.view.cube.is_solved


def test_match_my_cube_opens_on_the_tracked_state_and_reset_asks_first(user):
    user.start_paused_demo()
    user.type_moves("R")
    user.choose("Match my cube…")
    assert user.dialog().cube == Cube.of("R")
    user.click("Use this cube", user.dialog())
    user.wait(lambda: "already had" in user.screen.notice.text())
    user.choose("Reset the cube's own state…")
    assert user.view.cube == Cube.of("R")
    user.click("Reset the cube", user.dialog())
    user.wait(lambda: user.view.cube.is_solved and user.view.sync == "synced")


def test_a_bad_scramble_is_pointed_at_and_a_good_one_is_guided(user):
    user.start_paused_demo()
    QApplication.clipboard().setText("R U Q")
    user.press("Ctrl+V")
    dialog = user.dialog()
    assert "position 5" in dialog.problem.text()
    assert not dialog.ok.isEnabled()
    user.click("Cancel", dialog)
    user.activate()
    user.paste("R U")


def test_with_hints_the_guide_comes_on_request_and_rotations_turn_the_picture(user):
    user.start_paused_demo()
    QTest.keyClick(user.page.playing.choices.guidance, Qt.Key.Key_Down)
    user.paste("R U")
    user.follow_guide()
    assert (user.view.settings.guidance, user.view.guide) == (Guidance.HINT, None)
    user.press(";")
    user.wait(lambda: user.view.frame == Frame("U", "R"))
    user.click("Give me a hint")
    user.wait(lambda: user.view.guide)
    assert [str(move) for move in user.view.guide.plan.moves] == ["U'", "F'"]
    with user.qtbot.waitSignal(user.screen.cube.finished, timeout=60_000):
        user.click("Preview")
    assert user.screen.cube.picture == user.view.cube.picture(user.view.frame)


def test_choices_are_remembered(user, qtbot):
    user.choose("Dark theme")
    user.choose("Colour-blind palette")
    user.choose("15 s inspection")
    user.window.close()
    apply_theme("light")
    again = User(qtbot)
    assert (colours().dark, colours().colour_blind) == (True, True)
    again.start_paused_demo()
    assert again.view.settings.inspection


def drop(user, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    buttons, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, buttons, keys))
    return user.window.replay.page


def test_a_dropped_capture_plays_and_becomes_a_recent_file(user, capture):
    replay = drop(user, capture("GAN12ui"))
    user.wait(lambda: replay.screen_view.view.cube == Cube.of("R U"))
    assert replay.screen_view.view.orientation
    assert user.window.settings.current.recent == (str(capture("GAN12ui")),)


def test_a_dropped_file_that_is_no_recording_is_refused(user, tmp_path):
    (tmp_path / "cat.png").write_bytes(b"\x89PNG")
    replay = drop(user, tmp_path / "cat.png")
    user.wait(lambda: "neither a smartcube recording" in replay.message.text())


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere it would use the real radio.")
def test_with_no_bluetooth_the_window_says_what_to_do(user):
    user.click("Connect a smart cube")
    user.wait(lambda: user.view.link.phase == "failed")
    assert user.view.link.message in [label.text() for label in user.window.findChildren(QLabel)]
    user.click("Try the demo instead")
    user.wait(lambda: user.view.cube)


def test_an_unexpected_error_is_shown_and_the_recording_survives(
    user, monkeypatch, caplog, smartcube
):
    user.start_paused_demo()
    user.type_moves("R U")
    with monkeypatch.context() as patch, caplog.at_level(logging.ERROR):
        patch.setattr("smartcube.activities.guided.GuidedSolve.see", lambda *_: 1 / 0)
        user.press("H")
        user.wait(user.window.error_bar.isVisible)
    assert "ZeroDivisionError" in user.window.error_bar.message.text()
    assert "ZeroDivisionError" in caplog.text
    assert user.page.welcome.isVisible()
    (path,) = recordings_folder().iterdir()
    assert json.loads(smartcube("replay", path, "--json").out)["final"] == Cube.of("R U F").facelets


def test_the_lab_hands_a_solution_to_the_guide(user):
    user.press("Ctrl+4")
    user.window.lab.page.guide_requested.emit(Cube.of("R U"), "U' R'")
    user.wait(lambda: isinstance(user.view.scene, FollowingScene) and user.view.guide)
    assert user.page.isVisible()


def test_the_sheet_lists_the_keys(user):
    user.press("F1")
    texts = [label.text() for label in user.window.findChild(KeySheet).findChildren(QLabel)]
    assert {"I  K", "R  R'", "New scramble"} <= set(texts)


_RUN_AND_TELL = """
from PySide6.QtWidgets import QApplication
from gui.window import MainWindow
from smartcube.simulation.demo import Demo

app, demo = QApplication([]), Demo(seed=1)
demo.set_speed(40)
window, saved = MainWindow(), []
window.library.changed.connect(lambda change: change.saved_id and saved.append(True))

def tell():
    if saved and type(window.solve.view.scene.phase).__name__ == "Solving":
        print(window.solve.view.cube.facelets, flush=True)

window.solve.view_changed.connect(tell)
window.show()
window.solve.start_demo(demo)
app.exec()
"""


@pytest.mark.skipif(os.name != "posix", reason="It needs SIGKILL.")
def test_being_killed_in_mid_solve_loses_no_solve_and_no_turn_shown(smartcube):
    with subprocess.Popen([sys.executable, "-c", _RUN_AND_TELL], stdout=subprocess.PIPE) as app:
        shown = [app.stdout.readline() for _ in range(10)]
        app.send_signal(signal.SIGKILL)
        shown += app.stdout.readlines()  # It ends only once the planner's process has gone too.
    (path,) = recordings_folder().iterdir()
    moves = [move["move"] for move in json.loads(smartcube("replay", path, "--json").out)["moves"]]
    states = {Cube.of(" ".join(moves[:count])).facelets for count in range(len(moves) + 1)}
    assert {line.decode().strip() for line in shown} <= states
    with Library.open() as library:
        assert library.history(demo=True).ids
