"""Every way to spell a group element in a few quarter turns, by meeting in the middle."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from smartcube.cube import Cube, Move, Permutation
from smartcube.cube.alg import QUARTER_TURNS, undo
from smartcube.cube.permutation import MAX_POINTS

MAX_TURNS = 6

Word = tuple[Move, ...]


def words(element: Cube, length: int) -> Iterator[Word]:
    """The words of exactly this length, wasteful ones such as `R R'` too: hands do make them."""
    if length > MAX_TURNS:
        return
    # u v = element exactly when v = u⁻¹ element. On bare tables that takes a tenth of the time.
    table = element.stickers.images(MAX_POINTS)
    endings = _elements(min(length, MAX_TURNS // 2))
    for images, inverse_beginnings in _elements(max(0, length - MAX_TURNS // 2)).items():
        if matches := endings.get(images.translate(table)):
            for inverse_beginning in inverse_beginnings:
                yield from (undo(inverse_beginning) + ending for ending in matches)


@cache
def _elements(length: int) -> dict[bytes, list[Word]]:
    """All words of this length, by where they send the stickers."""
    if length == 0:
        return {Permutation().images(54): [()]}
    found: dict[bytes, list[Word]] = defaultdict(list)
    for move in QUARTER_TURNS.values():
        table = move.permutation.images(MAX_POINTS)
        for images, shorter in _elements(length - 1).items():
            found[images.translate(table)] += [(*word, move) for word in shorter]
    return dict(found)
