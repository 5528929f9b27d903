"""Follows someone who must make set moves. It has the same face as `Coaching`."""

from __future__ import annotations

from dataclasses import dataclass, replace

from smartcube.cube.alg import Move, cancel, spell, undo
from smartcube.cube.frame import HOME, Frame
from smartcube.cube.state import Cube
from smartcube.solver.learn.layers import Moves
from smartcube.solver.learn.words import layer, turning
from smartcube.training.coaching import MOST_TURNS
from smartcube.training.hints import Arrows, Hint, Hinting, Level
from smartcube.training.reading import Reading, read
from smartcube.training.verdict import Outcome, Verdict


@dataclass(frozen=True, slots=True)
class Dictation(Hinting):
    """The `moves` solve `start`. Hints are about the next of them."""

    start: Cube
    moves: Moves
    turns: Moves = ()
    verdict: Verdict = Verdict()  # noqa: RUF009 (it is frozen)

    def turned(self, turn: Move) -> Dictation:
        turns = cancel((*self.turns, turn))
        if len(turns) > MOST_TURNS:
            return Dictation(self.start, self.moves, hints_used=self.hints_used)
        moved = replace(self, turns=turns)
        shown = self.hints_shown if moved._to_go == self._to_go else 0
        return replace(moved, verdict=moved._judge(), hints_shown=shown)

    def rested(self) -> Dictation:
        return self

    @property
    def cube(self) -> Cube:
        return self.start.after(self.turns)

    @property
    def frame(self) -> Frame:
        return self._reading.frame

    @property
    def made(self) -> Moves:
        """The step's moves so far, as the person names them."""
        return self._reading.moves

    @property
    def done(self) -> bool:
        return self.cube.is_solved

    @property
    def next_move(self) -> Move | None:
        """Once a hint has given it."""
        return next(iter(self.hints[-1].moves), None) if self.hints else None

    @property
    def highlight(self) -> tuple[frozenset[int], Arrows]:
        return self.hints[-1].stickers if self.hints else frozenset(), ()

    @property
    def _reading(self) -> Reading:
        return read(self.turns, HOME, self.moves)

    @property
    def _to_go(self) -> Moves:
        return () if self.done else cancel(undo(self._reading.moves) + self.moves)

    @property
    def _ladder(self) -> tuple[Hint, ...]:
        if not self._to_go:
            return ()
        move = self._to_go[0]
        lit = move.permutation.support
        return (
            Hint(Level.PIECES, f"The next turn is of {layer(move)}.", lit),
            Hint(Level.MOVES, f"Turn {turning(move)}. That is {move}.", lit, moves=(move,)),
        )

    def _judge(self) -> Verdict:
        reading = self._reading
        if self.done:
            return Verdict(Outcome.PROGRESS, f"Yes: {spell(self.moves)}.")
        if reading.on_course:
            return Verdict(Outcome.UNDERWAY if self.turns else Outcome.UNTOUCHED)
        text = f"You made {spell(reading.others)}, which does not come next."
        return Verdict(Outcome.WRONG_TURN, text, undo(reading.others))
