"""The phases that the styles are made of. Each is built when first needed, and kept."""

from functools import cache

from smartcube.cube.permutation import Permutation
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from smartcube.solver.beam import Phase
from smartcube.solver.cycles import View, images_of
from smartcube.solver.table import Entry, entries


@cache
def view_of(kind: PieceKind, slices: bool, oriented: bool = True) -> View:
    pace = 8.2 if kind == CORNERS else 6.5 if slices else 9.7
    return View(kind, kind.sides if oriented else 1, pace)


@cache
def everything(kind: PieceKind, slices: bool) -> Phase:
    """Solves these pieces, with any commutator."""
    return Phase(view_of(kind, slices), entries(kind, slices))


@cache
def positions(kind: PieceKind, slices: bool) -> Phase:
    """Takes these pieces to their slots, with only the shortest commutators for each 3-cycle."""
    view = view_of(kind, slices, oriented=False)
    cycles = _moving(3, kind, slices)
    slots = dict(zip(cycles, map(bytes, view.states(images_of(cycles)).T), strict=True))
    shortest: dict[bytes, int] = {}
    for effect, entry in cycles.items():
        shortest[slots[effect]] = min(entry.length, shortest.get(slots[effect], entry.length))
    chosen = {e: entry for e, entry in cycles.items() if entry.length == shortest[slots[e]]}
    return Phase(view, chosen, f"{kind.name} positions")


@cache
def orientations(kind: PieceKind, slices: bool) -> Phase:
    """Turns pieces that are already in their slots, two at a time."""
    label = "edge flips" if kind == EDGES else "corner twists"
    return Phase(view_of(kind, slices), _moving(2, kind, slices), label)


def _moving(pieces: int, kind: PieceKind, slices: bool) -> dict[Permutation, Entry]:
    return {e: entry for e, entry in entries(kind, slices).items() if entry.pieces == pieces}
