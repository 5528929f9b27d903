"""What a blindfold solver's algorithms are for: their buffers, targets and letters."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

from smartcube.algs import memo
from smartcube.algs.case import Case
from smartcube.analysis.cuts import PAIR_SHAPE, USUAL_SHAPES, is_cycle, is_turned_in_place, shape
from smartcube.cube import Cube, Permutation
from smartcube.cube.alg import motion
from smartcube.cube.geometry import sticker_name, sticker_named
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind, kind_of, piece_of
from smartcube.solver.plan import Kind, Options

_KINDS = (EDGES, CORNERS)
_TELLING = 5
"""Fewer algorithms may not show which pieces they share."""
_AIMED_SHAPES = {(3, 0), (0, 3), (2, 2), (2, 0)}
_TARGETS = {Kind.EDGES: EDGES, Kind.CORNERS: CORNERS}
# The order in which people usually take up floating buffers.
_ORDER = {EDGES: "UF UB UR UL DF DB FR FL DR DL BR BL", CORNERS: "UFR UFL UBR UBL DFR DFL DBR DBL"}
_FLOATING = {kind: list(map(sticker_named, names.split())) for kind, names in _ORDER.items()}
SIDE_SWAP = memo.swap(sticker_named("UB"), sticker_named("UL"))
"""What the parity of M2 leaves, and what each corner of Old Pochmann does to the edges."""


class Aim(NamedTuple):
    buffer: int
    targets: tuple[int, ...]

    @property
    def kind(self) -> PieceKind:
        return kind_of(self.buffer)


class Targets:
    """One solve's targets, read from its start and from what each of its algorithms does."""

    def __init__(
        self,
        start: Permutation,
        runs: list[list[Permutation]],
        options: Options,
        has_pairs: bool,
        is_blind: bool,
    ) -> None:
        """`runs` are the algorithms, parted wherever a slice made wrongly may have renamed all
        that follows. Only the first run is trusted to show the buffers."""
        self.start, self.options, self.has_pairs = start, options, has_pairs
        self.usual_shapes = USUAL_SHAPES | {PAIR_SHAPE} if has_pairs else USUAL_SHAPES
        self.effects = [effect for run in runs for effect in run]
        self.buffers = [_buffer(kind, runs[0], options) for kind in _KINDS]
        is_too_short_to_tell = 0 < len(runs[0]) == len(self.effects) < _TELLING
        longest = max(runs, key=len)
        self.has_fixed_buffers = not has_pairs and (
            is_blind or is_too_short_to_tell or _has_fixed_buffers(longest, options)
        )
        self.floating = [at for kind in _KINDS for at in options.floating(kind)]
        self._order = [*self.buffers, *self.floating, *_FLOATING[EDGES], *_FLOATING[CORNERS]]
        # The search for a mistake asks these of the same few effects thousands of times.
        self.kind, self.aim = cache(self._kind), cache(self._aim)
        self.is_one_by_one = cache(self._is_one_by_one)

    def _kind(self, effect: Permutation) -> Kind:
        """The kind of step, also of what is no case. An Old Pochmann swap is of its buffer's."""
        edges, corners = shape(effect)
        if effect == SIDE_SWAP:
            return Kind.PARITY
        if (edges, corners) == (2, 2) and (swapped := self._swapped_kind(effect)):
            edges = swapped == EDGES
        elif edges and corners:
            return Kind.PAIRS if self.has_pairs and (edges, corners) == PAIR_SHAPE else Kind.PARITY
        elif is_turned_in_place(effect):
            return Kind.FLIP if edges else Kind.TWIST
        return Kind.EDGES if edges else Kind.CORNERS

    def _swapped_kind(self, effect: Permutation) -> PieceKind | None:
        """The kind whose target it solves, if it is a swap of Old Pochmann."""
        if kind := self._swapped_as_set(effect):
            return kind
        if self._has_unset_swaps and _is_target_swap(effect, self.buffers):
            return EDGES if effect(self.buffers[0]) != self.buffers[0] else CORNERS
        return None

    def _swapped_as_set(self, effect: Permutation) -> PieceKind | None:
        for kind, buffer in zip(_KINDS, self.buffers, strict=True):
            method, is_as_set = self.options.one_target(kind), buffer == self.options.buffer(kind)
            if not (method and is_as_set) or effect(buffer) in piece_of(buffer):
                continue
            if side_effect(effect, buffer) == side_effect(motion(method.swap.moves), buffer):
                return kind
        return None

    @cached_property
    def _has_unset_swaps(self) -> bool:
        """Of Old Pochmann, that the settings do not tell of. One or two may be parity."""
        swaps = (each for each in self.effects if _is_target_swap(each, self.buffers))
        return sum(not self._swapped_as_set(each) for each in swaps) > 2

    def case_and_letters(self, effect: Permutation) -> tuple[str, str]:
        """Such as `UF UB RD` and `AO`. Of a swap, the letters are those of its own kind."""
        case = Case.done_by(effect, self._order)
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

    def _aim(self, effect: Permutation) -> Aim | None:
        """The buffer and the targets of a 3-cycle, or of one swap of M2 or Old Pochmann."""
        kind = _TARGETS.get(self.kind(effect))
        if kind is None or shape(effect) not in _AIMED_SHAPES:
            return None
        buffer = next(at for at in self._order if at in kind.places and effect(at) != at)
        cycle = [buffer, effect(buffer), effect(effect(buffer))][: max(shape(effect))]
        is_plain = effect(cycle[-1]) == buffer and len(set(map(piece_of, cycle))) == len(cycle)
        return Aim(buffer, tuple(cycle[1:])) if is_plain else None

    def buffer(self, kind: PieceKind) -> int:
        return self.buffers[_KINDS.index(kind)]

    def _is_one_by_one(self, kind: PieceKind) -> bool:
        """Whether these pieces are solved a target at a time, as the person says or is seen to."""
        aims = [aim for effect in self.effects if (aim := self.aim(effect)) and aim.kind == kind]
        if any(len(aim.targets) == 1 for aim in aims):
            return True
        is_as_set = self.buffer(kind) == self.options.buffer(kind)
        return is_as_set and self.options.one_target(kind) is not None

    def is_between_kinds(self, effect: Permutation) -> bool:
        """Whether it is the parity of M2 or Old Pochmann, which solves no target."""
        is_parity = self.kind(effect) is Kind.PARITY and any(map(self.is_one_by_one, _KINDS))
        return is_parity and all(effect(at) == at for at in self.buffers)

    @cached_property
    def kinds(self) -> tuple[PieceKind, PieceKind]:
        """In the order in which they are solved."""
        first = next(filter(None, map(self.aim, self.effects)), None)
        corners_first = first.kind == CORNERS if first else self.options.corners_first
        return (CORNERS, EDGES) if corners_first else (EDGES, CORNERS)

    @cached_property
    def swaps_edges_first(self) -> bool:
        """An odd number of Old Pochmann's corners does, where they come first."""
        return self.has_parity and self.kinds[0] == CORNERS and self.is_one_by_one(CORNERS)

    @cached_property
    def has_parity(self) -> bool:
        return bool(Cube(self.start).corners.permutation.parity)


def side_effect(swap: Permutation, buffer: int) -> Permutation:
    """What it does besides exchanging the buffer with its target."""
    return memo.swap(buffer, swap(buffer)) * swap


def _has_fixed_buffers(effects: Sequence[Permutation], options: Options) -> bool:
    """Whether most 3-cycles move a buffer. The rest may be from floating buffers."""
    buffers = [_buffer(kind, effects, options) for kind in _KINDS]
    cycles = list(filter(is_cycle, effects))
    floating = [cycle for cycle in cycles if all(cycle(at) == at for at in buffers)]
    thirds = 2 if any(map(options.floating, _KINDS)) else 1
    return 3 * len(floating) <= thirds * len(cycles)


def _is_target_swap(effect: Permutation, buffers: Sequence[int]) -> bool:
    return shape(effect) == (2, 2) and sum(effect(at) != at for at in buffers) == 1


def _buffer(kind: PieceKind, effects: Sequence[Permutation], options: Options) -> int:
    """The buffer in the options, unless the algorithms plainly share a piece that is none."""
    chosen = options.buffer(kind)
    cycles = [e for e in effects if shape(e) == ((3, 0) if kind == EDGES else (0, 3))]
    # A swap's side effect on this kind is the same each time, and so counts once.
    parts = {tuple(map(e, kind.places)) for e in (cycles if len(cycles) > 2 else effects)}
    moved = Counter(
        at for part in parts for at, to in zip(kind.places, part, strict=True) if at != to
    )
    most = max(_FLOATING[kind], key=moved.__getitem__)
    is_floating = any(most in piece_of(at) for at in options.floating(kind))
    is_set_up_to = options.one_target(kind) and SIDE_SWAP(most) != most  # As UB is, in M2.
    is_other = moved[most] > max(2, moved[chosen]) and not (is_floating or is_set_up_to)
    return most if is_other else chosen
