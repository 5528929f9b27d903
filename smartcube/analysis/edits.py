"""Finds the one edit that explains a failure: of a move, or of an algorithm.

With the turns A before a place and B after it, `start · A · X · B = goal` fixes X. At a slip, X is
one move or none. A slice made wrongly also leaves the centres elsewhere, and so renames all of B.

Most failures are given up, and no edit solves those. So an edit of an algorithm is judged by how
well the later ones then follow a valid memo.
"""

from collections.abc import Iterable, Iterator
from functools import cache, reduce
from itertools import accumulate, takewhile
from typing import NamedTuple

from smartcube.analysis.cuts import PIECES, TurnNames, is_turned_in_place, shape, single_moves
from smartcube.analysis.m2 import one_later
from smartcube.analysis.result import MistakeKind
from smartcube.analysis.soundness import (
    FAULT,
    IDENTITY,
    OUT_OF_PLACE,
    STRAY_LETTER,
    Effects,
    Situation,
    Soundness,
)
from smartcube.analysis.targets import Targets
from smartcube.analysis.trace import Trace, table_of
from smartcube.cube import Frame, Permutation
from smartcube.cube.pieces import EDGES, piece_of
from smartcube.cube.reported import renamed
from smartcube.solver.plan import Kind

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


_LEFT_OUT = FAULT + 1
_WRONG_STICKER = 2
"""On the right piece."""
_VAGUER = (None, MistakeKind.MISSING)


class Edit(NamedTuple):
    """One account of a failure."""

    doubt: int
    step: int
    """The first that went wrong, which is past the last if the solver just stopped."""
    before: Situation
    kind: MistakeKind | None = None
    """None if nothing is edited, and the step merely does not follow."""
    meant: Permutation | None = None
    follows_fault: bool = False
    """An earlier step was not sound, and the solver is taken to have made up for it."""


def edits(soundness: Soundness, effects: Effects, first: int) -> list[Edit]:
    """Every account that blames no step before the `first`, the likeliest first.

    A step after one that is unsound is blamed only if its edit solves the cube.
    """
    targets, count = soundness.targets, len(effects)
    states = list(accumulate(effects, Permutation.__mul__, initial=targets.start))
    found, goals = [], soundness.goals
    reached = {goal: 0 for goal in goals if not EDGES.moved_by(goal * states[first])}
    for goal, doubt in (reached or goals).items():
        start = Situation(states[first], goal)
        situations = list(accumulate(effects[first:], soundness.after, initial=start))
        whole = soundness.walk(start, effects[first:])
        unsound = count - whole.unsound
        found.append(Edit(doubt + whole.doubt, unsound, situations[unsound - first]))
        if whole.unsound and shape(states[-1]) in targets.usual_shapes:
            found.append(Edit(doubt + whole.doubt, count, situations[-1], follows_fault=True))
        for at, here in enumerate(situations[:-1], start=first):
            for kind, steps in _edited(soundness, here, effects[at:], states[-1], at <= unsound):
                own = _doubt_in_edit(targets, kind, steps[0], effects, at)
                if own is not None and (at >= unsound or soundness.goes_on(here, steps)):
                    total = doubt + own + soundness.walk(start, effects[first:at] + steps).doubt
                    total += kind is MistakeKind.TARGET and at < unsound  # It looked right.
                    found.append(Edit(total, at, here, kind, steps[0], at > unsound))
    return sorted(found, key=lambda edit: (edit.doubt, edit.kind in _VAGUER, -edit.step))


def _edited(
    soundness: Soundness,
    here: Situation,
    effects: Effects,
    end: Permutation,
    may_leave_unsolved: bool,
) -> Iterator[tuple[MistakeKind, Effects]]:
    """These steps, with the first of them as it may have been meant."""
    targets, made, later = soundness.targets, effects[0], effects[1:]
    # What would have solved the cube, had it been slipped in here.
    need = here.state.inverse() * end.inverse() * here.state
    due = soundness.due(here, made) if may_leave_unsolved else []
    for meant in dict.fromkeys([*due, need]):
        # A twist or a flip can as well come last, and so can parity that nothing depends on.
        if not is_turned_in_place(meant) and (targets.aim(meant) or meant != end.inverse()):
            is_m2 = shape(meant) == (2, 0)
            yield MistakeKind.MISSING, (meant, *(map(one_later, effects) if is_m2 else effects))
    for meant in dict.fromkeys([*due, need * made]):
        if not soundness.is_algorithm(made):
            if later or may_leave_unsolved:  # Last of all, any remainder would fit.
                yield MistakeKind.TURN, (meant, *later)
        elif meant == made.inverse():
            yield MistakeKind.INVERSE, (meant, *later)
        elif (shape(meant), targets.kind(meant)) == (shape(made), targets.kind(made)):
            yield MistakeKind.TARGET, (meant, *later)
    for at, other in enumerate(takewhile(soundness.is_algorithm, later)):
        is_alike = at == 0 or targets.kind(other) == targets.kind(made)
        if is_alike and other * made != made * other and soundness.is_algorithm(made):
            swapped = (other, *later[:at], made, *later[at + 1 :])
            is_solved = reduce(Permutation.__mul__, swapped, here.state) == IDENTITY
            if is_solved or (may_leave_unsolved and at == 0):
                yield MistakeKind.ORDER, swapped


def _doubt_in_edit(
    targets: Targets, kind: MistakeKind, meant: Permutation, effects: Effects, at: int
) -> int | None:
    """Without what follows it. None if it changes nothing or makes no algorithm."""
    made, neighbours = effects[at], effects[max(at - 1, 0) : at + 1]
    if shape(meant) not in targets.usual_shapes or meant == made:
        return None
    is_for_targets = targets.kind(meant) in (Kind.EDGES, Kind.CORNERS)
    if targets.has_fixed_buffers and is_for_targets and not targets.aim(meant):
        return None
    if kind is MistakeKind.TARGET:
        return FAULT + _doubt_in_letters(targets, made, meant)
    if kind is not MistakeKind.MISSING:
        return FAULT
    if meant in neighbours:
        return None  # A cycle made twice is its inverse, which says it better.
    is_in_place = targets.has_pairs or targets.kind(meant) in map(targets.kind, neighbours)
    return _LEFT_OUT + (0 if is_in_place else OUT_OF_PLACE)


def _doubt_in_letters(targets: Targets, made: Permutation, meant: Permutation) -> int:
    one, other = targets.aim(made), targets.aim(meant)
    if not (one and other and targets.has_fixed_buffers):
        kinds = [k for k in targets.kinds if k.moved_by(made.inverse() * meant)]
        are_same = [kind.moved_by(made) == kind.moved_by(meant) for kind in kinds]
        is_other_swap = targets.kind(made) is Kind.PARITY and EDGES in kinds
        doubt = sum(_WRONG_STICKER if is_same else STRAY_LETTER + 1 for is_same in are_same)
        return doubt + OUT_OF_PLACE * is_other_swap  # People keep to one swap of edges.
    if one.buffer != other.buffer:
        return 2 * STRAY_LETTER
    wrong = [(a, b) for a, b in zip(one.targets, other.targets, strict=True) if a != b]
    return sum(_WRONG_STICKER if a in piece_of(b) else STRAY_LETTER for a, b in wrong)
