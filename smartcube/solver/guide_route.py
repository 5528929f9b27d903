"""Every state that a cube may pass through while a person follows a plan correctly."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product, takewhile
from typing import NamedTuple

from smartcube.cube.alg import Move
from smartcube.cube.frame import Frame
from smartcube.cube.state import Cube
from smartcube.solver.plan import Plan

Turns = tuple[Move, ...]
"""Face turns named by centre, as a cube feels them."""

# Three layers at the end of one step and three at the start of the next can share an axis.
_MOST_COMMUTING = 6


class Leg(NamedTuple):
    """One move of the plan, with the cube and the frame as they are just before it."""

    step_index: int
    move_index: int
    move: Move
    cube: Cube
    frame: Frame

    @property
    def turns(self) -> Turns:
        return self.frame.sensed(self.move)


class Point(NamedTuple):
    """A place on the route, which may be in the middle of a move."""

    leg: int
    """The first leg that is not finished."""
    distance: int
    """Quarter turns from the start."""
    owed: tuple[Turns, ...]
    """What is left of that leg, and of those after it that commute with it."""


class Route:
    """A plan, laid out so that a state finds its points in one look-up."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.legs: list[Leg] = []
        cube, frame = plan.start, plan.frame
        for step_index, step in enumerate(plan.steps):
            for move_index, move in enumerate(step.moves):
                self.legs.append(Leg(step_index, move_index, move, cube, frame))
                cube, frame = cube.after((move,), frame), frame.after(move)
        self.last_frame = frame

        self._points: dict[Cube, list[Point]] = {}
        distance = 0
        for at, leg in enumerate(self.legs):
            for (state, made), owed in self._part_way(at).items():
                self._points.setdefault(state, []).append(Point(at, distance + made, owed))
            distance += sum(len(turn.quarters()) for turn in leg.turns)
        self._points.setdefault(cube, []).append(Point(len(self.legs), distance, ()))
        self.start = min(self._points[plan.start], key=lambda point: point.distance)

    def nearest(self, cube: Cube, here: Point) -> Point | None:
        """The nearest point ahead with this state, or else the nearest one behind."""

        def rank(point: Point) -> tuple[bool, bool, int, int]:
            gain = point.distance - here.distance
            return point.leg < here.leg, gain < 0, abs(gain), -point.leg

        return min(self._points.get(cube, ()), key=rank, default=None)

    def _part_way(self, at: int) -> dict[tuple[Cube, int], tuple[Turns, ...]]:
        """While leg `at` is unfinished: what is owed, by state and by quarter turns made."""
        first = self.legs[at]
        commuting = takewhile(
            lambda leg: leg.move.axis == first.move.axis, self.legs[at : at + _MOST_COMMUTING]
        )
        found: dict[tuple[Cube, int], tuple[Turns, ...]] = {(first.cube, 0): ()}
        for leg in commuting:
            before, found = found, {}
            for (cube, count), owed in before.items():
                for made, left in _splits(leg.turns):
                    if left or leg is not first:
                        found.setdefault((cube.after(made), count + len(made)), (*owed, left))
        return found

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Route) and self.plan == other.plan

    def __hash__(self) -> int:
        return hash(self.plan)


def _splits(turns: Turns) -> Iterator[tuple[Turns, Turns]]:
    """Each way to be part of the way through: the quarter turns made, and the turns left."""
    for choice in product(*map(_stages, turns)):
        yield sum((made for made, _ in choice), ()), sum((left for _, left in choice), ())


def _stages(turn: Move) -> list[tuple[Turns, Turns]]:
    """Finished, half made either way round, and not begun."""
    halves = [(Move(turn.letter, way),) for way in (1, 3) if turn.amount == 2]
    return [(turn.quarters(), ()), *((half, half) for half in halves), ((), (turn,))]
