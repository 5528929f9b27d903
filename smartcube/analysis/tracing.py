"""What a blindfold solver's algorithms are for: their buffers, targets and letters."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from smartcube.algs.case import Case, targets_from
from smartcube.analysis.cuts import is_cycle, is_turned_in_place, shape
from smartcube.cube import Cube, Permutation
from smartcube.cube.geometry import sticker_name
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind, kind_of, piece_of
from smartcube.solver.plan import Options

_KINDS = (EDGES, CORNERS)
_TELLING = 5
"""Fewer algorithms may not show which pieces they share."""
_TARGETS = {"edges": EDGES, "corners": CORNERS}


class Tracing:
    """One solve's targets, read from its start and from what each of its algorithms does."""

    def __init__(self, start: Permutation, runs: list[list[Permutation]], options: Options) -> None:
        """`runs` are the algorithms, parted wherever a slice made wrongly may have renamed all
        that follows. Only the first run is trusted to show the buffers."""
        self.start, self.options = start, options
        self.effects = [effect for run in runs for effect in run]
        self.buffers = [_buffer(kind, runs[0], options.buffer(kind)) for kind in _KINDS]
        is_too_short_to_tell = 0 < len(runs[0]) == len(self.effects) < _TELLING
        longest = max(runs, key=len)
        self.has_fixed_buffers = is_too_short_to_tell or _has_fixed_buffers(longest, options)
        self._followed = self.buffers if self.has_fixed_buffers else []

    def is_floating(self, effect: Permutation) -> bool:
        """Whether it leaves the buffers alone, in a solve that has any."""
        return self.has_fixed_buffers and all(effect(at) == at for at in self.buffers)

    def name(self, effect: Permutation) -> str:
        """The name of the step. In Old Pochmann, a swap is named for the buffer that it moves."""
        if _is_target_swap(effect, self.buffers) and self._solves_by_swaps:
            return "edges" if effect(self.buffers[0]) != self.buffers[0] else "corners"
        edges, corners = shape(effect)
        if edges and corners:
            return "parity"
        if is_turned_in_place(effect):
            return "flip" if edges else "twist"
        return "edges" if edges else "corners"

    def is_aimed(self, effect: Permutation) -> bool:
        """Whether it solves targets, as parity, twists and flips do not."""
        return self.name(effect) in _TARGETS and shape(effect) != (4, 0)

    @cached_property
    def _solves_by_swaps(self) -> bool:
        return sum(_is_target_swap(effect, self.buffers) for effect in self.effects) > 2

    def stickers(self, effect: Permutation) -> list[int]:
        """Each cycle of pieces, from its buffer. For a turned piece, where its top sticker was."""
        stickers: list[int] = []
        for buffer, kind in zip(self.buffers, _KINDS, strict=True):
            for at in (buffer, *_in_buffer_order(kind)):
                if piece_of(effect(at)) == piece_of(at) and effect(at) != at:
                    at = effect.inverse()(at)
                while effect(at) != at and piece_of(at) not in map(piece_of, stickers):
                    stickers.append(at)
                    at = effect(at)
        return stickers

    def case(self, effect: Permutation) -> str:
        """Such as `UF UB RD`. A twist's corners are named clockwise first, as a sheet has them."""
        twist = Case.done_by(effect) if shape(effect) in ((2, 0), (0, 2)) else None
        return twist.name if twist else " ".join(map(sticker_name, self.stickers(effect)))

    def letters(self, effect: Permutation) -> str:
        """The targets' letters. A cycle from a floating buffer has that buffer's letter too."""
        buffers, kind = list(map(piece_of, self.buffers)), _TARGETS.get(self.name(effect))
        targets = [at for at in self.stickers(effect) if piece_of(at) not in buffers]
        letters = [self.options.letter_of(at) for at in targets if kind in (None, kind_of(at))]
        if is_cycle(effect) and len(letters) == 3:
            return f"({letters[0]}){letters[1]}{letters[2]}"
        return "".join(letters)

    def unsound(self, effects: Sequence[Permutation]) -> list[int]:
        """Which of these algorithms, made in order, are not what the cube called for."""
        return _unsound(self.start, effects, self._followed, self.goals)

    def is_sound(self, state: Permutation, effect: Permutation) -> bool:
        return not _unsound(state, [effect], self._followed, self.goals)

    def due(self, state: Permutation, kind: PieceKind) -> Permutation | None:
        """The 3-cycle that is next, unless the buffer holds its own piece and leaves a choice."""
        buffer = self.buffers[_KINDS.index(kind)]
        home_of = (self.goals[-1].inverse() * state).inverse()
        case = buffer, home_of(buffer), home_of(home_of(buffer))
        return (
            Case.of(*case).effect if self._followed and len(set(map(piece_of, case))) == 3 else None
        )

    @cached_property
    def goals(self) -> list[Permutation]:
        """Solved and, with parity, solved but for the two edges that the person leaves swapped."""
        solved = Permutation()
        if Cube(self.start).corners.permutation.parity and self._misfit(solved):
            return [solved, min(self._edge_swaps(), key=self._misfit)]
        return [solved]

    def _edge_swaps(self) -> Iterator[Permutation]:
        for effect in self.effects:
            if shape(effect)[0] == 2 and not is_turned_in_place(effect):
                yield Cube(effect).edges.stickers.inverse()
        yield Permutation()
        for target in targets_from(self.buffers[0]):
            yield _swap(self.buffers[0], target)

    def _misfit(self, goal: Permutation) -> int:
        edge_cycles = [effect for effect in self.effects if shape(effect) == (3, 0)]
        return len(_unsound(self.start, edge_cycles, self.buffers, [goal]))


def _has_fixed_buffers(effects: Sequence[Permutation], options: Options) -> bool:
    """Whether most 3-cycles move a buffer. The rest may be from floating buffers."""
    buffers = [_buffer(kind, effects, options.buffer(kind)) for kind in _KINDS]
    cycles = list(filter(is_cycle, effects))
    floating = [cycle for cycle in cycles if all(cycle(at) == at for at in buffers)]
    return 3 * len(floating) <= len(cycles)


def _is_target_swap(effect: Permutation, buffers: Sequence[int]) -> bool:
    return shape(effect) == (2, 2) and sum(effect(at) != at for at in buffers) == 1


def _unsound(
    state: Permutation, effects: Sequence[Permutation], buffers: list[int], goals: list[Permutation]
) -> list[int]:
    """Two in a row on the same pieces count as one: people undo a wrong cycle, or repeat it."""
    found, index, followed = [], 0, tuple(buffers)
    while index < len(effects):
        effect, count = effects[index], 1
        if effects[index + 1 : index + 2] in ([effect], [effect.inverse()]):
            effect, count = effect * effects[index + 1], 2
        if not any(_follows(goal.inverse() * state, effect, followed) for goal in goals):
            found.append(index)
        state, index = state * effect, index + count
    return found


@lru_cache(maxsize=1024)  # A solve's repairs have most of their steps in common.
def _follows(state: Permutation, effect: Permutation, buffers: tuple[int, ...]) -> bool:
    """Whether each target is the home of what the buffer holds, or else opens a new cycle.

    That may be done once the buffer holds its own piece or, at a turned piece, at any time.
    """
    buffer = next((at for at in buffers if effect(at) != at), None)
    if buffer is None or not (is_cycle(effect) or _is_target_swap(effect, buffers)):
        return sum(shape(state * effect)) <= sum(shape(state))
    home_of = state.inverse()
    held = home_of(buffer)
    if is_cycle(effect) and held == effect(buffer) and _is_one_swap(state * effect, buffer):
        return True  # With parity, the last target is paired with a piece that suits the swap.
    targets = effect(buffer), effect(effect(buffer))
    for target in targets if is_cycle(effect) else targets[:1]:
        is_turned = piece_of(home_of(target)) == piece_of(target)
        opens_cycle = home_of(target) != target and (
            is_turned or piece_of(held) == piece_of(buffer)
        )
        if held != target and not opens_cycle:
            return False
        held = home_of(target)
    return True


def _buffer(kind: PieceKind, effects: Sequence[Permutation], chosen: int) -> int:
    """The buffer in the options, unless the algorithms plainly share another piece."""
    cycles = [e for e in effects if shape(e) == ((3, 0) if kind == EDGES else (0, 3))]
    # A swap's side effect on this kind is the same each time, and so counts once.
    parts = {tuple(map(e, kind.places)) for e in (cycles if len(cycles) > 2 else effects)}
    moved = Counter(
        at for part in parts for at, to in zip(kind.places, part, strict=True) if at != to
    )
    most = max(_in_buffer_order(kind), key=moved.__getitem__)
    return most if moved[most] > max(2, moved[chosen]) else chosen


def _in_buffer_order(kind: PieceKind) -> list[int]:
    return [kind.stickers[kind.slots.index(slot)][0] for slot in _BUFFERS[kind.name].split()]


# The order in which people usually take up floating buffers.
_BUFFERS = {
    "edge": "UF UB UR UL DF DB FR FL DR DL BR BL",
    "corner": "URF UFL UBR ULB DFR DLF DRB DBL",
}


def _is_one_swap(state: Permutation, buffer: int) -> bool:
    """Whether just two pieces of the buffer's kind are in each other's places."""
    return sum(state(piece[0]) not in piece for piece in kind_of(buffer).stickers) == 2


def _swap(one: int, other: int) -> Permutation:
    """Two edges, with these two stickers changing places."""
    backs = [sum(piece_of(at)) - at for at in (one, other)]
    return Permutation.from_cycles((one, other), backs)
