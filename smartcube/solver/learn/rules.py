"""Makes a commutator: find the interchange, find the insertion, decide which goes first.

Where there is no interchange with an insertion, set up and look again.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations, product

from smartcube.cube.alg import Alg, Commutator, Conjugate, Move, cancel, motion, sequence
from smartcube.cube.permutation import Permutation
from smartcube.solver.learn.layers import (
    Moves,
    effort,
    insertions,
    place_of,
    places_in,
    turners,
    turns,
)

MOST_SETUPS = 2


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
