"""3-style: every commutator sends the piece in a fixed buffer, and then the next, to their homes.

The memo is the list of those homes, the *targets*, as letters. They are solved two at a time.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache

from smartcube.algs.case import Case
from smartcube.algs.sheet import Sheet
from smartcube.cube import Cube
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from smartcube.solver import beam
from smartcube.solver.plan import Kind, Options, Step

_BEAM_WIDTH = 4


def three_style(
    cube: Cube, options: Options, sheet: Sheet, turning: Mapping[PieceKind, beam.Stage]
) -> tuple[tuple[Step, ...], str]:
    """The steps and the memo: the 3-cycles, the parity swap, and pieces turned in place."""
    kinds = (CORNERS, EDGES) if options.corners_first else (EDGES, CORNERS)
    steps, memo, odd_ones = [], [], []
    for kind in kinds:
        step_kind = Kind.CORNERS if kind == CORNERS else Kind.EDGES
        buffer = options.buffer(kind)
        targets = _targets(cube, kind, buffer, sheet)
        pairs = [targets[at : at + 2] for at in range(0, len(targets), 2)]
        if pairs:
            memo.append(f"{step_kind.title()}: {' '.join(_spelt(p, options) for p in pairs)}.")
        if len(targets) % 2:
            odd_ones += [buffer, pairs.pop()[0]]
        for case in (Case.of(buffer, *pair) for pair in pairs):
            steps.append(Step(step_kind, sheet[case].alg, case.letters(options.scheme)))
    if odd_ones:
        case = Case.of(*odd_ones)
        label = case.letters(options.scheme, options.buffers)
        steps.append(Step(Kind.PARITY, sheet[case].alg, label))
    cube = cube.after(move for step in steps for move in step.moves)
    for kind in kinds:
        if turned := _turned(cube, kind, options.buffer(kind)):
            heading = "Twisted" if kind == CORNERS else "Flipped"
            memo.append(f"{heading}: {' '.join(map(options.letter_of, turned))}.")
            steps += _turn_back(cube, turning[kind], turned, options)
    return tuple(steps), " ".join(memo)


def _targets(cube: Cube, kind: PieceKind, buffer: int, sheet: Sheet) -> tuple[int, ...]:
    """The stickers to send the buffer's piece to, in order, until every piece is in its slot.

    Once the buffer holds its own piece, the next cycle may be entered at any of its stickers.
    All choices are tried, and the one with the cheapest commutators is taken.
    """
    home_of = cube.stickers.inverse()

    def slot(sticker: int) -> int:
        return kind.places[sticker][0]

    def chain(start: int) -> tuple[int, ...]:
        """The homes of the sticker here, of the sticker there, and so on back to this slot."""
        homes = [home_of(start)]
        while slot(homes[-1]) != slot(start):
            homes.append(home_of(homes[-1]))
        return tuple(homes)

    @cache
    def price(first: int, second: int) -> float:
        return sheet[Case.of(buffer, first, second)].cost

    @cache
    def cheapest(due: tuple[int, ...], unseen: frozenset[int]) -> tuple[float, tuple[int, ...]]:
        """The least cost, and the targets, for those that are due and then the unseen slots."""
        if len(due) >= 2:
            cost, targets = cheapest(due[2:], unseen)
            return price(due[0], due[1]) + cost, due[:2] + targets
        cycles = [(start, *chain(start)) for at in unseen for start in kind.stickers[at]]
        ways = (cheapest(due + cycle, unseen - set(map(slot, cycle))) for cycle in cycles)
        return min(ways, default=(0, due))

    first = chain(buffer)
    misplaced = frozenset(slot(s) for s in kind.places if slot(home_of(s)) != slot(s))
    return cheapest(first[:-1], misplaced - set(map(slot, first)))[1]


def _turned(cube: Cube, kind: PieceKind, buffer: int) -> list[int]:
    """For each piece turned in its own slot, where its first sticker is. The buffer is implied."""
    firsts = [stickers[0] for stickers in kind.stickers if buffer not in stickers]
    return [cube.stickers(first) for first in firsts if cube.stickers(first) != first]


def _turn_back(
    cube: Cube, stage: beam.Stage, turned: list[int], options: Options
) -> Iterator[Step]:
    for step in beam.solve([beam.Draft(cube.stickers, 0)], [stage], _BEAM_WIDTH).steps:
        moved = Cube.of(step.alg).stickers.support
        yield replace(step, label=_spelt((at for at in turned if at in moved), options))


def _spelt(stickers: Iterable[int], options: Options) -> str:
    return "".join(map(options.letter_of, stickers))
