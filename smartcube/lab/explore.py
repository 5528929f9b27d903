"""What an algorithm does, and why a commutator does so little."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from smartcube.cube import Alg, Commutator, Conjugate, Cube, Frame, Permutation, parse
from smartcube.cube.alg import motion
from smartcube.cube.brackets import bracket_form, bracket_form_of_turns
from smartcube.cube.frame import FRAMES, HOME
from smartcube.cube.geometry import STICKERS, sticker_name, sticker_named
from smartcube.cube.pieces import CORNERS, EDGES, Pieces
from smartcube.cube.words import part_names
from smartcube.errors import SmartcubeError
from smartcube.lab.permutations import overlap_headings, split, why_so_little
from smartcube.solver.table import three_cycle

_MOST_ARROWS = 6
_PIECES = len(CORNERS.slots) + len(EDGES.slots)


class Cycle(NamedTuple):
    stickers: tuple[str, ...]
    """Each goes to the next. One alone is a piece that turns in place."""
    twist: int = 0
    """How far clockwise a piece has turned once it has been all the way round."""

    def __str__(self) -> str:
        turned = ("", " flipped") if len(self.stickers[0]) == 2 else ("", " ↻", " ↺")
        return f"({' '.join(self.stickers)}){turned[self.twist]}"


@dataclass(frozen=True, slots=True)
class Explanation:
    alg: Alg
    cube: Cube
    frame: Frame
    """How the cube is held afterwards. Pieces are named relative to the centres."""
    order: int
    """How many repeats it takes for the cube to be solved again."""
    parity: int
    corners: tuple[Cycle, ...]
    edges: tuple[Cycle, ...]
    split: tuple[Cycle, ...]
    """The fewest 3-cycles that move the pieces there, twists aside. Odd parity adds two swaps."""
    brackets: Alg | None
    """The likeliest [setup: [A, B]] that a cube feels as these moves."""
    overlap: Overlap | None
    """Of the commutator as it is written, or else of its bracket form."""
    motion: Permutation

    @property
    def arrows(self) -> list[tuple[int, int]]:
        """From place to place, one for each piece that travels, unless that is too many to read."""
        cycles = [c.stickers for c in self.corners + self.edges if len(c.stickers) > 1]
        places = [sticker_named(name) for cycle in cycles for name in cycle]
        readable = self.frame == HOME and len(places) <= _MOST_ARROWS
        return [(place, self.motion(place)) for place in places if readable]

    def facts(self) -> dict[str, str]:
        """For a person to read, by heading."""

        def listed(cycles: tuple[Cycle, ...], moving: bool = True) -> str:
            return " ".join(str(c) for c in cycles if (len(c.stickers) > 1) == moving) or "none"

        facts = {
            "Order": f"{self.order}",
            "Parity": "odd" if self.parity else "even",
            "Corner cycles": listed(self.corners),
            "Edge cycles": listed(self.edges),
            "Twists": listed(self.corners, moving=False),
            "Flips": listed(self.edges, moving=False),
            "As 3-cycles": listed(tuple(c for c in self.split if len(c.stickers) == 3)),
            "Swaps left over": " ".join(str(c) for c in self.split if len(c.stickers) == 2),
            "Inverse": str(self.alg.inverse()),
            "Bracket form": str(self.brackets or ""),
            "Ends with": "" if self.frame == HOME else str(self.frame),
        }
        return {heading: fact for heading, fact in facts.items() if fact}


def explain(alg: Alg | str) -> Explanation:
    alg = parse(alg) if isinstance(alg, str) else alg
    cube, moved = Cube.of(alg), motion(alg.expand())
    rotations = {frame.rotation for frame in FRAMES}
    full, (turns, frame) = moved.order, HOME.follow(alg.expand())
    # The turns come first, so that the analysis of a solve gives an algorithm the same form.
    brackets = bracket_form_of_turns(turns) or bracket_form(alg)
    return Explanation(
        alg,
        cube,
        frame=frame,
        order=next(n for n in range(1, full + 1) if full % n == 0 and moved**n in rotations),
        parity=cube.corners.permutation.parity,
        corners=cycles_of(cube.corners),
        edges=cycles_of(cube.edges),
        split=_split(cube.corners) + _split(cube.edges),
        brackets=brackets,
        overlap=_overlap_in(alg) or _overlap_in(brackets),
        motion=moved,
    )


@dataclass(frozen=True, slots=True)
class Overlap:
    """The stickers that each part of [setup: [A, B]] moves."""

    alg: Alg
    written: tuple[str, str, str]
    """The setup, A and B."""
    a: frozenset[int]
    b: frozenset[int]
    moved: frozenset[int]
    """By the whole, setup included."""
    names: tuple[str, str]
    """What `a` and `b` are called: one is the insertion, and the other the interchange."""

    @property
    def shared(self) -> frozenset[int]:
        return self.a & self.b

    def pieces(self) -> dict[str, list[str]]:
        parts = {"a": self.a, "b": self.b, "shared": self.shared, "moved": self.moved}
        return {part: piece_names(stickers) for part, stickers in parts.items()}

    def facts(self) -> dict[str, str]:
        """For a person to read, by heading."""
        pieces = self.pieces()
        listed = (" ".join(names) or "nothing" for names in pieces.values())
        facts = dict(zip((*overlap_headings(self.names), "Result"), listed, strict=True))
        shared, moved = len(pieces["shared"]), len(pieces["moved"])
        why = why_so_little(shared, moved, _PIECES, "piece")
        if list(map(len, pieces["shared"])) == [CORNERS.sides, EDGES.sides] and moved == 6:
            why += " One is a corner and one an edge, so three corners cycle and three edges do."
        return {**facts, "Why": why}


def overlap(a: Alg, b: Alg, setup: Alg | None = None) -> Overlap:
    alg = Conjugate(setup, Commutator(a, b)) if setup and setup.expand() else Commutator(a, b)
    return Overlap(
        alg,
        (str(setup or ""), str(a), str(b)),
        motion(a.expand()).support,
        motion(b.expand()).support,
        motion(alg.expand()).support,
        part_names(len(a.expand()), len(b.expand())),
    )


def _overlap_in(alg: Alg | None) -> Overlap | None:
    match alg:
        case Commutator(a, b):
            return overlap(a, b)
        case Conjugate(setup, Commutator(a, b)):
            return overlap(a, b, setup)
    return None


def piece_names(stickers: frozenset[int]) -> list[str]:
    """The pieces that these stickers are on: corners, then edges, then centres."""
    by_piece = {
        STICKERS[sticker].piece: "".join(sorted(sticker_name(sticker), key="UDFBRL".index))
        for sticker in stickers
    }
    return sorted(by_piece.values(), key=lambda name: (-len(name), name))


def best_commutator(a: str, b: str, c: str, slices: bool = True) -> Alg:
    """The shortest commutator that sends sticker a to b, b to c and c to a, such as UFR."""
    stickers = [_sticker(name) for name in (a, b, c)]
    if len({len(sticker_name(sticker)) for sticker in stickers}) > 1:
        raise SmartcubeError("Pick three corner stickers or three edge stickers, not a mix.")
    if len({STICKERS[sticker].piece for sticker in stickers}) < 3:
        raise SmartcubeError("The three stickers must be on three different pieces.")
    return three_cycle(stickers[0], stickers[1], stickers[2], slices)


def _sticker(name: str) -> int:
    letters = name.strip().upper()
    if sorted(letters) not in map(sorted, (*CORNERS.slots, *EDGES.slots)):
        raise SmartcubeError(f"{name[:20]!r} is not a corner or edge sticker, such as UFR or FU.")
    return sticker_named(letters)


def cycles_of(pieces: Pieces) -> tuple[Cycle, ...]:
    stickers, kind = pieces.stickers, pieces.kind
    in_place = [
        (p,) for p, turn in enumerate(pieces.orientations) if turn and pieces.permutation(p) == p
    ]
    cycles = []
    for slots in pieces.permutation.cycles() + in_place:
        path = [(stickers**n)(kind.stickers[slots[0]][0]) for n in range(len(slots) + 1)]
        cycles.append(Cycle(tuple(map(sticker_name, path[:-1])), kind.places[path[-1]][1]))
    return tuple(cycles)


def _split(pieces: Pieces) -> tuple[Cycle, ...]:
    three_cycles, swaps = split(pieces.permutation)
    return tuple(
        Cycle(tuple(sticker_name(pieces.kind.stickers[slot][0]) for slot in slots))
        for slots in [*three_cycles, *swaps]
    )
