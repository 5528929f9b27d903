"""Follows someone who solves a cube alone, with a verdict on each step and hints on call."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from smartcube.cube import SOLVED, Cube
from smartcube.cube.alg import Move, Moves, motion, undo
from smartcube.cube.frame import HOME, Frame
from smartcube.cube.marks import Marks, Places
from smartcube.cube.reported import SLICES, Reading, read, runs_of
from smartcube.cube.words import counted_pieces
from smartcube.solver.learn.method import next_step
from smartcube.solver.learn.rules import Recipe
from smartcube.training.judge import (
    gain,
    is_better,
    is_step,
    judge,
    mends_parity,
    misplaced_corners,
    what_it_did,
)
from smartcube.training.making import Making
from smartcube.training.recipes import begun_by
from smartcube.training.slips import SURE_MOVES, one_slip
from smartcube.training.telling import turn_words
from smartcube.training.work import (
    MOST_TURNS,
    USUAL_MOVES,
    Instruction,
    Level,
    Outcome,
    Verdict,
    Work,
)

REST_MS = 2000
"""After so long without a turn, call `rested`."""
_SAYS_LITTLE = (Outcome.UNDERWAY, Outcome.UNDOING, Outcome.UNFINISHED)
_WHOLE_BUT_USELESS = (Outcome.BACKWARDS, Outcome.MISAIMED)
_OF_A_WHOLE = (*_WHOLE_BUT_USELESS, Outcome.SETUP_LEFT, Outcome.TWISTED)
_PARITY = "The corners are an odd number of swaps from home. Make one quarter turn, and leave it."
_PARITY_MENDED = "That turn mends the parity, as long as it is not undone."
_GO_BACK = "Hints begin where this step began. Go back, or carry on from here."


@lru_cache(maxsize=64)
def _found(cube: Cube, grip: Frame, slices: bool, buffers: tuple[int, ...]) -> Recipe | Move:
    return next_step(cube.seen_from(grip), slices, buffers)


def _useful(start: Cube, moves: Moves, grip: Frame) -> list[Recipe]:
    """The commutators that begin so and solve something, the best first."""
    gains = {recipe: gain(start, recipe, grip) for recipe in begun_by(moves)}
    return sorted((each for each in gains if gains[each] > 0), key=lambda each: -gains[each])


@dataclass(frozen=True)
class Coaching(Work):
    """`Coaching(cube)` begins."""

    start: Cube
    """Where the present step began."""
    grip: Frame = HOME
    """How the cube is held between steps."""
    slices: bool = True
    buffers: tuple[int, ...] = ()
    most_steps: int | None = None
    """It is done after so many, if not solved before."""
    turns: Moves = ()
    said: Verdict = Verdict()  # noqa: RUF009 (it is frozen)
    """That of a step stays until the next turn, and that of a mistake until it is mended."""
    steps: int = 0
    own: Recipe | None = None
    """The learner's own commutator, once both of its parts are made."""
    last_step: Moves = ()
    """Kept since the beginning of a commutator can be a step, and the rest then follows."""
    last_verdict: Verdict = Verdict()  # noqa: RUF009 (it is frozen)
    """This stands again if the next turns cancel, as those of `E U'` do at a commutator's end."""

    def turned(self, turn: Move) -> Coaching:
        if self.own and self.cube == self.start:
            return self.afresh(self.start).turned(turn)
        moved = replace(self, turns=(*self.turns, turn))
        if len(moved.turns) > MOST_TURNS:
            return moved.afresh(moved.cube)
        if self.level is Level.TURN and self._making:
            moved = replace(moved, level=self._making.turned(turn).level)
        return moved._with_own()._judged(resting=False)

    def rested(self) -> Coaching:
        return self._judged(resting=True) if self.cube != self.start else self

    def hinted(self) -> Coaching:
        """Away from every recipe, hints begin again if the cube is no worse, and else wait."""
        if self.own and self.cube == self.start:
            return self.afresh(self.start).hinted()
        if self._is_lost and self._is_no_worse:
            return self.afresh(self.cube).hinted()
        if not self._is_lost:
            return super().hinted()
        if not self.has_more_hints:
            return self
        going_back = Verdict(Outcome.UNFINISHED, _GO_BACK, undo(self.made))
        level = max(self.level, Level.PIECES)
        return replace(self, said=going_back, level=level, hints_used=self.hints_used + 1)

    def afresh(self, cube: Cube) -> Coaching:
        """A new step from this cube: in place of the way back, or after the state was repaired."""
        blank = replace(self, turns=(), own=None, last_step=(), level=Level.NONE)
        return replace(blank, start=cube, said=Verdict(), last_verdict=Verdict())

    @property
    def cube(self) -> Cube:
        return self.start.after(self.turns)

    @property
    def frame(self) -> Frame:
        return self.grip.follow(self.made)[1]

    @property
    def made(self) -> Moves:
        making = self._making
        is_followed = making and (self._is_sure or making.is_on_route)
        return making.made if making and is_followed else self._reading.moves

    @property
    def done(self) -> bool:
        return self.start.is_solved or self.steps == self.most_steps

    @property
    def verdict(self) -> Verdict:
        return self.said

    @property
    def levels(self) -> tuple[Level, ...]:
        return self._making.levels if self._making else (Level.PIECES, Level.MOVES)

    @property
    def has_more_hints(self) -> bool:
        if not self._is_lost:
            return super().has_more_hints
        return self._is_no_worse or not (self.said.is_mistake or self.said.text == _GO_BACK)

    @property
    def what_is_left(self) -> str:
        return f"{counted_pieces(self.start.stickers)} to go."

    @property
    def unsolved(self) -> Places:
        """Where the stickers are now that were unsolved as the step began."""
        return frozenset(map(motion(self.made), self.start.seen_from(self.grip).stickers.support))

    @property
    def moves_left(self) -> Moves:
        """Those that finish the step, once a hint has said which step it is."""
        if self.done or self.level < (Level.PIECES if self._making else Level.MOVES):
            return ()
        return undo(self.made) + self._expected

    @cached_property
    def instruction(self) -> Instruction:
        if self.done:
            return Instruction()
        if self._making and (self._is_sure or (self.level and not self._is_lost)):
            told = self._making.instruction
            pieces = told.marks.coloured if told.marks.numbered else None
            # People compare it with the cube in their hands, so its colours stay true.
            marks = told.marks._replace(
                coloured=None,
                ringed=pieces or frozenset(),
                tinted=frozenset(),
                revealed=frozenset(),
            )
            return told._replace(marks=marks)
        made = self.made
        is_turning = self._making and not self._making.recipe.is_cycle
        blanks = [None] * max(1, USUAL_MOVES * (2 if is_turning else 1) - len(made))
        plain = Instruction(tiles=(*made, *blanks), at=len(made))
        if self._is_lost or not self.level or not isinstance(turn := self._step, Move):
            return plain
        if self.level is Level.MOVES:
            (due,) = read(self.grip.follow(self.moves_left)[0], self.grip).moves
            hint = turn_words(due)
            return Instruction(Marks(turn=due, turn_colour="primary"), hint=hint, tiles=(turn,))
        is_last = self.start.after((turn,), self.grip).is_solved
        return plain._replace(hint="One turn finishes the cube." if is_last else _PARITY)

    @property
    def _step(self) -> Recipe | Move:
        return self.own or _found(self.start, self.grip, self.slices, self.buffers)

    @cached_property
    def _making(self) -> Making | None:
        if self.start.is_solved or isinstance(step := self._step, Move):
            return None
        return Making(self.start, step, self.grip, turns=self.turns, level=self.level)

    @property
    def _expected(self) -> Moves:
        if self._making:
            return self._making.spot.recipe.moves
        return () if self.start.is_solved or isinstance(self._step, Recipe) else (self._step,)

    @property
    def _is_sure(self) -> bool:
        """Whether it is known which commutator the learner means to make."""
        if not (making := self._making):
            return False
        spot = making.spot
        is_far = spot.made - len(spot.recipe.setup) >= SURE_MOVES
        return self.level >= Level.PART or is_far or making.verdict.outcome is Outcome.TAKEN_BACK

    @property
    def _is_mid_slice(self) -> bool:
        """Half of a slice can finish a step by chance, and its other half is already coming."""
        if not (self._making and self._is_sure and self._making.is_on_route):
            return False
        return self._making.spot.is_halfway and self._making.spot.due.letter in SLICES

    @property
    def _is_lost(self) -> bool:
        """Whether the cube is on the way through no step that the coach knows of."""
        if self.done or self.cube == self.start:
            return False
        if self._making:
            return not self._making.is_on_route
        return not self._reading.on_course or mends_parity(self.start, self.cube)

    @property
    def _is_no_worse(self) -> bool:
        return not is_better(self.start, self.cube) or mends_parity(self.start, self.cube)

    @property
    def _reading(self) -> Reading:
        return read(self.turns, self.grip, self._expected, self._may_slice)

    @property
    def _may_slice(self) -> bool:
        """With only corners left, `U D'` is far likelier than E."""
        return self.slices and self.start.edges != SOLVED.edges

    def _with_own(self) -> Coaching:
        if not self._is_lost:
            return self
        moves = read(self.turns, self.grip, slices=self._may_slice).moves
        if self.own and len(runs_of(moves)) <= len(runs_of(self.own.both_parts)):
            return replace(self, own=None)._with_own()  # Its last move was part of another.
        for recipe in _useful(self.start, moves, self.grip):
            if moves[: len(recipe.both_parts)] == recipe.both_parts:
                return replace(self, own=recipe, level=Level.NONE)
        return self

    def _judged(self, resting: bool) -> Coaching:
        if self._is_mid_slice and not resting:
            return self
        verdict = judge(
            self.start,
            self.turns,
            self.grip,
            resting=resting,
            expected=() if self.own else self._expected,
            slices=self._may_slice,
        )
        is_parity_due = self.level or misplaced_corners(self.start) == 2
        if is_parity_due and mends_parity(self.start, self.cube) and not verdict.is_accepted:
            verdict = Verdict(Outcome.PROGRESS, _PARITY_MENDED)
        before = self.start.after(undo(self.last_step))
        # What was taken for the parity turn may yet prove to have begun a commutator.
        in_doubt = self.last_step if mends_parity(before, self.start) else ()
        if verdict.is_accepted:
            return self._accepted(verdict, in_doubt + self.turns, self.steps + 1)
        is_new = verdict.outcome not in (Outcome.UNTOUCHED, *_WHOLE_BUT_USELESS)
        if self.last_step and is_new and is_step(before, self.cube):
            whole = Verdict(Outcome.PROGRESS, what_it_did(before, self.cube, self.grip))
            return self._accepted(whole, self.last_step + self.turns, self.steps)
        said = self._worded(verdict)
        if in_doubt and said.is_astray and not self.level:
            moves = read(in_doubt + self.turns, self.grip, slices=self._may_slice).moves
            said = Verdict(Outcome.UNDERWAY) if _useful(before, moves, self.grip) else said
        return replace(self, said=said)

    def _accepted(self, verdict: Verdict, turns: Moves, steps: int) -> Coaching:
        ahead = self.afresh(self.cube)
        return replace(ahead, said=verdict, steps=steps, last_step=turns, last_verdict=verdict)

    def _worded(self, verdict: Verdict) -> Verdict:
        """What to say of turns that are no step yet, given what they come to as a whole."""
        making = self._making
        if making and self._is_sure and making.verdict.text and verdict.outcome not in _OF_A_WHOLE:
            if verdict.outcome is Outcome.UNDOING and making.is_on_route:
                return verdict
            return making.verdict
        if verdict.outcome is Outcome.UNTOUCHED:
            is_back = Verdict(text="You are back where this step began.")
            return is_back if self.said.is_astray else self.last_verdict
        is_puzzling = self._is_lost and verdict.outcome in _SAYS_LITTLE
        if making and is_puzzling and (text := one_slip(making.recipe, self.made)):
            return Verdict(Outcome.WRONG, text, verdict.way_back)
        # The turn that seemed to close an insertion may have been the first of a half turn.
        was_half = self.said.outcome is Outcome.TWISTED and self.turns[-2:-1] == self.turns[-1:]
        is_mended = not self._is_lost or (was_half and len(self.made) == len(self.said.way_back))
        if self.said.is_mistake and verdict.outcome in _SAYS_LITTLE and not is_mended:
            return replace(self.said, way_back=verdict.way_back)
        return verdict
