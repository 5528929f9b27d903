"""Recognises a solve's method, and splits the solve by it."""

import dataclasses
from collections.abc import Sequence
from itertools import accumulate, takewhile

from msgspec.structs import replace

from smartcube.algs.sheet import OwnAlgorithms, Sheet
from smartcube.analysis.commutators import plain_splits, split_by_commutators
from smartcube.analysis.cuts import Stretch, cut, has_pair_before, shape
from smartcube.analysis.methods import CFOP, ROUX, STAGED
from smartcube.analysis.mistakes import PLANNED_OPENING
from smartcube.analysis.result import Analysis, Method, Mistake, Split
from smartcube.analysis.staged import Reached, reached, split_by_milestones
from smartcube.analysis.trace import TURNS, Trace, scrambled
from smartcube.cube import Cube, Frame
from smartcube.cube.frame import HOME
from smartcube.cube.notation import move_named
from smartcube.cube.reconstruct import as_made, count_moves
from smartcube.cube.reported import renamed
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options, Style
from smartcube.solves.solve import Event, Solve, StepTime, TimedTurn

MAX_TURNS = 5000

BLINDFOLD_OPTIONS = Options(Style.THREE_STYLE)

# Shares of a solve's turns.
_MOSTLY_ALGORITHMS, _LARGELY_ALGORITHMS, _PARTLY_ALGORITHMS = 0.7, 0.4, 0.25
_LATEST_FIRST_STAGE = 0.5
_LATEST_DECIDING_STAGE = 0.9
_PLAIN_F2L = 150
"""Turns. Old Pochmann also gets to a cross and four pairs in good time, but takes more."""
_FEW_MILESTONES = 3
"""Moments at which the cross or a pair is finished, where CFOP usually has five."""
_PLANNED_STEP = 24
"""Turns at most."""
_LONGEST_PAIR = 16
"""Turns. In CFOP the blocks are never whole so long before the last pair is."""


def analyse(
    start: Cube,
    turns: Sequence[str],
    times: Sequence[int] | None = None,
    method: Method | None = None,
    *,
    options: Options = BLINDFOLD_OPTIONS,
    sheet: Sheet | None = None,
    grip: Frame | None = None,
) -> Analysis:
    """Splits quarter turns of faces named by centre, each with its time in ms if there are times.

    The method is recognised unless it is given. `sheet` has the algorithms to recognise and to
    compare with. For commutators, `options` has the letters and buffers, and `grip` says how the
    cube was held, where that is known.
    """
    _check(turns, times)
    trace = Trace(start, turns, times)
    if not turns:
        return _unsplit(trace, "The solve has no turns.")
    sheet = sheet or options.sheet()

    def by_milestones(method: Method, made: Reached) -> Analysis:
        return _analysis(trace, method, *split_by_milestones(trace, STAGED[method], made, sheet))

    if method in STAGED:
        return by_milestones(method, reached(trace, STAGED[method]))
    stretches: list[Stretch] = []
    if method is None:
        as_cfop = reached(trace, CFOP)
        if _may_be_by_pairs(trace, as_cfop):
            stretches = cut(trace, may_have_pairs=True).stretches
        if _is_by_pairs(stretches):
            method = Method.COMMUTATORS
        elif _is_plainly_cfop(trace, as_cfop):
            return by_milestones(Method.CFOP, as_cfop)
    stretches = stretches or cut(trace, may_have_pairs=method is not Method.BLIND).stretches
    share = _share_of_algorithms(stretches)
    opens_with_algorithms = len(stretches) > 1 and all(s.is_usual for s in stretches[:2])
    if method is None and not opens_with_algorithms and as_cfop.ends[4:5] == [0]:
        return by_milestones(Method.CFOP, as_cfop)  # Only the last layer is scrambled.
    if method is None and not opens_with_algorithms and share < _MOSTLY_ALGORITHMS:
        if fitting := _fitting(trace, as_cfop):
            return by_milestones(*fitting)
        begins_well = stretches[0].is_algorithm and not trace.is_solved
        if not begins_well and (trace.is_solved or share < _PARTLY_ALGORITHMS):
            return _unsplit(trace, "The solve fits neither CFOP, Roux nor commutators.")
    method, steps, mistake, memo = split_by_commutators(
        trace, method, stretches, options, sheet, grip
    )
    return replace(_analysis(trace, method, steps, mistake), memo=memo)


def analyse_solve(
    solve: Solve,
    method: Method | None = None,
    *,
    options: Options = BLINDFOLD_OPTIONS,
    sheet: Sheet | None = None,
) -> Analysis:
    """The same for a solve of the library. One that cannot be split says why, and never raises."""
    if not solve.turns:
        return _refused("Only the time of this solve is known, and not its turns.")
    if solve.has_gap:
        return _refused("Some turns of this solve were lost, so it cannot be split.")
    if not solve.state and not solve.scramble.strip():
        return _refused("The scramble of this solve is not known, so it cannot be split.")
    if method is None and solve.event == Event.BLINDFOLD:
        method = Method.BLIND
    turns = [turn.move for turn in solve.turns]
    times = list(accumulate((turn.ms for turn in solve.turns), max))
    try:
        start = Cube.from_facelets(solve.state) if solve.state else scrambled(solve.scramble)
        return analyse(start, turns, times, method, options=options, sheet=sheet, grip=solve.grip)
    except SmartcubeError as error:
        return _refused(str(error))


def _check(turns: Sequence[str], times: Sequence[int] | None) -> None:
    if len(turns) > MAX_TURNS:
        raise SmartcubeError(f"A solve of more than {MAX_TURNS:,} turns is too long to split.")
    if unknown := set(turns).difference(TURNS):
        raise SmartcubeError(f"{min(unknown)[:20]!r} is not a quarter turn of a face.")
    if times is not None and len(times) != len(turns):
        raise SmartcubeError("Either every turn has a time, or none has.")


def _is_plainly_cfop(trace: Trace, made: Reached) -> bool:
    """Most solves are, and this spares them the search for the other methods."""
    turns = len(trace.turns)
    return (
        len(made.ends) > 4
        and made.ends[0] <= _LATEST_FIRST_STAGE * turns
        and made.ends[4] <= min(_LATEST_DECIDING_STAGE * turns, _PLAIN_F2L)
        and not trace.moves_one_kind_alone(made.ends[0])
        and min(shape(trace.start.stickers)) > 2  # Else only corners or only edges are scrambled.
    )


def _may_be_by_pairs(trace: Trace, as_cfop: Reached) -> bool:
    """Commutators of pairs may pass CFOP's milestones in good time, but several at a stroke."""
    first_two_layers = as_cfop.ends[:5]
    return (
        len(set(first_two_layers)) <= _FEW_MILESTONES
        and first_two_layers != [0] * 5
        and has_pair_before(trace, PLANNED_OPENING + 2 * _PLANNED_STEP)
    )


def _is_by_pairs(stretches: list[Stretch]) -> bool:
    begins = [each.begin for each in stretches if each.is_pair]
    # With two, there is no doubt even if the opening has cancelled into a step before them.
    latest = PLANNED_OPENING + (_PLANNED_STEP if len(begins) > 1 else 0)
    is_no_accident = any(begin <= latest for begin in begins)
    return is_no_accident and _share_of_algorithms(stretches) >= _LARGELY_ALGORITHMS


def _share_of_algorithms(stretches: list[Stretch]) -> float:
    return sum(each.end - each.begin for each in stretches if each.is_usual) / stretches[-1].end


def _fitting(trace: Trace, as_cfop: Reached) -> tuple[Method, Reached] | None:
    """Any solved cube has passed every milestone. A method fits if they come in good time."""
    as_roux = reached(trace, ROUX)
    cfop, roux = as_cfop.ends, as_roux.ends
    if _begins_in_time(trace, cfop):
        blocks_come_first = len(roux) > 1 and (
            len(cfop) < 5 or roux[1] < max(cfop[1], cfop[4] - _LONGEST_PAIR)
        )
        if not blocks_come_first:
            return Method.CFOP, as_cfop
    if _begins_in_time(trace, roux) and roux[1] not in cfop[4:5]:
        return Method.ROUX, as_roux
    return None


def _begins_in_time(trace: Trace, ends: list[int]) -> bool:
    turns = len(trace.turns)
    if len(ends) < 2 or ends[0] > _LATEST_FIRST_STAGE * turns:
        return False
    return ends[1] <= _LATEST_DECIDING_STAGE * turns or not trace.is_solved


def _unsplit(trace: Trace, note: str) -> Analysis:
    whole = Stretch(0, len(trace.turns), trace.states[-1], is_algorithm=False)
    steps = plain_splits(trace, HOME, [whole] if trace.turns else [])
    return _analysis(trace, None, steps, None, note)


def _refused(note: str) -> Analysis:
    return Analysis(None, False, "", (), None, 0, None, note)


def _analysis(
    trace: Trace, method: Method | None, steps: list[Split], mistake: Mistake | None, note: str = ""
) -> Analysis:
    ms = trace.times[-1] - trace.times[0] if trace.times else 0
    return _summed(method, trace.is_solved, steps, mistake, ms, note)


def _summed(
    method: Method | None,
    solved: bool,
    steps: list[Split],
    mistake: Mistake | None,
    ms: int,
    note: str,
) -> Analysis:
    moves = " ".join([step.moves for step in steps if step.moves])
    count = sum([step.move_count for step in steps])
    pace = round(1000 * count / ms, 2) if ms > 0 else None
    return Analysis(method, solved, moves, tuple(steps), mistake, count, pace, note)


def explained(
    solve: Solve,
    method: Method | None = None,
    options: Options = BLINDFOLD_OPTIONS,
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
    _, frame = HOME.follow(map(move_named, opening))
    text = " ".join([*map(str, held.rotations_to(frame)), *moves[len(opening) :]])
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
    ms = solve.turns[-1].ms - solve.turns[0].ms if solve.turns else 0
    return _summed(None, analysis.solved, steps, None, ms, analysis.note)


def _written(turns: Sequence[TimedTurn], frame: Frame) -> tuple[str, Frame]:
    names = [turn.move for turn in turns if turn.move in TURNS]
    if len(names) != len(turns) or len(names) > MAX_TURNS:
        return " ".join(renamed(names, frame)), frame
    return as_made(names, [turn.ms for turn in turns], frame)
