"""The sets of cases that Train shows, one at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from smartcube.algs.case import (
    LAST_LAYER_KINDS,
    Case,
    CaseKind,
    cycles_from,
    last_layer_cases,
    targets_from,
)
from smartcube.algs.own.listing import Listed, search
from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube.geometry import sticker_named
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind, piece_of
from smartcube.solver.plan import Options


class CaseSet(NamedTuple):
    title: str
    kinds: tuple[CaseKind, ...]
    pieces: PieceKind | None = None
    """Those that its letter pairs cycle, if it has letter pairs."""

    def buffers(self, options: Options) -> list[int]:
        return options.buffer_order(self.pieces) if self.pieces else []

    def cases(self, options: Options, nth: int = 0) -> list[Case]:
        """Letter pairs are from the nth buffer, and leave the pieces of those before it alone."""
        if buffers := self.buffers(options):
            return cycles_from(buffers[nth], buffers[:nth])
        if self.kinds[0] in LAST_LAYER_KINDS:
            return last_layer_cases(self.kinds[0])
        return _others(*options.buffers)

    def listing(self, options: Options, own: OwnAlgorithms, nth: int = 0) -> list[Listed]:
        sheet, listed = options.sheet(own), []
        for case in self.cases(options, nth):
            buffers = () if case.is_cycle else options.buffers
            letters, each = case.last_layer or case.letters(options.scheme, buffers), sheet[case]
            listed.append(Listed(case, letters, each.alg, each.own, each.inverted))
        return listed

    def buffer_of(self, case: Case, options: Options) -> int:
        """Which of them it is listed under."""
        moves = [case.effect(at) != at for at in self.buffers(options)]
        return moves.index(True) if moves else 0


SETS = (
    CaseSet("Corners", (CaseKind.CORNERS,), CORNERS),
    CaseSet("Edges", (CaseKind.EDGES,), EDGES),
    CaseSet("Twists, flips, parity", (CaseKind.TWIST, CaseKind.FLIP, CaseKind.PARITY)),
    *(CaseSet(kind.upper(), (kind,)) for kind in LAST_LAYER_KINDS),
)


def set_of(kind: CaseKind) -> CaseSet:
    return next(each for each in SETS if kind in each.kinds)


def title_of(listed: Listed) -> str:
    """Within its set: `AB`, `Twist N`, `27` or `Gc`."""
    case = listed.case
    is_plain = case.is_cycle or case.last_layer
    return listed.letters if is_plain else f"{case.kind.title()} {listed.letters}"


def found_in(listed: Sequence[Listed], query: str) -> list[Listed]:
    """As `search` finds them, or else by a name such as `twist N` or `OLL 27`."""
    start = " ".join(query.split()).casefold()
    return search(listed, query) or [
        each for each in listed if f"{each.case.kind} {each.letters}".casefold().startswith(start)
    ]


def _others(edge: int, corner: int) -> list[Case]:
    """Parity is that of the usual two edges: the buffer, and UR or else UF."""
    edge_home, corner_home = piece_of(edge)[0], piece_of(corner)[0]
    edges, corners = (
        dict.fromkeys(piece_of(at)[0] for at in targets_from(buffer)) for buffer in (edge, corner)
    )
    partner = next(at for at in map(sticker_named, ("UR", "UF")) if at not in piece_of(edge))
    return [
        *(Case.of(*pair) for at in corners for pair in ((corner_home, at), (at, corner_home))),
        *(Case.of(edge_home, at) for at in edges),
        *(Case.of(edge, partner, corner, at) for at in targets_from(corner)),
    ]
