"""Every state that a cube may pass through on a plan, and the way back from a wrong turn.

A cube cannot tell `M` from `R L'`, or `r` from `L`. The moves that a person has just been shown
say which is likelier. Whichever is chosen, the way back rejoins the route in the frame that the
route expects.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import product, takewhile
from typing import NamedTuple

from smartcube.cube import Cube, Frame
from smartcube.cube.alg import Move, Turns, cancel, undo
from smartcube.cube.reported import SLICES, as_one_move
from smartcube.solver.plan import Plan

# Three layers at the end of one step and three at the start of the next can share an axis.
_MOST_COMMUTING = 6
_LAYERS_BY_AXIS = ("RLMrl", "UDEud", "FBSfb")


class Progress(Enum):
    WAITING = auto()
    BEGUN = auto()
    DONE = auto()


@dataclass(frozen=True, slots=True)
class Cue:
    """A move as it is displayed."""

    move: Move
    """As the person names it when its time comes."""
    centre: str
    """The centre of the face that it turns. For a slice or a rotation, of the face it follows."""
    progress: Progress = Progress.WAITING


def cue_for(move: Move, frame: Frame, progress: Progress = Progress.WAITING) -> Cue:
    return _cue(move.letter, move.turns, frame, progress)


@cache
def _cue(letter: str, turns: int, frame: Frame, progress: Progress) -> Cue:
    move = Move.by(letter, turns)
    return Cue(move, frame.centre_at(move.face), progress)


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

    def remainder(self, owed: Turns) -> tuple[Move, ...]:
        """What is left of the move. It also ends in the grip that the whole move would."""
        if owed == self.turns:
            return (self.move,)
        now = self.frame.follow(self.made(owed))[1]
        return _moves_felt_as(owed, now, self.frame.after(self.move)) if owed else ()

    def made(self, owed: Turns) -> tuple[Move, ...]:
        """As much of the move as has surely carried the centres round: all, half or none."""
        if not owed:
            return (self.move,) if self.turns else ()
        if self.move.amount != 2 or any(turn.amount == 2 for turn in owed):
            return ()
        halves = (Move(self.move.letter, amount) for amount in (1, 3))
        return tuple(half for half in halves if owed[0] in self.frame.sensed(half))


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
        self._last_frame = frame
        self._cues = [cue_for(leg.move, leg.frame) for leg in self.legs]
        self._has_slices = any(leg.move.letter in SLICES for leg in self.legs)

        self._points: dict[Cube, list[Point]] = {}
        distance = 0
        for at, leg in enumerate(self.legs):
            for (state, made), owed in self._part_way(at).items():
                self._points.setdefault(state, []).append(Point(at, distance + made, owed))
            distance += _length(leg.turns)
        self._points.setdefault(cube, []).append(Point(len(self.legs), distance, ()))
        self.start = min(self._points[plan.start], key=lambda point: point.distance)

    def nearest(self, cube: Cube, here: Point) -> Point | None:
        """The nearest point ahead with this state, or else the nearest one behind."""

        def rank(point: Point) -> tuple[bool, bool, int, int]:
            gain = point.distance - here.distance
            return point.leg < here.leg, gain < 0, abs(gain), -point.leg

        return min(self._points.get(cube, ()), key=rank, default=None)

    def frame_at(self, point: Point) -> Frame:
        """How the cube is held there, by a person who did what was shown."""
        if point.leg == len(self.legs):
            return self._last_frame
        frame = self.legs[point.leg].frame
        for leg, owed in zip(self.legs[point.leg :], point.owed, strict=False):
            frame = frame.follow(leg.made(owed))[1]
        return frame

    def cues_from(self, point: Point) -> Iterator[Cue]:
        """All that is left to do."""
        for leg, owed in zip(self.legs[point.leg :], point.owed, strict=False):
            yield from (cue_for(move, leg.frame) for move in leg.remainder(owed))
        yield from self._cues[point.leg + len(point.owed) :]

    def likely_slips(self, point: Point) -> list[str]:
        """The letters, other than faces, that a person may turn by mistake here.

        They are any slice if the plan has one, and a wide turn that is due or was just made.
        """
        near = (leg.move for leg in self.legs[max(0, point.leg - 1) : point.leg + 1])
        wide = [move.letter for move in near if len(move.depths) == 2]
        return [*wide, *SLICES] if self._has_slices else wide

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


@cache
def _moves_felt_as(turns: Turns, start: Frame, end: Frame) -> tuple[Move, ...]:
    """The fewest that lead from one grip to the other, with no turn to spare. All share an axis."""
    letters = _LAYERS_BY_AXIS[start.shown(turns[0]).axis]
    moves = [Move(letter, amount) for letter in letters for amount in (1, 2, 3)]
    for way in (way for length in (1, 2, 3) for way in product(moves, repeat=length)):
        felt, frame = start.follow(way)
        if frame == end and set(cancel(felt)) == set(turns) and _length(felt) == _length(turns):
            return way
    return tuple(map(start.shown, turns))


def _length(turns: Turns) -> int:
    return sum(len(turn.quarters()) for turn in turns)


def _splits(turns: Turns) -> Iterator[tuple[Turns, Turns]]:
    """Each way to be part of the way through: the quarter turns made, and the turns left."""
    for choice in product(*map(_stages, turns)):
        yield sum((made for made, _ in choice), ()), sum((left for _, left in choice), ())


def _stages(turn: Move) -> list[tuple[Turns, Turns]]:
    """Finished, half made either way round, and not begun."""
    halves = [(Move(turn.letter, way),) for way in (1, 3) if turn.amount == 2]
    return [(turn.quarters(), ()), *((half, half) for half in halves), ((), (turn,))]


class Detour(NamedTuple):
    frame: Frame
    way_back: tuple[Move, ...]
    rejoins: Point

    @property
    def is_one_quarter_turn(self) -> bool:
        """As the cube would feel the way back."""
        felt = self.frame.follow(self.way_back[:2])[0]
        return len(felt) == 1 and felt[0].amount != 2

    def held_in(self, frame: Frame) -> Detour:
        """The same way back for a cube that is known to be held otherwise."""
        axis = self.way_back[0].axis if self.way_back else None
        nearest = tuple(takewhile(lambda move: move.axis == axis, self.way_back))
        felt, beyond = self.frame.follow(nearest)
        moves = _moves_felt_as(felt, frame, beyond) if felt else ()
        moves += frame.follow(moves)[1].rotations_to(beyond)
        return Detour(frame, moves + self.way_back[len(nearest) :], self.rejoins)

    def after(self, turn: Move, likely: Collection[str]) -> Detour:
        """One turn later. `likely` has the letters of the slices and wide turns to reckon with."""
        axis = self.frame.shown(turn).axis
        nearest = tuple(takewhile(lambda move: move.axis == axis, self.way_back))
        felt, beyond = self.frame.follow(nearest)
        moves = as_one_move(cancel((turn.inverse(), *felt)), beyond, likely)
        frame = beyond.follow(undo(moves))[1]
        return Detour(frame, moves + self.way_back[len(nearest) :], self.rejoins)
