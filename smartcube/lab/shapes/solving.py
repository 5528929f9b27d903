"""Solves small shapes by search, and large ones by conjugating one short cycle."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from math import factorial, prod
from typing import NamedTuple

from smartcube.cube.permutation import MAX_POINTS, Permutation
from smartcube.errors import SmartcubeError
from smartcube.lab.shapes.shape import Shape, Word, spell, undo

MAX_SEARCHED = 4_000_000
"""A shape with no more positions than this is solved optimally."""


class Solution(NamedTuple):
    word: Word
    method: str

    def __str__(self) -> str:
        return f"{len(self.word):,} turns, {self.method}: {spell(self.word) or 'solved already'}"


def solve(shape: Shape, position: Permutation) -> Solution:
    """Turns that bring every piece home, or SmartcubeError with the reason why there are none."""
    if position.parity and all(len(p) % 2 for p in shape.polygons):
        raise SmartcubeError(
            "This position cannot be reached: it is odd, and a polygon with an odd number of "
            "sides makes only even permutations."
        )
    colourings = factorial(len(shape.edges)) // prod(factorial(len(c)) for c in shape.colours)
    if min(colourings, shape.order) <= MAX_SEARCHED:
        return Solution(by_search(shape, position), "the fewest possible")
    return by_conjugates(shape, position)


def by_search(shape: Shape, position: Permutation) -> Word:
    """A shortest solution: spread from both ends until they meet."""
    forward, backward = layers(shape, position), layers(shape, Permutation())
    here, there = next(forward), next(backward)
    while here and there:
        if met := here.keys() & there.keys():
            return here[min(met)] + undo(there[min(met)])
        if len(here) <= len(there):
            here = next(forward, {})
        else:
            there = next(backward, {})
    raise SmartcubeError(
        f"This position cannot be reached: it is not one of the {shape.order:,} that turns make."
    )


def layers(shape: Shape, position: Permutation) -> Iterator[dict[bytes, Word]]:
    """The colourings that are 0, 1, 2… turns from a position, each with a shortest way to it."""
    index = {edge: at for at, edge in enumerate(shape.edges)}
    sources = {turn: bytes(index[shape.turns[-turn](e)] for e in index) for turn in shape.turns}
    start = bytes(shape.colour(piece) for piece in shape.pieces(position))
    layer: dict[bytes, Word] = {start: ()}
    seen = {start}
    while layer:
        yield layer
        before, layer = layer, {}
        for colouring, word in before.items():
            table = colouring.ljust(MAX_POINTS)
            for turn, source in sources.items():
                if (turned := source.translate(table)) not in seen:
                    seen.add(turned)
                    layer[turned] = (*word, turn)


def by_conjugates(shape: Shape, position: Permutation) -> Solution:
    """Undo the position by swaps or, where none is known, by 3-cycles."""
    if swap := _swap(shape):
        swaps = position.inverse().transpositions()
        return Solution(_conjugates(shape, swap, swaps), "by conjugated swaps")
    for a, b in _neighbours(shape):
        odd_turns = [turn for turn, effect in shape.turns.items() if effect.parity]
        opening = tuple(odd_turns[: position.parity])
        cycles = (position * shape.effect(opening)).inverse().three_cycles()
        word = opening + _conjugates(shape, (a, b, -a, -b), cycles)
        return Solution(word, "by conjugated 3-cycles")
    raise SmartcubeError(
        "This shape is too large to search, and the constructive method needs two polygons that "
        "share exactly one edge."
    )


def line_move(shape: Shape, *edges: int) -> Word:
    """Turns that swap the pieces on two edges, and move nothing else."""
    if len(edges) != 2 or len(set(edges) & set(shape.edges)) != 2:
        raise SmartcubeError("A line move needs two different edges of the shape.")
    if not (swap := _swap(shape)):
        raise SmartcubeError(
            "A line move needs an even polygon that shares exactly one edge with a neighbour."
        )
    return _conjugates(shape, swap, [edges])


def _neighbours(shape: Shape) -> Iterator[tuple[int, int]]:
    """The numbers of polygons that share exactly one edge, smallest polygons first."""
    by_size = sorted(enumerate(shape.polygons, 1), key=lambda numbered: len(numbered[1]))
    for (a, first), (b, second) in permutations(by_size, 2):
        if len(set(first) & set(second)) == 1:
            yield a, b


def _swap(shape: Shape) -> Word | None:
    """The paper's swap of two edges of an even polygon, with its exponent corrected."""
    for a, b in _neighbours(shape):
        half, odd = divmod(len(shape.polygons[a - 1]), 2)
        if not odd:
            return (b, a, a, -b, *(a, b, a, -b) * (half - 1), a)
    return None


def _conjugates(shape: Shape, known: Word, cycles: Sequence[tuple[int, ...]]) -> Word:
    """Make each cycle in turn: bring its edges to where `known` makes one, and take them back."""
    (cycle,) = shape.effect(known).cycles()
    tables = {turn: effect.images(MAX_POINTS) for turn, effect in shape.turns.items()}
    # For each list of edges, the first turn of the shortest setup that brings them there.
    queue = [bytes(cycle[at:] + cycle[:at]) for at in range(len(cycle))]
    first_turns = dict.fromkeys(queue, 0)
    for edges in queue:
        for turn, table in tables.items():
            if (turned := edges.translate(table)) not in first_turns:
                first_turns[turned] = -turn
                queue.append(turned)
    word: list[int] = []
    for edges in map(bytes, cycles):
        if edges not in first_turns:
            raise SmartcubeError(f"No turns of this shape cycle the edges {tuple(edges)} alone.")
        setup = []
        while turn := first_turns[edges]:
            setup.append(turn)
            edges = edges.translate(tables[turn])
        word += [*setup, *known, *undo(tuple(setup))]
    return shape.shortened(word)
