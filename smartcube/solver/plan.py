"""What a plan is. It imports no numpy, so anything can hold one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from smartcube.algs.cost import Hands
from smartcube.algs.letters import SPEFFZ, check_scheme, joined, letter_of
from smartcube.algs.sheet import OwnAlgorithms, Sheet, built_in
from smartcube.cube import Alg, Cube, Move
from smartcube.cube.frame import HOME, Frame
from smartcube.cube.geometry import sticker_named
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from smartcube.errors import SmartcubeError

__all__ = ["NEWCOMER", "Hands", "Kind", "Options", "Plan", "Step", "Style"]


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
    """In 3-style."""

    def __post_init__(self) -> None:
        check_scheme(self.letters)
        check_scheme(self.edge_letters or self.letters, "edges' letter scheme")
        for kind in (CORNERS, EDGES):
            self.buffer(kind)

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
        """The buffer's sticker. Its own face comes first in its name, the others in any order."""
        name, example = (self.corner_buffer, "UFR") if kind == CORNERS else (self.edge_buffer, "UF")
        faces = name.upper()
        if sorted(faces) not in map(sorted, kind.slots):
            raise SmartcubeError(
                f"The {kind.name} buffer must name the faces of one {kind.name}, "
                f"such as {example}, but it is {name[:20]!r}."
            )
        return sticker_named(faces)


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
