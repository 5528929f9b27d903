"""Where to draw a shape. Points are complex numbers, with y pointing down."""

from cmath import exp, pi
from collections import defaultdict
from itertools import combinations
from math import tan
from typing import NamedTuple

from smartcube.lab.shapes.gluing import Glued, Side, glue
from smartcube.lab.shapes.shape import Shape

Node = tuple[str, int]
_CLOSE = 1e-6


class Drawing(NamedTuple):
    """The drawing is centred on 0."""

    outlines: list[list[complex]]
    """For each polygon, its corners and the middles of its edges, clockwise."""
    lines: dict[int, list[complex]]
    """For each edge, its start, its middle and its end."""
    size: complex
    spacing: float
    """The least distance between the middles of two edges."""

    @property
    def middles(self) -> dict[int, complex]:
        return {edge: line[1] for edge, line in self.lines.items()}


def draw(shape: Shape) -> Drawing:
    """With regular polygons where those fit, and otherwise stretched over a disc."""
    glued = glue(shape.polygons)
    points = _regular(glued) or _stretched(glued)
    xs, ys = [p.real for p in points.values()], [p.imag for p in points.values()]
    low, high = complex(min(xs), min(ys)), complex(max(xs), max(ys))
    outlines = []
    lines: dict[int, list[complex]] = {}
    for _, ring in sorted(glued.rings.items()):
        outline = [points[node] - (low + high) / 2 for node in _nodes(ring)]
        outlines.append(outline)
        lines |= {side.edge: (outline * 2)[2 * at : 2 * at + 3] for at, side in enumerate(ring)}
    spacing = min(abs(a[1] - b[1]) for a, b in combinations(lines.values(), 2))
    return Drawing(outlines, lines, high - low, spacing)


def centre(points: list[complex]) -> complex:
    return sum(points) / len(points)


def _nodes(ring: list[Side]) -> list[Node]:
    return [node for side in ring for node in (("corner", side.corner), ("edge", side.edge))]


def _regular(glued: Glued) -> dict[Node, complex] | None:
    first = _nodes(glued.rings[0])
    # A row of polygons starts from an upright side, so that it runs across the page.
    is_row = len(glued.rim) == len({s.corner for ring in glued.rings.values() for s in ring})
    points = {first[0]: 0j, first[1]: -0.5j if is_row else 0.5}
    discs = []
    for ring in glued.rings.values():
        nodes = _nodes(ring)
        at, half_side = points[nodes[0]], points[nodes[1]] - points[nodes[0]]
        for node in nodes:
            if abs(points.setdefault(node, at) - at) > _CLOSE:
                return None
            at += half_side
            half_side *= exp(2j * pi / len(ring)) if node[0] == "edge" else 1
        discs.append((centre([points[node] for node in nodes]), 0.5 / tan(pi / len(ring))))
    overlap = any(abs(a - b) < r + s - _CLOSE for (a, r), (b, s) in combinations(discs, 2))
    touch = any(abs(a - b) < 0.3 for a, b in combinations(points.values(), 2))
    return None if overlap or touch else points


def _stretched(glued: Glued) -> dict[Node, complex]:
    """Tutte's drawing: the rim lies on a circle, and each inner point amid its neighbours."""
    rim = _nodes(glued.rim)
    neighbours: dict[Node, list[Node]] = defaultdict(list)
    for number, ring in glued.rings.items():
        nodes = _nodes(ring)
        for at, node in enumerate(nodes):
            neighbours[node] += [nodes[at - 1], nodes[(at + 1) % len(nodes)], ("polygon", number)]
        neighbours["polygon", number] = nodes
    points = dict.fromkeys(neighbours, 0j)
    points.update({node: exp(2j * pi * at / len(rim)) for at, node in enumerate(rim)})
    inner = [node for node in neighbours if node not in rim]
    for node in inner * 200:
        points[node] = centre([points[other] for other in neighbours[node]])
    return points
