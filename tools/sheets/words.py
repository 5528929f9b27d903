"""Many move sequences at once, as arrays.

A *word* is a row of numbers that index `BEATS`, padded with 0 for no beat.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from smartcube.algs import cost
from smartcube.cube.alg import FACE_TURNS, Move, motion
from smartcube.cube.reported import simplest_runs

Words = NDArray[np.int16]
Numbers = NDArray[np.intp]
Costs = NDArray[np.float32]

LETTERS = "URFDLBMESrlufd"
MOVES = tuple(Move(letter, amount) for letter in LETTERS for amount in (1, 2, 3))
WIDTH = 20
"""The most beats in a word."""

BEATS = tuple(
    beat
    for beat in simplest_runs().values()
    if len(beat) <= 2 and all(move.letter in LETTERS for move in beat)
)
"""Those that the search uses. The first is no beat at all."""

CODES = {beat: code for code, beat in enumerate(BEATS)}
_APART, _CLUMSY = -1, -2
_WRISTS = [(right, left) for right in range(4) for left in range(4)]
_WRISTS_AFTER = np.array([[_WRISTS.index(cost.wrists_after(w, b)) for b in BEATS] for w in _WRISTS])
IMAGES = np.array([list(motion(beat).images(54)) for beat in BEATS], np.uint8)
"""Where each beat takes each sticker."""
AXES = np.array([beat[0].axis if beat else -1 for beat in BEATS])
_LAYERS = np.array(
    [sum(1 << LETTERS.index(move.letter) for move in beat) for beat in BEATS], np.int16
)
_HASHES = np.random.default_rng(0).integers(1 << 58, size=(WIDTH, len(BEATS)))


def _merged(beat: cost.Beat, move: Move) -> int:
    if not beat or beat[0].axis != move.axis:
        return _APART
    left = cost.beats_of((*beat, move))
    return CODES.get(left[0], _CLUMSY) if left else 0


_INVERSES = np.array([CODES[simplest_runs()[motion(beat).inverse()]] for beat in BEATS], np.int16)
_MERGED = {move: np.array([_merged(beat, move) for beat in BEATS], np.int16) for move in MOVES}


def moves_allowed(slices: bool) -> tuple[Move, ...]:
    return MOVES if slices else FACE_TURNS


def word_of(moves: Iterable[Move]) -> tuple[int, ...] | None:
    """None if the moves are too many, or too many of them are on one axis."""
    codes = [CODES.get(beat, _CLUMSY) for beat in cost.beats_of(moves)]
    if _CLUMSY in codes or len(codes) > WIDTH:
        return None
    return (*codes, *[0] * (WIDTH - len(codes)))


def beats_in(word: Iterable[int]) -> list[cost.Beat]:
    return [BEATS[code] for code in word if code]


def moves_of(word: Iterable[int]) -> tuple[Move, ...]:
    return tuple(move for code in word for move in BEATS[code])


def keys(words: Words) -> NDArray[np.int64]:
    """A number for each word that tells it from the others."""
    found: NDArray[np.int64] = _HASHES[np.arange(WIDTH), words].sum(axis=1)
    return found


def undone(words: Words) -> Words:
    """The inverses of some words, which have no padding."""
    return _INVERSES[words[:, ::-1]]


def padded(words: Words) -> Words:
    return np.pad(words, ((0, 0), (0, WIDTH - words.shape[1])))


def set_up(words: Words, move: Move) -> tuple[Numbers, Words]:
    """[move: word] with its ends cancelled, for the rows where that is still a word."""
    lengths = np.count_nonzero(words, axis=1)
    first = _MERGED[move][words[:, 0]]
    last = _MERGED[move.inverse()][words[np.arange(len(words)), lengths - 1]]
    is_word = (first != _CLUMSY) & (last != _CLUMSY) & (lengths <= WIDTH - 2)
    rows = np.flatnonzero(is_word & ((lengths > 1) | (first == _APART)))
    first, last, lengths = first[rows], last[rows], lengths[rows]
    wider = np.zeros((len(rows), WIDTH + 2), np.int16)
    wider[:, 0] = CODES[move,]
    wider[:, 1:-1] = words[rows]
    wider[:, 1] = np.where(first == _APART, wider[:, 1], first)
    end = lengths + (last == _APART)
    wider[np.arange(len(rows)), end] = np.where(last == _APART, CODES[move.inverse(),], last)
    result = wider[:, 1:-1].copy()
    result[first == _APART] = wider[first == _APART, :-2]
    result[first == 0] = wider[first == 0, 2:]
    return rows, result


class Prices:
    """The cost model as tables, which price words by the hundred thousand."""

    def __init__(self, weights: cost.Weights, starts: Iterable[cost.Wrists]) -> None:
        def price(terms: Iterable[str]) -> float:
            return cost.total(terms, weights)

        def beat_prices(start: cost.Wrists, net: cost.Wrists) -> list[float]:
            wrists = (start[0] + net[0]) % 4, (start[1] + net[1]) % 4
            return [price(cost.beat_terms(wrists, beat)) for beat in BEATS]

        by_start = [[beat_prices(start, net) for net in _WRISTS] for start in starts]
        self._beats = np.array(by_start, np.float32).reshape(len(by_start), -1).T.copy()
        pairs = [price(cost.neighbour_terms(a, b)) for a in BEATS for b in BEATS]
        self._pairs = np.array(pairs, np.float32)
        layers = (
            {letter for bit, letter in enumerate(LETTERS) if used >> bit & 1}
            for used in range(1 << len(LETTERS))
        )
        self._layers = np.array([price(cost.layer_terms(used)) for used in layers], np.float32)

    def of(self, words: Words) -> Costs:
        """A row for each word, and a column for each position that the wrists may start in."""
        anywhere = self._layers[np.bitwise_or.reduce(_LAYERS[words], axis=1)]
        total = np.zeros((len(words), self._beats.shape[1]), np.float32)
        wrists = previous = np.zeros(len(words), np.intp)
        for beats in words.T[: np.count_nonzero(words.any(axis=0)) + 1].astype(np.intp, order="C"):
            at = wrists * len(BEATS) + beats
            total += self._beats.take(at, axis=0)
            anywhere += self._pairs.take(previous * len(BEATS) + beats)
            wrists, previous = _WRISTS_AFTER.take(at), beats
        return total + anywhere[:, None]
