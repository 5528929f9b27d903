"""The course and the coach in the window, on a simulated cube and by keys and clicks."""

import subprocess
import sys

import pytest

from gui.navigation import Page, SolveOrdinary
from gui.panels.screen import SessionDisplay
from gui.widgets.layouts import column, holding, sized
from smartcube.activities.base import Guidance
from smartcube.activities.following import Follow
from smartcube.activities.free_play import Play
from smartcube.activities.lesson import Study
from smartcube.cube import SOLVED, Cube, parse
from smartcube.cube.alg import spell
from smartcube.session.timeline import Timeline
from smartcube.solver.learn.method import next_step
from smartcube.solver.plan import Style
from smartcube.storage.files import recordings_folder
from smartcube.storage.library import Library
from smartcube.storage.progress import progress_in
from smartcube.storage.recording import read_inputs
from smartcube.training.course import lesson_named, lessons
from tests.gui.driving import pause
from tests.tour.checks import faults_of

SCRAMBLE = "R U F' D L B' U R' D F L' U' B R D' F'"


def stored(is_demo):
    with Library.open() as library:
        return progress_in(library, is_demo)


def attempt(user):
    return getattr(user.view.scene, "attempt", None)


def study(user, lesson, task):
    user.app.begin(Page.LEARN, Study(lesson, task))
    user.wait(
        lambda: (it := attempt(user)) and (it.exercise.lesson, it.exercise.task) == (lesson, task)
    )
    return user.panel.advice


def text_of(passage):
    return f"{passage.lead.text()} {passage.rest.text()}".strip()


def read_to_example(user, lesson):
    user.read(lesson.paragraphs[0][:20])
    for paragraph in lesson.paragraphs:
        assert text_of(user.panel.paragraph) == paragraph
        pause(5)
        assert faults_of(user.window) == []
        user.press("Space")
    return user.panel.example


def solve_alone(user, work):
    """By the rules of the course, and with no hint."""
    while not work().done:
        found = next_step(work().cube.seen_from(work().frame))
        user.type_moves(str(getattr(found, "alg", found)))


def assert_replays(user, path, scene, ended_ms):
    """A replay hides nothing, has no controls, and reaches the scene that the session ended in."""
    timeline, display = Timeline(read_inputs(path)), SessionDisplay(user.app, lambda: 0)
    shown = holding(column(display.banners, sized(display.panels, width=300, height=560)))
    shown.show()
    for share in range(1, 21):
        display.show_view(*timeline.seek(ended_ms * share / 20))
        pause(5)
        assert display.stage.picture or not display.view.cube
        assert faults_of(shown) == []
        assert not user.buttons("Hint", shown) and not user.buttons("Next", shown)
    assert display.view.scene == scene
    shown.close()


def leave_and_replay(user, leave):
    scene, ended_ms = user.view.scene, user.live.now()
    user.click(leave)
    assert_replays(
        user,
        max(recordings_folder().glob("*.jsonl*"), key=lambda it: it.stat().st_mtime),
        scene,
        ended_ms,
    )


def test_a_learner_goes_through_the_whole_course_to_an_unaided_solve(user):
    user.window.setUpdatesEnabled(False)  # Painting 900 turns would be most of the test.
    user.go("Learn")
    user.click("Start")
    for lesson in lessons():
        read_to_example(user, lesson)
        user.click("Try it yourself")
        for task in range(len(lesson.tasks)):
            user.wait(lambda task=task: attempt(user) and attempt(user).exercise.task == task)
            assert text_of(user.panel.advice.task) == attempt(user).exercise.prompt
            pause(5)
            assert faults_of(user.window) == []
            if lesson.name == "solve" and task == 2:
                for used in range(1, 6):
                    user.press("Ctrl+G")
                    user.wait(lambda used=used: attempt(user).work.hints_used >= min(used, 3))
            if attempt(user).exercise.moves:
                user.type_moves(attempt(user).exercise.moves)
            solve_alone(user, lambda: attempt(user).work)
            if (onwards := user.panel.next.text()) != "All lessons":
                user.click(onwards)
    leave_and_replay(user, "All lessons")
    user.read("11 of 11 lessons done")

    user.click("Solve with the coach")
    user.click("Make the moves for me")
    user.read("Solve it yourself")
    user.look()
    solve_alone(user, lambda: user.view.scene.coaching)
    user.wait(lambda: user.sees("Solved, all by yourself") and len(user.panel.hints.counts) == 2)
    helped, unaided = user.panel.hints.counts
    assert helped > unaided == 0
    leave_and_replay(user, "Back to the course")
    own = stored(is_demo=False)
    assert len(own.passed) == sum(len(lesson.tasks) for lesson in lessons())
    assert own.coached == []


def test_continuing_goes_to_the_first_exercise_that_is_not_passed(user):
    study(user, "pieces", 0)
    user.click(attempt(user).exercise.moves)
    user.read("Well done")
    user.click("Back to the course")
    user.read("1 of 5")
    user.click("Continue")
    user.wait(lambda: attempt(user) and attempt(user).exercise.task == 1)
    user.choose("Read the lesson")
    user.read("Hold your cube")


def test_an_example_plays_step_by_step_and_leaves_the_cube_to_the_next_lesson(user):
    def watch(name):
        user.app.begin(Page.LEARN, Study(name))
        user.read(lesson_named(name).paragraphs[0][:20])
        before = user.stage.picture
        player = read_to_example(user, lesson_named(name)).player
        player.speed = 50
        user.wait(lambda: not player.is_playing and player.made == player.begun)
        return before, user.stage.picture

    assert watch("pieces") == (SOLVED.facelets, Cube.of("R U F' D2 L").facelets)
    assert watch("commutators")[0] == SOLVED.facelets
    user.click("Back")
    assert user.stage.picture == SOLVED.facelets
    user.app.begin(Page.LEARN, Study("parity"))
    example = read_to_example(user, lesson_named("parity"))
    example.player.speed = 4
    user.wait(lambda: not example.player.is_playing)
    assert user.sees("Step 2 of 3") and user.sees("The interchange is")
    for _ in range(2):
        user.press("Shift+Right")
    assert user.stage.picture == SOLVED.facelets


def test_a_lesson_that_is_opened_again_begins_at_its_first_paragraph(user):
    user.start_paused_demo()
    user.go("Learn")
    for _ in range(2):
        user.click("Undoing")
        assert read_to_example(user, lesson_named("undoing")).player.is_playing
        user.click("Back to the course")
        user.wait(lambda: user.phase == "scrambling")  # No person is quicker than the session.
    assert user.live.is_demo


def test_an_exercise_has_its_lesson_on_call_and_the_last_hint_leads_move_by_move(user):
    advice = study(user, "insertion", 0)
    assert len(user.stage.marks.coloured) == 9
    user.click("Remind me how")
    assert user.sees(lesson_named("insertion").paragraphs[2])
    for used in range(1, 6):
        assert user.stage.marks.turn is None and not any(advice.moves.moves)
        user.press("Ctrl+G")
        user.read(f"Hint {used}:")
    *_, earlier, latest = attempt(user).work.hints
    assert user.sees(latest.text) and not user.sees(earlier.text)
    user.click("Earlier hint")
    assert user.sees(earlier.text) and not user.sees(latest.text)
    for _ in range(8):
        user.type_moves(advice.task.lead.text().split(":")[0])
    assert user.sees("Well done")


def test_looking_at_another_page_leaves_an_exercise_as_it_was(user):
    advice = study(user, "insertion", 0)
    user.type_moves("R")
    user.go("Solve")
    user.go("Learn")
    assert advice.isVisible() and advice.moves.moves[0] == parse("R").moves[0]


def test_a_hidden_position_is_not_given_away_by_its_marks(user):
    study(user, "letters", 1)
    marks = user.stage.marks
    assert (user.stage.picture, marks.coloured, marks.revealed) == (None, None, frozenset())


@pytest.mark.parametrize("lesson", ["edges", "insertion"])
def test_typed_slices_are_made_in_the_grip_that_they_lead_to(user, lesson):
    study(user, lesson, 2)
    start = attempt(user).work
    for key in "I22K":
        user.press(key)
        pause(220)
    user.wait(lambda: attempt(user).work.cube == start.cube.after(parse("R E2 R'").moves))
    if lesson == "edges":
        assert spell(user.panel.advice.moves.moves[:3]) == "R E2 R'"


def test_buttons_turn_the_cube_on_screen_and_take_a_step_back(user):
    study(user, "edges", 2)
    start = attempt(user).work.cube

    def wait_for(moves):
        user.wait(lambda: attempt(user).work.cube == start.after(parse(moves).moves))

    for move in ("R", "E'", "F"):
        user.click(move)
    wait_for("R E' F")
    user.click("Undo")
    wait_for("R E'")
    for left in ("R", ""):
        user.press("Ctrl+Z")
        wait_for(left)


def test_a_mistake_shows_its_way_back_and_all_that_it_moved(user):
    advice = study(user, "insertion", 0)
    step = next_step(attempt(user).work.cube).alg
    user.type_moves(str(step.inverse()))
    assert user.sees("went backwards") and tuple(advice.moves.moves) == step.moves
    assert (user.stage.marks.turn, user.stage.marks.coloured) == (step.moves[0], None)
    user.click("Carry on from here")
    user.wait(lambda: not user.sees("went backwards"))


def test_the_coach_leaves_solve_its_own_style_and_guidance(user):
    user.start_paused_demo()
    user.click("Make the moves for me")
    user.read("Step 1 of")
    before = user.view.settings
    user.go("Learn")
    user.click("Coach me on my cube")
    user.click("Hint")
    user.read("Hint 1:")
    user.click("Back to the course")
    user.go("Solve")
    user.read("Step 1 of")
    current = user.app.settings.current
    assert user.view.settings == before
    assert (current.style, current.guidance) == (Style.PAIRS, Guidance.ON)


def test_the_coach_begins_from_an_ordinary_cube_and_never_loses_it(user):
    user.app.go(SolveOrdinary(Cube.of(SCRAMBLE)))
    user.read("Step 1 of")
    for _ in range(10):
        user.press("Space")
    kept = user.app.settings.current.ordinary
    assert kept.made == 10
    user.live.begin(Page.LAB, Play())  # A cube on screen that is in another state.
    user.wait(lambda: user.view.cube)
    user.go("Learn")
    user.click("Coach me on my cube")
    user.read("Solve it yourself")
    assert user.view.cube == kept.guide().cube
    user.type_moves("R U")
    user.go("Solve")
    assert user.page.ordinary.stage.picture == kept.guide().cube.picture(kept.guide().frame)
    user.restart()
    assert user.app.settings.current.ordinary == kept


def test_the_coach_hands_a_cube_on_screen_to_the_guide_on_request(user):
    user.app.begin(Page.LEARN, start=Cube.of(SCRAMBLE))
    user.read("Solve it yourself")
    user.type_moves("R")
    user.choose("Guide me from here")
    user.read("Step 1 of")
    assert user.app.settings.current.ordinary.guide().cube == Cube.of(f"{SCRAMBLE} R")


def test_the_coach_cheers_a_cube_that_had_only_one_step_left(user):
    user.app.begin(Page.LEARN, start=Cube.of("[U, R' D R]"))
    user.read("Solve it yourself")
    user.type_moves("[R' D R, U]")
    user.read("It took 1 step, with no hint")
    user.click("Go again")
    user.read("Follow these moves")


def test_moves_from_the_lab_are_followed_with_the_guide(user):
    user.app.begin(Page.LEARN, Follow("", "R U"))
    user.read("Right side up")
    user.type_moves("R")
    assert user.sees("Top to the left") and faults_of(user.window) == []


_PASS_AND_TELL = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from gui.navigation import Page
from gui.window import MainWindow
from smartcube.cube import parse

def turn():
    if (attempt := getattr(live.view.scene, "attempt", None)) and not turned:
        turned.append(True)
        live.turn(parse(attempt.exercise.moves).moves[0])

def tell():
    panel = window.page(Page.LEARN).studying.display.panel
    if panel and panel.progress and panel.progress.passed:
        print("passed", flush=True)

app, window, turned = QApplication([]), MainWindow(), []
live = window.app.live
window.show()
window.app.start_demo()
slow = ("fsrs", "smartcube.training.coach", "smartcube.training.drills", "gui.pages.learn")
print([name for name in slow if name in sys.modules], flush=True)
from smartcube.activities.lesson import Study
live.changed.connect(turn)
QTimer(app, interval=20, timeout=tell).start()
window.app.begin(Page.LEARN, Study("pieces", 0))
app.exec()
"""


def test_the_coach_loads_only_when_asked_for_and_what_it_has_shown_survives_a_kill():
    command = [sys.executable, "-c", _PASS_AND_TELL]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
        lines = [app.stdout.readline().strip() for _ in range(2)]
        app.kill()
    assert lines == ["[]", "passed"]
    assert stored(is_demo=False).passed == {("pieces", 0)}
