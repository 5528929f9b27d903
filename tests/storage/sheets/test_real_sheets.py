"""Two real workbooks, and their algorithms laid out in the other ways that people keep them."""

import csv
import io

import pytest
from python_calamine import CalamineWorkbook

from smartcube.algs.case import cycles_from
from smartcube.algs.letters import SCHEMES, SPEFFZ, joined, letter_of
from smartcube.algs.own.pages import cell_name
from smartcube.cube import Cube, parse
from smartcube.cube.geometry import sticker_named
from smartcube.solver.plan import Options, Style
from smartcube.storage.sheets.exporting import as_workbook
from smartcube.storage.sheets.importing import read_sheet

KANA = "あいうえかきくけさしすせたちつてなにぬねはひふへ"
CYRILLIC = "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШ"
CHICHU = joined(*SCHEMES["Chichu"])


@pytest.mark.parametrize(
    ("name", "cycles", "doubts", "passed_over"),
    [
        ("half-filled", 1399, ["UB!D16"], ("Info", "3Twists", "LTCT", "Letter Pairs")),
        ("no-brackets", 2768, ["PARITY!H7"], ()),
    ],
)
def test_a_real_workbook_imports_whole(shared, name, cycles, doubts, passed_over):
    findings = read_sheet(shared / "sheets" / f"{name}.xlsx", Options())
    assert sum(map(_moves_three, findings.algs.values())) == cycles
    assert [doubt.where for doubt in findings.doubts] == doubts
    assert (findings.passed_over, findings.unchecked) == (passed_over, ())
    sheet = (
        Options(Style.THREE_STYLE).sheet().with_own(alg.written for alg in findings.algs.values())
    )
    assert all(sheet[case].own for b in ("UF", "UFR") for case in cycles_from(sticker_named(b)))


@pytest.mark.parametrize(
    ("name", "count", "doubts"),
    [
        ("semicolon.csv", 4, []),
        ("two-spellings.csv", 2, []),
        ("remark.txt", 3, []),
        ("placeholders.csv", 3, ["B5", "B6", "B7"]),
    ],
)
def test_sheets_that_went_wrong(shared, name, count, doubts):
    findings = read_sheet(shared / "cases" / name, Options())
    assert len(findings.algs) == count
    assert [doubt.where for doubt in findings.doubts] == [f"{name}!{cell}" for cell in doubts]


def _moves_three(alg):
    cube = Cube.of(alg)
    return len(cube.corners.permutation.support) + len(cube.edges.permutation.support) == 3


@pytest.fixture(scope="module", params=[("half-filled", "UFR"), ("no-brackets", "UF")], ids=str)
def tab(shared, request):
    """The buffer, the targets, and the first rows of a real grid, with three mistakes put in."""
    name, buffer = request.param
    book = CalamineWorkbook.from_path(shared / "sheets" / f"{name}.xlsx")
    (_, *targets), *rows = book.get_sheet_by_name(buffer).to_python()
    targets = targets[:12]
    cells = {
        (row[0], b): text
        for row in rows
        for b, text in zip(targets, row[1:], strict=False)
        if text and row[0] in targets
    }
    pairs = list(cells)
    sound = {str(parse(text)) for text in cells.values()}
    wrong = {
        pairs[-5]: parse(cells[pairs[-5]]).inverse().written,
        pairs[-15]: cells[pairs[0]],
        pairs[-25]: cells[pairs[-25]] + "]",
    }
    sound -= {str(parse(cells[pair])) for pair in wrong}
    return buffer, targets, cells | wrong, sound, list(wrong)


def lettered(scheme):
    return lambda name: letter_of(sticker_named(name), scheme)


speffz = lettered(SPEFFZ)


@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize(
    "header",
    [
        str,
        str.lower,
        speffz,
        lettered(KANA),
        lettered(CHICHU),
        lambda name: f"{speffz(name)} ({name})",
        lambda name: "",
    ],
    ids=["names", "lower", "speffz", "kana", "chichu", "both", "none"],
)
def test_any_grid_gives_the_same_algorithms_and_doubts(tab, tmp_path, header, transposed):
    _, targets, cells, sound, wrong = tab
    order = -1 if transposed else 1
    rows = [["My algorithms"], [], ["", *map(header, targets)]]
    rows += [[header(a), *(cells.get((a, b)[::order], "-") for b in targets)] for a in targets]
    (tmp_path / "a.xlsx").write_bytes(as_workbook([("Tab", rows)]))
    findings = read_sheet(tmp_path / "a.xlsx", Options())
    places = [[targets.index(target) for target in pair[::order]] for pair in wrong]
    assert {d.where for d in findings.doubts} == {
        f"Tab!{cell_name(r + 3, c + 1)}" for r, c in places
    }
    assert sound <= set(map(str, findings.algs.values()))


@pytest.mark.parametrize(
    "header", [str, speffz, lettered(CHICHU)], ids=["names", "speffz", "chichu"]
)
def test_a_grid_that_is_mostly_placeholders_has_them_all_listed(tab, tmp_path, header):
    _, targets, cells, _, _ = tab
    learnt = dict(list(cells.items())[:10])
    filled = dict.fromkeys(cells, next(iter(cells.values()))) | learnt
    rows = [["", *map(header, targets)]]
    rows += [[header(a), *(filled.get((a, b), "") for b in targets)] for a in targets]
    (tmp_path / "a.xlsx").write_bytes(as_workbook([("Tab", rows)]))
    findings = read_sheet(tmp_path / "a.xlsx", Options())
    assert (len(findings.algs), len(findings.doubts)) == (len(learnt), len(cells) - len(learnt))


def as_row(separator, *cells):
    line = io.StringIO()
    csv.writer(line, delimiter=separator, lineterminator="").writerow(cells)
    return line.getvalue()


@pytest.mark.parametrize(
    "line",
    [
        lambda buffer, a, b, text: f"{speffz(a)}{speffz(b)}: {text}",
        lambda buffer, a, b, text: f"{speffz(a)}{speffz(b)} {text}",
        lambda buffer, a, b, text: f"{speffz(a)} {speffz(b)} - {text}",
        lambda buffer, a, b, text: f"{speffz(a)}{speffz(b)},{text}",
        lambda buffer, a, b, text: f"{lettered(CYRILLIC)(a)}{lettered(CYRILLIC)(b)} = {text}",
        lambda buffer, a, b, text: f"{buffer}-{a}-{b}: {text}",
        lambda buffer, a, b, text: f"{a} {b} {text}",
        lambda buffer, a, b, text: f"{text}\t{a}\t{b}",
        lambda buffer, a, b, text: f"{speffz(a)}{speffz(b)}\tsome word\t{text}\t1.25",
        lambda buffer, a, b, text: as_row(",", buffer, a, b, text, "a note, with a comma"),
        lambda buffer, a, b, text: as_row(";", lettered(KANA)(a), lettered(KANA)(b), text),
    ],
)
def test_any_list_gives_the_same_algorithms_and_doubts(tab, tmp_path, line):
    buffer, _, cells, sound, wrong = tab
    lines = [line(buffer, *pair, text) for pair, text in cells.items()]
    (tmp_path / "a.csv").write_text(
        "\r\n".join(["My algorithms", "", *lines]), "utf-8-sig", newline=""
    )
    findings = read_sheet(tmp_path / "a.csv", Options())
    rows = [int("".join(filter(str.isdigit, doubt.where))) for doubt in findings.doubts]
    assert rows == sorted(list(cells).index(pair) + 3 for pair in wrong)
    assert sound <= set(map(str, findings.algs.values()))


def test_bare_lines_keep_their_commas(tab, tmp_path):
    _, _, cells, sound, wrong = tab
    (tmp_path / "a.txt").write_text("\n".join(cells.values()), "utf-8")
    findings = read_sheet(tmp_path / "a.txt", Options())
    assert [d.where for d in findings.doubts] == [f"line {list(cells).index(wrong[2]) + 1}"]
    assert sound <= set(map(str, findings.algs.values()))
