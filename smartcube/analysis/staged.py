"""Splits a solve at the turns that first reach each of a method's patterns."""

from functools import cache, lru_cache
from typing import NamedTuple

from smartcube.algs.case import LAST_LAYER_KINDS, Case, CaseKind
from smartcube.algs.last_layer import TOP_TURNS
from smartcube.algs.sheet import Sheet
from smartcube.analysis.cross import shortest_cross
from smartcube.analysis.known import write_last_layer
from smartcube.analysis.methods import Milestone, StagedMethod
from smartcube.analysis.result import Mistake, MistakeKind, Split
from smartcube.analysis.trace import Trace
from smartcube.cube import SOLVED, Cube, Frame, Permutation
from smartcube.cube.alg import FACE_TURNS
from smartcube.cube.frame import FRAMES, HOME
from smartcube.cube.geometry import OPPOSITE, sticker_named
from smartcube.cube.reconstruct import (
    ANY_FRAME,
    FRAME_INDEX,
    FrameIndex,
    FrameIndices,
    count_moves,
    rotation,
    write_faces,
    write_plainly,
)
from smartcube.cube.reported import HALVES

_Goal = frozenset[tuple[int, int]]
"""A milestone's patterns in one frame, each as its mask and its look."""


_NEARLY_FIRST = 4
"""Turns."""
_ONE_MOVE_OFF = {move.permutation.inverse() for move in FACE_TURNS}


class Reached(NamedTuple):
    frame: Frame
    """Names the colours: its bottom is that of the cross or the blocks."""
    ends: list[int]
    """The position at which each milestone ends, for those that do."""


def reached(trace: Trace, method: StagedMethod) -> Reached:
    """How far the solve gets, in the colours whose deciding milestone ends first.

    After a skip, other colours get there in the same few turns, but pass the earlier ones later.
    """
    looks, goals = trace.looks, _goals(method)
    deciding = [milestone.name for milestone in method.milestones].index(method.deciding)
    ends, limit = [], len(looks)
    for _, milestones in goals:
        ends.append(_first(looks, milestones[deciding], 0, limit))
        limit = min(limit, ends[-1] + _NEARLY_FIRST + 1)
    first = [goal for goal, end in zip(goals, ends, strict=True) if end < limit] or goals
    tried = [Reached(frame, _ends(looks, milestones)) for frame, milestones in first]
    return min(tried, key=lambda made: _lateness(made.ends[: deciding + 1]))


def _lateness(ends: list[int]) -> tuple[int, int]:
    return -len(ends), sum(ends)


def split_by_milestones(
    trace: Trace, method: StagedMethod, made: Reached, sheet: Sheet
) -> tuple[list[Split], Mistake | None]:
    """A step for each milestone reached, one for what came after those, and the mistake."""
    milestones, ends = method.milestones[: len(made.ends)], made.ends
    missed = method.milestones[len(ends) :]
    if len(missed) == 1 and _is_one_top_turn_short(trace, made.frame):
        milestones, ends = method.milestones, [*ends, len(trace.turns)]
    elif missed or len(trace.turns) > ends[-1]:
        rest = Milestone(missed[0].name if missed else "turns", [])
        milestones, ends = [*milestones, rest], [*ends, len(trace.turns)]
    anchors = _anchors(method, made.frame)
    steps: list[Split] = []
    begin, grip, holds = 0, FRAME_INDEX[HOME], ANY_FRAME
    for milestone, end in zip(milestones, ends, strict=True):
        top, has_cases = FRAMES[holds[0]].up, milestone.name in LAST_LAYER_KINDS
        is_last_layer = has_cases and bool(milestone.patterns)
        moves = trace.joined(
            begin, _after_opening(trace, begin, end, top) if is_last_layer else end
        )
        started_ms = next((move.ms for move in moves if move.name[0] != top), None)
        starts = holds
        if milestone.patterns:
            holds = _holds(method.anchors, tuple([trace.places[end][at] for at in anchors]))
        text, looks = "", None
        case = _case(milestone.name, trace.places[begin], made.frame) if has_cases else None
        if is_last_layer:
            kind = CaseKind(milestone.name)
            text, grip, looks = write_last_layer(trace, range(begin, end), kind, grip, holds, sheet)
        elif names := tuple([move.name for move in moves]):
            if milestone.faces_only:
                turns_back = OPPOSITE[FRAMES[grip].front] in "".join(names)
                starts = _without_y2(grip, holds) if steps and not turns_back else holds
            if milestone.faces_only and HALVES.keys().isdisjoint(names):
                _, text, grip = write_faces(names, grip, starts)
            else:
                _, text, grip = write_plainly(names, grip, starts, holds, milestone.avoided)
        times = trace.timed(begin, end, started_ms)
        steps.append(Split(milestone.name, case, end, text.strip(), count_moves(text), *times))
        steps[-1].looks = looks
        if missed and not milestone.patterns:
            steps[-1].note = "unfinished"
        elif begin == end or (milestone.name == "pll" and not case):
            steps[-1].note = "skip"
        begin = end
    if steps[0].name == "cross":
        steps[0].shortest = shortest_cross(trace.places[0], made.frame)
        if made.ends and (extra_pairs := made.ends[1:5].count(ends[0])):
            steps[0].note = "x" * extra_pairs + "cross"
    return steps, None if trace.is_solved else _unfinished(trace, steps)


def _is_one_top_turn_short(trace: Trace, frame: Frame) -> bool:
    """Its last step was then made as usual, and only cost a +2."""
    return trace.cube(-1).seen_from(frame) in TOP_TURNS


def _unfinished(trace: Trace, steps: list[Split]) -> Mistake:
    """What went wrong in a solve that does not end solved. Only where it stopped is known."""
    final, last = trace.cube(-1), steps[-1]
    kind, turn, case = MistakeKind.UNFINISHED, len(trace.turns) - 1, None
    if last.name == "turns":
        kind, turn = MistakeKind.TURN, steps[-2].end
        note, final = "The cube was solved, and then turned further.", SOLVED
    elif final.stickers in _ONE_MOVE_OFF:
        note = "The solve stops one move from solved."
    else:
        case = last.case
        note = f"The solve stops before the end of {' '.join(filter(None, (last.name, case)))}."
    return Mistake(turn, kind, note, False, final.facelets, len(steps) - 1, case)


def _after_opening(trace: Trace, begin: int, end: int, top: str) -> int:
    """A position past the first move that is not of the top. Timing a step needs no more."""
    while begin < end and trace.turns[begin][0] == top:
        begin += 1
    return min(begin + 5, end)


@cache
def _without_y2(grip: FrameIndex, holds: FrameIndices) -> FrameIndices:
    """People turn the cube round to reach its back, but not to make a left-hand pair with R."""
    return tuple(to for to in holds if rotation(grip, to).text != "y2 ")


@lru_cache(maxsize=512)  # That holds every PLL of one colour, from each angle.
def _case(milestone: str, places: bytes, frame: Frame) -> str | None:
    case = Case.on_top(CaseKind(milestone), Cube(Permutation(places)).seen_from(frame))
    return case.name if case else None


def _ends(looks: list[int], goals: tuple[_Goal, ...]) -> list[int]:
    """The first position that reaches each goal in turn, until one is missed."""
    ends, end = [], 0
    for goal in goals:
        if (end := _first(looks, goal, end, len(looks))) == len(looks):
            break
        ends.append(end)
    return ends


def _first(looks: list[int], goal: _Goal, begin: int, end: int) -> int:
    """The first position from `begin` that reaches the goal, or else `end`."""
    for mask, look in goal:
        for at in range(begin, end):
            if looks[at] & mask == look:
                end = at
                break
    return end


@cache
def _goals(method: StagedMethod) -> list[tuple[Frame, tuple[_Goal, ...]]]:
    """The method in each choice of colours. Frames that ask for the same are tried once."""
    frames = {
        tuple(_goal(milestone, frame) for milestone in method.milestones): frame for frame in FRAMES
    }
    return [(frame, goals) for goals, frame in frames.items()]


def _goal(milestone: Milestone, frame: Frame) -> _Goal:
    held = [pattern.held_in(frame) for pattern in milestone.patterns]
    return frozenset((pattern.mask, pattern.look) for pattern in held)


@cache
def _anchors(method: StagedMethod, frame: Frame) -> list[int]:
    return [frame.rotation.inverse()(sticker_named(name)) for name in method.anchors]


@cache
def _holds(anchors: tuple[str, ...], places: tuple[int, ...]) -> FrameIndices:
    """The grips in which the stickers at these places are where the anchors belong."""
    wanted = [sticker_named(name) for name in anchors]
    return tuple(FRAME_INDEX[f] for f in FRAMES if [f.rotation(at) for at in places] == wanted)
