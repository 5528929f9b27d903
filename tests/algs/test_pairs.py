from random import Random

import numpy as np
import pytest

from smartcube.algs.case import Case
from smartcube.algs.cost import Hands, cost
from smartcube.algs.pairs import LAYERS, MOVES, Pairs, load_pairs, numbered_cycles
from smartcube.cube import Commutator, Cube, Permutation, parse
from smartcube.cube.alg import cancel, motion, undo
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.solver.cycles import images_of
from tools.sheets.pairs import build

TABLES = [(Hands.FEWEST, True), (Hands.FEWEST, False), (Hands.EASY, False), (Hands.FAST, True)]
EFFECTS = {
    kind: [Case.of(*stickers).effect for stickers in numbered_cycles(kind).stickers.tolist()]
    for kind in (CORNERS, EDGES)
}


@pytest.mark.parametrize(("kind", "count"), [(CORNERS, 1008), (EDGES, 1760)])
def test_each_cycle_has_one_number_and_nothing_else_has_any(kind, count):
    assert numbered_cycles(kind).numbers(images_of(EFFECTS[kind])).tolist() == list(range(count))
    turned = Case.of(kind.stickers[0][0], kind.stickers[1][0]).effect
    assert numbered_cycles(kind).numbers(images_of([turned, Permutation()])).tolist() == [-1, -1]


@pytest.mark.parametrize("name", LAYERS)
def test_each_stored_entry_does_its_two_cycles_in_its_length_with_its_layers(name):
    stored = load_pairs(name)
    claims = zip(
        *(each.tolist() for each in (stored.corners, stored.edges, stored.lengths)), strict=True
    )
    for row, (corner, edge, length) in enumerate(claims):
        setup, a, b = stored.parts(row)
        moves = cancel(setup + a + b + undo(setup + b + a))
        assert (motion(moves), len(moves)) == (
            EFFECTS[CORNERS][corner] * EFFECTS[EDGES][edge],
            length,
        )
    used = np.unique(np.hstack([stored.setups, stored.a, stored.b]))[:-1]
    assert {MOVES[code].letter for code in used} <= set(LAYERS[name])


@pytest.mark.parametrize("name", LAYERS)
def test_the_parts_of_each_entry_overlap_in_one_corner_and_one_edge(name):
    stored = load_pairs(name)
    for row in np.unique(np.hstack([stored.a, stored.b]), axis=0, return_index=True)[1]:
        _, a, b = map(motion, stored.parts(row))
        for kind in (CORNERS, EDGES):
            assert len(set(kind.moved_by(a)) & set(kind.moved_by(b))) == 1


@pytest.mark.parametrize(("hands", "slices"), TABLES)
def test_any_two_cycles_have_a_commutator_at_the_price_that_is_asked(hands, slices):
    pairs, rng = Pairs(hands, slices), Random(0)
    assert pairs.costs.min() >= 8
    for _ in range(400):
        corner, edge = rng.randrange(1008), rng.randrange(1760)
        alg = parse(pairs[corner, edge].written)
        assert motion(alg.moves) == EFFECTS[CORNERS][corner] * EFFECTS[EDGES][edge]
        assert type(getattr(alg, "body", alg)) is Commutator
        rounding = {Hands.FEWEST: 0, Hands.FAST: 0.51, Hands.EASY: 0.11 * len(alg.moves)}[hands]
        assert pairs.costs[corner, edge] == pytest.approx(cost(alg.moves, hands), abs=rounding)


@pytest.mark.parametrize(("hands", "slices"), TABLES[:3])
def test_the_well_known_pair_takes_eight_moves(hands, slices):
    effect = Cube.of("[R F' R', U]")
    corner, edge = (
        EFFECTS[each.kind].index(each.stickers) for each in (effect.corners, effect.edges)
    )
    assert len(Pairs(hands, slices)[corner, edge].moves) == 8


def test_the_tool_makes_the_table_that_is_stored():
    assert all(map(np.array_equal, build(LAYERS["faces"]), load_pairs("faces")))
