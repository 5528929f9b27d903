import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.navigation import Page, Retry, ShowSolve
from gui.pages.timer import stopwatch
from gui.panels.base import PanelContext
from gui.panels.clock import Clock
from gui.panels.screen import SessionDisplay
from gui.widgets.stage import Stage
from smartcube.activities.attempt import Origin, Ready
from smartcube.activities.blindfold import BlindfoldScene
from smartcube.activities.round import RoundScene
from smartcube.activities.timed import TimedScene
from smartcube.cube import SOLVED, Cube, parse
from smartcube.session.view import View
from smartcube.solves.solve import Event, Penalty, Solve, TimedTurn
from smartcube.solves.text import format_result, format_time
from smartcube.storage.files import recordings_folder
from smartcube.storage.library import Library, LibraryError
from tests.gui.test_coach import assert_replays
from tests.tour.checks import faults_of
from tests.tour.timer import SCRAMBLE, fail_blindfold, paste_by_hand, scramble, space

UNDO = str(parse(SCRAMBLE).inverse()).split()


@pytest.fixture
def timer(user):
    user.go("Timer")
    user.start_paused_demo()
    return user


@pytest.fixture
def blind(timer):
    timer.click("Blindfold")
    timer.wait(lambda: isinstance(timer.view.scene, BlindfoldScene) and timer.view.guide)
    return timer


@pytest.fixture
def by_hand(user, monkeypatch):
    """With no cube, and a clock that only the test moves."""
    user.ms = 0
    monkeypatch.setattr(stopwatch, "now_ms", lambda: user.ms)
    user.go("Timer")
    paste_by_hand(user, SCRAMBLE)
    return user


@pytest.fixture(autouse=True)
def beeps(monkeypatch):
    heard = []
    monkeypatch.setattr("gui.sound.beep", lambda times=1: heard.append(times))
    return heard


def stored(demo=True):
    with Library.open() as library:
        return [solve for _, solve in library.solves(library.ids(demo=demo))]


def times(user):
    listed = user.page.results.times
    return [(format_result(each.solve), listed.note(each)) for each in listed.entries]


def figures(user):
    return {each.name.text(): each.value.text() for each in user.page.results.figures}


def add(user, *seconds):
    for each in seconds:
        with user.saving():
            user.app.library.save(Solve(1000 * each, "R U", demo=True, date=each))


def begin_solve(user, moves):
    user.look()
    user.type_moves(" ".join(moves))


def errands(user):
    """From now on they are only noted, so that no other page is needed."""
    sent = []
    user.app.go = sent.append
    return sent


def hold(user, ms):
    space(user, True)
    user.ms += ms
    space(user, False)


def stop(user, ms, key="Space"):
    user.ms += ms
    with user.saving():
        user.press(key)
        user.press("Backspace")  # A slap may hit more than one key.
    user.ms += stopwatch.SLAP_MS
    return stored(demo=False)[-1]


def test_the_scramble_is_shown_with_the_way_back(timer):
    timer.paste(SCRAMBLE)
    timer.type_moves("R U F' B")
    assert timer.panel.face.scramble.moves == SCRAMBLE.replace("R U F'", "B'")


@pytest.mark.parametrize("is_by_key", [True, False])
def test_the_plus_two_on_offer_goes_to_this_solve_and_not_the_last(timer, is_by_key):
    add(timer, 11)
    scramble(timer)
    begin_solve(timer, UNDO[:-1])
    timer.wait(lambda: timer.buttons("Stop here, with +2"))
    timer.wait(lambda: not faults_of(timer.window))  # Such as two meanings of the key.
    timer.press("+") if is_by_key else timer.click("Stop here, with +2")
    timer.wait(lambda: len(times(timer)) == 2)
    assert (times(timer)[0][0][-1], [it.penalty for it in stored()]) == ("+", ["none", "+2"])


def test_esc_gives_up_with_a_dnf_that_shows_its_time_and_cause(timer):
    scramble(timer)
    begin_solve(timer, UNDO[:3])
    timer.press("Esc")
    timer.wait(lambda: times(timer))
    result, face = times(timer)[0][0], timer.panel.face
    assert (result[:4], face.clock.text(), len(stored()[0].turns)) == ("DNF(", "DNF", 3)
    assert face.caption.text().startswith(f"{result[4:-1]} · the cube was not solved")


def test_space_restarts_inspection(timer):
    scramble(timer)
    began = timer.view.scene.phase.inspected_ms
    assert timer.buttons("Restart inspection (Space)") and not timer.sees("Ready")
    timer.press("Space")
    timer.wait(lambda: timer.view.scene.phase.inspected_ms > began)
    assert not timer.live.is_playing


def test_averages_a_best_and_the_buttons_for_the_last_solve(timer):
    add(timer, 11, 12, 13, 14)
    timer.app.library.save(Solve(10_000, demo=True, date=20))
    timer.read("New best of this session: single 10.00")
    assert figures(timer) == {"ao5": "12.00", "ao12": "–", "best": "10.00"}
    timer.click("+2")
    timer.wait(lambda: times(timer)[0][0] == timer.panel.face.clock.text() == "12.00+")
    timer.press("N")
    timer.wait(lambda: figures(timer)["ao5"] == "13.00")
    timer.press("Backspace")
    timer.wait(lambda: len(times(timer)) == 4)
    timer.click("Undo")
    timer.wait(lambda: times(timer)[0][0] == "DNF(10.00)")
    timer.press("Ctrl+Z")
    timer.wait(lambda: times(timer)[0][0] == "12.00+")


def test_the_current_average_is_copied_with_its_scrambles(timer):
    add(timer, 9, 11, 12, 13, 14, 18)
    timer.wait(lambda: len(times(timer)) == 6)
    timer.choose("Copy the ao5")
    timer.read("Copied the ao5")
    lines = QApplication.clipboard().text().splitlines()
    assert (lines[:3], len(lines)) == (["ao5: 13.00", "1. (11.00)   R U", "2. 12.00   R U"], 6)


def test_any_time_opens_its_solve_by_mouse_or_by_keys(timer):
    add(timer, 11, 12, 13)
    timer.wait(lambda: len(times(timer)) == 3)
    sent, listed = errands(timer), timer.page.results.times
    at = listed.visualItemRect(listed.item(2)).center()
    QTest.mouseClick(listed.viewport(), Qt.MouseButton.LeftButton, pos=at)
    for key in Qt.Key.Key_Up, Qt.Key.Key_Return:
        QTest.keyClick(listed, key)
    QTest.keyClick(timer.page.last.review, Qt.Key.Key_Return)
    assert sent == [ShowSolve(1), ShowSolve(2), ShowSolve(3)]


def test_practice_is_marked_with_its_reason_and_can_be_made_to_count(timer):
    scramble(timer, "R U F")
    begin_solve(timer, ["F' U' R'"])
    timer.wait(lambda: times(timer) and timer.sees("it did not begin from a full scramble"))
    assert times(timer)[0][1] == "practice"
    timer.click("Make it count")
    timer.wait(lambda: times(timer)[0][1] != "practice")
    assert stored()[0].counts


def test_sessions_are_made_renamed_switched_merged_and_deleted(timer):
    add(timer, 11)
    pill = timer.page.sessions
    timer.wait(lambda: pill.button.text() == "The demo’s solves")
    for opener, name in (("New session…", "<b>O&H"), ("Rename it…", "Left hand")):
        timer.choose(opener)
        timer.dialog().edits[0].setText(name)
        timer.dialog().events.setCurrentIndex(1)
        timer.click("OK", timer.dialog())
        timer.wait(lambda name=name: pill.button.text() == name.replace("&", "&&"))
    timer.wait(lambda: timer.page.events.value is Event.ONE_HANDED)
    assert times(timer) == []
    timer.choose("My solves (1)", pill.menu)
    timer.wait(
        lambda: times(timer) == [("11.00", "")] and pill.button.text() == "The demo’s solves"
    )

    merge = next(entry.menu() for entry in pill.menu.actions() if entry.menu())
    timer.choose("Left hand (0) · one-handed", merge)
    timer.wait(lambda: pill.button.text() == "Left hand")
    timer.choose("Delete it…")
    timer.click("Delete the session", timer.dialog())
    timer.wait(lambda: not stored() and timer.sees("Deleted “Left hand” and its 1 solve."))
    timer.click("Undo")
    timer.wait(lambda: stored() and pill.button.text() == "Left hand")


def test_a_solve_that_cannot_be_saved_is_shown_and_saved_at_the_next_start(timer, monkeypatch):
    def refuse(*_):
        raise LibraryError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(Library, "open", refuse)
        scramble(timer, "R U F")
        begin_solve(timer, ["F' U' R'"])
        timer.wait(lambda: timer.sees("1 solve not saved yet") and times(timer))
        assert (times(timer)[0][1], timer.sees("The disk is full")) == ("unsaved", True)
        timer.close()
    assert stored() == []
    timer.restart()
    timer.wait(stored)
    assert [solve.scramble for solve in stored()] == ["R U F"]


def test_inspection_warns_at_8_and_12_seconds(user, beeps):
    now, shown = [0], []
    clock = Clock(PanelContext(user.app, Stage(), lambda: now[0], True), 20)
    clock.show_round(RoundScene(phase=Ready(Origin.OFFER, "", 0, 0, inspected_ms=0)), None)
    for now[0] in (7900, 8000, 9000, 12_000, 15_000, 17_000):
        clock.show_time()
        shown.append((clock.text(), clock.property("role"), len(beeps)))
    assert shown == [
        ("8", "good", 0),
        ("7", "warning", 1),
        ("6", "warning", 1),
        ("3", "error", 2),
        ("+2", "error", 2),
        ("DNF", "error", 2),
    ]


def test_a_solve_deleted_on_the_timer_is_brought_back_in_review(timer):
    add(timer, 11, 12)
    timer.wait(lambda: len(times(timer)) == 2)
    timer.press("Del")
    timer.wait(lambda: len(stored()) == 1)
    timer.go("Review")
    timer.press("Ctrl+Z")
    timer.go("Timer")
    timer.wait(lambda: len(stored()) == len(times(timer)) == 2)


def test_a_comment_that_is_being_typed_is_saved_on_quitting(user):
    with user.saving():
        user.app.library.save(Solve(9000, date=1))
    user.app.go(ShowSolve(1))
    user.read("9.00")
    comment = user.page.solves.detail.comment
    comment.setFocus()
    QTest.keyClicks(comment, "nice one")
    user.close()
    assert stored(demo=False)[0].comment == "nice one"


def test_a_key_changes_the_new_solve_even_before_it_is_listed(timer):
    add(timer, 11)
    timer.wait(lambda: times(timer))
    may_end = threading.Event()
    timer.app.library.query(lambda _: may_end.wait(60), print)
    add(timer, 12)
    timer.press("Del")
    may_end.set()
    timer.wait(lambda: timer.app.library.is_idle)
    assert [solve.ms for solve in stored()] == [11_000]


@pytest.mark.parametrize("is_blindfold", [False, True])
def test_a_retry_offers_its_scramble_from_another_page(user, is_blindfold):
    user.app.settings.choose(is_blindfold=is_blindfold)
    user.start_paused_demo()
    user.app.go(Retry(SCRAMBLE))
    user.wait(lambda: user.view.scene.scramble == SCRAMBLE)
    assert isinstance(user.view.scene, BlindfoldScene if is_blindfold else TimedScene)


def test_a_solve_under_way_elsewhere_is_ended_only_on_request(user):
    user.click("Watch the demo")
    user.wait(lambda: user.view.guide)
    user.go("Timer")
    user.read("The cube is in use on Solve")
    user.click("Time my solves")
    user.wait(lambda: isinstance(user.view.scene, TimedScene) and user.live.page is Page.TIMER)


def test_a_replay_shows_the_result_in_a_narrow_column(user):
    display = SessionDisplay(user.app, lambda: 0)
    display.panels.setParent(user.window)
    display.panels.setGeometry(0, 0, 300, 400)
    display.panels.show()
    turns = (TimedTurn("R", 5500),)
    solve = Solve(28_930, "U", penalty=Penalty.DNF, turns=turns, memo_ms=5500)
    for scene in TimedScene(scramble=SCRAMBLE), BlindfoldScene(result=solve):
        display.show_view([], View(cube=SOLVED, scene=scene, last_solve=solve))
        user.read("28.93 · memo 5.50 · execution 23.43 · the cube was not solved")
        user.wait(lambda: not faults_of(user.window))


def test_with_no_smart_cube_space_inspects_starts_and_stops(by_hand):
    face = by_hand.page.by_hand.face
    hold(by_hand, 50)
    assert face.clock.text() == "15"
    hold(by_hand, stopwatch.HOLD_MS - 1)
    assert by_hand.sees("Hold Space, and let go to start")
    hold(by_hand, stopwatch.HOLD_MS)
    solve = stop(by_hand, 12_345)
    assert (solve.ms, solve.scramble, solve.counts) == (12_345, SCRAMBLE, True)
    assert (solve.penalty, solve.state) == ("none", Cube.of(SCRAMBLE).facelets)
    by_hand.wait(lambda: times(by_hand) and face.scramble.moves not in ("", SCRAMBLE))
    assert face.clock.text() == "12.34"


def test_a_held_space_that_repeats_unannounced_saves_no_solve(by_hand):
    hold(by_hand, 50)
    for ms in 600, 40, 40:  # Each repeat is a release and a press.
        hold(by_hand, ms)
    assert stop(by_hand, 12_345).ms == 12_345
    assert len(stored(demo=False)) == 1


def test_the_demo_asks_for_a_scramble_when_it_is_handed_a_cube_that_it_cannot_solve(timer):
    timer.type_moves("R U F' D2 L B R2 U' F D")
    timer.wait(lambda: timer.phase == "ready")
    timer.live.play(True)
    timer.wait(lambda: timer.phase == "scrambling" and timer.view.scene.scramble)


@pytest.mark.parametrize(("ms", "result"), [(15_000, "11.00+"), (17_000, "DNF(9.00)")])
def test_late_inspection_by_hand_is_penalised(by_hand, ms, result):
    hold(by_hand, 0)
    hold(by_hand, ms)
    assert format_result(stop(by_hand, 9000)) == result
    assert by_hand.sees("9.00 · inspection ran over 17 s") == ("DNF" in result)


def test_the_key_that_stops_the_clock_does_nothing_else_and_esc_gives_up(by_hand):
    hold(by_hand, 0)
    by_hand.press("Esc")
    assert by_hand.sees("Space starts inspection")
    by_hand.app.settings.choose(inspection=False)
    for key in "Space", "N", "Del", "Esc":
        hold(by_hand, 500)
        stop(by_hand, 9000, key)
    by_hand.wait(lambda: by_hand.app.library.is_idle)
    assert [solve.penalty for solve in stored(demo=False)] == ["none", "none", "none", "DNF"]


def test_each_event_is_timed_by_hand_and_has_its_own_times(by_hand):
    for title, event, inspects in (
        ("One-handed", Event.ONE_HANDED, True),
        ("Blindfold", Event.BLINDFOLD, False),
        ("Two-handed", Event.TWO_HANDED, True),
    ):
        by_hand.click(title)
        by_hand.wait(lambda: by_hand.app.library.is_idle)
        assert (by_hand.page.events.value, times(by_hand)) == (event, [])
        for _ in range(1 + inspects):
            hold(by_hand, 500)
        assert stop(by_hand, 9000).event is event
        by_hand.wait(lambda: len(times(by_hand)) == 1)


def test_the_clock_by_hand_outlasts_a_look_at_another_page_and_a_retry_is_offered(by_hand):
    hold(by_hand, 0)
    hold(by_hand, 500)
    by_hand.press("Ctrl+1")
    by_hand.press("Space")
    by_hand.press("Ctrl+3")
    assert stop(by_hand, 9000).ms == 9000
    by_hand.app.go(Retry("R U"))
    by_hand.wait(lambda: by_hand.page.by_hand.scramble == "R U")
    hold(by_hand, 0)
    hold(by_hand, 500)
    assert stop(by_hand, 900).reason == "short-scramble"


def test_a_failed_blindfold_attempt_hides_the_cube_and_leads_to_its_drill(blind, beeps):
    def is_hidden():
        assert blind.stage.picture is None and not blind.buttons("+2")

    scramble(blind)
    is_hidden()
    blind.press("Space")
    blind.read("Memo. Your first turn")
    assert blind.stage.picture and not blind.live.is_playing
    right = fail_blindfold(blind, is_hidden)
    memo, label = blind.page.steps.memo, right.steps[1].label
    told = f"You made {label[::-1]}, the inverse of {label}."
    blind.wait(lambda: memo.tiles and blind.sees(told) and blind.sees("0%"))
    assert [tile.property("judged") for tile in memo.tiles[:3]] == ["right", "wrong", "later"]
    assert memo.tiles[0].accessibleName() == f"{right.steps[0].label}, right"
    (solve,) = stored()
    halves = map(format_time, (solve.memo_ms, solve.ms - solve.memo_ms))
    halves = "memo {} · execution {}".format(*halves)
    assert blind.sees(halves)
    blind.press("Del")
    blind.wait(lambda: not blind.sees("0%") and not blind.sees(told))
    blind.click("Undo")
    blind.wait(lambda: blind.sees("0%") and blind.sees(told) and blind.sees("from here"))
    scene, ended_ms = blind.view.scene, blind.live.now()
    blind.click("Review", blind.page)
    blind.wait(lambda: blind.sees(halves) and blind.buttons("Show the cube then"))
    blind.go("Timer")
    blind.click(f"Drill {right.steps[1].label}")
    blind.wait(lambda: getattr(blind.view.scene, "attempt", None))
    assert (blind.view.scene.attempt.drill.label, beeps) == (label, [1])
    blind.live.stop()
    assert_replays(blind, next(recordings_folder().glob("*.jsonl*")), scene, ended_ms)


def test_one_key_says_why_an_attempt_failed_and_the_list_shows_it(blind):
    scramble(blind)
    blind.press("Space")
    right = fail_blindfold(blind, inverted=None, steps=2)
    blind.read("Right so far. You stopped before")
    tiles = blind.page.steps.memo.tiles
    assert [tile.property("judged") for tile in tiles[:3]] == ["right", "right", "left-out"]
    assert tiles[2].accessibleName().startswith(right.steps[2].label[0])
    times = blind.page.results.times
    blind.wait(lambda: times.entries and times.entries[0].solve_id)
    for key, cause in ("7", "tracing"), ("6", "memo"), ("6", None):
        blind.press(key)
        blind.wait(lambda cause=cause: times.entries[0].solve.cause == cause)
        assert stored()[0].cause == cause and (not cause or times.note(times.entries[0]) == cause)


def test_blindfold_figures_are_the_success_rate_the_ao5_and_the_best(blind):
    names = lambda: [figure.name.text() for figure in blind.page.results.figures]  # noqa: E731
    blind.wait(lambda: "success" in names())
    assert names() == ["success", "ao5", "best"]


def test_space_after_a_wrong_blindfold_scramble_says_that_it_is_practice(blind):
    blind.paste(SCRAMBLE)
    blind.type_moves("R U F' B")
    blind.press("Space")
    blind.read("Not the scramble on offer, so this is practice. Memo.")


def test_blindfold_scrambles_one_kind_of_piece_and_is_left_by_the_event(blind):
    blind.choose("Corners only")
    blind.wait(lambda: blind.view.guide and blind.view.guide.plan.goal.edges == SOLVED.edges)
    blind.click("Two-handed")
    blind.wait(lambda: isinstance(blind.view.scene, TimedScene))


def test_the_event_cannot_change_under_a_running_clock_and_a_retry_brings_its_own(by_hand):
    for _ in range(2):
        hold(by_hand, 500)
    assert not (by_hand.page.events.isEnabled() or by_hand.page.sessions.isEnabled())
    stop(by_hand, 9000)
    by_hand.app.go(Retry("R U", Event.BLINDFOLD))
    by_hand.wait(lambda: by_hand.page.by_hand.scramble == "R U")
    by_hand.wait(lambda: by_hand.page.events.value is Event.BLINDFOLD)
