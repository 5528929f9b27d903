"""Groups given by their generators. Sympy is slow to import, so it loads on first use."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from smartcube.cube import Permutation


class Group:
    """Everything that products of the generators can do, by the Schreier-Sims algorithm."""

    def __init__(self, generators: Iterable[Permutation]) -> None:
        self._generators = tuple(generators)
        moved = sorted({point for generator in self._generators for point in generator.support})
        # Sympy spots symmetric and alternating groups at once, but only if every point moves.
        self._numbers = {point: number for number, point in enumerate(moved)}

    @cached_property
    def order(self) -> int:
        return int(self._group.order()) if self._numbers else 1

    @cached_property
    def _group(self) -> Any:
        from sympy import combinatorics

        return combinatorics.PermutationGroup(
            [
                combinatorics.Permutation([self._numbers[generator(p)] for p in self._numbers])
                for generator in self._generators
            ]
        )
