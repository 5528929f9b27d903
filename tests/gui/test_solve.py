"""The Solve page, with the demo's cube and with an ordinary one."""

import pytest
from PySide6.QtWidgets import QApplication

from gui.navigation import Page, SolveOrdinary
from gui.pages.lab.playback import Playback
from gui.settings import Ordinary
from smartcube.activities.base import Guidance, WrittenPlan
from smartcube.cube import SOLVED, Cube, Frame
from smartcube.cube.alg import FACE_TURNS
from smartcube.cube.pieces import CORNERS, EDGES, kind_of
from smartcube.cube.words import hand_words
from smartcube.solver.plan import Style
from smartcube.storage.library import Library
from tests.solver.test_guide import guide_for


def reach_the_guide(user, scramble):
    user.start_paused_demo()
    user.paste(scramble)
    user.follow_guide()
    user.wait(lambda: user.view.guide and user.phase == "ready")
    user.look()


def test_a_solve_with_a_wrong_turn_is_saved_apart_and_its_recap_leads_on(user):
    reach_the_guide(user, "R U R' D R U' R' D' F")
    assert user.window.pill.words.text() == "Demo · In sync"
    scrambled, plan = user.view.cube, user.view.guide.plan
    assert set(plan.moves) <= set(FACE_TURNS)
    assert not user.panel.clock.isVisible()
    wrong = "U" if user.view.guide.next_move.axis != 1 else "R"
    user.type_moves(wrong)
    assert user.sees("Wrong turn")
    assert str(user.view.guide.next_move) == f"{wrong}'"
    with user.saving():
        user.follow_guide()
    user.wait(lambda: user.stage.picture == SOLVED.facelets and user.sees("Solved!"))
    with Library.open() as library:
        assert library.history().ids == ()
        solve = library.get(*library.history(demo=True).ids)
    assert (solve.state, solve.turns[0].move) == (scrambled.facelets, wrong)

    assert len(user.panel.recap.cards) == len(plan.steps)
    user.panel.recap.cards[-1].click()
    assert user.app.page is Page.LAB
    user.press("Ctrl+1")
    user.click("Go again")
    user.wait(lambda: user.view.guide)


def test_the_demo_begins_scrambled_and_its_person_plays_steps_and_pauses(user):
    user.click("Watch the demo")
    user.press("Space")
    user.read("Step 1 of")
    assert not user.view.cube.is_solved
    before = user.view.cube
    user.click("One move")
    user.wait(lambda: user.view.cube != before)
    user.press("Space")
    user.wait(lambda: user.view.guide.step_index == 1)
    user.press("J")
    assert user.screen.demo_bar.play.text() == "Play"


def test_a_lost_packet_turns_the_pill_amber_and_its_repair_is_told_once(user):
    user.start_paused_demo()
    user.cause("Lose a packet")
    assert user.sees("packet is lost")
    user.press("I")
    user.read("1 turn was lost")
    pill = user.window.pill
    assert (pill.words.text(), pill.property("tone")) == ("Demo · Repaired", "warning")
    assert user.view.cube == Cube.of("R")
    user.click("Dismiss")
    user.type_moves("(U D)5")
    assert (pill.property("tone"), user.sees("was lost")) == ("good", False)


def test_the_guide_waits_while_the_cube_is_away(user):
    user.start_paused_demo()
    user.cause("Drop the link")
    user.press("I")
    user.read("Reconnecting")
    assert not user.panel.guide.isEnabled()
    user.wait(lambda: user.view.cube == Cube.of("R") and user.panel.guide.isEnabled())


def test_a_missed_turn_is_mended_by_saying_that_the_cube_is_solved(user):
    user.start_paused_demo()
    user.type_moves("R U")
    user.cause("Miss a turn")
    user.press("F")
    user.type_moves("R'")
    user.choose("My cube is solved")
    user.read("missed the turn U'")
    assert user.view.cube.is_solved


def test_saying_that_the_cube_is_solved_is_undone_in_one_click(user):
    user.start_paused_demo()
    user.type_moves("R U F")
    user.choose("My cube is solved")
    user.wait(lambda: user.view.cube == SOLVED)
    user.click("Undo")
    user.wait(lambda: user.view.cube == Cube.of("R U F"))
    assert not user.view.is_corrected


def test_a_reset_asks_first(user):
    user.start_paused_demo()
    user.type_moves("R")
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


def test_with_hints_the_guide_comes_on_request_and_rotations_turn_the_picture(user, qtbot):
    user.app.settings.choose(guidance=Guidance.HINT)
    user.start_paused_demo()
    user.paste("R U")
    user.follow_guide()
    assert user.view.guide is None
    user.press(";")
    user.wait(lambda: user.view.frame == Frame("U", "R"))
    user.click("Give me a hint")
    user.wait(lambda: user.view.guide)
    assert [str(move) for move in user.view.guide.plan.moves] == ["U'", "F'"]
    with qtbot.waitSignal(user.panel.guide.player.ended, timeout=60_000):
        user.click("Show me")
    assert user.stage.picture == user.view.cube.picture(user.view.frame)


def test_3_style_gets_letter_pairs(user):
    user.app.settings.choose(style=Style.THREE_STYLE)
    reach_the_guide(user, "R U R' D R U' R' D'")
    user.follow_guide(until=lambda guide: guide.move_index > 0)
    user.read("Corners: ")
    assert user.panel.guide.instruction.text() == user.view.guide.step.label


def test_mixing_by_hand_is_never_called_wrong(user):
    user.start_paused_demo()
    user.paste("R U F")
    for move in ("L", "D", "B", "L", "D"):
        user.type_moves(move)
        assert not user.sees("Wrong turn")
    assert user.sees("Mix it up your own way")
    user.wait(lambda: user.phase == "ready" and user.view.guide)


def test_looking_at_another_page_ends_nothing(user):
    reach_the_guide(user, "R U R' D R U' R' D' F")
    user.follow_guide(until=lambda guide: guide.step_index > 0)
    guide = user.view.guide
    for page in Page:
        user.go(page.capitalize())
    user.go("Solve")
    assert (user.phase, user.view.guide, user.sees("Step 2 of")) == ("solving", guide, True)


def test_an_ordinary_cube_is_stepped_through_and_kept_through_a_restart(user):
    cube = Cube.of("F L F U' R U F2 L2 U' L' B D' B' L2 U")
    user.app.go(SolveOrdinary(cube))
    user.read("Step 1 of")
    assert user.window.pill.words.text() == "Ordinary cube"
    first = user.page.ordinary.guide.instruction.text()
    user.click("Next")
    user.click("Back")
    assert user.page.ordinary.guide.instruction.text() == first
    moves, made = {hand_words(move): move for move in FACE_TURNS}, 0
    while not user.sees("Solved!"):
        cube = cube.after([moves[user.page.ordinary.guide.instruction.text()]])
        user.press("Space")
        if (made := made + 1) == 10:
            user.restart()
    assert (cube, made > 10) == (SOLVED, True)


def test_an_ordinary_cube_turns_forwards_and_jumps_back(user):
    guides = [guide_for("R y M2 | U")]
    options = user.app.settings.current.options_for(Page.SOLVE)
    user.app.settings.choose(ordinary=Ordinary(WrittenPlan.of(guides[0].plan), options=options))
    stage = user.page.ordinary.stage

    def shows(guide):
        user.wait(lambda: not stage.is_animating)
        return stage.picture == guide.cube.picture(guide.frame)

    for _ in range(2):
        guides.append(guides[-1].advanced())
        user.press("Right")
        assert stage.is_animating
        assert shows(guides[-1])
    user.press("Left")
    assert shows(guides[1])
    assert user.sees("First hold")


def test_an_ordinary_cube_follows_a_new_grip_loses_no_move_and_is_put_away_with_undo(user):
    user.app.go(SolveOrdinary(Cube.of("F L F U' R U F2 L2 U' L' B D' B' L2 U")))
    user.read("Step 1 of")
    user.go("Settings")
    user.restart(frame=Frame("D", "F"))
    expected = user.app.settings.current.ordinary.guide().advanced().cube
    user.go("Solve")
    user.press("Space")
    user.wait(lambda: user.app.settings.current.ordinary.options.frame == Frame("D", "F"))
    kept = user.app.settings.current.ordinary
    assert kept.guide().cube == expected
    user.choose("Put this cube away")
    assert user.page.start.isVisible()
    user.click("Undo")
    assert user.app.settings.current.ordinary == kept


def test_why_follows_corners_or_edges_and_the_lab_shows_which_go_home(user):
    reach_the_guide(user, "D2 U R2 F' L B2 U' R F D' L2 B R' U2 F")
    user.follow_guide(until=lambda guide: guide.step.kind == "pairs")
    guide = user.view.guide
    user.click("Why does it work?")
    for name, kind in (("Corners", CORNERS), ("Edges", EDGES)):
        user.click(name)
        marks = user.stage.marks
        assert len(marks.arrows) == 3 and len(marks.ringed) == 3 * kind.sides
        assert {kind_of(place) for arrow in marks.arrows for place in arrow} == {kind}
        assert user.panel.guide.why.journeys.text().count(kind.name) == 3
    user.click("Explore it in the Lab")
    user.read("go home")
    playback = user.find(Playback)
    player = playback.player
    player.seek(player.duration)
    after = guide.cube.after(guide.step.moves)
    assert player.held.cube == after
    assert playback.stage.marks.ringed == guide.cube.stickers.support - after.stickers.support


@pytest.mark.parametrize(
    ("opener", "closer"), [("Why does it work?", "Back to the moves"), ("Show me", "Close")]
)
def test_esc_closes_an_explanation_and_only_then_gives_up(user, opener, closer):
    reach_the_guide(user, "R U R' D R U' R' D'")
    user.type_moves(str(user.view.guide.next_move))
    user.wait(lambda: user.phase == "solving")
    user.click(opener)
    user.panel.guide.player.pause()
    assert user.buttons(closer)
    user.press("Esc")
    assert user.buttons(opener) and not user.buttons(closer)
    user.type_moves(str(user.view.guide.next_move))
    assert user.phase == "solving"
    user.press("Esc")
    user.wait(lambda: user.phase != "solving")


def test_an_explanation_can_be_closed_while_sync_is_unsure(user):
    reach_the_guide(user, "R U R' D R U' R' D'")
    user.click("Why does it work?")
    user.panel.guide.show_guide(user.view.guide, sure=False)
    user.press("Esc")
    assert not user.buttons("Back to the moves")
