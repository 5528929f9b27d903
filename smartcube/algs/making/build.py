"""Writes the built-in sheets afresh: `python -m smartcube.algs.making.build [HANDS…]`."""

import sys

from smartcube.algs import storage
from smartcube.algs.cases import effect_of, one_of_each_pair
from smartcube.algs.cost import cost, weights_for
from smartcube.algs.directions import directed
from smartcube.algs.hands import Hands
from smartcube.algs.making import shortest
from smartcube.algs.making.choices import felt
from smartcube.algs.making.search import Search
from smartcube.algs.storage import Row, StoredSheet
from smartcube.cube.alg import Alg
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind

_CANDIDATES = 12
"""For each case and each start of the wrists."""
_RUNNERS_UP = 4


def build(hands: Hands) -> StoredSheet:
    if hands == Hands.FEWEST:
        return shortest.sheet()
    face_turns = _rows(hands, CORNERS, slices=False), _rows(hands, EDGES, slices=False)
    if hands == Hands.EASY:
        return StoredSheet(1, *face_turns)
    any_turns = _rows(hands, CORNERS, slices=True), _rows(hands, EDGES, slices=True)
    return StoredSheet(1, *any_turns, *face_turns)


def _rows(hands: Hands, kind: PieceKind, slices: bool) -> list[Row]:
    search = Search(kind, slices, weights_for(hands), _CANDIDATES)
    wanted = 1 + _RUNNERS_UP if hands == Hands.FAST else 1
    rows = []
    for case in one_of_each_pair(kind):
        different: dict[object, Alg] = {}
        for alg in map(search.alg, search.rows(effect_of(case))):
            different.setdefault(felt(alg.moves), alg)
            if len(different) == wanted:
                break
        best, *others = map(directed, different.values())
        runners_up = tuple(alg.written for alg in others)
        rows.append(Row(case, cost(best.moves, hands), best.written, runners_up))
    return rows


if __name__ == "__main__":
    for each in map(Hands, sys.argv[1:] or Hands):
        storage.path_of(each).write_bytes(storage.encoded(build(each)))
