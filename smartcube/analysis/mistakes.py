"""The first thing that went wrong in a solve by commutators.

A sentence says what the cube shows, and never what the person thought.
"""

from typing import NamedTuple

from smartcube.analysis.cuts import Stretch, TurnNames, cut, is_cycle
from smartcube.analysis.edits import LITTLE_DOUBT, Slip, edits, slips
from smartcube.analysis.result import MistakeKind
from smartcube.analysis.targets import Targets
from smartcube.analysis.trace import Trace
from smartcube.cube import Frame, Permutation
from smartcube.cube.alg import spell
from smartcube.cube.frame import FRAMES, HOME
from smartcube.cube.notation import move_named
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.cube.reconstruct import ANY_FRAME, FRAME_INDEX, write
from smartcube.cube.reported import join
from smartcube.cube.words import counted_pieces
from smartcube.solver.plan import Kind

_SHORTEST, _LONGEST = 6, 20
"""Turns in a commutator with a slip."""
_WHOLE_ALGORITHM = 14
"""Fewer turns than this, at the end of an attempt, may be an algorithm that was only begun."""
_MOST_SLIPS = 6
_MOST_STEPS = 100
"""A longer solve is not edited as a whole, which takes time by the square of its steps."""
_WRONG_STEP = {
    MistakeKind.TURN: "these turns make no algorithm, where {meant} was due.",
    MistakeKind.INVERSE: "{made} was made, the inverse of {meant}.",
    MistakeKind.ORDER: "{made} was made too early: {meant} was due first.",
    MistakeKind.MISSING: "{meant} was left out, before {made}.",
    MistakeKind.TARGET: "{made} was made, where {meant} was due.",
}
_NOUNS = {Kind.EDGES: "edge", Kind.CORNERS: "corner"}


class Blame(NamedTuple):
    turn: int
    kind: MistakeKind
    note: str
    meant: Permutation | None = None
    """What the step should have done."""
    unsure: bool = False


def first_mistake(trace: Trace, stretches: list[Stretch], targets: Targets) -> Blame:
    """One edit that solves the cube is sure. Failing that, the first odd step is blamed."""
    return (
        _slip(trace, stretches, targets)
        or _wrong_algorithm(trace, stretches, targets)
        or _first_odd_step(trace, stretches, targets)
    )


def _slip(trace: Trace, stretches: list[Stretch], targets: Targets) -> Blame | None:
    odd = {at for s in stretches if not s.is_usual for at in range(s.begin, s.end + 1)}
    if not odd:
        return None
    end = len(trace.turns)
    every = slips(trace, range(end + 1), end, Permutation(), FRAMES)
    found = sorted(every, key=lambda slip: (_size(slip), slip.at not in odd))[:_MOST_SLIPS]
    if not found:
        return None
    # A move commutes with some of its neighbours, so a slip can be put in several places.
    cuttings = [(cut(slip.edited(trace), targets.has_pairs), slip) for slip in found]
    cutting, slip = min(cuttings, key=lambda each: (each[0].price, -len(each[0].stretches)))
    step = next((s for s in cutting.stretches if s.end > slip.at), None)
    turn = slip.at
    if not slip.made and step and step.end == slip.at + len(slip.meant):
        turn -= 1  # What was lost was the algorithm's last move.
    meant = step.effect if step and step.is_algorithm else None
    note = _slip_note(trace, step.begin if step else slip.at, slip, meant, targets)
    return Blame(max(0, min(turn, end - 1)), MistakeKind.TURN, note, meant)


def _size(slip: Slip) -> tuple[int, int]:
    return len(slip.made) + len(slip.meant), len(slip.meant)


def _wrong_algorithm(trace: Trace, stretches: list[Stretch], targets: Targets) -> Blame | None:
    after_opening = stretches if targets.has_fixed_buffers else stretches[1:]
    if len(stretches) > _MOST_STEPS or sum(not s.is_algorithm for s in after_opening) > 1:
        return None
    found = edits(targets, [stretch.effect for stretch in stretches])
    if not found:
        return None
    (doubt, edit), *others = found
    unsure = doubt > LITTLE_DOUBT or any(other_doubt == doubt for other_doubt, _ in others)
    if edit.step == len(stretches) - 1 and not (last := stretches[-1]).is_algorithm:
        unsure = True
        if last.end - last.begin >= _WHOLE_ALGORITHM:
            return _blame(last, MistakeKind.TURN, edit.meant, targets, unsure)
    if edit.kind == MistakeKind.UNFINISHED:
        note = _capital(f"{_called(edit.meant, targets)} was left undone.")
        return Blame(len(trace.turns) - 1, edit.kind, note, edit.meant, unsure)
    return _blame(stretches[edit.step], edit.kind, edit.meant, targets, unsure)


def _first_odd_step(trace: Trace, stretches: list[Stretch], targets: Targets) -> Blame:
    """For attempts that were given up, or went wrong more than once."""
    state, unsound = targets.start, targets.unsound([stretch.effect for stretch in stretches])
    for index, stretch in enumerate(stretches):
        later = stretches[index + 1 :]
        if not stretch.is_algorithm:
            is_opening = index == 0 and not targets.has_fixed_buffers
            is_long = stretch.end - stretch.begin >= _WHOLE_ALGORITHM
            if is_long or (later and not is_opening):
                return _garbled(trace, stretch, targets)
        elif index in unsound:
            kind, meant = _how_unsound(state, stretch.effect, later, targets)
            return _blame(stretch, kind, meant, targets, unsure=True)
        state *= stretch.effect
    whole = stretches[-1].is_algorithm
    state = trace.states[-1 if whole else stretches[-1].begin]
    due = targets.due(state, EDGES) or targets.due(state, CORNERS)
    left = f"{counted_pieces(state) or 'nothing'} unsolved"
    if whole:
        note = f"Every algorithm was right, but the attempt stops with {left}."
    else:
        note = f"The attempt stops in the middle of an algorithm, with {left} before it."
    return Blame(len(trace.turns) - 1, MistakeKind.UNFINISHED, note, due, unsure=not whole)


def _garbled(trace: Trace, stretch: Stretch, targets: Targets) -> Blame:
    """Turns that make no algorithm. They may be one move from the one that was due."""
    begin, state = stretch.begin, trace.states[stretch.begin]
    dues = [due for kind in (EDGES, CORNERS) if (due := targets.due(state, kind))]
    for end in range(begin + _SHORTEST, min(begin + _LONGEST, len(trace.turns)) + 1):
        for due in dues:
            for slip in slips(trace, range(begin, end + 1), end, state * due, [HOME]):
                note = _slip_note(trace, begin, slip, due, targets)
                return Blame(min(slip.at, end - 1), MistakeKind.TURN, note, due, unsure=True)
    return _blame(stretch, MistakeKind.TURN, dues[0] if dues else None, targets, unsure=True)


def _how_unsound(
    state: Permutation, made: Permutation, later: list[Stretch], targets: Targets
) -> tuple[MistakeKind, Permutation | None]:
    if not is_cycle(made):
        return MistakeKind.TARGET, None
    if targets.is_sound(state, made.inverse()):
        return MistakeKind.INVERSE, made.inverse()
    due = targets.due(state, EDGES if targets.kind(made) is Kind.EDGES else CORNERS)
    if due and targets.is_sound(state * due, made):
        came_next = later and later[0].effect == due
        return (MistakeKind.ORDER if came_next else MistakeKind.MISSING), due
    return MistakeKind.TARGET, due


def _blame(
    stretch: Stretch, kind: MistakeKind, meant: Permutation | None, targets: Targets, unsure: bool
) -> Blame:
    note = _step_note(kind, stretch.effect, meant, targets)
    # The middle, since its ends may have merged with its neighbours.
    turn = (stretch.begin + stretch.end - 1) // 2
    return Blame(turn, kind, note, meant, unsure)


def _step_note(
    kind: MistakeKind, made: Permutation, meant: Permutation | None, targets: Targets
) -> str:
    if meant is None and kind == MistakeKind.TURN:
        return "These turns make no algorithm."
    if meant is None:
        return _capital(f"{_called(made, targets)} does not follow from the cube as it was.")
    names = {"made": _called(made, targets), "meant": _called(meant, targets)}
    return _capital(_WRONG_STEP[kind].format(**names))


def _slip_note(
    trace: Trace, begin: int, slip: Slip, meant: Permutation | None, targets: Targets
) -> str:
    """Names the move as the person held the cube, part of the way from `begin`."""
    home = FRAME_INDEX[HOME]
    before = trace.names(begin, slip.at)
    frame = FRAMES[write(before, home, (home,), ANY_FRAME).grip]
    made, due = _move(slip.made, frame), _move(slip.meant, frame)
    where = f" in {_called(meant, targets)}" if meant else ""
    if made and due:
        return f"{made} was made in place of {due}{where}."
    if made:
        return f"{made} was one move too many{where}."
    if due:
        return f"{due} was left out{where}."
    return f"The cube was held another way from some turn{where} on."


def _called(effect: Permutation, targets: Targets) -> str:
    """Such as `the edge cycle BO (UF UR RD)`."""
    kind, (case, letters) = targets.kind(effect), targets.case_and_letters(effect)
    noun = "commutator of pairs" if kind is Kind.PAIRS else kind.value
    if kind in _NOUNS:
        noun = f"{_NOUNS[kind]} {'cycle' if is_cycle(effect) else 'swap'}"
    return " ".join(filter(None, ("the", noun, letters, f"({case})")))


def _move(turns: TurnNames, frame: Frame) -> str:
    return spell(frame.shown(move_named(move.name)) for move in join(turns))


def _capital(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]
