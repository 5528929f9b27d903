"""Recognises a solve's method, and splits the solve by it."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from smartcube.algs.sheet import Sheet
from smartcube.analysis import algorithms, stages
from smartcube.analysis.cuts import Stretch, cut
from smartcube.analysis.methods import CFOP, ROUX, STAGED
from smartcube.analysis.mistakes import first_mistake
from smartcube.analysis.reading import scrambled
from smartcube.analysis.result import Analysis, Method, Mistake, MistakeKind, Split
from smartcube.analysis.stages import Progress, progress
from smartcube.analysis.trace import TURNS, Trace
from smartcube.analysis.tracing import Tracing
from smartcube.cube import Cube, Frame, Permutation
from smartcube.cube.frame import FRAMES, HOME
from smartcube.cube.geometry import sticker_named
from smartcube.cube.pieces import CORNERS, EDGES, kind_of
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options, Style
from smartcube.solves.solve import Event, Solve

MAX_TURNS = 5000

BLINDFOLD_OPTIONS = Options(Style.THREE_STYLE)

# Shares of a solve's turns.
_MOSTLY_ALGORITHMS, _PARTLY_ALGORITHMS = 0.7, 0.25
_LATEST_FIRST_STAGE = 0.5
_LATEST_DECIDING_STAGE = 0.9
_PLAIN_F2L = 150
"""Turns. Old Pochmann also gets to a cross and four pairs in good time, but takes more."""
_LONGEST_PAIR = 16
"""Turns. In CFOP the blocks are never whole so long before the last pair is."""

_PLAIN_BUFFER = 3
"""Algorithms that move a piece. With fewer it is only a guess at the buffer."""
_USUAL_BUFFERS = (("UF", "UFR"), ("DF", "UBL"), ("UR", "UBL"), ("DF", "UFR"), ("UF", "UBL"))
"""Any edge and corner are one of these pairs in some grip."""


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

    The method is recognised unless it is given. The rest matters only for commutators: `options`
    has the letters and buffers, `sheet` the algorithms to compare with, and `grip` says how the
    cube was held, where that is known.
    """
    _check(turns, times)
    trace = Trace(start, turns, times)
    if not turns:
        return _unsplit(trace, "The solve has no turns.")
    if method in STAGED:
        return _by_stages(trace, method, progress(trace, STAGED[method]))
    if method is None:
        as_cfop = progress(trace, CFOP)
        if _is_plainly_cfop(trace, as_cfop):
            return _by_stages(trace, Method.CFOP, as_cfop)
    stretches = cut(trace).stretches
    share = sum(s.end - s.begin for s in stretches if s.is_usual) / len(turns)
    opens_with_algorithms = len(stretches) > 1 and all(s.is_usual for s in stretches[:2])
    if method is None and share < _MOSTLY_ALGORITHMS and not opens_with_algorithms:
        if fitting := _fitting(trace, as_cfop):
            return _by_stages(trace, *fitting)
        begins_well = stretches[0].is_algorithm and not trace.is_solved
        if not begins_well and (trace.is_solved or share < _PARTLY_ALGORITHMS):
            return _unsplit(trace, "The solve fits neither CFOP, Roux nor commutators.")
    return _by_commutators(trace, method, stretches, options, sheet or options.sheet(), grip)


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


def _is_plainly_cfop(trace: Trace, made: Progress) -> bool:
    """Most solves are, and this spares them the search for the other methods."""
    turns = len(trace.turns)
    return (
        len(made.ends) > 4
        and made.ends[0] <= _LATEST_FIRST_STAGE * turns
        and made.ends[4] <= min(_LATEST_DECIDING_STAGE * turns, _PLAIN_F2L)
        and not trace.moves_one_kind_alone(made.ends[0])
    )


def _fitting(trace: Trace, as_cfop: Progress) -> tuple[Method, Progress] | None:
    """Any solved cube has passed every stage. A method fits if they come in good time."""
    turns, as_roux = len(trace.turns), progress(trace, ROUX)
    cfop, roux = as_cfop.ends, as_roux.ends
    if len(cfop) > 1 and cfop[0] <= _LATEST_FIRST_STAGE * turns:
        blocks_come_first = len(roux) > 1 and (
            len(cfop) < 5 or roux[1] < max(cfop[1], cfop[4] - _LONGEST_PAIR)
        )
        if not blocks_come_first:
            return Method.CFOP, as_cfop
    if len(roux) > 1 and roux[0] <= _LATEST_FIRST_STAGE * turns:
        is_early = roux[1] <= _LATEST_DECIDING_STAGE * turns or not trace.is_solved
        if is_early and roux[1] not in cfop[4:5]:
            return Method.ROUX, as_roux
    return None


def _by_stages(trace: Trace, method: Method, made: Progress) -> Analysis:
    steps = stages.splits(trace, STAGED[method], made)
    mistake = None if trace.is_solved else stages.unfinished(trace, STAGED[method], made, steps)
    return _analysis(trace, method, steps, mistake)


def _by_commutators(
    trace: Trace,
    method: Method | None,
    stretches: list[Stretch],
    options: Options,
    sheet: Sheet,
    grip: Frame | None,
) -> Analysis:
    tracing = _tracing(trace, stretches, options)
    if method is None:
        opens_freely = trace.is_solved and not stretches[0].is_algorithm
        is_blind = tracing.has_fixed_buffers and not opens_freely
        method = Method.BLIND if is_blind else Method.COMMUTATORS
    frame = grip or options.frame
    if grip is None and method == Method.BLIND:
        frame = _frame_of_buffers(tracing, options)
    held = trace
    if frame != HOME:
        held = trace.seen_from(frame)
        stretches = [stretch.seen_from(frame) for stretch in stretches]
        tracing = _tracing(held, stretches, options)
    steps = algorithms.splits(trace, frame, stretches)
    algorithms.describe(steps, held, stretches, tracing, sheet)
    if trace.is_solved:
        return _analysis(trace, method, steps, None)
    turn, kind, note, meant, unsure = first_mistake(held, stretches, tracing)
    state = trace.cube(-1 if kind == MistakeKind.UNFINISHED else turn).facelets
    step = next(index for index, each in enumerate(steps) if each.end > turn)
    case, letters = (tracing.case(meant), tracing.letters(meant)) if meant else (None, "")
    mistake = Mistake(turn, kind, note, unsure, state, step, case, letters)
    return _analysis(trace, method, steps, mistake)


def _tracing(trace: Trace, stretches: list[Stretch], options: Options) -> Tracing:
    runs: list[list[Permutation]] = [[]]
    for stretch in stretches:
        if stretch.is_algorithm:
            runs[-1].append(stretch.effect)
        elif not trace.is_solved:
            runs.append([])
    return Tracing(trace.start.stickers, runs, options)


def _frame_of_buffers(tracing: Tracing, options: Options) -> Frame:
    """The frame that puts the solve's buffers where the options have them, or where others do."""
    frames = {_pieces(map(frame.rotation, tracing.buffers)): frame for frame in FRAMES}
    chosen = _pieces(map(options.buffer, (EDGES, CORNERS)))
    usual = [_pieces(map(sticker_named, names)) for names in _USUAL_BUFFERS]
    uses = [sum(effect(at) != at for effect in tracing.effects) for at in tracing.buffers]
    if min(uses) < _PLAIN_BUFFER or options.frame in map(frames.get, usual):
        usual = []
    return next((frames[pieces] for pieces in (chosen, *usual) if pieces in frames), options.frame)


def _pieces(stickers: Iterable[int]) -> tuple[int, ...]:
    return tuple(kind_of(sticker).places[sticker][0] for sticker in stickers)


def _unsplit(trace: Trace, note: str) -> Analysis:
    whole = Stretch(0, len(trace.turns), trace.states[-1], is_algorithm=False)
    steps = algorithms.splits(trace, HOME, [whole] if trace.turns else [])
    return _analysis(trace, None, steps, None, note)


def _refused(note: str) -> Analysis:
    return Analysis(None, False, "", (), None, 0, None, note)


def _analysis(
    trace: Trace, method: Method | None, steps: list[Split], mistake: Mistake | None, note: str = ""
) -> Analysis:
    moves = " ".join([step.moves for step in steps if step.moves])
    count = sum([step.move_count for step in steps])
    ms = trace.times[-1] - trace.times[0] if trace.times else 0
    pace = round(1000 * count / ms, 2) if ms else None
    return Analysis(method, trace.is_solved, moves, tuple(steps), mistake, count, pace, note)
