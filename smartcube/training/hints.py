"""Help that fades: each request shows one level more of how the next step is found."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from typing import Self

from smartcube.cube.alg import Move, spell
from smartcube.cube.frame import HOME, Frame
from smartcube.cube.geometry import STICKERS
from smartcube.cube.state import Cube
from smartcube.solver.learn.layers import Moves, place_of
from smartcube.solver.learn.method import next_step
from smartcube.solver.learn.reasons import reasons

Arrows = tuple[tuple[int, int], ...]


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
