"""The files of other timers, and what becomes of their sessions."""

import json
import shutil
from datetime import datetime

import pytest

from smartcube.cube import Cube, parse
from smartcube.errors import SmartcubeError
from smartcube.solves.solve import Event, Penalty
from smartcube.storage.library import Library, transfer
from smartcube.storage.library.imported import FileSession
from tests.storage.library.helpers import CSTIMER, stored
from tests.storage.library.test_released import RELEASED

TWISTY = CSTIMER.with_name("twisty.txt").read_text("utf-8")
CATEGORY = """\
"14.34";"D2 B' U D2 B D F' D' R L U2 L2 D' R2";"2023-10-05T12:01:00.000+02:00"
"1:02.50";"L2 U2 F2 R' B' D2 L F' R2 U' L' D B2";"2023-10-05T12:03:00.250+02:00";"DNF"
"12.34";"F2 U' B2 D R2 D' L2 U2 F2 R' B' D2 L";"2023-10-05T12:00:00.000+02:00"
"""
TABLE = "No.;Time;Comment;Scramble;Date;P.1;P.2\n"
SCRAMBLE = "F2 U' B2 D R2 D' L2 U2 F2 R' B' D2 L F' R2 U' L' D B2 U"


def cstimer(*sessions):
    """Each session is its description and then its solves, as (ms, date)."""
    export = {
        f"session{n}": [[[0, ms], "", "", 1_700_000_000 + date] for ms, date in solves]
        for n, (_, *solves) in enumerate(sessions, 1)
    }
    described = {n: session[0] for n, session in enumerate(sessions, 1)}
    return json.dumps({**export, "properties": {"sessionData": json.dumps(described)}})


def by_session(library):
    return {
        each.name: (each.event, [solve.ms for solve in stored(library, session_id=each.id)])
        for each in library.sessions()
    }


@pytest.mark.parametrize(
    ("name", "results", "skipped"),
    [
        ("equal-times.txt", [[21_500, 19_870, 21_500, 23_010, 21_500]], 0),
        ("typed-times.txt", [[10_000, 11_000, 12_000, 13_000, 14_000, 30_000]], 0),
        ("cubetime.json", [[20_000, 20_500]], 2),
        ("one-name-twice.txt", [[*range(10_000, 10_500, 100)], [*range(25_000, 25_500, 100)]], 0),
        ("other-puzzle.txt", [[15_000]], 1),
        ("cstimer-session.csv", [[14_200, 15_100, None, 62_500]], 0),
        ("twisty-timer.txt", [[18_400]], 1),
        ("acubemy.csv", [[900]], 0),
        ("left-on-pll.txt", [[14_200, 15_100]], 1),
        ("numbered.txt", [[14_200, 15_100, 13_000]], 0),
        ("lost-plus-two.csv", [[14_200, 15_100]], 0),
    ],
)
def test_files_that_went_wrong(shared, library, load, name, results, skipped):
    data = (shared / "cases" / name).read_bytes()
    assert (len(load(data).skipped), load(data).imported) == (skipped, 0)
    found = [stored(library, session_id=each.id) for each in library.sessions()]
    assert [[solve.result for solve in solves] for solves in found] == results


def test_cstimers_table(library, load):
    load(CSTIMER.with_name("cstimer.csv").read_bytes(), event=Event.ONE_HANDED)
    plain, late, popped = stored(library)
    assert plain.date == datetime(2024, 3, 20, 18, 0, 30).timestamp()
    assert [step.turning_ms for step in plain.steps] == [4000, 7500]
    assert (late.ms, late.result, late.comment) == (62_250, 64_250, "slow; very")
    assert (popped.ms, popped.penalty) == (9800, Penalty.DNF)
    assert (plain.session, plain.event) == ("export", Event.ONE_HANDED)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "  \n"])
def test_twisty_timer(library, load, line_end):
    report = load(TWISTY.replace("\n", line_end))
    assert [each.where for each in report.skipped] == ["line 5", "line 8", "line 9"]
    plain, late, popped = stored(library)
    assert (plain.result, plain.date, plain.session) == (12_345, 1_696_500_000, "Normal")
    assert (late.ms, late.result, late.comment) == (12_340, 14_340, "two\nlines")
    assert (popped.result, popped.event, popped.comment) == (None, Event.ONE_HANDED, "")


@pytest.mark.parametrize("comment", ['a "lucky" one', '5"', '"'])
def test_twisty_timers_bare_quote_marks_cost_no_solve(library, load, comment):
    assert load(TWISTY.replace("two\nlines", comment)).imported == 3
    assert stored(library)[1].comment == comment


@pytest.mark.parametrize("delimiter", ",\t")
def test_twisty_timers_rows_with_another_delimiter(load, delimiter):
    assert load(TWISTY.replace(";", delimiter)).imported == 3


def test_acubemy(library, load):
    load(CSTIMER.with_name("acubemy.csv").read_bytes())
    solve, untimed = stored(library)
    assert [(t.move, t.ms) for t in solve.turns] == [("F'", 0), ("U'", 600), *[("R'", 1250)] * 2]
    assert Cube.of(solve.scramble).after(parse("F' U' R' R'").expand()).is_solved
    assert (solve.ms, solve.cube, solve.session, untimed.turns) == (1250, "GAN12", "Morning", ())


def test_a_files_order_outranks_its_dates_but_for_cubetimes(library, load):
    load(cstimer(({"name": "typed"}, (1000, 9), (2000, 1), (3000, 5))))
    load(cstimer(({"name": "shuffled", "scrType": "333"}, (4000, 9), (5000, 1))))
    assert [times for _, times in by_session(library).values()] == [
        [1000, 2000, 3000],
        [5000, 4000],
    ]


def test_namesakes_stay_apart_and_new_solves_follow_a_renamed_session(library, load):
    same, left = {"name": "a"}, {"name": "a", "opt": {"scrType": "333oh"}}
    load(cstimer((same, (1000, 1)), (same, (2000, 2)), (left, (3000, 3))))
    library.rename_session(1, "first")
    load(cstimer((same, (1000, 1), (4000, 4)), (same, (2000, 2), (5000, 5)), (left, (3000, 3))))
    assert by_session(library) == {
        "first": (Event.TWO_HANDED, [1000, 4000]),
        "a (2)": (Event.TWO_HANDED, [2000, 5000]),
        "a (one-handed)": (Event.ONE_HANDED, [3000]),
    }


def test_importing_again_gives_an_old_librarys_solves_their_event(load, tmp_path):
    shutil.copy(RELEASED / "solves.sqlite3", tmp_path / "old")
    with Library.open(tmp_path / "old") as old:
        assert load(CSTIMER.read_bytes(), old).imported == 0
        assert by_session(old)["Blind"] == (Event.BLINDFOLD, [61_000])
        assert old.history(event=Event.BLINDFOLD).singles == [61_000]


def test_one_session_alone(library, load):
    listed = transfer.finish(transfer.sessions_in(library, CSTIMER))
    assert [(each.name, count) for each, count in listed.items()] == [
        ("1", 5),
        ("Blind", 1),
        ("Square-1", 2),
    ]
    assert load(CSTIMER.read_bytes(), only="Blind") == transfer.ImportReport(1, 0, ())
    load(CSTIMER.read_bytes(), only=FileSession("Square-1", number="3"))
    assert list(by_session(library)) == ["Blind", "Square-1"]


@pytest.mark.parametrize(
    ("scramble", "imported"),
    [("R BL' U D BR F' L B' U R'", 0), ("RUR'U'FDBR2LU2D'", 1), ("R U F' D B R2 L U2 Rw Uw'", 1)],
)
def test_faces_of_two_letters_are_another_puzzles(load, scramble, imported):
    solves = [[[0, 9000], scramble], [[0, 8000], ""]]
    assert load(json.dumps({"session1": solves})).imported == 1 + imported


@pytest.mark.parametrize(
    "number", ["1: ", "2\t", "3. ", "4.", "50) ", "(6) ", "#7 ", "8 - ", "9 ", "No. 1: ", "E1. "]
)
def test_a_scramble_from_a_numbered_list_loses_its_number(library, load, number):
    load(json.dumps({"session1": [[[0, 9000], number + SCRAMBLE, "", 1_700_000_000]]}))
    load(f"{TABLE}1;8.00;;{number}{SCRAMBLE};2025-03-01 10:00:00;8.00\n")
    load(f"date,dnf,time,scramble\n2025-03-01,false,7000,{number}{SCRAMBLE}\n")
    assert [solve.scramble for solve in stored(library)] == [SCRAMBLE] * 3


@pytest.mark.parametrize("scramble", ["2R U F", "E2 R U", "2-2Lw U F", "3Rw U F"])
def test_a_move_with_a_digit_is_not_a_number(library, load, scramble):
    load(json.dumps({"session1": [[[0, 9000], scramble]]}))
    assert stored(library)[0].scramble == scramble


def cstimer_row(time, phases):
    return f"{TABLE}1;{time};;{SCRAMBLE};2025-03-01 10:00:00;{phases}\n"


@pytest.mark.parametrize(
    ("time", "phases", "ms", "penalty"),
    [
        ("15.1", "13.1", 13_100, Penalty.PLUS_TWO),
        ("15,1", "13,1", 13_100, Penalty.PLUS_TWO),
        ("15", "13", 13_000, Penalty.PLUS_TWO),
        ("15.1", "4;9.09", 13_100, Penalty.PLUS_TWO),
        ("01:01.3", "59.26", 59_300, Penalty.PLUS_TWO),
        ("17.1", "13.1", 15_100, Penalty.PLUS_TWO),
        ("15.1", "4;11.09", 15_100, Penalty.NONE),
        ("15.1", "13.0", 15_100, Penalty.NONE),
        ("15.1", "", 15_100, Penalty.NONE),
        ("15.1", "#VALUE!", 15_100, Penalty.NONE),
        ("DNF(15.1)", "13.1", 15_100, Penalty.DNF),
    ],
)
def test_phases_show_a_plus_two_that_a_spreadsheet_dropped(
    library, load, time, phases, ms, penalty
):
    load(cstimer_row(time, phases))
    assert [(solve.ms, solve.penalty) for solve in stored(library)] == [(ms, penalty)]


@pytest.mark.parametrize(
    ("edited", "penalty"),
    [(each, Penalty.PLUS_TWO if each is Penalty.NONE else each) for each in Penalty],
)
def test_a_plus_two_that_was_imported_as_clean_is_mended_not_added(library, load, edited, penalty):
    load(cstimer_row("15.1", ""))
    library.set_penalty(library.ids(), edited)
    for _ in range(2):
        assert load(cstimer_row("15.1", "13.1")) == transfer.ImportReport(0, 1, ())
        assert [(solve.ms, solve.penalty) for solve in stored(library)] == [(13_100, penalty)]


def test_a_plus_two_and_a_clean_solve_of_one_result_stay_two(library, load):
    late, clean = ([times, "", "", 1_700_000_000] for times in ([2000, 13_100], [0, 15_100]))
    load(json.dumps({"session1": [clean]}))
    assert load(json.dumps({"session1": [late, clean]})).imported == 1
    assert sorted(solve.ms for solve in stored(library)) == [13_100, 15_100]


@pytest.mark.parametrize(
    "change",
    [
        str,
        str.rstrip,
        lambda text: "My times\n\n" + text,
        lambda text: text.replace('"', ""),
        lambda text: text.replace('"', "").replace(";", ",").replace("+02:00\n", "+02:00,\n"),
        lambda text: text.replace(";", "\t"),
        lambda text: text.replace("2023-10-05T", "2023/10/05 "),
    ],
)
def test_twisty_timers_export_of_one_category(library, load, change):
    assert load(change(CATEGORY)) == transfer.ImportReport(3, 0, ())
    assert [(solve.ms, solve.penalty, solve.date) for solve in stored(library)] == [
        (12_340, Penalty.NONE, 1_696_500_000),
        (14_340, Penalty.NONE, 1_696_500_060),
        (62_500, Penalty.DNF, 1_696_500_180.25),
    ]


def test_a_category_has_its_puzzle_and_event_in_its_files_name(library, tmp_path):
    def load_as(name):
        (tmp_path / name).write_text(CATEGORY)
        return transfer.finish(transfer.import_file(library, tmp_path / name))

    with pytest.raises(SmartcubeError, match="another puzzle, '222'"):
        load_as("Solves_222_Normal_05-Oct-2023_12-10.txt")
    load_as("Solves_333_my_oh_2023-10-05_12-10.txt")
    assert by_session(library) == {"my_oh": (Event.ONE_HANDED, [12_340, 14_340, 62_500])}


@pytest.mark.parametrize("files", [(TWISTY, CATEGORY), (CATEGORY, TWISTY)], ids=["backup", "one"])
def test_a_category_and_a_backup_share_their_solves_and_the_plus_two(library, load, files):
    assert [load(file).duplicates for file in files] == [0, 2]
    late = stored(library)[1]
    assert (late.ms, late.penalty) == (12_340, Penalty.PLUS_TWO)


@pytest.mark.parametrize("header", ["time;scramble;date\n", "No.;Scramble;Date\n;;\n"])
def test_a_table_with_an_unknown_header_is_not_taken_for_a_category(load, header):
    with pytest.raises(SmartcubeError, match="known columns"):
        load(header + f"14200;{SCRAMBLE};2025-03-01 10:00:00\n" * 3)


def test_a_plus_two_that_was_made_a_dnf_is_not_imported_again(library, load):
    load(TWISTY)
    load(CATEGORY)
    library.set_penalty(library.ids(), Penalty.DNF)
    assert load(CATEGORY).imported == 0
