"""Follows a person through a plan. It matches by state, never by timing."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import takewhile

from smartcube.cube.alg import FACE_TURNS, QUARTER_TURNS, Move, cancel
from smartcube.cube.frame import Frame
from smartcube.cube.state import Cube
from smartcube.solver.guide_route import Leg, Point, Route, Turns
from smartcube.solver.plan import Plan, Step

PATIENCE = 4
"""A person who is more moves than this off the route is going their own way."""

_LONGEST_WAY_BACK = 24
_SHORT_WAYS: tuple[Turns, ...] = (
    (),
    *((turn,) for turn in FACE_TURNS),
    *((a, b) for a in FACE_TURNS for b in FACE_TURNS if a.face != b.face),
)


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


@dataclass(frozen=True, slots=True)
class Guide:
    """Where a person is in a plan. Each turn gives a new guide."""

    cube: Cube
    _route: Route
    _point: Point
    """Where the cube is on the route, or where it left it."""
    _back: Turns | None = ()
    """The turns that rejoin the route, there or further on, if they are known."""

    @staticmethod
    def start(plan: Plan) -> Guide:
        route = Route(plan)
        return Guide(plan.start, route, route.start)

    def turned(self, move: Move) -> Guide:
        """After one face turn, named by its centre."""
        cube = Cube(self.cube.stickers * move.permutation)
        if point := self._ahead(cube):
            return Guide(cube, self._route, point)
        return Guide(cube, self._route, self._point, self._back_after(move, cube))

    def jumped(self, cube: Cube) -> Guide:
        """After a repair changed the state. It picks up within two turns of the route."""
        if cube == self.cube:
            return self
        near = [
            (way, point)
            for way in _SHORT_WAYS
            if (point := self._route.nearest(cube.after(way), self._point))
        ]
        if not near:
            return Guide(cube, self._route, self._point, None)
        way, point = min(near, key=lambda found: (len(found[0]), found[1].leg < self._point.leg))
        return Guide(cube, self._route, point, way)

    @property
    def plan(self) -> Plan:
        return self._route.plan

    @property
    def on_route(self) -> bool:
        return self._back == ()

    @property
    def done(self) -> bool:
        return self.on_route and self._leg is None

    @property
    def lost(self) -> bool:
        """Whether a new plan would serve better than the way back."""
        return self._back is None or len(self._back) > PATIENCE

    @property
    def frame(self) -> Frame:
        """How the cube is held now, if the person did what was shown."""
        return self._leg.frame if self._leg else self._route.last_frame

    @property
    def step_index(self) -> int:
        """The current step. After the last, it is the number of steps."""
        return self._leg.step_index if self._leg else len(self.plan.steps)

    @property
    def move_index(self) -> int:
        """The first of the current step's moves that is not finished."""
        return self._leg.move_index if self._leg else 0

    @property
    def step(self) -> Step | None:
        return self.plan.steps[self._leg.step_index] if self._leg else None

    @property
    def step_start(self) -> tuple[Cube, Frame]:
        """The cube and the frame as the current step began, or as the plan ended."""
        if self._leg is None:
            return self.plan.goal, self.frame
        first = self._route.legs[self._point.leg - self.move_index]
        return first.cube, first.frame

    @property
    def way_back(self) -> tuple[Move, ...]:
        """What to turn to rejoin the route, as the person names it."""
        return tuple(map(self.frame.shown, self._back or ()))

    @property
    def rotations(self) -> tuple[Move, ...]:
        """The rotations just before the current move. No cube feels them, so `frame` has them."""
        earlier = (self._route.legs[at] for at in reversed(range(self._point.leg)))
        return tuple(leg.move for leg in takewhile(lambda leg: not leg.turns, earlier))[::-1]

    @property
    def next_move(self) -> Move | None:
        """What to do now. There is nothing when the plan is done, or no way back is known."""
        return next((cue.move for cue in self.upcoming), None)

    @property
    def upcoming(self) -> tuple[Cue, ...]:
        """All there is still to do: the way back, then what is left of the plan."""
        point = None if self._back is None else self._rejoins(self._back)
        if point is None:
            return ()
        legs = self._route.legs[point.leg :]
        cues = [_cue(move, self.frame) for move in self.way_back]
        for leg, owed in zip(legs, point.owed, strict=False):
            cues += (_cue(move, leg.frame) for move in _remainder(leg, owed))
        return (*cues, *(_cue(leg.move, leg.frame) for leg in legs[len(point.owed) :]))

    @property
    def step_cues(self) -> tuple[Cue, ...]:
        """Each move of the current step, with how far it has got."""
        first = self._point.leg - self.move_index
        legs = takewhile(lambda leg: leg.step_index == self.step_index, self._route.legs[first:])
        return tuple(
            _cue(leg.move, leg.frame, self._progress(at)) for at, leg in enumerate(legs, first)
        )

    @property
    def _leg(self) -> Leg | None:
        legs = self._route.legs
        return legs[self._point.leg] if self._point.leg < len(legs) else None

    def _ahead(self, cube: Cube) -> Point | None:
        point = self._route.nearest(cube, self._point)
        return point if point and point.leg >= self._point.leg else None

    def _rejoins(self, back: Turns) -> Point | None:
        return self._ahead(self.cube.after(back)) if back else self._point

    def _back_after(self, move: Move, cube: Cube) -> Turns | None:
        """Retrace, unless a single quarter turn from `cube` rejoins the route sooner."""
        if self.on_route:
            return (move.inverse(),)
        for turn in (move.inverse(), *QUARTER_TURNS.values()):
            if self._ahead(Cube(cube.stickers * turn.permutation)):
                return (turn,)
        if self._back is None or len(self._back) >= _LONGEST_WAY_BACK:
            return None
        return cancel((move.inverse(), *self._back))

    def _progress(self, at: int) -> Progress:
        ahead, owed = at - self._point.leg, self._point.owed
        if ahead < 0:
            return Progress.DONE
        if ahead >= len(owed) or owed[ahead] == self._route.legs[at].turns:
            return Progress.WAITING
        return Progress.BEGUN if owed[ahead] else Progress.DONE

    def __deepcopy__(self, memo: object) -> Guide:
        return self


@cache
def _cue(move: Move, frame: Frame, progress: Progress = Progress.WAITING) -> Cue:
    return Cue(move, frame.centre_at(move.face), progress)


def _remainder(leg: Leg, owed: Turns) -> tuple[Move, ...]:
    """What is left of a move: less of the same layers if that will do it, or else face turns."""
    if owed == leg.turns:
        return (leg.move,)
    for amount in (1, 3):
        if leg.frame.sensed(less := Move(leg.move.letter, amount)) == owed:
            return (less,)
    return tuple(map(leg.frame.shown, owed))
