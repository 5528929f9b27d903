"""Finds the commutator that is hidden in a plain list of moves."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import groupby, islice

from smartcube.cube import Alg, Commutator, Conjugate, Frame, Move, Permutation
from smartcube.cube.alg import Moves, cancel, motion, sequence, undo
from smartcube.cube.frame import HOME
from smartcube.cube.geometry import FACES

MAX_MOVES = 30
"""The search is cubic in the length, and no one learns a commutator of half this many moves."""
_BEAM = 400
_MOST_READINGS = 6


def bracket_form(alg: Alg) -> Alg | None:
    """The plainest [setup: [A, B]] that expands and cancels to the algorithm's own moves.

    Failing that, one with slices that a smart cube would report as those moves.
    """
    moves = alg.moves
    if not 0 < len(moves) <= MAX_MOVES:
        return None
    readings = islice(filter(_is_balanced, _readings(moves)), _MOST_READINGS)
    return next(filter(None, map(_plainest, readings)), None)


def _readings(moves: Moves) -> Iterator[Moves]:
    """The moves, and then the shortest with slices that would be felt as them and end held alike.

    A cube feels only its faces, and names them by centre: M' U2 M U2 arrives as R' L F2 R L' U2.
    """
    yield moves
    runs = [tuple(run) for _, run in groupby(moves, lambda move: move.axis)]
    if len(runs) == len(moves) or any(move.letter not in FACES for move in moves):
        return
    best: list[tuple[Moves, Frame]] = [((), HOME)]
    for run in runs:
        longer = [
            (made + more, after) for made, held in best for more, after in _as_made(run, held)
        ]
        best = sorted(longer, key=lambda reading: len(reading[0]))[:_BEAM]
    yield from (made for made, held in best if held == HOME)


@cache
def _as_made(run: Moves, frame: Frame) -> list[tuple[Moves, Frame]]:
    """Face turns on one axis: as they stand, and with each turn of the slice between them."""
    ways = [(tuple(map(frame.shown, run)), frame)]
    for amount in (1, 2, 3):
        middle = Move("MES"[frame.shown(run[0]).axis], amount)
        faces = cancel(run + undo(frame.sensed(middle)))
        ways.append(((*map(frame.shown, faces), middle), frame.after(middle)))
    return ways


def _is_balanced(moves: Moves) -> bool:
    """A commutator undoes each of its turns."""
    totals: Counter[str] = Counter()
    for move in moves:
        totals[move.letter] += move.amount
    return not any(total % 4 for total in totals.values())


def _plainest(moves: Moves) -> Alg | None:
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
