"""Algorithms as trees. Each kind of node knows how to invert, expand and print itself."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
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
_LETTERS = {layers: letter for letter, layers in _LAYERS.items()}
_SUFFIXES = {1: "", 2: "2", 3: "'"}


class Alg(GroupElement):
    __slots__ = ()

    @abstractmethod
    def inverse(self) -> Alg: ...

    @abstractmethod
    def expand(self) -> tuple[Move, ...]:
        """Every move in order, with nothing cancelled."""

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

    def __post_init__(self) -> None:
        if self.letter not in _LAYERS or self.amount not in _SUFFIXES:
            raise ValueError(f"There is no move {self.letter!r} by {self.amount} quarter turns")

    @staticmethod
    def of_layers(face: str, depths: range, amount: int) -> Move:
        """The move that turns these depths, counted from `face`, in the direction of `face`."""
        if (face, depths) in _LETTERS:
            return Move(_LETTERS[face, depths], amount % 4)
        from_behind = range(4 - depths[-1], 5 - depths[0])
        return Move(_LETTERS[OPPOSITE[face], from_behind], -amount % 4)

    @property
    def face(self) -> str:
        """The face whose direction the move follows: L for M, R for x."""
        return _LAYERS[self.letter][0]

    @property
    def depths(self) -> range:
        """The layers that turn, where 1 is `face` and 3 is its opposite."""
        return _LAYERS[self.letter][1]

    @property
    def axis(self) -> int:
        """0 for x, 1 for y, 2 for z."""
        return "RLUDFB".index(self.face) // 2

    @property
    def permutation(self) -> Permutation:
        """What the move does to the 54 places in space, centres included."""
        return _permutation(self.letter, self.amount)

    def quarters(self) -> tuple[Move, ...]:
        return (Move(self.letter),) * 2 if self.amount == 2 else (self,)

    def inverse(self) -> Move:
        return Move(self.letter, 4 - self.amount)

    def expand(self) -> tuple[Move, ...]:
        return (self,)

    def __str__(self) -> str:
        return self.letter + _SUFFIXES[self.amount]


@dataclass(frozen=True, slots=True)
class Sequence(Alg):
    items: tuple[Alg, ...] = ()

    def inverse(self) -> Sequence:
        return Sequence(tuple(item.inverse() for item in reversed(self.items)))

    def expand(self) -> tuple[Move, ...]:
        return tuple(move for item in self.items for move in item.expand())

    def __str__(self) -> str:
        return spell(self.items)


@dataclass(frozen=True, slots=True)
class Repeat(Alg):
    body: Alg
    times: int

    def inverse(self) -> Repeat:
        return Repeat(self.body.inverse(), self.times)

    def expand(self) -> tuple[Move, ...]:
        return self.body.expand() * self.times if self.times else ()

    def __str__(self) -> str:
        return f"({self.body}){self.times}"


@dataclass(frozen=True, slots=True)
class Commutator(Alg):
    a: Alg
    b: Alg

    def inverse(self) -> Commutator:
        return Commutator(self.b, self.a)

    def expand(self) -> tuple[Move, ...]:
        a, b = self.a.expand(), self.b.expand()
        return a + b + undo(a) + undo(b)

    def __str__(self) -> str:
        return f"[{self.a}, {self.b}]"


@dataclass(frozen=True, slots=True)
class Conjugate(Alg):
    setup: Alg
    body: Alg

    def inverse(self) -> Conjugate:
        return Conjugate(self.setup, self.body.inverse())

    def expand(self) -> tuple[Move, ...]:
        setup = self.setup.expand()
        return setup + self.body.expand() + undo(setup)

    def __str__(self) -> str:
        return f"[{self.setup}: {self.body}]"


FACE_TURNS = tuple(Move(face, amount) for face in FACES for amount in (1, 2, 3))
QUARTER_TURNS = {str(move): move for move in FACE_TURNS if move.amount != 2}
"""All that a smart cube can report, by name."""


def sequence(algs: Iterable[Alg]) -> Alg:
    """One algorithm after another, as a flat tree."""
    items = tuple(i for alg in algs for i in (alg.items if isinstance(alg, Sequence) else (alg,)))
    return items[0] if len(items) == 1 else Sequence(items)


def spell(algs: Iterable[Alg]) -> str:
    return " ".join(map(str, algs))


def undo(moves: tuple[Move, ...]) -> tuple[Move, ...]:
    return tuple(move.inverse() for move in reversed(moves))


def cancel(moves: Iterable[Move]) -> tuple[Move, ...]:
    """Merge turns of the same layers, looking past others on their axis, since those commute."""
    kept: list[Move] = []
    for move in moves:
        at = len(kept) - 1
        while at >= 0 and kept[at].axis == move.axis and kept[at].letter != move.letter:
            at -= 1
        if at < 0 or kept[at].letter != move.letter:
            kept.append(move)
        elif amount := (kept[at].amount + move.amount) % 4:
            kept[at] = Move(move.letter, amount)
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
