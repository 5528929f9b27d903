"""From the welcome to Solved, as each kind of person goes."""

import sys

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from gui.commands import MENUS, Command
from gui.theme import scale
from protocols.events import Orientation
from smartcube.cube import SOLVED, Cube
from smartcube.cube.alg import FACE_TURNS
from smartcube.cube.geometry import COLOURS
from smartcube.cube.words import hand_words


def type_colours(editor, cube):
    for face in "ULFRBD":
        first = 9 * "URFDLB".index(face)
        for at in (0, 1, 2, 3, 5, 6, 7, 8):
            QTest.keyClick(editor, COLOURS[cube.facelets[first + at]][0])


def open_editor(user):
    editor = user.dialog()
    editor.activateWindow()
    user.wait(editor.isActiveWindow)
    return editor


def test_a_newcomer_gets_face_turns_no_clock_and_a_recap_that_opens_the_lab(user):
    user.click("New to cubing")
    user.start_paused_demo()
    user.paste("R U R' D R U' R' D' F")
    user.follow_guide()
    user.wait(lambda: user.view.guide and user.phase == "ready")
    user.look()
    plan = user.view.guide.plan
    assert set(plan.moves) <= set(FACE_TURNS)
    assert not user.panel.clock.isVisible()
    user.follow_guide()
    user.wait(lambda: user.sees("Solved"))
    assert (user.view.guide, user.panel.recap.steps.count()) == (None, len(plan.steps))
    steps = user.panel.recap.steps
    last = steps.visualItemRect(steps.item(steps.count() - 1)).center()
    QTest.mouseClick(steps.viewport(), Qt.MouseButton.LeftButton, pos=last)
    assert user.window.lab.page.isVisible()
    user.press("Ctrl+1")
    user.click("Next scramble")
    user.wait(lambda: user.view.guide)


def test_a_newcomer_sees_the_other_choices_only_on_request(user):
    user.click("New to cubing")
    user.start_paused_demo()
    choices = user.page.playing.choices
    buttons = {each.text() for each in user.window.findChildren(QPushButton) if each.isVisible()}
    assert not buttons & {"Paste a scramble…", "Solve from here", "Free play"}
    assert not (choices.method.isVisible() or choices.hold.isVisible())
    user.click("More choices")
    assert choices.method.isVisible() and choices.hold.isVisible()
    user.press("Ctrl+6")
    drills = user.window.practise.page.drills
    assert not drills.isVisible()
    user.click("Show drills and blindfold attempts")
    assert drills.isVisible()


def test_a_blindfold_solver_gets_letter_pairs(user):
    user.click("A blindfold solver")
    user.start_paused_demo()
    user.paste("R U R' D R U' R' D'")
    user.follow_guide()
    user.wait(lambda: user.sees("Corners: "))


def test_mixing_by_hand_is_never_called_wrong(user):
    user.start_paused_demo()
    user.paste("R U F")
    for move in ("L", "D", "B", "L", "D"):
        user.type_moves(move)
        assert not user.sees("Wrong turn")
    assert user.sees("Mix it up your own way")
    user.wait(lambda: user.phase == "ready" and user.view.guide)


def test_a_first_connection_asks_once_and_centres_the_gyro(user):
    user.start_paused_demo()
    view, playing = replace(user.view, orientation=Orientation(0, 1, 0, 0)), user.page.playing
    playing.show_view([], view, is_demo=False)
    assert user.sees("Does your cube look like this?")
    assert user.screen.cube.needs_centring
    assert not playing.choices.isVisible()
    user.click("Yes, it does")
    assert playing.choices.isVisible()
    assert not user.screen.cube.needs_centring
    playing.show_view([], view, is_demo=False)
    assert not user.sees("Does your cube look like this?")


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere it would use the real radio.")
def test_with_no_bluetooth_an_ordinary_cube_is_offered(user):
    user.click("Connect a smart cube")
    user.wait(lambda: user.sees("cannot be connected just now"))
    user.click("Enter my cube's colours instead")
    assert user.dialog().verdict.text() == "48 stickers to go."
    user.dialog().reject()


def test_an_ordinary_cube_is_entered_from_blank_and_stepped_through(user):
    user.click("I have an ordinary cube")
    cube, editor = Cube.of("R U R' D R U' R' D' F"), open_editor(user)
    assert not editor.accept_button.isEnabled()
    type_colours(editor, cube)
    user.click("Use this cube", editor)
    page = user.page.ordinary
    user.wait(page.isVisible)
    user.activate()
    assert user.window.status.sync.text() == ""
    first = page.guide.instruction.text()
    user.click("Next")
    user.click("Back")
    assert page.guide.instruction.text() == first
    moves = {hand_words(move): move for move in FACE_TURNS}
    while not user.sees("Solved"):
        cube = cube.after([moves[page.guide.instruction.text()]])
        user.press("Space")
    assert cube == SOLVED


def test_impossible_colours_are_to_be_checked_before_the_cube_is_taken_apart(user):
    user.click("I have an ordinary cube")
    flipped = list(SOLVED.facelets)
    flipped[7], flipped[19] = flipped[19], flipped[7]
    editor = open_editor(user)
    type_colours(editor, Cube.assembled("".join(flipped)))
    assert "Check every sticker" in editor.verdict.text()
    editor.reject()


def test_colours_entered_in_the_demo_become_its_cube(user):
    user.start_paused_demo()
    user.choose("Match my cube…")
    editor = open_editor(user)
    type_colours(editor, Cube.of("R U F"))
    user.click("Use this cube", editor)
    demo = user.page._simulated.demo
    user.wait(lambda: user.view.cube == demo.cube.physical == Cube.of("R U F"))


def test_saying_that_the_cube_is_solved_is_undone_in_one_click(user):
    user.start_paused_demo()
    user.type_moves("R U F")
    user.choose("My cube is solved")
    user.wait(lambda: user.view.cube == SOLVED)
    user.click("Undo")
    user.wait(lambda: user.view.cube == Cube.of("R U F"))
    assert not user.view.is_corrected


def test_free_play_shows_the_cycles_of_all_pieces_or_the_corners_alone(user):
    user.start_paused_demo()
    user.click("Free play")
    user.wait(lambda: user.sees("all at home"))
    user.type_moves("R U")
    assert user.sees("Order 105")
    user.panel.corners_only.click()
    assert (user.sees("Order 15"), user.panel.edges.isVisible()) == (True, False)
    user.click("Count from here")
    user.type_moves("U")
    assert user.panel.corners.text() == "(UFR UFL UBL UBR)"
    user.click("Back to solving")
    user.wait(lambda: user.phase == "ready")


def test_zoom_and_full_screen(user):
    before = scale()
    user.press("Ctrl+=")
    assert scale() > before
    user.press("Ctrl+-")
    assert scale() == before
    user.press("F11")
    assert user.window.isFullScreen()


def test_every_menu_entry_does_something_and_no_key_does_two_things(user):
    listed = [command for command in Command if command.value.place in MENUS]
    for command in listed:
        action = user.window.menus[command]
        is_submenu = not action.associatedObjects()
        assert is_submenu or action.receivers("2triggered(bool)"), command
    keys = [keys for command in listed for keys in command.value.keys]
    assert len(keys) == len(set(keys))
