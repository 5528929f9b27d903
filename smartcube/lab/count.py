"""How many cubes there are. The derivation follows Scott Vaughen's."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import factorial
from typing import NamedTuple

from smartcube.cube import Alg, Cube, parse
from smartcube.cube.alg import Sequence, motion
from smartcube.cube.geometry import FACES, STICKERS
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.errors import SmartcubeError
from smartcube.lab.burnside import count_up_to_symmetry
from smartcube.lab.permutations import group_order

MAX_GENERATORS = 100
_TOO_MANY = f"Give at most {MAX_GENERATORS} generators."
ORBITS = CORNERS.sides * EDGES.sides * 2
"""One for each total twist, total flip, and agreement of corner and edge parity."""


class Count(NamedTuple):
    formula: str
    value: int
    why: str

    @property
    def fact(self) -> str:
        rounded = f"about {self.value:.4e}".replace("e+", " × 10^")
        figure = f"{self.value:,}" if self.value < 10**40 else rounded
        return f"{figure}\n{self.why}"


def derivation() -> list[Count]:
    """From every way to stick on the stickers, down to the cubes that turns can reach."""
    stickers, colours = len(STICKERS), len(FACES)
    each = stickers // colours
    corners, edges = len(CORNERS.slots), len(EDGES.slots)
    placed = factorial(corners) * factorial(edges)
    assembled = placed * CORNERS.sides**corners * EDGES.sides**edges
    return [
        Count(f"{stickers}!", factorial(stickers), "Peel off the stickers and put them anywhere."),
        Count(
            f"÷ ({each}!)^{colours}",
            factorial(stickers) // factorial(each) ** colours,
            "Stickers of one colour cannot be told apart.",
        ),
        Count(
            f"{corners}! × {edges}!",
            placed,
            "But stickers stay on their pieces, so place the corners and the edges instead.",
        ),
        Count(
            f"× {CORNERS.sides}^{corners} × {EDGES.sides}^{edges}",
            assembled,
            "Each corner can also be twisted, and each edge flipped.",
        ),
        Count(
            f"÷ {ORBITS}",
            assembled // ORBITS,
            "No turn changes total twist, total flip, or whether corner and edge parity agree.",
        ),
    ]


def confirmations() -> Iterator[Count]:
    """Two slower counts, which start from the turns and the symmetries themselves."""
    yield Count("Schreier-Sims", subgroup_order(), "The same again, from the six turns alone.")
    yield Count(
        "Burnside's lemma",
        count_up_to_symmetry(),
        "Cubes that differ only by a rotation or a mirror count as one.",
    )


def subgroup_order(generators: str | Iterable[Alg] = FACES) -> int:
    """How many positions these algorithms reach. Centres count, if slices or rotations move them.

    In text, `R U` and `<R, U>` are two generators, and so is `R U, F`.
    """
    algs = read_generators(generators) if isinstance(generators, str) else list(generators)
    if len(algs) > MAX_GENERATORS:
        raise SmartcubeError(_TOO_MANY)
    return group_order([motion(alg.expand()) for alg in algs])


def read_generators(text: str) -> list[Alg]:
    """What lies between the commas or, where there are none, each move and commutator."""
    inside = text.strip().strip("<>⟨⟩")
    depth, cuts = 0, [-1]
    for sign in re.finditer(r"[][(),]", inside):
        depth += (sign[0] in "[(") - (sign[0] in "])")
        if sign[0] == "," and not depth:
            cuts.append(sign.start())
    if len(cuts) > MAX_GENERATORS:
        raise SmartcubeError(_TOO_MANY)
    algs = [parse(inside[cut + 1 : end]) for cut, end in pairwise([*cuts, len(inside)])]
    return list(algs[0].items) if len(algs) == 1 and isinstance(algs[0], Sequence) else algs


def read_assembled(text: str) -> Cube:
    """A state of 54 letters, in any of the orbits."""
    return Cube.assembled("".join(text.split()).upper())


def describe_orbit(cube: Cube) -> str:
    """Which of the orbits the cube is in, and what that means."""
    twist, flip, swap = orbit = cube.orbit
    number = 1 + (twist * EDGES.sides + flip) * 2 + swap
    faults = " and ".join(fault for fault, _ in orbit.faults)
    return (
        f"Orbit {number} of {ORBITS}: total twist {twist}, total flip {flip}, corner and edge "
        f"parity {'differ' if swap else 'agree'}. "
        + (f"No turns can solve it, because {faults}." if faults else "Turns can solve it.")
    )
