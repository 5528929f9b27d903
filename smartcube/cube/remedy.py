"""What to do by hand to a cube that no turns can solve."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from smartcube.cube.facelets import colour_name
from smartcube.cube.geometry import COLOURS
from smartcube.cube.permutation import Permutation
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from smartcube.cube.state import Cube
from smartcube.cube.words import in_order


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
