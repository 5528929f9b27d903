"""The sets of cases that Train shows, one at a time."""

from collections.abc import Sequence
from enum import StrEnum

from smartcube.algs.case import Case, CaseKind, cycles_from, last_layer_cases, targets_from
from smartcube.algs.own.listing import Listed, search
from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube.geometry import sticker_named
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind, piece_of
from smartcube.solver.plan import Options


class CaseSet(StrEnum):
    CORNERS = "Corners"
    EDGES = "Edges"
    OTHERS = "Twists, flips, parity"
    OLL = "OLL"
    PLL = "PLL"

    @staticmethod
    def having(case: Case) -> "CaseSet":
        return CaseSet.__members__.get(case.kind.name, CaseSet.OTHERS)

    @property
    def pieces(self) -> PieceKind | None:
        """Those that its letter pairs cycle, if it has letter pairs."""
        return {CaseSet.CORNERS: CORNERS, CaseSet.EDGES: EDGES}.get(self)

    def cases(self, options: Options) -> list[Case]:
        if self.pieces:
            return cycles_from(options.buffer(self.pieces))
        if self is CaseSet.OTHERS:
            return _others(*options.buffers)
        return last_layer_cases(CaseKind[self.name])

    def listing(self, options: Options, own: OwnAlgorithms) -> list[Listed]:
        sheet, listed = options.sheet(own), []
        for case in self.cases(options):
            letters = case.last_layer or case.letters(options.scheme, options.buffers)
            each = sheet[case]
            listed.append(Listed(case, letters, each.alg, each.own, each.inverted))
        return listed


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
