"""A solve's steps for whatever shows them: a window, a link or a replay."""

import dataclasses
from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from smartcube.algs.sheet import OwnAlgorithms
from smartcube.analysis.analyser import MAX_TURNS, analyse_solve
from smartcube.analysis.methods import STAGED
from smartcube.analysis.result import Analysis, Method, Split
from smartcube.analysis.trace import TURNS, renamed
from smartcube.analysis.writing import GRIPS, as_made, count_moves, rotation
from smartcube.cube import Frame, parse
from smartcube.cube.frame import HOME
from smartcube.solver.plan import Options, Style
from smartcube.solves.solve import Solve, StepTime, TimedTurn

_DEFAULTS = Options()


def explained(
    solve: Solve,
    method: Method | None = None,
    options: Options = _DEFAULTS,
    own: OwnAlgorithms = (),
) -> Analysis:
    """A solve's analysis. One that fits no method keeps the steps of its timer or guide."""
    options = dataclasses.replace(options, style=Style.THREE_STYLE)
    analysis = analyse_solve(solve, method, options=options, sheet=options.sheet(own))
    follows_plan = solve.guided and method is None and analysis.method in STAGED
    if solve.steps and (analysis.method is None or follows_plan):
        return _as_timed(solve, solve.steps, analysis)
    return with_its_turns(solve, analysis)


def with_its_turns(solve: Solve, analysis: Analysis) -> Analysis:
    """A solve that could not be split, such as one with a gap, still has its moves, as one step."""
    if solve.turns and not analysis.steps:
        return _as_timed(solve, [StepTime("turns", 0, solve.turns[-1].ms)], analysis)
    return analysis


def starting_from(held: Frame, analysis: Analysis) -> Analysis:
    """The same, with the rotation that opens it rewritten for a cube that is held this way."""
    if held == HOME or not analysis.reconstruction:
        return analysis
    first = next(step for step in analysis.steps if step.moves)
    moves = first.moves.split()
    opening = list(takewhile(lambda move: move[0] in "xyz", moves))
    _, frame = HOME.follow(parse(" ".join(opening)).expand())
    text = rotation(GRIPS[held], GRIPS[frame]).text + " ".join(moves[len(opening) :])
    steps = tuple(replace(step, moves=text) if step is first else step for step in analysis.steps)
    whole = " ".join(step.moves for step in steps if step.moves)
    return replace(analysis, steps=steps, reconstruction=whole)


def _as_timed(solve: Solve, timed: Sequence[StepTime], analysis: Analysis) -> Analysis:
    steps, begin, frame = [], 0, HOME
    ends = [step.end for step in timed[:-1]] + [len(solve.turns)]
    for step, end in zip(timed, ends, strict=True):
        moves, frame = _written(solve.turns[begin:end], frame)
        begin = max(begin, end)
        name, times = " ".join(step.label.split()), (step.thinking_ms, step.turning_ms)
        steps.append(Split(name, None, begin, moves, count_moves(moves), *times))
    count = sum(step.move_count for step in steps)
    ms = solve.turns[-1].ms - solve.turns[0].ms if solve.turns else 0
    return replace(
        analysis,
        method=None,
        mistake=None,
        steps=tuple(steps),
        reconstruction=" ".join(step.moves for step in steps if step.moves),
        move_count=count,
        moves_per_second=round(1000 * count / ms, 2) if ms > 0 else None,
    )


def _written(turns: Sequence[TimedTurn], frame: Frame) -> tuple[str, Frame]:
    names = [turn.move for turn in turns if turn.move in TURNS]
    if len(names) != len(turns) or len(names) > MAX_TURNS:
        return " ".join(renamed(names, frame)), frame
    return as_made(names, [turn.ms for turn in turns], frame)
