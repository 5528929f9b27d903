"""Mistakes in words. A sentence says what the cube shows, and never what the person thought."""

from smartcube.analysis.cuts import Turns, is_cycle
from smartcube.analysis.moves import join
from smartcube.analysis.result import MistakeKind
from smartcube.analysis.slips import Slip
from smartcube.analysis.trace import Trace
from smartcube.analysis.tracing import Tracing
from smartcube.analysis.writing import ANY_GRIP, GRIPS, write
from smartcube.cube import Frame, Permutation, parse
from smartcube.cube.frame import FRAMES, HOME
from smartcube.cube.words import counted_pieces

_WRONG_STEP = {
    MistakeKind.TURN: "these turns make no algorithm, where {meant} was due.",
    MistakeKind.INVERSE: "{made} was made, the inverse of {meant}.",
    MistakeKind.ORDER: "{made} was made too early: {meant} was due first.",
    MistakeKind.MISSING: "{meant} was left out, before {made}.",
    MistakeKind.TARGET: "{made} was made, where {meant} was due.",
}
_NOUNS = {"edges": "edge", "corners": "corner"}


def wrong_step(
    kind: MistakeKind, made: Permutation, meant: Permutation | None, tracing: Tracing
) -> str:
    if meant is None and kind == MistakeKind.TURN:
        return "These turns make no algorithm."
    if meant is None:
        return _capital(f"{_called(made, tracing)} does not follow from the cube as it was.")
    names = {"made": _called(made, tracing), "meant": _called(meant, tracing)}
    return _capital(_WRONG_STEP[kind].format(**names))


def slip(trace: Trace, begin: int, slip: Slip, meant: Permutation | None, tracing: Tracing) -> str:
    """Names the move as the person held the cube, part of the way from `begin`."""
    home = GRIPS[HOME]
    before = tuple(move.name for move in trace.joined(begin, slip.at))
    frame = FRAMES[write(before, home, (home,), ANY_GRIP).grip]
    made, due = _move(slip.made, frame), _move(slip.meant, frame)
    where = f" in {_called(meant, tracing)}" if meant else ""
    if made and due:
        return f"{made} was made in place of {due}{where}."
    if made:
        return f"{made} was one move too many{where}."
    if due:
        return f"{due} was left out{where}."
    return f"The cube was held another way from some turn{where} on."


def left_over(undone: Permutation, tracing: Tracing) -> str:
    return _capital(f"{_called(undone, tracing)} was left undone.")


def stopped(state: Permutation, after_algorithm: bool) -> str:
    left = f"{counted_pieces(state) or 'nothing'} unsolved"
    if after_algorithm:
        return f"Every algorithm was right, but the attempt stops with {left}."
    return f"The attempt stops in the middle of an algorithm, with {left} before it."


def _called(effect: Permutation, tracing: Tracing) -> str:
    """Such as `the edge cycle BO (UF UR RD)`."""
    name = tracing.name(effect)
    noun = f"{_NOUNS[name]} {'cycle' if is_cycle(effect) else 'swap'}" if name in _NOUNS else name
    words = ("the", noun, tracing.letters(effect), f"({tracing.case(effect)})")
    return " ".join(filter(None, words))


def _move(turns: Turns, frame: Frame) -> str:
    moves = parse(" ".join(move.name for move in join(turns))).expand()
    return " ".join(str(frame.shown(move)) for move in moves)


def _capital(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]
