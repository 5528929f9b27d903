"""The coach in the window, on the simulated cube and by keys."""

import subprocess
import sys
import time

import pytest

from gui import sound
from smartcube.activities.lesson import Study
from smartcube.cube import SOLVED, Cube
from smartcube.cube.alg import spell
from smartcube.solver.learn.method import next_step
from smartcube.solver.plan import Options, Style
from smartcube.solver.planner import plan
from smartcube.storage.files import recordings_folder
from smartcube.storage.library import Library
from smartcube.storage.progress import progress_in
from smartcube.training.course import lesson_named, lessons


@pytest.fixture
def beeps(monkeypatch):
    heard = []
    monkeypatch.setattr(sound, "beep", lambda times=1: heard.append(times))
    return heard


def stored(is_demo):
    with Library.open() as library:
        return progress_in(library, is_demo)


def solve_alone(user, work):
    """By the rules of the course, and with no hint."""
    while not work().done:
        found = next_step(work().cube.seen_from(work().frame))
        user.type_moves(str(getattr(found, "alg", found)))


def assert_replays(user):
    """On the Replay page, which hides nothing, and to the very scene that the session ended in."""
    scene, ended_ms = user.view.scene, user.page.now()
    user.page.stop()
    (path,) = recordings_folder().glob("*.jsonl*")
    user.window.open_recording(path)
    replay = user.window.replay.page
    user.wait(lambda: replay.is_open)
    for tenth in range(1, 11):
        replay.transport.moved.emit(ended_ms * tenth / 10)
        assert replay.screen_view.cube.picture or not replay.screen_view.view.cube
    assert replay.screen_view.view.scene == scene


def test_a_learner_goes_through_the_whole_course_to_an_unaided_solve(user):
    def attempt():
        return getattr(user.view.scene, "attempt", None)

    user.screen.setUpdatesEnabled(False)  # Painting 900 turns would be most of the test.
    user.click("New to cubing")
    user.click("Take the course")
    user.click("Start the course")
    for lesson in lessons():
        user.wait(lambda lesson=lesson: user.sees(lesson.paragraphs[0]))
        user.click("Try it yourself")
        for task in range(len(lesson.tasks)):
            user.wait(lambda task=task: attempt() and attempt().exercise.task == task)
            if lesson.name == "solve" and task == 2:
                for used in range(1, 6):
                    user.press("Ctrl+G")
                    user.wait(lambda used=used: attempt().work.hints_used >= min(used, 3))
            if attempt().exercise.moves:
                user.type_moves(attempt().exercise.moves)
            solve_alone(user, lambda: attempt().work)
            user.click(user.panel.next.text())
    user.wait(lambda: user.sees("11 of 11 done"))

    user.click("Solve with the coach")
    user.wait(lambda: user.sees("Solve it yourself"))
    user.click("New scramble")
    user.wait(lambda: user.view.guide and user.view.guide.upcoming)
    user.click("Scramble it for me")
    user.wait(lambda: user.phase == "ready")
    user.look()
    solve_alone(user, lambda: user.view.scene.coaching)
    user.wait(lambda: user.sees("Solved, all by yourself") and len(user.panel.hints.counts) == 2)
    helped, unaided = user.panel.hints.counts
    assert helped > unaided == 0
    assert_replays(user)
    own = stored(is_demo=False)
    assert len(own.passed) == sum(len(lesson.tasks) for lesson in lessons())
    assert own.coached == []


def test_a_failed_blindfold_attempt_leads_to_its_drill_and_its_next_review(user, beeps):
    user.screen.setUpdatesEnabled(False)
    user.click("A blindfold solver")
    user.click("Attempts and drills")
    user.click("Whole cube")
    user.wait(lambda: user.sees("Scramble with"))
    user.paste("R U F' D L B' U R' D F L' U' B R D' F' L U' B' R'")
    user.click("Scramble it for me")
    user.wait(lambda: user.phase == "ready")
    assert user.screen.cube.picture is None
    user.press("Space")
    user.wait(lambda: user.sees("Memo. Your first turn"))
    assert user.screen.cube.picture and not user.page.demo_bar.is_playing
    user.qtbot.wait(1000)
    right = plan(user.view.cube, Options(Style.THREE_STYLE))
    missed = right.steps[1]
    for step in right.steps:
        user.type_moves(str(step.alg.inverse() if step is missed else step.alg))
        assert (user.screen.cube.picture, user.screen.ticker.accessibleDescription()) == (None, "")
    user.press("Space")
    user.wait(lambda: user.sees("The memo should have been") and user.sees("0%"))
    assert user.sees("DNF") and user.sees(right.memo.split(". ")[0])
    user.wait(lambda: user.sees("At the mistake") and user.panel.splits.bar.steps)
    assert user.panel.moment.picture != user.screen.cube.picture
    user.click("Delete")
    user.wait(lambda: not user.sees("0%") and not user.sees("The memo should have been"))
    user.click("Undo delete")
    user.wait(lambda: user.sees("0%") and user.sees("The memo should have been"))

    user.click("Drills")
    drills, case = user.window.practise.page.drills, user.view.scene.debrief.case
    user.wait(lambda: case in drills.cases_today)
    user.press("Ctrl+1")
    user.click(f"Drill {missed.label}")
    user.wait(lambda: getattr(user.view.scene, "attempt", None))
    user.type_moves(spell(missed.moves))
    user.wait(lambda: user.sees("All done") and user.sees("in 10 min"))
    (card,) = stored(is_demo=True).cards.values()
    assert card.due == pytest.approx(time.time() + 600, abs=60)
    assert (beeps, stored(is_demo=False).cards) == ([1, 1], {})

    user.click("Back to Practise")
    user.wait(lambda: case not in drills.cases_today)
    with pytest.MonkeyPatch.context() as later:
        later.setattr("gui.pages.learn.page.time", type("Later", (), {"time": lambda: card.due}))
        user.window.library.save_unsaved()
        user.wait(lambda: case in drills.cases_today)
    user.click("Today's practice")
    user.wait(lambda: getattr(user.view.scene, "attempt", None))
    while (other := user.view.scene.attempt.drill.case) != case:  # One that chanced to be slow.
        user.press("Esc")
        user.wait(lambda other=other: user.view.scene.attempt.drill.case != other)
    user.type_moves(spell(missed.moves))
    user.wait(lambda: user.sees(" day"))
    assert_replays(user)


def test_an_example_plays_step_by_step_and_leaves_the_cube_to_the_next_lesson(user):
    def watch(lesson):
        user.window.solve.take_on(Study(lesson))
        user.wait(lambda: user.sees(lesson_named(lesson).paragraphs[0]))
        before = user.screen.cube.picture
        user.click("Watch an example")
        user.click("Close")
        return before, user.screen.cube.picture

    assert watch("pieces") == (SOLVED.facelets, Cube.of("R U F' D2 L").facelets)
    assert watch("commutators")[0] == SOLVED.facelets
    watch("parity")
    while user.panel.watching.play.text() != "Watch again":
        user.click("Watch the next step")
        user.click("Close")
    assert user.screen.cube.picture == SOLVED.facelets


def test_an_exercise_keeps_its_lesson_in_view_and_the_last_hint_leads_move_by_move(user):
    user.window.solve.take_on(Study("insertion", 0), by_hand=True)
    user.wait(lambda: getattr(user.view.scene, "attempt", None))
    advice = user.panel.advice
    assert user.sees(lesson_named("insertion").paragraphs[2])
    for used in range(1, 6):
        assert not advice.turn.isVisible()
        user.press("Ctrl+G")
        user.wait(lambda used=used: user.view.scene.attempt.work.hints_used == used)
    for _ in range(8):
        user.type_moves(advice.turn.text().split(":")[0])
    assert user.sees("Well done")


def test_the_grid_of_algorithms_begins_a_drill_and_shows_its_progress(user, beeps):
    user.press("Ctrl+5")
    page, shown = user.window.algorithms.page, []
    page.show_progress = shown.append
    page.drill_requested.emit("UFR UBL UBR")
    user.wait(lambda: getattr(user.view.scene, "attempt", None))
    user.click("Show the algorithm")
    user.wait(user.panel.algorithm.isVisible)
    user.type_moves(user.panel.algorithm.text().splitlines()[0])
    user.wait(lambda: stored(is_demo=True).cards)
    user.press("Ctrl+5")
    user.wait(lambda: shown and shown[-1] == {"UFR UBL UBR": "learning"})
    assert beeps == [2]


_PASS_AND_TELL = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from gui.window import MainWindow
from smartcube.cube import parse

def turn():
    if (attempt := getattr(page.view.scene, "attempt", None)) and not turned:
        turned.append(True)
        page.demo_bar.turn_requested.emit(parse(attempt.exercise.moves).moves[0])

def tell():
    if (progress := page.screen_view.panel.progress) and progress.passed:
        print("passed", flush=True)

app, window, turned = QApplication([]), MainWindow(), []
page = window.solve
window.show()
page.start_demo()
slow = ("fsrs", "smartcube.training.coach", "smartcube.training.drills", "gui.practise")
print([name for name in slow if name in sys.modules], flush=True)
from smartcube.activities.lesson import Study
page.view_changed.connect(turn)
QTimer(app, interval=20, timeout=tell).start()
page.take_on(Study("pieces", 0), by_hand=True)
app.exec()
"""


def test_the_coach_loads_only_when_asked_for_and_what_it_has_shown_survives_a_kill():
    command = [sys.executable, "-c", _PASS_AND_TELL]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
        lines = [app.stdout.readline().strip() for _ in range(2)]
        app.kill()
    assert lines == ["[]", "passed"]
    assert stored(is_demo=False).passed == {("pieces", 0)}
