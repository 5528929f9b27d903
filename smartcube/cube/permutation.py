"""Permutations: data that is also a function."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TypeVar

from smartcube.cube.group import GroupElement

T = TypeVar("T")

MAX_POINTS = 256
_IDENTITY = bytes(range(MAX_POINTS))


class Permutation(GroupElement):
    """A rearrangement of the points 0 to 255, in which `p(i)` is where the thing at i goes.

    It is held as a table of bytes, so composing two is a single `bytes.translate`.
    """

    __slots__ = ("_images",)
    _images: bytes

    def __init__(self, images: Iterable[int] = ()) -> None:
        """Send 0 to the first image, 1 to the second and so on. Later points stay put."""
        given = list(images)
        if len(given) > MAX_POINTS or sorted(given) != list(range(len(given))):
            raise ValueError(f"{given} does not rearrange 0, 1, 2… (at most {MAX_POINTS} points)")
        self._images = bytes(given) + _IDENTITY[len(given) :]

    @classmethod
    def from_cycles(cls, *cycles: Sequence[int]) -> Permutation:
        """The product of the cycles, left to right. They need not be disjoint."""
        product = _IDENTITY
        for cycle in cycles:
            points = bytes(list(cycle))
            if len(set(points)) != len(points):
                raise ValueError(f"The cycle {tuple(cycle)} repeats a point")
            product = product.translate(bytes.maketrans(points, points[1:] + points[:1]))
        return cls._trusting(product)

    @classmethod
    def _trusting(cls, images: bytes) -> Permutation:
        permutation = object.__new__(cls)
        permutation._images = images
        return permutation

    def __call__(self, point: int) -> int:
        return self._images[point]

    def __mul__(self, other: Permutation) -> Permutation:
        return self._trusting(self._images.translate(other._images))

    def inverse(self) -> Permutation:
        return self._trusting(bytes.maketrans(self._images, _IDENTITY))

    def images(self, count: int) -> bytes:
        """Where each of the first `count` points goes."""
        return self._images[:count]

    def apply(self, items: Sequence[T]) -> tuple[T, ...]:
        """The items, with the one at each place i moved to place p(i)."""
        return tuple([items[source] for source in self.inverse().images(len(items))])

    @property
    def support(self) -> frozenset[int]:
        """The points that move."""
        return frozenset(point for point, image in enumerate(self._images) if point != image)

    def cycles(self) -> list[tuple[int, ...]]:
        """The disjoint cycles, each starting from its smallest point. Fixed points are left out."""
        cycles = []
        unseen = set(self.support)
        while unseen:
            cycle = [min(unseen)]
            while (image := self(cycle[-1])) != cycle[0]:
                cycle.append(image)
            unseen.difference_update(cycle)
            cycles.append(tuple(cycle))
        return cycles

    def transpositions(self) -> list[tuple[int, int]]:
        """The fewest swaps whose product is this permutation."""
        return [(first, other) for first, *others in self.cycles() for other in others]

    def three_cycles(self) -> list[tuple[int, int, int]]:
        """The fewest 3-cycles whose product is this permutation, which must be even."""
        if self.parity:
            raise ValueError("An odd permutation is not a product of 3-cycles")
        found = []
        rest = self
        while cycles := rest.cycles():
            # Shorten the longest cycle by two or, when only swaps are left, join two of them.
            by_length = sorted(cycles, key=len, reverse=True)
            a, b, c, *_ = (point for cycle in by_length for point in cycle)
            found.append((a, b, c))
            rest = Permutation.from_cycles((c, b, a)) * rest
        return found

    @property
    def parity(self) -> int:
        """0 if even, 1 if odd."""
        return len(self.transpositions()) % 2

    @property
    def order(self) -> int:
        """How many repeats bring every point home."""
        return math.lcm(*map(len, self.cycles()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Permutation) and self._images == other._images

    def __hash__(self) -> int:
        return hash(self._images)

    def __str__(self) -> str:
        return "".join(f"({' '.join(map(str, cycle))})" for cycle in self.cycles()) or "()"

    def __repr__(self) -> str:
        return f"Permutation.from_cycles({', '.join(map(str, self.cycles()))})"
