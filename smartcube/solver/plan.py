"""What a plan is. It imports no numpy, so anything can hold one."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from smartcube.algs.case import buffers_from
from smartcube.algs.cost import Hands
from smartcube.algs.letters import SPEFFZ, check_scheme, joined, letter_of
from smartcube.algs.memo import swap
from smartcube.algs.one_target import ONE_TARGET, BlindMethod, OneTarget
from smartcube.algs.sheet import OwnAlgorithms, Sheet, built_in
from smartcube.cube import Alg, Cube, Move, Permutation
from smartcube.cube.frame import HOME, Frame
from smartcube.cube.geometry import sticker_named
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind, piece_of
from smartcube.errors import SmartcubeError

__all__ = ["NEWCOMER", "BlindMethod", "Hands", "Kind", "Options", "Plan", "Step", "Style"]


class Style(StrEnum):
    GUIDED = "guided"
    PURE = "pure"
    STAGES = "stages"
    THREE_STYLE = "3style"
    LEARN = "learn"
    PAIRS = "pairs"


class Kind(StrEnum):
    TURNS = "turns"
    CORNERS = "corners"
    EDGES = "edges"
    TWIST = "twist"
    FLIP = "flip"
    PARITY = "parity"
    PAIRS = "pairs"
    TARGET = "target"


@dataclass(frozen=True, slots=True)
class Options:
    style: Style = Style.GUIDED
    slices: bool = True
    frame: Frame = HOME
    """How the person holds the cube."""
    corner_buffer: str = "UFR"
    edge_buffer: str = "UF"
    letters: str = SPEFFZ
    """The letter scheme: 24 letters, for the stickers in Speffz order."""
    hands: Hands | None = None
    """Whose algorithms to use. Unless chosen, `fast` in 3-style and otherwise `fewest`."""
    edge_letters: str = ""
    """The edges' scheme, if it is not `letters`."""
    corners_first: bool = False
    """This and the rest are for the blindfold style, `3style`."""
    edge_method: BlindMethod = BlindMethod.THREE_STYLE
    corner_method: BlindMethod = BlindMethod.THREE_STYLE
    parity_swap: str = ""
    """The two edges to leave swapped when there is parity, such as `UF UR`."""
    floating_edges: str = ""
    """The buffers to take up once the main one is solved, in order, such as `UB UR`."""
    floating_corners: str = ""

    def __post_init__(self) -> None:
        check_scheme(self.letters)
        check_scheme(self.edge_letters or self.letters, "edges' letter scheme")
        if self.corner_method == BlindMethod.M2:
            raise SmartcubeError("M2 is for edges. Corners take 3style or old-pochmann.")
        for kind in (CORNERS, EDGES):
            self.floating(kind)
        if len(_stickers(self.parity_swap, EDGES)) not in (0, 2):
            raise SmartcubeError("The parity swap must name two edges, such as UF UR.")

    @property
    def scheme(self) -> str:
        """The corners' and the edges' letters together, for whatever takes one scheme."""
        return joined(self.letters, self.edge_letters) if self.edge_letters else self.letters

    def letter_of(self, sticker: int) -> str:
        return letter_of(sticker, self.scheme)

    @property
    def hands_in_use(self) -> Hands:
        """`stages` is about the shortest commutators, and so takes no other."""
        if self.style == Style.STAGES:
            return Hands.FEWEST
        return self.hands or (Hands.FAST if self.style == Style.THREE_STYLE else Hands.FEWEST)

    def sheet(self, own: OwnAlgorithms = ()) -> Sheet:
        """The sheet that these options ask for, with the user's own algorithms laid over it."""
        ours = built_in(self.hands_in_use, self.slices)
        return _with_own(ours, own) if own else ours

    @property
    def buffers(self) -> tuple[int, int]:
        return self.buffer(EDGES), self.buffer(CORNERS)

    def buffer(self, kind: PieceKind) -> int:
        """The buffer's sticker. M2 and Old Pochmann have their own piece, but not sticker."""
        name, example = (self.corner_buffer, "UFR") if kind == CORNERS else (self.edge_buffer, "UF")
        if (chosen := _sticker(name, kind)) is None:
            raise SmartcubeError(
                f"The {kind.name} buffer must name the faces of one {kind.name}, "
                f"such as {example}, but it is {name[:20]!r}."
            )
        method = self.one_target(kind)
        own = sticker_named(method.buffer) if method else chosen
        return chosen if chosen in piece_of(own) else own

    def one_target(self, kind: PieceKind) -> OneTarget | None:
        """The method for these pieces, unless it is 3-style."""
        return ONE_TARGET.get((self.corner_method if kind == CORNERS else self.edge_method, kind))

    def floating(self, kind: PieceKind) -> tuple[int, ...]:
        """The buffers after the main one. Only 3-style has any."""
        names = self.floating_corners if kind == CORNERS else self.floating_edges
        main, further = self.buffer(kind), _stickers(names, kind)
        return tuple(at for at in further if at not in piece_of(main) and not self.one_target(kind))

    def buffer_order(self, kind: PieceKind) -> list[int]:
        """The person's buffers, and then the usual ones, for every 3-cycle."""
        return buffers_from(self.buffer(kind), *self.floating(kind))

    @property
    def swapped_edges(self) -> tuple[int, ...]:
        """The two that are memorised in each other's places when there is parity, if any.

        Old Pochmann's corners can swap only UB and UL. Methods that share no parity algorithm
        cannot do without a swap.
        """
        names, edges = self.parity_swap, self.edge_method
        if self.one_target(CORNERS):
            is_m2_first = edges == BlindMethod.M2 and not self.corners_first
            has_algorithm = edges == BlindMethod.OLD_POCHMANN or is_m2_first
            names = "UB UL" if names or not has_algorithm else ""
        elif self.one_target(EDGES):
            names = names or "UF UR"
        return _stickers(names, EDGES)

    def as_memorised(self, cube: Cube) -> Permutation:
        """With parity, two edges are traced as if they had been swapped, or were going to be."""
        if not (self.swapped_edges and cube.corners.permutation.parity):
            return cube.stickers
        edges = swap(*self.swapped_edges)
        comes_first = self.corners_first and self.one_target(CORNERS)
        return cube.stickers * edges if comes_first else edges * cube.stickers


def _sticker(name: str, kind: PieceKind) -> int | None:
    """Its own face comes first in its name, the others in any order."""
    return sticker_named(name.upper()) if sorted(name.upper()) in map(sorted, kind.slots) else None


@lru_cache(maxsize=16)
def _stickers(names: str, kind: PieceKind) -> tuple[int, ...]:
    """Of different pieces, with anything but letters between their names."""
    stickers: list[int] = []
    for name in re.findall(r"\w+", names):
        if (sticker := _sticker(name, kind)) is None:
            raise SmartcubeError(f"There is no {kind.name} {name[:20]!r}.")
        if piece_of(sticker) in map(piece_of, stickers):
            raise SmartcubeError(f"The {kind.name} {name!r} is named twice.")
        stickers.append(sticker)
    return tuple(stickers)


NEWCOMER = Options(Style.PAIRS, slices=False, hands=Hands.EASY)
"""What the window and the demo begin with."""

_with_own = lru_cache(maxsize=4)(Sheet.with_own)


@dataclass(frozen=True, slots=True)
class Step:
    kind: Kind
    alg: Alg
    """As the person names the moves. It keeps its tree, so setup, A and B can be shown."""
    label: str = ""
    """A style's own name for the step: a letter pair, or the stage."""
    reason: str = ""
    """How a learner would find it, in the `learn` style."""

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.alg.moves


@dataclass(frozen=True, slots=True)
class Plan:
    """Steps to be made from `start`, by a person who begins by holding the cube in `frame`."""

    start: Cube
    steps: tuple[Step, ...]
    frame: Frame = HOME
    memo: str = ""
    """What a blindfold solver would memorise, in the `3style` style."""

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(move for step in self.steps for move in step.moves)

    @property
    def goal(self) -> Cube:
        return self.start.after(self.moves, self.frame)

    def each_step(self) -> Iterator["Plan"]:
        """Each as a plan of its own, from the cube and the frame that it begins in."""
        cube, frame = self.start, self.frame
        for step in self.steps:
            yield Plan(cube, (step,), frame)
            cube, frame = cube.after(step.moves, frame), frame.follow(step.moves)[1]


def plain_plan(start: Cube, parts: Mapping[str, Alg]) -> Plan:
    """Set moves to follow, as a labelled step for each part that has any."""
    steps = (Step(Kind.TURNS, alg, label) for label, alg in parts.items() if alg.moves)
    return Plan(start, tuple(steps))
