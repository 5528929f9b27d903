"""Follows someone who solves a cube alone, with a verdict on each step and hints on call."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from typing import Self

from smartcube.cube import SOLVED, Cube
from smartcube.cube.alg import Move, Moves, cancel, spell, undo
from smartcube.cube.frame import HOME, Frame
from smartcube.cube.geometry import STICKERS
from smartcube.cube.reported import Reading, read
from smartcube.solver.explain import Arrows
from smartcube.solver.learn.method import next_step
from smartcube.solver.learn.reasons import reasons
from smartcube.solver.learn.rules import place_of
from smartcube.training.judge import Outcome, Verdict, judge

REST_MS = 2000
"""After so long without a turn, call `rested`."""
MOST_TURNS = 80
"""No step takes more quarter turns than this. Past it, a new step begins where the cube is."""
_MOST_SETUP_TURNS = 6
_UNDOING = (Outcome.UNDOING, Outcome.SETUP_LEFT)
_SAYS_LITTLE = (Outcome.UNDERWAY, Outcome.UNDOING, Outcome.UNFINISHED)


class Level(IntEnum):
    GOAL = 1
    PIECES = 2
    INTERCHANGE = 3
    INSERTION = 4
    MOVES = 5


@dataclass(frozen=True, slots=True)
class Hint:
    level: Level
    text: str
    stickers: frozenset[int] = frozenset()
    """The places in space to light, as the step begins."""
    arrows: Arrows = ()
    moves: Moves = ()
    """All of the step, at the last level."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Hinting(ABC):
    """Something that has a ladder of hints for its present step, and counts those asked for."""

    hints_shown: int = 0
    """Of the present step's."""
    hints_used: int = 0

    def hinted(self) -> Self:
        """With one more level shown, if there is one."""
        if not self.has_more_hints:
            return self
        return replace(self, hints_shown=self.hints_shown + 1, hints_used=self.hints_used + 1)

    @property
    def hints(self) -> tuple[Hint, ...]:
        """Those that were asked for. They speak of the cube as the step began."""
        return self._ladder[: self.hints_shown]

    @property
    def has_more_hints(self) -> bool:
        return self.hints_shown < len(self._ladder)

    @property
    def next_level(self) -> Level | None:
        return self._ladder[self.hints_shown].level if self.has_more_hints else None

    @property
    @abstractmethod
    def _ladder(self) -> tuple[Hint, ...]: ...

    def __deepcopy__(self, memo: object) -> Self:
        return self


@lru_cache(maxsize=64)
def hints_for(
    cube: Cube, frame: Frame = HOME, slices: bool = True, buffers: tuple[int, ...] = ()
) -> tuple[Hint, ...]:
    """The five hints. A plain turn has no interchange or insertion, and a solved cube has none."""
    if cube.is_solved:
        return ()
    seen = cube.seen_from(frame)
    found = next_step(seen, slices, buffers)
    told = reasons(found, seen, frame)
    if isinstance(found, Move):
        return (
            Hint(Level.GOAL, told.goal),
            Hint(Level.PIECES, told.pieces),
            Hint(Level.MOVES, f"{told.order} That is {found}.", moves=(found,)),
        )
    moves = found.alg.moves
    effect = Cube.of(found.alg).stickers
    arrows = tuple((sticker, effect(sticker)) for sticker in found.stickers)
    lit, outsider = effect.support, set(found.stickers) - {found.gate, found.partner}
    inserted = tuple((sticker, found.gate) for sticker in outsider) or arrows[:1]
    return (
        Hint(Level.GOAL, told.goal, _pieces_of(*arrows[0]), arrows[:1]),
        Hint(Level.PIECES, told.pieces, lit, arrows),
        Hint(Level.INTERCHANGE, told.interchange, lit, ((found.partner, found.gate),)),
        Hint(Level.INSERTION, told.insertion, lit, inserted),
        Hint(Level.MOVES, f"{told.order} {found.alg} is {spell(moves)}.", lit, arrows, moves),
    )


def _pieces_of(*stickers: int) -> frozenset[int]:
    places = set(map(place_of, stickers))
    return frozenset(at for at, sticker in enumerate(STICKERS) if sticker.piece in places)


@dataclass(frozen=True, slots=True)
class Coaching(Hinting):
    """Each turn, rest or request gives a new one. `Coaching(cube)` begins."""

    start: Cube
    """Where the present step began."""
    grip: Frame = HOME
    """How the cube is held between steps."""
    slices: bool = True
    buffers: tuple[int, ...] = ()
    turns: Moves = ()
    verdict: Verdict = Verdict()  # noqa: RUF009 (it is frozen)
    """That of a step stays until the next turn, and that of a mistake until it is mended."""
    steps: int = 0
    provisional: Moves = ()
    """Turns before `start` that were accepted, but may have begun a commutator that goes on.

    A parity turn looks just like a setup, so what follows is judged both with it and without.
    """
    last_step: Moves = ()
    """Kept since part of a commutator can make progress by chance, and the rest then follows."""
    last_verdict: Verdict = Verdict()  # noqa: RUF009 (it is frozen)
    """This stands again if the next turns cancel, as those of `E U'` do at a commutator's end."""

    def turned(self, turn: Move) -> Coaching:
        """After one face turn, named by its centre."""
        moved = replace(self, turns=(*self.turns, turn))
        if len(moved.provisional + moved.turns) > MOST_TURNS:
            return moved.afresh(moved.cube)
        return moved._judged(resting=False)

    def rested(self) -> Coaching:
        return self._judged(resting=True) if self.turns else self

    def afresh(self, cube: Cube) -> Coaching:
        """A new step from this cube: in place of the way back, or after the state was repaired."""
        blank = replace(self, turns=(), provisional=(), last_step=(), hints_shown=0)
        return replace(blank, start=cube, verdict=Verdict(), last_verdict=Verdict())

    @property
    def cube(self) -> Cube:
        return self.start.after(self.turns)

    @property
    def frame(self) -> Frame:
        """How the cube is held now, which a slice changes."""
        return self._reading.frame

    @property
    def made(self) -> Moves:
        """The step's moves so far, as the person names them."""
        return self._reading.moves

    @property
    def done(self) -> bool:
        return self.start.is_solved

    @property
    def next_move(self) -> Move | None:
        """Once the hints have given the moves, and while the learner keeps to them."""
        reading = self._reading
        if not (self.hints and self.hints[-1].moves and reading.on_course):
            return None
        return next(iter(cancel(undo(reading.moves) + self._expected)), None)

    @property
    def highlight(self) -> tuple[frozenset[int], Arrows]:
        """The last hint's places and arrows, which travel with its pieces."""
        if not self.hints:
            return frozenset(), ()
        hint = self.hints[-1]
        carried = self.start.places(self.grip).inverse() * self.cube.places(self.frame)
        arrows = tuple((carried(tail), carried(head)) for tail, head in hint.arrows)
        return frozenset(map(carried, hint.stickers)), arrows

    @property
    def _ladder(self) -> tuple[Hint, ...]:
        return hints_for(self.start, self.grip, self.slices, self.buffers)

    @property
    def _expected(self) -> Moves:
        return self._ladder[-1].moves if self._ladder else ()

    @property
    def _reading(self) -> Reading:
        return read(self.turns, self.grip, self._expected, self._may_slice)

    @property
    def _may_slice(self) -> bool:
        """With only corners left, `U D'` is far likelier than E."""
        return self.slices and self.start.edges != SOLVED.edges

    @property
    def _may_be_setup(self) -> bool:
        return 0 < len(self.provisional) <= _MOST_SETUP_TURNS

    def _judged(self, resting: bool) -> Coaching:
        verdict = self._judge(self.start, self.turns, resting, self._expected)
        follows_hints = self.hints_shown and self._reading.on_course
        if self.last_step and verdict.outcome in _SAYS_LITTLE:
            before = self.start.after(undo(self.last_step))
            whole = self._judge(before, self.last_step + self.turns, resting=False)
            verdict = whole if whole.outcome == Outcome.PROGRESS else verdict
        if self.provisional and not verdict.is_accepted and not follows_hints:
            earlier = self.start.after(undo(self.provisional))
            longer = self._judge(earlier, self.provisional + self.turns, resting)
            is_puzzling = verdict.is_mistake or self.verdict.outcome in _UNDOING
            if longer.outcome == Outcome.UNTOUCHED and resting:
                return self.afresh(earlier)
            is_finished = longer.outcome == Outcome.PROGRESS and not verdict.is_mistake
            explains = longer.outcome in (*_UNDOING, Outcome.PROGRESS) and self._may_be_setup
            if is_finished or (is_puzzling and explains):
                verdict = longer
        if verdict.is_accepted:
            keeps_doubt = self._may_be_setup or verdict.outcome == Outcome.PROVISIONAL
            provisional = self.provisional + self.turns if keeps_doubt else ()
            ahead = replace(self.afresh(self.cube), last_step=self.turns, last_verdict=verdict)
            return replace(ahead, verdict=verdict, steps=self.steps + 1, provisional=provisional)
        if verdict.outcome == Outcome.UNTOUCHED:
            is_back = Verdict(text="You are back where this step began.")
            verdict = is_back if self.verdict.is_mistake else self.last_verdict
            return replace(self, turns=(), verdict=verdict)
        if self.verdict.is_mistake and verdict.outcome in _SAYS_LITTLE:
            verdict = replace(self.verdict, way_back=verdict.way_back)
        return replace(self, verdict=verdict)

    def _judge(self, start: Cube, turns: Moves, resting: bool, expected: Moves = ()) -> Verdict:
        slices = self._may_slice
        return judge(start, turns, self.grip, resting=resting, expected=expected, slices=slices)
