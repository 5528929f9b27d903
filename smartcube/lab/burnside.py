"""How many cubes there are, if those that differ only by a rotation or a mirror are one."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from smartcube.cube import Permutation
from smartcube.cube.frame import SYMMETRIES
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind


@cache
def count_up_to_symmetry() -> int:
    """Burnside's lemma: the mean, over the 48 symmetries, of how many cubes each leaves alone."""
    fixed = 0
    for symmetry in SYMMETRIES:
        corners, edges = _unchanged_by(symmetry, CORNERS), _unchanged_by(symmetry, EDGES)
        fixed += sum(corners[parity] * edges[parity] for parity in (0, 1))
    return fixed // len(SYMMETRIES)


def _unchanged_by(symmetry: Permutation, kind: PieceKind) -> Counter[int]:
    """By parity: the arrangements with no total twist that commute with the symmetry.

    Placing one piece decides its whole cycle under the symmetry. So place a cycle at a time, and
    count together all partial arrangements that agree in slots taken, twist and parity.
    """
    ways = Counter({(0, 0, 0): 1})
    placed: list[int] = []
    for first in range(len(kind.slots)):
        if first in placed:
            continue
        cycle = [piece for piece, _ in _cycle(symmetry, kind, kind.stickers[first][0])]
        placed += cycle
        choices = list(_placements(symmetry, kind, first))
        before, ways = ways, Counter()
        for (taken, twist, parity), count in before.items():
            for slots, added in choices:
                now_taken, crossings = taken, parity
                for slot in slots:
                    crossings += (now_taken >> slot).bit_count()
                    now_taken |= 1 << slot
                if now_taken.bit_count() == len(placed):
                    ways[now_taken, (twist + added) % kind.sides, crossings % 2] += count
    order = Permutation(placed).parity
    return Counter({parity ^ order: n for (_, twist, parity), n in ways.items() if not twist})


def _cycle(symmetry: Permutation, kind: PieceKind, sticker: int) -> list[tuple[int, int]]:
    """The slots and sides that the symmetry takes a sticker to, until it is back in its slot."""
    visited = [kind.places[sticker]]
    while (place := kind.places[sticker := symmetry(sticker)])[0] != visited[0][0]:
        visited.append(place)
    return visited


def _placements(
    symmetry: Permutation, kind: PieceKind, piece: int
) -> Iterator[tuple[list[int], int]]:
    """Each way to place the piece's cycle: the slots that it fills, and the twist that it adds."""
    own = kind.stickers[piece]
    sources = _cycle(symmetry, kind, own[0])
    full_circle = symmetry ** len(sources)
    for sticker, (slot, side) in kind.places.items():
        targets = _cycle(symmetry, kind, sticker)
        goes_to = dict(
            zip(own, kind.stickers[slot][side:] + kind.stickers[slot][:side], strict=True)
        )
        if len(targets) == len(sources) and all(
            goes_to[full_circle(s)] == full_circle(goes_to[s]) for s in own
        ):
            twist = sum(side for _, side in targets) - sum(side for _, side in sources)
            yield [slot for slot, _ in targets], twist
