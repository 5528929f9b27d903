from PySide6.QtWidgets import QMenu

from gui.navigation import ShowSolve
from smartcube.solves.solve import Event, Solve
from smartcube.storage.library import edits
from tests.gui.review.person import FIVE

LEFT_HAND = Solve(40_000, date=1_600_000_000, session="Left", event=Event.ONE_HANDED)
BLIND = [Solve(ms, date=1_750_000_000 + ms, event=Event.BLINDFOLD) for ms in (60_000, 70_000)]


def test_it_lists_the_session_in_use(person):
    view = person.opens(*FIVE, LEFT_HAND)
    assert (view.sessions.button.text(), len(person.reads())) == ("My solves", 5)
    person.chooses("Left (1) · one-handed", view.sessions.menu)
    assert person.reads() == ["40.00"]
    person.user.app.library.edit(edits.make_session, "New", Event.TWO_HANDED, False)
    person.user.read("No solves in this session yet")


def test_after_two_blindfold_attempts_it_opens_on_them(person):
    person.opens(*FIVE, *BLIND)
    assert person.reads() == ["1:10.00", "1:00.00"]
    person.chooses("Two-handed")
    assert len(person.reads()) == 5


def test_all_sessions_show_one_event_at_a_time_and_switch_nothing(person):
    person.opens(*FIVE, LEFT_HAND)
    person.chooses("List all sessions")
    assert len(person.reads()) == 5
    person.chooses("One-handed")
    assert (person.reads(), person.library.current_session().name) == (["40.00"], "My solves")
    person.finishes(Solve(9000, date=1_800_000_000))
    assert (person.reads()[0], person.user.buttons("All sessions")) == ("9.00", [])


def test_any_solve_is_opened_from_anywhere(person):
    ids = [person.library.add(solve) for solve in (*FIVE, *BLIND, LEFT_HAND)]
    for at, result, session in (
        (1, "10.00", "My solves"),
        (7, "40.00", "Left"),
        (5, "1:00.00", "My solves"),
    ):
        person.user.go("Solve")
        person.user.app.go(ShowSolve(ids[at]))
        person.waits()
        assert person.page.solves.detail.title.text() == result
        assert person.library.current_session().name == session


def test_a_solve_is_moved_to_another_session_and_back(person):
    view = person.opens(*FIVE, Solve(9000, session="R&D"))
    (entry,) = view.list.menu.findChild(QMenu).actions()
    assert entry.text() == "R&&D (1)"
    entry.trigger()
    person.waits()
    assert len(person.reads()) == 4
    person.clicks("Undo")
    assert len(person.reads()) == 5
