"""Files that are damaged or absurd, and the table in the library."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from smartcube.algs.case import Case
from smartcube.algs.sheet import built_in
from smartcube.cube import Cube, parse
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options
from smartcube.storage.library import Library
from smartcube.storage.sheets import own_algorithms, store, workbook
from smartcube.storage.sheets.exporting import as_workbook, export_sheet
from smartcube.storage.sheets.importing import import_sheet, import_summary, read_sheet

ALG, INVERSE = "[R U R', D2']", "[D2, R U R']"
TAB = "xl/worksheets/sheet1.xml"


def zipped(parts):
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return packed.getvalue()


def xlsx(rows="", **more):
    with ZipFile(io.BytesIO(as_workbook([("Tab", [[ALG]])]))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    parts[TAB] = parts[TAB].replace("</sheetData>", f"{rows}</sheetData>")
    return zipped(parts | {f"xl/{name}.xml": xml for name, xml in more.items()})


def ods(repeats):
    cell = f'<table:table-cell office:value-type="string"><text:p>{ALG}</text:p></table:table-cell>'
    gap = f'<table:table-cell table:number-columns-repeated="{repeats}"/>'
    rows = f'<table:table-row table:number-rows-repeated="{repeats}">{gap}{cell}</table:table-row>'
    empty = f'<table:table-row table:number-rows-repeated="1048000">{gap}</table:table-row>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f'<body><table:table table:name="T">{rows}{empty}</table:table></body>',
        }
    )


def for_its_case(text):
    return {Case.done_by(Cube.of(text).stickers): parse(text)}


@pytest.fixture
def library():
    with Library.open() as opened:
        store.save(opened, for_its_case(INVERSE))
        yield opened


@pytest.mark.parametrize(
    "data", [xlsx('<row r="1048576"><c r="XFD1048576" s="0"/></row>'), ods(2)], ids=["xlsx", "ods"]
)
def test_empty_cells_far_away_are_harmless(tmp_path, data):
    (tmp_path / "a").write_bytes(data)
    assert [alg.written for alg in read_sheet(tmp_path / "a", Options()).algs.values()] == [ALG]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no algorithm"),
        (b"[R U R', D", "line 1: Cannot read the moves at position 1"),
        ("AB: [R U R’, D]".encode("utf-16"), "UTF-8"),
        (b"\n" * 1_000_001, "1,000,000 cells"),
        (b"R U " * 50_000, "a line of more than"),
        (b"R U R' U'\n" * 50_001, "50,000 algorithms"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "save it as plain .xlsx"),
        (xlsx()[:-200], "damaged"),
        (zipped({"word/document.xml": "<a/>"}), "not a workbook"),
        (xlsx('<row r="9000"><c r="XFD9000"><v>1</v></c></row>'), "stray cell"),
        (xlsx(f'<row r="900000">{"<c><v>1</v></c>" * 9000}</row>'), "stray cell"),
        (ods(9000), "stray cell"),
        (xlsx(padding=" " * 2**20), "unpacks"),
        (
            xlsx(
                '<row r="2">' + '<c t="s"><v>0</v></c>' * 2000 + "</row>",
                sharedStrings=f"<sst><si><t>{'a' * 1000}</t></si></sst>",
            ),
            "unpacks",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failed_import_says_why_and_changes_nothing(library, tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 2**20)
    (tmp_path / "a").write_bytes(data)
    with pytest.raises(SmartcubeError, match=cause):
        import_sheet(library, tmp_path / "a", Options())
    assert [own.notation for own in own_algorithms()] == [INVERSE]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("UB;[R U R', D]\nUL;[M', U2]", ["[R U R', D]", "[M', U2]"]),
        ("UB ; R U R', D\nUL ; M', U2", ["[R U R', D]", "[M', U2]"]),
        ("U ; [R U R', D]\n[M', U2]", ["[U: [R U R', D]]", "[M', U2]"]),
        ("U; [R U R', D]\nU; [M', U2]", ["[U: [R U R', D]]", "[U: [M', U2]]"]),
        ("U2;R U R', D\nU;M', U2", ["[U2: [R U R', D]]", "[U: [M', U2]]"]),
        ("[U;[R U R', D]]\n[M', U2]", ["[U: [R U R', D]]", "[M', U2]"]),
    ],
)
def test_a_semicolon_follows_a_label_or_a_setup(tmp_path, text, meant):
    (tmp_path / "a").write_text(text)
    assert [alg.written for alg in read_sheet(tmp_path / "a", Options()).algs.values()] == meant


def test_the_summary_says_whose_labels_went_unchecked(tmp_path):
    (tmp_path / "a.txt").write_text(f"UBL UBR: {ALG}\nUBL UFL: [R U R', D]\nUBL RDF: [R U R', D']")
    summary = import_summary(read_sheet(tmp_path / "a.txt", Options()))
    assert "The labels of a.txt could not be checked" in summary


def test_an_import_replaces_the_inverse_that_it_implies(library, tmp_path):
    (tmp_path / "a").write_text(ALG)
    import_sheet(library, tmp_path / "a", Options())
    assert [own.notation for own in own_algorithms()] == [ALG]


def test_saving_forgetting_and_restoring(library):
    store.save(library, for_its_case(ALG))
    both = own_algorithms()
    assert {own.notation for own in both} == {ALG, INVERSE}
    store.forget(library, Case.done_by(Cube.of(ALG).stickers))
    assert own_algorithms() == ()
    store.restore(library, both)
    with pytest.raises(SmartcubeError, match="no case"):
        store.save(library, for_its_case("[M', U2]") | {Case.named("UF UB"): parse("R U")})
    assert own_algorithms() == both


def test_an_export_never_lands_on_the_library(library):
    with pytest.raises(SmartcubeError, match="the library"):
        export_sheet(library, library.path, Options())
    assert [own.notation for own in own_algorithms()] == [INVERSE]


def test_one_algorithm_can_be_kept_for_a_pll_and_for_a_letter_pair_apart(library):
    u_permutation = parse("M2 U M U2 M' U M2")
    store.save(library, {Case.named("Ua"): u_permutation})
    store.save(library, for_its_case(u_permutation.written))
    both = own_algorithms()
    assert [own.kind for own in both] == ["corners", "edges", "pll"]
    store.forget(library, Case.named("pll Ub"))
    assert own_algorithms() == both
    store.forget(library, Case.named("pll Ua"))
    assert own_algorithms() == both[:2]
    store.restore(library, both)
    with pytest.raises(SmartcubeError, match="no case of oll"):
        store.save(library, {Case.named("27"): u_permutation})
    assert own_algorithms() == both


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "keys",
    [
        "Ua, T, 27, 25, UF UR UFR UBR, UF UR UFR DBL, UFR UBL RDF",
        "UFR UBL, UFR UBR, UF UB, 27",
        "UF UB UR, UF UL UR, Gb",
        "UF UR UFR UBR, UF UR UFR DBL",
    ],
)
def test_every_kind_of_case_comes_back_from_an_export(library, tmp_path, suffix, keys):
    store.restore(library, ())
    store.save(library, {case: built_in()[case].alg for case in map(Case.named, keys.split(","))})
    own = own_algorithms()
    assert export_sheet(library, tmp_path / f"mine.{suffix}", Options()) == len(keys.split(","))
    store.restore(library, ())
    assert not import_sheet(library, tmp_path / f"mine.{suffix}", Options()).doubts
    assert own_algorithms() == own
