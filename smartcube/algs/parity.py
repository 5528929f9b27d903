"""The swap of two corners and two edges that ends a blindfold solve with odd parity.

No commutator is odd, so this is a well-known last-layer algorithm, with a setup found by search.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice, product

from smartcube.algs.cost import Hands, cost, directed
from smartcube.cube import parse
from smartcube.cube.alg import Alg, Conjugate, Move, cancel, motion, sequence, undo
from smartcube.cube.pieces import CORNERS, EDGES

T_PERMUTATION = parse("R U R' U' R' F R2 U' R' U' R U R' F'")
J_PERMUTATION = parse("R U R' F' R U R' U' R' F R2 U' R' U'")
Y_PERMUTATION = parse("F R U' R' U' R U R' F' R U R' U' R' F R F'")
R_PERMUTATION = parse("R U' R' U' R U R D R' U' R D' R' U2 R' U'")

# A newcomer is spared learning more than one.
_SWAPS = {
    Hands.FEWEST: (T_PERMUTATION,),
    Hands.EASY: (T_PERMUTATION,),
    Hands.FAST: (J_PERMUTATION, T_PERMUTATION, Y_PERMUTATION, R_PERMUTATION),
}
_KEPT_DEPTH = 2

Setups = dict[bytes, tuple[Move, ...]]
"""Where four stickers can be taken, and the fewest moves that take them there."""


@lru_cache(maxsize=1024)
def swap(corners: tuple[int, ...], edges: tuple[int, ...], hands: Hands, slices: bool) -> Alg:
    """The cheapest algorithm found that swaps these pairs of stickers.

    The search spreads out from the stickers until it meets one that spread from a known swap. For
    hands it goes at least two moves, since the shortest setup need not be the one that they like.
    """
    layers = _layers(hands, slices)
    found: list[Alg] = []
    for depth, level in enumerate(_levels({bytes([*corners, *edges]): ()}, layers)):
        for known in _SWAPS[hands]:
            near = _near(known, layers)
            setups = (cancel(moves + undo(near[at])) for at, moves in level.items() if at in near)
            found += (Conjugate(sequence(setup), known) if setup else known for setup in setups)
        if found and (hands == Hands.FEWEST or depth >= _KEPT_DEPTH):
            break
    best = min(found, key=lambda alg: cost(alg.moves, hands))
    return best if hands == Hands.FEWEST else directed(best)


def _layers(hands: Hands, slices: bool) -> str:
    """Those that a setup may turn. Of equally short setups, the search finds the earliest."""
    faces = "URFDLB" if hands == Hands.FEWEST else "URDFL"
    return f"{faces}MES" if slices and hands != Hands.EASY else faces


@cache
def _near(known: Alg, layers: str) -> Setups:
    effect = motion(known.moves)
    corners, edges = (
        [bytes([s, effect(s)]) for stickers in kind.stickers for s in stickers if effect(s) != s]
        for kind in (CORNERS, EDGES)
    )
    levels = _levels({corner + edge: () for corner, edge in product(corners, edges)}, layers)
    return {at: moves for level in islice(levels, _KEPT_DEPTH + 1) for at, moves in level.items()}


def _levels(level: Setups, layers: str) -> Iterator[Setups]:
    """A breadth-first search, one move further each time."""
    turns = [Move(letter, amount) for letter in layers for amount in (1, 2, 3)]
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
