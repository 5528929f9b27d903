"""Where a solve by commutators first went wrong, and how sure that is."""

from functools import reduce
from math import inf
from typing import NamedTuple

from smartcube.analysis.cuts import Cutting, Stretch, TurnNames, cut, is_turned_in_place, shape
from smartcube.analysis.edits import Edit, Slip, edits, slips
from smartcube.analysis.m2 import by_single_targets
from smartcube.analysis.result import MistakeKind
from smartcube.analysis.soundness import Situation, Soundness
from smartcube.analysis.targets import Targets
from smartcube.analysis.trace import Trace
from smartcube.cube import Frame, Permutation
from smartcube.cube.alg import spell
from smartcube.cube.frame import FRAMES, HOME
from smartcube.cube.notation import move_named
from smartcube.cube.reconstruct import ANY_FRAME, FRAME_INDEX, write
from smartcube.cube.reported import HALVES, join

_SHORTEST, _LONGEST = 6, 24
"""Turns in a commutator with a slip."""
_WHOLE_ALGORITHM = 14
"""Fewer turns than this, at the end of an attempt, may be an algorithm that was only begun."""
PLANNED_OPENING = 8
"""Turns at most. A plan opens with up to four moves, which may be half turns."""
_MOST_SLIPS = 6
_MOST_STEPS = 60
"""Later steps are not read. Old Pochmann takes about 25."""
_PLAINLY_WORSE = 3
"""An account is sure if every other that blames another step has this much more doubt."""


class Blame(NamedTuple):
    turn: int
    kind: MistakeKind
    before: Situation
    """The step that went wrong, or else after the last that was right."""
    meant: Permutation | None = None
    """What the step should have done."""
    unsure: bool = False
    slip: tuple[str, str] | None = None
    """The move that was made and the one that was due. Either may be none."""
    mended: list[Stretch] | None = None
    """The steps as they would have been without the slip, if that solves the cube."""


def first_mistake(trace: Trace, stretches: list[Stretch], targets: Targets) -> Blame:
    """One move that solves the cube is sure. Failing that, the likeliest account is taken."""
    soundness = Soundness(targets, {each.effect for each in stretches if not each.is_algorithm})
    cleared = _first_kind_solved(trace, stretches, soundness)
    blame = _slip(trace, stretches, soundness, cleared)
    blame = blame or _likeliest(trace, stretches, soundness, cleared)
    return blame._replace(turn=min(max(blame.turn, cleared), len(trace.turns) - 1))


def _first_kind_solved(trace: Trace, stretches: list[Stretch], soundness: Soundness) -> int:
    """When the edges were all solved, or the corners if they come first. Nothing before counts."""
    targets, state = soundness.targets, trace.states[0]
    first, goals = targets.kinds[0], soundness.goals
    for stretch in stretches if targets.has_fixed_buffers else ():
        if (aim := targets.aim(stretch.effect)) and aim.kind != first:
            break
        state *= stretch.effect
        if any(not first.moved_by(goal * state) for goal in goals):
            return stretch.end if first.moved_by(stretch.effect) else 0
    return 0


def _slip(
    trace: Trace, stretches: list[Stretch], soundness: Soundness, cleared: int
) -> Blame | None:
    odd = {at for s in stretches if not s.is_usual for at in range(s.begin, s.end + 1)}
    if not odd:
        return None
    end, targets = len(trace.turns), soundness.targets
    every = slips(trace, range(cleared, end + 1), end, Permutation(), FRAMES)
    found = sorted(every, key=lambda slip: (_size(slip), slip.at not in odd))[:_MOST_SLIPS]
    if not found:
        return None
    # A move commutes with some of its neighbours, so a slip can be put in several places.
    cuttings = [(_cut_as_solved(slip.edited(trace), targets), slip) for slip in found]
    cutting, slip = min(cuttings, key=lambda each: (each[0].price, -len(each[0].stretches)))
    step, mended = _step_of(slip, cutting), cutting.stretches
    rivals = [it for it in cuttings if (it[0].price, _size(it[1])) == (cutting.price, _size(slip))]
    unsure = any(_step_of(other, its_cutting) != step for its_cutting, other in rivals)
    unsure |= not (slip.made or slip.meant)  # Nothing but the later turns speaks for a regrip.
    turn, begin = slip.at, step.begin if step else slip.at
    if not slip.made and step and step.end == slip.at + len(slip.meant):
        turn -= 1  # What was lost was the algorithm's last move.
    meant = step.effect if step and step.is_algorithm else None
    goals = soundness.goals
    start = Situation(targets.start, min(goals, key=goals.__getitem__))
    before = reduce(soundness.after, [it.effect for it in mended if it.end <= begin], start)
    grip = next((it.grip_after(HOME) for it in mended if it.end == begin), HOME)
    ending = (step.end, step.grip_after(HOME)) if step else (begin, grip)
    told = _as_held(trace, slip, (begin, grip), ending)
    return Blame(turn, MistakeKind.TURN, before, meant, unsure, told, mended)


def _cut_as_solved(trace: Trace, targets: Targets) -> Cutting:
    price, stretches = cut(trace, targets.has_pairs)
    return Cutting(price, by_single_targets(trace, stretches, targets))


def _step_of(slip: Slip, cutting: Cutting) -> Stretch | None:
    return next((stretch for stretch in cutting.stretches if stretch.end > slip.at), None)


def _size(slip: Slip) -> tuple[int, int]:
    return len(slip.made) + len(slip.meant), len(slip.meant)


def _likeliest(trace: Trace, stretches: list[Stretch], soundness: Soundness, cleared: int) -> Blame:
    targets = soundness.targets
    first = sum(stretch.end <= cleared for stretch in stretches)
    opening = stretches[0]
    is_free = not (targets.has_fixed_buffers or opening.is_algorithm)
    if is_free and opening.end <= PLANNED_OPENING and stretches[1:]:
        first = 1
    read = tuple(stretch.effect for stretch in stretches[: first + _MOST_STEPS])
    best, *others = edits(soundness, read, first)
    margin = _PLAINLY_WORSE * (2 if best.follows_fault else 1)
    rivals = [edit for edit in others if edit.doubt < best.doubt + margin]
    unsure = any(_contradicts(edit, best) for edit in rivals)
    unsure |= best.step == len(read) < len(stretches) or (is_free and best.step <= 2)
    if best.step == len(read):
        return _stopped(trace, best.before, targets)._replace(unsure=unsure)
    alike = (edit for edit in rivals if (edit.step, edit.kind) == (best.step, best.kind))
    if any(edit.meant != best.meant for edit in alike):
        best = best._replace(kind=None, meant=None)  # The step is known, but not what was meant.
    blame = _explained(trace, stretches[best.step :], best, soundness)
    return blame._replace(unsure=unsure or blame.unsure)


def _contradicts(rival: Edit, best: Edit) -> bool:
    """Of the same step, only an edit of another kind does, and only if it is about as likely."""
    is_other_edit = best.kind and rival.kind not in (None, best.kind)
    return rival.step != best.step or bool(is_other_edit and rival.doubt <= best.doubt + 1)


def _explained(trace: Trace, stretches: list[Stretch], edit: Edit, soundness: Soundness) -> Blame:
    """The first of these stretches is to blame."""
    stretch, here, targets = stretches[0], edit.before, soundness.targets
    due = soundness.due(here, stretch.effect)
    has_garbled = not all(each.is_algorithm for each in stretches[:2])
    # At a cycle break too many could be due, and one of them would fit by chance.
    likely = [edit.meant] if edit.meant else due if len(due) <= 2 else []
    if has_garbled and (mended := _mended(trace, stretch.begin, likely)):
        slip, end, meant = mended
        mended_end = end + len(slip.meant) - len(slip.made)
        told = _as_held(trace, slip, (stretch.begin, HOME), (mended_end, HOME))
        return Blame(min(slip.at, end - 1), MistakeKind.TURN, here, meant, slip=told)
    # The middle, since its ends may have merged with its neighbours.
    middle = (stretch.begin + stretch.end - 1) // 2
    if not stretch.is_algorithm:
        if len(stretches) == 1 and stretch.end - stretch.begin < _WHOLE_ALGORITHM:
            return _stopped(trace, here, targets)
        return Blame(middle, MistakeKind.TURN, here, edit.meant)
    if edit.kind:
        # Some people make a cycle twice for its inverse, and it may be the second that failed.
        may_repeat = edit.kind is MistakeKind.INVERSE and has_garbled and len(stretches) > 2
        return Blame(middle, edit.kind, here, edit.meant, may_repeat)
    if soundness.skips_pieces(here, tuple(each.effect for each in stretches)):
        return Blame(middle, MistakeKind.MISSING, here)
    alike = [each for each in due if targets.kind(each) == targets.kind(stretch.effect)]
    return Blame(middle, MistakeKind.TARGET, here, alike[0] if len(alike) == 1 else None)


def _stopped(trace: Trace, here: Situation, targets: Targets) -> Blame:
    """If one algorithm would finish, that was meant. A memo says it better, but for a twist."""
    rest = here.state.inverse()
    is_one = shape(rest) in targets.usual_shapes
    if targets.has_fixed_buffers:
        is_one = sum(shape(rest)) == 2 and is_turned_in_place(rest)
        is_one &= not any(map(targets.is_one_by_one, targets.kinds))
    return Blame(len(trace.turns) - 1, MistakeKind.UNFINISHED, here, rest if is_one else None)


def _mended(
    trace: Trace, begin: int, due: list[Permutation]
) -> tuple[Slip, int, Permutation] | None:
    """Turns that make no algorithm may be one move from one that was due. With where it ends."""
    state = trace.states[begin]
    for end in range(begin + _SHORTEST, min(begin + _LONGEST, len(trace.turns)) + 1):
        for meant in due:
            for slip in slips(trace, range(begin, end + 1), end, state * meant, [HOME]):
                return slip, end, meant
    return None


def _as_held(
    trace: Trace, slip: Slip, begin: tuple[int, Frame], end: tuple[int, Frame]
) -> tuple[str, str]:
    """Names the moves in the likeliest grip. The mended step begins and ends as given."""
    mended, first, last = slip.edited(trace), FRAME_INDEX[begin[1]], FRAME_INDEX[end[1]]
    before, after = mended.names(begin[0], slip.at), mended.names(slip.at, end[0])

    # A target of M2 has no wide turns, though its B would be easier to write as one.
    for names, (_, frame) in ((before, begin), (after, end)) if first != last else ():
        if HALVES.keys().isdisjoint(names):
            return _move(slip.made, frame), _move(slip.meant, frame)

    def cost(grip: int) -> float:
        there, on = write(before, first, (first,), (grip,)), write(after, grip, (grip,), (last,))
        return there.cost + on.cost if (there.grip, on.grip) == (grip, last) else inf

    likeliest = write(before, first, (first,), ANY_FRAME).grip
    frame = FRAMES[min((likeliest, *ANY_FRAME), key=cost)]
    return _move(slip.made, frame), _move(slip.meant, frame)


def _move(turns: TurnNames, frame: Frame) -> str:
    return spell(frame.shown(move_named(move.name)) for move in join(turns))
