import pytest

from smartcube.cube import Frame, Move, parse
from smartcube.cube.geometry import STICKERS
from smartcube.cube.words import hand_detail, hand_words
from smartcube.solver.explain import KINDS, STYLES
from smartcube.solver.plan import Kind, Style

WAYS = {"up": (0, 1, 0), "down": (0, -1, 0), "left": (-1, 0, 0), "right": (1, 0, 0)}
MOVES = [Move(letter, amount) for letter in "URFDLBurfdlbMESxyz" for amount in (1, 3)]


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("R", "Right side up"),
        ("U", "Top to the left"),
        ("E", "Middle row to the right"),
        ("B'", "Back rolls to the right"),
        ("f", "Two front layers roll to the right"),
        ("L2'", "Left side, half a turn"),
    ],
)
def test_a_move_in_words(move, words):
    assert hand_words(parse(move)) == words


@pytest.mark.parametrize("move", MOVES, ids=str)
def test_the_words_say_where_the_stickers_go(move):
    """Those that face the person, or those on top of a layer that rolls."""
    watched = (0, 1, 0) if "roll" in hand_words(move) else (0, 0, 1)
    moved = [at for at in move.permutation.support if STICKERS[at].normal == watched]
    assert {STICKERS[move.permutation(at)].normal for at in moved} - {watched} == {
        WAYS[hand_words(move).split()[-1]]
    }


def test_no_two_quarter_turns_read_alike():
    assert len(set(map(hand_words, MOVES))) == len(MOVES)


def test_a_colour_is_always_given_with_its_side():
    assert hand_detail(Move("D"), Frame("B", "U")).endswith("the green centre")


def test_every_style_and_kind_says_what_it_is_for():
    assert set(Style) <= set(STYLES)
    assert set(Kind) <= set(KINDS)
