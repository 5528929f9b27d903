"""Makes a drill from a case and a seed."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache
from itertools import product
from random import Random

from msgspec import Struct

from smartcube.algs.case import (
    Case,
    CaseKind,
    Showing,
    last_layer_cases,
)
from smartcube.algs.last_layer import GOALS, TOP_TURNS
from smartcube.algs.sheet import OwnAlgorithms, regripped
from smartcube.cube import SOLVED, Cube
from smartcube.cube.alg import Alg, Move, Moves, sequence
from smartcube.cube.frame import FRAMES
from smartcube.cube.geometry import FACES
from smartcube.solver.plan import Options


class Drill(Struct, frozen=True, tag="drill"):
    case: str
    label: str
    """The case's letters, or a name such as `OLL 27`."""
    position: str
    """The facelets, with each face named by the side that the person sees it on."""
    algorithm: str
    """For whoever asks."""
    grip: tuple[str, str]
    """The centres on top and in front of the cube in the person's hands, by the settings."""
    colours: tuple[str, str]
    """Those of the cube in the picture."""
    showing: Showing = Showing.BOTH
    is_shown: bool = False
    """The case is being learnt, so its algorithm is on show from the start."""
    last_grip: tuple[str, str] | None = None
    """The one that the case before was made in, which is likelier."""
    is_on_screen: bool = False
    """The picture is the person's only cube, so the side that they turn is not in doubt."""


def drill_for(
    case: Case,
    seed: int,
    options: Options,
    own: OwnAlgorithms = (),
    showing: Showing = Showing.BOTH,
    tops: Collection[str] = FACES,
    is_shown: bool = False,
) -> Drill:
    """A last layer is always a picture, with one of the centres in `tops` on top."""
    grip = colours = options.frame.up, options.frame.front
    label, algorithm = case.title(options.scheme, options.buffers), options.sheet(own)[case].alg
    position = Cube(case.effect).inverse()
    if case.last_layer:
        rng = Random(f"{case.key} {seed}")
        frame = rng.choice([frame for frame in FRAMES if frame.up in tops] or FRAMES)
        # A case is learnt from the angle that its algorithm begins at.
        position = Cube.of(algorithm).inverse() if is_shown else _as_in_a_solve(case, rng)
        algorithm = _with_top_turns(algorithm, case, position)
        colours, showing = (frame.up, frame.front), Showing.PICTURE
    written = algorithm.written
    return Drill(case.key, label, position.facelets, written, grip, colours, showing, is_shown)


def _with_top_turns(algorithm: Alg, case: Case, position: Cube) -> Alg:
    """With those that it needs before and after, from this angle."""
    turns: list[Moves] = [(), *((Move("U", amount),) for amount in (1, 3, 2))]
    for after, before in product(turns, repeat=2):
        whole = sequence((*before, regripped(algorithm) if after else algorithm, *after))
        if is_solved(case, position * Cube.of(whole)):
            return whole
    return algorithm


def is_solved(case: Case, cube: Cube) -> bool:
    return GOALS[case.kind].matches(cube) if case.last_layer else cube.is_solved


def _as_in_a_solve(case: Case, rng: Random) -> Cube:
    """A last layer from any angle, and with whatever its goal leaves open in any order."""
    before, after = rng.choice(TOP_TURNS), rng.choice(TOP_TURNS)
    return rng.choice(_orders(case.kind)) * before * Cube(case.effect).inverse() * after


@cache
def _orders(kind: CaseKind) -> list[Cube]:
    orders = [SOLVED, *(Cube(case.effect) for case in last_layer_cases(CaseKind.PLL))]
    cubes = (turn * order for turn in TOP_TURNS for order in orders)
    return [cube for cube in cubes if GOALS[kind].matches(cube)]
