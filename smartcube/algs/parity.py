"""The swap of two corners and two edges that ends a blindfold solve with odd parity."""

from collections.abc import Iterator
from functools import cache
from itertools import islice, product

from smartcube.cube.alg import FACE_TURNS, Alg, Conjugate, Move, sequence, undo
from smartcube.cube.geometry import sticker_named
from smartcube.cube.notation import parse
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind

T_PERMUTATION = parse("R U R' U' R' F R2 U' R' U' R U R' F'")

_SLICE_TURNS = tuple(Move(letter, amount) for letter in "MES" for amount in (1, 2, 3))
_KEPT_DEPTH = 2

Setups = dict[bytes, tuple[Move, ...]]
"""Where four stickers can be taken, and the fewest moves that take them there."""


def swap(corners: tuple[int, int], edges: tuple[int, int], slices: bool) -> Alg:
    """The T permutation, with the shortest setup that makes it swap these pairs of stickers.

    The search spreads out from the stickers until it meets one that spread from the swap.
    """
    near = _near_the_swap(slices)
    for level in _levels({bytes([*corners, *edges]): ()}, slices):
        if setups := [moves + undo(near[at]) for at, moves in level.items() if at in near]:
            setup = min(
                setups, key=lambda moves: len(Conjugate(sequence(moves), T_PERMUTATION).moves)
            )
            return Conjugate(sequence(setup), T_PERMUTATION) if setup else T_PERMUTATION
    raise AssertionError("some setup takes any two corners and two edges anywhere")


@cache
def _near_the_swap(slices: bool) -> Setups:
    swapped = product(_pairs(CORNERS, "UFR", "UBR"), _pairs(EDGES, "UL", "UR"))
    levels = _levels({corners + edges: () for corners, edges in swapped}, slices)
    return {at: moves for level in islice(levels, _KEPT_DEPTH + 1) for at, moves in level.items()}


def _pairs(kind: PieceKind, *names: str) -> Iterator[bytes]:
    """Each pair of stickers that trades places when these two do, either way round."""
    first, second = (kind.stickers[kind.places[sticker_named(name)][0]] for name in names)
    for pair in zip(first, second, strict=True):
        yield from (bytes(pair), bytes(pair[::-1]))


def _levels(level: Setups, slices: bool) -> Iterator[Setups]:
    """A breadth-first search, one move further each time."""
    turns = FACE_TURNS + _SLICE_TURNS if slices else FACE_TURNS
    tables = [(turn, turn.permutation.images(256)) for turn in turns]
    seen: set[bytes] = set()
    while level:
        yield level
        seen.update(level)
        further: Setups = {}
        for (stickers, moves), (turn, table) in product(level.items(), tables):
            if (moved := stickers.translate(table)) not in seen:
                further.setdefault(moved, (*moves, turn))
        level = further
