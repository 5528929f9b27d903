import subprocess
import sys

import pytest

from smartcube.storage.library import Library, LibraryError
from smartcube.storage.progress import HintCount, Logbook
from smartcube.training.course import lessons, way_on
from smartcube.training.schedule import Review, reviewed

NOW = 1_800_000_000

PRACTISES_FOR_EVER = """
from itertools import count
from smartcube.storage.library import Library
from smartcube.storage.progress import Logbook
from smartcube.training.schedule import Review
progress = Logbook(Library.open().database)
progress.pass_exercise("pieces", 0, 1.0, 2)
progress.add_coached_solve(2.0, 7, 10)
for date in count(1):
    progress.add_review(Review("pll T", date, 500, 1500))
    print(date, flush=True)
"""


@pytest.fixture
def library():
    with Library.open() as library:
        yield library


def test_the_course_goes_on_from_where_it_was_left(library):
    first, second, *_ = lessons()
    for task in range(len(first.tasks)):
        Logbook(library.database).pass_exercise(first.name, task, NOW, hints=0)
    with Library.open() as again:
        assert way_on(Logbook(again.database).passed()) == (second.name, 0)


def test_a_stored_card_is_scheduled_just_as_one_in_memory(library):
    progress, cards = Logbook(library.database), {}
    reviews = [Review("oll 27", NOW + day * 86_400, 700, 1200, failed=day == 3) for day in range(6)]
    for review in reviews:
        cards["oll 27"] = reviewed(review, cards)
        assert progress.add_review(review) == cards["oll 27"]
        assert progress.cards() == cards
    assert progress.reviews("oll 27") == reviews


def test_the_best_time_is_of_the_reviews_that_did_not_fail(library):
    logbook = Logbook(library.database)
    for ms, failed in (1500, False), (900, True), (1200, False):
        logbook.add_review(Review("pll T", NOW, 500, ms, failed=failed))
    Logbook(library.database, demo=True).add_review(Review("pll T", NOW, 1, 1))
    assert logbook.best_times() == {"pll T": 1700}


def test_the_demos_progress_is_not_the_users(library):
    demo, user = Logbook(library.database, demo=True), Logbook(library.database)
    own = user.add_review(Review("pll T", NOW, 500, 1500))
    demo.pass_exercise("pieces", 0, NOW, 1)
    demo.add_coached_solve(NOW, 12, 10)
    demo.add_review(Review("pll T", NOW, 9000, 9000, failed=True))
    assert (user.passed(), user.coached_solves(), user.cards()) == ({}, [], {"pll T": own})
    assert len(user.reviews("pll T")) == 1
    assert (demo.passed(), demo.coached_solves()) == ({("pieces", 0): NOW}, [(NOW, 12, 10)])


def test_progress_survives_being_killed():
    command = [sys.executable, "-c", PRACTISES_FOR_EVER]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        told = [int(child.stdout.readline()) for _ in range(10)]
        child.kill()
    with Library.open() as library:
        progress = Logbook(library.database)
        assert progress.passed() == {("pieces", 0): 1.0}
        assert progress.coached_solves() == [HintCount(2.0, 7, 10)]
        dates = [review.date for review in progress.reviews("pll T")]
        assert dates[:10] == told
        assert progress.cards()["pll T"].reviewed == dates[-1]


def test_a_damaged_card_is_reported(library):
    progress = Logbook(library.database)
    progress.add_review(Review("pll T", NOW, 500, 1500))
    with library.database.writing() as connection:
        connection.execute("UPDATE cards SET times_ms = '[1,'")
    with pytest.raises(LibraryError, match="damaged"):
        progress.cards()
