"""Puts polygons together edge to edge, and refuses those that make no flat shape."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple, TypeVar

from smartcube.errors import SmartcubeError

T = TypeVar("T")


class Side(NamedTuple):
    corner: int
    """Where it starts, going clockwise."""
    edge: int


class Glued(NamedTuple):
    rings: dict[int, list[Side]]
    """Each polygon's sides, clockwise, by its index and in the order of gluing."""
    rim: list[Side]


def glue(polygons: Sequence[Sequence[int]]) -> Glued:
    """Start from one polygon, and add each of the others along one path of the rim."""
    _check(polygons)
    corners = count()
    rim = [Side(next(corners), edge) for edge in polygons[0]]
    rings = {0: rim}
    while waiting := [at for at in range(len(polygons)) if at not in rings]:
        used = {side.edge for ring in rings.values() for side in ring}
        touching = [at for at in waiting if used & set(polygons[at])]
        if not touching:
            raise SmartcubeError(
                f"Polygon {waiting[0] + 1} shares no edge with polygon 1 or any joined to it."
            )
        fits = ((at, *fit) for at in touching for fit in _fits(polygons[at], rim, used))
        if not (fit := next(fits, None)):
            raise SmartcubeError(
                f"Polygon {touching[0] + 1} does not meet the others along one open path of "
                "edges (list every polygon's edges clockwise)."
            )
        at, new_edges, rim = fit
        shared = len(polygons[at]) - len(new_edges)
        starts = [rim[0].corner, *(next(corners) for _ in new_edges[1:])]
        new = list(map(Side, starts, new_edges))
        path = [Side(rim[n + 1].corner, rim[n].edge) for n in reversed(range(shared))]
        rings[at], rim = path + new, new + rim[shared:]
    return Glued(rings, rim)


def _check(polygons: Sequence[Sequence[int]]) -> None:
    if not polygons:
        raise SmartcubeError("A shape needs at least one polygon.")
    for number, polygon in enumerate(polygons, 1):
        if len(polygon) < 3:
            raise SmartcubeError(f"Polygon {number} needs at least 3 sides, not {len(polygon)}.")
        edge, times = Counter(polygon).most_common(1)[0]
        if times > 1:
            raise SmartcubeError(f"Polygon {number} has edge {edge} more than once.")
    edge, times = Counter(edge for polygon in polygons for edge in polygon).most_common(1)[0]
    if times > 2:
        raise SmartcubeError(f"Edge {edge} lies in {times} polygons, but two is the most.")


def _fits(
    polygon: Sequence[int], rim: list[Side], used: set[int]
) -> Iterator[tuple[list[int], list[Side]]]:
    """The polygon's new edges, clockwise, and the rim from where the shared path starts."""
    shared = len(used.intersection(polygon))
    if shared >= min(len(polygon), len(rim)):
        return
    paths = {tuple(side.edge for side in r[:shared]): r for r in _rotations(rim)}
    for edges in (*_rotations(polygon), *_rotations(polygon[::-1])):
        if turned_rim := paths.get(tuple(reversed(edges[:shared]))):
            yield edges[shared:], turned_rim


def _rotations(items: Sequence[T]) -> list[list[T]]:
    return [[*items[at:], *items[:at]] for at in range(len(items))]
