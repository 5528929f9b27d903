"""Finds the one algorithm that was inverted, misplaced, left out or aimed wrongly.

A repair is a change to the list of algorithms that would have solved the cube. Several may, since
a 3-cycle that is missing in one place is a 3-cycle in every other too. The likeliest is the one
after which the solve best follows the cube's own targets.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations
from typing import NamedTuple

from smartcube.analysis.cuts import USUAL_SHAPES, shape
from smartcube.analysis.result import MistakeKind
from smartcube.analysis.tracing import Tracing
from smartcube.cube import Permutation

# Doubt in a repair. One algorithm that does not follow the targets counts most.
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


class Repair(NamedTuple):
    kind: MistakeKind
    step: int
    """The first step that it changes, which is past the last if it adds one at the end."""
    effects: list[Permutation]
    """Those of all the steps, once repaired."""

    @property
    def meant(self) -> Permutation:
        return self.effects[self.step]


def repairs(tracing: Tracing, effects: Sequence[Permutation]) -> list[tuple[int, Repair]]:
    """Every repair with its doubt, the likeliest first.

    Of equals, that is the one at the first odd step, or else the one that blames least.
    """
    found = [(_doubt(each, tracing), each) for each in _repairs(tracing, list(effects))]
    odd = tracing.unsound(effects)[:1]
    return sorted(found, key=lambda each: (each[0], each[1].step not in odd, -each[1].step))


def _repairs(tracing: Tracing, effects: list[Permutation]) -> Iterator[Repair]:
    states = list(accumulate(effects, Permutation.__mul__, initial=tracing.start))
    # What would have solved the cube, had it been slipped in before each step or after the last.
    needs = [state.inverse() * states[-1].inverse() * state for state in states]
    for at, made in enumerate(effects):
        meant = needs[at] * made
        instead = [*effects[:at], meant, *effects[at + 1 :]]
        if meant == made.inverse():
            yield Repair(MistakeKind.INVERSE, at, instead)
        elif shape(meant) not in USUAL_SHAPES:
            continue
        elif shape(made) not in USUAL_SHAPES:
            is_last = at == len(effects) - 1
            yield Repair(MistakeKind.UNFINISHED if is_last else MistakeKind.TURN, at, instead)
        elif (shape(meant), tracing.name(meant)) == (shape(made), tracing.name(made)):
            yield Repair(MistakeKind.TARGET, at, instead)
    for first, last in combinations(range(len(effects)), 2):
        between = states[first + 1].inverse() * states[last]
        one, other = effects[first], effects[last]
        alike = tracing.name(one) == tracing.name(other) or last == first + 1
        if alike and other * between * one == needs[first] * one * between * other:
            swapped = effects.copy()
            swapped[first], swapped[last] = other, one
            yield Repair(MistakeKind.ORDER, first, swapped)
    if shape(needs[-1]) in USUAL_SHAPES:
        yield Repair(MistakeKind.UNFINISHED, len(effects), [*effects, needs[-1]])
        for at, need in enumerate(needs[:-1]):
            if tracing.is_aimed(need) or need != needs[-1]:
                yield Repair(MistakeKind.MISSING, at, [*effects[:at], need, *effects[at:]])


def _doubt(repair: Repair, tracing: Tracing) -> int:
    meant, at, effects = repair.meant, repair.step, repair.effects
    doubt = _DOUBT[repair.kind] + _UNSOUND * len(tracing.unsound(effects))
    if not tracing.is_aimed(meant):
        # Parity, twists and flips come after the cycles, and are what is most often forgotten.
        is_added = repair.kind in (MistakeKind.MISSING, MistakeKind.UNFINISHED)
        if is_added and any(map(tracing.is_aimed, effects[at:])):
            return doubt + _UNSOUND + _OUT_OF_PLACE
        return doubt - _UNSOUND if repair.kind == MistakeKind.UNFINISHED else doubt + _OUT_OF_PLACE
    if tracing.is_floating(meant):
        doubt += _FLOATING
    neighbours = effects[max(at - 1, 0) : at] + effects[at + 1 : at + 2]
    if tracing.name(meant) not in map(tracing.name, neighbours):
        doubt += _OUT_OF_PLACE
    return doubt
