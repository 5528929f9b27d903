"""One try at a drill. It is done when the effect is right, by any algorithm."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from smartcube.algs.cases import case_of
from smartcube.analysis.last_layer import FIRST_TWO_LAYERS
from smartcube.cube.alg import Move, cancel
from smartcube.cube.frame import FRAMES, Frame
from smartcube.cube.group import conjugate
from smartcube.cube.pattern import Pattern
from smartcube.cube.state import SOLVED, Cube
from smartcube.solver.learn.layers import Moves
from smartcube.training.drills import LAST_LAYER_STEPS, TOP_TURNS, family_of
from smartcube.training.reading import runs_of
from smartcube.training.records import Drill
from smartcube.training.schedule import Review

MOST_TURNS = 200
"""Whoever makes more than this is lost or playing, and the position comes back."""

_ORIENTED = FIRST_TWO_LAYERS & Pattern.oriented("UF UR UB UL UFR UFL UBR UBL")


@dataclass(frozen=True, slots=True)
class Drilling:
    """`Drilling(drill, now_ms)` begins. All times are from one clock."""

    drill: Drill
    shown_ms: int
    turns: Moves = ()
    """Named by the side that the person sees each face on."""
    effect: Cube = SOLVED
    retry: Cube = SOLVED
    """The effect since the last wrong algorithm, which need not be undone."""
    first_ms: int | None = None
    last_ms: int | None = None
    done: bool = False
    failed: bool = False
    """They made the wrong algorithm, looked at the right one, started again or gave up."""
    is_revealed: bool = False
    note: str = ""

    def turned(self, turn: Move, now_ms: int) -> Drilling:
        """After one face turn, named by its centre."""
        if self.done:
            return self
        if len(self.turns) >= MOST_TURNS:
            return self.again()
        seen = Frame(*self.drill.grip).shown(turn)
        step = Cube(seen.permutation)
        # Turning the top to look at a last layer is part of recognising it.
        is_looking = self._family in LAST_LAYER_STEPS and seen.letter == "U"
        moved = replace(
            self,
            turns=self.turns if is_looking and self.first_ms is None else (*self.turns, seen),
            effect=self.effect * step,
            retry=self.retry * step,
            first_ms=now_ms if self.first_ms is None and not is_looking else self.first_ms,
            last_ms=now_ms,
        )
        return moved._judged()

    def revealed(self) -> Drilling:
        """The person asked to see the algorithm."""
        return self if self.done else replace(self, is_revealed=True, failed=True)

    def again(self) -> Drilling:
        """Back to the position. The clock runs on."""
        if self.done:
            return self
        return replace(self.rewound(), failed=self.failed or bool(self.turns))

    def rewound(self) -> Drilling:
        """Back to the position, through no fault of the person's."""
        return self if self.done else replace(self, turns=(), effect=SOLVED, retry=SOLVED, note="")

    def retraced(self, turns: Moves) -> Drilling:
        """With these turns in place of those that were heard."""
        retraced, now_ms = self.rewound(), self.last_ms or self.shown_ms
        for turn in turns:
            retraced = retraced.turned(turn, now_ms)
        return retraced

    def given_up(self, now_ms: int) -> Drilling:
        if self.done:
            return self
        return replace(self, done=True, failed=True, is_revealed=True, last_ms=now_ms)

    def review(self, date: float) -> Review:
        """The result, once it is done. `date` is in seconds since 1970."""
        last = self.shown_ms if self.last_ms is None else self.last_ms
        first = last if self.first_ms is None else self.first_ms
        recognition, execution = max(first - self.shown_ms, 0), max(last - first, 0)
        return Review(self.drill.case, date, recognition, execution, self.slips, self.failed)

    @property
    def was_given_up(self) -> bool:
        return self.done and not self._is_solved_by(self.effect)

    @property
    def slips(self) -> int:
        """How often they turned and took it back."""
        return sum(_is_slip(run) for run in runs_of(self.turns))

    @property
    def frame(self) -> Frame:
        """How to hold `cube` in the picture."""
        return Frame(*self.drill.colours)

    @property
    def cube(self) -> Cube:
        """What the picture shows now."""
        seen = _position(self.drill.position) * self.effect
        return Cube(conjugate(self.frame.rotation, seen.stickers))

    @property
    def _family(self) -> str:
        return family_of(self.drill.case)

    def _judged(self) -> Drilling:
        for effect in (self.effect, self.retry):
            if self._is_solved_by(effect):
                return replace(self, done=True, effect=effect)
        if self.effect == SOLVED:
            return replace(self, retry=SOLVED)
        if self.retry in _inverses(self.drill.algorithm, self._family in LAST_LAYER_STEPS):
            note = f"That was the inverse of {self.drill.label}."
        elif self._family in ("corners", "edges") and case_of(self.retry.stickers):
            note = f"That was a sound algorithm, but not for {self.drill.label}."
        elif self._family in LAST_LAYER_STEPS and self._is_right_in_another_grip:
            # An algorithm with a rotation leaves another side in front, which no cube reports.
            grip = Frame(*self.drill.grip)
            note = f"The right algorithm, from the wrong side. Hold {grip}, and make it again."
            return replace(self.rewound(), note=note)
        else:
            return self
        return replace(self, retry=SOLVED, failed=True, note=note)

    def _is_solved_by(self, effect: Cube) -> bool:
        reached = _position(self.drill.position) * effect
        return _ORIENTED.matches(reached) if self._family == "oll" else reached.is_solved

    @property
    def _is_right_in_another_grip(self) -> bool:
        return any(self._is_solved_by(self.effect.seen_from(frame)) for frame in FRAMES)

    def __deepcopy__(self, memo: object) -> Drilling:
        return self


def _is_slip(run: Moves) -> bool:
    """`U U' D` is none, since it is how a cube reports U and then E'."""
    return not cancel(run) or (len(set(run)) == 2 and len({turn.letter for turn in run}) == 1)


_position = lru_cache(maxsize=4)(Cube.from_facelets)


@lru_cache(maxsize=4)
def _inverses(algorithm: str, from_any_angle: bool) -> frozenset[Cube]:
    """The effects of the algorithm's inverse, unless that is the same case."""
    effect = Cube.of(algorithm)
    turns = TOP_TURNS if from_any_angle else (SOLVED,)
    right = {before * effect * after for before, after in product(turns, turns)}
    return frozenset({cube.inverse() for cube in right} - right)
