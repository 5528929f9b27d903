"""Follows a person through a plan. It matches by state, never by timing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from smartcube.cube import Cube, Frame
from smartcube.cube.alg import FACE_TURNS, QUARTER_TURNS, Move, Turns
from smartcube.solver.guide_grips import READ_AHEAD, OtherGrip, raised, upheld
from smartcube.solver.guide_route import Cue, Detour, Leg, Point, Progress, Route, cue_for
from smartcube.solver.plan import Plan, Step

__all__ = ["PATIENCE", "Cue", "Guide", "Progress"]

PATIENCE = 4
"""A person who is more moves than this off the route is going their own way."""
LONGEST_SLIP = 2
"""More moves than this off the route may well be an algorithm of the person's own."""

_SHORT_WAYS: tuple[Turns, ...] = (
    (),
    *((turn,) for turn in FACE_TURNS),
    *((a, b) for a in FACE_TURNS for b in FACE_TURNS if a.face != b.face),
)


@dataclass(frozen=True, slots=True)
class Guide:
    """Where a person is in a plan. Each turn gives a new guide."""

    cube: Cube
    _route: Route
    _point: Point
    """Where the cube is on the route, or where it left it."""
    _detour: Detour | None
    """The way back is empty on the route. After a jump, there may be none that is known."""
    _suspicions: frozenset[OtherGrip] = frozenset()
    _has_jumped: bool = False
    """Whether it was a repair that took the cube off the route."""
    _has_gone_far: bool = False
    """Whether the way back has been longer than a slip's, since the cube was last on the route."""

    @staticmethod
    def start(plan: Plan) -> Guide:
        route = Route(plan)
        return Guide(plan.start, route, route.start, _detour_to(route, route.start))

    def turned(self, move: Move) -> Guide:
        """After one face turn, named by its centre."""
        cube = Cube(self.cube.stickers * move.permutation)
        point = self._ahead(cube)
        if point and not self.is_misheld:
            return Guide(cube, self._route, point, _detour_to(self._route, point))
        shown = tuple(islice(self._cues(), READ_AHEAD))
        suspicions = upheld(self._suspicions, move, shown)
        if point:
            return Guide(cube, self._route, point, _detour_to(self._route, point), suspicions)
        if not self.plan.memo:  # A blindfold solver may make any algorithm, or break elsewhere.
            suspicions |= raised(move, shown)
        detour = self._detour_after(move, cube)
        is_far = self._has_gone_far or detour is None or len(detour.way_back) > LONGEST_SLIP
        return Guide(cube, self._route, self._point, detour, suspicions, self._has_jumped, is_far)

    def advanced(self) -> Guide:
        """After the next move is made just as shown, for a cube that reports nothing."""
        guide = self
        for turn in self.frame.sensed(self.next_move) if self.next_move else ():
            for quarter in turn.quarters():
                guide = guide.turned(quarter)
        return guide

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
            return Guide(cube, self._route, self._point, None, _has_jumped=True)
        way, point = min(near, key=lambda found: (len(found[0]), found[1].leg < self._point.leg))
        detour = _detour_to(self._route, point, way)
        return Guide(cube, self._route, point, detour, _has_jumped=bool(way))

    def held_in(self, frame: Frame) -> Guide:
        """For a cube whose grip is known, and need not be guessed from its turns."""
        if self._detour is None or frame == self.frame:
            return self
        return replace(self, _detour=self._detour.held_in(frame), _suspicions=frozenset())

    @property
    def plan(self) -> Plan:
        return self._route.plan

    @property
    def on_route(self) -> bool:
        return self._detour is not None and not self._detour.way_back

    @property
    def done(self) -> bool:
        return self.on_route and self._leg is None

    @property
    def lost(self) -> bool:
        """Whether a new plan would serve better than the way back."""
        return self._detour is None or len(self._detour.way_back) > PATIENCE

    @property
    def has_slipped(self) -> bool:
        """Whether a wrong turn is to blame for being off the route.

        A repair is not one. Nor is turning a solved cube, to wake it or to mix it by hand.
        """
        is_free = self.plan.start.is_solved and self._point == self._route.start
        return not (self.on_route or self._has_jumped or is_free)

    @property
    def is_own_way(self) -> bool:
        """Whether the turns off the route are too many for a slip, and no other grip's."""
        return self._has_gone_far and not self.is_misheld

    @property
    def frame(self) -> Frame:
        """How the cube is held now, after the moves shown and any wrong slices or wide turns."""
        return self._detour.frame if self._detour else self._route.frame_at(self._point)

    @property
    def is_misheld(self) -> bool:
        """Whether the last moves were wrong for `frame`, but right for another grip."""
        return any(suspicion.is_convincing for suspicion in self._suspicions)

    @property
    def wants_regrip(self) -> bool:
        """Whether the person must turn the whole cube to `frame`, or make sure that they have."""
        is_first = self._point == self._route.start
        is_due = self.on_route and (is_first or bool(self.rotations))
        return not self.done and (self.is_misheld or is_due)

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
    def step_alone(self) -> Plan:
        """The current step as a plan of its own, from the cube and the frame that it began in."""
        cube, frame = self.step_start
        return Plan(cube, (self.step,) if self.step else (), frame)

    @property
    def way_back(self) -> tuple[Move, ...]:
        """What to turn to rejoin the route, as the person names it."""
        return self._detour.way_back if self._detour else ()

    @property
    def rotations(self) -> tuple[Move, ...]:
        """The rotations just before the current move. No cube feels them, so `frame` has them."""
        earlier = (self._route.legs[at] for at in reversed(range(self._point.leg)))
        return tuple(leg.move for leg in takewhile(lambda leg: not leg.turns, earlier))[::-1]

    @property
    def next_move(self) -> Move | None:
        """What to do now. There is nothing when the plan is done, or no way back is known."""
        return next((cue.move for cue in self._cues()), None)

    @property
    def moves_to_advance(self) -> tuple[Move, ...]:
        """What `advanced` takes to be made: the next move, and any rotations that follow it."""
        if (move := self.next_move) is None:
            return ()
        after = self.advanced()
        return (move, *(after.rotations if after.frame != self.frame.after(move) else ()))

    @property
    def upcoming(self) -> tuple[Cue, ...]:
        """All there is still to do: the way back, then what is left of the plan."""
        return tuple(self._cues())

    @property
    def step_cues(self) -> tuple[Cue, ...]:
        """Each move of the current step, with how far it has got."""
        first = self._point.leg - self.move_index
        legs = takewhile(lambda leg: leg.step_index == self.step_index, self._route.legs[first:])
        return tuple(
            cue_for(leg.move, leg.frame, self._progress(at)) for at, leg in enumerate(legs, first)
        )

    @property
    def _leg(self) -> Leg | None:
        legs = self._route.legs
        return legs[self._point.leg] if self._point.leg < len(legs) else None

    def _ahead(self, cube: Cube) -> Point | None:
        point = self._route.nearest(cube, self._point)
        return point if point and point.leg >= self._point.leg else None

    def _cues(self) -> Iterator[Cue]:
        if self._detour:
            frame = self._detour.frame
            for move in self._detour.way_back:
                yield cue_for(move, frame)
                frame = frame.after(move)
            yield from self._route.cues_from(self._detour.rejoins)

    def _detour_after(self, move: Move, cube: Cube) -> Detour | None:
        """Retrace, unless a single quarter turn from `cube` rejoins the route sooner."""
        likely = self._route.likely_slips(self._point)
        retraced = self._detour.after(move, likely) if self._detour else None
        if retraced and retraced.is_one_quarter_turn:
            return retraced
        for turn in (move.inverse(), *QUARTER_TURNS.values()):
            if point := self._ahead(Cube(cube.stickers * turn.permutation)):
                return _detour_to(self._route, point, (turn,))
        return retraced

    def _progress(self, at: int) -> Progress:
        ahead, owed = at - self._point.leg, self._point.owed
        if ahead < 0:
            return Progress.DONE
        if ahead >= len(owed) or owed[ahead] == self._route.legs[at].turns:
            return Progress.WAITING
        return Progress.BEGUN if owed[ahead] else Progress.DONE

    def __deepcopy__(self, memo: object) -> Guide:
        return self


def _detour_to(route: Route, point: Point, turns: Turns = ()) -> Detour:
    frame = route.frame_at(point)
    return Detour(frame, tuple(map(frame.shown, turns)), point)
