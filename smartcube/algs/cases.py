"""What an algorithm is for: a 3-cycle, a twist of two corners or a flip of two edges."""

from collections.abc import Iterator
from itertools import combinations, permutations, product

from smartcube.algs.letters import CORNER_STICKERS, EDGE_STICKERS
from smartcube.cube.geometry import sticker_name
from smartcube.cube.permutation import Permutation
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from smartcube.errors import SmartcubeError

Case = tuple[int, ...]
"""Three stickers, each sent to the next. Or two: of a piece to turn clockwise, and one back.

A case can be written from any of its stickers. Its *effect*, on all 54, is the same for them all.
"""


def kind_of(sticker: int) -> PieceKind:
    return CORNERS if sticker in CORNERS.places else EDGES


def effect_of(case: Case) -> Permutation:
    """What a case does to all the stickers of its pieces."""
    kind = kind_of(case[0])
    if len({kind.places[s][0] for s in case if s in kind.places}) != len(case):
        raise SmartcubeError("A 3-cycle needs three different corners or three different edges.")
    rings = [
        kind.stickers[slot][side:] + kind.stickers[slot][:side]
        for slot, side in map(kind.places.__getitem__, case)
    ]
    if len(case) == 2:
        return Permutation.from_cycles(rings[0], rings[1][::-1])
    return Permutation.from_cycles(*zip(*rings, strict=True))


def case_of(effect: Permutation, buffer: int | None = None) -> Case | None:
    """The case with this effect, if there is one. A 3-cycle that moves `buffer` starts there."""
    moved = effect.support
    kind = kind_of(min(moved, default=0))
    firsts = [stickers[0] for stickers in kind.stickers if stickers[0] in moved]
    if len(firsts) == 2:
        return next((case for case in permutations(firsts) if effect_of(case) == effect), None)
    if len(firsts) != 3:
        return None
    start = buffer if buffer in moved and buffer in kind.places else firsts[0]
    case = start, effect(start), effect(effect(start))
    slots = {kind.places[sticker][0] for sticker in case if sticker in kind.places}
    return case if len(slots) == 3 and effect_of(case) == effect else None


def targets_from(buffer: int) -> list[int]:
    """The stickers of all the other pieces of its kind, in Speffz order."""
    kind = kind_of(buffer)
    in_order = CORNER_STICKERS if kind == CORNERS else EDGE_STICKERS
    return [s for s in in_order if kind.places[s][0] != kind.places[buffer][0]]


def cycles_from(buffer: int) -> list[Case]:
    """The 378 or 440 cases (buffer, first target, second target), in Speffz order."""
    places = kind_of(buffer).places
    pairs = permutations(targets_from(buffer), 2)
    return [(buffer, a, b) for a, b in pairs if places[a][0] != places[b][0]]


def one_of_each_pair(kind: PieceKind) -> Iterator[Case]:
    """Every case or its inverse. A flip is its own."""
    for first, second, third in combinations(kind.stickers, 3):
        yield from product(first[:1], second, third)
    yield from combinations([stickers[0] for stickers in kind.stickers], 2)


def names_of(case: Case) -> tuple[str, ...]:
    """Such as UFR, UBL, RDF."""
    return tuple(map(sticker_name, case))
