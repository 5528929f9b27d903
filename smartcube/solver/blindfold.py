"""Plans a blindfold solve, by the person's own methods, buffers and algorithms.

3-style solves the memo's targets two at a time, and M2 and Old Pochmann one at a time.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from smartcube.algs import memo
from smartcube.algs.case import Case
from smartcube.algs.one_target import M2_PARITY, OneTarget, algorithms, place_of
from smartcube.algs.parity import R_PERMUTATION
from smartcube.algs.sheet import Sheet
from smartcube.cube import Cube, Permutation
from smartcube.cube.geometry import sticker_name
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind, kind_of, piece_of
from smartcube.cube.words import listed
from smartcube.solver import beam
from smartcube.solver.plan import BlindMethod, Kind, Options, Step

_BEAM_WIDTH = 4
_CYCLES = {CORNERS: Kind.CORNERS, EDGES: Kind.EDGES}
_TURNS = {CORNERS: Kind.TWIST, EDGES: Kind.FLIP}


class _Pair(NamedTuple):
    buffer: int
    targets: tuple[int, ...]
    """With parity, the last pair has only one."""


def blindfold(
    cube: Cube,
    options: Options,
    sheet: Sheet,
    turning: Mapping[PieceKind, beam.Stage],
    begun: tuple[int, ...] = (),
) -> tuple[tuple[Step, ...], str]:
    """The steps and the memo: the cycles, parity, and pieces turned in place.

    The memo opens with any targets that the person has `begun` with, of either kind.
    """
    kinds = (CORNERS, EDGES) if options.corners_first else (EDGES, CORNERS)
    has_parity, swapped = cube.corners.permutation.parity, options.swapped_edges
    state = options.as_memorised(cube)
    steps: list[Step] = []
    lines, odd_ones = [], [*swapped] if has_parity else []
    for kind in kinds:
        pairs = _pairs(state, kind, options, sheet, tuple(at for at in begun if at in kind.places))
        if pairs:
            spelt = " ".join(_pair_spelt(pair, options) for pair in pairs)
            lines.append(f"{_CYCLES[kind].title()}: {spelt}.")
        if method := options.one_target(kind):
            steps += (step for pair in pairs for step in _one_by_one(pair, method, options))
            if has_parity and not swapped and kind == kinds[0]:
                steps.append(_between_kinds(options, sheet))
            continue
        if pairs and len(pairs[-1].targets) == 1:
            odd_ones += [pairs[-1].buffer, *pairs.pop().targets]
        for pair in pairs:
            alg = sheet[Case.of(pair.buffer, *pair.targets)].alg
            steps.append(Step(_CYCLES[kind], alg, _pair_spelt(pair, options)))
    if odd_ones and not options.one_target(CORNERS):
        case, last = Case.of(*odd_ones), odd_ones[len(swapped) + 1 :: 2]
        steps.append(Step(Kind.PARITY, sheet[case].alg, _spelt(last, options)))
    if has_parity and swapped:
        lines.append(f"Swapped: {listed(map(sticker_name, swapped))}.")
    cube = cube.after(move for step in steps for move in step.moves)
    for kind in kinds:
        if turned := memo.turned(cube.stickers, options.buffer(kind)):
            heading = "Twisted" if kind == CORNERS else "Flipped"
            lines.append(f"{heading}: {' '.join(map(options.letter_of, turned))}.")
            steps += _turn_back(cube.stickers, turning[kind], turned, options, sheet)
    return tuple(steps), " ".join(lines)


def _pairs(
    state: Permutation, kind: PieceKind, options: Options, sheet: Sheet, begun: tuple[int, ...]
) -> list[_Pair]:
    buffer = options.buffer(kind)
    if method := options.one_target(kind):
        return _paired(buffer, _single_targets(state, buffer, method, sheet, begun))
    return _floated(state, (buffer, *options.floating(kind)), sheet, begun)


def _floated(
    state: Permutation, buffers: tuple[int, ...], sheet: Sheet, begun: tuple[int, ...] = ()
) -> list[_Pair]:
    """A buffer that is solved gives way to the next, unless it is needed for parity."""
    buffer = buffers[0]
    targets = memo.trace(state, buffer, lambda *pair: sheet[Case.of(buffer, *pair)].cost, begun)
    for made in range(len(begun), len(targets), 2) if len(targets) % 2 == 0 else ():
        left = state * memo.effect_of(buffer, targets[:made])
        further = tuple(at for at in buffers[1:] if memo.forced_target(left, at) is not None)
        if further and left(buffer) == buffer:
            return _paired(buffer, targets[:made]) + _floated(left, further, sheet)
    return _paired(buffer, targets)


def _single_targets(
    state: Permutation, buffer: int, method: OneTarget, sheet: Sheet, begun: tuple[int, ...]
) -> tuple[int, ...]:
    """A turned piece is two more, unless the person has an algorithm of their own for it."""
    lengths = {at: len(alg.moves) for at, alg in algorithms(method, buffer).items()}
    targets = memo.trace(state, buffer, lambda one, other: lengths[one] + lengths[other], begun)
    for sticker in memo.turned(state * memo.effect_of(buffer, targets), buffer):
        if memo.turning_back(sticker, buffer) not in sheet.own:
            targets += sticker, piece_of(sticker)[0]
    return targets


def _paired(buffer: int, targets: tuple[int, ...]) -> list[_Pair]:
    return [_Pair(buffer, targets[at : at + 2]) for at in range(0, len(targets), 2)]


def _one_by_one(pair: _Pair, method: OneTarget, options: Options) -> Iterator[Step]:
    for made, target in enumerate(pair.targets, start=1):
        alg = algorithms(method, pair.buffer)[place_of(target, method, made)]
        yield Step(Kind.TARGET, alg, options.letter_of(target))


def _between_kinds(options: Options, sheet: Sheet) -> Step:
    """Undoes the side effect of one kind's last swap, and makes ready for that of the other's."""
    if options.edge_method == BlindMethod.M2:
        return Step(Kind.PARITY, M2_PARITY)
    own = sheet.own.get(Cube.of(R_PERMUTATION).stickers)
    return Step(Kind.PARITY, own.alg if own else R_PERMUTATION)


def _turn_back(
    state: Permutation, stage: beam.Stage, turned: list[int], options: Options, sheet: Sheet
) -> Iterator[Step]:
    """With the person's own algorithms where they fit, and then with the cheapest."""
    kind, left = kind_of(turned[0]), list(turned)
    for effect in _own_turnings(turned, options.buffer(kind), sheet):
        label = _spelt((at for at in turned if effect(at) != at), options)
        yield Step(_TURNS[kind], sheet.own[effect].alg, label)
        state, left = state * effect, [at for at in left if effect(at) == at]
    for step in beam.solve([beam.Draft(state, 0)], [stage], _BEAM_WIDTH).steps if left else ():
        moved = Cube.of(step.alg).stickers.support
        yield replace(step, label=_spelt((at for at in left if at in moved), options))


def _own_turnings(turned: list[int], buffer: int, sheet: Sheet) -> Iterator[Permutation]:
    """Of two pieces at once, or else of one with the buffer."""
    backs = [memo.turning_back(sticker, buffer) for sticker in turned]
    while backs:
        back = backs.pop(0)
        if partner := next((other for other in backs if back * other in sheet.own), None):
            backs.remove(partner)
            yield back * partner
        elif back in sheet.own:
            yield back


def _pair_spelt(pair: _Pair, options: Options) -> str:
    floating = "" if pair.buffer in options.buffers else f"({options.letter_of(pair.buffer)})"
    return floating + _spelt(pair.targets, options)


def _spelt(stickers: Iterable[int], options: Options) -> str:
    return "".join(map(options.letter_of, stickers))
