"""A case is what an algorithm is for: a letter pair, a twist, a flip, parity, an OLL or a PLL."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Mapping
from enum import Enum, StrEnum, auto
from functools import lru_cache
from itertools import combinations, permutations, product
from typing import TypeVar

from msgspec import Struct

from smartcube.algs import last_layer
from smartcube.algs.letters import CORNER_STICKERS, EDGE_STICKERS, SPEFFZ, letter_of
from smartcube.cube import Cube, Permutation
from smartcube.cube.geometry import sticker_name
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind, kind_of, piece_of, round_its_piece
from smartcube.cube.words import counted_pieces, listed
from smartcube.errors import SmartcubeError

T = TypeVar("T")


class CaseKind(StrEnum):
    """Cases of one kind take about as long as each other."""

    CORNERS = "corners"
    EDGES = "edges"
    TWIST = "twist"
    FLIP = "flip"
    PARITY = "parity"
    OLL = "oll"
    PLL = "pll"


CYCLE_KINDS = (CaseKind.CORNERS, CaseKind.EDGES)
COMMUTATOR_KINDS = (*CYCLE_KINDS, CaseKind.TWIST, CaseKind.FLIP)
LAST_LAYER_KINDS = tuple(map(CaseKind, last_layer.GOALS))

_KINDS_BY_COUNT = {
    (3, 0): CaseKind.CORNERS,
    (0, 3): CaseKind.EDGES,
    (2, 0): CaseKind.TWIST,
    (0, 2): CaseKind.FLIP,
    (2, 2): CaseKind.PARITY,
}
"""By how many corners and edges they move."""
_FURTHER_BUFFERS = {EDGES: "UF UB UR UL DF DB FR FL DR DL", CORNERS: "UFR UFL UBL UBR DFR DFL"}
"""In the order in which people commonly learn them."""
_STICKERS = {sticker_name(at): at for at in CORNER_STICKERS + EDGE_STICKERS}


class Likeness(Enum):
    SAME = auto()
    INVERSE = auto()
    OTHER = auto()


class Showing(StrEnum):
    """How a drill puts a case to the person."""

    LETTERS = "letters"
    PICTURE = "picture"
    BOTH = "both"


class Case(Struct, frozen=True):
    """Make one with `of`, `named` or `done_by`."""

    kind: CaseKind
    stickers: tuple[int, ...] = ()
    """As the person holds the cube. A last layer has none.

    In a cycle each is sent to the next, and the first is the buffer. A twist turns the first one's
    piece clockwise. Parity swaps the two edge stickers, and the two corner stickers.
    """
    last_layer: str = ""
    """An OLL's number, or a PLL's letters."""

    @staticmethod
    def of(*stickers: int) -> Case:
        if case := _with_stickers(stickers):
            return case
        raise SmartcubeError("A 3-cycle needs three different corners or three different edges.")

    @staticmethod
    def named(text: str | None) -> Case | None:
        """The case with this `key` or `name`, if there is one."""
        words = (text or "").split()
        if all(word in _STICKERS for word in words):
            return _with_stickers(tuple(map(_STICKERS.__getitem__, words)))
        for kind in LAST_LAYER_KINDS:
            if words[-1] in last_layer.ALGORITHMS[kind] and words[:-1] in ([], [kind]):
                return Case(kind, last_layer=words[-1])
        return None

    @staticmethod
    def done_by(
        effect: Permutation,
        buffers: Collection[int] = (),
        kinds: Collection[CaseKind] = COMMUTATOR_KINDS,
    ) -> Case | None:
        """The case of these kinds that an effect solves, written from a buffer that it moves.

        One effect can be of two kinds: a U permutation is a PLL, and also a cycle of edges.
        """
        if (case := _with_effect(effect, buffers)) and case.kind in kinds:
            return case
        cube = Cube(effect).inverse()
        on_top = (Case.on_top(kind, cube) for kind in LAST_LAYER_KINDS if kind in kinds)
        return next(filter(None, on_top), None)

    @staticmethod
    def on_top(kind: CaseKind, cube: Cube) -> Case | None:
        """The OLL or the PLL that a cube shows, from any angle."""
        name = last_layer.name_on_top(kind, cube)
        return Case(kind, last_layer=name) if name else None

    @property
    def name(self) -> str:
        """What tells it from others of its kind: `UFR UBL RDF`, `27` or `T`."""
        return self.last_layer or " ".join(map(sticker_name, self.stickers))

    @property
    def key(self) -> str:
        """What the library and recordings store: `UFR UBL RDF`, `oll 27` or `pll T`."""
        return f"{self.kind} {self.last_layer}" if self.last_layer else self.name

    @property
    def is_cycle(self) -> bool:
        return self.kind in CYCLE_KINDS

    @property
    def identity(self) -> Permutation | Case:
        """A cycle is one case, from whichever sticker it is written."""
        return self if self.last_layer else self.effect

    @property
    def effect(self) -> Permutation:
        """What its algorithm does to the stickers. For a last layer, the built-in algorithm."""
        return _effect(self)

    def inverse(self) -> Case:
        """The case that undoes this one. A cycle keeps its buffer."""
        inverse = Case.done_by(self.effect.inverse(), self.stickers[:1], [self.kind])
        assert inverse, "the inverse of a case is of the same kind"
        return inverse

    def compare(self, effect: Permutation) -> Likeness:
        """Whether an effect solves this case. A last layer may be solved from any angle."""
        if self._is_done_by(effect):
            return Likeness.SAME
        return Likeness.INVERSE if self._is_done_by(effect.inverse()) else Likeness.OTHER

    def instead(self, effect: Permutation) -> str:
        """What a wrong algorithm for this case does, such as `solves PLL Ua`."""
        other = Case.done_by(effect, self.stickers, [self.kind])
        return other.description if other else describe_effect(effect, self.stickers[:1])

    def letters(self, scheme: str = SPEFFZ, buffers: Collection[int] = ()) -> str:
        """As they would be memorised: `AB`, or `(C)AB` for a cycle from none of the buffers.

        A piece that is turned in place has the letter of where its top or front sticker is.
        """
        if self.is_cycle:
            buffer, *targets = (letter_of(sticker, scheme) for sticker in self.stickers)
            is_floating = buffers and self.stickers[0] not in buffers
            return (f"({buffer})" if is_floating else "") + "".join(targets)
        stickers = [at for at in self.stickers if piece_of(at) not in map(piece_of, buffers)]
        if self.kind is not CaseKind.PARITY:
            stickers = [self.effect.inverse()(piece_of(at)[0]) for at in stickers]
        return "".join(letter_of(sticker, scheme) for sticker in stickers)

    def title(self, scheme: str = SPEFFZ, buffers: Collection[int] = ()) -> str:
        """Such as `AB`, `Twist N` or `OLL 27`."""
        if self.last_layer:
            return f"{self.kind.upper()} {self.last_layer}"
        letters = self.letters(scheme, buffers)
        return letters if self.is_cycle else f"{self.kind.title()} {letters}"

    def full_title(self, scheme: str = SPEFFZ, buffers: Collection[int] = ()) -> str:
        """For a place that has every kind, since corners and edges share letters: `Edges AB`."""
        title = self.title(scheme, buffers)
        return f"{self.kind.title()} {title}" if self.is_cycle else title

    @property
    def path(self) -> str:
        """A cycle's stickers, such as `UFR → UBL → RDF`."""
        return " → ".join(map(sticker_name, self.stickers))

    @property
    def description(self) -> str:
        """What its algorithm does, such as `cycles UFR → UBL → RDF` or `flips UF and UB`."""
        if self.last_layer:
            return f"solves {self.title()}"
        if self.is_cycle:
            return f"cycles {self.path}"
        if self.kind is CaseKind.PARITY:
            pairs = (" with ".join(map(sticker_name, pair)) for pair in self.swaps)
            return f"swaps {listed(pairs)}"
        return f"{self.kind}s {listed(map(sticker_name, self.stickers))}"

    @property
    def swaps(self) -> list[tuple[int, ...]]:
        """Of parity: its two corner stickers, and its two edge stickers."""
        return [tuple(s for s in self.stickers if s in kind.places) for kind in (CORNERS, EDGES)]

    def _is_done_by(self, effect: Permutation) -> bool:
        if self.last_layer:
            return Case.on_top(self.kind, Cube(effect).inverse()) == self
        return effect == self.effect


def by_identity(by_key: Mapping[str, T]) -> dict[Hashable, T]:
    return {case.identity: value for key, value in by_key.items() if (case := Case.named(key))}


def describe_effect(effect: Permutation, buffers: Collection[int] = ()) -> str:
    """A case's description, or else how much is moved: `disturbs 4 corners and 3 edges`."""
    if case := Case.done_by(effect, buffers):
        return case.description
    return f"disturbs {moved}" if (moved := counted_pieces(effect)) else "changes nothing"


def buffers_from(main: int, *floating: int) -> list[int]:
    """These buffers, and then as many further ones as it takes to reach every 3-cycle."""
    usual = [_STICKERS[name] for name in _FURTHER_BUFFERS[kind_of(main)].split()]
    taken = set(map(piece_of, (main, *floating)))
    return [main, *floating, *(at for at in usual if piece_of(at) not in taken)][: len(usual)]


def targets_from(buffer: int, earlier: Collection[int] = ()) -> list[int]:
    """The stickers of the other pieces of its kind, in Speffz order, but for earlier buffers'."""
    in_order = CORNER_STICKERS if kind_of(buffer) == CORNERS else EDGE_STICKERS
    taken = {sticker for each in (buffer, *earlier) for sticker in piece_of(each)}
    return [sticker for sticker in in_order if sticker not in taken]


def cycles_from(buffer: int, earlier: Collection[int] = ()) -> list[Case]:
    """The 378 or 440 letter pairs in Speffz order, less those that move an earlier buffer."""
    pairs = permutations(targets_from(buffer, earlier), 2)
    return [Case.of(buffer, a, b) for a, b in pairs if a not in piece_of(b)]


def last_layer_cases(kind: CaseKind) -> list[Case]:
    return [Case(kind, last_layer=name) for name in last_layer.ALGORITHMS[kind]]


def one_of_each_pair(kind: PieceKind) -> Iterator[Case]:
    """Every cycle, twist or flip of these pieces, or else its inverse. A flip is its own."""
    for first, second, third in combinations(kind.stickers, 3):
        yield from (Case.of(*stickers) for stickers in product(first[:1], second, third))
    yield from (Case.of(first[0], second[0]) for first, second in combinations(kind.stickers, 2))


def _with_stickers(stickers: tuple[int, ...]) -> Case | None:
    sides = list(map(len, set(map(piece_of, stickers))))
    corners, edges = sides.count(CORNERS.sides), sides.count(EDGES.sides)
    kind = _KINDS_BY_COUNT.get((corners, edges))
    return Case(kind, stickers) if kind and corners + edges == len(stickers) else None


def _with_effect(effect: Permutation, buffers: Collection[int]) -> Case | None:
    corners, edges = CORNERS.moved_by(effect), EDGES.moved_by(effect)
    kind = _KINDS_BY_COUNT.get((len(corners), len(edges)))
    if kind is None:
        return None
    moved = edges + corners
    starts = [at for at in buffers if effect(at) != at] + moved
    spellings: list[tuple[int, ...]]
    if kind in CYCLE_KINDS:
        spellings = [(starts[0], effect(starts[0]), effect(effect(starts[0])))]
    elif kind is CaseKind.PARITY:
        edge, corner = (next(at for at in starts if at in k.places) for k in (EDGES, CORNERS))
        spellings = [(edge, effect(edge), corner, effect(corner))]
    else:
        spellings = list(permutations(moved))
    cases = filter(None, map(_with_stickers, spellings))
    return next((case for case in cases if case.effect == effect), None)


@lru_cache(maxsize=1024)
def _effect(case: Case) -> Permutation:
    if case.last_layer:
        return Cube.of(last_layer.ALGORITHMS[case.kind][case.last_layer]).stickers
    if case.kind in (CaseKind.TWIST, CaseKind.FLIP):
        clockwise, back = map(piece_of, case.stickers)
        return Permutation.from_cycles(clockwise, back[::-1])
    groups = [case.stickers] if case.is_cycle else case.swaps
    cycles = (zip(*map(round_its_piece, group), strict=True) for group in groups)
    return Permutation.from_cycles(*(cycle for group in cycles for cycle in group))
