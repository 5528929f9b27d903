"""What a permutation does, and the size of the group that some make, with no cube in sight."""

from collections.abc import Iterable, Sequence
from math import factorial
from typing import NamedTuple

from smartcube.cube import Permutation
from smartcube.cube.words import part_names
from smartcube.lab.cycle_notation import Term


class Factors(NamedTuple):
    """The fewest 3-cycles and then, if the permutation is odd, one swap."""

    three_cycles: list[tuple[int, int, int]]
    swaps: list[tuple[int, int]]


def split(whole: Permutation) -> Factors:
    swaps = whole.transpositions()[-1:] if whole.parity else []
    return Factors((whole * Permutation.from_cycles(*swaps)).three_cycles(), swaps)


def permutation_facts(term: Term) -> dict[str, str]:
    """For a person to read, by heading."""
    whole = term.value
    three_cycles, swaps = split(whole)
    facts = {
        "Cycles": _listed(whole.cycles()),
        "Order": f"{whole.order:,}",
        "Parity": "odd" if whole.parity else "even",
        "Inverse": _listed(whole.inverse().cycles()),
        "As swaps": _listed(whole.transpositions()),
        "As 3-cycles": _listed(three_cycles),
    }
    if swaps:
        facts["Swap left over"] = _listed(swaps)
    if term.parts:
        _, a, b = (part.support for part in term.parts)
        headings = overlap_headings(part_names(len(a), len(b)))
        for heading, points in zip(headings, (a, b, a & b), strict=True):
            facts[heading] = " ".join(map(str, sorted(points))) or "nothing"
        facts["Why"] = why_so_little(len(a & b), len(whole.support), len(a | b), "point")
    return facts


def overlap_headings(names: tuple[str, str]) -> tuple[str, ...]:
    return (*(f"{name.capitalize()} moves" for name in names), "Both move")


def why_so_little(shared: int, moved: int, available: int, noun: str) -> str:
    """Why a commutator moves what it does. Its bound is worth saying only if it spares some."""
    if not shared:
        return "The insertion and the interchange never meet, so each is undone."
    common = f"{shared} {noun}s" if shared > 1 else f"1 {noun}"
    if 3 * shared < available:
        outcome = f"so at most {3 * shared} can move, and {moved} do"
    else:
        outcome = f"and {moved} move. The less they share, the less can move"
    rule = "The insertion and the interchange are both undone, except where they meet."
    return f"{rule} They share {common}, {outcome}."


def _listed(cycles: Iterable[Sequence[int]]) -> str:
    return "".join(f"({' '.join(map(str, cycle))})" for cycle in cycles) or "none"


def group_order(generators: Sequence[Permutation]) -> int:
    """How many permutations their products make, by the Schreier-Sims algorithm."""
    from sympy import combinatorics  # It is slow to import.

    moved = sorted({point for generator in generators for point in generator.support})
    if not moved:
        return 1
    group = combinatorics.PermutationGroup(
        [combinatorics.Permutation([moved.index(g(p)) for p in moved]) for g in generators]
    )
    # The largest groups are the slowest to count, but Jordan's theorem spots them at once.
    # The test is random, yet its yes is a proof, and after a no the group is counted in full.
    if len(moved) >= 8 and group.is_alt_sym(eps=1e-4):
        return factorial(len(moved)) // (1 if any(g.parity for g in generators) else 2)
    return int(group.order())
