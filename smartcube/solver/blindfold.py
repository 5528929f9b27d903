"""3-style: every commutator sends the piece in a fixed buffer, and then the next, to their homes.

The memo is the list of those homes, the *targets*, as letters. They are solved two at a time.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from smartcube.cube.state import Cube
from smartcube.solver import beam, parity, phases
from smartcube.solver.letters import letter_of
from smartcube.solver.plan import Kind, Options, Step
from smartcube.solver.table import effect_of, entries, three_cycle

_BEAM_WIDTH = 4


def three_style(cube: Cube, options: Options) -> tuple[tuple[Step, ...], str]:
    """The steps and the memo: edges, corners, the parity swap, and pieces turned in place."""
    steps, memo, odd_one = [], [], {}
    for kind, step_kind in ((EDGES, Kind.EDGES), (CORNERS, Kind.CORNERS)):
        buffer = options.buffer(kind)
        targets = _targets(cube, kind, buffer, options.slices)
        pairs = [targets[at : at + 2] for at in range(0, len(targets), 2)]
        if pairs:
            memo.append(f"{step_kind.title()}: {' '.join(_spelt(p, options) for p in pairs)}.")
        if len(targets) % 2:
            odd_one[kind] = buffer, pairs.pop()[0]
        for a, b in pairs:
            alg = three_cycle(buffer, a, b, options.slices)
            steps.append(Step(step_kind, alg, _spelt((a, b), options)))
    if odd_one:
        swap = parity.swap(odd_one[CORNERS], odd_one[EDGES], options.slices)
        steps.append(Step(Kind.PARITY, swap, _spelt((t for _, t in odd_one.values()), options)))
    cube = cube.after(move for step in steps for move in step.moves)
    for kind, heading in ((EDGES, "Flipped"), (CORNERS, "Twisted")):
        if turned := _turned(cube, kind, options.buffer(kind)):
            memo.append(f"{heading}: {' '.join(_spelt(turned, options))}.")
            steps += _turn_back(cube, kind, turned, options)
    return tuple(steps), " ".join(memo)


def _targets(cube: Cube, kind: PieceKind, buffer: int, slices: bool) -> tuple[int, ...]:
    """The stickers to send the buffer's piece to, in order, until every piece is in its slot.

    Once the buffer holds its own piece, the next cycle may be entered at any of its stickers.
    All choices are tried, and the one with the shortest commutators is taken.
    """
    home_of = cube.stickers.inverse()
    table = entries(kind, slices)

    def slot(sticker: int) -> int:
        return kind.places[sticker][0]

    def chain(start: int) -> tuple[int, ...]:
        """The homes of the sticker here, of the sticker there, and so on back to this slot."""
        homes = [home_of(start)]
        while slot(homes[-1]) != slot(start):
            homes.append(home_of(homes[-1]))
        return tuple(homes)

    @cache
    def cheapest(due: tuple[int, ...], unseen: frozenset[int]) -> tuple[int, tuple[int, ...]]:
        """The fewest moves, and the targets, for those that are due and then the unseen slots."""
        if len(due) >= 2:
            moves, targets = cheapest(due[2:], unseen)
            return table[effect_of(kind, (buffer, *due[:2]))].length + moves, due[:2] + targets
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


def _turn_back(cube: Cube, kind: PieceKind, turned: list[int], options: Options) -> Iterator[Step]:
    phase = phases.orientations(kind, options.slices)
    for step in beam.solve([beam.Route(cube.stickers, 0)], [phase], _BEAM_WIDTH).steps:
        moved = Cube.of(step.alg).stickers.support
        yield replace(step, label=_spelt((at for at in turned if at in moved), options))


def _spelt(stickers: Iterable[int], options: Options) -> str:
    return "".join(letter_of(sticker, options.letters) for sticker in stickers)
