"""Whether some turns helped, and what they did, in a learner's words."""

from smartcube.algs.cases import Case, case_of, kind_of
from smartcube.cube.frame import Frame
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.cube.state import SOLVED, Cube
from smartcube.solver.learn.layers import place_of
from smartcube.solver.learn.words import Naming, listed

_PIECES = [stickers[0] for kind in (CORNERS, EDGES) for stickers in kind.stickers]
"""Each piece is known by one of its stickers."""
_MOST_NAMED = 3


def solved_pieces(cube: Cube) -> set[int]:
    return {piece for piece in _PIECES if cube.stickers(piece) == piece}


def pieces_moved(effect: Cube) -> int:
    return len(_PIECES) - len(solved_pieces(effect))


def is_better(after: Cube, before: Cube) -> bool:
    """More pieces are solved. Or as many are, and more of the others are in their places."""
    return _merit(after) > _merit(before)


def what_it_did(before: Cube, after: Cube, frame: Frame) -> str:
    """Of turns that made the cube better."""
    case = case_of((before.inverse() * after).stickers)
    opening = f"That {deed(case)} and" if case else "That"
    if after.is_solved:
        return f"{opening} solved the cube."
    if gained := solved_pieces(after) - solved_pieces(before):
        lost = solved_pieces(before) - solved_pieces(after)
        cost = f" It cost you {named(lost, frame)}." if lost else ""
        return f"{opening} solved {named(gained, frame)}.{cost}"
    placed = _placed_pieces(after) - _placed_pieces(before)
    return f"{opening} put {named(placed, frame)} in place, though not yet the right way round."


def deed(case: Case) -> str:
    """Such as `cycled three corners`."""
    kind = kind_of(case[0])
    if len(case) == 3:
        return f"cycled three {kind.name}s"
    return "twisted two corners" if kind == CORNERS else "flipped two edges"


def named(pieces: set[int], frame: Frame) -> str:
    """A few pieces by their colours, or many by their number."""
    if len(pieces) > _MOST_NAMED:
        return f"{len(pieces)} pieces"
    names = Naming(SOLVED, frame)
    return listed(names.piece(frame.rotation(piece)) for piece in sorted(pieces))


def _placed_pieces(cube: Cube) -> set[int]:
    return {piece for piece in _PIECES if place_of(cube.stickers(piece)) == place_of(piece)}


def _merit(cube: Cube) -> tuple[int, int]:
    return len(solved_pieces(cube)), len(_placed_pieces(cube))
