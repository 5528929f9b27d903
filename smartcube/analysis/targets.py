"""What a blindfold solver's algorithms are for: their buffers, targets and letters."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from smartcube.algs.case import Case, targets_from
from smartcube.analysis.cuts import PAIR_SHAPE, USUAL_SHAPES, is_cycle, is_turned_in_place, shape
from smartcube.cube import Cube, Permutation
from smartcube.cube.geometry import sticker_name, sticker_named
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind, kind_of, piece_of
from smartcube.solver.plan import Kind, Options

_KINDS = (EDGES, CORNERS)
_TELLING = 5
"""Fewer algorithms may not show which pieces they share."""
_TARGETS = {Kind.EDGES: EDGES, Kind.CORNERS: CORNERS}
# The order in which people usually take up floating buffers.
_ORDER = {EDGES: "UF UB UR UL DF DB FR FL DR DL BR BL", CORNERS: "UFR UFL UBR UBL DFR DFL DBR DBL"}
_FLOATING = {kind: list(map(sticker_named, names.split())) for kind, names in _ORDER.items()}


class Targets:
    """One solve's targets, read from its start and from what each of its algorithms does."""

    def __init__(
        self, start: Permutation, runs: list[list[Permutation]], options: Options, has_pairs: bool
    ) -> None:
        """`runs` are the algorithms, parted wherever a slice made wrongly may have renamed all
        that follows. Only the first run is trusted to show the buffers."""
        self.start, self.options, self.has_pairs = start, options, has_pairs
        self.usual_shapes = USUAL_SHAPES | {PAIR_SHAPE} if has_pairs else USUAL_SHAPES
        self.effects = [effect for run in runs for effect in run]
        self.buffers = [_buffer(kind, runs[0], options.buffer(kind)) for kind in _KINDS]
        is_too_short_to_tell = 0 < len(runs[0]) == len(self.effects) < _TELLING
        longest = max(runs, key=len)
        self.has_fixed_buffers = not has_pairs and (
            is_too_short_to_tell or _has_fixed_buffers(longest, options)
        )
        self._followed = self.buffers if self.has_fixed_buffers else []

    def is_floating(self, effect: Permutation) -> bool:
        """Whether it leaves the buffers alone, in a solve that has any."""
        return self.has_fixed_buffers and all(effect(at) == at for at in self.buffers)

    def kind(self, effect: Permutation) -> Kind:
        """The kind of step, also of what is no case. An Old Pochmann swap is of its buffer's."""
        edges, corners = shape(effect)
        if _is_target_swap(effect, self.buffers) and self._solves_by_swaps:
            edges = effect(self.buffers[0]) != self.buffers[0]
        elif edges and corners:
            return Kind.PAIRS if self.has_pairs and (edges, corners) == PAIR_SHAPE else Kind.PARITY
        elif is_turned_in_place(effect):
            return Kind.FLIP if edges else Kind.TWIST
        return Kind.EDGES if edges else Kind.CORNERS

    def is_aimed(self, effect: Permutation) -> bool:
        """Whether it solves targets, as parity, twists and flips do not."""
        return self.kind(effect) in _TARGETS and shape(effect) != (4, 0)

    @cached_property
    def _solves_by_swaps(self) -> bool:
        return sum(_is_target_swap(effect, self.buffers) for effect in self.effects) > 2

    def case_and_letters(self, effect: Permutation) -> tuple[str, str]:
        """Such as `UF UB RD` and `AO`. Of a swap, the letters are those of its own kind."""
        case = Case.done_by(effect, [*self.buffers, *_FLOATING[EDGES], *_FLOATING[CORNERS]])
        if case and case.is_cycle:
            return case.name, case.letters(self.options.scheme, self.buffers)
        stickers, kind = self._stickers(effect), _TARGETS.get(self.kind(effect))
        if self.kind(effect) is Kind.PAIRS:
            return " ".join(map(sticker_name, stickers)), ""
        targets = [at for at in stickers if piece_of(at) not in map(piece_of, self.buffers)]
        letters = [self.options.letter_of(at) for at in targets if kind in (None, kind_of(at))]
        return case.name if case else " ".join(map(sticker_name, stickers)), "".join(letters)

    def _stickers(self, effect: Permutation) -> list[int]:
        """Each cycle of pieces, from its buffer. For a turned piece, where its top sticker was."""
        stickers: list[int] = []
        for buffer, kind in zip(self.buffers, _KINDS, strict=True):
            for at in (buffer, *_FLOATING[kind]):
                if piece_of(effect(at)) == piece_of(at) and effect(at) != at:
                    at = effect.inverse()(at)
                while effect(at) != at and piece_of(at) not in map(piece_of, stickers):
                    stickers.append(at)
                    at = effect(at)
        return stickers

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


@lru_cache(maxsize=1024)  # A solve's edits have most of their steps in common.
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
    most = max(_FLOATING[kind], key=moved.__getitem__)
    return most if moved[most] > max(2, moved[chosen]) else chosen


def _is_one_swap(state: Permutation, buffer: int) -> bool:
    """Whether just two pieces of the buffer's kind are in each other's places."""
    return sum(state(piece[0]) not in piece for piece in kind_of(buffer).stickers) == 2


def _swap(one: int, other: int) -> Permutation:
    """Two edges, with these two stickers changing places."""
    backs = [sum(piece_of(at)) - at for at in (one, other)]
    return Permutation.from_cycles((one, other), backs)
