"""A blindfold solver's memo: the *targets* to which the piece in a buffer is sent, one by one.

Once the buffer holds its own piece, the solver *breaks* into another cycle, at a sticker of their
choice. So a cube has many valid memos.
"""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from smartcube.cube import Permutation
from smartcube.cube.pieces import PieceKind, kind_of, piece_of, round_its_piece

Price = Callable[[int, int], float]
"""Of a pair of targets."""


@cache
def swap(one: int, other: int) -> Permutation:
    """Two pieces of a kind, with these two stickers changing places."""
    return Permutation.from_cycles(*zip(round_its_piece(one), round_its_piece(other), strict=True))


def effect_of(buffer: int, targets: Iterable[int]) -> Permutation:
    effect = Permutation()
    for target in targets:
        effect *= swap(buffer, target)
    return effect


def forced_target(state: Permutation, buffer: int) -> int | None:
    """The home of what the buffer holds, unless that is its own piece."""
    home = state.inverse()(buffer)
    return None if home in piece_of(buffer) else home


def valid_targets(state: Permutation, buffer: int) -> list[int]:
    """The forced one, or else every sticker at which to break into a cycle."""
    if (target := forced_target(state, buffer)) is not None:
        return [target]
    return [at for at in kind_of(buffer).places if state(at) != at and at not in piece_of(buffer)]


def trace(
    state: Permutation, buffer: int, price: Price, begun: tuple[int, ...] = ()
) -> tuple[int, ...]:
    """The targets that bring every piece to its slot, of which the first are those `begun`.

    All choices of cycle break are tried, and the one with the cheapest pairs is taken.
    """
    kind, home_of = kind_of(buffer), (state * effect_of(buffer, begun)).inverse()
    price = cache(price)

    def slot(sticker: int) -> int:
        return kind.places[sticker][0]

    def chain(start: int) -> tuple[int, ...]:
        """The homes of the sticker here, of the sticker there, and so on back to this slot."""
        homes = [home_of(start)]
        while slot(homes[-1]) != slot(start):
            homes.append(home_of(homes[-1]))
        return tuple(homes)

    @cache
    def cheapest(due: tuple[int, ...], unseen: frozenset[int]) -> tuple[float, tuple[int, ...]]:
        """The least cost, and the targets, for those that are due and then the unseen slots."""
        if len(due) >= 2:
            cost, targets = cheapest(due[2:], unseen)
            return price(due[0], due[1]) + cost, due[:2] + targets
        cycles = [(start, *chain(start)) for at in unseen for start in kind.stickers[at]]
        ways = (cheapest(due + cycle, unseen - set(map(slot, cycle))) for cycle in cycles)
        return min(ways, default=(0, due))

    first = chain(buffer)
    misplaced = frozenset(slot(s) for s in kind.places if slot(home_of(s)) != slot(s))
    return cheapest(begun + first[:-1], misplaced - set(map(slot, first)))[1]


def displaced(state: Permutation, kind: PieceKind) -> set[tuple[int, ...]]:
    """The pieces that are in other slots than their own."""
    images = state.images(54)
    return {piece for piece in kind.stickers if images[piece[0]] not in piece}


@lru_cache(maxsize=4096)
def count_targets(state: Permutation, buffer: int) -> int:
    """How long any memo is, with two targets for a turned piece. It traces nothing."""
    unsolved = {piece for piece in kind_of(buffer).stickers if state(piece[0]) != piece[0]}
    count = len(unsolved - {piece_of(buffer)})
    while unsolved:
        cycle = [unsolved.pop()]
        while (piece := piece_of(state(cycle[-1][0]))) != cycle[0]:
            cycle.append(piece)
        unsolved.difference_update(cycle)
        count += piece_of(buffer) not in cycle
    return count


def turned(state: Permutation, buffer: int) -> list[int]:
    """For each piece turned in its own slot, where its first sticker is. The buffer is implied."""
    others = (piece for piece in kind_of(buffer).stickers if buffer not in piece)
    return [state(piece[0]) for piece in others if state(piece[0]) in piece[1:]]


def turning_back(sticker: int, buffer: int) -> Permutation:
    """Turns a piece whose first sticker is here, and the buffer the other way."""
    return effect_of(buffer, (sticker, piece_of(sticker)[0]))
