"""The course and the coach in the window, on a simulated cube and by keys and clicks."""

import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication

from gui.navigation import Page, SolveOrdinary
from gui.panels.screen import SessionDisplay
from gui.widgets.layouts import column, holding, sized
from gui.widgets.notices import Toast
from smartcube.activities.base import Guidance
from smartcube.activities.following import Follow
from smartcube.activities.free_play import Play
from smartcube.cube import Cube, parse
from smartcube.cube.alg import spell
from smartcube.cube.geometry import sticker_named
from smartcube.session.timeline import Timeline
from smartcube.solver.learn.method import next_step
from smartcube.solver.plan import Style
from smartcube.storage.files import recordings_folder
from smartcube.storage.library import Library
from smartcube.storage.progress import Logbook, progress_in
from smartcube.storage.recording import read_inputs
from smartcube.training.course import Show, bookmarks, card_at, lessons
from smartcube.training.making import Making
from smartcube.training.questions import WhereItBelongs, WhichGoesFirst
from tests.gui.driving import pause
from tests.gui.monkey import StrayWindows
from tests.tour.checks import faults_of
from tests.tour.learn import bookmark, hint, study

SCRAMBLE = "R U F' D L B' U R' D F L' U' B R D' F'"


def stored(is_demo):
    with Library.open() as library:
        return progress_in(library, is_demo)


def attempt(user):
    return getattr(user.view.scene, "attempt", None)


def text_of(passage):
    return f"{passage.lead.text()} {passage.rest.text()}".strip()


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
        windows = {it for it in QApplication.topLevelWidgets() if it.isVisible()}
        assert windows == {user.window, shown}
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


def do_alone(user):
    work = attempt(user).work
    if isinstance(work, WhereItBelongs):
        user.click_sticker(work.answer)
    elif isinstance(work, WhichGoesFirst):
        user.click(f"The {work.answer}")
    elif isinstance(work, Making):
        for quarter in (each for move in work.recipe.moves for each in move.quarters()):
            if not attempt(user).done:
                user.type_moves(str(quarter))
    elif moves := attempt(user).exercise.moves:
        user.type_moves(moves)
    else:
        solve_alone(user, lambda: attempt(user).work)
    user.read("Well done")


def test_a_learner_goes_through_the_whole_course_to_an_unaided_solve(user):
    user.window.setUpdatesEnabled(False)  # Painting 900 turns would be most of the test.
    user.go("Learn")
    user.click("Start")
    *cards, last = bookmarks(*lessons())
    for each in (*cards, last):
        user.wait(lambda each=each: bookmark(user) == each)
        pause(5)
        assert faults_of(user.window) == [], each
        if isinstance(card := card_at(each), Show):
            assert text_of(user.panel.told.task) == card.text
            if card.plays:
                user.click("Show me")
        else:
            do_alone(user)
        if each != last:
            user.press("Space")
    leave_and_replay(user, "Finish")
    user.read("12 of 12 lessons done")
    user.read("First cube without help")

    user.click("Coach me on my cube")
    user.choose("Use a cube on screen")
    user.click("Make the moves for me")
    user.read("to go")
    user.look()
    solve_alone(user, lambda: user.view.scene.coaching)
    user.wait(lambda: user.sees("Solved, all by yourself") and user.panel.hints.counts == [0, 0])
    leave_and_replay(user, "Back to the course")
    assert len(stored(is_demo=False).passed) == sum(len(lesson.tasks) for lesson in lessons())


def test_learn_opens_where_the_person_was_through_a_restart(user):
    study(user, "inserting", 2)
    user.restart()
    user.read("Lesson 5 of 12")
    user.click("Continue")
    user.read("Slide: turn the bottom")
    study(user, "inserting", 4)
    do_alone(user)
    user.restart()
    user.read("1 of 3")
    user.click("Continue")
    user.wait(lambda: bookmark(user) == ("inserting", 5))


def test_an_exercise_that_was_done_with_a_hint_comes_again(user):
    study(user, "interchange", 2)
    hint(user)
    user.type_moves(str(user.stage.marks.turn))
    user.click("Try another")
    user.wait(lambda: not attempt(user).done)
    assert (bookmark(user), stored(is_demo=False).passed) == (("interchange", 2), {})


def test_passed_skills_come_back_in_a_short_review(user):
    with Library.open() as library:
        for lesson, task in ("homes", 1), ("interchange", 2):
            Logbook(library.database).pass_exercise(lesson, task, 1000 + task, 0)
    user.go("Learn")
    user.click("Short review: 2 due")
    for each, onwards in (("homes", 4), "Next"), (("interchange", 5), "Finish"):
        user.wait(lambda each=each: bookmark(user) == each)
        do_alone(user)
        user.click(onwards)
    user.wait(lambda: user.buttons("Short review"))
    assert user.app.settings.current.bookmark is None


def test_a_card_plays_its_moves_when_asked_and_the_next_goes_on_from_there(user):
    study(user, "first-cycle", 1)
    start = Cube.of("[U, R' D' R]")
    assert (user.stage.picture, len(user.stage.marks.numbered)) == (start.facelets, 3)
    user.panel.player.speed = 50
    user.click("Show me")
    user.wait(lambda: user.panel.player.made == 3)
    inserted = start * Cube.of("R' D' R")
    assert user.stage.picture == inserted.facelets
    user.click("Next")
    user.read("Then the interchange")
    assert user.stage.picture == inserted.facelets
    user.press("Left")
    user.wait(lambda: user.stage.picture == start.facelets)
    work = study(user, "first-cycle", 6)
    assert user.stage.picture == work.cube.facelets


def test_a_sticker_can_be_chosen_with_the_keys_alone(user):
    work = study(user, "homes", 4)
    for _ in range(24):
        if user.stage.marks.ringed != {sticker_named(work.answer)}:
            user.press("Right")
    user.press("Space")
    user.read("Well done")


def test_a_hint_replaces_the_one_before_and_the_last_leads_move_by_move(user):
    study(user, "first-cycle", 8)
    assert (len(user.stage.marks.coloured), user.stage.marks.numbered) == (9, ())
    said = []
    for _ in range(4):
        hint(user)
        said.append(user.panel.told.hint.text())
        assert not user.sees(said[0]) or len(said) == 1
        assert len(user.stage.marks.numbered) == 3
    while not attempt(user).done:
        user.type_moves(str(user.stage.marks.turn))
    assert user.sees("Done, with help")


def test_looking_at_another_page_leaves_an_exercise_as_it_was(user):
    study(user, "first-cycle", 6)
    user.type_moves("R")
    user.go("Solve")
    user.go("Learn")
    assert user.panel.told.moves.moves[0] == parse("R").moves[0]


def test_letters_and_memo_are_on_train_and_a_hidden_position_is_not_given_away(user):
    user.go("Train")
    user.choose("Learn letters and memo")
    user.read("A commutator moves nothing")
    study(user, "letters", 5, Page.TRAIN)
    marks = user.stage.marks
    assert (user.stage.picture, marks.coloured, marks.revealed) == (None, None, frozenset())
    assert (user.app.page, user.app.settings.current.bookmark) == (Page.TRAIN, None)


@pytest.mark.parametrize("card", [("slices", 7), ("first-cycle", 8)])
def test_a_moves_own_letter_is_its_key_in_the_grip_that_a_slice_leads_to(user, card):
    start = study(user, *card)
    for key in ("R", "E", "E", "Shift+R"):
        user.press(key)
        pause(220)
    user.wait(lambda: attempt(user).work.cube == start.cube.after(parse("R E2 R'").moves))
    if card[0] == "slices":
        assert spell(user.panel.told.moves.moves[:3]) == "R E2 R'"


def test_buttons_turn_the_cube_on_screen_and_take_a_step_back(user):
    start = study(user, "slices", 7).cube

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


def test_a_mistake_shows_its_way_back_and_can_be_carried_on_from(user):
    user.app.begin(Page.LEARN, start=Cube.of("[U, R' D R]"))
    user.read("3 corners to go")
    user.type_moves("[U, R' D R]")
    assert user.sees("went backwards") and user.sees("Go back: R' D R U R' D' R U'")
    assert str(user.stage.marks.turn) == "R'"
    user.click("Carry on from here")
    user.wait(lambda: not user.sees("went backwards"))


def test_an_ordinary_cube_is_coached_to_the_end_on_the_persons_word_through_a_restart(user):
    in_hand = Cube.of(f"{SCRAMBLE} R")
    user.app.go(SolveOrdinary(in_hand))
    user.go("Learn")
    user.click("Coach me on my cube")
    while not in_hand.is_solved:
        user.read("to go")
        assert not user.panel.step.isEnabled()
        while user.view.scene.coaching.has_more_hints:
            hint(user)
        in_hand = in_hand.after(user.panel.told.moves.moves)
        user.click("I made this step")
        user.wait(lambda cube=in_hand: user.view.scene.coaching.start == cube)
        assert user.app.settings.current.ordinary.guide().cube == in_hand
        if user.view.scene.coaching.steps == 6:
            user.restart()
            user.click("Coach me on my cube")
    user.read("Solved!")


def coach_an_ordinary_cube(user):
    user.app.go(SolveOrdinary(Cube.of(SCRAMBLE)))
    user.read("Step 1 of")
    user.go("Learn")
    user.click("Coach me on my cube")
    user.read("Make it on your own cube")


def kept_cube(user):
    return user.app.settings.current.ordinary.guide().cube


def test_a_step_that_was_not_made_after_all_can_be_taken_back_and_a_double_click_is_one(user):
    coach_an_ordinary_cube(user)
    hint(user)
    user.panel.step.click()
    user.panel.step.click()
    user.wait(lambda: user.view.scene.coaching.steps == 1)
    assert user.view.cube == kept_cube(user) != Cube.of(SCRAMBLE)
    user.click("Undo", user.find(Toast))
    user.wait(lambda: user.view.cube == kept_cube(user) == Cube.of(SCRAMBLE))
    user.read("Make it on your own cube")


def test_the_coach_lets_go_of_an_ordinary_cube_that_is_turned_on_solve_or_scrambled(user):
    coach_an_ordinary_cube(user)
    user.go("Solve")
    user.press("Space")
    user.go("Learn")
    user.click("Coach me on my cube")
    user.wait(lambda: user.view.cube == kept_cube(user) and user.buttons("I made this step"))
    user.press("Ctrl+N")
    user.click("Make the moves for me")
    user.read("Any commutator that helps")
    assert not user.buttons("I made this step")


def test_with_no_cube_the_coach_offers_to_have_one_entered(user):
    user.go("Learn")
    user.click("Coach me on my cube")
    user.choose("Enter my cube's colours")
    user.wait(lambda: user.window.cover)


def test_the_coach_leaves_solve_its_own_style_and_guidance(user):
    user.start_paused_demo()
    user.click("Make the moves for me")
    user.read("Step 1 of")
    before = user.view.settings
    user.go("Learn")
    user.click("Coach me on my cube")
    user.click("Hint")
    user.wait(lambda: user.panel.told.hint.text())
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
    user.read("to go")
    assert user.view.cube == kept.guide().cube
    user.type_moves("R U")
    user.go("Solve")
    assert user.page.ordinary.stage.picture == kept.guide().cube.picture(kept.guide().frame)
    user.restart()
    assert user.app.settings.current.ordinary == kept


def test_the_coach_hands_a_cube_on_screen_to_the_guide_on_request(user):
    user.app.begin(Page.LEARN, start=Cube.of(SCRAMBLE))
    user.read("to go")
    user.type_moves("R")
    user.choose("Guide me from here")
    user.read("Step 1 of")
    assert user.app.settings.current.ordinary.guide().cube == Cube.of(f"{SCRAMBLE} R")


def test_the_coach_cheers_a_cube_that_had_only_one_step_left(user):
    user.app.begin(Page.LEARN, start=Cube.of("[U, R' D R]"))
    user.read("to go")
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
from PySide6.QtWidgets import QApplication
from gui.navigation import Page
from gui.window import MainWindow
from smartcube.cube import parse
from smartcube.storage.library.edits import Topic

def turn():
    if (attempt := getattr(live.view.scene, "attempt", None)) and not turned:
        turned.append(True)
        live.turn(parse(attempt.exercise.moves).moves[0])

def tell(change):
    if change.topic is Topic.TRAINING:
        print("passed", flush=True)

app, window, turned = QApplication([]), MainWindow(), []
live = window.app.live
window.show()
window.app.start_demo()
slow = ("fsrs", "smartcube.training.coach", "smartcube.training.drills", "gui.pages.learn")
print([name for name in slow if name in sys.modules], flush=True)
from smartcube.activities.lesson import Study
live.changed.connect(turn)
window.app.library.changed.connect(tell)
window.app.begin(Page.LEARN, Study("pieces", 6))
app.exec()
"""


def test_the_coach_loads_only_when_asked_for_and_what_it_has_shown_survives_a_kill():
    command = [sys.executable, "-c", _PASS_AND_TELL]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
        lines = [app.stdout.readline().strip() for _ in range(2)]
        app.kill()
    assert lines == ["[]", "passed"]
    assert set(stored(is_demo=False).passed) == {("pieces", 0)}


def test_opening_a_lesson_flashes_up_no_other_window(user, qapp):
    strays = []
    qapp.installEventFilter(watch := StrayWindows(strays))
    user.go("Learn")
    user.click("Start")
    user.read("The centres never move.")
    qapp.removeEventFilter(watch)
    assert strays == []
