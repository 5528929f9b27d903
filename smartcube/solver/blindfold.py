"""3-style: every commutator sends the piece in a fixed buffer, and then the next, to their homes.

The memo is the list of those homes, the *targets*, as letters. They are solved two at a time.
"""

from dataclasses import replace
from functools import cache

from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from smartcube.cube.state import Cube
from smartcube.solver import beam, parity, phases
from smartcube.solver.letters import letter_of
from smartcube.solver.plan import Kind, Options, Step
from smartcube.solver.table import effect_of, entries, three_cycle


def three_style(cube: Cube, options: Options) -> tuple[tuple[Step, ...], str]:
    """The steps and the memo: edges, corners, the parity swap, and pieces turned in place."""
    slices = options.slices

    def spelt(stickers: tuple[int, ...] | list[int]) -> str:
        return "".join(letter_of(sticker, options.letters) for sticker in stickers)

    steps, memo, left_over = [], [], {}
    for kind, step_kind in ((EDGES, Kind.EDGES), (CORNERS, Kind.CORNERS)):
        buffer = options.buffer(kind)
        targets = _targets(cube, kind, buffer, slices)
        pairs = [targets[at : at + 2] for at in range(0, len(targets), 2)]
        if pairs:
            memo.append(f"{step_kind.capitalize()}: {' '.join(map(spelt, pairs))}.")
        if len(targets) % 2:
            left_over[kind] = buffer, pairs.pop()[0]
        steps += [
            Step(step_kind, three_cycle(buffer, a, b, slices), spelt((a, b))) for a, b in pairs
        ]
    if left_over:
        swap = parity.swap(left_over[CORNERS], left_over[EDGES], slices)
        steps.append(Step(Kind.PARITY, swap, spelt([last for _, last in left_over.values()])))
    for step in steps:
        cube *= Cube.of(step.alg)
    for kind, heading in ((EDGES, "Flipped"), (CORNERS, "Twisted")):
        buffer_slot = kind.places[options.buffer(kind)][0]
        firsts = [stickers[0] for slot, stickers in enumerate(kind.stickers) if slot != buffer_slot]
        if turned := [cube.stickers(first) for first in firsts if cube.stickers(first) != first]:
            memo.append(f"{heading}: {' '.join(spelt(turned))}.")
            route = beam.solve(
                [beam.Route(cube.stickers, 0)], [phases.orientations(kind, slices)], 4
            )
            for step in route.steps:
                moved = Cube.of(step.alg).stickers.support
                steps.append(replace(step, label=spelt([s for s in turned if s in moved])))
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
