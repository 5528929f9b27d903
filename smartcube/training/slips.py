"""Names the cause, when a learner's turn leaves every way to make their commutator."""

from collections.abc import Sequence
from itertools import permutations, starmap

from smartcube.cube.alg import Moves, cancel, motion, spell, undo
from smartcube.solver.explain import Part
from smartcube.solver.learn import rules
from smartcube.solver.learn.rules import Recipe, place_of, places_in
from smartcube.training.recipes import every_way
from smartcube.training.telling import MAIN_PARTS, TURNED, Spot
from smartcube.training.work import Level, Outcome

SURE_MOVES = 4
"""Whoever makes so many moves of a commutator, after its setup, is taken to mean it."""
Slip = tuple[Outcome, str]
_TOO_SOON_TO_SAY: Slip = Outcome.UNDERWAY, ""
_TELLING_FIRST = (Outcome.UNDERWAY, Outcome.TWISTED, Outcome.BACKWARDS, Outcome.UNFINISHED)


def slip(spots: Sequence[Spot], made: Moves, level: Level) -> Slip:
    """`spots` are where the cube last was on each recipe.

    Trying a side to open is no mistake, unless the learner has asked for the turn.
    """
    spot = spots[0]
    if spot.part.is_undoing:
        return Outcome.WRONG, _in_undoing(spot, made[spot.made :])
    if not spot.recipe.is_cycle:
        return Outcome.WRONG, f"{made[spot.made]} does not come next in the recipe."
    if spot.part is Part.SETUP:
        setup = cancel(made)[: len(spot.recipe.setup)]
        if len(setup) < len(spot.recipe.setup):
            return Outcome.WRONG, f"{spell(setup)} begins no setup of two turns that is aimed for."
        return Outcome.WRONG, f"After {spell(setup)}, {_obstacle(spot.recipe.stickers, setup)}."
    rivals = [each for each in spots if each.part in MAIN_PARTS and each.made == spot.made]
    tries = {each: cancel(undo(each.recipe.moves[: each.begun]) + made) for each in rivals}
    found = list(starmap(_in_part, tries.items()))
    found += filter(None, starmap(_out_of_order, tries.items()))
    tried = tries[spot]
    if level >= Level.TURN:
        asked = Outcome.WRONG, f"{spell(made[spot.made :])} does not lead to the {spot.part}."
        found = [
            asked if each[0] in (Outcome.UNDERWAY, Outcome.UNFINISHED) else each for each in found
        ]
    for outcome in _TELLING_FIRST:
        if telling := [each for each in found if each[0] is outcome]:
            return telling[0]
    if level >= Level.PART or spot.made > len(spot.recipe.setup) or len(tried) > 1:
        return found[0]
    return Outcome.WRONG, f"{tried[0]} begins neither part of a commutator for these three."


def one_slip(recipe: Recipe, made: Moves) -> str:
    """Whether the moves are the first several of a way to twist or flip, but for one."""
    for way in () if recipe.is_cycle or len(made) <= SURE_MOVES else every_way(recipe):
        wrong = [(a, b) for a, b in zip(made, way.moves, strict=False) if a != b]
        if len(wrong) == 1 and made[-1] == way.moves[: len(made)][-1]:
            return f"You made {wrong[0][0]} where the recipe has {wrong[0][1]}."
    return ""


def taken_back(recipe: Recipe) -> str:
    first, second = MAIN_PARTS if recipe.insertion_first else MAIN_PARTS[::-1]
    return f"That takes back the {second}, so the parts cancel. Undo the {first} first."


def _obstacle(stickers: tuple[int, ...], setup: Moves) -> str:
    """Why these stickers have no commutator without more setup, where this one leaves them."""
    moved = tuple(map(motion(setup), stickers))
    ways = [(turn, c) for a, b, c in permutations(moved) for turn in rules.interchanges(a, b)]
    if any(rules.pure_cycles(moved)):
        return "there is a commutator, but a harder one than is aimed for"
    if not ways:
        return "no turn takes one numbered sticker to another's place"
    if all(place_of(third) in places_in(turn.letter) for turn, third in ways):
        return "the layer of an interchange holds all three, so none is outside to insert"
    return "there is an interchange, but no insertion brings in the third sticker"


def _in_undoing(spot: Spot, strayed: Moves) -> str:
    name, wrong = spot.part.subject, strayed[0]
    later = dict(zip(spot.parts[::-1], spot.recipe.moves[::-1], strict=True))
    for part, move in later.items():
        if spot.parts.index(part) > spot.made and move == wrong:
            return f"{wrong} undoes the {part.subject} too soon. Undo the {name} first."
    if spot.parts.count(spot.part) == 1:
        return f"{wrong} does not undo the {name}. Turn the same layer the other way."
    return f"{wrong} does not undo the {name}. Reverse each of its turns, the last one first."


def _in_part(spot: Spot, tried: Moves) -> Slip:
    coming, leaving = spot.numbers
    if spot.part is Part.INTERCHANGE:
        return Outcome.WRONG, f"{tried[0]} does not take {coming} to where {leaving} was."
    moved = motion(spot.recipe.moves[: spot.begun])
    source, gate = map(moved, spot.movers)
    every = rules.every_insertion(spot.recipe.interchange.letter)
    ways = [each.moves for each in every if each.gate == place_of(gate)]
    opening, *others = tried
    if not (ways := [way for way in ways if way[0] == opening]):
        return (
            Outcome.WRONG,
            f"{opening} is no quarter turn that takes {leaving} out of {spot.layer}.",
        )
    if others and all(way[1] != others[0] for way in ways):
        return (
            Outcome.WRONG,
            f"{others[0]} slides nothing in. Turn a layer parallel to {spot.layer}.",
        )
    landed, opened = motion(tried[:2])(source), opening.permutation(gate)
    if landed != opened and place_of(landed) == place_of(opened):
        return Outcome.TWISTED, (
            f"It arrived {TURNED[spot.noun]}: the {spot.noun} is in, but sticker {coming} faces "
            f"the wrong way. Go back, and open another way."
        )
    if len(tried) < 3 and all(motion(way)(source) != gate for way in ways):
        dead_end = f"no slide brings {coming} to {leaving}, sticker on sticker"
        return Outcome.UNFINISHED, f"After {opening}, {dead_end}. Undo it, and open another way."
    if len(tried) < 3:
        return _TOO_SOON_TO_SAY
    if landed != opened:
        return Outcome.WRONG, f"{others[0]} did not slide {coming} into the place of {leaving}."
    return Outcome.WRONG, f"{others[1]} does not close. Undo the turn that opened."


def _out_of_order(spot: Spot, tried: Moves) -> Slip | None:
    """Whether the second part is being made in place of the first."""
    recipe = spot.recipe
    second = (recipe.interchange,) if recipe.insertion_first else recipe.insertion
    if spot.begun != len(recipe.setup) or tried[: len(second)] != second[: len(tried)]:
        return None
    if len(tried) < len(second):
        return _TOO_SOON_TO_SAY
    (other,) = set(MAIN_PARTS) - {spot.part}
    coming, leaving = spot.numbers
    return Outcome.BACKWARDS, (
        f"That is the {other}, but the {spot.part} goes first: "
        f"it is {coming} that must take the place of {leaving}."
    )
