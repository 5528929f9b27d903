"""Small pages, with algorithms whose cases are well known."""

import pytest

from smartcube.algs.case import Case, cycles_from
from smartcube.algs.last_layer import ALGORITHMS
from smartcube.algs.letters import SPEFFZ
from smartcube.algs.own.pages import Page, cell_name, read_pages
from smartcube.algs.sheet import built_in
from smartcube.cube.geometry import sticker_named

# From UFR, with Speffz letters.
AB = "[R' B' R: [R D R', U']]"
BA = "[R' B' R: [U', R D R']]"
BP = "[R' D' R, U]"
T_PERMUTATION = "R U R' U' R' F R2 U' R' U' R U R' F'"


def page(*rows, title="Tab"):
    cells = {(r, c): text for r, row in enumerate(rows) for c, text in enumerate(row) if text}
    return Page(title, cells)


def found(*pages, **more):
    return [alg.written for alg in read_pages(pages, **more).algs.values()]


@pytest.mark.parametrize(
    ("cell", "meant"),
    [
        ("R2 U': R2', S", "[R2 U': [R2', S]]"),
        ("UD: R' U R, D", "[U D: [R' U R, D]]"),
        ("U D: R' U R, D", "[U D: [R' U R, D]]"),
        ("D+U': R' D R, U2", "[D U': [R' D R, U2]]"),
        ("U：【R’ D R，U】\u200b", "[U: [R' D R, U]]"),
        ("(M U M' U)2", "(M U M' U)2"),
        ("M U M' U * 2", "(M U M' U)2"),
        ("M', U2 + U: S, R' F' R", "[M', U2] [U: [S, R' F' R]]"),
        ("U / R D R'", "[U/R D R']"),
        ("[R U R', D] (8 STM)", "[R U R', D]"),
        ("[R U R', D] - regrip first", "[R U R', D]"),
        ("{U: [R U R', D]}", "[U: [R U R', D]]"),
        ("- AB: R U R', D", "[R U R', D]"),
        ("[R U R', D]*", "[R U R', D]"),
        ("[R U R', D]\nR U R' D R U' R' D'", "[R U R', D]"),
        ("[R U R', D] / [R U R', D]", "[R U R', D]"),
        ("U:\n[R U R', D]", "[U: [R U R', D]]"),
        ("x R' U R' D2 R U' R' D2 R2", "x R' U R' D2 R U' R' D2 R2"),
        ("AB: R U R', D", "[R U R', D]"),
        ("12. AB (apple) = R U R', D", "[R U R', D]"),
        ("UFR UBL UBR: R U R', D", "[R U R', D]"),
        ("UF -> UB -> DF U2, M'", "[U2, M']"),
        ("UBL (A), UBR (B): U: R U R', D", "[U: [R U R', D]]"),
        ("12: R U R', D", "[R U R', D]"),
        ("Case 12: R U R', D", "[R U R', D]"),
        ("あい R U R', D", "[R U R', D]"),
        ("[D ; [R' D R, U]]", "[D: [R' D R, U]]"),
        ("D2; R' D' R, U'", "[D2: [R' D' R, U']]"),
        ("[U; [R U R'; D]]", "[U: [R U R', D]]"),
        ("[U；[R U R', D]] = U R U R' D R U' R' D' U'", "[U: [R U R', D]]"),
        ("[R U R', D]; [U: [R U R', D]]", "[R U R', D]"),
        ("R U R' D R U' R' D'!R U R', D", "R U R' D R U' R' D'"),
        ("R U R', D \\ R U R' D R U' R' D'", "[R U R', D]"),
        ("[R U R', D] -> R U R' D R U' R' D'", "[R U R', D]"),
        ("[R U R', D] R U R' D R U' R' D'", "[R U R', D]"),
        ("[R U R', D] (R U R' D R U' R' D')", "[R U R', D]"),
        ("R U R' D R U' R' D' (R U R', D)", "R U R' D R U' R' D'"),
        ("R U R' D R U' R' D' [R U R', D]", "R U R' D R U' R' D'"),
        ("[R U R', D] [R U R', D]", "[R U R', D] [R U R', D]"),
        ("M2 U M U2 M' U M2 (BS)", "M2 U M U2 M' U M2"),
        ("R U R', D (UD)", "[R U R', D]"),
        ("M' U2 M U2 [FU]", "M' U2 M U2"),
        ("M' U2 M U2 (UF-UB-DF)", "M' U2 M U2"),
        ("M' U2 M U2 (FU) (easy one)", "M' U2 M U2"),
        ("M' U2 M U2 FU", "M' U2 M U2"),
        ("(FU) M' U2 M U2", "M' U2 M U2"),
        ("(UD) R U R' D R U' R' D' (D'U')", "U D R U R' D R U' R' D' D' U'"),
    ],
)
def test_what_people_put_in_a_cell(cell, meant):
    assert found(page([cell])) == [meant]


def test_a_pair_in_lower_case_is_no_wide_turn():
    lines = ["ab: [R U R', D]"], ["aq: [R U R', D2]"], ["bw: [R U R', D']"]
    assert found(page(*lines)) == ["[R U R', D]", "[R U R', D2]", "[R U R', D']"]


def test_a_pair_that_spells_moves_is_a_label_on_a_page_with_labels():
    lines = [f"AB: {AB}"], [f"BA: {BA}"], ["UB: R U R', D"], ["U R U' R' D R U R' D' U'"]
    assert found(page(*lines))[:3] == [AB, BA, "[R U R', D]"]


def test_mistakes_are_listed_with_what_they_really_do():
    findings = read_pages(
        [
            page(
                ["", "UBL", "UBR", "UFL", "RDF"],
                ["UBL", "", AB, "[R U R', D", "[R U R', F]"],
                ["UBR", BA, "", "", BP],
                ["UFL", T_PERMUTATION, "", "", "[R' D' R, U']"],
                ["RDF", "[U2, R' D' R]", BP, "[U', R' D' R]", ""],
            )
        ]
    )
    reasons = {it.where: it.reason for it in findings.doubts}
    assert list(reasons) == ["Tab!D2", "Tab!E2", "Tab!B4", "Tab!C5"]
    assert "'[' is never closed" in reasons["Tab!D2"]
    assert reasons["Tab!B4"] == (
        "It disturbs 2 corners and 2 edges, but its place says UFR → UFL → UBL."
    )
    assert reasons["Tab!C5"] == "It cycles UFR → UBR → RDF, the inverse of what its place says."


@pytest.mark.parametrize("slip", ["M' U2 M U2 (R U)", "M' U2 M U2 R", "[R U R', D] & [M', U2]"])
def test_moves_after_an_algorithm_are_no_remark(slip):
    findings = read_pages([page([AB], [slip])])
    assert (len(findings.algs), [doubt.where for doubt in findings.doubts]) == (1, ["Tab!A2"])


@pytest.mark.parametrize("change", ["⁻¹", " inverse", " Mirrored", " twice", "✕2"])
def test_what_changes_an_algorithm_is_no_remark(change):
    findings = read_pages([page([AB], ["[R' D R, U2]" + change])])
    assert (len(findings.algs), [doubt.where for doubt in findings.doubts]) == (1, ["Tab!A2"])


def first_cycles(count):
    cases = list(cycles_from(sticker_named("UFR")))[:count]
    return [(case, built_in()[case].alg.written) for case in cases]


@pytest.mark.parametrize("label", [lambda case: case.name, lambda case: case.letters(SPEFFZ)])
@pytest.mark.parametrize(("learnt", "count"), [(3, 6), (1, 5), (5, 100)])
def test_copies_that_hold_a_place_are_listed_however_many(label, learnt, count):
    cycles = first_cycles(count)
    rows = [[label(case), cycles[n if n < learnt else 0][1]] for n, (case, _) in enumerate(cycles)]
    findings = read_pages([page(*rows)])
    assert [it.where for it in findings.doubts] == [f"Tab!B{n + 1}" for n in range(learnt, count)]
    assert (len(findings.algs), findings.unchecked) == (learnt, ())


def test_labels_that_fit_no_reading_are_said_to_be_unchecked():
    cases, algs = zip(*first_cycles(6), strict=True)
    rows = [[case.name, alg] for case, alg in zip(cases, algs[1:] + algs[:1], strict=True)]
    findings = read_pages([page(*rows)])
    assert (len(findings.algs), findings.doubts, findings.unchecked) == (6, (), ("Tab",))
    assert read_pages([page(*([alg] for alg in algs))]).unchecked == ()


def test_a_doubted_cell_never_displaces_a_sound_one():
    lines = ["UBR UBL", "[R' D' R, U2]"], ["UBL UBR", AB], ["RDF UBL", "[U2, R' D' R]"]
    assert found(page(*lines)) == [AB, "[U2, R' D' R]"]


def test_the_page_for_the_users_own_buffer_wins():
    other = page(["UBL UBR UFR", "x R' U R' D2 R U' R' D2 R2"], ["UBL UFR UBR", BA])
    main = page(["UFR UBL UBR", AB])
    assert found(other, main, buffers=[sticker_named("UFR")])[0] == AB


@pytest.mark.parametrize(
    "other",
    [
        page(["Read this before you learn any of them."], ["[R U R', D]"], title="Other"),
        page(["", "UFr", "UBl", "DFr", "FUl"], ["UFr", "[M', U2]"], title="Other"),
        page([f"[2R, U {m} U']" for m in ("R", "R'", "R2", "L")], title="Other"),
        page(["[M', U2]"], title="Midges"),
        page(["[M', U2]"], title="DFr"),
        page(["", "A", "B"], ["A", "", "bald"], ["B", "BLUR", "12.5"], title="Other"),
    ],
)
def test_pages_of_other_things_are_passed_over(other):
    findings = read_pages([other, page([AB])])
    assert (len(findings.algs), findings.doubts, findings.passed_over) == (1, (), (other.title,))


@pytest.mark.parametrize("cell", ["[(R U)9999, D]", "R U " * 1000])
def test_an_absurd_cell_is_doubted_and_the_rest_is_read(cell):
    findings = read_pages([page([AB], [cell])])
    assert (len(findings.algs), [doubt.where for doubt in findings.doubts]) == (1, ["Tab!A2"])


def test_cells_are_named_as_in_a_spreadsheet():
    assert [cell_name(9, column) for column in (0, 25, 26, 16383)] == [
        "A10",
        "Z10",
        "AA10",
        "XFD10",
    ]


def test_a_heading_may_give_the_first_target():
    rows = ["UBL"], ["UBR", AB], [], ["UBR"], ["UBL", BA], ["RDF", "[U, R' D' R]"]
    assert [doubt.where for doubt in read_pages([page(*rows)]).doubts] == ["Tab!B6"]


@pytest.mark.parametrize(
    "line",
    [
        "{1}: {2}",
        "{0} {1}: {2}",
        "{1} perm = {2}",
        "{1} - {2}",
        "{1}\t{2}",
        "{2}",
        "{0} #{1} (Dot): {2}",
        "{1}) {2}",
    ],
)
@pytest.mark.parametrize("kind", ["oll", "pll"])
def test_a_list_of_last_layers_gives_each_case_whatever_its_labels(kind, line):
    lines = (line.format(kind.upper(), *each).split("\t") for each in ALGORITHMS[kind].items())
    findings = read_pages([page(*lines)])
    assert not findings.doubts
    assert {case.key: alg.written for case, alg in findings.algs.items()} == {
        f"{kind} {name}": moves for name, moves in ALGORITHMS[kind].items()
    }


@pytest.mark.parametrize(
    ("title", "name", "kind"), [("Parity", "A", "parity"), ("Tab", "T", "pll"), ("PLL", "", "pll")]
)
def test_the_page_says_what_a_t_permutation_is_for(title, name, kind):
    (case,) = read_pages([page([name, T_PERMUTATION], title=title)]).algs
    assert case.kind == kind


def test_twists_and_pairs_on_the_top_stay_what_they_are_beside_a_last_layer():
    keys = "UFR UBL", "UFR UBR", "UF UB", "UF UB UR", "oll 27"
    rows = [[built_in()[Case.named(key)].alg.written, "like the Ua perm"] for key in keys]
    assert [case.kind for case in read_pages([page(*rows)]).algs] == [
        "twist",
        "twist",
        "flip",
        "edges",
    ]


def test_a_list_doubts_a_name_that_its_algorithm_does_not_solve_and_skips_setups():
    pll = ALGORITHMS["pll"]
    rows = [
        [name, pll["H"], pll[solves]] for name, solves in (("T", "T"), ("Ua", "Ua"), ("Gc", "Ga"))
    ]
    findings = read_pages([page(["Name", "Setup", "Algorithm"], *rows)])
    assert [case.name for case in findings.algs] == ["T", "Ua", "Ga"]
    assert [it.reason for it in findings.doubts] == ["It solves PLL Ga, but its name is PLL Gc."]
