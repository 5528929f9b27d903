import pytest

from smartcube.algs.case import (
    LAST_LAYER_KINDS,
    Case,
    Likeness,
    cycles_from,
    last_layer_cases,
    one_of_each_pair,
)
from smartcube.cube import SOLVED, Cube
from smartcube.cube.geometry import sticker_named
from smartcube.cube.pieces import CORNERS, EDGES


@pytest.mark.parametrize(("name", "count"), [("UFR", 378), ("RDF", 378), ("UF", 440), ("LB", 440)])
def test_the_cycles_from_a_buffer_differ_and_are_found_again_from_their_effects(name, count):
    buffer = sticker_named(name)
    cases = cycles_from(buffer)
    assert len(cases) == len({case.effect for case in cases}) == count
    assert [Case.done_by(case.effect, [buffer]) for case in cases] == cases


@pytest.mark.parametrize(("kind", "count"), [(CORNERS, 1008 + 56), (EDGES, 1760 + 66)])
def test_every_case_is_listed_or_is_the_inverse_of_one_that_is(kind, count):
    effects = {case.effect for case in one_of_each_pair(kind)}
    effects |= {effect.inverse() for effect in effects}
    assert len(effects) == count
    assert all(Case.done_by(effect).effect == effect for effect in effects)


def test_a_case_is_named_from_the_buffer():
    effect = Cube.of("[M', U2]").stickers
    assert Case.done_by(effect, [sticker_named("UF")]).key == "UF DF UB"
    assert Case.done_by(effect, [sticker_named("FU")]).key == "FU FD BU"


@pytest.mark.parametrize(
    "moves",
    [
        "",
        "R",
        "[R, U]",
        "(M2 U2)2",
        "R U R' U' R' F R2 U' R' U' R U R' F'",
        "[R' D' R D R' D' R D, U] [R' D' R D R' D' R D, U2]",  # three twists
        "[M', U2] [R U R', D]",
    ],
)
def test_other_effects_are_no_case(moves):
    assert Case.done_by(Cube.of(moves).stickers) is None


T_PERMUTATION, SUNE = "R U R' U' R' F R2 U' R' U' R U R' F'", "R U R' U R U2 R'"
BUFFERS = sticker_named("UF"), sticker_named("UFR")


@pytest.mark.parametrize(
    ("key", "kind", "moves", "title", "description"),
    [
        ("UFR LDF UBR", "corners", "[U, R' D R]", "GB", "cycles UFR → LDF → UBR"),
        ("UB UF DF", "edges", "[M', U2]", "(A)CU", "cycles UB → UF → DF"),
        ("UF UB", "flip", "(M' U)2 M' U2 (M U)2 M U2", "Flip Q", "flips UF and UB"),
        ("UFR UBR", "twist", "[U, (R' D' R D)2]", "Twist Q", "twists UFR and UBR"),
        (
            "UR UL UFR UBR",
            "parity",
            T_PERMUTATION,
            "Parity BDB",
            "swaps UFR with UBR and UR with UL",
        ),
        ("oll 27", "oll", SUNE, "OLL 27", "solves OLL 27"),
        ("pll T", "pll", T_PERMUTATION, "PLL T", "solves PLL T"),
    ],
)
def test_every_kind_of_case_has_a_key_an_effect_and_words(key, kind, moves, title, description):
    case, effect = Case.named(key), Cube.of(moves).stickers
    assert (case.key, case.kind, case.effect) == (key, kind, effect)
    assert (case.title(buffers=BUFFERS), case.description) == (title, description)
    assert Case.named(case.name) == Case.done_by(effect, case.stickers[:1], [case.kind]) == case


@pytest.mark.parametrize(
    "text",
    [None, "", "oll 58", "pll 27", "oll", "UF", "UF FU UB", "UF UFR UB", "U F R", "UF UB RD LB"],
)
def test_other_text_names_no_case(text):
    assert Case.named(text) is None


@pytest.mark.parametrize(
    ("key", "moves", "likeness"),
    [
        ("UFR LDF UBR", "[U: [R' D R, U']]", Likeness.SAME),
        ("UFR LDF UBR", "[R' D R, U]", Likeness.INVERSE),
        ("UFR LDF UBR", "[U2, R' D R]", Likeness.OTHER),
        ("pll T", f"U {T_PERMUTATION} U2", Likeness.SAME),
        ("pll Ua", "M2 U' M U2 M' U' M2", Likeness.INVERSE),
        ("oll 27", "R' U2 R U R' U R", Likeness.SAME),
        ("oll 27", "R U2 R' U' R U' R'", Likeness.INVERSE),
        ("oll 27", f"{SUNE} D", Likeness.OTHER),
    ],
)
def test_an_effect_is_compared_with_a_case(key, moves, likeness):
    assert Case.named(key).compare(Cube.of(moves).stickers) is likeness


def test_an_inverse_keeps_its_buffer():
    keys = "FUR LDF UBR", "UFR UBR", "pll Ga"
    assert [Case.named(key).inverse().key for key in keys] == ["FUR UBR LDF", "UBR UFR", "pll Gb"]


def test_every_last_layer_case_is_recognised_from_any_angle():
    cases = [case for kind in LAST_LAYER_KINDS for case in last_layer_cases(kind)]
    assert len(cases) == 57 + 21
    for number, case in enumerate(cases):
        cube = Cube.of("U") ** number * Cube(case.effect).inverse() * Cube.of("U") ** (number // 4)
        assert Case.on_top(case.kind, cube) == case
    unsolved = SOLVED, Cube.of("R U R'")
    assert not any(Case.on_top(kind, cube) for kind in LAST_LAYER_KINDS for cube in unsolved)
