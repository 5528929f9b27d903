"""Lays algorithms out as blindfold solvers keep them: a grid for each buffer."""

from collections.abc import Iterable, Iterator, Sequence

from smartcube.algs.case import cycles_from, describe_effect, targets_from
from smartcube.algs.letters import letter_of
from smartcube.cube import Alg, Cube
from smartcube.cube.geometry import sticker_name, sticker_named
from smartcube.cube.pieces import kind_of

Rows = list[list[str]]

# The order in which people commonly learn further buffers.
_FLOATING = ("UF UB UR UL DF DB FR FL DR DL", "UFR UFL UBL UBR DFR DFL")


def grids(algs: Iterable[Alg], buffers: Sequence[int], scheme: str) -> Iterator[tuple[str, Rows]]:
    """Titled pages, with each algorithm under the first buffer that it moves.

    The first target is the row. Every cell begins with a move, a bracket or a word of ours, so
    none can be taken for a formula.
    """
    left = {Cube.of(alg).stickers: alg.written for alg in algs}
    floating = [sticker_named(name) for names in _FLOATING for name in names.split()]
    for buffer in (*buffers, *floating):
        effects = {case.stickers[1:]: case.effect for case in cycles_from(buffer)}
        cells = {pair: left.pop(effect) for pair, effect in effects.items() if effect in left}
        if cells:
            used = {kind_of(s).places[s][0] for pair in cells for s in pair}
            is_main = buffer in buffers
            shown = [s for s in targets_from(buffer) if is_main or kind_of(s).places[s][0] in used]
            names = {s: f"{sticker_name(s)} ({letter_of(s, scheme)})" for s in shown}
            rows = [[names[a], *(cells.get((a, b), "") for b in shown)] for a in shown]
            yield sticker_name(buffer), [[f"Buffer {sticker_name(buffer)}", *names.values()], *rows]
    if left:
        yield "Twists and flips", [[text, describe_effect(effect)] for effect, text in left.items()]
