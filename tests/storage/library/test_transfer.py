import csv
import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from smartcube.errors import SmartcubeError
from smartcube.solves.solve import Penalty, Solve, StepTime, TimedTurn
from smartcube.storage.library import Library, cells, imported, transfer
from smartcube.storage.library.transfer import Format, finish
from tests.storage.library.helpers import CSTIMER, CUBEAST, FULL, exported, stored

HEADER = "date,dnf,time,scramble,solution\n"


def test_cstimer(library, load):
    report = load(CSTIMER.read_bytes())
    assert (report.imported, report.duplicates) == (6, 0)
    assert [(skipped.where, skipped.reason) for skipped in report.skipped] == [
        ("session 1, solve 4", "Its scramble is for a 2×2×2."),
        ("session Square-1, solve 1", "'(1,0)/ (3,3)/ (-1,2)/' is not a 3×3×3 scramble."),
        (
            "session PLL, solve 1",
            "Its session is of type 'pll', and its scramble is not that of a whole 3×3×3 solve.",
        ),
    ]
    blind, smart, late, popped, keyboard, mislabelled = stored(library)
    assert (blind.ms, blind.date, blind.session) == (61_000, None, "Blind")
    turns = TimedTurn("U'", 0), TimedTurn("R'", 1500)
    assert smart == Solve(1500, "R U", 1_700_000_000, turns=turns, session="1")
    assert (late.ms, late.result, late.comment) == (12_345, 14_345, 'Café, "lucky"')
    assert [step.turning_ms for step in late.steps] == [3000, 6000, 3345]
    assert (popped.ms, popped.result) == (20_010, None)
    assert [turn.move for turn in keyboard.written_turns] == ["x'", "M'"]
    assert mislabelled.ms == 15_000
    assert b"AB:12" not in library.path.read_bytes()


def test_cubeast(library, load):
    assert load(CUBEAST.read_bytes()).imported == 3
    dnf, plain, late = stored(library)
    assert (dnf.penalty, dnf.turns, dnf.steps) == (Penalty.DNF, (), ())
    assert (plain.result, plain.session) == (9870, "Évening")
    assert (late.date, late.ms, late.result) == (1_763_391_040, 12_345, 14_345)
    assert late.turns[1] == TimedTurn("F'", 278)
    assert late.steps == (StepTime("Cross", 0, 278, 2), StepTime("PLL", 11_922, 145, 4))


def resaved(text, change=lambda row: row, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(map(change, csv.reader(io.StringIO(text))))
    return out.getvalue()


@pytest.mark.parametrize(
    ("sample", "change"),
    [
        (CSTIMER, lambda text: "\ufeff" + json.dumps(json.loads(text), indent=2)),
        (CSTIMER, lambda text: text.encode("utf-16")),
        (CUBEAST, lambda text: "\ufeff" + text.replace("\n", "\r\n")),
        (CUBEAST, lambda text: text.replace("\n", "\r").rstrip()),
        (CUBEAST, lambda text: "sep=;\n" + resaved(text, delimiter=";")),
        (CUBEAST, lambda text: resaved(text, delimiter="\t", quoting=csv.QUOTE_ALL)),
        (CUBEAST, lambda text: resaved(text, lambda row: row[::-1])),
        (CUBEAST, lambda text: "My solves\n\n" + text + ",,,\n" + text.splitlines()[0]),
        (CUBEAST, lambda text: text.replace("timer_time", " Timer Time").replace("true", "WAHR")),
        (CUBEAST, lambda text: text.replace(",14345", ',"14,345"').replace(",9870", ",9870.0")),
        (CUBEAST, lambda text: text.replace(" 14:50:40 UTC", "T15:50:40+01:00")),
        (CUBEAST, lambda text: re.sub(",+\n", "\n", text)),
    ],
)
def test_files_as_people_save_them_again(library, load, tmp_path, sample, change):
    load(sample.read_bytes())
    with Library.open(tmp_path / "other") as other:
        load(change(sample.read_text("utf-8")), other)
        assert stored(other) == stored(library)


@pytest.mark.parametrize("sample", [CSTIMER, CUBEAST])
def test_twice_adds_nothing_even_after_edits(library, load, sample):
    count = load(sample.read_bytes()).imported
    library.set_penalty(library.ids(), Penalty.DNF)
    again = load(sample.read_bytes())
    assert (again.imported, again.duplicates) == (0, count)


def test_equal_solves_in_one_file_are_separate_solves(load):
    export = json.dumps({"session1": [[[0, 9000], ""], [[0, 9000], "", "", 1_700_000_000]] * 2})
    assert (load(export).imported, load(export).imported) == (4, 0)


@pytest.mark.parametrize("kind", Format)
def test_our_exports_come_back_as_duplicates(library, load, tmp_path, kind):
    load(CSTIMER.read_bytes())
    load(CUBEAST.read_bytes())
    library.add(FULL)
    library.add(replace(FULL, scramble="", ms=4000))
    library.add(Solve(1, demo=True))
    assert load(exported(library, kind)) == transfer.ImportReport(0, 11, ())
    with Library.open(tmp_path / "other") as other:
        load(exported(library, kind), other)
        for ours, theirs in zip(stored(library), stored(other), strict=True):
            for field in "result", "scramble", "comment", "session", "event":
                assert getattr(ours, field) == getattr(theirs, field)
            assert [(t.move, t.ms) for t in ours.turns] == [(t.move, t.ms) for t in theirs.turns]
            if kind is Format.CSV:
                assert (ours.steps, ours.state) == (theirs.steps, theirs.state)


def test_the_cstimer_export_has_cstimers_shape(library):
    library.add(FULL)
    export = json.loads(exported(library, Format.CSTIMER))
    assert export["session1"] == [
        [[2000, 2500, 400], "R U2", "first try", 1_750_000_000, ["U@0 U@400 R'@2500", "333"]]
    ]
    assert json.loads(export["properties"]["sessionData"])["1"]["name"] == "smartcube"


@pytest.mark.parametrize("text", ["=1+1", "+2", "-1", "@A1", "\t=1", "\r=1"])
def test_no_cell_is_a_formula(library, text):
    library.add(Solve(1, comment=text, session=text, steps=(StepTime(text, 0, 1),)))
    _, row = csv.reader(io.StringIO(exported(library, Format.CSV).decode(), newline=""))
    assert row.count("'" + text) == 3


@given(st.text("'=+ a"))
def test_defusing_can_be_undone(text):
    assert cells.undefused(cells.defused(text)) == text


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("01/02/2025,false,9000,R,\n", "'01/02/2025' is not written like"),
        ("9999-01-01,false,9000,R,\n", "between 1970 and 2100"),
        (",,27000,,\n", "neither a date nor a scramble"),
        (",maybe,9000,R,\n", "neither true nor false"),
        (",false,9.5,R,\n", "whole number of milliseconds"),
        (",false,,R,\n", "no time"),
        (",false,9000,R Q,\n", "not a 3×3×3 scramble"),
        (",false,9000,R,Q[0]\n", "'Q' in the reconstruction"),
        (",false,9000,R,R[0] U\n", "'U' in the reconstruction"),
        pytest.param(",false,9000,R," + "R[0] " * 100_001, "more than 100,000", id="long"),
        (",false,9000,R,,extra\n", "has 6 cells"),
        (",false,9000,R U", "has 4 cells"),
    ],
)
def test_a_bad_row_is_skipped_with_its_line_and_reason(load, row, reason):
    report = load(HEADER + ",false,8000,U,\n" + row)
    (skipped,) = report.skipped
    assert (report.imported, skipped.where) == (1, "line 3")
    assert reason in skipped.reason


anything = st.recursive(
    st.none() | st.integers() | st.floats() | st.sampled_from(["", "R", "R@1", "\ud83d", 10**400]),
    st.lists,
    max_leaves=6,
)


@given(st.lists(anything, min_size=2, max_size=4), st.lists(anything, max_size=4))
def test_any_cstimer_solve_is_read_or_skipped(load, times, rest):
    solves = [[times, *rest], [[0, 1], *rest], [times, "R"], [[0, 9000], "U"]]
    report = load(json.dumps({"session1": solves}))
    assert report.imported + report.duplicates + len(report.skipped) == 4


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"PK\3\4", "workbook"),
        (b"name,age\n", "Cubeast: date, dnf, scramble, time"),
        (f"{HEADER}01/02/2025,false,9000,R,\n", "only solve was skipped. At line 2: The date"),
        (HEADER + ",,,R,\n" + ",maybe,1,R,\n" * 2, "all 3 solves were skipped. At line 3: dnf is"),
        (b'{"session1": [[[0, 9000], "R++ D--"]]}', "is not a 3×3×3 scramble"),
        (b'{"solves": []}', "no csTimer sessions"),
        (b'{"session1": 5}', "session1 is not"),
        (b'{"session1": [], "properties": {"smartcube": 2}}', "newer"),
        pytest.param(b'{"session1": ' + b"[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(CSTIMER.read_bytes()[:400], "cut short", id="cut"),
        pytest.param(CUBEAST.read_bytes() + b'd,"2025', "line 5 is cut short", id="open quote"),
        pytest.param(CUBEAST.read_text("utf-8").encode("cp1252"), "CSV UTF-8", id="cp1252"),
    ],
)
def test_a_failed_import_says_why_and_changes_nothing(library, load, data, cause):
    with pytest.raises(SmartcubeError, match=cause):
        load(data)
    assert stored(library) == []


@pytest.mark.parametrize(("limit", "cause"), [("MAX_BYTES", "larger"), ("MAX_SOLVES", "more than")])
def test_limits(library, load, monkeypatch, limit, cause):
    monkeypatch.setattr(imported, limit, 2)
    with pytest.raises(SmartcubeError, match=cause):
        load(CUBEAST.read_bytes())
    assert stored(library) == []


def test_an_import_stopped_at_its_last_report_changes_nothing(library):
    work = transfer.import_file(library, CSTIMER)
    assert 1.0 in work
    work.close()
    assert stored(library) == []


def test_an_export_refuses_places_it_would_harm(library, tmp_path):
    library.add(FULL)
    for path in library.path, tmp_path, tmp_path / "missing" / "solves.csv":
        with pytest.raises(SmartcubeError, match=re.escape(str(path))):
            finish(transfer.export_file(library, path))
    assert stored(library) == [FULL]
