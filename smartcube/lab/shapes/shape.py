"""A shape, its turns and its group; the Rubik's Square; and how people write them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import factorial
from random import Random

from smartcube.cube.permutation import MAX_POINTS, Permutation
from smartcube.errors import SmartcubeError
from smartcube.lab.permutations import group_order
from smartcube.lab.shapes.gluing import glue

MAX_EDGES = 64
TOO_LARGE = f"A shape can have at most {MAX_EDGES} edges."

Word = tuple[int, ...]
"""Turns, left to right: 2 moves polygon 2's edges on one place, and -2 moves them back."""


@dataclass(frozen=True)
class Shape:
    polygons: tuple[tuple[int, ...], ...]
    """Each as the cycle of its edges' numbers."""
    colours: tuple[tuple[int, ...], ...] = ()
    """Groups of edges whose pieces look alike. Any other piece has only one home."""

    def __post_init__(self) -> None:
        if len(self.edges) > MAX_EDGES:
            raise SmartcubeError(TOO_LARGE)
        if not all(0 <= edge < MAX_POINTS for edge in self.edges):
            raise SmartcubeError(f"Edges are numbered from 0 to {MAX_POINTS - 1}.")
        glue(self.polygons)

    @staticmethod
    def chain(sizes: Sequence[int]) -> Shape:
        """Polygons in a row, each sharing one edge with the next."""
        if small := [size for size in sizes if size < 3]:
            raise SmartcubeError(f"A polygon needs at least 3 sides, not {small[0]}.")
        if sum(sizes) - len(sizes) + 1 > MAX_EDGES:
            raise SmartcubeError(TOO_LARGE)
        polygons, shared, last, lean = [], 1, 1, 0
        for size in sizes:
            polygons.append((shared, *range(last + 1, last + size)))
            # An odd polygon has no opposite side, so lean left and right in turn.
            lean ^= size % 2
            shared, last = polygons[-1][(size + lean) // 2], last + size - 1
        return Shape(tuple(polygons))

    @cached_property
    def edges(self) -> tuple[int, ...]:
        return tuple(sorted({edge for polygon in self.polygons for edge in polygon}))

    @cached_property
    def turns(self) -> dict[int, Permutation]:
        return {
            way * number: Permutation.from_cycles(polygon[::way])
            for number, polygon in enumerate(self.polygons, 1)
            for way in (1, -1)
        }

    @cached_property
    def order(self) -> int:
        """How many arrangements of the edges the turns can reach."""
        return group_order([Permutation.from_cycles(polygon) for polygon in self.polygons])

    @property
    def is_complete(self) -> bool:
        """Whether the turns can reach every arrangement."""
        return self.order == factorial(len(self.edges))

    @property
    def verdict(self) -> str:
        """The group, for a person to read."""
        n = len(self.edges)
        if self.is_complete:
            return f"Complete: turns reach every arrangement of the {n} edges, the group S{n}."
        if 2 * self.order == factorial(n):
            return f"Not complete: turns reach only the even arrangements, the group A{n}."
        return f"Not complete: turns reach 1 in {factorial(n) // self.order:,} arrangements."

    def effect(self, word: Iterable[int]) -> Permutation:
        moved = Permutation()
        for turn in word:
            moved *= self.turns[turn]
        return moved

    def describe(self, word: Word) -> str:
        return f"{self.effect(word)} by {spell(word)}"

    def colour(self, edge: int) -> int:
        """The lowest edge whose piece looks like this one's."""
        return next((min(group) for group in self.colours if edge in group), edge)

    def pieces(self, position: Permutation) -> list[int]:
        """The piece on each edge, from the lowest edge up."""
        return list(map(position.inverse(), self.edges))

    def is_solved(self, position: Permutation) -> bool:
        return all(self.colour(position(edge)) == self.colour(edge) for edge in self.edges)

    def scrambled(self, rng: Random) -> Permutation:
        """A position that turns can reach, other than solved."""
        position = self.effect(rng.choices(list(self.turns), k=20 * len(self.edges) ** 2))
        while rng.random() < 0.5 or self.is_solved(position):
            position *= rng.choice(list(self.turns.values()))
        return position

    def shortened(self, word: Iterable[int]) -> Word:
        """The same turns, with each run on one polygon merged and taken the short way round."""
        short = tuple(word)
        while True:
            merged: list[int] = []
            for number, run in groupby(short, abs):
                size = len(self.polygons[number - 1])
                on = sum(run) // number % size
                merged += [number] * on if 2 * on <= size else [-number] * (size - on)
            if len(merged) == len(short):
                return short
            short = tuple(merged)

    def __str__(self) -> str:
        return " ".join(f"({' '.join(map(str, polygon))})" for polygon in self.polygons)


def undo(word: Word) -> Word:
    return tuple(-turn for turn in reversed(word))


def spell(word: Word) -> str:
    return " ".join(f"{-turn}'" if turn < 0 else f"{turn}" for turn in word)


SQUARE = Shape(
    polygons=((1, 4, 6, 3), (2, 5, 7, 4), (6, 9, 11, 8), (7, 10, 12, 9)),
    colours=((1, 2, 4), (3, 6, 8), (5, 7, 10), (9, 11, 12)),
)

_TL, _TR, _LB = "13122233312", "21242424211124442444222", "34313131331311333444"
_WORDS = {
    "Top ↔ left": _TL,
    "Top ↔ right": _TR,
    "Left ↔ bottom": _LB,
    "Right ↔ bottom": "4243332422444243",
    "Top ↔ bottom": _TL + _LB + _TL,
    "Left ↔ right": _TL + _TR + _TL,
    "Line move 1 ↔ 3": "1211222121222",
}


def named_moves(shape: Shape) -> dict[str, Word]:
    """The paper's moves that exchange two colour groups, and its line move, corrected."""
    return {name: tuple(map(int, word)) for name, word in _WORDS.items() if shape == SQUARE}


MAX_CHARACTERS = 100_000
_COMMENT = re.compile(r"(#|//).*")
_LABEL = re.compile(r"(?<!\w)\w+\s*[=:]")
_WORD = re.compile(r"[^\s,;\"'([{]+")


def read_shape(text: str) -> Shape:
    """One polygon to a line or a bracket, such as `1 4 6 3` or `M1 = (1, 4, 6, 3)`."""
    if len(text) > MAX_CHARACTERS:
        raise SmartcubeError(f"A shape cannot be more than {MAX_CHARACTERS:,} characters long.")
    polygons = (
        read_numbers(part, f"Line {number} of the shape")
        for number, line in enumerate(text.splitlines(), 1)
        for part in re.split(r"[])}]", _LABEL.sub(" ", _COMMENT.sub("", line)))
    )
    return Shape(tuple(filter(None, polygons)))


def read_chain(text: str) -> Shape:
    """The sizes of a row of polygons, such as `4 3 5` or `4-3-5`."""
    return Shape.chain(read_numbers(re.sub(r"(?<=\d)-", " ", text), "The chain"))


def read_position(shape: Shape, text: str) -> Permutation:
    """The piece that lies on each edge, from the lowest edge up."""
    pieces = read_numbers(text, "The position")
    if tuple(sorted(pieces)) != shape.edges:
        raise SmartcubeError(
            f"The position must name each of the shape's {len(shape.edges)} edges exactly once."
        )
    places = dict(zip(pieces, shape.edges, strict=True))
    return Permutation(places.get(point, point) for point in range(MAX_POINTS))


def read_numbers(text: str, where: str) -> tuple[int, ...]:
    words = _WORD.findall(text)
    for word in words:
        if not word.isdecimal() or len(word) > 3:
            raise SmartcubeError(
                f"{where} has {word[:20]!r} where a number from 0 to {MAX_POINTS - 1} should be."
            )
    return tuple(map(int, words))
