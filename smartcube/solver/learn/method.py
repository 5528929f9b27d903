"""Chooses the next step: parity, then the corners, then the edges.

Every commutator solves at least one piece and moves no solved one, so the method ends.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import permutations

from smartcube.cube import Cube
from smartcube.cube.alg import FACE_TURNS, Move
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from smartcube.solver.learn import rules
from smartcube.solver.learn.rules import (
    MOST_SETUPS,
    Recipe,
    effort,
    place_of,
    places_moved,
    turns,
)

Aim = Callable[[int, bool], Recipe | None]
"""Something to do to some pieces. Given a number of setup moves, it looks for the commutator."""
Choice = tuple[int, list[Aim]]
"""The most setup moves that are worth making, and the aims."""


def next_step(cube: Cube, slices: bool = True, buffers: Sequence[int] = ()) -> Recipe | Move:
    """What to do to an unsolved cube: a commutator, or one plain turn.

    A blindfold solver's `buffers` are the stickers to begin from, where that solves two pieces.
    """
    if turn := _plain_turn(cube):
        return turn
    kind = CORNERS if _unsolved(cube, CORNERS) else EDGES
    for most_setups, aims in _choices(cube, kind, buffers):
        for setups in range(most_setups + 1):
            if found := [recipe for aim in aims if (recipe := aim(setups, slices))]:
                return min(found, key=lambda d: (_left(cube, d.alg.moves), d.effort))
    raise AssertionError("so many setup moves are enough for some choice of pieces")


def is_odd(cube: Cube) -> bool:
    """Whether it needs the parity turn."""
    return cube.corners.permutation.parity == 1


def _plain_turn(cube: Cube) -> Move | None:
    """The turn that finishes the cube, or else the kindest one that mends its parity."""
    for turn in FACE_TURNS:
        if cube.after((turn,)).is_solved:
            return turn
    if not is_odd(cube):
        return None
    quarters = (turn for turn in turns(False) if turn.amount != 2)
    return min(quarters, key=lambda turn: (_left(cube, (turn,)), effort((turn,))))


def _choices(cube: Cube, kind: PieceKind, buffers: Sequence[int]) -> Iterator[Choice]:
    """Sets of pieces to try, the most rewarding first."""
    home_of = cube.stickers.inverse()
    unsolved = _unsolved(cube, kind)
    firsts = [cube.stickers(own[0]) for own in kind.stickers if own[0] in unsolved]

    def cycles(triples: Iterator[tuple[int, int, int]]) -> Choice:
        apart = (triple for triple in triples if len(set(map(place_of, triple))) == 3)
        return MOST_SETUPS, [partial(rules.cycle, triple) for triple in apart]

    # The third is where the piece in the way belongs, which solves that one too.
    yield cycles((a, home_of(a), home_of(home_of(a))) for a in buffers if a in unsolved)
    yield cycles((a, home_of(a), home_of(home_of(a))) for a in firsts)
    # The third is any unsolved piece.
    yield cycles((a, home_of(a), c) for a in firsts for c in unsolved)
    # Every piece is in its place, so they are turned in pairs.
    placed = [a for a in firsts if place_of(a) == place_of(home_of(a))]
    aims: list[Aim] = [
        partial(rules.turn_in_place, a, home_of(a), b) for a, b in permutations(placed, 2)
    ]
    yield MOST_SETUPS + 1, aims  # A few pairs of edges are three moves from the top.


def _unsolved(cube: Cube, kind: PieceKind) -> list[int]:
    return [sticker for sticker in kind.places if cube.stickers(sticker) != sticker]


def _left(cube: Cube, moves: Sequence[Move]) -> int:
    """How many pieces are unsolved after these moves."""
    return len(places_moved(cube.after(moves).stickers))
