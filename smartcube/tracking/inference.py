"""Deduces lost turns from a trusted state on each side of them.

If `before · A · X · B = after` and the turns A and B are known, the gap X is one group element.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, pairwise
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace

from smartcube.cube import SOLVED, Cube, Move, Permutation
from smartcube.cube.alg import QUARTER_TURNS, undo
from smartcube.cube.geometry import FACES
from smartcube.cube.permutation import MAX_POINTS
from smartcube.tracking.log import TYPICAL_INTERVAL_MS, Entry, Heard, Source, state_after, turns_of

MAX_TURNS = 6

Word = tuple[Move, ...]
Angles = tuple[int, ...]
MAX_PLACES = 48
"""How far back an unplaced gap is looked for, which bounds the time that inference takes."""
MAX_OVERTAKERS = 8
MAX_WORDS = 20
"""How many spellings of a gap are tried at one place. Only wasteful ones have more."""
HASTE_COST = 6
"""A gap in no time at all is as unlikely as one that is this many turns longer."""


def words(element: Cube, length: int) -> Iterator[Word]:
    """The words of exactly this length, wasteful ones such as `R R'` too: hands do make them."""
    if length > MAX_TURNS:
        return
    # u v = element exactly when v = u⁻¹ element. On bare tables that takes a tenth of the time.
    table = element.stickers.images(MAX_POINTS)
    endings = _elements(min(length, MAX_TURNS // 2))
    for images, inverse_beginnings in _elements(max(0, length - MAX_TURNS // 2)).items():
        if matches := endings.get(images.translate(table)):
            for inverse_beginning in inverse_beginnings:
                yield from (undo(inverse_beginning) + ending for ending in matches)


@cache
def _elements(length: int) -> dict[bytes, list[Word]]:
    """All words of this length, by where they send the stickers."""
    if length == 0:
        return {Permutation().images(54): [()]}
    found: dict[bytes, list[Word]] = defaultdict(list)
    for move in QUARTER_TURNS.values():
        table = move.permutation.images(MAX_POINTS)
        for images, shorter in _elements(length - 1).items():
            found[images.translate(table)] += [(*word, move) for word in shorter]
    return dict(found)


class Finding(NamedTuple):
    cost: float
    place: int
    """How many of the known turns come before the gap."""
    word: Word


def bridge(before: Cube, after: Cube, length: int | None = None) -> list[Heard] | None:
    """The turns between two states: as many as a counter says, or else the fewest."""
    element = before.inverse() * after
    for count in range(MAX_TURNS + 1) if length is None else [length]:
        if found := list(islice(words(element, count), 2)):
            return _inferred(found[0], tie=len(found) > 1)
    return None


def locate(
    entries: Sequence[Entry], after: Cube, now: float, angles: tuple[Angles, Angles] | None
) -> tuple[int, list[Heard]] | None:
    """The likeliest place and turns of one gap, where nothing says where it lies.

    `entries` start at the trusted state. `angles` are the centres' at that state and at `after`.
    """
    turns = turns_of(entries[1:])
    pauses = [b - a for a, b in pairwise([*(entry.ms for entry in entries), now])]
    pace = median(pauses[1:-1] or [TYPICAL_INTERVAL_MS]) or 1
    error = after * entries[-1].state.inverse()
    unexplained, allowed = _by_angles(turns, *angles) if angles else (None, range(len(entries)))
    places = allowed[-MAX_PLACES:]

    def explanations(place: int, length: int) -> Iterator[Finding]:
        haste = max(0.0, 1 - pauses[place] / ((length + 1) * pace))
        state = entries[place].state
        for word in islice(words(state.inverse() * error * state, length), MAX_WORDS):
            if unexplained is None or _net_turns(word) == unexplained:
                yield Finding(length + round(HASTE_COST * haste), place, word)

    found: list[Finding] = []
    for length in range(1, MAX_TURNS + 1):
        if all(length <= finding.cost for finding in found):
            found += (each for place in places for each in islice(explanations(place, length), 2))
    if not found:
        return None
    best = min(found, key=lambda finding: (finding.cost, -pauses[finding.place]))
    moves = tuple(turn.move for turn in turns)
    stories = {moves[:at] + word + moves[at:] for cost, at, word in found if cost == best.cost}
    return best.place, _inferred(best.word, tie=len(stories) > 1)


def untangle(entries: Sequence[Entry], after: Cube, misfits: set[int]) -> list[Heard] | None:
    """The known turns as they must have been, if one of them only came late or came twice.

    `entries` start at the trusted state. Only one of the `misfits` is taken for a repeat.
    """
    turns = turns_of(entries[1:])
    error = after * entries[-1].state.inverse()
    for late in reversed(range(len(turns))[-MAX_PLACES:]):
        goal = error * entries[late + 1].state
        if late in misfits and entries[late].state == goal:
            return turns[:late] + turns[late + 1 :]
        for place in range(max(0, late - MAX_OVERTAKERS), late):
            moved = [replace(turns[late], ms=None), *turns[place:late]]
            if state_after(entries[place].state, moved) == goal:
                return turns[:place] + moved + turns[late + 1 :]
    return None


def start_of(turns: Sequence[Heard], after: Cube) -> Cube:
    """The state from which these turns lead to `after`."""
    return after * state_after(SOLVED, turns).inverse()


def _by_angles(turns: Sequence[Heard], start: Angles, end: Angles) -> tuple[Angles, range]:
    """How far the gap turned each centre, and the places at which it can lie.

    A turn before the gap reports the angle that the known turns predict. One after it is off by
    just what the gap did to that face.
    """
    predicted = dict(zip(FACES, start, strict=True))
    errors = []
    for place, turn in enumerate(turns):
        predicted[turn.move.face] += turn.move.amount
        if turn.angle is not None:
            errors.append((place, turn.move.face, (turn.angle - predicted[turn.move.face]) % 4))
    gap = {face: (angle - predicted[face]) % 4 for face, angle in zip(FACES, end, strict=True)}
    first = max((place + 1 for place, face, error in errors if error != gap[face]), default=0)
    last = min((place for place, _, error in errors if error), default=len(turns))
    return tuple(gap.values()), range(first, last + 1)


def _net_turns(word: Word) -> Angles:
    return tuple(sum(move.amount for move in word if move.letter == face) % 4 for face in FACES)


def _inferred(word: Word, tie: bool = False) -> list[Heard]:
    return [Heard(move, Source.INFERRED, tie=tie) for move in word]
