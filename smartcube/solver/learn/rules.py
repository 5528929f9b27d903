"""Makes a commutator: find the interchange, find the insertion, decide which goes first.

Where there is no interchange with an insertion, set up and look again.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

from smartcube.cube import Permutation
from smartcube.cube.alg import Alg, Commutator, Conjugate, Move, Moves, cancel, motion, sequence
from smartcube.cube.frame import HOME
from smartcube.cube.geometry import STICKERS, Vector

_EFFORT = {"U": 2, "R": 2, "D": 3, "L": 3, "F": 4, "M": 4, "E": 5, "B": 12}
MOST_SETUPS = 2


class Insertion(NamedTuple):
    """Moves that change just one place of a layer, which we call the gate."""

    moves: Moves
    effect: Permutation
    gate: Vector


@cache
def turns(slices: bool) -> Moves:
    """B and S are left out: they are the hardest to see and to turn."""
    letters = "URDLFME" if slices else "URDLF"
    return tuple(Move(letter, amount) for letter in letters for amount in (1, 3, 2))


def effort(moves: Iterable[Move]) -> int:
    """How hard the moves are on a beginner's hands, for choosing between equals."""
    return sum(_EFFORT[move.letter] + (move.amount == 2) for move in moves)


def place_of(sticker: int) -> Vector:
    return STICKERS[sticker].piece


def places_moved(effect: Permutation) -> frozenset[Vector]:
    return frozenset(place_of(at) for at, to in enumerate(effect.images(54)) if at != to)


@cache
def places_in(layer: str) -> frozenset[Vector]:
    return places_moved(Move(layer).permutation)


@cache
def insertions(layer: str, slices: bool) -> tuple[Insertion, ...]:
    """Each X Y X' that changes one piece of the layer and leaves the rest of it alone.

    X opens the layer, Y turns parallel to it, and X' closes it.
    """
    axis = Move(layer).axis
    ways = [
        (x, y, x.inverse()) for x, y in product(turns(True), repeat=2) if x.axis != y.axis == axis
    ]
    return tuple(_through_one_gate(ways if slices else map(_by_faces, ways), layer))


@cache
def turners(layer: str, slices: bool) -> tuple[Insertion, ...]:
    """Each way to turn one piece of the layer: out by one insertion, and back by another."""
    ways = [
        cancel(out.moves + back.moves)
        for out, back in product(insertions(layer, True), repeat=2)
        if out.gate == back.gate and out.gate in _turned_in_place(out.effect * back.effect)
    ]
    if not slices:
        # Two faces in place of a slice leave the whole layer turned, so it may need turning back.
        straighten = [(), *((Move(layer, amount),) for amount in (1, 2, 3))]
        ways = [cancel(_by_faces(way) + last) for way in ways for last in straighten]
    return tuple(_through_one_gate(ways, layer))


def _through_one_gate(ways: Iterable[Moves], layer: str) -> Iterator[Insertion]:
    for moves in ways:
        effect = motion(moves)
        changed = places_moved(effect) & places_in(layer)
        if len(changed) == 1:
            yield Insertion(moves, effect, *changed)


def _turned_in_place(effect: Permutation) -> set[Vector]:
    moved = ((at, to) for at, to in enumerate(effect.images(54)) if at != to)
    return {place_of(at) for at, to in moved if place_of(at) == place_of(to)}


def _by_faces(moves: Moves) -> Moves:
    """The same with the centres held still: a slice is two faces, of which B may be one."""
    return HOME.follow(moves)[0]


@dataclass(frozen=True, slots=True)
class Derivation:
    """A commutator, with the part that each of its stickers plays.

    Stickers are numbered by where they are before the setup.
    """

    stickers: tuple[int, ...]
    """Three, each of which takes the next one's place. Or two, of pieces to turn in place."""
    interchange: Move
    insertion: Moves
    gate: int
    """The sticker whose place the insertion changes."""
    partner: int
    """The sticker that the interchange brings to the gate."""
    insertion_first: bool = True
    setup: Moves = ()

    @property
    def alg(self) -> Alg:
        pure = Commutator(sequence(self.insertion), self.interchange)
        body = pure if self.insertion_first else pure.inverse()
        return Conjugate(sequence(self.setup), body) if self.setup else body

    @property
    def effort(self) -> int:
        # Counted before cancelling, since a learner makes the parts one by one.
        return effort(self.alg.expand())


def cycle(stickers: tuple[int, ...], setups: int, slices: bool) -> Derivation | None:
    """The easiest commutator with just so many setup moves that sends each sticker to the next."""
    found = (
        _set_up(pure, setup, effect)
        for setup, effect in _setups(setups, slices)
        if (pure := _pure_cycle(tuple(map(effect, stickers)), slices))
    )
    return min(found, key=lambda derivation: derivation.effort, default=None)


def turn_in_place(
    sticker: int, home: int, other: int, setups: int, slices: bool
) -> Derivation | None:
    """The same, to turn a sticker to its home on its own piece, and another piece the other way."""
    found = (
        _set_up(pure, setup, effect)
        for setup, effect in _setups(setups, slices)
        for pure in _pure_turns(effect(sticker), effect(home), effect(other), slices)
    )
    return min(found, key=lambda derivation: derivation.effort, default=None)


@cache
def _pure_cycle(stickers: tuple[int, ...], slices: bool) -> Derivation | None:
    found = (
        # Whichever of the two brings the gate the sticker that is due there goes first.
        Derivation(
            stickers,
            interchange,
            insertion.moves,
            gate,
            partner,
            insertion_first=stickers[stickers.index(gate) - 1] == outsider,
        )
        for gate, partner, outsider in permutations(stickers)
        for interchange in _interchanges(partner, gate, slices)
        if place_of(outsider) not in places_in(interchange.letter)
        for insertion in insertions(interchange.letter, slices)
        if insertion.effect(outsider) == gate
    )
    return min(found, key=lambda derivation: derivation.effort, default=None)


def _pure_turns(sticker: int, home: int, other: int, slices: bool) -> Iterator[Derivation]:
    for interchange in turns(False):
        if place_of(interchange.permutation(other)) == place_of(sticker):
            for turner in turners(interchange.letter, slices):
                if turner.effect(sticker) == home:
                    yield Derivation((sticker, other), interchange, turner.moves, sticker, other)


@cache
def _interchanges(source: int, target: int, slices: bool) -> Moves:
    return tuple(turn for turn in turns(slices) if turn.permutation(source) == target)


@cache
def _setups(length: int, slices: bool) -> tuple[tuple[Moves, Permutation], ...]:
    ways = product(turns(slices), repeat=length)
    return tuple((moves, motion(moves)) for moves in ways if cancel(moves) == moves)


def _set_up(pure: Derivation, setup: Moves, effect: Permutation) -> Derivation:
    before = effect.inverse()
    return replace(
        pure,
        stickers=tuple(map(before, pure.stickers)),
        gate=before(pure.gate),
        partner=before(pure.partner),
        setup=setup,
    )
