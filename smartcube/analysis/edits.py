"""Finds the one edit that would have solved the cube: of a move, or of an algorithm.

With the turns A before a place and B after it, `start · A · X · B = goal` fixes X. At a slip, X is
one move or none. A slice made wrongly also leaves the centres elsewhere, and so renames all of B.

Several edits of algorithms may work, since a 3-cycle that is missing in one place is a 3-cycle in
every other too. The likeliest is the one after which the solve best follows the cube's own targets.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, combinations
from typing import NamedTuple

from smartcube.analysis.cuts import PIECES, TurnNames, shape, single_moves
from smartcube.analysis.result import MistakeKind
from smartcube.analysis.targets import Targets
from smartcube.analysis.trace import Trace, table_of
from smartcube.cube import Frame, Permutation
from smartcube.cube.reported import renamed

_LENGTHS = (0, 1, 2, 4)
"""How many turns the wrong move may have been reported as."""


class Slip(NamedTuple):
    at: int
    made: TurnNames
    meant: TurnNames
    frame: Frame
    """Renames the later turns to what they would have been."""

    def edited(self, trace: Trace) -> Trace:
        later = renamed(trace.turns[self.at + len(self.made) :], self.frame)
        return Trace(trace.start, [*trace.turns[: self.at], *self.meant, *later])


def slips(
    trace: Trace, positions: range, end: int, goal: Permutation, frames: Iterable[Frame]
) -> Iterator[Slip]:
    """Each slip at one of `positions` without which the cube would have been `goal` at `end`."""
    moves, states, back = _moves(), trace.states, trace.states[end].inverse()
    rotations = [(f, table_of(goal * f.rotation.inverse()), table_of(f.rotation)) for f in frames]
    for at in positions:
        here = PIECES.translate(table_of(states[at].inverse()))
        turned = [(frame, here.translate(aim), rotation) for frame, aim, rotation in rotations]
        for stop in (at + length for length in _LENGTHS if at + length <= end):
            if here.translate(trace.tables[stop]) in moves:
                later_undone = table_of(back * states[stop])
                for frame, pieces, rotation in turned:
                    needed = pieces.translate(later_undone).translate(rotation)
                    if needed in moves:
                        yield Slip(at, tuple(trace.turns[at:stop]), moves[needed], frame)


@cache
def _moves() -> dict[bytes, TurnNames]:
    """One move or none, by where it leaves the pieces."""
    moves = {PIECES.translate(table_of(move)): turns for move, turns in single_moves().items()}
    return {PIECES: (), **moves}


# Doubt in an edit. One algorithm that does not follow the targets counts most.
LITTLE_DOUBT = 2
_UNSOUND, _FLOATING, _OUT_OF_PLACE = 4, 5, 2
_DOUBT = {
    MistakeKind.INVERSE: 0,
    MistakeKind.ORDER: 0,
    MistakeKind.TURN: 0,
    MistakeKind.TARGET: 1,
    MistakeKind.UNFINISHED: 2,
    MistakeKind.MISSING: 2,
}


class Edit(NamedTuple):
    kind: MistakeKind
    step: int
    """The first step that it changes, which is past the last if it adds one at the end."""
    effects: list[Permutation]
    """Those of all the steps, once edited."""

    @property
    def meant(self) -> Permutation:
        return self.effects[self.step]


def edits(targets: Targets, effects: Sequence[Permutation]) -> list[tuple[int, Edit]]:
    """Every edit with its doubt, the likeliest first.

    Of equals, that is the one at the first odd step, or else the one that blames least.
    """
    found = [(_doubt(each, targets), each) for each in _edits(targets, list(effects))]
    odd = targets.unsound(effects)[:1]
    return sorted(found, key=lambda each: (each[0], each[1].step not in odd, -each[1].step))


def _edits(targets: Targets, effects: list[Permutation]) -> Iterator[Edit]:
    states = list(accumulate(effects, Permutation.__mul__, initial=targets.start))
    # What would have solved the cube, had it been slipped in before each step or after the last.
    needs = [state.inverse() * states[-1].inverse() * state for state in states]
    for at, made in enumerate(effects):
        meant = needs[at] * made
        instead = [*effects[:at], meant, *effects[at + 1 :]]
        if meant == made.inverse():
            yield Edit(MistakeKind.INVERSE, at, instead)
        elif shape(meant) not in targets.usual_shapes:
            continue
        elif shape(made) not in targets.usual_shapes:
            is_last = at == len(effects) - 1
            yield Edit(MistakeKind.UNFINISHED if is_last else MistakeKind.TURN, at, instead)
        elif (shape(meant), targets.kind(meant)) == (shape(made), targets.kind(made)):
            yield Edit(MistakeKind.TARGET, at, instead)
    for first, last in combinations(range(len(effects)), 2):
        between = states[first + 1].inverse() * states[last]
        one, other = effects[first], effects[last]
        alike = targets.kind(one) == targets.kind(other) or last == first + 1
        if alike and other * between * one == needs[first] * one * between * other:
            swapped = effects.copy()
            swapped[first], swapped[last] = other, one
            yield Edit(MistakeKind.ORDER, first, swapped)
    if shape(needs[-1]) in targets.usual_shapes:
        yield Edit(MistakeKind.UNFINISHED, len(effects), [*effects, needs[-1]])
        for at, need in enumerate(needs[:-1]):
            if targets.is_aimed(need) or need != needs[-1]:
                yield Edit(MistakeKind.MISSING, at, [*effects[:at], need, *effects[at:]])


def _doubt(edit: Edit, targets: Targets) -> int:
    meant, at, effects = edit.meant, edit.step, edit.effects
    doubt = _DOUBT[edit.kind] + _UNSOUND * len(targets.unsound(effects))
    if targets.has_pairs:
        return doubt + (edit.kind == MistakeKind.MISSING)  # Such steps come in no usual order.
    if not targets.is_aimed(meant):
        # Parity, twists and flips come after the cycles, and are what is most often forgotten.
        is_added = edit.kind in (MistakeKind.MISSING, MistakeKind.UNFINISHED)
        if is_added and any(map(targets.is_aimed, effects[at:])):
            return doubt + _UNSOUND + _OUT_OF_PLACE
        return doubt - _UNSOUND if edit.kind == MistakeKind.UNFINISHED else doubt + _OUT_OF_PLACE
    if targets.is_floating(meant):
        doubt += _FLOATING
    neighbours = effects[max(at - 1, 0) : at] + effects[at + 1 : at + 2]
    if targets.kind(meant) not in map(targets.kind, neighbours):
        doubt += _OUT_OF_PLACE
    return doubt
