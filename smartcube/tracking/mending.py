"""Explains a difference between the firmware and the plastic by one slip of the sensor."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from smartcube.cube import Cube
from smartcube.tracking.inference import bridge
from smartcube.tracking.log import Entry, Heard, Source, state_after, turns_of


class Mend(NamedTuple):
    replaced: int
    """How many of the last entries to replace."""
    turns: list[Heard]
    note: str


def find_mend(entries: Sequence[Entry], actual: Cube) -> Mend | None:
    """One missed turn, or two neighbours in the wrong order, that would lead to `actual`."""
    error = actual * entries[-1].state.inverse()
    mends = [*_missed(entries, error), *_swapped(entries, error)]
    if not mends:
        return None
    moves = [turn.move for turn in turns_of(entries[1:])]
    stories = {
        (*moves[: len(moves) - mend.replaced], *(turn.move for turn in mend.turns))
        for mend in mends
    }
    tie = " Other places in the history fit too." if len(stories) > 1 else ""
    return mends[0]._replace(note=mends[0].note + tie)


def _missed(entries: Sequence[Entry], error: Cube) -> Iterator[Mend]:
    pauses = [later.ms - entry.ms for entry, later in pairwise(entries)] + [0]
    for at in sorted(range(len(entries)), key=lambda at: -pauses[at]):
        entry = entries[at]
        if missed := bridge(entry.state, error * entry.state, 1):
            later = turns_of(entries[at + 1 :])
            after = f" after {entry.turn.move}" if entry.turn else ""
            note = f"The cube missed the turn {missed[0].move}{after}, {_ago(len(later))}."
            yield Mend(len(later), missed + later, note)


def _swapped(entries: Sequence[Entry], error: Cube) -> Iterator[Mend]:
    turns = turns_of(entries[1:])
    for at, (first, second) in enumerate(pairwise(turns)):
        pair = [
            replace(first, move=second.move, source=Source.INFERRED, angle=None),
            replace(second, move=first.move, source=Source.INFERRED, angle=None),
        ]
        if state_after(entries[at].state, pair) == error * entries[at + 2].state:
            later = turns[at + 2 :]
            note = (
                f"The cube sent {first.move} {second.move} "
                f"where you turned {second.move} {first.move}, {_ago(len(later))}."
            )
            yield Mend(len(later) + 2, pair + later, note)


def _ago(count: int) -> str:
    return {0: "at the very end", 1: "1 turn ago"}.get(count, f"{count} turns ago")
