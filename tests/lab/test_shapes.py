from itertools import combinations, combinations_with_replacement, product
from math import factorial
from random import Random

import pytest

from smartcube.cube import Permutation
from smartcube.errors import SmartcubeError
from smartcube.lab.shapes import (
    SQUARE,
    Shape,
    line_move,
    named_moves,
    read_position,
    read_shape,
    solve,
)
from smartcube.lab.shapes.drawing import draw
from smartcube.lab.shapes.solving import layers

TWO_SHARED = "1 2 3 4\n2 1 5 6"
FAN = "\n".join(f"{n} {n + 20} {n + 1}" for n in range(1, 9))


def test_the_square_is_complete_and_has_the_known_depths():
    assert SQUARE.order == factorial(12) and SQUARE.is_complete
    counts = [len(layer) for layer in layers(SQUARE, Permutation())]
    assert counts == [1, 8, 40, 184, 820, 3238, 11126, 31765, 70774, 111217, 100802, 36909, 2713, 3]
    assert sum(counts) == 369_600


def test_the_square_is_solved_in_the_fewest_turns():
    for depth, layer in zip(range(9), layers(SQUARE, Permutation()), strict=False):
        position = SQUARE.effect(max(layer.values()))
        word = solve(SQUARE, position).word
        assert len(word) == depth and SQUARE.is_solved(position * SQUARE.effect(word))


def test_the_papers_moves_do_what_it_says():
    assert [str(SQUARE.effect(word)) for word in named_moves(SQUARE).values()] == [
        "(1 8)(2 6)(3 4)",
        "(1 7 2 10)(4 5)(9 12)",
        "(3 11 6 9)(8 12)",
        "(2 4)(5 12 10 9 7 11)",
        "(1 12)(2 9 4 11)",
        "(3 5)(6 10 8 7)(9 12)",
        "(1 3)",
    ]


def test_one_even_polygon_makes_a_chain_complete_and_none_makes_it_alternating():
    for sizes in [*combinations_with_replacement(range(3, 9), 2), *product(range(3, 7), repeat=3)]:
        edges = sum(sizes) - len(sizes) + 1
        all_odd = all(size % 2 for size in sizes)
        assert Shape.chain(sizes).order == factorial(edges) // (2 if all_odd else 1)


def test_two_squares_that_share_two_edges():
    assert read_shape(TWO_SHARED).order == read_shape("1 2 3 4\n1 2 5 6").order == 120


@pytest.mark.parametrize("shape", [SQUARE, Shape.chain([3, 8]), Shape.chain([5, 3, 6, 3])])
def test_line_moves_swap_any_two_edges(shape):
    for pair in combinations(shape.edges, 2):
        assert shape.effect(line_move(shape, *pair)).cycles() == [pair]


@pytest.mark.parametrize(
    "shape",
    [
        *map(Shape.chain, ([3], [3, 3], [3, 4], [4, 4, 4], [5, 5, 7], [6, 3, 8, 5], [4] * 21)),
        *map(read_shape, (TWO_SHARED, FAN, "1 2 3 4 5\n5 6 7 8 9\n3 2 10 11 12 13")),
        Shape(SQUARE.polygons),
        SQUARE,
    ],
)
def test_a_solution_solves(shape):
    position = shape.scrambled(Random(1))
    assert not shape.is_solved(position)
    assert shape.is_solved(position * shape.effect(solve(shape, position).word))


@pytest.mark.parametrize(
    ("text", "position", "reason"),
    [
        ("1 2 3\n3 4 5", "2 1 3 4 5", "it is odd"),
        (TWO_SHARED, "2 1 3 4 5 6", "not one of the 120"),
        (TWO_SHARED, "1 1 3 4 5 6", "exactly once"),
    ],
)
def test_an_unreachable_position_is_refused_with_the_reason(text, position, reason):
    shape = read_shape(text)
    with pytest.raises(SmartcubeError, match=reason):
        solve(shape, read_position(shape, position))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("# nothing", "at least one polygon"),
        ("1 2", "at least 3 sides"),
        ("1 2 1", "edge 1 more than once"),
        ("1 2 3\n1 4 5\n1 6 7", "Edge 1 lies in 3"),
        ("1 2 3\n4 5 6", "Polygon 2 shares no edge"),
        ("1 2 3 4\n1 5 3 6", "one open path"),
        ("1 2 3\n3 2 1", "one open path"),
        ("1 2 3\n3 x 5", "Line 2 of the shape has 'x'"),
        ("1 2 -3", "'-3'"),
        ("1 2 300", "0 to 255"),
        (" ".join(map(str, range(65))), "at most 64 edges"),
    ],
)
def test_an_invalid_shape_is_refused_with_the_reason(text, reason):
    with pytest.raises(SmartcubeError, match=reason):
        read_shape(text)


@pytest.mark.parametrize(
    "text",
    [
        "1,4,6,3,\r\n\r\n2;5;7;4\r\n6\t9\t11\t8  # lower left\r\n7 10 12 9",
        "M1 = (1 4 6 3), M2 = (2 5 7 4), M3 = (6 9 11 8),\nM4 = (7 10 12 9)",
        "[[1, 4, 6, 3], [2, 5, 7, 4], [6, 9, 11, 8], [7, 10, 12, 9]]",
    ],
)
def test_shapes_are_read_as_people_type_them(text):
    assert read_shape(text).polygons == SQUARE.polygons


def test_polygons_may_come_in_any_order():
    assert read_shape("1 4 6 3\n7 10 12 9\n2 5 7 4\n6 9 11 8").is_complete


def test_the_square_is_drawn_as_the_paper_numbers_it():
    middles = draw(SQUARE).middles
    in_rows = sorted(middles, key=lambda e: (round(middles[e].imag, 3), middles[e].real))
    assert in_rows == list(range(1, 13))


@pytest.mark.parametrize("text", [TWO_SHARED, FAN, "1 2 3\n2 1 4"])
def test_a_shape_that_regular_polygons_cannot_make_is_still_drawn_apart(text):
    assert draw(read_shape(text)).spacing > 0.1
