"""Finds the commutator that is hidden in a plain list of moves.

Moves on one axis commute, so each run of them is taken as one *block*, and an algorithm is a word
of blocks, a byte for each. Setups peel off the two ends. What is left is a commutator only if,
read round in a ring from some place, it has one of the forms that Wicks found.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice

from smartcube.cube.alg import (
    FACE_TURNS,
    Alg,
    Commutator,
    Conjugate,
    Move,
    Moves,
    Turns,
    cancel,
    motion,
    sequence,
)
from smartcube.cube.pieces import CORNERS, EDGES, pieces_moved
from smartcube.cube.reconstruct import likely_readings
from smartcube.cube.reported import runs_of, simplest_runs

MAX_MOVES = 64
"""No one learns a commutator of half this many moves."""
_LIKELY_READINGS, _MOST_READINGS = 20, 400
_PIECES_OF_PAIRS = 6
"""Where so many move, parts that overlap in just two pieces show why."""
_RARE_WIDE_TURNS = "udfb"
"""These are not read into face turns that have as short a form without them."""

_MOTIONS, _MOVES = zip(*simplest_runs().items(), strict=True)
_BLOCKS = {each: block for block, each in enumerate(_MOTIONS)}
"""Block 0 does nothing."""
_AXES = [moves[0].axis if moves else None for moves in _MOVES]
_INVERSES = bytes(_BLOCKS[each.inverse()] for each in _MOTIONS).ljust(256)
_LENGTHS = bytes(map(len, _MOVES)).ljust(256)

_Form = tuple[bytes, bytes, bytes]
"""The setup, A and B."""


def bracket_form(alg: Alg) -> Alg | None:
    """The plainest [setup: [A, B]] that expands and cancels to the algorithm's own moves.

    Failing that, where opposite faces may be a slice, one that a cube would report as these moves.
    """
    moves = alg.moves
    if len(moves) > MAX_MOVES:
        return None
    runs = runs_of(moves)
    form = _plainest(runs)
    if form is None and len(runs) < len(moves) and set(moves) <= set(FACE_TURNS):
        return bracket_form_of_turns(moves, _MOST_READINGS)
    return form


@lru_cache(maxsize=1024)  # People repeat their algorithms.
def bracket_form_of_turns(turns: Turns, readings: int = _LIKELY_READINGS) -> Alg | None:
    """The bracket form of the likeliest moves that have one, and that are felt as these turns.

    Moves that a cube cannot tell apart therefore get the same form.
    """
    is_odd = sum(turn.amount for turn in turns) % 2
    if is_odd or len(turns) > 2 * MAX_MOVES:
        return None
    forms = map(_plainest, islice(likely_readings(turns), readings))
    form = next(filter(None, forms), None)
    if form and any(move.letter in _RARE_WIDE_TURNS for move in form.moves):
        plain = _plainest(runs_of(cancel(turns)))
        return plain if plain and len(plain.moves) <= len(form.moves) else form
    return form


def _plainest(runs: Iterable[Moves]) -> Alg | None:
    word = _reduced(bytes(map(_block, runs)))
    is_balanced = not _reduced(bytes(sorted(word)))  # A commutator undoes each of its turns.
    if not is_balanced or not (forms := list(_forms(word))):
        return None
    moves = _moves(word)
    if pieces_moved(motion(moves)) == _PIECES_OF_PAIRS:
        forms = [each for form in forms for each in _padded(form) if _overlap(each) == 2] or forms
    setup, a, b = map(_moves, min(forms, key=lambda form: _awkwardness(form, moves)))
    body = Commutator(sequence(a), sequence(b))
    return Conjugate(sequence(setup), body) if setup else body


def _padded(form: _Form) -> Iterator[_Form]:
    """A part may end with a further turn of the other's layer, which cancels but overlaps less."""
    setup, a, b = form
    yield form
    for amount in (1, 2, 3):
        if _length(b) == 1:
            yield setup, a + bytes([_block((Move(_moves(b)[0].letter, amount),))]), b
        if _length(a) == 1:
            yield setup, a, b + bytes([_block((Move(_moves(a)[0].letter, amount),))])


def _overlap(form: _Form) -> int:
    """How many pieces both parts move."""
    a, b = (motion(_moves(part)) for part in form[1:])
    return sum(len({*kind.moved_by(a)} & {*kind.moved_by(b)}) for kind in (CORNERS, EDGES))


def _awkwardness(form: _Form, moves: Moves) -> tuple[int, int, bool, int]:
    """Of equally short forms, the one is taken whose setup is made as written, but for its end."""
    *made, last = _moves(form[0]) or moves[:1]
    return (
        _length(b"".join(form)),
        -_length(form[0]),
        tuple(made) != moves[: len(made)],
        last.amount,
    )


def _forms(word: bytes) -> Iterator[_Form]:
    """Those with the shortest A or B, since people learn a commutator by its interchange."""
    outer = b""
    while len(word) > 2 and _AXES[word[0]] == _AXES[word[-1]]:
        outer += _undone(word[-1:])
        word = _reduced(word[-1:] + word[:-1])
    rings = [word[shift:] + word[:shift] for shift in range(len(word))]
    found = list(_parts(rings, _interchanges)) or list(_parts(rings, _wicks_parts))
    shortest = min((_length(part) for _, *parts in found for part in parts), default=0)
    for shift, a, b in found:
        if shortest in (_length(a), _length(b)):
            for way_round in (word[:shift], _undone(word[shift:])):
                yield _reduced(outer + way_round), a, b


def _parts(
    rings: list[bytes], guesses: Callable[[bytes], Iterator[tuple[bytes, bytes]]]
) -> Iterator[tuple[int, bytes, bytes]]:
    for shift, ring in enumerate(rings):
        for a, b in guesses(ring):
            if _reduced(a + b + _undone(b + a)) == ring:
                yield shift, _reduced(a), _reduced(b)


def _interchanges(ring: bytes) -> Iterator[tuple[bytes, bytes]]:
    """A and B, if one is a single move. Nearly all that people learn are found so, and quickly."""
    half = len(ring) // 2
    for a, b in (ring[:1], ring[1:half]), (ring[: half - 1], ring[half - 1 : half]):
        if ring[half:] == _undone(b + a) and 1 in (_length(a), _length(b)):
            yield a, b


def _wicks_parts(ring: bytes) -> Iterator[tuple[bytes, bytes]]:
    """A and B, if the ring is X Y Z X' Y' Z' with or without blocks that merged at the joins."""
    half, odd = divmod(len(ring), 2)
    # X p Y q Z p X' q Y' p Z' q, in which each p is one block or each is none, and so for q.
    for p, q in ((1, 0), (0, 1)) if odd else ((0, 0), (1, 1)):
        size = (len(ring) - 3 * p - 3 * q) // 2
        first, second = ring[: size + 2 * p + q], ring[size + 2 * p + q :]
        for x in range(size + 1):
            if second.startswith(back := _undone(first[:x])):
                for y in range(size - x + 1):
                    y_end = x + p + y
                    if second.startswith(_undone(first[x + p : y_end]), x + q):
                        a = first[:y_end] + _undone(second[x : x + q])
                        yield a, _undone(ring[len(ring) - q :]) + first[y_end + q :] + back
    # X p Y p X' p Y' p
    for x in () if odd else range(1, half - 2):
        if ring.startswith(_undone(ring[:x]), half):
            b = _undone(ring[-1:]) + ring[x + 1 : half - 1] + _undone(ring[half + x : half + x + 1])
            yield ring[: x + 1] + ring[-1:], b


@lru_cache(maxsize=1024)
def _reduced(word: bytes) -> bytes:
    kept = bytearray()
    for block in word:
        merged = _merged(kept.pop(), block) if kept and _AXES[kept[-1]] == _AXES[block] else block
        if merged:
            kept.append(merged)
    return bytes(kept)


@cache
def _merged(one: int, other: int) -> int:
    return _BLOCKS[_MOTIONS[one] * _MOTIONS[other]]


def _undone(word: bytes) -> bytes:
    return word[::-1].translate(_INVERSES)


@lru_cache(maxsize=1024)
def _block(run: Moves) -> int:
    return _BLOCKS[motion(run)]


def _length(word: bytes) -> int:
    return sum(word.translate(_LENGTHS))


def _moves(word: bytes) -> Moves:
    return tuple([move for block in word for move in _MOVES[block]])
