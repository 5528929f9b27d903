"""What is said and marked at each point of a commutator. Stickers go by their numbers."""

from dataclasses import dataclass
from functools import cached_property

from smartcube.cube import Cube, Move
from smartcube.cube.alg import Moves, motion, spell
from smartcube.cube.marks import Marks, Places, whole_pieces
from smartcube.cube.pieces import kind_of
from smartcube.cube.words import SIDES, hand_words, layer_words, listed
from smartcube.solver.explain import Part, part_of_each_move
from smartcube.solver.learn.rules import Recipe
from smartcube.training.work import Level

MAIN_PARTS = (Part.INSERTION, Part.INTERCHANGE)
TURNED = {"corner": "twisted", "edge": "flipped"}
_WHERE_ON_TOP = {"corner": "front right", "edge": "front"}
_SETUPS = {1: "one turn", 2: "two turns", 3: "three turns"}


@dataclass(frozen=True)
class Spot:
    """A point on the way through a recipe."""

    recipe: Recipe
    made: int
    """How many of its moves are made."""
    is_halfway: bool = False
    """The next is begun: it is a half turn or a slice."""

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """For each move."""
        return part_of_each_move(self.recipe.alg)

    @property
    def part(self) -> Part:
        """The one that is due, or at the end the last."""
        return self.parts[min(self.made, len(self.parts) - 1)]

    @property
    def begun(self) -> int:
        """How many moves come before that part."""
        return self.parts.index(self.part)

    @property
    def moves_made(self) -> Moves:
        return self.recipe.moves[: self.made]

    @property
    def due(self) -> Move:
        return self.recipe.moves[self.made]

    @property
    def noun(self) -> str:
        return kind_of(self.recipe.gate).name

    @property
    def layer(self) -> str:
        return layer_words(self.recipe.interchange)

    @property
    def movers(self) -> tuple[int, int]:
        """For the part that is due: the sticker that it brings in, and the one in its way."""
        recipe = self.recipe
        if not recipe.is_cycle:
            return recipe.partner, recipe.gate
        first, second = recipe.outsider, recipe.partner
        if not recipe.insertion_first:
            first, second = second, first
        return (first, recipe.gate) if self.begun <= len(recipe.setup) else (second, first)

    @property
    def numbers(self) -> tuple[int, ...]:
        """Those of the `movers`."""
        return tuple(map(self.number, self.movers))

    def number(self, sticker: int) -> int:
        return self.recipe.stickers.index(sticker) + 1


def pieces_words(recipe: Recipe, cube: Cube) -> str:
    """Why these pieces, on a cube that is as the person sees it."""
    noun = kind_of(recipe.gate).name
    if not recipe.is_cycle:
        return f"The {noun}s 1 and 2 are in their places, but {TURNED[noun]}."
    _, second, third = recipe.stickers
    if cube.stickers(third) == second:
        return "Sticker 1 belongs where 2 is. Sticker 2 belongs where 3 is."
    return f"Sticker 1 belongs where 2 is. For 3, any other unsolved {noun} will do."


def part_words(spot: Spot) -> str:
    recipe, (coming, leaving) = spot.recipe, spot.numbers
    match spot.part:
        case Part.SETUP:
            return _setup_words(spot)
        case Part.INTERCHANGE if recipe.is_cycle:
            return f"Interchange: bring {coming} to the place of {leaving}. It takes one turn."
        case Part.INTERCHANGE:
            return f"Interchange: bring {spot.noun} 2 to the place of 1. It takes one turn."
        case Part.INSERTION if len(recipe.insertion) > 3 and spot.made > spot.begun:
            return f"Go on with the insertion: it is {spell(recipe.insertion)}."
        case Part.INSERTION if not recipe.is_cycle:
            return f"Insertion: turn {spot.noun} 1 in its place. Make {spell(recipe.insertion)}."
        case Part.INSERTION if spot.made == spot.begun:
            leave = f"Leave the rest of {spot.layer} alone."
            return f"Insertion: bring {coming} to the place of {leaving}. {leave}"
        case Part.INSERTION if spot.made == spot.begun + 1:
            return f"Slide {coming} to the place of {leaving}. It takes one turn."
        case Part.INSERTION:
            return "Close: undo the turn that opened."
    is_long = spot.parts.count(spot.part) > 1
    order = " Take its turns back, the last one first." if is_long else ""
    return f"Undo the {spot.part.subject}.{order}"


def hint_at(spot: Spot, level: Level, due: Move, start: Cube) -> str:
    if level is Level.PIECES:
        return pieces_words(spot.recipe, start)
    if level is Level.PART:
        return part_words(spot)
    if spot.is_halfway:
        return turn_words(due)
    purpose = _purpose(spot) if due == spot.due else "That undoes two parts at once."
    return f"{turn_words(due)} {purpose}"


def turn_words(turn: Move) -> str:
    return f"Turn {turn}: {hand_words(turn).lower()}."


def confirmation(spot: Spot) -> str:
    """Of the move that led here. It has no numbers, since the learner may have their own."""
    if spot.is_halfway:
        return "Halfway through a half turn." if spot.due.amount == 2 else ""
    if not spot.made:
        return ""
    before = Spot(spot.recipe, spot.made - 1)
    if spot.made == len(spot.parts):
        return f"Only the {'three' if spot.recipe.is_cycle else 'two'} {spot.noun}s have changed."
    if before.part is Part.SETUP and spot.part in MAIN_PARTS:
        return f"Good: now {spot.layer} can be the interchange."
    if spot.part is not before.part:
        ended = before.part
        return f"Good: the {ended.subject} is {'undone' if ended.is_undoing else 'made'}."
    if spot.part is Part.INSERTION and len(spot.recipe.insertion) == 3:
        if spot.made == spot.begun + 1:
            return f"Good: that place is out of {spot.layer}."
        return f"Good: the {spot.noun} has slid in."
    return ""


def marks_at(
    spot: Spot, made: Moves, marks: Marks, level: Level, due: Move | None, has_arrows: bool
) -> Marks:
    """`marks` are on the cube as the step began, and travel with its stickers."""
    moved = motion(made)
    marks, recipe = marks.carried(moved), spot.recipe
    if level >= Level.PART and spot.part.subject in MAIN_PARTS:
        layer = motion(recipe.setup).inverse() * moved
        pieces = frozenset(map(layer, layer_places(recipe.interchange)))
        marks = marks._replace(tinted=pieces - whole_pieces(marks.numbered), tint="interchange")
    if due:
        return marks._replace(turn=due, turn_colour=tone_of(spot.part))
    if has_arrows and recipe.is_cycle and level is Level.PART and spot.part in MAIN_PARTS:
        coming, leaving = map(moved, spot.movers)
        is_closing = spot.made == spot.begun + 2
        return marks if is_closing else marks._replace(arrows=((coming, leaving),))
    if has_arrows and recipe.is_cycle and level is Level.PIECES and not made:
        return marks._replace(arrows=((recipe.stickers[0], recipe.stickers[1]),))
    return marks


def layer_places(turn: Move) -> Places:
    """Its stickers, but for any centre."""
    return frozenset(place for place in turn.permutation.support if place % 9 != 4)


def tone_of(part: Part) -> str:
    return part.subject if part.subject in MAIN_PARTS else "primary"


def _setup_words(spot: Spot) -> str:
    recipe, moved = spot.recipe, motion(spot.moves_made)
    rest = recipe.setup[spot.made :]
    turns = _SETUPS[len(rest)]
    if not recipe.is_cycle:
        return (
            f"Set up with {turns}. Bring both to the top, with 1 at the {_WHERE_ON_TOP[spot.noun]}."
        )
    places = [moved(sticker) for sticker in recipe.stickers]
    to_move = [str(n) for n, at in enumerate(places, 1) if motion(rest)(at) != at]
    setting = f"Set up: move {listed(to_move)} with {turns}."
    a, b, third = map(spot.number, (recipe.partner, recipe.gate, recipe.outsider))
    if not recipe.is_on_face:
        return (
            f"{setting} A turn of {spot.layer} must then take {a} to {b}, with {third} outside it."
        )
    face = SIDES[recipe.interchange.face]
    apart = ", but not on the opposite face" if spot.noun == "corner" else ""
    return (
        f"{setting} Get {min(a, b)} and {max(a, b)} on the {face} face, "
        f"and {third} outside that layer{apart}."
    )


def _purpose(spot: Spot) -> str:
    """Of the next move."""
    coming, leaving = spot.numbers
    if spot.part is Part.INSERTION and len(spot.recipe.insertion) == 3:
        return (
            f"That opens: it takes {leaving} out of {spot.layer}.",
            f"That slides {coming} into the place of {leaving}.",
            "That closes.",
        )[spot.made - spot.begun]
    if spot.part is Part.INTERCHANGE and spot.recipe.is_cycle:
        return f"That is the interchange: it brings {coming} to the place of {leaving}."
    return f"That is {'to undo' if spot.part.is_undoing else 'for'} the {spot.part.subject}."
