"""The way back to a route, named as the person would make it, and how they hold the cube meanwhile.

A cube cannot tell `M` from `R L'`, or `r` from `L`. The moves that a person has just been shown
say which is likelier. Whichever is chosen, making the way back from `frame` rejoins the route in
the frame that the route expects.
"""

from collections.abc import Collection
from itertools import takewhile
from typing import NamedTuple

from smartcube.cube.alg import Move, cancel, undo
from smartcube.cube.frame import Frame
from smartcube.solver.guide_route import Point, Turns


class Detour(NamedTuple):
    frame: Frame
    way_back: tuple[Move, ...]
    rejoins: Point

    @property
    def is_one_quarter_turn(self) -> bool:
        """As the cube would feel the way back."""
        felt = self.frame.follow(self.way_back[:2])[0]
        return len(felt) == 1 and felt[0].amount != 2

    def after(self, turn: Move, likely: Collection[str]) -> "Detour":
        """One turn later. `likely` has the letters of the slices and wide turns to reckon with."""
        axis = self.frame.shown(turn).axis
        nearest = tuple(takewhile(lambda move: move.axis == axis, self.way_back))
        felt, beyond = self.frame.follow(nearest)
        moves = _as_made(cancel((turn.inverse(), *felt)), beyond, likely)
        frame = beyond.follow(undo(moves))[1]
        return Detour(frame, moves + self.way_back[len(nearest) :], self.rejoins)


def _as_made(turns: Turns, frame: Frame, likely: Collection[str]) -> tuple[Move, ...]:
    """Turns on one axis, as one likely move if there is one that feels the same."""
    for letter in likely:
        for amount in (1, 2, 3):
            if set(frame.sensed(move := Move(letter, amount))) == set(turns):
                return (move,)
    return tuple(map(frame.shown, turns))
