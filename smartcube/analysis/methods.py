"""A method is an ordered list of patterns to reach. They are written for one way of holding the
cube, and tried in all."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from operator import and_

from smartcube.algs.last_layer import GOALS
from smartcube.analysis.result import Method
from smartcube.cube import Cube
from smartcube.cube.pattern import Pattern


@dataclass(frozen=True, eq=False)
class Milestone:
    name: str
    patterns: list[Pattern]
    """Any one of them ends the milestone. Each includes a pattern of the milestone before."""
    faces_only: bool = False
    """Whether to write it without wide turns, unless it has a slice."""
    avoided: str = ""
    """Moves to write only if need be, since they would turn what is already built."""


@dataclass(frozen=True, eq=False)
class StagedMethod:
    milestones: list[Milestone]
    deciding: str
    """The solve is read in the colours in which this milestone ends first."""
    anchors: tuple[str, ...]
    """The stickers that a person keeps in place as they hold the cube."""


def _any(count: int, patterns: Iterable[Pattern], besides: Pattern) -> list[Pattern]:
    return [reduce(and_, chosen, besides) for chosen in combinations(patterns, count)]


def _up_to(move: str, patterns: Iterable[Pattern]) -> list[Pattern]:
    """The patterns, with this layer turned by any amount."""
    turns = [Cube.of(move) ** times for times in range(4)]
    return [pattern.after(turn) for pattern in patterns for turn in turns]


_CROSS = Pattern.solved("DF DR DB DL")
_PAIRS = [Pattern.solved(f"{slot} D{slot}") for slot in ("FR", "FL", "BR", "BL")]
_SOLVED = GOALS["pll"]

CFOP = StagedMethod(
    [
        Milestone("cross", [_CROSS], faces_only=True),
        *(Milestone(f"pair-{n}", _any(n, _PAIRS, _CROSS), faces_only=True) for n in (1, 2, 3, 4)),
        Milestone("oll", [GOALS["oll"]]),
        Milestone("pll", [_SOLVED]),
    ],
    deciding="pair-4",
    anchors=("D",),
)

# M and r move the centres past the blocks, so a block is known by its colours and not its place.
_LEFT_BLOCK = Pattern.solved("DL FL BL DFL DBL")
_BLOCKS = _LEFT_BLOCK & Pattern.solved("DR FR BR DFR DBR")
_TOP_CORNERS = _up_to("U", [Pattern.solved("UFR UFL UBR UBL")])

ROUX = StagedMethod(
    [
        Milestone("first-block", _up_to("M", [_LEFT_BLOCK])),
        Milestone("second-block", _up_to("M", [_BLOCKS]), avoided="Ll"),
        Milestone("cmll", _up_to("M", _any(1, _TOP_CORNERS, _BLOCKS))),
        Milestone("lse", [_SOLVED], avoided="LlRr"),
    ],
    deciding="second-block",
    anchors=("DL", "LD"),
)

STAGED = {Method.CFOP: CFOP, Method.ROUX: ROUX}
