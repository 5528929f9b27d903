"""The parts of [setup: [A, B]], and why so few pieces move.

People are told of part 1 and part 2, since B is also a face.
"""

from collections.abc import Iterable
from enum import StrEnum

from smartcube.cube.alg import Alg, Commutator, Conjugate, Move, cancel, motion, undo
from smartcube.cube.geometry import sticker_name
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.solver.wording import SIDES


class Part(StrEnum):
    SETUP = "setup"
    A = "part 1"
    B = "part 2"
    UNDO_A = "undo 1"
    UNDO_B = "undo 2"
    BODY = "algorithm"
    """What stands in the place of a commutator, such as the swap that mends parity."""
    UNDO_SETUP = "undo setup"


Parts = dict[Part, tuple[Move, ...]]

SLOT_NAMES = {
    sticker: sticker_name(kind.stickers[slot][0])
    for kind in (CORNERS, EDGES)
    for sticker, (slot, _) in kind.places.items()
}
"""For each sticker but the centres, the place that it is part of."""

_FEW = 3
_THE_REST = "Any other piece meets at most one of the two, whose undoing puts it back."


def place_words(slot: str) -> str:
    """A place such as `UFR`, for someone who reads no notation: `top front right`."""
    return " ".join(side for face, side in SIDES.items() if face in slot)


def parts_of(alg: Alg) -> Parts:
    """The parts that it has, in the order in which they are made."""
    setup: tuple[Move, ...] = ()
    while isinstance(alg, Conjugate):
        setup, alg = setup + alg.setup.expand(), alg.body
    if isinstance(alg, Commutator):
        a, b = alg.a.expand(), alg.b.expand()
        middle = {Part.A: a, Part.B: b, Part.UNDO_A: undo(a), Part.UNDO_B: undo(b)}
    else:
        middle = {Part.BODY: alg.expand()}
    parts = {Part.SETUP: setup, **middle, Part.UNDO_SETUP: undo(setup)}
    return {part: moves for part, moves in parts.items() if moves}


def parts_by_move(parts: Parts) -> tuple[tuple[Part, ...], ...]:
    """For each move left after cancelling, its part, or the parts that merged in it."""
    kept: tuple[Move, ...] = ()
    owners: list[tuple[Part, ...]] = []
    for part, moves in parts.items():
        for move in moves:
            before, kept = kept, cancel((*kept, move))
            if len(kept) > len(before):
                owners.append((part,))
                continue
            met = max(at for at, old in enumerate(before) if old.letter == move.letter)
            if len(kept) < len(before):
                del owners[met]
            elif part not in owners[met]:
                owners[met] += (part,)
    return tuple(owners)


def why_so_few_move(parts: Parts, moved: int) -> str:
    """The argument from the overlap of A and B, for a commutator that moves this many pieces."""
    a, b = (motion(parts.get(part, ())) for part in (Part.A, Part.B))
    shared = _slots(a.support) & _slots(b.support)
    there = [sticker for sticker, slot in SLOT_NAMES.items() if slot in shared]
    caught = shared | _slots(map(a.inverse(), there)) | _slots(map(b.inverse(), there))
    opening = "After the setup, the two parts" if Part.SETUP in parts else "The two parts"
    places = ", ".join(map(place_words, sorted(shared)))
    if len(shared) > _FEW:
        return (
            f"{opening} overlap in {len(shared)} places. Yet part 1, part 2 and undoing part 1 "
            f"together do just what part 2 alone does to all but {moved} pieces, so undoing "
            "part 2 puts all the others back."
        )
    if len(shared) != 1:
        narrowing = f", and just {moved} end up changed" if moved < len(caught) else ""
        return (
            f"{opening} overlap in {len(shared)} places ({places}). "
            f"Only {len(caught)} pieces can meet both{narrowing}. {_THE_REST}"
        )
    overlap = f"{opening} overlap only at {places}."
    if len(caught) == 3:
        return f"{overlap} Three pieces pass through that place, and so they cycle. {_THE_REST}"
    turner, carrier = (1, 2) if _slots(map(a, there)) == shared else (2, 1)
    return (
        f"{overlap} Part {turner} turns one piece there, and undoing it turns another the other "
        f"way, because part {carrier} changes which piece is there. {_THE_REST}"
    )


def _slots(stickers: Iterable[int]) -> set[str]:
    return {SLOT_NAMES[sticker] for sticker in stickers if sticker in SLOT_NAMES}
