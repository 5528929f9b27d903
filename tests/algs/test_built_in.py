from itertools import accumulate

import pytest

from smartcube.algs.case import Case, cycles_from, one_of_each_pair
from smartcube.algs.cost import Hands, cost
from smartcube.algs.sheet import built_in, load_rows
from smartcube.cube import Commutator, Conjugate, Cube, parse
from smartcube.cube.alg import FACE_TURNS, motion
from smartcube.cube.geometry import sticker_named
from smartcube.cube.pieces import CORNERS, EDGES
from tools.sheets.choices import agreement, read_polls

UFR, UF = sticker_named("UFR"), sticker_named("UF")


def case(notation):
    return Case.done_by(Cube.of(notation).stickers)


@pytest.mark.parametrize("kind", [CORNERS, EDGES], ids=["corners", "edges"])
@pytest.mark.parametrize(("hands", "slices"), [("easy", True), ("fast", True), ("fast", False)])
def test_every_stored_algorithm_is_a_commutator_that_does_its_case(hands, slices, kind):
    rows = load_rows(Hands(hands), slices, kind)
    assert [Case.of(*row.stickers) for row in rows] == list(one_of_each_pair(kind))
    for row in rows:
        for alg in map(parse, (row.notation, *row.runners_up)):
            assert type(alg.body if isinstance(alg, Conjugate) else alg) is Commutator
            # `motion` follows the centres too, so the grip is as it was.
            assert motion(alg.expand()) == Case.of(*row.stickers).effect
            assert (hands == "fast" and slices) or set(alg.expand()) <= set(FACE_TURNS)
        assert row.cost == cost(parse(row.notation).moves, Hands(hands)) > 0


def test_experts_use_the_fast_picks_in_cases_that_the_fit_never_saw(shared):
    polls = read_polls(shared / "people" / "choices.jsonl")
    held_out = {poll.effect for poll in polls if poll.is_held_out}
    assert not any(poll.effect.inverse() in held_out for poll in polls if not poll.is_held_out)
    for kind, target in ((CORNERS, 0.85), (EDGES, 0.80)):
        some = [p for p in polls if p.is_held_out and p.has_usual_buffer and p.kind == kind]
        assert agreement(built_in(Hands.FAST), some) >= target
        assert agreement(built_in(Hands.FEWEST), some) < 0.5


@pytest.mark.parametrize("favourite", ["[R U': [R' D R, U2]]", "[R' D' R, U]", "[M', U2]"])
def test_well_known_favourites_are_found(favourite):
    assert built_in(Hands.FAST)[case(favourite)].alg.moves == parse(favourite).moves


def test_half_turns_go_the_way_that_the_wrist_can():
    def overturns(moves):
        wrists = (accumulate(m.turns for m in moves if m.letter in hand) for hand in ("Rr", "Ll"))
        return any(abs(turn) > 2 for wrist in wrists for turn in wrist)

    algs = [built_in(Hands.FAST)[each].alg for each in cycles_from(UFR) + cycles_from(UF)]
    assert sum(overturns(parse(str(alg)).moves) for alg in algs) > 40
    assert sum(overturns(alg.moves) for alg in algs) <= 4


@pytest.mark.parametrize("slices", [True, False])
@pytest.mark.parametrize("hands", Hands)
def test_alternatives_do_the_case_and_begin_with_the_pick(hands, slices):
    sheet = built_in(hands, slices)
    for each in cycles_from(sticker_named("LDB"))[::47] + cycles_from(sticker_named("RF"))[::47]:
        pick, *others = sheet.alternatives(each)
        algs = [algorithm.alg for algorithm in (pick, *others)]
        assert algs[0] == sheet[each].alg
        assert len({alg.moves for alg in algs}) == 5
        assert {motion(alg.moves) for alg in algs} == {each.effect}
        assert [other.cost for other in others] == sorted(other.cost for other in others)
        if hands == Hands.EASY or not slices:
            assert {move for alg in algs for move in alg.moves} <= set(FACE_TURNS)


@pytest.mark.parametrize("hands", Hands)
def test_parity_swaps_just_the_stickers_that_it_is_asked_to(hands):
    for corner, edge in zip(cycles_from(UFR)[::40], cycles_from(UF)[::47], strict=True):
        corner, edge = corner.stickers[:2], edge.stickers[:2]
        effect = motion(built_in(hands)[Case.of(*corner, *edge)].alg.moves)
        assert (effect(UFR), effect(corner[1])) == (corner[1], UFR)
        assert (effect(UF), effect(edge[1])) == (edge[1], UF)
        assert len(effect.support) == 10


def test_the_usual_parity_is_the_j_permutation():
    swap = built_in(Hands.FAST)[Case.named("UFR UBR UF UR")].alg
    assert str(swap) == "R U R' F' R U R' U' R' F R2 U' R' U'"
