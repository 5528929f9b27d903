"""What some moves cost a pair of hands.

The cost is a sum of named *terms*, each with a weight: `U, right thumb up` counts once for each U
that is made while the right wrist is a quarter turn from home. A term without a weight is free.
Moves and their inverse cost the same, if they leave the wrists as they found them.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cache
from itertools import accumulate, combinations, groupby, pairwise, product
from pathlib import Path
from typing import Literal

import msgspec

from smartcube.cube import parse
from smartcube.cube.alg import Alg, Move, motion, stm
from smartcube.cube.reported import simplest_runs

Beat = tuple[Move, ...]
"""Turns on one axis, which hands can make at once: `U D'`."""
Wrists = tuple[int, int]
"""How far the right and the left wrist are turned, in quarter turns the way that R goes."""
Weights = Mapping[str, float]
STORED = Path(__file__).with_name("stored")
"""The files that come with the program: a sheet for each of `Hands`, and the weights of `fast`."""
_THUMBS = ("in front", "up", "behind", "down")
# A newcomer regrips for every turn, so wrists do not matter. The back cannot be seen.
_EASY = {
    "any move": 1,
    "any half turn": 0.1,
    **dict.fromkeys("FLD", 0.1),
    **dict.fromkeys("MESrludf", 2),
    **dict.fromkeys("Bb", 4),
}
_AFTER_A_HALF_TURN = re.compile(r"(?<=[RLrl]2)")


class Hands(StrEnum):
    FEWEST = "fewest"
    """The fewest moves, however awkward."""
    EASY = "easy"
    """For newcomers: face turns only, and hardly ever the back."""
    FAST = "fast"
    """For finger tricks, wide turns included."""


class StoredWeights(msgspec.Struct):
    version: Literal[1]
    weights: dict[str, float]


def cost(moves: Sequence[Move], hands: Hands = Hands.FAST) -> float:
    """For `fewest` the length, and for `easy` nearly so. For `fast`, about 3 a move."""
    if hands == Hands.FEWEST:
        return stm(moves)
    return round(total(terms(beats_of(moves)), weights_for(hands)), 2)


@cache
def weights_for(hands: Hands) -> Weights:
    if hands != Hands.FAST:
        return _EASY
    return msgspec.json.decode((STORED / "weights.json").read_bytes(), type=StoredWeights).weights


def total(named: Iterable[str], weights: Weights) -> float:
    return sum(weights.get(term, 0) for term in named)


def terms(beats: Sequence[Beat]) -> Iterator[str]:
    """Each term, as often as it applies."""
    wrists = (0, 0)
    for beat in beats:
        yield from beat_terms(wrists, beat)
        wrists = wrists_after(wrists, beat)
    for before, after in pairwise([(), *beats, ()]):
        yield from neighbour_terms(before, after)
    yield from layer_terms({move.letter for beat in beats for move in beat})


def beat_terms(wrists: Wrists, beat: Beat) -> Iterator[str]:
    """What is turned, and where the wrists are. A flick is a move that is off the wrists' axis."""
    after = wrists_after(wrists, beat)
    sides = zip(("right", "left"), wrists, strict=True)
    thumbs = [f"{side} thumb {_THUMBS[wrist]}" for side, wrist in sides if wrist]
    for move in beat:
        names = [move.letter, str(move)] if move.amount == 2 else [move.letter]
        yield from ("any move", *names)
        if move.amount == 2:
            yield "any half turn"
        if move.letter in "Rr":
            yield _swing("right", wrists[0], after[0])
        elif move.letter in "Ll":
            yield _swing("left", wrists[1], after[1])
        elif move.axis:
            yield from (f"{name}, {thumb}" for name in ("any flick", *names) for thumb in thumbs)
            if all(wrists):
                yield "any flick, both wrists turned"
        elif wrists == after:
            yield from (f"{move.letter}, {thumb}" for thumb in thumbs)
    if len(beat) > 1:
        together = " with ".join(move.letter for move in beat)
        yield from ("two at once", together, f"{together}, {_ways(beat[0], beat[1])}")
        if thumbs and beat[0].axis:
            yield "two at once, a wrist turned"


def neighbour_terms(before: Beat, after: Beat) -> Iterator[str]:
    """Which moves follow each other. Before the first beat and after the last, there is none."""
    for a, b in product(before, after):
        yield " next to ".join(sorted((a.letter, b.letter)))
        yield min(f"{a} then {b}", f"{b.inverse()} then {a.inverse()}")
    if not before or not after:
        for move in before + after:
            yield f"{move.letter} first or last"
            if move.amount == 2:
                yield f"{move} first or last"
        if len(before + after) > 1:
            yield "two at once, first or last"


def layer_terms(letters: Collection[str]) -> Iterator[str]:
    """Which layers are turned at all."""
    for letter in letters:
        yield from ("any layer", f"uses {letter}")
    for a, b in combinations(sorted(letters), 2):
        yield f"uses {a} and {b}"


def wrists_after(wrists: Wrists, beat: Beat) -> Wrists:
    right = wrists[0] + sum(move.amount for move in beat if move.letter in "Rr")
    left = wrists[1] - sum(move.amount for move in beat if move.letter in "Ll")
    return right % 4, left % 4


def beats_of(moves: Iterable[Move]) -> list[Beat]:
    """Each run of moves on one axis, as a hand would make it: `M' R` is the one move `r`."""
    runs = (motion(run) for _, run in groupby(moves, lambda move: move.axis))
    return [beat for run in runs if (beat := simplest_runs()[run])]


def _swing(side: str, start: int, end: int) -> str:
    return f"{side} thumb between {_THUMBS[min(start, end)]} and {_THUMBS[max(start, end)]}"


def _ways(a: Move, b: Move) -> str:
    if 2 in (a.amount, b.amount):
        return "one a half turn"
    return "primed alike" if a.amount == b.amount else "one primed"


def directed(alg: Alg) -> Alg:
    """The same algorithm, with `R2` or `R2'` wherever that keeps the wrists nearer home."""
    first, *rest = _AFTER_A_HALF_TURN.split(str(alg))
    ways = product(*((text, f"'{text}") for text in rest))
    return min((parse(first + "".join(way)) for way in ways), key=_strain)


def _strain(alg: Alg) -> int:
    moves = alg.moves
    turns = ([m.turns if m.letter in hand else 0 for m in moves] for hand in ("Rr", "Ll"))
    return sum(wrist**2 for hand in turns for wrist in accumulate(hand))
