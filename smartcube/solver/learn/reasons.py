"""Tells how a step was found, as the reason that a plan gives for it."""

from typing import NamedTuple

from smartcube.algs.case import Case
from smartcube.cube import Cube, Frame
from smartcube.cube.alg import Move, spell, undo
from smartcube.cube.geometry import COLOURS
from smartcube.cube.pieces import CORNERS
from smartcube.cube.words import home_piece_words, layer_words, place_words, side_words
from smartcube.solver.learn.rules import Recipe
from smartcube.solver.plan import Kind, Step

_PARITY = (
    "This cube has parity: its corners are an odd number of swaps from home. A cycle of three "
    "is two swaps, so cycles alone would always leave two corners swapped. One quarter turn of "
    "any face is three swaps, which makes the number even. It is not undone."
)


class _Contents(NamedTuple):
    """Names what is at each place of a cube, which is given as seen from the frame."""

    cube: Cube
    frame: Frame

    def sticker(self, place: int) -> str:
        return COLOURS[self.frame.centre_at(self.cube.facelets[place])]

    def piece(self, place: int) -> str:
        return home_piece_words(self.cube.stickers.inverse()(place), self.frame)


def step_of(found: Recipe | Move, cube: Cube, frame: Frame) -> Step:
    """The step, with its reason. The cube is as seen from the frame."""
    if isinstance(found, Recipe):
        tell = _for_a_cycle if found.is_cycle else _for_turning_in_place
        reason = tell(found, _Contents(cube, frame))
        return Step(Kind(Case.of(*found.stickers).kind), found.alg, reason=reason)
    if cube.after((found,)).is_solved:
        return Step(Kind.TURNS, found, "the last turn", "One turn finishes the cube.")
    return Step(Kind.TURNS, found, "the parity turn", _PARITY)


def _for_a_cycle(found: Recipe, names: _Contents) -> str:
    a, b, c = found.stickers
    first, second, third = map(names.piece, found.stickers)
    if names.cube.stickers(c) == b:
        why_third = f"It belongs {_at(c)}, so the third piece is the one there now, {third}."
    else:
        why_third = f"For the third, any unsolved piece will do: take {third}, {_at(c)}."
    gate, partner, outside = map(names.piece, (found.gate, found.partner, found.outsider))
    due, leader = (outside, "insertion") if found.insertion_first else (partner, "interchange")
    return (
        f"Solve {first}. It is {_at(a)} and belongs {_at(b)}, with its "
        f"{names.sticker(a)} sticker {_on(b)}. "
        f"In its way is {second}. {why_third} Follow one sticker of each: the first piece's "
        f"{names.sticker(a)} ({_on(a)}), the second's {names.sticker(b)} ({_on(b)}) and "
        f"the third's {names.sticker(c)} ({_on(c)}). Each must take the next one's place. "
        f"{_setting_up(found)}The interchange is {found.interchange}: it takes {partner} "
        f"to the place of {gate}, sticker on sticker, and the other piece is not in that layer. "
        f"The insertion is {spell(found.insertion)}: it puts {outside} in that same place, and "
        f"leaves the rest of {layer_words(found.interchange)} alone. "
        f"The piece that must end up there is {due}, so the {leader} goes first. {_undoing(found)}"
    )


def _for_turning_in_place(found: Recipe, names: _Contents) -> str:
    a, b = found.stickers
    first, second = map(names.piece, found.stickers)
    verb, turned = ("twist", "twisted") if a in CORNERS.places else ("flip", "flipped")
    home = names.cube.stickers.inverse()(a)
    return (
        f"Solve {first}. It is in its place {_at(a)}, but {turned}: its {names.sticker(a)} "
        f"sticker is {_on(a)} and belongs {_on(home)}. "
        f"No piece can {verb} alone, so pair it with {second}, {_at(b)}, which is {turned} too. "
        f"{_setting_up(found)}The interchange is {found.interchange}: it takes {second} "
        f"to the place of {first}. "
        f"The insertion is {spell(found.insertion)}: it takes {first} out and puts it back another "
        f"way, which {verb}s it and leaves the rest of {layer_words(found.interchange)} alone. "
        f"The insertion goes first. {_undoing(found)} Undoing the insertion {verb}s {second} and "
        f"mends the other layers."
    )


def _setting_up(found: Recipe) -> str:
    return f"Set up with {spell(found.setup)}. " if found.setup else ""


def _undoing(found: Recipe) -> str:
    setup = f", and last undo the setup with {spell(undo(found.setup))}" if found.setup else ""
    return f"Make both, then undo both in the same order{setup}."


def _at(place: int) -> str:
    return f"at the {place_words(place)}"


def _on(place: int) -> str:
    return f"on the {side_words(place)}"
