"""Algorithms as trees. Each kind of node knows how to invert, expand and print itself.

A half turn remembers which way round it was written, since hands care. Nothing else does: `R2'`
equals `R2`, and only `written` tells them apart. So a cache that is keyed on moves, and whose
answer holds moves, must have `turns` or `written` in its key.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from smartcube.cube.geometry import FACES, OPPOSITE, quarter_turn
from smartcube.cube.group import GroupElement
from smartcube.cube.permutation import Permutation

# Each letter: the face whose direction it follows, and the depths that it turns.
_LAYERS = {
    **{face: (face, range(1, 2)) for face in FACES},
    **{face.lower(): (face, range(1, 3)) for face in FACES},
    **{letter: (face, range(2, 3)) for letter, face in zip("MES", "LDF", strict=True)},
    **{letter: (face, range(1, 4)) for letter, face in zip("xyz", "RUF", strict=True)},
}
_AXES = {letter: "RLUDFB".index(face) // 2 for letter, (face, _) in _LAYERS.items()}
_LETTERS = {layers: letter for letter, layers in _LAYERS.items()}
_SUFFIXES = {1: "", 2: "2", 3: "'"}


class Alg(GroupElement):
    __slots__ = ()

    @abstractmethod
    def inverse(self) -> Alg: ...

    @abstractmethod
    def expand(self) -> tuple[Move, ...]:
        """Every move in order, with nothing cancelled."""

    @abstractmethod
    def notation(self, directed: bool) -> str: ...

    @property
    def written(self) -> str:
        """The notation with the direction of each half turn: `R2'` where `str` gives `R2`."""
        return self.notation(directed=True)

    def __str__(self) -> str:
        return self.notation(directed=False)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves as a person would do them: expanded and cancelled."""
        return cancel(self.expand())

    def __mul__(self, other: Alg) -> Alg:
        return sequence((self, other))

    def __pow__(self, exponent: int) -> Alg:
        return Repeat(self if exponent >= 0 else self.inverse(), abs(exponent))


@dataclass(frozen=True, slots=True)
class Move(Alg):
    letter: str
    amount: int = 1
    """Clockwise quarter turns: 1, 2 or 3."""
    backwards: bool = field(default=False, compare=False, repr=False, kw_only=True)
    """Whether a half turn is made anticlockwise."""

    def __post_init__(self) -> None:
        if self.letter not in _LAYERS or self.amount not in _SUFFIXES:
            raise ValueError(f"There is no move {self.letter!r} by {self.amount} quarter turns")

    @staticmethod
    def by(letter: str, turns: int) -> Move:
        """The move of this many quarter turns, anticlockwise if they are negative."""
        return Move(letter, turns % 4, backwards=turns < 0 and turns % 4 == 2)

    @staticmethod
    def of_layers(face: str, depths: range, amount: int) -> Move:
        """The move that turns these depths, counted from `face`, in the direction of `face`."""
        if (face, depths) in _LETTERS:
            return Move.by(_LETTERS[face, depths], amount)
        from_behind = range(4 - depths[-1], 5 - depths[0])
        return Move.by(_LETTERS[OPPOSITE[face], from_behind], -amount)

    @property
    def turns(self) -> int:
        """Quarter turns as a hand makes them: 1, 2, -1 or -2."""
        return self.amount - 4 if self.amount == 3 or self.backwards else self.amount

    @property
    def face(self) -> str:
        """The face whose direction the move follows: L for M, R for x."""
        return _LAYERS[self.letter][0]

    @property
    def depths(self) -> range:
        """The layers that turn, where 1 is `face` and 3 is its opposite."""
        return _LAYERS[self.letter][1]

    @property
    def is_rotation(self) -> bool:
        return len(self.depths) == 3

    @property
    def axis(self) -> int:
        """0 for x, 1 for y, 2 for z."""
        return _AXES[self.letter]

    @property
    def permutation(self) -> Permutation:
        """What the move does to the 54 places in space, centres included."""
        return _permutation(self.letter, self.amount)

    def quarters(self) -> tuple[Move, ...]:
        return (Move.by(self.letter, self.turns // 2),) * 2 if self.amount == 2 else (self,)

    def inverse(self) -> Move:
        return Move.by(self.letter, -self.turns)

    def expand(self) -> tuple[Move, ...]:
        return (self,)

    def notation(self, directed: bool) -> str:
        return self.letter + ("2'" if directed and self.backwards else _SUFFIXES[self.amount])


@dataclass(frozen=True, slots=True)
class Sequence(Alg):
    items: tuple[Alg, ...] = ()

    def inverse(self) -> Sequence:
        return Sequence(tuple(item.inverse() for item in reversed(self.items)))

    def expand(self) -> tuple[Move, ...]:
        return tuple(move for item in self.items for move in item.expand())

    def notation(self, directed: bool) -> str:
        return spell(self.items, directed)


@dataclass(frozen=True, slots=True)
class Repeat(Alg):
    body: Alg
    times: int

    def inverse(self) -> Repeat:
        return Repeat(self.body.inverse(), self.times)

    def expand(self) -> tuple[Move, ...]:
        return self.body.expand() * self.times if self.times else ()

    def notation(self, directed: bool) -> str:
        return f"({self.body.notation(directed)}){self.times}"


@dataclass(frozen=True, slots=True)
class Commutator(Alg):
    a: Alg
    b: Alg

    def inverse(self) -> Commutator:
        return Commutator(self.b, self.a)

    def expand(self) -> tuple[Move, ...]:
        a, b = self.a.expand(), self.b.expand()
        return a + b + undo(a) + undo(b)

    def notation(self, directed: bool) -> str:
        return f"[{self.a.notation(directed)}, {self.b.notation(directed)}]"


@dataclass(frozen=True, slots=True)
class Conjugate(Alg):
    setup: Alg
    body: Alg

    def inverse(self) -> Conjugate:
        return Conjugate(self.setup, self.body.inverse())

    def expand(self) -> tuple[Move, ...]:
        setup = self.setup.expand()
        return setup + self.body.expand() + undo(setup)

    def notation(self, directed: bool) -> str:
        return f"[{self.setup.notation(directed)}: {self.body.notation(directed)}]"


@dataclass(frozen=True, slots=True)
class Slash(Conjugate):
    """`A/B`, which is A B A2 B' A: the commutator [A: [B, A2]], with its last two moves merged."""

    body: Commutator

    def inverse(self) -> Slash:
        return Slash(self.setup.inverse(), Commutator(self.body.a, self.body.b.inverse()))

    def expand(self) -> tuple[Move, ...]:
        a, b = self.setup.expand(), self.body.a.expand()
        return a + b + self.body.b.expand() + undo(b) + a

    def notation(self, directed: bool) -> str:
        return f"[{self.setup.notation(directed)}/{self.body.a.notation(directed)}]"


Moves = tuple[Move, ...]
"""As a person names them: by where the layers are."""
Turns = tuple[Move, ...]
"""As a cube feels them: face turns, named by centre."""

FACE_TURNS = tuple(Move(face, amount) for face in FACES for amount in (1, 2, 3))
QUARTER_TURNS = {str(move): move for move in FACE_TURNS if move.amount != 2}
"""All that a smart cube can report, by name."""


def sequence(algs: Iterable[Alg]) -> Alg:
    """One algorithm after another, as a flat tree."""
    items = tuple(i for alg in algs for i in (alg.items if isinstance(alg, Sequence) else (alg,)))
    return items[0] if len(items) == 1 else Sequence(items)


def slash(a: Alg, b: Alg) -> Alg:
    """A B A2 B' A. It is a commutator only where A2 is a half turn, of one layer or several."""
    moves = a.expand()
    twice = cancel(moves * 2)
    if twice and len({move.axis for move in moves}) == 1:
        return Slash(a, Commutator(b, sequence(twice)))
    return sequence(moves + b.expand() + moves * 2 + undo(b.expand()) + moves)


def spell(algs: Iterable[Alg], directed: bool = False) -> str:
    """With `directed`, a half turn that is made anticlockwise is written `R2'`."""
    return " ".join(alg.notation(directed) for alg in algs)


def undo(moves: tuple[Move, ...]) -> tuple[Move, ...]:
    return tuple(move.inverse() for move in reversed(moves))


def cancel(moves: Iterable[Move]) -> tuple[Move, ...]:
    """Merge turns of the same layers, looking past others on their axis, since those commute."""
    kept: list[Move] = []
    for move in moves:
        at, axis = len(kept) - 1, _AXES[move.letter]
        while at >= 0 and _AXES[kept[at].letter] == axis and kept[at].letter != move.letter:
            at -= 1
        if at < 0 or kept[at].letter != move.letter:
            kept.append(move)
        elif (turns := kept[at].turns + move.turns) % 4:
            kept[at] = Move.by(move.letter, turns)
        else:
            del kept[at]
    return tuple(kept)


def motion(moves: Iterable[Move]) -> Permutation:
    """What the moves do to the 54 places in space, centres included."""
    product = Permutation()
    for move in moves:
        product *= move.permutation
    return product


def stm(moves: Iterable[Move]) -> int:
    """The length in the slice turn metric: a rotation is free, and anything else is one move."""
    return sum(len(move.depths) < 3 for move in moves)


def htm(moves: Iterable[Move]) -> int:
    """The length in the half turn metric, in which a slice is two moves."""
    return sum(2 if move.letter in "MES" else len(move.depths) < 3 for move in moves)


@cache
def _permutation(letter: str, amount: int) -> Permutation:
    return quarter_turn(*_LAYERS[letter]) ** amount
