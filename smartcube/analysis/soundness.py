"""How well a solve's algorithms follow some valid memo, with the solver's own cycle breaks.

*Doubt* is about the natural logarithm of the odds against something, so doubts add up.
"""

from functools import cache, cached_property, reduce
from itertools import accumulate
from typing import NamedTuple

from smartcube.algs import memo
from smartcube.analysis.cuts import is_turned_in_place, shape
from smartcube.analysis.targets import SIDE_SWAP, Aim, Targets, side_effect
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
"""Another swap for parity than their algorithm shows, or than the person has set."""
_REPEATED, _UNDONE, _MENDED = 2, 4, 7
"""Several steps that together are one algorithm, or none."""
_FORGOTTEN, _STOPPED = 2, 5
"""The attempt ends one algorithm short, or else anywhere."""
_LONGEST_DETOUR, _MOST_MADE_UP_FOR = 4, 3
IDENTITY = Permutation()
_USUAL_SWAP = memo.swap(sticker_named("UF"), sticker_named("UR"))


class Situation(NamedTuple):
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
        self._doubt_in_step = cache(self._weigh_step)
        self._openings = cache(self._list_openings)

    @cached_property
    def goals(self) -> dict[Permutation, int]:
        """With their doubts. A parity algorithm shows the swap that its solver leaves."""
        targets = self.targets
        if not (targets.has_parity and targets.has_fixed_buffers) or targets.swaps_edges_first:
            return {IDENTITY: 0}
        known = [
            Cube(effect).edges.stickers
            for effect in targets.effects
            if targets.kind(effect) is Kind.PARITY and not targets.is_between_kinds(effect)
        ]
        known = [swap for swap in known if shape(swap) == (2, 0) and swap * swap == IDENTITY]
        if edges := targets.options.swapped_edges:
            return {IDENTITY: _NOT_AS_SET} | dict.fromkeys([*known, memo.swap(*edges)], 0)
        others = {IDENTITY: _OTHER_SWAP if known else 0, _USUAL_SWAP: _OTHER_SWAP}
        if targets.is_one_by_one(CORNERS):
            others[SIDE_SWAP] = _OTHER_SWAP
        return others | dict.fromkeys(known, 0)

    def after(self, here: Situation, effect: Permutation) -> Situation:
        is_parity = here.goal != IDENTITY and self.targets.kind(effect) is Kind.PARITY
        return Situation(here.state * effect, IDENTITY if is_parity else here.goal)

    def is_algorithm(self, effect: Permutation) -> bool:
        return effect not in self._garbled

    def due(self, here: Situation, made: Permutation) -> list[Permutation]:
        """Every pair that could come here or, if `made` is one swap, every such swap."""
        targets, state, aim = self.targets, here.as_memorised, self.targets.aim(made)
        if not targets.has_fixed_buffers:
            return []
        if aim and len(aim.targets) == 1:
            valid, besides = memo.valid_targets(state, aim.buffer), side_effect(made, aim.buffer)
            return [memo.swap(aim.buffer, target) * besides for target in valid]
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

    def _walk(self, here: Situation, effects: Effects, faults: int = 0) -> Walk:
        if not effects:
            return Walk(self._doubt_in_ending(here.state))
        walks = []
        for count, effect, detour in self._openings(effects[:_LONGEST_DETOUR]):
            doubt = self._doubt_in_step(here, effect)
            if doubt is not None and not self.skips_pieces(here, effects):
                on = self.walk(self.after(here, effect), effects[count:], faults)
                walks.append(Walk(detour + doubt + on.doubt, on.unsound))
        if walks:
            return min(walks)
        first, *strays = map(self._doubt_in_stray, effects)
        rest, end = sum(strays) + _STOPPED, reduce(Permutation.__mul__, effects, here.state)
        # If the cube ends nearly solved, the solver may have noticed, and made up for it.
        if faults < _MOST_MADE_UP_FOR and self._doubt_in_ending(end) < _STOPPED:
            on = self.walk(self.after(here, effects[0]), effects[1:], faults + 1)
            rest = min(rest, on.doubt)
        return Walk(FAULT + first + rest, len(effects))

    def goes_on(self, here: Situation, effects: Effects) -> bool:
        """Whether the second of these, if there is one, is sound after the first."""
        after, later = self.after(here, effects[0]), effects[1 : _LONGEST_DETOUR + 1]
        openings = self._openings(later) if later else [(0, IDENTITY, 0)]
        return any(self._doubt_in_step(after, effect) is not None for _, effect, _ in openings)

    def _list_openings(self, effects: Effects) -> list[tuple[int, Permutation, int]]:
        """The first step, or the first few as one, with how many they are and their doubt."""
        found = [] if effects[0] in self._garbled else [(1, effects[0], 0)]
        for count, whole in enumerate(accumulate(effects, Permutation.__mul__), start=1):
            if whole == IDENTITY:
                found.append((count, whole, _UNDONE))
            elif count > 1 and shape(whole) in self.targets.usual_shapes:
                is_plain = len(set(effects[:count])) == 1 or is_turned_in_place(effects[0])
                found.append((count, whole, _REPEATED if is_plain else _MENDED))
        return found

    def _doubt_in_stray(self, effect: Permutation) -> int:
        """In a step whose letters follow from nothing."""
        aim = self.targets.aim(effect)
        return 0 if effect in self._garbled else STRAY_LETTER * (len(aim.targets) if aim else 2)

    def _doubt_in_ending(self, state: Permutation) -> int:
        if state == IDENTITY:
            return 0
        return _FORGOTTEN if shape(state) in self.targets.usual_shapes else _STOPPED

    def _weigh_step(self, here: Situation, effect: Permutation) -> int | None:
        """The doubt in one algorithm, or None if it is not sound."""
        targets, state = self.targets, here.state
        if effect == IDENTITY:
            return 0
        if not targets.has_fixed_buffers:
            gain = sum(shape(state)) - sum(shape(state * effect))
            return None if gain < 0 else 0 if gain else STRAY_LETTER
        if aim := targets.aim(effect):
            doubt = self._doubt_in_aim(here, aim)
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
            is_sound = sum(self._gain(here.as_memorised, effect, kind) for kind in kinds) > 0
        is_early = any(len(memo.displaced(state * effect, kind)) > 2 for kind in kinds)
        return OUT_OF_PLACE * is_early if is_sound else None

    def skips_pieces(self, here: Situation, effects: Effects) -> bool:
        """Whether these go on to the second kind for good, with cycles of the first left."""
        first, aims = self.targets.kinds[0], map(self.targets.aim, effects)
        if not self.targets.has_fixed_buffers or (aim := next(aims)) is None or aim.kind is first:
            return False
        if any(aim and aim.kind is first for aim in aims):
            return False
        if here.goal != IDENTITY and first is EDGES and len(aim.targets) == 2:
            return bool(memo.displaced(here.as_memorised, first))
        # Parity may see to two pieces, and every other swap of Old Pochmann moves two more.
        besides = side_effect(effects[0], aim.buffer) if len(aim.targets) == 1 else IDENTITY
        return all(len(memo.displaced(it, first)) > 2 for it in (here.state, here.state * besides))

    def _doubt_in_aim(self, here: Situation, aim: Aim) -> int | None:
        state, (buffer, targets) = here.as_memorised, aim
        main = self.targets.buffer(aim.kind)
        if buffer == main:
            return _doubt_in_targets(state, buffer, targets)
        # Which of a floating cycle's pieces the solver took for the buffer cannot be seen.
        first, second = targets[0], targets[-1]
        ways = (buffer, (first, second)), (first, (second, buffer)), (second, (buffer, first))
        doubts = [_doubt_in_targets(state, *way) for way in ways] if first != second else []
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


def _doubt_in_targets(state: Permutation, buffer: int, targets: tuple[int, ...]) -> int | None:
    """None unless each brings the memo's end nearer."""
    doubt = 0
    for target in targets:
        forced, after = memo.forced_target(state, buffer), state * memo.swap(buffer, target)
        if target == forced:
            state = after
            continue
        if memo.count_targets(after, buffer) > memo.count_targets(state, buffer):
            # With parity, the last target may be paired with a piece that suits the algorithm.
            is_last = target != targets[0] and not memo.displaced(state, kind_of(buffer))
            return doubt + _BREAK if is_last else None
        if forced is None:
            doubt += _BREAK_ON_TOP if sticker_name(target)[0] == "U" else _BREAK
        else:
            doubt += _EARLY_FLIP if state(target) in piece_of(target) else _EARLY_BREAK
        state = after
    return doubt
