"""A blindfold attempt as the memo that its solver had: what they made, and what was still due."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse
from typing import NamedTuple

from msgspec.structs import replace

from smartcube.algs import memo
from smartcube.algs.case import Case
from smartcube.analysis.cuts import Stretch
from smartcube.analysis.mistakes import Blame
from smartcube.analysis.result import Judged, MemoItem, MistakeKind
from smartcube.analysis.soundness import IDENTITY
from smartcube.analysis.targets import SIDE_SWAP, Targets
from smartcube.cube import Permutation
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from smartcube.solver.plan import Kind

UNKNOWN = "…"
_PARITY = Kind.PARITY.title()


class FailedMemo(NamedTuple):
    items: tuple[MemoItem, ...]
    made: MemoItem | None
    """Where it first went wrong."""
    meant: MemoItem | None
    """What was due there, if that is known."""
    solved: list[str]
    """The kinds of piece that were all solved by then."""


def memo_made(stretches: Sequence[Stretch], targets: Targets) -> list[MemoItem]:
    return [
        replace(item, judged=Judged.RIGHT, end=stretch.end)
        for stretch in stretches
        if stretch.is_algorithm
        for item in _items(stretch.effect, targets)
    ]


def failed_memo(stretches: Sequence[Stretch], targets: Targets, blame: Blame) -> FailedMemo:
    stretches = blame.mended or stretches
    count = sum(each.end <= blame.turn for each in stretches)
    if blame.kind is MistakeKind.UNFINISHED and stretches[-1].is_algorithm:
        count = len(stretches)
    right = memo_made(stretches[:count], targets)
    later = [replace(it, judged=Judged.LATER) for it in memo_made(stretches[count:], targets)]
    effects, goal = [each.effect for each in stretches[:count]], blame.before.goal
    if blame.meant:
        due = [*_items(blame.meant, targets), *_due([*effects, blame.meant], goal, targets)]
    else:
        due = list(_due(effects, goal, targets))
    state = goal * _as_traced(effects, targets)
    solved = [_row(kind) for kind in targets.kinds if not kind.moved_by(state)]
    made, meant = next(iter(later), None), next(iter(due), None)

    if blame.kind in (MistakeKind.UNFINISHED, MistakeKind.MISSING):
        rest = [*_marked(due[:1], Judged.LEFT_OUT), *(later or due[1:])]
    elif blame.kind is not MistakeKind.TURN:
        rest = _marked(later, Judged.WRONG)
        meant = next((it for it in due if it.pieces == later[0].pieces), None)
        if meant and meant.letters in (UNKNOWN, later[0].letters) and not blame.meant:
            meant = None
    elif blame.meant or _is_plainly_next(due, right):
        rest = _marked(later if blame.mended and blame.meant else due, Judged.WRONG)
    else:
        pieces = right[-1].pieces if right else _row(targets.kinds[0])
        rest, meant = [MemoItem(pieces, "?", judged=Judged.WRONG), *due], None
    return FailedMemo((*right, *rest), made, meant, solved)


def _marked(items: Sequence[MemoItem], judged: Judged) -> list[MemoItem]:
    return [*(replace(first, judged=judged) for first in items[:1]), *items[1:]]


def _is_plainly_next(due: Sequence[MemoItem], right: Sequence[MemoItem]) -> bool:
    """With a flip left, nothing says whether some turns were for that or for the corners."""
    rows = [item.pieces for item in due]
    return bool(due) and not (right and right[-1].pieces in set(rows) - {rows[0]})


def _items(effect: Permutation, targets: Targets) -> Iterator[MemoItem]:
    """One for an algorithm or, where that is the method, one for each of its targets."""
    aim, kind, letter_of = targets.aim(effect), targets.kind(effect), targets.options.letter_of
    row = _row(EDGES if kind in (Kind.EDGES, Kind.FLIP) else CORNERS)
    if aim and targets.is_one_by_one(aim.kind):
        yield from (MemoItem(row, letter_of(target)) for target in aim.targets)
    elif targets.is_between_kinds(effect):
        yield MemoItem(_row(targets.kinds[0]), "", _PARITY)
    else:
        stickers, letters = targets.case_and_letters(effect)
        edges, buffer = targets.options.swapped_edges, targets.buffer(CORNERS)
        is_usual_swap = kind is Kind.PARITY and edges and effect(edges[0]) == edges[1]
        if is_usual_swap and effect(buffer) != buffer:
            letters = letter_of(effect(buffer))
        name = "" if kind in (Kind.EDGES, Kind.CORNERS) else kind.title()
        case = Case.named(stickers)
        key = case.key if case and case.effect == effect else None
        yield MemoItem(row, letters, name, case=key)


def _as_traced(effects: Sequence[Permutation], targets: Targets) -> Permutation:
    """The cube after these, without the side effects that a memo takes no notice of."""
    state = targets.start
    if targets.swaps_edges_first and targets.options.swapped_edges:
        state *= SIDE_SWAP
    for effect in effects:
        if aim := targets.aim(effect):
            state *= memo.effect_of(*aim)
        elif not targets.is_between_kinds(effect):
            state *= effect
    return state


def _due(effects: Sequence[Permutation], goal: Permutation, targets: Targets) -> Iterator[MemoItem]:
    """After these: each kind as far as its next cycle break, parity, and turned pieces."""
    if any(targets.kind(effect) is Kind.PARITY for effect in effects):
        owes_parity, goal = False, IDENTITY
    else:
        owes_parity = targets.has_parity
    state, (first, second) = goal * _as_traced(effects, targets), targets.kinds
    has_gone_on = any(aim.kind == second for aim in filter(None, map(targets.aim, effects)))
    swaps = {} if goal == IDENTITY else {EDGES: goal}
    for kind in targets.kinds:
        items, swap = _forced(state, kind, targets)
        left = memo.displaced(state, kind)
        if owes_parity and kind == first and has_gone_on and len(left) == 2:
            # They were left for parity, even if neither is the buffer.
            items, swap = [], swap or memo.swap(min(left)[0], state(min(left)[0]))
        yield from items
        if swap:
            swaps[kind] = swap
        if targets.is_one_by_one(kind):
            yield from (replace(item, case=None) for item in _turned(state, kind, targets))
        is_between = kind == first and all(map(targets.is_one_by_one, targets.kinds))
        if owes_parity and is_between and not targets.options.swapped_edges:
            yield MemoItem(_row(kind), "", _PARITY)
    if CORNERS in swaps and not targets.is_one_by_one(CORNERS):
        unknown = [MemoItem(_row(CORNERS), "", _PARITY)]
        yield from _items(swaps[EDGES] * swaps[CORNERS], targets) if EDGES in swaps else unknown
    for kind in filterfalse(targets.is_one_by_one, targets.kinds):
        yield from _turned(state, kind, targets)


def _turned(state: Permutation, kind: PieceKind, targets: Targets) -> Iterator[MemoItem]:
    for sticker in memo.turned(state, targets.buffer(kind)):
        yield from _items(memo.turning_back(sticker, targets.buffer(kind)), targets)


def _forced(
    state: Permutation, kind: PieceKind, targets: Targets
) -> tuple[list[MemoItem], Permutation | None]:
    """The targets up to the next cycle break, and the swap for an odd one that is the last."""
    buffer, letter_of, waiting = targets.buffer(kind), targets.options.letter_of, []
    items: list[MemoItem] = []
    while (target := memo.forced_target(state, buffer)) is not None:
        state *= memo.swap(buffer, target)
        waiting.append(target)
        if targets.is_one_by_one(kind):
            items.append(MemoItem(_row(kind), letter_of(waiting.pop())))
        elif len(waiting) == 2:
            items += _items(memo.effect_of(buffer, waiting), targets)
            waiting = []
    if memo.displaced(state, kind):
        return [*items, MemoItem(_row(kind), "".join(map(letter_of, waiting)) + UNKNOWN)], None
    return items, memo.swap(buffer, waiting[0]) if waiting else None


def _row(kind: PieceKind) -> str:
    return f"{kind.name}s"
