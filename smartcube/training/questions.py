"""Exercises that are answered with a click, and no turn: where a sticker belongs, and the order."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Self

from smartcube.cube import Cube, Frame
from smartcube.cube.alg import Moves, spell
from smartcube.cube.frame import HOME
from smartcube.cube.geometry import CENTRES, COLOURS, sticker_name, sticker_named
from smartcube.cube.marks import EVERY_CENTRE, Marks, whole_pieces
from smartcube.cube.pieces import kind_of, piece_of
from smartcube.cube.words import home_piece_words, in_order, listed
from smartcube.solver.explain import Part
from smartcube.solver.learn.rules import Recipe
from smartcube.training.telling import MAIN_PARTS, layer_places
from smartcube.training.work import Instruction, Level, Outcome, Verdict, Work

PLACES = frozenset(map(sticker_name, range(54)))


@dataclass(frozen=True)
class Question(Work):
    start: Cube
    recipe: Recipe
    choice: str = ""

    def answered(self, choice: str) -> Self:
        if self.done or choice not in self._choices:
            return self
        return replace(self, choice=choice, mistakes=self.mistakes + (choice != self.answer))

    @property
    @abstractmethod
    def answer(self) -> str: ...

    @property
    def cube(self) -> Cube:
        return self.start

    @property
    def frame(self) -> Frame:
        return HOME

    @property
    def made(self) -> Moves:
        return ()

    @property
    def done(self) -> bool:
        return self.choice == self.answer

    @property
    def verdict(self) -> Verdict:
        if not self.choice:
            return Verdict()
        return Verdict(Outcome.PROGRESS if self.done else Outcome.WRONG, self._reply())

    @property
    def levels(self) -> tuple[Level, ...]:
        return Level.PART, Level.MOVES

    @property
    @abstractmethod
    def _choices(self) -> frozenset[str]: ...

    @abstractmethod
    def _reply(self) -> str: ...


@dataclass(frozen=True, kw_only=True)
class WhereItBelongs(Question):
    number: int
    """That of the sticker which is asked about."""

    @property
    def answer(self) -> str:
        return sticker_name(self._home)

    @property
    def instruction(self) -> Instruction:
        stickers = self.recipe.stickers[: self.number + self.done]
        marks = Marks(whole_pieces(stickers), numbered=stickers, revealed=EVERY_CENTRE)
        if self.done or self.level is Level.MOVES:
            marks = marks._replace(arrows=((stickers[self.number - 1], self._home),))
            return Instruction(marks, hint="" if self.done else "It belongs where the arrow ends.")
        if self.level is Level.PART:
            ringed = marks._replace(ringed=_centres_round(self._home))
            hint = f"Sticker {self.number} is on {home_piece_words(self._home)}. "
            return Instruction(ringed, hint=f"{hint}That belongs between the ringed centres.")
        wrong = [sticker_named(self.choice)] if self.choice else []
        return Instruction(marks._replace(ringed=frozenset(wrong)))

    @property
    def _choices(self) -> frozenset[str]:
        return PLACES

    @property
    def _home(self) -> int:
        return self.recipe.stickers[self.number]

    def _reply(self) -> str:
        chosen, noun = sticker_named(self.choice), kind_of(self._home).name
        colour, sticker = COLOURS[self.answer[0]], f"sticker {self.number}"
        if self.done:
            between = f"between the {_colours_round(self._home)} centres"
            return f"Yes: {between}, on the {colour} side. That is sticker {self.number + 1}."
        if chosen in piece_of(self._home):
            return f"That is the right {noun}. But {sticker} is {colour}: which side is {colour}?"
        if len(self.choice) != len(self.answer):
            return f"That is not a place for a {noun}."
        return (
            f"The ringed place is between the {_colours_round(chosen)} centres. "
            f"Look at all the colours of the {noun} that {sticker} is on."
        )


@dataclass(frozen=True)
class WhichGoesFirst(Question):
    @property
    def answer(self) -> str:
        return Part.INSERTION if self.recipe.insertion_first else Part.INTERCHANGE

    @property
    def instruction(self) -> Instruction:
        recipe = self.recipe
        pieces = whole_pieces(recipe.stickers)
        arrows = (recipe.partner, recipe.gate), (recipe.outsider, recipe.gate)
        marks = Marks(
            coloured=pieces,
            tinted=layer_places(recipe.interchange) - pieces,
            tint="interchange",
            arrows=arrows,
            revealed=EVERY_CENTRE,
        )
        if self.done or self.level is Level.MOVES:
            marks = marks._replace(arrows=arrows[recipe.insertion_first :][:1])
        if self.done:
            return Instruction(marks)
        hint = {
            Level.PART: f"The arrows meet between the {_colours_round(recipe.gate)} centres. "
            f"Which {kind_of(recipe.gate).name} has those colours?",
            Level.MOVES: f"The arrow shows {home_piece_words(recipe.gate)}, which belongs there.",
        }
        return Instruction(marks, hint=hint.get(self.level, ""), asks_order=True)

    @property
    def _choices(self) -> frozenset[str]:
        return frozenset(MAIN_PARTS)

    def _reply(self) -> str:
        recipe = self.recipe
        is_insertion = self.choice == Part.INSERTION
        moves = spell(recipe.insertion if is_insertion else [recipe.interchange])
        brought = self.start.stickers.inverse()(recipe.outsider if is_insertion else recipe.partner)
        brings = f"{moves} brings {home_piece_words(brought)}"
        return f"Yes: {brings} home." if self.done else f"{brings}, which belongs elsewhere."


def _centres_round(place: int) -> frozenset[int]:
    return frozenset(CENTRES[face] for face in sticker_name(place))


def _colours_round(place: int) -> str:
    return listed(COLOURS[face] for face in in_order(sticker_name(place)))
