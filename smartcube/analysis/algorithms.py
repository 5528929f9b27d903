"""Describes each stretch of a solve by commutators: what it solved, and how it could be cheaper."""

from collections.abc import Iterable
from functools import cache

from smartcube.algs.case import Case
from smartcube.algs.cost import cost
from smartcube.algs.sheet import Sheet
from smartcube.analysis.brackets import bracket_form
from smartcube.analysis.cuts import Stretch, Turns
from smartcube.analysis.result import Split
from smartcube.analysis.trace import Trace
from smartcube.analysis.tracing import Tracing
from smartcube.analysis.writing import GRIPS, as_made, count_moves, write
from smartcube.cube import Frame, Move, parse
from smartcube.cube.alg import cancel, undo
from smartcube.cube.frame import HOME

_FEW_MOVES = 4
"""Up to this many, outside any algorithm, are plain `turns`. A guided plan opens with some."""
_WORTH_SHOWING = 0.95
"""The sheet's algorithm is shown if it costs less than this share of the one that was made."""


def splits(trace: Trace, frame: Frame, stretches: list[Stretch]) -> list[Split]:
    """The moves and times of each stretch, for a person who makes each from the same grip."""
    steps, grip, home = [], GRIPS[HOME], (GRIPS[frame],)
    for begin, end, *_ in stretches:
        names = tuple(move.name for move in trace.joined(begin, end))
        _, text, grip = write(names, grip, home, home)
        times = trace.timed(begin, end, trace.times[begin] if trace.times else None)
        name = "turns" if len(names) <= _FEW_MOVES else "unexplained"
        steps.append(Split(name, None, end, text.strip(), count_moves(text), *times))
    return steps


def describe(
    steps: list[Split], held: Trace, stretches: list[Stretch], tracing: Tracing, sheet: Sheet
) -> None:
    """Fills in the steps that are algorithms. `held` names the faces as the person does."""
    earlier: Turns = ()
    for step, stretch in zip(steps, stretches, strict=True):
        if stretch.is_algorithm:
            effect = stretch.effect
            step.name = tracing.name(effect)
            step.case = tracing.case(effect)
            step.letters = tracing.letters(effect)
            turns = held.turns[stretch.begin : stretch.end]
            moves = _in_full(earlier, turns, stretch.unmade)
            step.notation = str(bracket_form(moves) or "")
            if stretch.unmade:
                step.note = "cancels into the next"
            elif held.places[stretch.begin] in held.places[stretch.begin + 1 : stretch.end]:
                step.note = "false start"
            if case := Case.done_by(effect):
                ours = sheet[case]
                if _costs_more(moves, ours.cost / _WORTH_SHOWING, sheet):
                    step.cheaper = ours.alg.written
                    step.cheaper_source = "own" if ours.own else "built-in"
        earlier = stretch.unmade


def _in_full(earlier: Turns, turns: Iterable[str], unmade: Turns) -> tuple[Move, ...]:
    """The algorithm with what cancelled at its ends put back, and what was undone taken out."""
    whole = cancel(undo(_moves(earlier)) + _moves(turns) + _moves(unmade))
    text, _ = as_made([str(quarter) for move in whole for quarter in move.quarters()])
    return _moves(text.split())


def _costs_more(moves: tuple[Move, ...], than: float, sheet: Sheet) -> bool:
    """Which way the half turns went is lost in `moves`, so they get the benefit of the doubt."""
    backwards = tuple(Move.by(m.letter, -2) if m.amount == 2 else m for m in moves)
    return all(cost(way, sheet.hands) > than for way in (moves, backwards))


def _moves(names: Iterable[str]) -> tuple[Move, ...]:
    return tuple(map(_move, names))


@cache
def _move(name: str) -> Move:
    return parse(name).expand()[0]
