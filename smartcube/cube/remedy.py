"""What to do by hand to a cube that no turns can solve, and what may be wrong in its entry."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

from smartcube.cube.facelets import ImpossibleCubeError, colour_name
from smartcube.cube.geometry import COLOURS, FACES, SOLVED_FACELETS
from smartcube.cube.permutation import Permutation
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from smartcube.cube.state import SOLVED, Cube
from smartcube.cube.words import in_order

_CLOCKWISE = (6, 3, 0, 7, 4, 1, 8, 5, 2)
"""Where each sticker of a face comes from in a quarter turn."""
_LIMITS = (2, 4, 8, 24)
"""On how many stickers of one kind may be wrong. The search is much quicker with a low one."""


@dataclass(frozen=True, slots=True)
class Remedy:
    instruction: str
    """One sentence, which names its pieces by their colours."""
    change: Cube
    """What following it does: the cube becomes `cube * change`."""


def remedies(cube: Cube) -> list[Remedy]:
    """What makes this cube solvable, in order: at most one swap, one twist and one flip.

    Any piece would do. The choice is the one that leaves most stickers solved, so that a solved
    cube with one corner twisted is put right at that corner.
    """
    chosen = []
    while candidates := list(_candidates(cube)):
        unsolved = [len((cube * each.change).stickers.support) for each in candidates]
        chosen.append(candidates[unsolved.index(min(unsolved))])
        cube *= chosen[-1].change
    return chosen


def _candidates(cube: Cube) -> Iterator[Remedy]:
    """Every way to mend the cube's first fault."""
    facelets, orbit = cube.facelets, cube.orbit

    def name(stickers: tuple[int, ...]) -> str:
        return colour_name(in_order("".join(facelets[at] for at in stickers)))

    if orbit.swap:
        for kind in (EDGES, CORNERS):
            for one, other in _pairings(kind):
                yield Remedy(
                    f"Swap the {name(one)} and {name(other)} {kind.name}s, putting the "
                    f"{COLOURS[facelets[one[0]]]} side of the first where the "
                    f"{COLOURS[facelets[other[0]]]} side of the second was.",
                    Cube(Permutation.from_cycles(*zip(one, other, strict=True))),
                )
    elif orbit.twist:
        way, step = ("anticlockwise", -1) if orbit.twist == 1 else ("clockwise", 1)
        for corner in CORNERS.stickers:
            yield Remedy(
                f"Twist the {name(corner)} corner one step {way}, as you look straight at it.",
                Cube(Permutation.from_cycles(corner[::step])),
            )
    elif orbit.flip:
        for edge in EDGES.stickers:
            yield Remedy(
                f"Take out the {name(edge)} edge and put it back the other way round.",
                Cube(Permutation.from_cycles(edge)),
            )


def _pairings(kind: PieceKind) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """The stickers of every two slots, lined up in each way that the pieces would fit."""
    for one, other in combinations(kind.stickers, 2):
        for side in range(kind.sides):
            yield one, other[side:] + other[:side]


def turned_faces(facelets: str) -> tuple[dict[str, int], str] | None:
    """The fewest faces that were entered turned round, and the facelets once they are put right.

    Each face has the clockwise quarter turns that do that. None if no turning makes a solvable
    cube, or none is needed. With a miscounted colour, one wrong sticker may remain.
    """
    if sorted(facelets) != sorted(SOLVED_FACELETS):
        return _turned_beside_a_slip(facelets)
    ways = [_four_ways(facelets[at : at + 9]) for at in range(0, 54, 9)]
    for quarters in sorted(product(range(4), repeat=6), key=lambda each: -each.count(0)):
        mended = "".join([way[turn] for way, turn in zip(ways, quarters, strict=True)])
        if _has_every_edge(mended) and (cube := _assembled(mended)) and cube.orbit == SOLVED.orbit:
            turned = {face: turn for face, turn in zip(FACES, quarters, strict=True) if turn}
            return (turned, mended) if turned else None
    return None


def suspect_stickers(facelets: str) -> frozenset[int]:
    """The fewest stickers whose recolouring makes a solvable cube. If several ways tie, all theirs.

    There are none if every piece is there once: any piece may then be at fault, as `remedies` says.
    """
    if _assembled(facelets):
        return frozenset()
    for limit in _LIMITS:
        both = _cheapest_mends(facelets, limit)
        fewest = min((count for count, _ in both), default=54)
        if fewest <= limit:
            break
    tied = [stickers for count, stickers in both if count == fewest]
    return frozenset(at for at in range(54) for stickers in tied if stickers >> at & 1)


def _turned_beside_a_slip(facelets: str) -> tuple[dict[str, int], str] | None:
    for turn, (at, face) in product(range(4), zip(range(0, 54, 9), FACES, strict=True)):
        mended = facelets[:at] + _four_ways(facelets[at : at + 9])[turn] + facelets[at + 9 :]
        if any(count <= 1 for count, _ in _cheapest_mends(mended, 1)):
            return ({face: turn}, mended) if turn else None
    return None


def _cheapest_mends(facelets: str, limit: int) -> list[tuple[int, int]]:
    """For each parity that can be had, as `_recolourings` gives them."""
    corners, edges = (_recolourings(kind, facelets, limit) for kind in (CORNERS, EDGES))
    return [
        (corners[parity][0] + edges[parity][0], corners[parity][1] | edges[parity][1])
        for parity in corners.keys() & edges.keys()
    ]


def _four_ways(face: str) -> list[str]:
    ways = [face]
    for _ in range(3):
        ways.append("".join(ways[-1][at] for at in _CLOCKWISE))
    return ways


def _has_every_edge(facelets: str) -> bool:
    """Far quicker than reading the cube, and nearly every wrong one fails it."""
    missing = set(EDGES.slots)
    for one, other in EDGES.stickers:
        look = facelets[one] + facelets[other]
        if (edge := look if look in missing else look[::-1]) not in missing:
            return False
        missing.remove(edge)
    return True


def _assembled(facelets: str) -> Cube | None:
    try:
        return Cube.assembled(facelets)
    except ImpossibleCubeError:
        return None


def _recolourings(kind: PieceKind, facelets: str, limit: int) -> dict[int, tuple[int, int]]:
    """By parity: how few changes, up to `limit`, give each piece once with no twist left over.

    With that count go the stickers, as bits, that any such way changes. Slots are filled in order,
    keeping the best for each set of pieces used, total twist and parity.
    """
    best = {(0, 0, 0): (0, 0)}
    for slot in kind.stickers:
        fits = sorted(_fits(kind, slot, facelets))
        before, best = best, {}
        for (used, twist, parity), (count, stickers) in before.items():
            for more, changed, piece, turn in fits:
                if (total := count + more) > limit:
                    break
                if used >> piece & 1:
                    continue
                passed = (used >> piece).bit_count()
                key = used | 1 << piece, (twist + turn) % kind.sides, (parity + passed) % 2
                least, others = best.get(key, (total, 0))
                if total <= least:
                    best[key] = total, stickers | changed | (others if total == least else 0)
    return {parity: found for (_, twist, parity), found in best.items() if twist == 0}


def _fits(
    kind: PieceKind, slot: tuple[int, ...], facelets: str
) -> Iterator[tuple[int, int, int, int]]:
    """Each way to fill this slot: how many stickers differ, which, the piece and its turn."""
    for (piece, name), turn in product(enumerate(kind.slots), range(kind.sides)):
        look = name[-turn:] + name[:-turn]
        changed = sum(1 << at for at, due in zip(slot, look, strict=True) if facelets[at] != due)
        yield changed.bit_count(), changed, piece, turn
