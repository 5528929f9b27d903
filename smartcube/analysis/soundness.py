"""How well a solve's algorithms follow some valid memo, with the solver's own cycle breaks.

*Doubt* is about the natural logarithm of the odds against something, so doubts add up.
"""

from functools import cache, reduce
from itertools import accumulate
from typing import NamedTuple

from smartcube.algs import memo
from smartcube.analysis.cuts import is_turned_in_place, shape
from smartcube.analysis.targets import SIDE_SWAP, Aim, Targets
from smartcube.cube import Cube, Permutation
from smartcube.cube.geometry import sticker_name, sticker_named
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind, kind_of, piece_of
from smartcube.solver.plan import Kind

Effects = tuple[Permutation, ...]

FAULT = 4
STRAY_LETTER = 3
"""One that nothing explains is any of about twenty."""
_BREAK_ON_TOP, _BREAK, _EARLY_FLIP, _EARLY_BREAK = 1, 2, 4, 10
_FLOATING, OUT_OF_PLACE = 8, 4
_OTHER_SWAP, _NOT_AS_SET = 2, 8
"""Of two edges for parity: than their algorithm shows, or than the person has said."""
_REPEATED, _UNDONE, _MENDED = 2, 4, 7
"""Several steps that together are one algorithm, or none."""
_FORGOTTEN, _STOPPED = 2, 5
"""The attempt ends one algorithm short, or else anywhere."""
_LONGEST_DETOUR = 4
SOLVED = Permutation()
_USUAL_SWAP = memo.swap(sticker_named("UF"), sticker_named("UR"))


class Place(NamedTuple):
    """Between two steps."""

    state: Permutation
    goal: Permutation
    """The swap of two edges that is left for parity, if one still is."""

    @property
    def as_memorised(self) -> Permutation:
        return self.goal * self.state


class Walk(NamedTuple):
    """Through the rest of a solve."""

    doubt: int
    unsound: int = 0
    """How many steps there are from the first that is not sound."""


class Soundness:
    def __init__(self, targets: Targets, garbled: set[Permutation]) -> None:
        """`garbled` has the effects of turns that make no algorithm."""
        self.targets, self._garbled = targets, garbled
        self.walk = cache(self._walk)
        self._doubt, self._openings = cache(self._doubt_in), cache(self._openings_of)

    def goals(self) -> dict[Permutation, int]:
        """With their doubts. A parity algorithm shows the swap that its solver leaves."""
        targets = self.targets
        if not (targets.has_parity and targets.has_fixed_buffers):
            return {SOLVED: 0}
        known = [
            Cube(effect).edges.stickers
            for effect in targets.effects
            if targets.kind(effect) is Kind.PARITY and not targets.is_between_kinds(effect)
        ]
        known = [swap for swap in known if shape(swap) == (2, 0) and swap * swap == SOLVED]
        if edges := targets.options.swapped_edges:
            return {SOLVED: _NOT_AS_SET} | dict.fromkeys([*known, memo.swap(*edges)], 0)
        others = {SOLVED: _OTHER_SWAP if known else 0, _USUAL_SWAP: _OTHER_SWAP}
        if targets.solves_by_swaps:
            others[SIDE_SWAP] = _OTHER_SWAP
        return others | dict.fromkeys(known, 0)

    def after(self, place: Place, effect: Permutation) -> Place:
        is_parity = place.goal != SOLVED and self.targets.kind(effect) is Kind.PARITY
        return Place(place.state * effect, SOLVED if is_parity else place.goal)

    def is_algorithm(self, effect: Permutation) -> bool:
        return effect not in self._garbled

    def due(self, place: Place, made: Permutation) -> list[Permutation]:
        """Every pair that could come here or, if `made` is one swap, every such swap."""
        targets, state, aim = self.targets, place.as_memorised, self.targets.aim(made)
        if not targets.has_fixed_buffers:
            return []
        if aim and len(aim.targets) == 1:
            side_effect = memo.effect_of(*aim) * made
            valid = memo.valid_targets(state, aim.buffer)
            return [memo.swap(aim.buffer, target) * side_effect for target in valid]
        first, second = targets.kinds
        kinds = [first] if aim and aim.kind == first else [first, second]
        kinds = [kind for kind in kinds if not targets.is_one_by_one(kind)]
        buffers = [*map(targets.buffer, kinds), *([aim.buffer] if aim else [])]
        return [
            memo.effect_of(buffer, (one, other))
            for buffer in dict.fromkeys(buffers)
            for one in memo.valid_targets(state, buffer)
            for other in memo.valid_targets(state * memo.swap(buffer, one), buffer)
            if other not in piece_of(one)
        ]

    def _walk(self, place: Place, effects: Effects) -> Walk:
        if not effects:
            return Walk(self._doubt_in_ending(place.state))
        walks = []
        for count, effect, detour in self._openings(effects[:_LONGEST_DETOUR]):
            doubt = self._doubt(place, effect)
            if doubt is not None and not self.skips_pieces(place, effects):
                on = self.walk(self.after(place, effect), effects[count:])
                walks.append(Walk(detour + doubt + on.doubt, on.unsound))
        if walks:
            return min(walks)
        first, *strays = map(self._doubt_in_stray, effects)
        rest, end = sum(strays) + _STOPPED, reduce(Permutation.__mul__, effects, place.state)
        if (
            self._doubt_in_ending(end) < _STOPPED
        ):  # The solver may have noticed, and made up for it.
            rest = min(rest, self.walk(self.after(place, effects[0]), effects[1:]).doubt)
        return Walk(FAULT + first + rest, len(effects))

    def _openings_of(self, effects: Effects) -> list[tuple[int, Permutation, int]]:
        """The first step, or the first few as one, with how many they are and their doubt."""
        found = [] if effects[0] in self._garbled else [(1, effects[0], 0)]
        for count, whole in enumerate(accumulate(effects, Permutation.__mul__), start=1):
            if whole == SOLVED:
                found.append((count, whole, _UNDONE))
            elif count > 1 and shape(whole) in self.targets.usual_shapes:
                is_plain = len(set(effects[:count])) == 1 or is_turned_in_place(effects[0])
                found.append((count, whole, _REPEATED if is_plain else _MENDED))
        return found

    def _doubt_in_stray(self, effect: Permutation) -> int:
        aim = self.targets.aim(effect)
        return 0 if effect in self._garbled else STRAY_LETTER * (len(aim.targets) if aim else 2)

    def _doubt_in_ending(self, state: Permutation) -> int:
        if state == SOLVED:
            return 0
        return _FORGOTTEN if shape(state) in self.targets.usual_shapes else _STOPPED

    def _doubt_in(self, place: Place, effect: Permutation) -> int | None:
        """In one algorithm, or None if it is not sound."""
        targets, state = self.targets, place.state
        if effect == SOLVED:
            return 0
        if not targets.has_fixed_buffers:
            gain = sum(shape(state)) - sum(shape(state * effect))
            return None if gain < 0 else 0 if gain else STRAY_LETTER
        if aim := targets.aim(effect):
            doubt = self._aimed(place, aim)
            # A 3-style parity can be the very algorithm for an edge of Old Pochmann.
            is_parity = (
                doubt is None and shape(effect) == (2, 2) and not targets.is_one_by_one(CORNERS)
            )
            return 0 if is_parity and self._mends_parity(state, effect) else doubt
        kinds = [kind for kind in targets.kinds if kind.moved_by(effect)]
        if targets.kind(effect) is Kind.PARITY:
            is_sound = self._mends_parity(state, effect)
            if targets.is_between_kinds(effect) or targets.kinds[0] == CORNERS:
                del kinds[1:]  # It may come between the kinds.
        else:
            is_sound = sum(self._gain(place.as_memorised, effect, kind) for kind in kinds) > 0
        is_early = any(len(memo.displaced(state * effect, kind)) > 2 for kind in kinds)
        return OUT_OF_PLACE * is_early if is_sound else None

    def skips_pieces(self, place: Place, effects: Effects) -> bool:
        """Whether these go on to the second kind for good, with cycles of the first left."""
        first, aims = self.targets.kinds[0], map(self.targets.aim, effects)
        if not self.targets.has_fixed_buffers or (aim := next(aims)) is None or aim.kind is first:
            return False
        if any(aim and aim.kind is first for aim in aims):
            return False
        if place.goal != SOLVED and first is EDGES and not self.targets.is_one_by_one(CORNERS):
            return bool(memo.displaced(place.as_memorised, first))
        return len(memo.displaced(place.state, first)) > 2  # Parity may see to two.

    def _aimed(self, place: Place, aim: Aim) -> int | None:
        state, (buffer, targets) = place.as_memorised, aim
        main = self.targets.buffer(aim.kind)
        if buffer == main:
            return _shot(state, buffer, targets)
        # Which of a floating cycle's pieces the solver took for the buffer cannot be seen.
        first, second = targets[0], targets[-1]
        ways = (buffer, (first, second)), (first, (second, buffer)), (second, (buffer, first))
        doubts = [_shot(state, *way) for way in ways] if first != second else []
        doubt = min((each for each in doubts if each is not None), default=None)
        if doubt is None or memo.forced_target(state, main) is not None:
            return doubt if doubt is None else doubt + _EARLY_BREAK
        return doubt if buffer in self.targets.floating else doubt + _FLOATING

    def _gain(self, state: Permutation, effect: Permutation, kind: PieceKind) -> int:
        buffer = self.targets.buffer(kind)
        return memo.count_targets(state, buffer) - memo.count_targets(state * effect, buffer)

    def _mends_parity(self, state: Permutation, effect: Permutation) -> bool:
        """A kind that is not yet begun was memorised with the swap in mind."""
        targets = self.targets
        if targets.is_between_kinds(effect):
            return targets.has_parity
        begun = [k for k in targets.kinds if k == targets.kinds[0] or not self._is_new(state, k)]
        return all(self._gain(state, effect, kind) > 0 for kind in begun)

    def _is_new(self, state: Permutation, kind: PieceKind) -> bool:
        is_untouched = not kind.moved_by(self.targets.start.inverse() * state)
        return is_untouched and len(memo.displaced(state, kind)) > 2


def _shot(state: Permutation, buffer: int, targets: tuple[int, ...]) -> int | None:
    """The doubt in these targets, each of which must bring the memo's end nearer."""
    doubt = 0
    for target in targets:
        forced, after = memo.forced_target(state, buffer), state * memo.swap(buffer, target)
        if target == forced:
            pass
        elif memo.count_targets(after, buffer) > memo.count_targets(state, buffer):
            # With parity, the last target may be paired with a piece that suits the algorithm.
            is_last = target != targets[0] and not memo.displaced(state, kind_of(buffer))
            return doubt + _BREAK if is_last else None
        elif forced is None:
            doubt += _BREAK_ON_TOP if sticker_name(target)[0] == "U" else _BREAK
        else:
            doubt += _EARLY_FLIP if state(target) in piece_of(target) else _EARLY_BREAK
        state = after
    return doubt
