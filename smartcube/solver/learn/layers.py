"""What a learner can do to a layer: turn it, change one piece of it, or turn one piece of it."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from smartcube.cube.alg import Move, cancel, motion
from smartcube.cube.frame import HOME
from smartcube.cube.geometry import STICKERS, Vector
from smartcube.cube.permutation import Permutation

Moves = tuple[Move, ...]

_EFFORT = {"U": 2, "R": 2, "D": 3, "L": 3, "F": 4, "M": 4, "E": 5, "B": 12}


class Insertion(NamedTuple):
    """Moves that change just one place of a layer, which we call the gate."""

    moves: Moves
    effect: Permutation
    gate: Vector


@cache
def turns(slices: bool) -> Moves:
    """B and S are left out: they are the hardest to see and to turn."""
    letters = "URDLFME" if slices else "URDLF"
    return tuple(Move(letter, amount) for letter in letters for amount in (1, 3, 2))


def effort(moves: Iterable[Move]) -> int:
    """How hard the moves are on a beginner's hands, for choosing between equals."""
    return sum(_EFFORT[move.letter] + (move.amount == 2) for move in moves)


def place_of(sticker: int) -> Vector:
    return STICKERS[sticker].piece


def places_moved(effect: Permutation) -> frozenset[Vector]:
    return frozenset(place_of(at) for at, to in enumerate(effect.images(54)) if at != to)


@cache
def places_in(layer: str) -> frozenset[Vector]:
    return places_moved(Move(layer).permutation)


@cache
def insertions(layer: str, slices: bool) -> tuple[Insertion, ...]:
    """Each X Y X' that changes one piece of the layer and leaves the rest of it alone.

    X opens the layer, Y turns parallel to it, and X' closes it.
    """
    axis = Move(layer).axis
    ways = [
        (x, y, x.inverse()) for x, y in product(turns(True), repeat=2) if x.axis != y.axis == axis
    ]
    return tuple(_through_one_gate(ways if slices else map(_by_faces, ways), layer))


@cache
def turners(layer: str, slices: bool) -> tuple[Insertion, ...]:
    """Each way to turn one piece of the layer: out by one insertion, and back by another."""
    ways = [
        cancel(out.moves + back.moves)
        for out, back in product(insertions(layer, True), repeat=2)
        if out.gate == back.gate and out.gate in _turned_in_place(out.effect * back.effect)
    ]
    if not slices:
        # Two faces in place of a slice leave the whole layer turned, so it may need turning back.
        straighten = [(), *((Move(layer, amount),) for amount in (1, 2, 3))]
        ways = [cancel(_by_faces(way) + last) for way in ways for last in straighten]
    return tuple(_through_one_gate(ways, layer))


def _through_one_gate(ways: Iterable[Moves], layer: str) -> Iterator[Insertion]:
    for moves in ways:
        effect = motion(moves)
        changed = places_moved(effect) & places_in(layer)
        if len(changed) == 1:
            yield Insertion(moves, effect, *changed)


def _turned_in_place(effect: Permutation) -> set[Vector]:
    moved = ((at, to) for at, to in enumerate(effect.images(54)) if at != to)
    return {place_of(at) for at, to in moved if place_of(at) == place_of(to)}


def _by_faces(moves: Moves) -> Moves:
    """The same with the centres held still: a slice is two faces, of which B may be one."""
    return HOME.follow(moves)[0]
