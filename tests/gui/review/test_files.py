import json
from threading import Event

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QPlainTextEdit

from gui.navigation import Page
from smartcube.storage.library import transfer
from tests.gui.review.person import FIVE
from tests.storage.library.helpers import CSTIMER, CUBEAST, stored


def test_an_import_into_an_empty_library_is_on_screen_with_what_was_skipped(person):
    person.opens()
    assert person.user.sees("No solves yet")
    person.clicks("Import solves…")
    person.names_file(CSTIMER)
    said = person.page.notice.text.text().splitlines()
    assert said[:2] == [
        "Imported 6 solves; 3 skipped.",
        "1 solve of “1”: Its scramble is for a 2×2×2.",
    ]
    assert "1.50" in person.reads() and person.user.sees("ao5 10.51")
    person.clicks("Show what was skipped")
    reasons = person.user.dialog().findChild(QPlainTextEdit).toPlainText()
    assert "session 1, solve 4: Its scramble is for a 2×2×2." in reasons


def test_an_import_is_shown_among_other_solves_and_leaves_the_session_in_use(person):
    view = person.opens(*FIVE)
    person.user.start_paused_demo()
    person.user.drop(CUBEAST)
    person.user.wait(lambda: view.detail.shown.id > 5)
    assert (view.detail.isVisible(), person.library.current_session().name) == (True, "My solves")


def test_solves_imported_in_the_terminal_are_on_screen(person):
    transfer.finish(transfer.import_file(person.library, CSTIMER))
    person.opens()
    assert len(person.reads()) == 5


def test_a_failed_import_is_explained(person, tmp_path):
    person.opens(*FIVE)
    person.user.drop(tmp_path / "gone.csv")
    person.user.read("Cannot read")
    person.user.drop(CSTIMER)
    person.user.read("Imported 6")


def test_a_cancelled_import_changes_nothing(person, monkeypatch):
    clicked, real = Event(), transfer.import_file
    monkeypatch.setattr(transfer, "import_file", lambda *given: clicked.wait(60) and real(*given))
    person.user.drop(CUBEAST)
    person.user.click("Cancel")
    clicked.set()
    person.waits()
    assert person.page.notice.text.text() == "Cancelled. Nothing was changed."
    assert stored(person.library) == []


def test_an_import_that_ends_while_the_page_is_hidden_still_has_its_report(person):
    person.user.drop(CSTIMER)
    person.user.app.go(Page.SOLVE)
    person.waits()
    person.opens()
    assert person.user.sees("3 skipped") and len(person.reads()) == 5


def test_importing_one_session(person):
    person.opens()
    person.chooses("Import one session of a file…")
    person.names_file(CSTIMER)
    QTest.keyClick(person.user.dialog().findChild(QComboBox), Qt.Key.Key_Down)
    person.user.click("OK", person.user.dialog())
    person.waits()
    assert [(solve.ms, solve.event) for solve in stored(person.library)] == [(61_000, "blindfold")]
    assert person.reads() == ["1:01.00"]


def test_export(person, tmp_path):
    person.opens(*FIVE)
    person.presses("Ctrl+E")
    person.names_file(tmp_path / "mine")
    assert len(json.loads((tmp_path / "mine.txt").read_text())["session1"]) == 5
    assert person.user.sees("from other timers")
