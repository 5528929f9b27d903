from itertools import pairwise
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.entering import Entering
from gui.entering.stickers import BLANK, GRIPS, INITIALS, stickers_in_front, what_is_wrong
from smartcube.cube import SOLVED, Cube
from smartcube.cube.geometry import FACES, sticker_named
from tests.tour.checks import faults_of
from tests.tour.entering import colours_of, paste, recoloured, type_colours

CUBE = Cube.random(Random(3))
COLOURS = colours_of(CUBE.facelets)


@pytest.fixture
def entered():
    return []


@pytest.fixture
def blank(user, entered):
    user.app.enter_cube(None, entered.append)
    return user.page


@pytest.fixture
def solved(user, entered):
    user.app.enter_cube(SOLVED, entered.append)
    return user.page


def click_cell(screen, cell):
    at = screen.side.cell_rect(cell).center().toPoint()
    QTest.mouseClick(screen.side, Qt.MouseButton.LeftButton, pos=at)


def paint(user, **colours):
    for name, colour in colours.items():
        side = next(at for at, grip in enumerate(GRIPS) if grip.front == name[0])
        user.click(user.page.sides[side].accessibleName())
        click_cell(user.page, stickers_in_front(GRIPS[side]).index(sticker_named(name)))
        user.click(colour)


def test_each_side_is_a_quarter_turn_from_the_one_before():
    assert sorted(grip.front for grip in GRIPS) == sorted(FACES)
    for before, grip in pairwise(GRIPS):
        assert [move.amount for move in before.rotations_to(grip)] == [1]


def test_a_whole_cube_can_be_typed_in_and_is_then_guided(user):
    user.click("Enter an ordinary cube")
    type_colours(user, COLOURS)
    user.press("Return")
    user.read("Step 1 of")
    current = user.app.settings.current
    assert (current.ordinary.guide().cube, current.entering) == (CUBE, "")


def test_a_whole_cube_can_be_clicked_in_as_the_stage_shows_it_held(user, blank, entered):
    for grip in GRIPS:
        assert not blank.go_on.isEnabled()
        seen = CUBE.picture(grip)[18:27]
        for face in seen[:4] + seen[5:]:
            user.click(blank.swatches[FACES.index(face)].accessibleName())
        assert blank.stage.picture[4::9] == CUBE.picture(grip)[4::9]
        assert blank.stage.picture[18:27] == seen
        user.click("Use this cube" if grip is GRIPS[-1] else "Next")
    assert (entered, user.window.cover) == ([CUBE], None)


def test_the_stage_turns_to_the_next_side(user, blank):
    user.press("Shift+Right")
    assert blank.stage.is_animating and user.sees("with the white centre on top")
    user.wait(lambda: not blank.stage.is_animating)
    assert blank.stage.picture == BLANK


def test_a_half_entered_cube_outlasts_a_correction_and_a_restart(user, blank, entered):
    type_colours(user, COLOURS[:19])
    user.press("Esc")
    user.app.enter_cube(SOLVED, entered.append)
    user.press("R")
    user.click("Cancel")
    user.restart()
    user.app.enter_cube(None, entered.append)
    assert user.sees("Side 3 of 6")
    type_colours(user, COLOURS[19:])
    user.press("Return")
    assert entered == [CUBE]


@pytest.mark.parametrize("kept", ["UUU", "?" * 54, BLANK.replace("?", "x")])
def test_kept_stickers_that_make_no_sense_are_blank(user, kept):
    user.app.settings.choose(entering=kept)
    user.click("Enter an ordinary cube")
    assert user.page.facelets == BLANK


def test_a_side_entered_upside_down_is_named_and_turned_on_request(user, blank, entered):
    type_colours(user, COLOURS[:40] + COLOURS[:39:-1])
    user.click("Use this cube")
    user.read("The yellow side is upside down")
    assert [side.is_flagged for side in blank.sides] == [False] * 5 + [True]
    user.click("It is right as it is")
    user.read("with your cube")
    user.press("Ctrl+Z")
    type_colours(user, COLOURS[40:41])
    user.click("Use this cube")
    user.click("Turn it for me")
    assert not entered
    user.click("Use this cube")
    assert entered == [CUBE]


def test_several_turned_sides_are_all_named():
    facelets = CUBE.facelets
    finding = what_is_wrong(facelets[8::-1] + facelets[9:27] + facelets[35:26:-1] + facelets[36:])
    assert "white and yellow sides" in finding.advice and finding.mended == facelets


def test_an_impossible_cube_is_pointed_at_and_refused(user, solved, entered):
    paint(user, UF="Yellow")
    assert solved.stage.picture[18:27] == "UUUUUUUDU"
    user.click("Blue side")
    user.press("Return")
    user.read("8 white and 10 yellow")
    assert solved.side.flagged == {sticker_named("UF")}
    assert (solved.side.grip.front, solved.side.cell) == ("U", 7)
    user.press("Return")
    assert isinstance(user.page, Entering) and not entered
    user.press("Ctrl+Z")
    assert solved.go_on.isEnabled() and not solved.side.flagged


def test_the_marks_lead_from_side_to_side(user, blank, entered):
    paste(user, recoloured(SOLVED.facelets, UF="D", BL="R"))
    user.read("Check 2 stickers")
    user.press("W")
    user.read("Check 1 sticker")
    user.click("Next mark")
    user.press("B")
    user.press("Return")
    assert entered == [SOLVED]


def test_an_unsolvable_cube_gets_a_remedy_that_can_be_applied(user, solved, entered):
    paint(user, UFR="Green", RUF="White", FUR="Red", DB="Blue", BD="Yellow")
    user.click("Use this cube")
    user.read("A corner is twisted and an edge is flipped. Check every sticker")
    assert user.sees("white-green-red corner one step anticlockwise")
    assert user.sees("yellow-blue edge") and not user.buttons("Use this cube")
    user.click("I have done that")
    assert (solved.facelets, entered) == (SOLVED.facelets, [])
    user.click("Use this cube")
    assert entered == [SOLVED]


def test_digits_arrows_and_backspace_edit_all_but_the_centre(user, solved):
    click_cell(solved, 4)
    for key in ("Up", "Right", "Down", "2"):
        user.press(key)
    assert solved.facelets == recoloured(SOLVED.facelets, UF="R")
    for key in ("Backspace", "Backspace"):
        user.press(key)
    assert solved.facelets == recoloured(SOLVED.facelets, UF="?", UFR="?")


def test_starting_again_can_be_undone(user, blank):
    type_colours(user, COLOURS[:3])
    before = blank.facelets
    user.choose("Start from solved")
    assert blank.facelets == SOLVED.facelets
    user.choose("Start from blank")
    assert blank.facelets == BLANK
    user.click("Undo")
    user.click("Undo")
    assert blank.facelets == user.app.settings.current.entering == before


def test_a_state_or_a_scramble_can_be_pasted_and_nonsense_loses_nothing(user, blank):
    initials = CUBE.facelets.translate(str.maketrans(FACES, INITIALS)).lower()
    for text, cube in (CUBE.facelets, CUBE), ("R U", Cube.of("R U")), (initials, CUBE):
        paste(user, f" {text}\n")
        assert blank.facelets == cube.facelets
    for text, why in (CUBE.facelets[1:], "this one has 53"), ("", "empty"), ("hello", ""):
        paste(user, text)
        assert user.sees("is not a cube") and user.sees(why)
        assert blank.facelets == CUBE.facelets


def test_a_live_cube_is_corrected_with_keys_that_mean_nothing_else(user):
    user.start_paused_demo()
    user.choose("My cube looks different…")
    assert user.page.facelets == SOLVED.facelets and not faults_of(user.window)
    type_colours(user, COLOURS)
    assert user.view.cube == SOLVED
    user.press("Return")
    user.wait(lambda: user.view.cube == CUBE)
