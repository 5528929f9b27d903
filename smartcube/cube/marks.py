"""What can be shown on a cube besides its colours."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from smartcube.cube.alg import Move
from smartcube.cube.geometry import CENTRES, STICKERS

Places = frozenset[int]
"""Of the 54 sticker positions in space, for the cube as it is held."""
EVERY_CENTRE: Places = frozenset(CENTRES.values())


class Marks(NamedTuple):
    coloured: Places | None = None
    """If given, every other sticker but the centres is grey."""
    ringed: Places = frozenset()
    """A ring leaves every colour true."""
    numbered: tuple[int, ...] = ()
    """The places of stickers 1, 2, 3 and so on."""
    letters: Mapping[int, str] = {}
    """Written on whichever stickers are at these places."""
    tinted: Places = frozenset()
    tint: str = "accent"
    """The name of one of the theme's colours, as `turn_colour` is."""
    arrows: tuple[tuple[int, int], ...] = ()
    """From place to place. They give way to `turn`."""
    turn: Move | None = None
    """An arrow goes round the layer to turn."""
    turn_colour: str = "accent"
    revealed: Places = frozenset()
    """Unmarked, but kept in sight: for someone who has no such cube in their hands."""

    def carried(self, to: Callable[[int], int]) -> "Marks":
        """With the marks that belong to stickers moved along with them."""
        return self._replace(
            coloured=None if self.coloured is None else frozenset(map(to, self.coloured)),
            ringed=frozenset(map(to, self.ringed)),
            numbered=tuple(map(to, self.numbered)),
            tinted=frozenset(map(to, self.tinted)),
            revealed=frozenset(map(to, self.revealed)),
        )

    def out_of_sight(self, seen: Places) -> Places:
        """The places that matter, and of which these say nothing."""
        named = {*self.numbered, *self.letters, *self.revealed}
        if self.turn is None:
            named.update(end for arrow in self.arrows for end in arrow)
        pieces = (self.ringed | (self.coloured or frozenset())) - whole_pieces(seen)
        return frozenset(named - seen) | {at for at in pieces if at % 9 != 4}


def whole_pieces(places: Iterable[int]) -> Places:
    """These places, and those of the other stickers of their pieces."""
    pieces = {STICKERS[place].piece for place in places}
    return frozenset(at for at, sticker in enumerate(STICKERS) if sticker.piece in pieces)
