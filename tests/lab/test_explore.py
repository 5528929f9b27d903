import pytest
from hypothesis import given, settings

from smartcube.cube import Cube, Permutation, parse
from smartcube.cube.alg import cancel, sequence, undo
from smartcube.cube.frame import HOME
from smartcube.cube.geometry import sticker_named
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.errors import SmartcubeError
from smartcube.lab.brackets import bracket_form
from smartcube.lab.explore import best_commutator, explain, overlap, piece_names
from smartcube.solver.table import three_cycles
from tests.strategies import algs

SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"


@pytest.mark.parametrize(
    ("alg", "order"),
    [("", 1), ("x", 1), ("R U", 105), ("[R, U]", 6), ("R U2 D' B D'", 1260), ("R y", 1260)],
)
def test_orders(alg, order):
    assert explain(alg).order == order


def test_the_t_permutation_is_two_swaps():
    facts = explain("R U R' U' R' F R2 U' R' U' R U R' F'").facts()
    assert (facts["Corner cycles"], facts["Edge cycles"]) == ("(UFR UBR)", "(UR UL)")
    assert (facts["Parity"], facts["Twists"], facts["Flips"]) == ("odd", "none", "none")
    assert (facts["As 3-cycles"], facts["Swaps left over"]) == ("none", "(UFR UBR) (UR UL)")


def test_a_bound_is_given_only_where_it_spares_some_pieces():
    assert "at most 9 can move, and 7 do" in overlap(parse("R"), parse("U")).facts()["Why"]
    why = overlap(parse("R U"), parse("R F")).facts()["Why"]
    assert "share 10 pieces" in why and "at most" not in why


def test_twists_and_flips():
    assert explain(SUPERFLIP).facts()["Flips"].count("flipped") == 12
    assert explain("[(R' D' R D)2, U]").facts()["Twists"] == "(UFR) ↺ (UBR) ↻"


@given(algs)
def test_the_cycles_and_the_split_both_rebuild_the_cube(alg):
    found = explain(alg)
    for cycle in found.corners + found.edges:
        stickers = [sticker_named(name) for name in cycle.stickers]
        assert [found.cube.stickers(s) for s in stickers[:-1]] == stickers[1:]
    for pieces in (found.cube.corners, found.cube.edges):
        own = [c.stickers for c in found.split if len(c.stickers[0]) == pieces.kind.sides]
        slots = [[pieces.kind.places[sticker_named(name)][0] for name in c] for c in own]
        assert Permutation.from_cycles(*slots) == pieces.permutation
        assert sum(len(cycle) != 3 for cycle in slots) == found.parity


def test_one_shared_piece_makes_a_three_cycle():
    found = overlap(parse("R U R'"), parse("D"))
    assert piece_names(found.shared) == ["DFR"]
    assert len(piece_names(found.moved)) == 3
    assert overlap(parse("R"), parse("L")).facts()["Result"] == "nothing"


@settings(max_examples=15)
@given(algs, algs, algs)
def test_a_commutator_moves_at_most_three_times_the_overlap(a, b, setup):
    found = overlap(a, b, setup)
    assert len(piece_names(found.moved)) <= 3 * len(piece_names(found.shared))
    assert explain(found.alg).overlap == found


def test_the_best_commutator_sends_each_sticker_to_the_next():
    alg = best_commutator("urf", "RDF", " UBL")
    a, b, c = map(sticker_named, ("UFR", "RDF", "UBL"))
    moved = Cube.of(alg).stickers
    assert (moved(a), moved(b), moved(c), len(moved.support)) == (b, c, a, 9)


@pytest.mark.parametrize(
    ("names", "reason"),
    [("UFR UF UB", "not a mix"), ("UF FU UB", "different pieces"), ("UD UF UB", "'UD' is not")],
)
def test_stickers_with_no_commutator_are_refused(names, reason):
    with pytest.raises(SmartcubeError, match=reason):
        best_commutator(*names.split())


@pytest.mark.parametrize(
    ("moves", "brackets"),
    [
        ("R U R' D R U' R' D'", "[R U R', D]"),
        ("M2 U M U2 M' U M2", "[M2 U: [M, U2]]"),
        ("R' F R' B2 R F' R' B2 R2", "[R2: [R F R', B2]]"),
        ("R U R' U R U2 R' U2", "None"),
        ("R' L F2 R L' U2", "[M', U2]"),
        ("R2 L2 D R L' F2 R' L D R2 L2", "[M2 U: [M, U2]]"),
        ("R L' U R' L D", "None"),
        ("R U", "None"),
        ("", "None"),
    ],
)
def test_bracket_forms(moves, brackets):
    assert str(bracket_form(parse(moves))) == brackets


def test_the_brackets_of_the_tables_commutators_are_found_again():
    for alg in [*three_cycles(CORNERS), *three_cycles(EDGES)][::97]:
        found = bracket_form(sequence(alg.moves))
        assert cancel(found.moves + undo(alg.moves)) == ()


def test_the_tables_edge_commutators_are_found_in_what_a_cube_reports_of_them():
    for alg in [*three_cycles(EDGES)][::97]:
        felt, _ = HOME.follow(alg.moves)
        assert Cube.of(bracket_form(sequence(felt))) == Cube.of(alg)


def test_the_facts_name_each_part_and_the_json_keeps_their_order():
    found = overlap(parse("D"), parse("R U R'"))
    facts, bottom = found.facts(), piece_names(Cube.of("D").stickers.support)
    assert list(facts)[:3] == ["Interchange moves", "Insertion moves", "Both move"]
    assert facts["Interchange moves"].split() == found.pieces()["a"] == bottom


@pytest.mark.parametrize("text", ["[R F' R', U]", "U L2 F D' L' D' L D F' D L2 U'"])
def test_a_commutator_of_pairs_overlaps_in_a_corner_and_an_edge_however_it_is_typed(text):
    found = explain(text)
    assert found.overlap.alg.moves == found.alg.moves
    assert list(map(len, found.overlap.pieces()["shared"])) == [3, 2]
    assert "three corners cycle and three edges do" in found.overlap.facts()["Why"]
