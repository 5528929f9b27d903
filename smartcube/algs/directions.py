"""Which way round to make each half turn of a wrist."""

import re
from itertools import accumulate, product

from smartcube.cube.alg import Alg
from smartcube.cube.notation import parse

_AFTER_A_HALF_TURN = re.compile(r"(?<=[RLrl]2)")


def directed(alg: Alg) -> Alg:
    """The same algorithm, with `R2` or `R2'` wherever that keeps the wrists nearer home."""
    first, *rest = _AFTER_A_HALF_TURN.split(str(alg))
    ways = product(*((text, f"'{text}") for text in rest))
    return min((parse(first + "".join(way)) for way in ways), key=_strain)


def _strain(alg: Alg) -> int:
    moves = alg.moves
    turns = ([m.turns if m.letter in hand else 0 for m in moves] for hand in ("Rr", "Ll"))
    return sum(wrist**2 for hand in turns for wrist in accumulate(hand))
