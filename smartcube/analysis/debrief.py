"""Tells the first mistake of a solve by commutators to its solver.

A sentence says what the cube shows, and never what the person thought.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from smartcube.analysis.cuts import Stretch, is_cycle
from smartcube.analysis.mistakes import Blame
from smartcube.analysis.own_memo import UNKNOWN, FailedMemo, failed_memo
from smartcube.analysis.result import Judged, MemoItem, Mistake, MistakeKind
from smartcube.analysis.targets import Targets
from smartcube.analysis.trace import Trace
from smartcube.cube import Permutation
from smartcube.cube.words import counted_pieces, listed
from smartcube.solver.plan import Kind

_FIDGET = 2
"""So few turns at the end are not yet an algorithm begun."""
_SENTENCES = {
    MistakeKind.TURN: "your turns for {meant} make no algorithm.",
    MistakeKind.INVERSE: "you made {made}, the inverse of {meant}.",
    MistakeKind.ORDER: "you made {made} too early: {meant} was due first.",
    MistakeKind.MISSING: "you left out {meant}, before {made}.",
    MistakeKind.TARGET: "you made {made} where {meant} was due.",
}
_NOUNS = {Kind.EDGES: "edge", Kind.CORNERS: "corner"}


def debrief(
    trace: Trace, stretches: Sequence[Stretch], targets: Targets, blame: Blame, step: int
) -> tuple[Mistake, tuple[MemoItem, ...]]:
    """Only a solve from fixed buffers has a memo. The blame is in this `step` of those shown."""
    stretch = next(each for each in stretches if each.end > blame.turn)
    state = trace.cube(-1 if blame.kind is MistakeKind.UNFINISHED else blame.turn).facelets
    mistake = Mistake(blame.turn, blame.kind, "", blame.unsure, state, step)
    if not targets.has_fixed_buffers:
        made, meant = _called(stretch.effect, targets), _called(blame.meant, targets)
        case, letters = targets.case_and_letters(blame.meant) if blame.meant else (None, "")
        note = _note(blame, stretch, made, meant)
        return replace(mistake, note=note, case=case, letters=letters), ()
    own = failed_memo(stretches, targets, blame)
    is_all = bool(own.meant and own.meant.name) and own.items[-1].judged is Judged.LEFT_OUT
    note = _note(blame, stretch, _name(own.made), _name(own.meant), is_all)
    mistake = replace(mistake, note=f"{_certain(own, blame)} {note}".strip())
    if due := own.meant:
        letters, title = due.letters.removesuffix(UNKNOWN), due.title if due.case else ""
        mistake = replace(mistake, case=due.case, letters=letters, title=title)
    return mistake, own.items


def _certain(own: FailedMemo, blame: Blame) -> str:
    """What was right, as far as that is worth saying."""
    right = {item.pieces for item in own.items if item.judged is Judged.RIGHT}
    others = {item.pieces for item in own.items if item.judged is not Judged.RIGHT}
    if whole := [pieces for pieces in own.solved if pieces in right - others]:
        return f"The {listed(whole)} were right."
    is_sure_stop = blame.kind is MistakeKind.UNFINISHED and not blame.unsure
    return "Right so far." if right and is_sure_stop else ""


def _note(blame: Blame, stretch: Stretch, made: str, meant: str, is_all: bool = False) -> str:
    """`is_all` says that a twist, a flip or parity was all that was still due."""
    if blame.slip:
        told = _slip_told(blame.slip, meant)
    elif blame.kind is MistakeKind.UNFINISHED:
        told = _stop_told(blame, stretch, meant, is_all)
    elif meant:
        told = _SENTENCES[blame.kind].format(made=made, meant=meant)
    elif blame.kind is MistakeKind.TURN:
        told = "your next turns make no algorithm."
    else:
        told = f"you made {made}, which does not follow."
    return f"A guess: {told}" if blame.unsure else told[0].upper() + told[1:]


def _name(item: MemoItem | None) -> str:
    if item is None:
        return ""
    return item.title.removesuffix(UNKNOWN) or f"the next cycle of {item.pieces}"


def _called(effect: Permutation | None, targets: Targets) -> str:
    """For a solver who has no letters, such as `the edge cycle BO (UF UR RD)`."""
    if effect is None:
        return ""
    kind, (case, letters) = targets.kind(effect), targets.case_and_letters(effect)
    noun = "commutator of pairs" if kind is Kind.PAIRS else kind.value
    if kind in _NOUNS:
        noun = f"{_NOUNS[kind]} {'cycle' if is_cycle(effect) else 'swap'}"
    return " ".join(filter(None, ("the", noun, letters, f"({case})")))


def _stop_told(blame: Blame, last: Stretch, meant: str, is_all: bool) -> str:
    if not meant:
        left = counted_pieces(blame.before.state)
        return (
            f"you stopped with {left} unsolved." if left else "you turned on after it was solved."
        )
    if not last.is_algorithm and last.end - last.begin > _FIDGET:
        return f"you broke off where {meant} was due."
    return f"you left out {meant}." if is_all else f"you stopped before {meant}."


def _slip_told(slip: tuple[str, str], meant: str) -> str:
    (made, due), where = slip, f", in {meant}" if meant else ""
    if made and due:
        return f"you turned {made} in place of {due}{where}."
    if made:
        return f"you turned one {made} too many{where}."
    if due:
        return f"you left out the turn {due}{where}."
    return f"you held the cube another way from some turn on{where}."
