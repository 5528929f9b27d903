"""What a learner works at, what is said of it, and how much help is on show."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from typing import NamedTuple, Self

from smartcube.cube import Cube, Frame, Move
from smartcube.cube.alg import Moves
from smartcube.cube.marks import Marks
from smartcube.solver.explain import Part

USUAL_MOVES = 8
"""So many tiles wait for a learner's moves, where the true number would be a hint."""
MOST_TURNS = 80
"""No step takes more quarter turns than this."""


class Outcome(StrEnum):
    UNTOUCHED = "untouched"
    """The cube is as it was when the step began."""
    UNDERWAY = "underway"
    UNDOING = "undoing"
    """A useful commutator is made, and only its setup is left to undo. A rest brings a reminder."""
    UNFINISHED = "unfinished"
    """The moves have come to nothing yet, and may be worth taking back."""
    TAKEN_BACK = "taken-back"
    """Both parts were made, and then the second was undone first."""
    PROGRESS = "progress"

    DISTURBED = "disturbed"
    SETUP_LEFT = "setup-left"
    BACKWARDS = "backwards"
    MISAIMED = "misaimed"
    """A sound commutator that does not help, either way round."""
    TWISTED = "twisted"
    """An insertion brought the right piece in by the wrong sticker."""
    WRONG = "wrong"
    """A turn or an answer, where the right ones are known."""


_MISTAKES = {
    Outcome.DISTURBED,
    Outcome.SETUP_LEFT,
    Outcome.BACKWARDS,
    Outcome.MISAIMED,
    Outcome.TWISTED,
    Outcome.WRONG,
}


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Outcome = Outcome.UNTOUCHED
    text: str = ""
    """Empty when there is nothing to say."""
    way_back: Moves = ()
    """As the person names them now: to where all was well, or on if only a setup is left."""

    @property
    def is_accepted(self) -> bool:
        return self.outcome is Outcome.PROGRESS

    @property
    def is_mistake(self) -> bool:
        return self.outcome in _MISTAKES

    @property
    def is_astray(self) -> bool:
        return self.is_mistake or self.outcome is Outcome.UNFINISHED


class Level(IntEnum):
    """How much is told of a step. An exercise may begin some way up."""

    NONE = 0
    PIECES = 1
    PART = 2
    """What the part that is due must do."""
    TURN = 3
    """The next turn, until it is made."""
    MOVES = 4


class Instruction(NamedTuple):
    """What to show beside the cube, and on it. All of it is true of the cube as it is now."""

    marks: Marks = Marks()
    task: str = ""
    """In place of the exercise's own words."""
    hint: str = ""
    tiles: tuple[Move | None, ...] = ()
    """None is a move that is still to be found."""
    at: int = 0
    parts: tuple[Part, ...] = ()
    """For the first of the tiles: those whose parts are shown."""
    asks_order: bool = False
    """Whether the learner is to choose the part that goes first."""


@dataclass(frozen=True, kw_only=True)
class Work(ABC):
    """Each turn, answer, rest or hint gives a new one."""

    level: Level = Level.NONE
    hints_used: int = 0
    mistakes: int = 0
    """How many were named, where guessing could pass for knowing."""

    @property
    @abstractmethod
    def cube(self) -> Cube: ...

    @property
    @abstractmethod
    def frame(self) -> Frame:
        """How the cube is held now, which a slice changes."""

    @property
    @abstractmethod
    def made(self) -> Moves:
        """The step's moves so far, as the person names them."""

    @property
    @abstractmethod
    def done(self) -> bool: ...

    @property
    @abstractmethod
    def verdict(self) -> Verdict: ...

    @property
    @abstractmethod
    def instruction(self) -> Instruction: ...

    @property
    @abstractmethod
    def levels(self) -> tuple[Level, ...]:
        """Those at which it has something to tell now."""

    @property
    def is_unaided(self) -> bool:
        return not (self.hints_used or self.mistakes)

    @property
    def has_more_hints(self) -> bool:
        return not self.done and any(level > self.level for level in self.levels)

    def hinted(self) -> Self:
        if not self.has_more_hints:
            return self
        level = min(level for level in self.levels if level > self.level)
        return replace(self, level=level, hints_used=self.hints_used + 1)

    def turned(self, turn: Move) -> Self:
        """After one face turn, named by its centre."""
        return self

    def rested(self) -> Self:
        return self

    def answered(self, choice: str) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self
