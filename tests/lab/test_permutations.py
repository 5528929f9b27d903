import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import combinatorics

from smartcube.errors import SmartcubeError
from smartcube.lab.cycle_notation import is_cycle_notation, read_permutation
from smartcube.lab.permutations import permutation_facts
from tests.strategies import algs

cycles = st.lists(st.integers(0, 12), min_size=2, max_size=6, unique=True)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("(1 2 3)(4 5)", "(1 2 3)(4 5)"),
        (" (1,2) * (2, 3) ", "(1 3 2)"),
        ("(1 2)·(1 2)(3)", "()"),
        ("(1 2 3)'", "(1 3 2)"),
        ("(1 2 3)^-1 (4 5 6)⁻¹ (7 8 9)^{2}", "(1 3 2)(4 6 5)(7 9 8)"),
        ("((1 2 3)(4 5))^3", "(4 5)"),
        ("[(1 2 3 4 5), (5 6 7 8 9)]", "(4 5 9)"),
        ("[(3 10): (1 2 3)]", "(1 2 10)"),
    ],
)
def test_what_people_write(text, meant):
    assert is_cycle_notation(text) and str(read_permutation(text).value) == meant


@given(st.lists(cycles, min_size=1, max_size=5))
def test_products_agree_with_sympy(factors):
    text = "".join(f"({' '.join(map(str, cycle))})" for cycle in factors)
    theirs = combinatorics.Permutation(factors, size=13)
    term = read_permutation(text)
    assert list(term.value.images(13)) == theirs.array_form
    facts = permutation_facts(term)
    assert (facts["Order"], facts["Parity"] == "odd") == (str(theirs.order()), theirs.is_odd)
    parts = facts["As 3-cycles"] + facts.get("Swap left over", "")
    assert read_permutation(parts.replace("none", "()")).value == term.value


def test_one_shared_point_makes_a_three_cycle():
    facts = permutation_facts(read_permutation("[(1 6): [(1 2 3 4 5), (5 6 7 8 9)]]"))
    assert facts["Both move"] == "5" and "at most 3 can move, and 3 do" in facts["Why"]


@given(algs)
def test_no_algorithm_is_taken_for_a_permutation(alg):
    assert not any(map(is_cycle_notation, (str(alg), f"(2R {alg})", f"2-3Rw {alg}")))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(123)", "put spaces"),
        ("(1 2)(3 4 3)", "position 6: this cycle has a number twice"),
        ("(1 256)", "0 to 255"),
        ("(1 " + "9" * 5000 + ")", "0 to 255"),
        ("1 2 3", "with its brackets"),
        ("(1 2", "with its brackets"),
        ("[(1 2), (2 3)", "']' is missing"),
        ("(1 2) R", "'R' is out of place"),
        ("(1 2)^" + "9" * 12, "out of place"),
        ("(" * 60 + "1 2" + ")" * 60, "nested"),
        ("(1 2)" * 30_000, "characters"),
    ],
    ids=range(11),
)
def test_a_mistake_is_named(text, cause):
    assert is_cycle_notation(text)
    with pytest.raises(SmartcubeError, match=cause):
        read_permutation(text)
