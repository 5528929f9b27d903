"""Recognises the commutators that the course teaches, however a learner chooses to make them."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product

from smartcube.cube import SOLVED, Cube, Frame, Move, Permutation
from smartcube.cube.alg import Moves, cancel, motion
from smartcube.cube.geometry import CENTRES
from smartcube.solver.learn import rules
from smartcube.solver.learn.rules import EVERY_TURN, MOST_SETUPS, Insertion, Recipe, place_of

_SIDES = [sticker for sticker in range(54) if sticker not in CENTRES.values()]


def effect_of(recipe: Recipe, grip: Frame) -> Cube:
    return SOLVED.after(recipe.moves, grip)


def ways_to(
    stickers: tuple[int, ...], setups: int, home_of: Permutation = SOLVED.stickers
) -> Iterator[Recipe]:
    """Each with just so many setup moves, to cycle three stickers or to turn two home."""
    for setup, moved in rules.setups_of(setups, EVERY_TURN):
        if len(stickers) == 3:
            pure = list(rules.pure_cycles(tuple(map(moved, stickers))))
        else:
            aims = ((moved(a), moved(home_of(a)), moved(b)) for a, b in (stickers, stickers[::-1]))
            pure = [each for aim in aims for each in rules.pure_turns(*aim)]
        yield from (each.set_up_by(setup) for each in pure)


@lru_cache(maxsize=16)
def every_way(recipe: Recipe) -> tuple[Recipe, ...]:
    """The recipe, and then each other that does the same with no more setup, the easiest first."""
    lengths, effect = range(min(len(recipe.setup), MOST_SETUPS) + 1), motion(recipe.moves)
    found = (way for setups in lengths for way in ways_to(recipe.stickers, setups, effect))
    easiest = sorted(found, key=lambda way: (len(way.setup), way.effort))
    return tuple(dict.fromkeys([recipe, *easiest]))


def begun_by(moves: Moves) -> Iterator[Recipe]:
    """Each recipe that begins with these moves, if they reach to the end of its insertion."""
    for length, waits in product(range(MOST_SETUPS + 1), (0, 1)):
        setup, body = moves[:length], moves[length:]
        for layer, insertion in _insertions_from(body[waits : waits + 2]):
            if body[waits : waits + len(insertion.moves)] == insertion.moves:
                for amount in (1, 3, 2):
                    recipe = _recipe(Move(layer, amount), insertion, not waits).set_up_by(setup)
                    if _begins(cancel(recipe.moves), moves):
                        yield recipe


def from_other_sides(recipe: Recipe) -> Iterator[Recipe]:
    """The same cycle of pieces, with the one from outside inserted by another of its stickers."""
    moved = motion(recipe.setup)
    gate, outsider = moved(recipe.gate), moved(recipe.outsider)
    for insertion in rules.every_insertion(recipe.interchange.letter):
        arriving = insertion.effect.inverse()(gate)
        if arriving != outsider and place_of(arriving) == place_of(outsider):
            other = _recipe(recipe.interchange, insertion, recipe.insertion_first)
            yield other.set_up_by(recipe.setup)


def _recipe(interchange: Move, insertion: Insertion, insertion_first: bool) -> Recipe:
    gate = next(sticker for sticker in _SIDES if place_of(sticker) == insertion.gate)
    partner, arriving = interchange.permutation.inverse()(gate), insertion.effect.inverse()(gate)
    stickers = (arriving, gate, partner) if insertion_first else (partner, gate, arriving)
    is_turner = place_of(arriving) == insertion.gate
    numbered = (gate, partner) if is_turner else stickers
    return Recipe(numbered, interchange, insertion.moves, gate, partner, insertion_first)


@cache
def _insertions() -> list[tuple[str, Insertion]]:
    """With their layers. Those that only change a centre are of no use."""
    layers = dict.fromkeys(turn.letter for turn in EVERY_TURN)
    found = [(layer, each) for layer in layers for each in rules.every_insertion(layer)]
    found += [("U", turner) for turner in rules.turners(True)]
    places = set(map(place_of, _SIDES))
    return [(layer, insertion) for layer, insertion in found if insertion.gate in places]


@cache
def _insertions_from(opening: Moves) -> list[tuple[str, Insertion]]:
    return [(layer, each) for layer, each in _insertions() if each.moves[:2] == opening]


def _begins(whole: Moves, moves: Moves) -> bool:
    """The last of the moves may be half of a half turn."""
    *before, last = moves
    due = whole[len(before) : len(moves)]
    return whole[: len(before)] == tuple(before) and due in ((last,), (Move(last.letter, 2),))
