"""The first thing that went wrong in a solve by commutators."""

from typing import NamedTuple

from smartcube.analysis import sentences
from smartcube.analysis.cuts import Stretch, cut, is_cycle
from smartcube.analysis.repairs import LITTLE_DOUBT, repairs
from smartcube.analysis.result import MistakeKind
from smartcube.analysis.slips import Slip, slips
from smartcube.analysis.trace import Trace
from smartcube.analysis.tracing import Tracing
from smartcube.cube import Permutation
from smartcube.cube.frame import FRAMES, HOME
from smartcube.cube.pieces import CORNERS, EDGES

_SHORTEST, _LONGEST = 6, 20
"""Turns in a commutator with a slip."""
_WHOLE_ALGORITHM = 14
"""Fewer turns than this, at the end of an attempt, may be an algorithm that was only begun."""
_MOST_SLIPS = 6
_MOST_STEPS = 100
"""A longer solve is not repaired as a whole, which takes time by the square of its steps."""


class Finding(NamedTuple):
    turn: int
    kind: MistakeKind
    note: str
    meant: Permutation | None = None
    """What the step should have done."""
    unsure: bool = False


def first_mistake(trace: Trace, stretches: list[Stretch], tracing: Tracing) -> Finding:
    """One repair that solves the cube is sure. Failing that, the first odd step is blamed."""
    return (
        _slip(trace, stretches, tracing)
        or _wrong_algorithm(trace, stretches, tracing)
        or _first_odd_step(trace, stretches, tracing)
    )


def _slip(trace: Trace, stretches: list[Stretch], tracing: Tracing) -> Finding | None:
    odd = {at for s in stretches if not s.is_usual for at in range(s.begin, s.end + 1)}
    if not odd:
        return None
    end = len(trace.turns)
    every = slips(trace, range(end + 1), end, Permutation(), FRAMES)
    found = sorted(every, key=lambda slip: (_size(slip), slip.at not in odd))[:_MOST_SLIPS]
    if not found:
        return None
    # A move commutes with some of its neighbours, so a slip can be put in several places.
    cuttings = [(cut(slip.repaired(trace)), slip) for slip in found]
    cutting, slip = min(cuttings, key=lambda each: (each[0].price, -len(each[0].stretches)))
    step = next((s for s in cutting.stretches if s.end > slip.at), None)
    turn = slip.at
    if not slip.made and step and step.end == slip.at + len(slip.meant):
        turn -= 1  # What was lost was the algorithm's last move.
    meant = step.effect if step and step.is_algorithm else None
    note = sentences.slip(trace, step.begin if step else slip.at, slip, meant, tracing)
    return Finding(max(0, min(turn, end - 1)), MistakeKind.TURN, note, meant)


def _size(slip: Slip) -> tuple[int, int]:
    return len(slip.made) + len(slip.meant), len(slip.meant)


def _wrong_algorithm(trace: Trace, stretches: list[Stretch], tracing: Tracing) -> Finding | None:
    after_opening = stretches if tracing.has_fixed_buffers else stretches[1:]
    if len(stretches) > _MOST_STEPS or sum(not s.is_algorithm for s in after_opening) > 1:
        return None
    found = repairs(tracing, [stretch.effect for stretch in stretches])
    if not found:
        return None
    (doubt, repair), *others = found
    unsure = doubt > LITTLE_DOUBT or any(other_doubt == doubt for other_doubt, _ in others)
    if repair.step == len(stretches) - 1 and not (last := stretches[-1]).is_algorithm:
        unsure = True
        if last.end - last.begin >= _WHOLE_ALGORITHM:
            return _blame(last, MistakeKind.TURN, repair.meant, tracing, unsure)
    if repair.kind == MistakeKind.UNFINISHED:
        note = sentences.left_over(repair.meant, tracing)
        return Finding(len(trace.turns) - 1, repair.kind, note, repair.meant, unsure)
    return _blame(stretches[repair.step], repair.kind, repair.meant, tracing, unsure)


def _first_odd_step(trace: Trace, stretches: list[Stretch], tracing: Tracing) -> Finding:
    """For attempts that were given up, or went wrong more than once."""
    state, unsound = tracing.start, tracing.unsound([stretch.effect for stretch in stretches])
    for index, stretch in enumerate(stretches):
        later = stretches[index + 1 :]
        if not stretch.is_algorithm:
            is_opening = index == 0 and not tracing.has_fixed_buffers
            is_long = stretch.end - stretch.begin >= _WHOLE_ALGORITHM
            if is_long or (later and not is_opening):
                return _garbled(trace, stretch, tracing)
        elif index in unsound:
            kind, meant = _how_unsound(state, stretch.effect, later, tracing)
            return _blame(stretch, kind, meant, tracing, unsure=True)
        state *= stretch.effect
    whole = stretches[-1].is_algorithm
    state = trace.states[-1 if whole else stretches[-1].begin]
    due = tracing.due(state, EDGES) or tracing.due(state, CORNERS)
    note = sentences.stopped(state, whole)
    return Finding(len(trace.turns) - 1, MistakeKind.UNFINISHED, note, due, unsure=not whole)


def _garbled(trace: Trace, stretch: Stretch, tracing: Tracing) -> Finding:
    """Turns that make no algorithm. They may be one move from the one that was due."""
    begin, state = stretch.begin, trace.states[stretch.begin]
    dues = [due for kind in (EDGES, CORNERS) if (due := tracing.due(state, kind))]
    for end in range(begin + _SHORTEST, min(begin + _LONGEST, len(trace.turns)) + 1):
        for due in dues:
            for slip in slips(trace, range(begin, end + 1), end, state * due, [HOME]):
                note = sentences.slip(trace, begin, slip, due, tracing)
                return Finding(min(slip.at, end - 1), MistakeKind.TURN, note, due, unsure=True)
    return _blame(stretch, MistakeKind.TURN, dues[0] if dues else None, tracing, unsure=True)


def _how_unsound(
    state: Permutation, made: Permutation, later: list[Stretch], tracing: Tracing
) -> tuple[MistakeKind, Permutation | None]:
    if not is_cycle(made):
        return MistakeKind.TARGET, None
    if tracing.is_sound(state, made.inverse()):
        return MistakeKind.INVERSE, made.inverse()
    due = tracing.due(state, EDGES if tracing.name(made) == "edges" else CORNERS)
    if due and tracing.is_sound(state * due, made):
        came_next = later and later[0].effect == due
        return (MistakeKind.ORDER if came_next else MistakeKind.MISSING), due
    return MistakeKind.TARGET, due


def _blame(
    stretch: Stretch, kind: MistakeKind, meant: Permutation | None, tracing: Tracing, unsure: bool
) -> Finding:
    note = sentences.wrong_step(kind, stretch.effect, meant, tracing)
    # The middle, since its ends may have merged with its neighbours.
    turn = (stretch.begin + stretch.end - 1) // 2
    return Finding(turn, kind, note, meant, unsure)
