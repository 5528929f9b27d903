"""The data folder in `37f89e1/` was written by that release, and is never made again.

Its recording goes through every activity. The values here are those that the release showed.
"""

import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from gui.navigation import Page
from gui.settings import SettingsStore
from smartcube.activities.base import ExercisePassed, Finished
from smartcube.analysis.result import Method
from smartcube.cube import Frame
from smartcube.session.timeline import Timeline
from smartcube.solver.plan import Options, Style
from smartcube.storage.analyses import Analyses
from smartcube.storage.library import Library, UnsavedSolves
from smartcube.storage.progress import Logbook
from smartcube.storage.recording import read_inputs
from smartcube.storage.sheets import own_algorithms
from smartcube.training.course import lesson_named
from smartcube.training.schedule import Card, Review
from tests.rig import replayed

FROZEN = Path(__file__).with_name("37f89e1")
DATE, DAY = 1_798_000_000, 86_400
TABLES = "solves", "sessions", "own_algorithms", "exercises", "coached_solves", "cards", "reviews"


@pytest.fixture
def library(home):
    shutil.copytree(FROZEN, home)
    with Library.open() as library:
        yield library


@pytest.fixture(scope="module")
def messages():
    return read_inputs(FROZEN / "recordings" / "every-activity.jsonl.gz", pytest.fail)


@pytest.fixture(scope="module")
def timeline(messages):
    return Timeline(messages)


def solves_in(messages):
    return [message.solve for _, message in messages if isinstance(message, Finished)]


def test_the_recording_has_its_turns_solves_and_marks(messages, timeline):
    report = replayed(messages)
    assert report["final"] == "LFUUUBUFFUULURFRRRLRRFFRFDDDRBDDBRDBDLBLLLFLLFUBDBBUBD"
    assert len(report["moves"]) == 457
    assert [(s["ms"], s["penalty"], s["counts"]) for s in report["solves"]] == [
        (2834, "+2", True),
        (3196, "none", False),
        (7863, "none", False),
        (12_988, "DNF", True),
    ]
    marks = Counter(mark.kind for mark in timeline.marks)
    assert marks == {"step done": 13, "solve started": 5, "solved": 4}


def test_the_recording_shows_its_plans_exercise_debrief_and_drills(timeline):
    def scene(ms):
        return timeline.seek(ms)[1].scene

    assert str(scene(25_214).guide.step.alg) == "F'"
    assert str(scene(41_848).guide.step.alg) == "R U"
    assert scene(41_219).coaching.hints_used == 1
    assert (scene(62_000).debrief.case, scene(62_000).debrief.letters) == ("UF DR FD", "VK")
    assert (scene(67_700).attempt.exercise.lesson, scene(67_700).attempt.done) == (
        "insertion",
        True,
    )
    assert [(made.drill.label, made.result.failed) for made in scene(81_000).finished] == [
        ("AB", False),
        ("Flip C A", False),
        ("PLL T", False),
        ("OLL 27", True),
        ("Parity C B C B", False),
    ]


def test_the_library_has_its_solves_and_sessions(library, messages):
    *recorded, typed = (solve for _, solve in library.solves(library.ids()))
    facts = [(s.ms, s.penalty, s.reason, s.turns, s.steps, s.memo_ms) for s in recorded]
    assert facts == [
        (s.ms, s.penalty, s.reason, s.turns, s.steps, s.memo_ms) for s in solves_in(messages)
    ]
    assert all(Path(solve.recording).is_file() for solve in recorded)
    assert (typed.result, typed.comment, typed.reason) == (25_430, "nice", "chosen")
    assert [(s.name, s.event, s.in_use, n) for s, n in library.sessions().items()] == [
        ("My solves", "two-handed", False, 4),
        ("Lefty", "one-handed", True, 1),
    ]
    assert [library.get(each).ms for each in library.ids(demo=True)] == [9000]
    assert Analyses(library).chosen_method(1) is Method.ROUX


def test_a_solve_that_waited_is_saved(library):
    (solve_id,) = UnsavedSolves().retry()
    assert (library.get(solve_id).result, library.get(solve_id).scramble) == (14_340, "F2 D")


def test_own_algorithms_keep_their_spelling(library):
    sheet = Options(Style.THREE_STYLE).sheet(own_algorithms(library))
    assert {each.written for each in sheet.own.values()} == {
        "[R U R', D]",
        "[U': [R' B R, S]]",
        "[R2': [U, R D' R']]",
        "[R U R' U' R U R' U', D]",
    }


def test_passed_exercises_and_drill_schedules_are_kept(library):
    logbook = Logbook(library.database)
    assert set(logbook.passed()) == {("insertion", 0)}
    assert len(lesson_named("first-cycle").unpassed(logbook.passed())) == 2
    assert len(lesson_named("inserting").unpassed(logbook.passed())) == 2
    assert logbook.coached_solves() == [(DATE + 20, 1, 10)]
    cards = logbook.cards()
    assert {key: card.due - DATE for key, card in cards.items()} == {
        "UFR UBL UBR": 350,
        "UF UB": 350,
        "oll 27": 80,
        "UF UR UFR UBR": 620,
        "pll T": 18 * DAY,
    }
    learnt = 13.835840133660218, 2.1043313908464483, None, False, (2091, 2000, 2000)
    assert cards["pll T"] == Card("pll T", DATE + 4 * DAY, DATE + 18 * DAY, *learnt)
    assert logbook.reviews("oll 27") == [Review("oll 27", DATE + 20, 487, 0, 0, True)]
    assert logbook.add_review(Review("pll T", DATE + 18 * DAY, 500, 1500)).due > DATE + 32 * DAY


def test_every_setting_is_kept(library, qapp):
    current = SettingsStore().current
    session = current.session_for(Page.SOLVE)
    assert session.options == Options(
        style="3style",
        slices=False,
        frame=Frame("D", "L"),
        corner_buffer="UBL",
        edge_buffer="DF",
        letters="abcdefghijklmnopqrstuvwx",
        hands="fast",
        edge_letters="ABCDEFGHIJKLMNOPQRSTYVWX",
        corners_first=True,
    )
    assert (session.guidance, session.scrambles, current.inspection) == ("hint", False, True)
    assert (current.page, current.is_blindfold) == (Page.TIMER, True)
    assert (current.showing, current.theme) == ("letters", "dark")
    assert (current.colour_blind, current.zoom, current.geometry) == (True, 1.5, b"\x01\xd9")
    assert not (current.shows_clock or current.sounds or current.follows_gyro)
    assert (current.checked_cubes, current.recent) == (("AB:12:34:56:78:9A",), ("/a.jsonl",))


def rows(path):
    with closing(sqlite3.connect(path)) as connection:
        return {table: connection.execute(f"SELECT * FROM {table}").fetchall() for table in TABLES}


@pytest.mark.parametrize(
    ("person", "turns"), [("newcomer", 776), ("speedsolver", 866), ("blindfold", 610)]
)
def test_the_folders_that_its_window_made_open_whole(
    unpack_release, tmp_path, home, qapp, person, turns
):
    unpack_release("37f89e1", tmp_path)
    (tmp_path / person).rename(home)
    before = rows(home / "solves.sqlite3")
    recordings = [read_inputs(path, pytest.fail) for path in (home / "recordings").iterdir()]
    with Library.open() as library:
        stored = list(library.solves(library.ids() + library.ids(demo=True)))
        logbooks = [Logbook(library.database, demo) for demo in (False, True)]
        assert sum(len(each.cards()) for each in logbooks) == len(before["cards"])
        assert set(logbooks[0].passed()) == {row[1:3] for row in before["exercises"]}
        assert len(own_algorithms(library)) == len(before["own_algorithms"])
    with_no_cause = [(*row, None) for row in before["solves"]]
    assert rows(home / "solves.sqlite3") == before | {"solves": with_no_cause}
    current = SettingsStore().current
    assert current.page is (Page.SOLVE if person == "newcomer" else Page.TIMER)
    assert current.is_blindfold == (person == "blindfold")
    assert sum(len(replayed(messages)["moves"]) for messages in recordings) == turns
    shown = {(s.ms, s.turns) for messages in recordings for s in solves_in(messages)}
    assert {(solve.ms, solve.turns) for _, solve in stored} == shown
    assert all(Timeline(messages).seek(1e9)[1].scene for messages in recordings)


def test_each_exercise_that_its_newcomer_passed_is_done_in_the_replay(unpack_release, tmp_path):
    unpack_release("37f89e1", tmp_path)
    messages = read_inputs(min((tmp_path / "newcomer" / "recordings").iterdir()), pytest.fail)
    timeline = Timeline(messages)
    passes = [(ms, each) for ms, each in messages if isinstance(each, ExercisePassed)]
    for ms, passed in passes:
        attempt = timeline.seek(ms)[1].scene.attempt
        assert (attempt.exercise.lesson, attempt.done) == (passed.lesson, True)
        assert attempt.instruction.task == attempt.exercise.prompt
    assert len(passes) == 17
