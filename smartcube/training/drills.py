"""Makes a drill from a case and a seed, and follows an attempt at it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from random import Random

from msgspec import Struct

from smartcube.algs.case import (
    LAST_LAYER_KINDS,
    Case,
    CaseKind,
    Likeness,
    Showing,
    last_layer_cases,
)
from smartcube.algs.last_layer import ORIENTED, TOP_TURNS
from smartcube.algs.sheet import OwnAlgorithms, regripped
from smartcube.cube import SOLVED, Cube, conjugate
from smartcube.cube.alg import Alg, Move, Moves, cancel, sequence
from smartcube.cube.frame import FRAMES, Frame
from smartcube.cube.geometry import FACES
from smartcube.cube.reported import runs_of
from smartcube.solver.plan import Options
from smartcube.training.schedule import Review

MOST_TURNS = 200
"""Whoever makes more than this is lost or playing, and the position comes back."""
_position = lru_cache(maxsize=4)(Cube.from_facelets)


class Drill(Struct, frozen=True, tag="drill"):
    case: str
    label: str
    """The case's letters, or a name such as `OLL 27`."""
    position: str
    """The facelets, with each face named by the side that the person sees it on."""
    algorithm: str
    """For whoever asks."""
    grip: tuple[str, str]
    """The centres on top and in front of the cube in the person's hands."""
    colours: tuple[str, str]
    """Those of the cube in the picture."""
    showing: Showing = Showing.BOTH


def drill_for(
    case: Case,
    seed: int,
    options: Options,
    own: OwnAlgorithms = (),
    showing: Showing = Showing.BOTH,
    tops: Collection[str] = FACES,
) -> Drill:
    """A last layer is always a picture, with one of the centres in `tops` on top."""
    grip = colours = options.frame.up, options.frame.front
    position = Cube(case.effect).inverse()
    if case.last_layer:
        rng = Random(f"{case.key} {seed}")
        frame = rng.choice([frame for frame in FRAMES if frame.up in tops] or FRAMES)
        position, colours = _as_in_a_solve(case, rng), (frame.up, frame.front)
        showing = Showing.PICTURE
    label, algorithm = case.title(options.scheme, options.buffers), options.sheet(own)[case].alg
    if case.last_layer:
        algorithm = _with_top_turns(algorithm, case, position)
    return Drill(case.key, label, position.facelets, algorithm.written, grip, colours, showing)


def _with_top_turns(algorithm: Alg, case: Case, position: Cube) -> Alg:
    """With those that it needs before and after, from this angle."""
    turns: list[Moves] = [(), *((Move("U", amount),) for amount in (1, 3, 2))]
    for after, before in product(turns, repeat=2):
        whole = sequence((*before, regripped(algorithm) if after else algorithm, *after))
        if _is_solved(case, position * Cube.of(whole)):
            return whole
    return algorithm


def _is_solved(case: Case, cube: Cube) -> bool:
    return ORIENTED.matches(cube) if case.kind is CaseKind.OLL else cube.is_solved


def _as_in_a_solve(case: Case, rng: Random) -> Cube:
    """A last layer from any angle, and with an OLL's pieces in any order."""
    cube = rng.choice(TOP_TURNS) * Cube(case.effect).inverse() * rng.choice(TOP_TURNS)
    if case.kind is CaseKind.PLL:
        return cube
    order = rng.choice(last_layer_cases(CaseKind.PLL))
    return rng.choice(TOP_TURNS) * Cube(order.effect) * cube


@dataclass(frozen=True, slots=True)
class DrillAttempt:
    """`DrillAttempt(drill, now_ms)` begins. All times are from one clock."""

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

    def turned(self, turn: Move, now_ms: int) -> DrillAttempt:
        """After one face turn, named by its centre."""
        if self.done:
            return self
        if len(self.turns) >= MOST_TURNS:
            return self.again()
        seen = Frame(*self.drill.grip).shown(turn)
        step = Cube(seen.permutation)
        # Turning the top to look at a last layer is part of recognising it.
        is_looking = self.case.kind in LAST_LAYER_KINDS and seen.letter == "U"
        moved = replace(
            self,
            turns=self.turns if is_looking and self.first_ms is None else (*self.turns, seen),
            effect=self.effect * step,
            retry=self.retry * step,
            first_ms=now_ms if self.first_ms is None and not is_looking else self.first_ms,
            last_ms=now_ms,
        )
        return moved._judged()

    def revealed(self) -> DrillAttempt:
        """The person asked to see the algorithm."""
        return self if self.done else replace(self, is_revealed=True, failed=True)

    def again(self) -> DrillAttempt:
        """Back to the position. The clock runs on."""
        if self.done:
            return self
        return replace(self.rewound(), failed=self.failed or bool(self.turns))

    def rewound(self) -> DrillAttempt:
        """Back to the position, through no fault of the person's."""
        return self if self.done else replace(self, turns=(), effect=SOLVED, retry=SOLVED, note="")

    def retraced(self, turns: Moves) -> DrillAttempt:
        """With these turns in place of those that were heard."""
        retraced, now_ms = self.rewound(), self.last_ms or self.shown_ms
        for turn in turns:
            retraced = retraced.turned(turn, now_ms)
        return retraced

    def given_up(self, now_ms: int) -> DrillAttempt:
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
    def case(self) -> Case:
        case = Case.named(self.drill.case)
        assert case, "a drill is made from a case"
        return case

    def _judged(self) -> DrillAttempt:
        for effect in (self.effect, self.retry):
            if self._is_solved_by(effect):
                return replace(self, done=True, effect=effect)
        if self.effect == SOLVED:
            return replace(self, retry=SOLVED)
        if self.case.compare(self.retry.stickers) is Likeness.INVERSE:
            note = f"That was the inverse of {self.drill.label}."
        elif self.case.is_cycle and Case.done_by(self.retry.stickers):
            note = f"That was a sound algorithm, but not for {self.drill.label}."
        elif self.case.last_layer and self._is_right_in_another_grip:
            # An algorithm with a rotation leaves another side in front, which no cube reports.
            grip = Frame(*self.drill.grip)
            note = f"The right algorithm, from the wrong side. Hold {grip}, and make it again."
            return replace(self.rewound(), note=note)
        else:
            return self
        return replace(self, retry=SOLVED, failed=True, note=note)

    def _is_solved_by(self, effect: Cube) -> bool:
        return _is_solved(self.case, _position(self.drill.position) * effect)

    @property
    def _is_right_in_another_grip(self) -> bool:
        return any(self._is_solved_by(self.effect.seen_from(frame)) for frame in FRAMES)

    def __deepcopy__(self, memo: object) -> DrillAttempt:
        return self


def _is_slip(run: Moves) -> bool:
    """`U U' D` is none, since it is how a cube reports U and then E'."""
    return not cancel(run) or (len(set(run)) == 2 and len({turn.letter for turn in run}) == 1)
