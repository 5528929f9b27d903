"""The one view of a solve."""

from itertools import accumulate, pairwise

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from gui.cube.turning import Held
from gui.navigation import PlayRecording, Retry
from gui.pages.review.playing import read_solve
from smartcube.algs.case import Case
from smartcube.cube import SOLVED, Cube, parse
from smartcube.solver.plan import BlindMethod, Options
from smartcube.solves.solve import Event, Solve, TimedTurn
from tests.analysis.people import solve_of
from tests.gui.review.person import LEFT
from tests.people import blind_attempts, timed_solves
from tests.storage.library.helpers import FULL
from tests.tour.samples import YELLOW_UP, made_up_solves


def after(solve, turns):
    return Cube.of(" ".join([solve.scramble, *(turn.move for turn in solve.turns[:turns])]))


def lit(detail):
    (light,) = detail.steps.extraSelections()
    return light.cursor.selectedText()


def test_a_step_plays_from_where_it_began_to_where_it_ended(person, shared):
    (solve,) = timed_solves(shared, 1)
    detail = person.opens(solve).detail
    assert [span.step for span in detail.bar.spans][::3] == ["cross", "pair-3", "pll"]
    title = detail.steps.cursorRect(detail.steps.document().find("Pai")).center()
    QTest.mouseClick(detail.steps.viewport(), LEFT, pos=title)
    assert detail.player.is_playing
    assert detail.stage.pose.held.cube == after(solve, detail.shown.steps[0].end)
    person.user.wait(lambda: not (detail.player.is_playing or detail.stage.is_animating))
    assert detail.stage.pose.held.cube == after(solve, detail.shown.steps[1].end)


def test_each_move_is_lit_as_it_is_made(person, shared):
    detail = person.opens(*timed_solves(shared, 1)).detail
    moves = list(map(str, detail.player.moves))
    for move in moves[:12]:
        person.user.press("Right")
        assert lit(detail) == move
    QTest.mouseClick(detail.steps.viewport(), LEFT, pos=detail.steps.box_of(4).center().toPoint())
    assert (detail.steps.lit, detail.bar.current) == (4, 0)
    QTest.mouseClick(detail.bar, LEFT, pos=QPoint(detail.bar.width() - 1, 10))
    assert (lit(detail), detail.stage.pose.held.cube) == (moves[-1], SOLVED)


def test_real_solves_play_to_their_ends_at_their_own_pace(person, shared):
    for solve in timed_solves(shared, 25) + blind_attempts(shared, 6):
        shown = read_solve(person.library.add(solve), Options(), person.library)
        script = shown.script
        cubes = [held.cube for held in accumulate(script.moves, Held.after, initial=script.start)]
        assert [cubes[end] for end in script.ends] == [after(solve, s.end) for s in shown.steps]
        assert all(first < second for first, second in pairwise([0, *script.times]))
        took = solve.turns[-1].ms - solve.turns[0].ms
        assert script.times[-1] - script.times[0] == pytest.approx(took, abs=350)


def test_an_imported_solve_plays_in_its_grip_with_its_scramble(person):
    solve = replace(next(made_up_solves(1)), state="", grip=None)
    detail = person.opens(solve).detail
    cube, frame = detail.stage.pose.held
    assert (cube, frame.up) == (Cube.of(solve.scramble), "D")
    assert solve.scramble in person.reads_moves()


def test_a_solve_that_fits_no_method_plays_in_its_grip(person):
    detail = person.opens(replace(FULL, grip=YELLOW_UP)).detail
    assert detail.stage.pose.held == Held(Cube.of("R U2"), YELLOW_UP)
    assert list(map(str, detail.player.moves)) == ["D2", "L'"]
    detail.player.seek(detail.player.duration)
    person.user.wait(lambda: detail.stage.pose.held.cube == SOLVED)


def test_one_solve(person):
    detail = person.opens(replace(FULL, recording=__file__)).detail
    assert (detail.title.text(), detail.caveat.isVisible()) == ("≈4.50+", True)
    assert detail.facts.text() == "2 moves · 0.8 TPS"
    assert "Top\t0.40\nU2\nSide\t2.10\nR'" in person.reads_moves()
    went = person.errands()
    person.chooses("Play its recording")
    person.clicks("Retry")
    person.user.wait(lambda: len(went) == 2)
    assert (type(went[0]), str(went[0].path), went[0].ms) == (PlayRecording, __file__, 6999)
    assert went[1] == Retry("R U2", Event.TWO_HANDED)
    person.chooses("Copy the alg.cubing.net link")
    person.user.read("Copied")
    assert QApplication.clipboard().text().startswith("https://alg.cubing.net/?setup=R_U2&alg=U2_")


def test_only_the_step_that_is_playing_has_its_count_and_its_pause(person):
    person.opens(FULL)
    person.presses("Right")
    assert "Top  1 move\t0.40\nU2\nSide\t2.10\nR'" in person.reads_moves()
    person.presses("Right")
    assert "Top\t0.40\nU2\nSide  1 move · pause 2.00\t2.10\nR'" in person.reads_moves()


def test_a_copy_has_the_scramble_the_steps_with_their_times_and_the_link(person):
    person.opens(FULL)
    person.clicks("Copy")
    person.user.read("Copied")
    text = QApplication.clipboard().text()
    assert "R U2 // scramble\n\nU2 // Top 0.40\nR' // Side 2.10\n\n// https://alpha.twi" in text
    assert SOLVED.after(parse(text).expand()) == SOLVED


@pytest.mark.parametrize("recording", ["", "gone.jsonl"])
def test_a_solve_with_no_recording_is_played_from_its_turns(person, recording):
    detail = person.opens(replace(FULL, recording=recording)).detail
    detail.controls.speed.choose(8)
    person.user.press("Space")
    person.user.wait(lambda: detail.stage.pose.held.cube == SOLVED)
    assert not detail.menu.actions()[0].isEnabled()


@pytest.mark.parametrize("scramble", ["R U", "", "(1,0)/ <b>"])
def test_a_time_alone_has_no_player_and_no_empty_list_of_steps(person, scramble):
    detail = person.opens(Solve(9000, scramble)).detail
    assert not (detail.controls.isVisible() or detail.steps.isVisible() or detail.bar.isVisible())
    assert person.user.sees(scramble or "Not recorded") and person.user.sees("Only its time")
    assert detail.retry.isEnabled() == (scramble == "R U")
    person.clicks("Copy")
    person.user.read("Copied")


def test_a_solve_with_a_gap_says_so_and_does_not_play(person, shared):
    (solve,) = timed_solves(shared, 1)
    detail = person.opens(replace(solve, has_gap=True)).detail
    assert "cannot be split" in person.reads_moves() and not detail.controls.isVisible()


def test_a_penalty_does_not_lose_the_place(person, shared):
    detail = person.opens(*timed_solves(shared, 1)).detail
    person.user.press("Shift+Right")
    place = detail.steps.lit
    person.presses("+")
    assert detail.title.text().endswith("+") and detail.steps.lit == place > 0


def test_a_case_can_be_drilled(person, shared):
    detail = person.opens(*timed_solves(shared, 1)).detail
    assert person.reads_moves().count("Drill") == 2
    went = person.errands()
    detail.steps.anchorClicked.emit(QUrl("drill:6"))
    assert Case.named(*went[0].cases).kind == "pll"


def test_an_overruled_method_is_kept(person, shared):
    methods = person.opens(*timed_solves(shared, 1)).detail.menu.findChild(QMenu)
    assert methods.actions()[0].text() == "Recognised: CFOP"
    person.chooses("Roux", methods)
    person.user.restart()
    methods = person.opens().detail.menu.findChild(QMenu)
    assert [each.text() for each in methods.actions() if each.isChecked()] == ["Roux"]
    assert "First block" in person.reads_moves()


def test_commutators_follow_the_users_letters(person, shared):
    detail = person.opens(*blind_attempts(shared, 1, solved=True)).detail
    detail.player.go_to(detail.shown.script.ends[0] + 1)
    assert "pause 0.19" in person.reads_moves() and " = [" in person.reads_moves()
    speffz = detail.shown.steps[0].letters
    person.user.go("Solve")
    person.user.app.settings.choose(letters=Options().letters.lower()[::-1])
    person.opens()
    mirrored = "".join(chr(ord("X") - ord(letter) + ord("A")) for letter in speffz)
    assert detail.bar.spans[0].titles[0].upper() == mirrored


def test_memo_and_execution_add_up_to_the_time(person, shared):
    (solve,) = blind_attempts(shared, 1, solved=True)
    person.opens(replace(solve, ms=61_550))
    assert person.user.sees("memo 20.00 · execution 41.55")
    assert sum("execution" in words for words in person.user.words()) == 1


def test_a_failure_is_told_and_shown(person, shared):
    (success,) = blind_attempts(shared, 1, solved=True)
    slip = len(success.turns) // 2
    solve = replace(success, turns=success.turns[:slip] + success.turns[slip + 1 :])
    detail = person.opens(solve).detail
    mistake = detail.shown.analysis.mistake
    assert person.user.sees(mistake.note) and detail.stage.marks.ringed
    person.clicks("Play")
    assert not detail.stage.marks.ringed
    person.clicks("Show the cube then")
    assert detail.stage.pose.held.cube == after(solve, mistake.turn)
    assert (detail.bar.current, detail.controls.play.text()) == (mistake.step, "Play")


def test_single_targets_show_their_setups_and_offer_no_drill(person):
    swap = "R U' R' U' R U R' F' R U R' U' R' F R"
    start, turns = solve_of(["[U R U': M2]", "M2", f"[F: {swap}]", f"[R2: {swap}]"])
    timed = tuple(TimedTurn(turn, 200 * at) for at, turn in enumerate(turns))
    solve = Solve(timed[-1].ms, turns=timed, state=start.facelets, event=Event.BLINDFOLD)
    person.user.app.settings.choose(
        edge_method=BlindMethod.M2, corner_method=BlindMethod.OLD_POCHMANN
    )
    text = person.opens(solve).detail.steps.toPlainText()
    assert "Edges J" in text and "\n[U R U': M2]\n" in text and "Corners C" in text
    assert "None" not in text and "Drill" not in text
