"""The size of a group that is given by its generators."""

from collections.abc import Sequence
from math import factorial

from smartcube.cube import Permutation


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
