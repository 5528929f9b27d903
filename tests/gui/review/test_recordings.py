from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from gui.navigation import ShowSolve
from smartcube.cube import SOLVED, Cube
from smartcube.storage.library import Library
from tests.gui.review.person import LEFT
from tests.tour.samples import lossy_recording


def opened(user):
    view = user.page.recordings
    user.wait(lambda: view.is_open)
    return view.replay


def test_scramble_solve_with_a_wrong_turn_and_replay(user):
    user.start_paused_demo()
    user.follow_guide()
    user.wait(lambda: user.view.guide and user.phase == "ready")
    user.look()
    scrambled, plan = user.view.cube, user.view.guide.plan
    wrong = "U" if user.view.guide.next_move.axis != 1 else "R"
    user.type_moves(wrong)
    assert str(user.view.guide.next_move) == f"{wrong}'"
    with user.saving():
        user.follow_guide()
    user.wait(lambda: user.stage.picture == SOLVED.facelets)
    with Library.open() as library:
        assert library.history().ids == ()
        (solve_id,) = library.history(demo=True).ids
        solve = library.get(solve_id)
    assert (solve.state, solve.turns[0].move) == (scrambled.facelets, wrong)

    user.app.go(ShowSolve(solve_id))
    user.wait(lambda: user.page.solves.detail.shown)
    user.choose("Play its recording")
    replay = opened(user)
    user.press("Space")
    shown = replay.display
    QTest.mouseClick(replay.scrubber, LEFT, pos=QPoint(0, 20))
    assert shown.view.last_solve is None
    user.press("Shift+Right")
    assert (shown.view.guide.plan, str(shown.view.guide.next_move)) == (plan, f"{wrong}'")
    user.press("Left")
    assert shown.view.cube == scrambled
    for _ in range(len(plan.steps) + 1):
        user.press("Shift+Right")
    assert (shown.view.cube, shown.view.last_solve.ms) == (SOLVED, solve.ms)
    assert user.sees("1 wrong turn")

    user.press("Del")
    assert user.sees("still being recorded") and Path(solve.recording).exists()


def test_a_recording_is_one_click_from_a_first_start_and_can_be_deleted(user):
    path = lossy_recording()
    user.click("Open a recording")
    replay, model = opened(user), user.page.recordings.model
    user.wait(lambda: model.counts)
    assert model.row_at(0).below == "Simulated · 2 solves"
    resync = next(mark.ms for mark in replay.timeline.marks if mark.kind == "resync")
    replay.scrubber.setValue(round(resync) + 100)
    assert user.sees("lost") and user.sees("resyncs") and replay.ticker.accessibleDescription()
    user.press("Del")
    user.click("Cancel", user.dialog())
    assert path.exists()
    user.click("Delete")
    user.click("Delete the recording", user.dialog())
    user.read("No recordings yet")
    assert not path.exists()


def test_a_dropped_capture_plays_and_becomes_a_recent_file(user, capture):
    path = capture("GAN12ui")
    user.drop(path)
    replay = opened(user)
    user.wait(lambda: replay.display.view.cube == Cube.of("R U"))
    assert replay.display.view.orientation
    assert user.app.settings.current.recent == (str(path),)


def test_a_file_from_elsewhere_is_only_taken_off_the_list(user, tmp_path_factory):
    path = lossy_recording().rename(tmp_path_factory.mktemp("elsewhere") / "mine.jsonl.gz")
    user.drop(path)
    opened(user)
    user.press("Del")
    user.read("No recordings yet")
    assert path.exists() and user.app.settings.current.recent == ()


def test_a_dropped_file_that_is_no_recording_is_refused(user, tmp_path):
    (tmp_path / "cat.png").write_bytes(b"\x89PNG")
    user.drop(tmp_path / "cat.png")
    user.read("neither a smartcube recording")
    user.drop(tmp_path / "gone.jsonl")
    user.read("Cannot open")
    assert user.app.settings.current.recent == ()
