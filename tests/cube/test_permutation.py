import math
from itertools import combinations

import pytest
from hypothesis import given

from smartcube.cube import Permutation, commutator
from tests.strategies import permutations

IDENTITY = Permutation()


@given(permutations, permutations, permutations)
def test_group_laws(a, b, c):
    assert (a * b) * c == a * (b * c)
    assert a * IDENTITY == a == IDENTITY * a
    assert a * a.inverse() == IDENTITY
    assert a**-3 == (a * a * a).inverse()
    assert (a * b).parity == a.parity ^ b.parity


@given(permutations, permutations)
def test_products_read_left_to_right(a, b):
    assert all((a * b)(point) == b(a(point)) for point in range(12))
    assert (a * b).apply("abcdefghijkl") == b.apply(a.apply("abcdefghijkl"))


@given(permutations)
def test_decompositions_multiply_back(p):
    assert Permutation.from_cycles(*p.cycles()) == p
    assert Permutation.from_cycles(*p.transpositions()) == p
    even = p * Permutation.from_cycles((0, 1)) ** p.parity
    assert Permutation.from_cycles(*even.three_cycles()) == even
    odd_cycles = sum(len(cycle) % 2 for cycle in even.cycles())
    assert len(even.three_cycles()) == (len(even.support) - odd_cycles) / 2


@given(permutations)
def test_order_is_the_first_return(p):
    assert [n for n in range(1, p.order + 1) if p**n == IDENTITY] == [p.order]


@given(permutations)
def test_parity_is_that_of_the_crossing_number(p):
    assert p.parity == sum(a > b for a, b in combinations(p.images(12), 2)) % 2


def test_an_order_with_eight_crossings_is_even():
    order = (2, 1, 3, 8, 5, 6, 7, 4)
    assert sum(a > b for a, b in combinations(order, 2)) == 8
    p = Permutation((0, *order))
    assert (p.parity, p.transpositions()) == (0, [(1, 2), (4, 8)])


def test_a_swap_and_a_three_cycle_generate_s3():
    swap, cycle = Permutation.from_cycles((1, 2)), Permutation.from_cycles((1, 3, 2))
    assert len({swap**i * cycle**j for i in range(2) for j in range(3)}) == math.factorial(3)


def test_overlap_in_one_point_gives_a_three_cycle():
    a, b = Permutation.from_cycles((1, 2, 3, 4, 5)), Permutation.from_cycles((5, 6, 7, 8, 9))
    assert str(commutator(a, b)) == "(4 5 9)"


def test_what_is_no_permutation_is_refused():
    with pytest.raises(ValueError, match="does not rearrange"):
        Permutation([0, 0, 1])
    with pytest.raises(ValueError, match="repeats"):
        Permutation.from_cycles((1, 2, 1))
    with pytest.raises(ValueError, match="odd"):
        Permutation([1, 0]).three_cycles()
