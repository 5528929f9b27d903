"""Tells a solve by commutators back to its solver: their own memo, and its first mistake.

A sentence says what the cube shows, and never what the person thought.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from smartcube.algs import memo
from smartcube.algs.case import Case
from smartcube.analysis.cuts import Stretch, is_cycle
from smartcube.analysis.mistakes import Blame
from smartcube.analysis.result import Judged, MemoItem, Mistake, MistakeKind
from smartcube.analysis.soundness import Place
from smartcube.analysis.targets import Targets
from smartcube.analysis.trace import Trace
from smartcube.cube import Permutation
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from smartcube.cube.words import counted_pieces, listed
from smartcube.solver.plan import Kind

_UNKNOWN = "…"
"""Stands for the rest of a kind, from a cycle break that the solver never got to."""
_FIDGET = 2
"""So few turns at the end are not yet an algorithm begun."""
_SENTENCES = {
    MistakeKind.TURN: "your turns for {meant} make no algorithm.",
    MistakeKind.INVERSE: "you made {made}, the inverse of {meant}.",
    MistakeKind.ORDER: "you made {made} too early: {meant} was due first.",
    MistakeKind.MISSING: "you left out {meant}, before {made}.",
    MistakeKind.TARGET: "you made {made} where {meant} was due.",
    MistakeKind.UNFINISHED: "you stopped {when} {meant}.",
}
_NOUNS = {Kind.EDGES: "edge", Kind.CORNERS: "corner"}


def memo_made(stretches: Sequence[Stretch], targets: Targets) -> tuple[MemoItem, ...]:
    """Of a success."""
    return tuple(_items_of(stretches, Judged.RIGHT, targets))


def debrief(
    trace: Trace, stretches: Sequence[Stretch], targets: Targets, blame: Blame
) -> tuple[Mistake, tuple[MemoItem, ...]]:
    """Only a solve from fixed buffers has a memo."""
    step = next(at for at, each in enumerate(stretches) if each.end > blame.turn)
    stretch, is_unfinished = stretches[step], blame.kind is MistakeKind.UNFINISHED
    if targets.has_fixed_buffers:
        items, made, meant = _own_memo(stretches, step, targets, blame)
        names = _name(made), _name(meant)
        case, letters = (meant.case, _letters(meant)) if meant else (None, "")
    else:
        items, names = (), (_called(stretch.effect, targets), _called(blame.meant, targets))
        case, letters = targets.case_and_letters(blame.meant) if blame.meant else (None, "")
    has_begun = not stretch.is_algorithm and stretch.end - stretch.begin > _FIDGET
    when = "in the middle of" if has_begun else "before"
    told = _slip_told(blame.slip, names[1]) if blame.slip else _told(blame, *names, when)
    if is_unfinished and not names[1]:
        told = f"you stopped with {counted_pieces(blame.place.state) or 'nothing'} unsolved."
    told = f"A guess: {told}" if blame.unsure else told[0].upper() + told[1:]
    note = f"{_certain(items, targets, blame)} {told}".strip()
    state = trace.cube(-1 if is_unfinished else blame.turn).facelets
    named = case, letters, names[1] if case and items else ""
    return Mistake(blame.turn, blame.kind, note, blame.unsure, state, step, *named), items


def _own_memo(
    stretches: Sequence[Stretch], step: int, targets: Targets, blame: Blame
) -> tuple[tuple[MemoItem, ...], MemoItem | None, MemoItem | None]:
    """With what was made and what was meant, where it first went wrong."""
    kind, place = blame.kind, blame.place
    step += kind is MistakeKind.UNFINISHED and stretches[step].is_algorithm
    if blame.mended:
        stretches = blame.mended
        step = sum(each.end <= blame.turn for each in stretches)
    right = list(_items_of(stretches[:step], Judged.RIGHT, targets))
    made = list(_items_of(stretches, Judged.LATER, targets))[len(right) :]
    due = list(_still_due(place, right, targets))
    if blame.meant:
        after = Place(place.state * blame.meant, place.goal)
        due = list(_items(blame.meant, targets))
        due += _still_due(after, right + due, targets)
    if kind is MistakeKind.TURN:
        row = right[-1].pieces if right else _row(targets.kinds[0])
        # With a flip left, nothing says whether the turns were for that or for the corners.
        may_be_flip = due and due[0].pieces != row and any(it.pieces == row for it in due)
        if not blame.meant and (may_be_flip or not due):
            return (*right, MemoItem(row, "?", Judged.WRONG), *due), None, None
        later = made[1:] if blame.mended else due[1:]
        return (*right, replace(due[0], judged=Judged.WRONG), *later), None, due[0]
    if kind in (MistakeKind.UNFINISHED, MistakeKind.MISSING):
        left_out = [replace(item, judged=Judged.LEFT_OUT) for item in due[:1]]
        items = (*right, *left_out, *(made or due[1:]))
    else:
        items = (*right, replace(made[0], judged=Judged.WRONG), *made[1:])
        due = [item for item in due if item.pieces == made[0].pieces][:1]
        due = [item for item in due if item.title != _UNKNOWN and item.title != made[0].title]
    return items, next(iter(made), None), next(iter(due), None)


def _items_of(stretches: Sequence[Stretch], judged: Judged, targets: Targets) -> Iterator[MemoItem]:
    for stretch in stretches:
        for item in _items(stretch.effect, targets) if stretch.is_algorithm else ():
            yield replace(item, judged=judged, end=stretch.end)


def _items(effect: Permutation, targets: Targets) -> Iterator[MemoItem]:
    """One for an algorithm or, where that is the method, one for each of its targets."""
    aim, kind = targets.aim(effect), targets.kind(effect)
    pieces = EDGES if kind in (Kind.EDGES, Kind.FLIP) else CORNERS
    if aim and targets.is_one_by_one(aim.kind):
        yield from (_item(pieces, targets.options.letter_of(at)) for at in aim.targets)
    elif targets.is_between_kinds(effect):
        yield _item(targets.kinds[0], "Parity")
    else:
        case = Case.named(targets.case_and_letters(effect)[0])
        yield _item(pieces, targets.title(effect), case if case and case.effect == effect else None)


def _still_due(place: Place, made: Sequence[MemoItem], targets: Targets) -> Iterator[MemoItem]:
    """Each kind as far as its next cycle break, and then the pieces that are turned in place."""
    begun = {item.pieces for item in made if not item.title.startswith("Parity")}
    first, second = targets.kinds
    states = dict.fromkeys(targets.kinds, place.as_memorised)
    if _row(second) not in begun:  # Swaps of the first kind may have moved two of the second.
        states[second] = place.goal * targets.start
    for kind, state in states.items():
        # Two pieces may be left swapped for the other kind, or for parity, to put right.
        is_over = _row(second) in begun or state(targets.buffer(kind)) == targets.buffer(kind)
        waits = kind == first and (kind == EDGES or targets.is_one_by_one(kind))
        if not (waits and is_over and len(memo.displaced(state, kind)) <= 2):
            yield from _cycles_due(state, kind, place, targets)
    for kind, state in states.items():
        for sticker in memo.turned(state, targets.buffer(kind)):
            if targets.is_one_by_one(kind):  # Which of its stickers comes first is a free choice.
                name = "Flip" if kind == EDGES else "Twist"
                yield _item(kind, f"{name} {targets.options.letter_of(sticker)}")
            else:
                yield from _items(memo.turning_back(sticker, targets.buffer(kind)), targets)


def _cycles_due(
    state: Permutation, kind: PieceKind, place: Place, targets: Targets
) -> Iterator[MemoItem]:
    buffer, forced, letter_of = targets.buffer(kind), [], targets.options.letter_of
    while (target := memo.forced_target(state, buffer)) is not None:
        forced.append(target)
        state *= memo.swap(buffer, target)
    if targets.is_one_by_one(kind):
        yield from (_item(kind, letter_of(target)) for target in forced)
        forced = []
    while len(forced) > 1:
        yield from _items(memo.effect_of(buffer, (forced.pop(0), forced.pop(0))), targets)
    if memo.displaced(state, kind):
        yield _item(kind, "".join(map(letter_of, forced)) + _UNKNOWN)
    elif forced and kind == CORNERS:  # An odd edge is solved with this corner.
        edges = sorted(memo.displaced(place.state, EDGES))
        if len(edges) == 2:
            swap = memo.swap(edges[0][0], place.state(edges[0][0]))
            yield from _items(swap * memo.swap(buffer, forced[0]), targets)
        else:
            yield _item(kind, f"Parity {letter_of(forced[0])}")


def _item(kind: PieceKind, title: str, case: Case | None = None) -> MemoItem:
    return MemoItem(_row(kind), title, Judged.LATER, case.key if case else None)


def _row(kind: PieceKind) -> str:
    return f"{kind.name}s"


def _name(item: MemoItem | None) -> str:
    if item is None:
        return ""
    return item.title.removesuffix(_UNKNOWN) or f"the next cycle of {item.pieces}"


def _letters(item: MemoItem) -> str:
    return item.title.removesuffix(_UNKNOWN).rpartition(" ")[2]


def _called(effect: Permutation | None, targets: Targets) -> str:
    """For a solver who has no letters, such as `the edge cycle BO (UF UR RD)`."""
    if effect is None:
        return ""
    kind, (case, letters) = targets.kind(effect), targets.case_and_letters(effect)
    noun = "commutator of pairs" if kind is Kind.PAIRS else kind.value
    if kind in _NOUNS:
        noun = f"{_NOUNS[kind]} {'cycle' if is_cycle(effect) else 'swap'}"
    return " ".join(filter(None, ("the", noun, letters, f"({case})")))


def _certain(items: Sequence[MemoItem], targets: Targets, blame: Blame) -> str:
    """What was right, as far as that is worth saying."""
    first, second = targets.kinds
    state, all_right = blame.place.as_memorised, []
    for kind in targets.kinds:
        is_solved = not kind.moved_by(state)
        if kind == first and targets.is_one_by_one(second):  # Each of those swaps two of these.
            is_solved |= len(kind.moved_by(state)) == len(memo.displaced(state, kind)) == 2
        judged = {item.judged for item in items if item.pieces == _row(kind)}
        if is_solved and judged == {Judged.RIGHT}:
            all_right.append(_row(kind))
    if all_right:
        return f"The {listed(all_right)} were right."
    has_begun = any(item.judged is Judged.RIGHT for item in items) or not targets.has_fixed_buffers
    is_stop = blame.kind is MistakeKind.UNFINISHED and not blame.unsure
    return "Right so far." if is_stop and has_begun else ""


def _told(blame: Blame, made: str, meant: str, when: str) -> str:
    if meant:
        return _SENTENCES[blame.kind].format(made=made, meant=meant, when=when)
    if blame.kind is MistakeKind.TURN:
        return "your next turns make no algorithm."
    return f"you made {made}, which does not follow."


def _slip_told(slip: tuple[str, str], meant: str) -> str:
    (made, due), where = slip, f", in {meant}" if meant else ""
    if made and due:
        return f"you turned {made} in place of {due}{where}."
    if made:
        return f"you turned one {made} too many{where}."
    if due:
        return f"you left out the turn {due}{where}."
    return f"you held the cube another way from some turn on{where}."
