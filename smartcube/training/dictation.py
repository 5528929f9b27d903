"""Follows someone who must make set moves."""

from __future__ import annotations

from dataclasses import dataclass, replace

from smartcube.cube import Cube, Frame
from smartcube.cube.alg import Alg, Move, Moves, cancel, spell, undo
from smartcube.cube.marks import Marks
from smartcube.cube.reported import SLICES, read
from smartcube.cube.words import layer_words
from smartcube.solver.guide import Guide
from smartcube.solver.plan import plain_plan
from smartcube.training.telling import layer_places, turn_words
from smartcube.training.work import MOST_TURNS, Instruction, Level, Outcome, Verdict, Work


@dataclass(frozen=True)
class Dictation(Work):
    guide: Guide
    turns: Moves = ()

    @staticmethod
    def start(cube: Cube, moves: Alg) -> Dictation:
        return Dictation(Guide.start(plain_plan(cube, {"": moves})))

    def turned(self, turn: Move) -> Dictation:
        guide = self.guide.turned(turn)
        if not guide.on_route and (taken_back := self.guide.jumped(guide.cube)).on_route:
            guide = taken_back
        elif len(guide.way_back) > MOST_TURNS:
            return replace(self, guide=Guide.start(guide.plan), turns=())
        return replace(self, guide=guide, turns=cancel((*self.turns, turn)), level=Level.NONE)

    @property
    def cube(self) -> Cube:
        return self.guide.cube

    @property
    def frame(self) -> Frame:
        return self.guide.frame

    @property
    def made(self) -> Moves:
        plan = self.guide.plan
        has_slices = any(move.letter in SLICES for move in plan.moves)
        return read(self.turns, plan.frame, plan.moves, has_slices).moves

    @property
    def done(self) -> bool:
        return self.cube.is_solved

    @property
    def verdict(self) -> Verdict:
        if self.done:
            return Verdict(Outcome.PROGRESS, f"Yes: {spell(self.guide.plan.moves)}.")
        if way_back := self.guide.way_back:
            text = f"You made {spell(undo(way_back))}, which does not come next."
            return Verdict(Outcome.WRONG, text, way_back)
        is_untouched = self.cube == self.guide.plan.start
        return Verdict(Outcome.UNTOUCHED if is_untouched else Outcome.UNDERWAY)

    @property
    def levels(self) -> tuple[Level, ...]:
        return Level.PART, Level.TURN

    @property
    def instruction(self) -> Instruction:
        moves, due = self.guide.plan.moves, self.guide.next_move
        at = len(moves) if self.done else self.guide.move_index
        plain = Instruction(tiles=(*moves[:at], *[None] * (len(moves) - at)), at=at)
        if self.done or due is None or not self.level:
            return plain
        if self.level is Level.PART:
            marks = Marks(ringed=layer_places(due))
            return plain._replace(marks=marks, hint=f"The next turn is of {layer_words(due)}.")
        marks = Marks(turn=due, turn_colour="primary")
        return plain._replace(marks=marks, hint=turn_words(due))
