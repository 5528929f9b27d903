import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.panels.base import Controls, PanelContext
from gui.panels.clock import Clock
from smartcube.activities.attempt import Origin, Ready
from smartcube.activities.round import RoundScene
from smartcube.cube import SOLVED, Cube, parse
from smartcube.solves.solve import Solve, TimedTurn
from smartcube.storage.library import Library, LibraryError
from tests.gui.driving import User

SCRAMBLE = "R U F' D L B' U R' D F L' U' B R D' F' L U' B' R'"
UNDO = str(parse(SCRAMBLE).inverse()).split()


@pytest.fixture
def timer(user):
    user.click("A speedsolver")
    user.start_paused_demo()
    return user


def scramble(user, moves=SCRAMBLE):
    user.paste(moves)
    user.follow_guide()
    user.look()


def stored():
    with Library.open() as library:
        return [solve for _, solve in library.solves(library.ids(demo=True))]


def times(user):
    table = user.panel.results.times
    return [(table.item(at, 0).text(), table.item(at, 3).text()) for at in range(table.rowCount())]


def add(user, *seconds):
    for each in seconds:
        with user.saving():
            user.window.library.save(Solve(1000 * each, demo=True, date=each))


def test_the_scramble_is_shown_with_the_way_back_and_a_solve_joins_the_times(timer):
    timer.paste(SCRAMBLE)
    timer.type_moves("R U F' B")
    assert timer.panel.scramble.moves == SCRAMBLE.replace("R U F'", "B'")
    timer.follow_guide()
    timer.look()
    timer.type_moves(" ".join(UNDO[:-1]))
    timer.wait(timer.panel.plus_two.isVisible)
    timer.click("Stop here, with +2")
    timer.wait(lambda: times(timer))
    assert (times(timer)[0][0][-1], stored()[0].penalty) == ("+", "+2")


def test_esc_gives_up_with_a_dnf(timer):
    scramble(timer)
    timer.type_moves(" ".join(UNDO[:3]))
    timer.press("Esc")
    timer.wait(lambda: times(timer))
    assert (times(timer)[0][0], len(stored()[0].turns)) == ("DNF", 3)


def test_averages_a_best_and_the_buttons_for_the_last_solve(timer):
    add(timer, 11, 12, 13, 14)
    timer.window.library.save(Solve(10_000, demo=True, date=20))
    timer.wait(lambda: timer.sees("New best of this session: single 10.00"))
    assert [value.text() for _, value in timer.panel.results.figures] == ["12.00", "–", "10.00"]
    timer.click("+2")
    timer.wait(lambda: times(timer)[0][0] == "12.00+")
    timer.press("N")
    timer.wait(lambda: timer.panel.results.figures[0][1].text() == "13.00")
    timer.press("Backspace")
    timer.wait(lambda: len(times(timer)) == 4)
    timer.click("Undo delete")
    timer.wait(lambda: times(timer)[0][0] == "DNF")


def test_practice_is_marked_with_its_reason_and_can_be_made_to_count(timer):
    scramble(timer, "R U F")
    timer.type_moves("F' U' R'")
    timer.wait(lambda: timer.sees("it did not begin from a full scramble"))
    assert times(timer)[0][1] == "practice"
    timer.click("Make it count")
    timer.wait(lambda: times(timer)[0][1] == "")
    assert stored()[0].counts


def test_sessions_are_made_renamed_and_switched(timer):
    add(timer, 11)
    results = timer.panel.results
    for opener, name in (("New…", "<b>OH"), ("Rename…", "Left hand")):
        timer.click(opener)
        timer.dialog().edits[0].setText(name)
        timer.dialog().events.setCurrentIndex(1)
        timer.click("OK", timer.dialog())
        timer.wait(lambda name=name: results.sessions.currentText() == f"{name}  ·  one-handed")
    assert times(timer) == []
    QTest.keyClick(results.sessions, Qt.Key.Key_Up)
    timer.wait(lambda: times(timer) == [("11.00", "")])


def test_a_solve_that_cannot_be_saved_is_shown_and_saved_at_the_next_start(
    timer, monkeypatch, qtbot
):
    def refuse(*_):
        raise LibraryError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(Library, "open", refuse)
        scramble(timer, "R U F")
        timer.type_moves("F' U' R'")
        timer.wait(lambda: timer.sees("1 solve not saved yet"))
        assert (times(timer)[0][1], timer.sees("The disk is full")) == ("unsaved", True)
        timer.window.close()
    assert stored() == []
    User(qtbot).wait(stored)
    assert [solve.scramble for solve in stored()] == ["R U F"]


def test_inspection_warns_at_8_and_12_seconds(user, monkeypatch):
    beeps, now, shown = [], [0], []
    monkeypatch.setattr("gui.sound.beep", beeps.append)
    controls = Controls(print, print, user.window.library, print)
    clock = Clock(PanelContext(user.screen.cube, lambda: now[0], user.window.settings, controls), 1)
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


def test_an_imported_solve_with_timed_turns_is_replayed(user):
    turns = tuple(TimedTurn(move, 300 * at) for at, move in enumerate(UNDO))
    user.press("Ctrl+3")
    user.window.history.page.play_requested.emit(Solve(5730, SCRAMBLE, turns=turns))
    replay = user.window.replay.page
    user.wait(lambda: replay.is_open)
    user.press("Space")
    for ms, state in ((900, Cube.of(SCRAMBLE)), (1400, Cube.of(SCRAMBLE + " R B")), (9000, SOLVED)):
        replay.transport.scrubber.setValue(ms)
        assert replay.screen_view.view.cube == state
    assert replay.screen_view.panel.clock.text() == "5.73"


def test_a_solve_deleted_beside_the_timer_is_brought_back_in_history(timer):
    add(timer, 11, 12)
    timer.wait(lambda: len(times(timer)) == 2)
    timer.click("Delete")
    timer.wait(lambda: len(stored()) == 1)
    timer.press("Ctrl+3")
    history = timer.window.history.page
    history.bar.demo.click()
    timer.wait(history.table.undo.isVisible)
    timer.click("Undo", history)
    timer.press("Ctrl+1")
    timer.wait(lambda: len(times(timer)) == 2)


def test_a_key_changes_the_new_solve_even_before_it_is_listed(timer):
    add(timer, 11)
    timer.wait(lambda: times(timer))
    may_end = threading.Event()
    timer.window.library.query(lambda _: may_end.wait(60), print)
    add(timer, 12)
    timer.press("Del")
    may_end.set()
    timer.wait(lambda: timer.window.library.is_idle)
    assert [solve.ms for solve in stored()] == [11_000]


def test_a_comment_that_is_being_typed_is_saved_on_quitting(user):
    with user.saving():
        user.window.library.save(Solve(9000, date=1))
    user.press("Ctrl+3")
    history = user.window.history.page
    user.wait(lambda: history.table.current)
    history.tabs.setCurrentIndex(1)
    history.detail.comment.setFocus()
    QTest.keyClicks(history.detail.comment, "nice one")
    user.window.close()
    with Library.open() as library:
        assert library.get(1).comment == "nice one"
