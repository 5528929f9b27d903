from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLineEdit

from gui.widgets.forms import EventBox, Form
from smartcube.solves.solve import Event, Penalty, Solve
from tests.gui.history.person import FIVE
from tests.storage.library.helpers import CSTIMER, stored

LEFT_HAND = Solve(40_000, session="Left", event=Event.ONE_HANDED)


def test_it_opens_on_the_session_in_use_and_looking_does_not_switch(person, qtbot):
    page = person.opens(*FIVE, LEFT_HAND)
    assert (page.bar.sessions.currentText(), len(person.reads())) == ("My solves (5) · in use", 5)
    person.chooses(page.bar.sessions, Qt.Key.Key_End)
    assert (person.reads(), person.library.current_session().name) == (["40.00"], "My solves")
    with qtbot.waitSignal(person.service.changed):
        person.clicks(page.bar.use)
    assert (person.library.current_session().name, page.bar.use.isVisible()) == ("Left", False)


def test_a_new_solve_brings_back_the_session_in_use(person):
    page = person.opens(*FIVE, LEFT_HAND)
    person.chooses(page.bar.sessions, Qt.Key.Key_End)
    person.library.add(Solve(9000, date=1_800_000_000))
    page.refresh()
    person.waits()
    assert person.reads()[0] == "9.00"


def test_all_sessions_show_one_event_at_a_time(person):
    blind = [Solve(ms, event=Event.BLINDFOLD) for ms in (60_000, 70_000, 80_000)]
    failed = Solve(1, penalty=Penalty.DNF, event=Event.BLINDFOLD)
    page = person.opens(*FIVE, LEFT_HAND, failed, *blind)
    person.chooses(page.bar.sessions, Qt.Key.Key_Home)
    assert person.sees("Mean") == "12.00"
    person.chooses(page.bar.events, Qt.Key.Key_End)
    assert list(map(person.sees, ("Success", "Best", "mo3"))) == ["75%", "1:00.00", "1:10.00"]


def test_making_a_session(person, qtbot):
    page = person.opens(*FIVE)
    form = person.opens_form("New session…")
    assert not form.ok.isEnabled()
    qtbot.keyClicks(form.findChild(QLineEdit), "Left")
    qtbot.keyClick(form.findChild(EventBox), Qt.Key.Key_Down)
    person.clicks(form.ok)
    assert page.bar.sessions.currentText() == "Left (0) · one-handed · in use"
    assert page.empty.title.text() == "No solves in this session yet"


def test_renaming_a_session(person, qtbot):
    page = person.opens(*FIVE)
    form = person.opens_form("Rename this session…")
    qtbot.keyClicks(form.findChild(QLineEdit), "<b>Mornings")
    person.clicks(form.ok)
    assert page.bar.sessions.currentText() == "<b>Mornings (5) · in use"


def test_importing_one_session(person, qtbot):
    page = person.opens()
    person.opens_form("Import one session of a file…")
    person.names_file(CSTIMER)
    form = page.findChild(Form)
    qtbot.keyClick(form.findChild(QComboBox), Qt.Key.Key_Down)
    person.clicks(form.ok)
    assert [(solve.ms, solve.event) for solve in stored(person.library)] == [(61_000, "blindfold")]
    assert person.reads() == ["1:01.00"]
