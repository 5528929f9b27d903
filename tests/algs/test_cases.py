import pytest

from smartcube.algs.cases import case_of, cycles_from, effect_of, names_of, one_of_each_pair
from smartcube.cube import Cube
from smartcube.cube.geometry import sticker_named
from smartcube.cube.pieces import CORNERS, EDGES


@pytest.mark.parametrize(("name", "count"), [("UFR", 378), ("RDF", 378), ("UF", 440), ("LB", 440)])
def test_the_cycles_from_a_buffer_differ_and_are_found_again_from_their_effects(name, count):
    buffer = sticker_named(name)
    cases = cycles_from(buffer)
    assert len(cases) == len(set(map(effect_of, cases))) == count
    assert [case_of(effect_of(case), buffer) for case in cases] == cases


@pytest.mark.parametrize(("kind", "count"), [(CORNERS, 1008 + 56), (EDGES, 1760 + 66)])
def test_every_case_is_listed_or_is_the_inverse_of_one_that_is(kind, count):
    effects = {effect_of(case) for case in one_of_each_pair(kind)}
    effects |= {effect.inverse() for effect in effects}
    assert len(effects) == count
    assert all(effect_of(case_of(effect)) == effect for effect in effects)


def test_a_case_is_named_from_the_buffer():
    effect = Cube.of("[M', U2]").stickers
    assert names_of(case_of(effect, sticker_named("UF"))) == ("UF", "DF", "UB")
    assert names_of(case_of(effect, sticker_named("FU"))) == ("FU", "FD", "BU")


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
    assert case_of(Cube.of(moves).stickers) is None
