"""Splits a solve by commutators: what each algorithm solved, and how it could be cheaper."""

from collections.abc import Iterable
from functools import lru_cache

from smartcube.algs.case import Case
from smartcube.algs.cost import cost
from smartcube.algs.one_target import M2_PARITY, ONE_TARGET, BlindMethod, algorithms
from smartcube.algs.sheet import Algorithm, Sheet
from smartcube.analysis import m2
from smartcube.analysis.cuts import Stretch, TurnNames, has_false_start
from smartcube.analysis.debrief import debrief
from smartcube.analysis.mistakes import first_mistake
from smartcube.analysis.own_memo import memo_made
from smartcube.analysis.result import MemoItem, Method, Mistake, Split
from smartcube.analysis.targets import Targets
from smartcube.analysis.trace import Trace
from smartcube.cube import Frame, Move, Permutation
from smartcube.cube.alg import Alg, Moves, cancel, spell, stm, undo
from smartcube.cube.brackets import bracket_form_of_turns
from smartcube.cube.frame import FRAMES, HOME
from smartcube.cube.geometry import sticker_named
from smartcube.cube.notation import move_named
from smartcube.cube.pieces import CORNERS, EDGES, kind_of
from smartcube.cube.reconstruct import FRAME_INDEX, as_made, count_moves, write
from smartcube.cube.reported import feel_of
from smartcube.solver.plan import Options

_FEW_MOVES = 4
"""Up to this many, outside any algorithm, are plain `turns`. A guided plan opens with some."""
_WORTH_SHOWING = 0.95
"""The sheet's algorithm is shown if it costs less than this share of the one that was made."""
_PLAIN_BUFFER = 3
"""Algorithms that move a piece. With fewer it is only a guess at the buffer."""
_USUAL_BUFFERS = (("UF", "UFR"), ("DF", "UBL"), ("UR", "UBL"), ("DF", "UFR"), ("UF", "UBL"))
"""Any edge and corner are one of these pairs in some grip."""


def split_by_commutators(
    trace: Trace,
    method: Method | None,
    stretches: list[Stretch],
    options: Options,
    sheet: Sheet,
    grip: Frame | None,
) -> tuple[Method, list[Split], Mistake | None, tuple[MemoItem, ...]]:
    """The method, unless it is given, a step for each stretch, the first mistake and the memo."""
    is_blind = method is Method.BLIND
    targets = _targets(trace, stretches, options, is_blind)
    if method is None:
        opens_freely = trace.is_solved and not stretches[0].is_algorithm
        is_blind = targets.has_fixed_buffers and not opens_freely
        method = Method.BLIND if is_blind else Method.COMMUTATORS
    frame = grip or options.frame
    if grip is None and method == Method.BLIND:
        frame = _frame_of_buffers(targets, options)
    held = trace
    if frame != HOME:
        held = trace.seen_from(frame)
        stretches = [stretch.seen_from(frame) for stretch in stretches]
        targets = _targets(held, stretches, options, is_blind)
    singles = m2.by_single_targets(held, stretches, targets)
    # Only someone who has said that they use M2 gets a step for each of its targets.
    shown = singles if options.one_target(EDGES) else stretches
    steps = plain_splits(trace, frame, shown)
    if singles is not stretches:
        stretches, targets = singles, _targets(held, singles, options, is_blind=True)
    _describe(steps, held, shown, targets, sheet)
    if trace.is_solved:
        made = memo_made(stretches, targets) if method == Method.BLIND else ()
        return method, steps, None, tuple(made)
    blame = first_mistake(held, stretches, targets)
    step = next(at for at, each in enumerate(steps) if each.end > blame.turn)
    return method, steps, *debrief(trace, stretches, targets, blame, step)


def plain_splits(trace: Trace, frame: Frame, stretches: list[Stretch]) -> list[Split]:
    """The moves and times of each stretch, for a person who makes each from the same grip."""
    steps, grip, after = [], FRAME_INDEX[HOME], frame
    for stretch in stretches:
        begin, end, before, after = stretch.begin, stretch.end, after, stretch.grip_after(frame)
        names = trace.names(begin, end)
        _, text, grip = write(names, grip, (FRAME_INDEX[before],), (FRAME_INDEX[after],))
        times = trace.timed(begin, end, trace.times[begin] if trace.times else None)
        name = "turns" if len(names) <= _FEW_MOVES else "unexplained"
        steps.append(Split(name, None, end, text.strip(), count_moves(text), *times))
    return steps


def _describe(
    steps: list[Split], held: Trace, stretches: list[Stretch], targets: Targets, sheet: Sheet
) -> None:
    """Fills in the steps that are algorithms. `held` names the faces as the person does."""
    earlier: TurnNames = ()
    for step, stretch in zip(steps, stretches, strict=True):
        if stretch.is_algorithm:
            effect = stretch.effect
            step.name = targets.kind(effect).value
            step.case, step.letters = targets.case_and_letters(effect)
            if effect in m2.SWAPS:
                step.case = None  # Two stickers alone would name a flip.
                _respell_as_m2(step)
                continue
            turns = held.turns[stretch.begin : stretch.end]
            # What cancelled at its ends is put back, and what was undone is taken out.
            whole = cancel(undo(_moves(earlier)) + _moves(turns) + _moves(stretch.unmade))
            step.notation = str(bracket_form_of_turns(whole) or "")
            if stretch.unmade:
                step.note = "cancels into the next"
            elif has_false_start(held, stretch):
                step.note = "false start"
            aim = targets.aim(effect)
            if (case := Case.done_by(effect)) and not (aim and targets.is_one_by_one(aim.kind)):
                ours = sheet[case]
                is_made = _feel(ours) == feel_of(whole)
                if is_made and ours.own:
                    _respell(step, ours.alg)
                elif not is_made and _costs_more(whole, ours.cost / _WORTH_SHOWING, sheet):
                    step.cheaper = ours.alg.written
                    step.cheaper_source = "own" if ours.own else "built-in"
        earlier = stretch.unmade


@lru_cache(maxsize=1024)
def _feel(algorithm: Algorithm) -> object:
    return feel_of(algorithm.alg.moves)


def _respell(step: Split, alg: Alg) -> None:
    """As the person writes it. The moves stay if they have more in them, such as a slip."""
    if alg.written != spell(alg.moves):
        step.notation = alg.written
    made = _moves(step.moves.split())
    (turns, grip), (ours, our_grip) = HOME.follow(made), HOME.follow(alg.moves)
    is_as_long = sum(abs(it.turns) for it in turns) == sum(abs(it.turns) for it in ours)
    if is_as_long and (feel_of(made), grip) == (feel_of(alg.moves), our_grip):
        step.moves, step.move_count = spell(alg.moves), stm(alg.moves)


def _respell_as_m2(step: Split) -> None:
    """With the usual setup, if that is what was made."""
    method, feel = ONE_TARGET[BlindMethod.M2, EDGES], feel_of(_moves(step.moves.split()))
    for alg in (M2_PARITY, *algorithms(method, sticker_named(method.buffer)).values()):
        if feel_of(alg.moves) == feel:
            _respell(step, alg)


def _targets(trace: Trace, stretches: list[Stretch], options: Options, is_blind: bool) -> Targets:
    runs: list[list[Permutation]] = [[]]
    for stretch in stretches:
        if stretch.is_algorithm:
            runs[-1].append(stretch.effect)
        elif not trace.is_solved:
            runs.append([])
    has_pairs = any(each.is_pair for each in stretches)
    return Targets(trace.start.stickers, runs, options, has_pairs, is_blind)


def _frame_of_buffers(targets: Targets, options: Options) -> Frame:
    """The frame that puts the solve's buffers where the options have them, or where others do."""
    frames = {_pieces(map(frame.rotation, targets.buffers)): frame for frame in FRAMES}
    chosen = _pieces(map(options.buffer, (EDGES, CORNERS)))
    usual = [_pieces(map(sticker_named, names)) for names in _USUAL_BUFFERS]
    uses = [sum(effect(at) != at for effect in targets.effects) for at in targets.buffers]
    if min(uses) < _PLAIN_BUFFER or options.frame in map(frames.get, usual):
        usual = []
    return next((frames[pieces] for pieces in (chosen, *usual) if pieces in frames), options.frame)


def _pieces(stickers: Iterable[int]) -> tuple[int, ...]:
    return tuple(kind_of(sticker).places[sticker][0] for sticker in stickers)


@lru_cache(maxsize=1024)  # People repeat their algorithms.
def _costs_more(turns: Moves, than: float, sheet: Sheet) -> bool:
    """Which way the half turns went is lost, so they get the benefit of the doubt."""
    text, _ = as_made([str(quarter) for turn in turns for quarter in turn.quarters()])
    moves = _moves(text.split())
    backwards = tuple(Move.by(m.letter, -2) if m.amount == 2 else m for m in moves)
    ways = (moves, backwards) if "2" in text else (moves,)
    return all(cost(way, sheet.hands) > than for way in ways)


def _moves(names: Iterable[str]) -> Moves:
    return tuple(map(move_named, names))
