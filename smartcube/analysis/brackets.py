"""Finds the commutator that is hidden in a plain list of moves.

Moves on one axis commute, so each run of them is taken as one *block*: how far each of the three
layers turns. Setups then peel off the two ends, and what is left, read round in a ring from some
place, is A B A' B'.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from smartcube.cube import Alg, Commutator, Conjugate, Move
from smartcube.cube.alg import sequence

_LETTERS = ("RLMrlx", "UDEudy", "FBSfbz")


class _Block(NamedTuple):
    axis: int
    amounts: tuple[int, ...]


_Blocks = list[_Block]


def bracket_form(moves: Iterable[Move]) -> Alg | None:
    """The plainest [setup: [A, B]] that expands and cancels to these moves."""
    forms = list(_forms(_reduced(map(_block, moves))))
    if not forms:
        return None
    # People learn a commutator by its interchange, so a short A or B counts most.
    shortest = min(len(part) for form in forms for part in form[1:])
    plainest = [form for form in forms if shortest in map(len, form[1:])]
    setup, a, b = min(plainest, key=lambda form: (len(form[0]), len(_moves(form[0]))))
    body = Commutator(sequence(_moves(a)), sequence(_moves(b)))
    return Conjugate(sequence(_moves(setup)), body) if setup else body


def _forms(blocks: _Blocks) -> Iterator[tuple[_Blocks, _Blocks, _Blocks]]:
    outer: _Blocks = []
    while len(blocks) > 2 and blocks[0].axis == blocks[-1].axis:
        outer += _undone(blocks[-1:])
        blocks = _reduced([blocks[-1], *blocks[:-1]])
    half, odd = divmod(len(blocks), 2)
    for shift in range(0 if odd else len(blocks)):
        ring = blocks[shift:] + blocks[:shift]
        b_then_a = _undone(ring[half:])
        for length in range(1, half):
            a, b = ring[:length], ring[length:half]
            if b + a == b_then_a:
                for way_round in (blocks[:shift], _undone(blocks[shift:])):
                    yield _reduced(outer + way_round), a, b


def _reduced(blocks: Iterable[_Block]) -> _Blocks:
    kept: _Blocks = []
    for block in blocks:
        merged = _sum(kept.pop(), block) if kept and kept[-1].axis == block.axis else block
        if any(merged.amounts):
            kept.append(merged)
    return kept


def _undone(blocks: _Blocks) -> _Blocks:
    return [_inverse(block) for block in reversed(blocks)]


@cache
def _inverse(block: _Block) -> _Block:
    return _Block(block.axis, tuple(-amount % 4 for amount in block.amounts))


def _sum(one: _Block, other: _Block) -> _Block:
    pairs = zip(one.amounts, other.amounts, strict=True)
    return _Block(one.axis, tuple((a + b) % 4 for a, b in pairs))


@cache
def _block(move: Move) -> _Block:
    amounts = [move.amount if depth in move.depths else 0 for depth in (1, 2, 3)]
    if move.face in "RUF":
        return _Block(move.axis, tuple(amounts))
    return _inverse(_Block(move.axis, tuple(reversed(amounts))))


def _moves(blocks: _Blocks) -> list[Move]:
    return [move for block in blocks for move in _spellings(block.axis)[block]]


@cache
def _spellings(axis: int) -> dict[_Block, list[Move]]:
    """The fewest moves for each block, with plain letters before wide ones."""
    spellings: dict[_Block, list[Move]] = {}
    for length in (1, 2, 3):
        for letters in combinations(_LETTERS[axis], length):
            for amounts in product((1, 2, 3), repeat=length):
                moves = list(map(Move, letters, amounts))
                for block in _reduced(map(_block, moves)):
                    spellings.setdefault(block, moves)
    return spellings
