"""Simulated people, who know only what the guide displays."""

from collections.abc import Sequence
from enum import StrEnum
from random import Random

from smartcube.cube.alg import QUARTER_TURNS, Move
from smartcube.cube.frame import FRAMES, HOME
from smartcube.solver.guide import Guide

_WRONG_TURNS = tuple(QUARTER_TURNS.values())
_SWAP_CHANCE = 0.5
_ROTATIONS = [Move(letter, amount) for letter in "xyz" for amount in (1, 2, 3)]


class Blunder(StrEnum):
    WRONG_WAY = "wrong way"
    WRONG_LAYER = "wrong layer"
    TWICE = "a turn twice"
    ROTATED = "a rotated cube"


class Person:
    """Holds a cube and makes the moves shown, in any of the ways that real hands do."""

    def __init__(self, rng: Random, mistakes: float = 0.0) -> None:
        """`mistakes` is the chance that an act is a random turn instead of the move shown."""
        self._rng = rng
        self._mistakes = mistakes
        self.frame = HOME
        self.slips = 0
        """How many random turns they have made."""
        self.regrips = 0
        """How often the picture showed the cube held otherwise, so that they turned it to match."""

    def act(self, guide: Guide) -> tuple[Move, ...]:
        """What the cube sends for the next move, or two that commute: quarter turns, by centre."""
        shown = [cue.move for cue in guide.upcoming[:2]]
        if not shown:
            return ()
        self._hold_as_shown(guide)
        if self._rng.random() < self._mistakes:
            self.slips += 1
            return (self._rng.choice(_WRONG_TURNS),)
        moves = shown[::-1] if self._swaps(shown, guide) else shown[:1]
        return tuple(turn for move in moves for turn in self._make(move))

    def _hold_as_shown(self, guide: Guide) -> None:
        if self.frame != guide.frame:
            self.regrips += self.frame.follow(guide.rotations)[1] != guide.frame
            self.frame = guide.frame

    def _swaps(self, shown: list[Move], guide: Guide) -> bool:
        """Whether to make the second move first, where the plan allows it."""
        first, last = shown[0], shown[-1]
        commute = first.axis == last.axis and first.letter != last.letter
        is_turn = bool(self.frame.sensed(last))
        return commute and is_turn and guide.on_route and self._rng.random() < _SWAP_CHANCE

    def _make(self, move: Move) -> list[Move]:
        """A half turn goes either way round, and a slice's two faces arrive in any order."""
        turns: list[Move] = []
        for turn in self.frame.sensed(move):
            if turn.amount == 2:
                turns += [Move(turn.letter, self._rng.choice((1, 3)))] * 2
            else:
                turns.append(turn)
        self._rng.shuffle(turns)
        self.frame = self.frame.after(move)
        return turns


class Novice(Person):
    """Turns the layer that the arrow is on, however they happen to be holding the cube.

    They pick the cube up anyhow, and never look at its colours unless the guide asks for a regrip.
    """

    def __init__(
        self, rng: Random, mistakes: float = 0.0, kinds: Sequence[Blunder] = tuple(Blunder)
    ) -> None:
        """`mistakes` is the chance of one of these `kinds` at each move, on the way back too."""
        super().__init__(rng, mistakes)
        self._kinds = kinds
        self.frame = rng.choice(FRAMES)

    def act(self, guide: Guide) -> tuple[Move, ...]:
        move = guide.next_move
        if move is None:
            return ()
        if guide.wants_regrip:
            self._hold_as_shown(guide)
        moves = [move]
        if self._rng.random() < self._mistakes:
            self.slips += 1
            moves = self._botched(move)
        return tuple(turn for each in moves for turn in self._make(each))

    def _botched(self, move: Move) -> list[Move]:
        match self._rng.choice(self._kinds):
            case Blunder.WRONG_WAY:
                return [move.inverse()]
            case Blunder.WRONG_LAYER:
                others = [letter for letter in "URFDLBMES" if letter != move.letter]
                return [
                    Move(self._rng.choice(others), self._rng.choice((move.amount, 4 - move.amount)))
                ]
            case Blunder.TWICE:
                return [move, move]
            case Blunder.ROTATED:
                return [self._rng.choice(_ROTATIONS), move]
