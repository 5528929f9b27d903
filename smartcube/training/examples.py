"""What a card of the course shows on the cube, move by move."""

from dataclasses import dataclass
from functools import cache

from smartcube.algs.letters import letter_of
from smartcube.cube import SOLVED, Cube, Frame, Move, parse
from smartcube.cube.alg import Alg, Moves, motion
from smartcube.cube.frame import HOME
from smartcube.cube.geometry import CENTRES, sticker_named
from smartcube.cube.marks import EVERY_CENTRE, Marks, whole_pieces
from smartcube.cube.pieces import CORNERS
from smartcube.solver.explain import Part, part_of_each_move
from smartcube.training.course import Bookmark, Show, lesson_named
from smartcube.training.telling import layer_places, tone_of
from smartcube.training.work import Instruction

FACE_LETTERS = {CENTRES[face]: face for face in "URF"}
_LETTERS = {
    "": {},
    "faces": FACE_LETTERS,
    "corners": {place: letter_of(place) for place in CORNERS.places},
}


@dataclass(frozen=True)
class Example:
    card: Show
    alg: Alg
    start: Cube
    """Before the example's first move, which an earlier card may have played."""
    stickers: tuple[int, ...]
    played: int
    """How many moves the earlier cards have played."""

    @property
    def moves(self) -> Moves:
        """Those that this card plays."""
        return self.alg.expand()[self.played :][: self.card.plays]

    @property
    def position(self) -> tuple[Cube, Frame]:
        """Before them."""
        before = self.alg.expand()[: self.played]
        return self.start.after(before), HOME.follow(before)[1]

    def instruction(self, made: int = 0) -> Instruction:
        """Once so many of this card's moves are made."""
        card, moves, at = self.card, self.alg.expand(), self.played + made
        parts = part_of_each_move(self.alg)
        marks = self._marks(moves[:at])
        if made < card.plays:
            marks = marks._replace(turn=moves[at], turn_colour=tone_of(parts[at]))
        known = self.played + card.plays
        if Part.BODY in parts or not known:
            return Instruction(marks, card.text, tiles=moves[:known], at=at)
        length = parts.index(parts[known - 1]) + parts.count(parts[known - 1])
        tiles = (*moves[:known], *[None] * (length - known))
        return Instruction(marks, card.text, tiles=tiles, at=at, parts=parts[:length])

    def _marks(self, made: Moves) -> Marks:
        card, moved = self.card, motion(made)
        places = tuple(map(moved, self.stickers))
        coloured = whole_pieces(places[: card.pieces]) if places else None
        layer = layer_places(Move(card.layer)) if card.layer else frozenset()
        # The layer is tinted as the example began, so it is seen to come back.
        tinted = frozenset(map(moved, layer)) - (coloured or frozenset())
        ends = ([places[int(number) - 1] for number in arrow] for arrow in card.arrows.split())
        return Marks(
            coloured=coloured,
            ringed=frozenset(map(sticker_named, card.ringed.split())),
            numbered=places[: card.numbers],
            letters=_LETTERS[card.letters],
            tinted=tinted,
            tint="interchange",
            arrows=tuple((tail, head) for tail, head in ends),
            revealed=EVERY_CENTRE if card.has_mirrors else frozenset(),
        )


@cache
def example_at(bookmark: Bookmark) -> Example:
    cards = lesson_named(bookmark.lesson).cards[: bookmark.card + 1]
    *earlier, card = [each for each in cards if isinstance(each, Show)]
    opening, played = card, 0
    while opening.example is None:
        opening = earlier.pop()
        played += opening.plays
    alg = parse(opening.example)
    start = SOLVED if opening.is_from_solved else Cube.of(alg).inverse()
    stickers = tuple(map(sticker_named, opening.stickers.split()))
    return Example(card, alg, start, stickers, played)
