"""Writes the built-in sheets afresh: `python -m tools.sheets.build [HANDS…]`."""

import sys

import msgspec

from smartcube.algs.case import one_of_each_pair
from smartcube.algs.cost import Hands, cost, directed, weights_for
from smartcube.algs.sheet import SheetRow, StoredSheet, path_of
from smartcube.cube import Alg
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from tools.sheets import shortest
from tools.sheets.choices import felt
from tools.sheets.search import Search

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


def _rows(hands: Hands, kind: PieceKind, slices: bool) -> list[SheetRow]:
    search = Search(kind, slices, weights_for(hands), _CANDIDATES)
    wanted = 1 + _RUNNERS_UP if hands == Hands.FAST else 1
    rows = []
    for case in one_of_each_pair(kind):
        different: dict[object, Alg] = {}
        for alg in map(search.alg, search.rows(case.effect)):
            different.setdefault(felt(alg.moves), alg)
            if len(different) == wanted:
                break
        best, *others = map(directed, different.values())
        runners_up = tuple(alg.written for alg in others)
        rows.append(SheetRow(case.stickers, cost(best.moves, hands), best.written, runners_up))
    return rows


def encoded(sheet: StoredSheet) -> bytes:
    """The contents of its file, a row to a line, without the empty lists of runners-up."""
    text = msgspec.json.encode(sheet).replace(b'",[]]', b'"]')
    return text.replace(b"],[[", b"],\n[[") + b"\n"


if __name__ == "__main__":
    for each in map(Hands, sys.argv[1:] or Hands):
        path_of(each).write_bytes(encoded(build(each)))
