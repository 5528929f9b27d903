"""Follows someone who makes one commutator, and confirms each part or names what is wrong."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import product

from smartcube.cube import SOLVED, Cube, Frame, Move
from smartcube.cube.alg import Moves, cancel, undo
from smartcube.cube.frame import HOME
from smartcube.cube.marks import Marks, whole_pieces
from smartcube.cube.reported import SLICES, read
from smartcube.solver.explain import Part
from smartcube.solver.learn.rules import Recipe
from smartcube.training import slips
from smartcube.training.recipes import every_way
from smartcube.training.telling import Spot, confirmation, hint_at, marks_at, part_words
from smartcube.training.work import (
    MOST_TURNS,
    USUAL_MOVES,
    Instruction,
    Level,
    Outcome,
    Verdict,
    Work,
)

_FORGIVEN = 2
"""So many mistakes in a whole commutator are slips, and more are guessing."""


@dataclass(frozen=True)
class Making(Work):
    """Any recipe that does the same as this one is as good, unless the learner is led."""

    start: Cube
    recipe: Recipe
    grip: Frame = HOME
    given: Level = Level.NONE
    """How much is told without asking."""
    is_one_part: bool = False
    """Only the first part is to be made."""
    turns: Moves = ()

    def turned(self, turn: Move) -> Making:
        turns = (*self.turns, turn)
        if len(turns) > MOST_TURNS:
            turns = cancel(turns) if len(cancel(turns)) < MOST_TURNS else ()
        after = replace(self, turns=turns)
        has_slipped = after.verdict.is_mistake and not self.verdict.is_mistake
        has_lapsed = self.level is Level.TURN and after.spot.made > self.spot.made
        level = Level.PART if has_lapsed else self.level
        return replace(after, level=level, mistakes=self.mistakes + has_slipped)

    @property
    def is_unaided(self) -> bool:
        return not self.hints_used and self.mistakes <= (0 if self.is_one_part else _FORGIVEN)

    @property
    def cube(self) -> Cube:
        return self.start.after(self.turns)

    @property
    def frame(self) -> Frame:
        return self.grip.follow(self.made)[1]

    @cached_property
    def made(self) -> Moves:
        spot = self.spot
        if self.is_on_route and not spot.is_halfway:
            return spot.moves_made
        felt, frame = self.grip.follow(spot.moves_made)
        more, due = undo(felt) + self.turns, spot.recipe.moves[spot.made :]
        return spot.moves_made + read(more, frame, due, slices=spot.noun == "edge").moves

    @property
    def done(self) -> bool:
        return self.cube.is_solved or (self.is_on_route and self.spot.made >= self._length)

    @property
    def spots(self) -> list[Spot]:
        """How far each recipe had got when the cube was last on any, the likeliest first."""
        return next(spots for spots in reversed(self._trail) if spots)

    @property
    def spot(self) -> Spot:
        return self.spots[0]

    @property
    def is_on_route(self) -> bool:
        return bool(self._trail[-1])

    @cached_property
    def verdict(self) -> Verdict:
        spot = self.spot
        if not self.is_on_route:
            outcome, text = slips.slip(self.spots, self.made, self.level)
            return Verdict(outcome, text, undo(self.made[spot.made :]))
        if self._is_taking_back:
            return Verdict(Outcome.TAKEN_BACK, slips.taken_back(spot.recipe))
        if self.done:
            return Verdict(Outcome.PROGRESS, confirmation(Spot(spot.recipe, self._length)))
        return Verdict(Outcome.UNDERWAY if self.made else Outcome.UNTOUCHED, confirmation(spot))

    @property
    def levels(self) -> tuple[Level, ...]:
        """Once the pieces have moved, where each belongs is no longer the next one's place."""
        if not self.is_on_route:
            return () if self.verdict.is_mistake else (Level.TURN,)
        if self.spot.is_halfway:
            return Level.TURN, Level.MOVES
        return tuple(Level)[Level.PART if self.made else Level.PIECES :]

    @property
    def instruction(self) -> Instruction:
        spot, level = self.spot, self.level
        is_steady = self.is_on_route and not self.done
        is_asked = is_steady and level > self.given and level in self.levels
        task = part_words(spot) if self.given >= Level.PART and not self.done else ""
        hint = hint_at(spot, level, self._due, self.start.seen_from(self.grip)) if is_asked else ""
        tiles, parts = self._tiles()
        marks = self._marks(is_steady)
        at = spot.made if self.is_on_route or self.verdict.is_astray else len(self.made)
        return Instruction(marks, task, hint, tiles, at, parts)

    @property
    def _length(self) -> int:
        parts = self.spot.parts
        return parts.count(parts[0]) if self.is_one_part else len(parts)

    @property
    def _due(self) -> Move:
        """The next move, or what is left of it. The last two may come to one turn of a layer."""
        spot = self.spot
        is_undoing = spot.made > len(spot.recipe.both_parts)
        ahead = spot.recipe.moves[spot.made :] if is_undoing else (spot.due,)
        return next(iter(cancel(undo(self.made[spot.made :]) + ahead)), spot.due)

    @cached_property
    def _trail(self) -> list[list[Spot]]:
        """At the start and after each turn, the spots on recipes that the cube is at."""
        is_led = self.given >= Level.PART or self.is_one_part
        table, effect = _spots(self.recipe, self.grip, is_led), SOLVED
        trail = [sorted(table[effect], key=lambda spot: spot.made)]
        last = trail[0][0]
        for turn in self.turns:
            effect = effect.after((turn,))
            trail.append(sorted(table.get(effect, []), key=partial(self._doubt, last)))
            last = next(iter(trail[-1]), last)
        return trail

    def _doubt(self, last: Spot, spot: Spot) -> tuple[bool, ...]:
        """One state can lie on several recipes, and twice on one whose setup cancels."""
        if not spot.is_halfway:
            return spot != Spot(last.recipe, last.made + 1), False, spot.made > last.made + 1
        # Half of a half turn that nobody was told to make is more likely a whole quarter turn.
        is_meant = spot.due.letter in SLICES or self.level >= Level.TURN
        return not (is_meant and spot == replace(last, is_halfway=True)), True, False

    @property
    def _is_taking_back(self) -> bool:
        """From the point at which the first part was to be undone."""
        passed = [spots[0] for spots in self._trail if spots and not spots[0].is_halfway]
        at = len(passed) - 1
        while at > 0 and passed[at - 1].made > passed[at].made:
            at -= 1
        return at < len(passed) - 1 and passed[at].made == len(passed[at].recipe.both_parts)

    def _tiles(self) -> tuple[tuple[Move | None, ...], tuple[Part, ...]]:
        spot, made = self.spot, self.made
        shown = spot.recipe.moves[: self._length]
        if self.level is Level.MOVES and self.is_on_route:
            return shown, spot.parts[: len(shown)]
        length = len(shown) if self.level or spot.made else USUAL_MOVES
        tiles = (*made, *[None] * (length - len(made)))
        is_order_known = self.level >= Level.PART or spot.made > len(spot.recipe.setup)
        known = length if is_order_known else len(spot.recipe.setup) * bool(self.level or spot.made)
        return tiles, spot.parts[:known]

    def _marks(self, is_steady: bool) -> Marks:
        spot, level = self.spot, self.level
        stickers = spot.recipe.stickers
        if self.is_one_part and not spot.recipe.setup:
            stickers = stickers[:2]
        if self.done and not self.is_one_part:
            return Marks()
        is_numbered = level >= Level.PIECES or self.verdict.is_astray
        pieces = whole_pieces(stickers)
        marks = Marks(coloured=pieces, numbered=stickers if is_numbered else ())
        if self.given is Level.NONE:  # The colours must be read, on whichever side they are.
            marks = marks._replace(revealed=pieces if not self.made else frozenset())
        due = self._due if is_steady and level >= Level.TURN else None
        is_asked = is_steady and level > self.given
        return marks_at(spot, self.made, marks, level, due, is_asked)


@lru_cache(maxsize=32)
def _spots(recipe: Recipe, grip: Frame, is_led: bool) -> dict[Cube, list[Spot]]:
    """Every state on the way through each recipe. Whoever is led must keep to the plan."""
    table: dict[Cube, list[Spot]] = {}
    for way in every_way(recipe):
        if is_led and _plan_of(way) != _plan_of(recipe):
            continue
        effect, frame = SOLVED, grip
        for made, move in enumerate(way.moves):
            table.setdefault(effect, []).append(Spot(way, made))
            felt = frame.sensed(move)
            for partly in _partly(felt):
                table.setdefault(effect.after(partly), []).append(Spot(way, made, is_halfway=True))
            effect, frame = effect.after(felt), frame.after(move)
        table.setdefault(effect, []).append(Spot(way, len(way.moves)))
    return table


def _plan_of(recipe: Recipe) -> object:
    """A setup aims at a picture. Without one, the parts are asked for in their order."""
    return recipe.interchange.letter, recipe.is_on_face if recipe.setup else recipe.gate


def _partly(felt: Moves) -> list[Moves]:
    """A cube reports a half turn as two quarters, either way round, and a slice as two faces."""
    amounts = ((0, 1, 2, 3) if turn.amount == 2 else (0, turn.amount) for turn in felt)
    ways = (
        tuple(Move(turn.letter, amount) for turn, amount in zip(felt, each, strict=True) if amount)
        for each in product(*amounts)
    )
    return [way for way in ways if way not in ((), felt)]
