"""What a plan is. It imports no numpy, so anything can hold one."""

from dataclasses import dataclass
from enum import StrEnum

from smartcube.cube.alg import Alg, Move
from smartcube.cube.frame import HOME, Frame
from smartcube.cube.geometry import sticker_named
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from smartcube.cube.state import Cube
from smartcube.errors import SmartcubeError
from smartcube.solver.letters import SPEFFZ, check_scheme


class Style(StrEnum):
    GUIDED = "guided"
    PURE = "pure"
    STAGES = "stages"
    THREE_STYLE = "3style"


class Kind(StrEnum):
    TURNS = "turns"
    CORNERS = "corners"
    EDGES = "edges"
    TWIST = "twist"
    FLIP = "flip"
    PARITY = "parity"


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

    def __post_init__(self) -> None:
        check_scheme(self.letters)
        for kind in (CORNERS, EDGES):
            self.buffer(kind)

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
