"""Splits a solve at the turns that first reach each of a method's patterns."""

from functools import cache
from itertools import chain
from operator import indexOf
from typing import NamedTuple

from smartcube.algs.case import LAST_LAYER_KINDS, Case, CaseKind
from smartcube.analysis.methods import Stage, StagedMethod
from smartcube.analysis.moves import HALVES
from smartcube.analysis.result import Mistake, MistakeKind, Split
from smartcube.analysis.trace import Trace
from smartcube.analysis.writing import (
    ANY_GRIP,
    GRIPS,
    Grip,
    Grips,
    Written,
    count_moves,
    reads_well,
    write,
    write_faces,
)
from smartcube.cube import SOLVED, Frame
from smartcube.cube.alg import FACE_TURNS
from smartcube.cube.frame import FRAMES, HOME
from smartcube.cube.geometry import sticker_named

_Goal = frozenset[tuple[int, int]]
"""A stage's patterns in one frame, each as its mask and its look."""

_ONE_MOVE_OFF = {move.permutation.inverse() for move in FACE_TURNS}


class Progress(NamedTuple):
    frame: Frame
    """Names the colours: its bottom is that of the cross or the blocks."""
    ends: list[int]
    """The position at which each stage ends, for those that do."""


def progress(trace: Trace, method: StagedMethod) -> Progress:
    """How far the solve gets, in the colours whose deciding stage ends first."""
    looks, goals = trace.looks, _goals(method)
    deciding = [stage.name for stage in method.stages].index(method.deciding)
    frames, limit = list(goals), len(looks)
    soonest = limit
    for frame in goals:
        end = _first(looks, goals[frame][deciding], 0, limit)
        if end < soonest:
            frames, soonest, limit = [frame], end, end + 1
        elif end < limit:
            frames.append(frame)
    tried = [Progress(frame, _ends(looks, goals[frame])) for frame in frames]
    return min(tried, key=lambda made: (-len(made.ends), made.ends[deciding::-1]))


def splits(trace: Trace, method: StagedMethod, made: Progress) -> list[Split]:
    """A step for each stage that was reached, and one for any turns after those."""
    stages, ends = method.stages[: len(made.ends)], made.ends
    if len(trace.turns) > max(ends, default=0):
        rest = Stage("turns" if len(stages) == len(method.stages) else "unexplained", [])
        stages, ends = [*stages, rest], [*ends, len(trace.turns)]
    anchors = _anchors(method, made.frame)
    steps: list[Split] = []
    begin, grip, holds = 0, GRIPS[HOME], ANY_GRIP
    for stage, end in zip(stages, ends, strict=True):
        moves = trace.joined(begin, end)
        names = tuple([move.name for move in moves])
        top = FRAMES[holds[0]].up
        started_ms = next((move.ms for move in moves if move.name[0] != top), None)
        starts = holds
        if stage.patterns:
            holds = _holds(method.anchors, tuple([trace.places[end][at] for at in anchors]))
        text = ""
        if names:
            starts = holds if stage.faces_only else starts
            _, text, grip = _written(stage, names, grip, starts, holds)
        case = _case(trace, stage.name, begin, made.frame)
        times = trace.timed(begin, end, started_ms)
        steps.append(Split(stage.name, case, end, text.strip(), count_moves(text), *times))
        if begin == end or (stage.name == "pll" and not case):
            steps[-1].note = "skip"
        begin = end
    if extra_pairs := ends[1:5].count(ends[0]) if steps and steps[0].name == "cross" else 0:
        steps[0].note = "x" * extra_pairs + "cross"
    return steps


def unfinished(trace: Trace, method: StagedMethod, made: Progress, steps: list[Split]) -> Mistake:
    """What went wrong in a solve that does not end solved. Its stages say only where it stopped."""
    final = trace.cube(-1)
    turn, step, case = len(trace.turns) - 1, len(steps) - 1, None
    if len(made.ends) == len(method.stages):
        kind, turn = MistakeKind.TURN, made.ends[-1]
        note, final = "The cube was solved, and then turned further.", SOLVED
    else:
        kind, name = MistakeKind.UNFINISHED, method.stages[len(made.ends)].name
        case = _case(trace, name, max(made.ends, default=0), made.frame)
        note = f"The solve stops before the end of {' '.join(filter(None, (name, case)))}."
        if final.stickers in _ONE_MOVE_OFF:
            note = "The solve stops one move from solved."
    return Mistake(turn, kind, note, False, final.facelets, step, case)


def _written(
    stage: Stage, names: tuple[str, ...], grip: Grip, starts: Grips, ends: Grips
) -> Written:
    if starts == ends and HALVES.keys().isdisjoint(names):
        plain = write_faces(names, grip, starts)
        if stage.faces_only or reads_well(plain.text):
            return plain
    return write(names, grip, starts, ends, stage.avoided)


def _case(trace: Trace, stage: str, at: int, frame: Frame) -> str | None:
    case = (
        Case.on_top(CaseKind(stage), trace.cube(at).seen_from(frame))
        if stage in LAST_LAYER_KINDS
        else None
    )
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
        end = begin + indexOf(chain(map(mask.__and__, looks[begin:end]), [look]), look)
    return end


@cache
def _goals(method: StagedMethod) -> dict[Frame, tuple[_Goal, ...]]:
    """The method in each choice of colours. Frames that ask for the same are tried once."""
    frames = {tuple(_goal(stage, frame) for stage in method.stages): frame for frame in FRAMES}
    return {frame: goals for goals, frame in frames.items()}


def _goal(stage: Stage, frame: Frame) -> _Goal:
    held = [pattern.held_in(frame) for pattern in stage.patterns]
    return frozenset((pattern.mask, pattern.look) for pattern in held)


@cache
def _anchors(method: StagedMethod, frame: Frame) -> list[int]:
    return [frame.rotation.inverse()(sticker_named(name)) for name in method.anchors]


@cache
def _holds(anchors: tuple[str, ...], places: tuple[int, ...]) -> Grips:
    """The grips in which the stickers at these places are where the anchors belong."""
    wanted = [sticker_named(name) for name in anchors]
    return tuple(GRIPS[f] for f in FRAMES if [f.rotation(at) for at in places] == wanted)
