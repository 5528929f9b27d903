"""Makes a commutator: find the interchange, find the insertion, decide which goes first.

Where there is no interchange with an insertion, set up and look again.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import pairwise, permutations, product
from typing import NamedTuple

from smartcube.cube import Permutation, parse
from smartcube.cube.alg import Alg, Commutator, Conjugate, Move, Moves, cancel, motion, sequence
from smartcube.cube.frame import HOME
from smartcube.cube.geometry import SOLVED_FACELETS, STICKERS, Vector

_EFFORT = {"U": 2, "R": 2, "D": 3, "L": 3, "F": 4, "M": 4, "E": 5, "B": 12, "S": 12}
MOST_SETUPS = 2
EVERY_TURN = tuple(Move(letter, amount) for letter in "URDLFMEBS" for amount in (1, 3, 2))
_TURNERS = ("R' D R F D F'", "F D' F' R' D' R", "F E F2 E2 F")
"""They twist the top front right corner one way and the other, and flip the top front edge."""


class Insertion(NamedTuple):
    """Moves that change just one place of a layer, which we call the gate."""

    moves: Moves
    effect: Permutation
    gate: Vector


@cache
def turns(slices: bool) -> Moves:
    """B and S are left out: they are the hardest to see and to turn."""
    return tuple(turn for turn in EVERY_TURN if turn.letter not in ("BS" if slices else "BSME"))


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
def every_insertion(layer: str) -> tuple[Insertion, ...]:
    """Each X Y X' that changes one piece of the layer and leaves the rest of it alone.

    X opens the layer, Y slides a piece in by turning parallel to it, and X' closes it.
    """
    return tuple(_through_one_gate(_conjugates(layer, EVERY_TURN), layer))


@cache
def insertions(layer: str, slices: bool) -> tuple[Insertion, ...]:
    """Those that the method uses."""
    ways = _conjugates(layer, turns(True))
    return tuple(_through_one_gate(ways if slices else map(_by_faces, ways), layer))


@cache
def turners(slices: bool) -> tuple[Insertion, ...]:
    """The taught ways to turn a piece of the top: out by one insertion, and back by another."""
    ways = [parse(notation).moves for notation in _TURNERS]
    if not slices:
        # Two faces in place of a slice leave the whole layer turned, so it may need turning back.
        straighten = [(), *((Move("U", amount),) for amount in (1, 2, 3))]
        ways = [cancel(_by_faces(way) + last) for way in ways for last in straighten]
    return tuple(_through_one_gate(ways, "U"))


def _conjugates(layer: str, moves: Moves) -> list[Moves]:
    axis = Move(layer).axis
    return [(x, y, x.inverse()) for x, y in product(moves, repeat=2) if x.axis != y.axis == axis]


def _through_one_gate(ways: Iterable[Moves], layer: str) -> Iterator[Insertion]:
    for moves in ways:
        effect = motion(moves)
        changed = places_moved(effect) & places_in(layer)
        if len(changed) == 1:
            yield Insertion(moves, effect, *changed)


def _by_faces(moves: Moves) -> Moves:
    """The same with the centres held still: a slice is two faces, of which B may be one."""
    return HOME.follow(moves)[0]


@dataclass(frozen=True)
class Recipe:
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

    @cached_property
    def moves(self) -> Moves:
        """With nothing cancelled, since a learner makes the parts one by one."""
        return self.alg.expand()

    @property
    def both_parts(self) -> Moves:
        """The moves before the undoing."""
        return self.moves[: len(self.moves) // 2]

    @property
    def effort(self) -> int:
        return effort(self.moves)

    @property
    def is_cycle(self) -> bool:
        return len(self.stickers) == 3

    @property
    def outsider(self) -> int:
        """The sticker that the insertion of a cycle brings to the gate."""
        return next(each for each in self.stickers if each not in (self.gate, self.partner))

    @property
    def is_on_face(self) -> bool:
        """Whether the interchange's stickers are on its face, where they are easiest to see."""
        return SOLVED_FACELETS[motion(self.setup)(self.gate)] == self.interchange.letter

    def set_up_by(self, setup: Moves) -> "Recipe":
        """This pure commutator, for the stickers that a setup brings to it."""
        before = motion(setup).inverse()
        return replace(
            self,
            stickers=tuple(map(before, self.stickers)),
            gate=before(self.gate),
            partner=before(self.partner),
            setup=setup,
        )


def cycle(stickers: tuple[int, ...], setups: int, slices: bool) -> Recipe | None:
    """The easiest commutator with just so many setup moves that sends each sticker to the next."""
    found = (
        pure.set_up_by(setup)
        for setup, effect in setups_of(setups, turns(slices))
        if (pure := _easiest_pure_cycle(tuple(map(effect, stickers)), slices))
    )
    return min(found, key=lambda recipe: recipe.effort, default=None)


def turn_in_place(sticker: int, home: int, other: int, setups: int, slices: bool) -> Recipe | None:
    """The same, to turn a sticker to its home on its own piece, and another piece the other way."""
    found = (
        pure.set_up_by(setup)
        for setup, effect in setups_of(setups, turns(slices))
        if all(a.axis != b.axis for a, b in pairwise(setup))  # A cube cannot tell L M from R.
        for pure in pure_turns(effect(sticker), effect(home), effect(other), slices)
    )
    return min(found, key=lambda recipe: recipe.effort, default=None)


def pure_cycles(
    stickers: tuple[int, ...],
    insertions_into: Callable[[str], Iterable[Insertion]] = every_insertion,
) -> Iterator[Recipe]:
    """Each interchange with an insertion that sends each sticker to the next."""
    for gate, partner, outsider in permutations(stickers):
        # Whichever of the two brings the gate the sticker that is due there goes first.
        is_first = stickers[stickers.index(gate) - 1] == outsider
        for interchange in interchanges(partner, gate):
            if place_of(outsider) not in places_in(interchange.letter):
                for insertion in insertions_into(interchange.letter):
                    if insertion.effect(outsider) == gate:
                        yield Recipe(
                            stickers, interchange, insertion.moves, gate, partner, is_first
                        )


def pure_turns(sticker: int, home: int, other: int, slices: bool = True) -> Iterator[Recipe]:
    for turner in turners(slices):
        if turner.gate == place_of(sticker) and turner.effect(sticker) == home:
            for interchange in (Move("U", amount) for amount in (1, 3, 2)):
                if place_of(interchange.permutation(other)) == turner.gate:
                    yield Recipe((sticker, other), interchange, turner.moves, sticker, other)


@cache
def interchanges(source: int, target: int) -> Moves:
    return tuple(turn for turn in EVERY_TURN if turn.permutation(source) == target)


@cache
def setups_of(length: int, moves: Moves) -> tuple[tuple[Moves, Permutation], ...]:
    ways = product(moves, repeat=length)
    return tuple((setup, motion(setup)) for setup in ways if cancel(setup) == setup)


@cache
def _easiest_pure_cycle(stickers: tuple[int, ...], slices: bool) -> Recipe | None:
    found = pure_cycles(stickers, partial(insertions, slices=slices))
    usable = (recipe for recipe in found if recipe.interchange in turns(slices))
    return min(usable, key=lambda recipe: recipe.effort, default=None)
