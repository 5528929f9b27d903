"""A solve's steps for whatever shows them: a window, a link or a replay."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from smartcube.analysis.analyser import MAX_TURNS, analyse_solve
from smartcube.analysis.methods import STAGED
from smartcube.analysis.result import Analysis, Method, Split
from smartcube.analysis.trace import TURNS, renamed
from smartcube.analysis.writing import as_made, count_moves
from smartcube.cube import Frame
from smartcube.cube.frame import HOME
from smartcube.solver.plan import Options, Style
from smartcube.solves.solve import Solve, StepTime, TimedTurn

_DEFAULTS = Options()


def explained(
    solve: Solve,
    method: Method | None = None,
    options: Options = _DEFAULTS,
    own: tuple[str, ...] = (),
) -> Analysis:
    """Its analysis. One that fits no method keeps the steps that its timer or guide gave it."""
    options = dataclasses.replace(options, style=Style.THREE_STYLE)
    analysis = analyse_solve(solve, method, options=options, sheet=options.sheet(own))
    follows_plan = solve.guided and method is None and analysis.method in STAGED
    if solve.steps and (analysis.method is None or follows_plan):
        return _as_timed(solve, solve.steps, analysis)
    if solve.turns and not analysis.steps:
        return _as_timed(solve, [StepTime("turns", 0, solve.turns[-1].ms)], analysis)
    return analysis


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
