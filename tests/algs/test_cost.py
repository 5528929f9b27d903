from random import Random

import numpy as np
import pytest

from smartcube.algs.cost import Hands, beats_of, cost, directed, weights_for
from smartcube.algs.sheet import built_in
from smartcube.cube import Cube, parse
from smartcube.cube.alg import cancel, spell
from smartcube.cube.pieces import CORNERS
from tools.sheets import words
from tools.sheets.choices import Choice, Poll
from tools.sheets.fit import Logit
from tools.sheets.search import Search


def cost_of(notation, hands=Hands.FAST):
    return cost(parse(notation).moves, hands)


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("[R U': [R' D R, U2]]", "[L: [L B L', F2]]"),
        ("[R U R', D]", "[F U F', D]"),
        ("[R: U]", "[R2: U]"),
        ("[U D: R]", "[U F: R]"),
    ],
)
def test_fast_hands_prefer_what_cubers_do(better, worse):
    assert cost_of(better) < cost_of(worse)


def test_a_newcomer_minds_the_back_and_the_shortest_minds_nothing():
    assert cost_of("R U F L", Hands.EASY) < cost_of("B", Hands.EASY)
    assert cost_of("x B M2 r", Hands.FEWEST) == 3


def test_turns_on_one_axis_count_as_a_hand_makes_them():
    beats = beats_of(parse("M' R D U' F S' S F' R L' M'").expand())
    assert list(map(spell, beats)) == ["r", "U' D", "x"]


def test_an_algorithm_costs_what_its_inverse_does():
    for algorithm in list(built_in().algorithms(CORNERS).values())[::9]:
        assert cost(algorithm.alg.moves) == pytest.approx(algorithm.cost, abs=0.011)


@pytest.mark.parametrize(
    ("plain", "moves"),
    [("[R: [E, R2]]", "R E R2' E' R"), ("[R': [E, R2]]", "R' E R2 E' R'")],
)
def test_a_half_turn_takes_the_wrist_back_past_home(plain, moves):
    assert spell(directed(parse(plain)).moves, directed=True) == moves


def test_the_search_sets_up_and_prices_moves_as_the_model_does():
    rng = Random(0)
    prices = words.Prices(weights_for(Hands.FAST), [(0, 0)])
    tries = (words.word_of(cancel(rng.choices(words.MOVES, k=8))) for _ in range(100))
    some = np.array([word for word in tries if word], np.int16)
    for move in words.MOVES[::4]:
        rows, longer = words.set_up(some, move)
        for word, after, price in zip(some[rows], longer, prices.of(longer), strict=True):
            moves = (move, *words.moves_of(word), move.inverse())
            assert words.beats_in(after) == beats_of(moves)
            assert price[0] == pytest.approx(cost(moves), abs=0.011)


def test_the_search_finds_the_known_optimum_when_every_move_costs_the_same():
    search = Search(CORNERS, slices=False, weights={"any move": 1}, kept=8)
    for effect, shortest in built_in(Hands.FEWEST).algorithms(CORNERS).items():
        alg = search.alg(search.rows(effect)[0])
        assert (Cube.of(alg).stickers, len(alg.moves)) == (effect, shortest.cost)


def test_the_fit_learns_a_taste_and_applies_it_to_moves_that_it_has_not_seen():
    liked, disliked = ([f"[{x} U {x}', {d}]" for d in ("D", "D'")] * 20 for x in "LR")
    polls = [Poll(Cube.of(each).stickers, [Choice([each], 9)]) for each in liked]
    pairs = zip(liked, disliked, strict=True)
    candidates = [[words.word_of(parse(each).moves) for each in pair] for pair in pairs]
    weights = Logit(polls, candidates).fit({})
    unseen = np.array([words.word_of(parse(f"{x}' D2 {x}").moves) for x in "LR"], np.int16)
    left, right = words.Prices(weights, [(0, 0)]).of(unseen)[:, 0]
    assert left < right
