"""Saying why a blindfold attempt failed, and the totals of that."""

from collections import Counter

from msgspec.structs import replace
from PySide6.QtTest import QTest

from gui.commands import SOLVES, Command
from gui.panels.demo_bar import KEYS
from smartcube.solves.solve import Cause, Event, Penalty, Solve
from smartcube.storage.library import edits
from tests.gui.review.person import FIVE
from tests.tour.progress import open_progress, settled
from tests.tour.samples import add_solves

SOLVED = Solve(60_000, "R", 1e9, event=Event.BLINDFOLD)
FAILED = replace(SOLVED, penalty=Penalty.DNF)
HINT = "Mark each DNF as memo, tracing or hands"


def chosen(detail):
    return [cause for cause, it in detail.cause.causes.buttons.items() if it.isChecked()]


def totals(view):
    return {line.name: line.cells["DNFs"].text for line in view.causes.lines}


def test_a_cause_is_set_changed_cleared_and_undone(person):
    detail = person.opens(FAILED).detail
    assert chosen(detail) == []
    for act, what, cause in (
        (person.presses, "6", Cause.MEMO),
        (person.presses, "7", Cause.TRACING),
        (person.presses, "7", None),
        (person.clicks, "It was my hands", Cause.HANDS),
        (person.clicks, "hands", None),
        (person.presses, "Ctrl+Z", Cause.HANDS),
    ):
        act(what)
        assert person.library.get(*person.ids).cause is cause
        assert chosen(detail) == ([cause] if cause else [])
    assert detail.cause.causes.buttons[Cause.HANDS].toolTip().endswith("(8)")


def test_only_a_blindfold_dnf_is_asked_for_one(person):
    detail = person.opens(replace(FIVE[0], date=1e8, penalty=Penalty.DNF), SOLVED).detail
    person.presses("6")
    assert not detail.cause.isVisible() and person.library.get(person.ids[1]).cause is None
    person.presses("N")
    assert detail.cause.isVisible()
    person.chooses("Two-handed")
    assert detail.title.text() == "DNF(12.00)" and not detail.cause.isVisible()


def test_a_digit_in_a_comment_is_no_cause(person):
    detail = person.opens(FAILED).detail
    detail.comment.setFocus()
    QTest.keyClicks(detail.comment, "6 algs")
    person.presses("Return")
    solve = person.library.get(*person.ids)
    assert (solve.comment, solve.cause) == ("6 algs", None)


def test_no_key_for_a_solve_has_a_second_meaning():
    keys = Counter(key for command in Command for key in command.value.keys)
    keys.update("".join(KEYS.values()))
    for_solves = [key for it in Command if it.value.place == SOLVES for key in it.value.keys]
    assert {keys[key] for key in for_solves} == {1}


def test_blindfold_is_sorted_by_its_own_averages(person):
    view = person.opens(*(replace(solve, event=Event.BLINDFOLD) for solve in FIVE))
    assert view.detail.standing.text() == "Solve 5 · mo3 12.67 · ao5 12.00"
    person.chooses("Best mo3 first")
    assert person.reads("aside")[0] == "mo3 11.67"
    person.chooses("Best ao5 first")
    assert person.reads("aside")[0] == "ao5 12.00"


def test_progress_says_how_to_give_a_cause_and_then_totals_them(user):
    ids = add_solves([SOLVED, FAILED, FAILED, FAILED, replace(FAILED, counts=False)])
    view = open_progress(user)
    assert user.sees(HINT) and not view.causes.isVisible()
    user.app.library.edit(edits.toggle_cause, ids[2:], Cause.HANDS)
    settled(user)
    assert view.causes.isVisible() and not user.sees(HINT)
    assert totals(view) == {"memo": "0", "tracing": "0", "hands": "2", "not said": "1"}
    user.app.library.edit(edits.toggle_cause, ids[1:2], Cause.MEMO)
    settled(user)
    assert totals(view) == {"memo": "1", "tracing": "0", "hands": "2"}


def test_progress_has_no_word_of_causes_for_another_event(user):
    add_solves([replace(FAILED, cause=Cause.MEMO), replace(FIVE[0], penalty=Penalty.DNF)])
    view = open_progress(user)
    assert not view.causes.isVisible() and not user.sees(HINT)
    user.choose("Blindfold", view.filters.events.menu())
    settled(user)
    assert view.causes.isVisible() and view.figures.tiles["ao5"].note.text() == "4 to go"
