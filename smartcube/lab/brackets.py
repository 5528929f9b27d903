"""Finds the commutator that is hidden in a plain list of moves."""

from collections import Counter
from collections.abc import Iterator

from smartcube.cube import Alg, Commutator, Conjugate, Move, Permutation
from smartcube.cube.alg import cancel, motion, sequence, undo

MAX_MOVES = 30
"""The search is cubic in the length, and no one learns a commutator of half this many moves."""

Moves = tuple[Move, ...]


def bracket_form(alg: Alg) -> Alg | None:
    """The plainest [setup: [A, B]] that expands and cancels to the algorithm's own moves."""
    moves = alg.moves
    totals: Counter[str] = Counter()
    for move in moves:
        totals[move.letter] += move.amount
    if not 0 < len(moves) <= MAX_MOVES or any(total % 4 for total in totals.values()):
        return None
    if not (forms := list(_forms(moves))):
        return None
    # People learn a commutator by its interchange, so a short A or B counts most.
    setup, a, b = min(forms, key=lambda f: (min(map(len, f[1:])), sum(map(len, f)), -len(f[0])))
    body = Commutator(sequence(a), sequence(b))
    return Conjugate(sequence(setup), body) if setup else body


def _forms(moves: Moves) -> Iterator[tuple[Moves, Moves, Moves]]:
    """Peel off a setup, then an A. What is left must be B A' B', so it starts with B."""
    for setup, _ in [((), Permutation()), *_beginnings(moves)]:
        body = cancel(undo(setup) + moves + setup)
        if len(body) > len(moves) + 1:
            continue
        whole = motion(body)
        for a, by_a in _beginnings(body):
            rest, a_undone = cancel(undo(a) + body), by_a.inverse()
            by_rest = a_undone * whole
            for b, by_b in _beginnings(rest):
                # Comparing permutations is quick, and rules out nearly every B.
                if by_rest * by_b == by_b * a_undone and not cancel(rest + b + a + undo(b)):
                    yield setup, a, b


def _beginnings(moves: Moves) -> Iterator[tuple[Moves, Permutation]]:
    """The ways to begin the moves, up to half way. Turns merge, and parallel ones commute."""
    so_far = Permutation()
    for at, move in enumerate(moves[: len(moves) // 2 + 1]):
        parallel = [other for other in moves[at : at + 2] if other.axis == move.axis]
        for last in (Move(other.letter, amount) for other in parallel for amount in (1, 2, 3)):
            yield (*moves[:at], last), so_far * last.permutation
        so_far *= move.permutation
