"""Cuts a solve wherever the change since the last cut moves only a few pieces.

Taking the first such place each time is right for a clean solve, and costs nothing here. Whatever
else it takes to reach the end has a price, and the cheapest way through is the one returned.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from heapq import heappop, heappush
from itertools import combinations, count, pairwise, starmap, takewhile
from typing import NamedTuple

from smartcube.analysis.trace import TURNS, Trace, table_of
from smartcube.cube import Cube, Frame, Move, Permutation
from smartcube.cube.geometry import OPPOSITE
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.cube.reported import HALVES, is_slice, join, renamed

TurnNames = tuple[str, ...]

USUAL_SHAPES = {(3, 0), (0, 3), (2, 0), (0, 2), (2, 2), (4, 0), (2, 3)}
"""How many edges and corners people's algorithms move."""
PAIR_SHAPE = (3, 3)
"""Of a commutator of pairs. It is usual only in a solve that is made of them."""
_MOST_PIECES = 6
"""R U R' U' moves seven, and is no algorithm."""
_LONGEST = 64
"""Turns in one algorithm, with any false start."""
_SHORTEST, _LONGEST_CANCELLED = 6, 32
_MOST_CANCELLED_MOVES = 3
_LONGEST_OPENING = 12
"""Free turns before the first algorithm. After other lost turns, only a clean one resumes."""

# The prices. A turn outside any algorithm costs 1.
_LATER_CUT, _CANCELLATION, _OPENING, _BREAK, _ODD_SHAPE = 1, 2, 2, 3, 8

_CORNERS, _EDGES = (bytes(stickers[0] for stickers in kind.stickers) for kind in (CORNERS, EDGES))
PIECES = _EDGES + _CORNERS
"""One sticker of each. Where those are says where all are."""


class Stretch(NamedTuple):
    begin: int
    end: int
    effect: Permutation
    is_algorithm: bool
    unmade: TurnNames = ()
    """The algorithm's last turns, which cancelled into the next and so were never made."""
    is_pair: bool = False
    is_askew: bool = False
    """It ends with the slice half a turn round, as every other target of M2 does."""

    def grip_after(self, frame: Frame) -> Frame:
        return frame.after(Move("M", 2)) if self.is_askew else frame

    @property
    def is_usual(self) -> bool:
        return self.is_pair or (self.is_algorithm and shape(self.effect) in USUAL_SHAPES)

    def seen_from(self, frame: Frame) -> "Stretch":
        effect = Cube(self.effect).seen_from(frame).stickers
        return self._replace(effect=effect, unmade=tuple(renamed(self.unmade, frame)))


class Cutting(NamedTuple):
    price: int
    stretches: list[Stretch]


class _Cut(NamedTuple):
    at: int
    unmade: TurnNames = ()
    is_lost: bool = False
    """The cut is in the middle of turns that make no algorithm."""
    is_pair: bool = False
    """The cut ends a commutator of pairs."""


def cut(trace: Trace, may_have_pairs: bool = False) -> Cutting:
    """A cycle of edges that cancels into one of corners looks like a commutator of pairs.

    It is taken for one only where at least a quarter of the algorithms then are.
    """
    plain = _cheapest(trace, with_pairs=False)
    if not may_have_pairs:
        return plain
    effects = [stretch.effect for stretch in plain.stretches]
    effects += [one.effect * other.effect for one, other in pairwise(plain.stretches) if one.unmade]
    if PAIR_SHAPE in map(shape, effects):
        paired = _cheapest(trace, with_pairs=True)
        are_pairs = [stretch.is_pair for stretch in paired.stretches if stretch.is_algorithm]
        if 4 * sum(are_pairs) >= len(are_pairs):
            return paired
    return plain


def _cheapest(trace: Trace, with_pairs: bool) -> Cutting:
    spots = [int.from_bytes(PIECES.translate(table)) for table in trace.tables]
    order = count()
    queue = [(0, 0, next(order), _Cut(0), _Cut(0))]
    before: dict[_Cut, _Cut] = {}
    prices: dict[int, int] = {}  # The lowest at each position.
    while True:
        price, _, _, here, previous = heappop(queue)
        if here in before or (not here.unmade and prices.get(here.at, price) + _BREAK <= price):
            continue
        if not here.unmade:
            prices.setdefault(here.at, price)
        before[here] = previous
        if here.at == len(trace.turns) and not here.unmade:
            return Cutting(price, _stretches(trace, here, before))
        for more, there in _onward(trace, spots, here, with_pairs):
            heappush(queue, (price + more, -there.at, next(order), there, here))


def has_pair_before(trace: Trace, end: int) -> bool:
    """Whether any turns before `end` move three edges and three corners. It is quick to tell."""
    spots = [_spots(state) for state in trace.states[: end + 1]]
    return any(_shape(one ^ other) == PAIR_SHAPE for one, other in combinations(spots, 2))


@lru_cache(maxsize=1024)
def shape(effect: Permutation) -> tuple[int, int]:
    """How many edges and corners it moves."""
    return _shape(_spots(effect) ^ int.from_bytes(PIECES))


@lru_cache(maxsize=1024)
def is_turned_in_place(effect: Permutation) -> bool:
    return all(effect(piece[0]) in piece for piece in CORNERS.stickers + EDGES.stickers)


def is_cycle(effect: Permutation) -> bool:
    return shape(effect) in ((3, 0), (0, 3)) and not is_turned_in_place(effect)


@lru_cache(maxsize=1024)
def effect_of_turns(turns: TurnNames) -> Permutation:
    effect = Permutation()
    for turn in turns:
        effect *= TURNS[turn]
    return effect


@cache
def single_moves() -> dict[Permutation, TurnNames]:
    """Each face turn and slice, by its effect, as the turns that a cube reports."""
    quarters = [(turn,) for turn in TURNS] + [h for name, h in HALVES.items() if "2" not in name]
    return {effect_of_turns(turns): turns for turns in [*(q * 2 for q in quarters), *quarters]}


def _onward(
    trace: Trace, spots: list[int], here: _Cut, with_pairs: bool
) -> Iterator[tuple[int, _Cut]]:
    """The cuts that could come next, with their prices."""
    state = _state(trace, here)
    own = _spots(state) if here.unmade else spots[here.at]
    seen = {own}
    for at in range(here.at + 1, min(here.at + _LONGEST + 1, len(spots))):
        difference = own ^ spots[at]
        if difference.to_bytes(20).count(0) >= 20 - _MOST_PIECES and spots[at] not in seen:
            is_pair = with_pairs and _shape(difference) == PAIR_SHAPE
            if is_pair or _shape(difference) in USUAL_SHAPES:
                yield (0 if len(seen) == 1 else _LATER_CUT), _Cut(at, is_pair=is_pair)
                seen.add(spots[at])
            else:
                yield _ODD_SHAPE, _Cut(at)
    if len(seen) == 1 and (not here.is_lost or here.at <= _LONGEST_OPENING):
        pairs = _cancelled_pairs(trace, state, here.at) if with_pairs else []
        for there in [*_cancelled(trace, state, here.at), *pairs]:
            yield _CANCELLATION + len(there.unmade), there
    if not here.unmade and here.at < len(trace.turns):
        breaking = _BREAK if here.at else _OPENING
        yield (1 if here.is_lost else 1 + breaking), _Cut(here.at + 1, is_lost=True)


def _cancelled(trace: Trace, state: Permutation, begin: int) -> list[_Cut]:
    """Cuts that the cube never quite reached. A few more turns would have finished the algorithm.

    Most algorithms leave all the corners or all the edges alone, and that says which turns.
    """
    back = state.inverse()
    corners, edges = _CORNERS.translate(table_of(back)), _EDGES.translate(table_of(back))
    endings = _endings()
    nearest: dict[Permutation, _Cut] = {}
    for at in range(begin + _SHORTEST - 2, min(begin + _LONGEST_CANCELLED, len(trace.turns))):
        table = trace.tables[at]
        for pieces in (corners, edges):
            if unmade := endings.get(pieces.translate(table)):
                effect = back * trace.states[at] * effect_of_turns(unmade)
                if effect not in nearest or len(unmade) < len(nearest[effect].unmade):
                    nearest[effect] = _Cut(at, unmade)
    return [there for effect, there in nearest.items() if shape(effect) in USUAL_SHAPES]


def _cancelled_pairs(trace: Trace, state: Permutation, begin: int) -> list[_Cut]:
    """The same for commutators of pairs. They leave neither kind alone, so each move is tried."""
    own = _spots(state)
    return [
        _Cut(at, unmade, is_pair=True)
        for at in range(begin + _SHORTEST, min(begin + _LONGEST_CANCELLED, len(trace.turns)))
        for move, unmade in single_moves().items()
        if _shape(own ^ _spots(trace.states[at] * move)) == PAIR_SHAPE
    ]


@cache
def _endings() -> dict[bytes, TurnNames]:
    """The shortest turns that bring home the corners, or the edges, from each nearby place."""
    moves = [(turns, table_of(move.inverse())) for move, turns in single_moves().items()]
    moves.sort(key=lambda move: len(move[0]))
    endings: dict[bytes, TurnNames] = {_CORNERS: (), _EDGES: ()}
    for _ in range(_MOST_CANCELLED_MOVES):
        for places, ending in list(endings.items()):
            for turns, undone in moves:
                endings.setdefault(places.translate(undone), turns + ending)
    return endings


def _stretches(trace: Trace, last: _Cut, before: dict[_Cut, _Cut]) -> list[Stretch]:
    stretches: list[Stretch] = []
    while last.at:
        first = before[last]
        while last.is_lost and first.is_lost:
            first = before[first]
        if not (last.is_lost or last.is_pair) and (middle := _hidden_cut(trace, first, last)):
            stretches.append(_stretch(trace, middle, last))
            last = middle
        stretches.append(_stretch(trace, first, last))
        last = first
    stretches.reverse()
    for at in range(len(stretches) - 1):
        stretches[at : at + 2] = _with_ending(trace, *stretches[at : at + 2])
    return [stretch for stretch in stretches if stretch.begin < stretch.end]


def _with_ending(trace: Trace, made: Stretch, later: Stretch) -> tuple[Stretch, Stretch]:
    """Moves a cut that came too soon, since the algorithm's last turns undo each other.

    A swap is learnt whole, so its setup is undone even as R R'. And an algorithm with
    slices may end in M R', which is felt as L' R R'.
    """
    if not made.is_algorithm or made.unmade:
        return made, later
    turns, end = trace.turns, made.end
    ends = [at for at in range(end, later.end + 1) if trace.places[at] == trace.places[end]]
    if shape(made.effect) == (2, 2):
        setups = {at: _setup(turns[made.begin : at]) for at in ends}
        longer = [at for at in ends if setups[at] > setups[end]]
        # Turns that are the next swap's setup stay with it.
        rest = later.end if later.is_algorithm else 0
        end = max([end, *longer], key=lambda at: setups[at] + _setup(turns[at:rest]))
    elif end + 2 in ends and OPPOSITE[turns[end][0]] in "".join(turns[end - 2 : end]):
        is_opening = end + 2 < later.end and is_slice(turns[end + 1], turns[end + 2])
        has_slice = any(starmap(is_slice, pairwise(turns[made.begin : end])))
        end += 2 if has_slice and not is_opening else 0
    return made._replace(end=end), later._replace(begin=end)


def has_false_start(trace: Trace, stretch: Stretch) -> bool:
    """Whether it opens with turns that were undone, other than in a swap's setup or a slice."""
    begin, end, turns = stretch.begin, stretch.end, trace.turns
    setup = _setup(turns[begin:end]) if shape(stretch.effect) == (2, 2) else 0
    starts = (at for at in range(begin + 1, end) if trace.places[at] == trace.places[begin])
    return any(
        _setup(turns[at:end]) >= setup and not is_slice(turns[at - 1], turns[at]) for at in starts
    )


def _setup(turns: Sequence[str]) -> int:
    """How many of the first turns the last ones undo."""
    pairs = zip(turns, reversed(turns), strict=True)
    return len(list(takewhile(lambda pair: pair[0] != pair[1] and pair[0][0] == pair[1][0], pairs)))


def _hidden_cut(trace: Trace, first: _Cut, last: _Cut) -> _Cut | None:
    """Two algorithms that cancel and share pieces can pass for one. A twist or a flip is one."""
    whole = _stretch(trace, first, last).effect
    if last.at - first.at < 2 * _SHORTEST or is_turned_in_place(whole) or is_cycle(whole):
        return None
    if shape(whole) == (4, 0) and _has_m2_twice(trace, first.at, last.at):
        return None
    for middle in _cancelled(trace, _state(trace, first), first.at):
        if first.at + _SHORTEST <= middle.at <= last.at - _SHORTEST:
            halves = _stretch(trace, first, middle), _stretch(trace, middle, last)
            if all(half.is_usual for half in halves) and any(is_cycle(h.effect) for h in halves):
                return middle
    return None


def _has_m2_twice(trace: Trace, begin: int, end: int) -> bool:
    """As the last target of M2 and its parity do, which also make two 3-cycles that cancel."""
    moves = join(trace.turns[begin:end])
    return sum(move.name in ("M2", "E2", "S2") for move in moves) >= 2


def _stretch(trace: Trace, first: _Cut, last: _Cut) -> Stretch:
    effect = _state(trace, first).inverse() * _state(trace, last)
    return Stretch(first.at, last.at, effect, not last.is_lost, last.unmade, last.is_pair)


def _state(trace: Trace, at: _Cut) -> Permutation:
    return trace.states[at.at] * effect_of_turns(at.unmade) if at.unmade else trace.states[at.at]


def _spots(state: Permutation) -> int:
    """Where each piece is, a byte each, so that `^` leaves a zero for each that has not moved."""
    return int.from_bytes(PIECES.translate(table_of(state)))


def _shape(difference: int) -> tuple[int, int]:
    pieces = difference.to_bytes(20)
    return 12 - pieces.count(0, 0, 12), 8 - pieces.count(0, 12)
