"""Checks each sentence that the coach says against a search, which uses none of the method's code.

A sentence that no pattern knows is an error, so new words cannot go unchecked.
"""

import re
from functools import cache
from itertools import combinations, permutations, product

from smartcube.cube import Move, parse
from smartcube.cube.alg import motion
from smartcube.cube.geometry import OPPOSITE, SOLVED_FACELETS, STICKERS, sticker_named
from smartcube.cube.pieces import CORNERS
from smartcube.cube.words import SIDES, hand_words, layer_words

TURNS = [Move(letter, amount) for letter in "URFDLBMES" for amount in (1, 2, 3)]
LAYERS = {layer_words(turn): turn.letter for turn in TURNS}
COUNTS = {"one turn": 1, "two turns": 2, "three turns": 3}
_LAYER, _COUNT = f"({'|'.join(LAYERS)})", f"({'|'.join(COUNTS)})"


def piece(place):
    return STICKERS[place].piece


@cache
def pieces_in(layer):
    return {piece(place) for place in Move(layer).permutation.support}


@cache
def insertions(layer):
    """What each X Y X' does that changes one piece of the layer."""
    effects = (motion((x, y, x.inverse())) for x, y in product(TURNS, repeat=2))
    return [it for it in effects if len({piece(at) for at in it.support} & pieces_in(layer)) == 1]


@cache
def sequences(length):
    return [motion(moves) for moves in product(TURNS, repeat=length)]


def turns_between(source, target):
    return [turn for turn in TURNS if turn.permutation(source) == target]


@cache
def is_pure(a, b, third, layer=None):
    """Whether a turn takes a to b, and an insertion into its layer takes the third to either."""
    return any(
        piece(third) not in pieces_in(turn.letter)
        and any(each(third) in (a, b) for each in insertions(turn.letter))
        for turn in turns_between(a, b)
        if layer in (None, turn.letter)
    )


class Screen:
    """What a learner sees: a cube as it is held, with numbers on it."""

    def __init__(self, work):
        self.work, self.told = work, work.instruction
        self.cube = work.cube.seen_from(work.frame)
        self.numbered = self.told.marks.numbered
        self.turn = self.told.marks.turn

    def at(self, number):
        return self.numbered[int(number) - 1]

    def home(self, number):
        return self.cube.stickers.inverse()(self.at(number))

    def false_claims(self, text):
        """What is left of the text, once every true claim is taken out."""
        for pattern, is_true in CLAIMS.items():
            if (found := re.search(pattern, text)) and is_true(self, *found.groups()):
                text = text.replace(found[0], "")
        return text.strip()

    def is_odd(self):
        places = [piece(self.cube.stickers(own[0])) for own in CORNERS.stickers]
        homes = [piece(own[0]) for own in CORNERS.stickers]
        return sum(a > b for a, b in combinations(map(homes.index, places), 2)) % 2

    def is_turned_in_place(self, noun, turned):
        return (noun, turned) in (("corner", "twisted"), ("edge", "flipped")) and all(
            piece(self.home(n)) == piece(self.at(n))
            and self.home(n) != self.at(n)
            and (self.at(n) in CORNERS.places) == (noun == "corner")
            for n in (1, 2)
        )

    def setups(self, moved, count, *numbers):
        """Where these stickers are after each setup that moves just those that are named."""
        to_move = set(map(self.at, re.findall(r"\d", moved)))
        for setup in sequences(COUNTS[count]):
            if {at for at in self.numbered if setup(at) != at} == to_move:
                yield [setup(self.at(number)) for number in numbers]

    def has_setup(self, moved, count, layer, *numbers):
        return any(is_pure(*at, LAYERS[layer]) for at in self.setups(moved, count, *numbers))

    def has_setup_to_face(self, moved, count, a, b, side, third, is_apart):
        face = next(face for face in SIDES if SIDES[face] == side)
        return any(
            SOLVED_FACELETS[x] == SOLVED_FACELETS[y] == face
            and is_pure(x, y, z, face)
            and not (is_apart and SOLVED_FACELETS[z] == OPPOSITE[face])
            for x, y, z in self.setups(moved, count, a, b, third)
        )

    def can_bring_to_top(self, count, where):
        front = piece(sticker_named("UFR" if where == "front right" else "UF"))
        return any(
            piece(setup(self.at(1))) == front and piece(setup(self.at(2))) in pieces_in("U")
            for setup in sequences(COUNTS[count])
        )

    def turns_in_place(self, notation):
        effect, first = motion(parse(notation).moves), self.at(1)
        changed = {piece(at) for at in effect.support} & pieces_in("U")
        return changed == {piece(first)} and piece(effect(first)) == piece(first)

    def takes(self, a, b):
        return self.turn.permutation(self.at(a)) == self.at(b)

    def opens(self, number, layer):
        place, inside = self.at(number), pieces_in(LAYERS[layer])
        return piece(place) in inside and piece(self.turn.permutation(place)) not in inside

    def closes(self):
        made = self.work.made
        return made[-2].inverse() in (self.work.moves_left[len(made) * 2], self.turn)

    def is_due(self, undoing, name):
        """By the names under the tiles."""
        return self.told.parts[self.told.at] == f"{'undo ' * bool(undoing)}{name}"

    def has_no_interchange(self):
        return not any(turns_between(a, b) for a, b in permutations(self.numbered, 2))

    def has_no_commutator(self):
        return not any(is_pure(*order) for order in permutations(self.numbered))


CLAIMS = {
    r"Sticker (1) belongs where (2) is\.": lambda s, a, b: s.home(a) == s.at(b),
    r"Sticker (2) belongs where (3) is\.": lambda s, a, b: s.home(a) == s.at(b),
    r"For 3, any other unsolved \w+ will do\.": lambda s: (
        s.home(3) != s.at(3) and len(set(map(piece, s.numbered))) == 3
    ),
    r"The (\w+)s 1 and 2 are in their places, but (\w+)\.": Screen.is_turned_in_place,
    r"The corners are an odd number of swaps from home\. Make one quarter turn, and leave it\.": (
        Screen.is_odd
    ),
    r"One turn finishes the cube\.": lambda s: any(s.cube.after([it]).is_solved for it in TURNS),
    rf"Set up: move (.*) with {_COUNT}\. A turn of {_LAYER} "
    r"must then take (\d) to (\d), with (\d) outside it\.": Screen.has_setup,
    rf"Set up: move (.*) with {_COUNT}\. Get (\d) and (\d) on the (\w+) face, "
    r"and (\d) outside that layer(, but not on the opposite face)?\.": Screen.has_setup_to_face,
    rf"Set up with {_COUNT}\. Bring both to the top, with 1 at the (.*)\.": Screen.can_bring_to_top,
    r"(?:Interchange: bring|Slide) (\d) to the place of (\d)\. It takes one turn\.": (
        lambda s, a, b: turns_between(s.at(a), s.at(b))
    ),
    r"Interchange: bring \w+ 2 to the place of 1\. It takes one turn\.": lambda s: any(
        piece(turn.permutation(s.at(2))) == piece(s.at(1)) for turn in TURNS
    ),
    rf"Insertion: bring (\d) to the place of (\d)\. Leave the rest of {_LAYER} alone\.": (
        lambda s, a, b, layer: any(it(s.at(a)) == s.at(b) for it in insertions(LAYERS[layer]))
    ),
    r"Insertion: turn \w+ 1 in its place\. Make ([^.]*)\.": Screen.turns_in_place,
    r"Go on with the insertion: it is ([^.]*)\.": lambda s, notation: (
        s.is_due(False, "insertion") and notation in " ".join(map(str, s.work.moves_left))
    ),
    r"Close: undo the turn that opened\.|That closes\.": Screen.closes,
    r"(Undo) the (\w+)\.(?: Take its turns back, the last one first\.)?": Screen.is_due,
    r"That is (?:(to undo)|for) the (\w+)\.": Screen.is_due,
    r"Turn (\S+): ([^.]*)\.": lambda s, move, words: (
        (move, words) == (str(s.turn), hand_words(s.turn).lower())
    ),
    r"That undoes two parts at once\.": lambda s: (
        s.turn.permutation == motion(s.work.moves_left[2 * len(s.work.made) :][:2])
    ),
    rf"That opens: it takes (\d) out of {_LAYER}\.": Screen.opens,
    r"That slides (\d) into the place of (\d)\.": Screen.takes,
    r"That is the interchange: it brings (\d) to the place of (\d)\.": Screen.takes,
    r"After [^,]*, no turn takes one numbered sticker to another's place\.": (
        Screen.has_no_interchange
    ),
    r"After [^,]*, (?:the layer of an|there is an) interchange[^.]*\.": lambda s: (
        s.has_no_commutator() and not s.has_no_interchange()
    ),
}
