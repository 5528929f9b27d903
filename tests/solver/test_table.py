from collections import Counter, defaultdict

import pytest

from smartcube.algs.cost import Hands
from smartcube.algs.sheet import built_in, path_of
from smartcube.cube import Commutator, Conjugate, Cube
from smartcube.cube.alg import stm
from smartcube.cube.geometry import sticker_named
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.errors import SmartcubeError
from smartcube.solver.table import three_cycle, three_cycles
from tools.sheets import shortest
from tools.sheets.build import encoded


def stickers(names):
    return [sticker_named(name) for name in names.split()]


def test_the_shipped_table_is_what_the_search_finds():
    assert path_of(Hands.FEWEST).read_text() == encoded(shortest.sheet()).decode()


@pytest.mark.parametrize(
    ("kind", "slices", "optimum"),
    [
        (CORNERS, True, {8: 528, 9: 336, 10: 80, 11: 48, 12: 16}),  # Beyer and Hardwick's
        (EDGES, True, {4: 24, 5: 48, 7: 432, 8: 960, 9: 264, 10: 32}),
        (EDGES, False, {8: 24, 9: 48, 10: 1248, 11: 408, 12: 32}),
    ],
)
def test_three_cycles_have_the_optimal_lengths(kind, slices, optimum):
    assert Counter(stm(alg.moves) for alg in three_cycles(kind, slices)) == optimum


def test_eight_moves_cycle_any_three_corners_if_their_twists_do_not_matter():
    lengths = defaultdict(list)
    for alg in three_cycles(CORNERS, slices=False):
        lengths[Cube.of(alg).corners.permutation].append(stm(alg.moves))
    assert Counter(map(min, lengths.values())) == {8: 112}


@pytest.mark.parametrize(
    ("kind", "slices", "count", "lengths"),
    [(CORNERS, True, 56, {12, 13}), (EDGES, True, 66, {12}), (EDGES, False, 66, {14, 15})],
)
def test_every_two_pieces_can_be_turned_in_place(kind, slices, count, lengths):
    found = [
        entry.cost
        for entry in built_in(Hands.FEWEST, slices).algorithms(kind).values()
        if entry.pieces == 2
    ]
    assert (len(found), set(found)) == (count, lengths)


@pytest.mark.parametrize(("kind", "slices"), [(CORNERS, False), (EDGES, True), (EDGES, False)])
def test_every_entry_is_a_commutator_that_does_what_it_is_filed_under(kind, slices):
    for effect, entry in built_in(Hands.FEWEST, slices).algorithms(kind).items():
        alg = entry.alg
        assert isinstance(alg.body if isinstance(alg, Conjugate) else alg, Commutator)
        assert Cube.of(alg).stickers == effect
        assert len(effect.support) == entry.pieces * kind.sides
        assert len(alg.moves) == entry.cost
        assert slices or not set(str(alg)) & set("MES")


@pytest.mark.parametrize("names", ["UFR UBL RDF", "FUR LDB DFL", "UF UB DF", "RU BL DF"])
def test_a_three_cycle_sends_each_sticker_to_the_next(names):
    a, b, c = stickers(names)
    effect = Cube.of(three_cycle(a, b, c)).stickers
    assert (effect(a), effect(b), effect(c)) == (b, c, a)


@pytest.mark.parametrize("known", ["[M', U2]", "[R U R', D]", "[R' D' R, U]"])
def test_cases_that_hands_like_are_done_with_those_layers(known):
    a, b, c = Cube.of(known).stickers.cycles()[0]
    assert {move.letter for move in three_cycle(a, b, c).moves} <= set("RUDM")


@pytest.mark.parametrize(
    "case", [stickers("UFR FUR UBL"), stickers("UFR UF UB"), stickers("U UF UB"), [-1, 99, 1]]
)
def test_a_three_cycle_needs_three_pieces_of_one_kind(case):
    with pytest.raises(SmartcubeError, match="three different"):
        three_cycle(*case)
