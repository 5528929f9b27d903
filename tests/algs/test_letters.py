import unicodedata

import pytest

from smartcube.algs.letters import SCHEMES, SPEFFZ
from smartcube.cube.geometry import sticker_named
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options


def letters(options, names):
    return [options.letter_of(sticker_named(name)) for name in names.split()]


def test_chichu_letters_each_piece_in_turn():
    corners, edges = SCHEMES["Chichu"]
    options = Options(letters=corners, edge_letters=edges)
    assert letters(options, "UFL FUL LUF UBL UBR UFR DFL DBL DBR DFR") == list("ABCDGJWORX")
    assert letters(options, "UF FU UL UB UR DF DL DB DR FR FL BL BR") == list("ABCEGIKMOQSWY")


@pytest.mark.parametrize(
    ("scheme", "first", "last"),
    [
        ("あいうえかきくけさしすせたちつてなにぬねはひふへ", "あ", "へ"),
        ("ABCD EFGH IJKL MNOP QRST UVWX", "A", "X"),
        (" ".join(["Sz", *SPEFFZ[1:-1], "Ch"]), "Sz", "Ch"),
        (", ".join(SPEFFZ), "A", "X"),
        (unicodedata.normalize("NFD", f"Å{SPEFFZ[1:]}"), "A\u030a", "X"),
        (f"कि{SPEFFZ[1:-1]}की", "कि", "की"),
    ],
)
def test_edges_may_have_letters_of_their_own_in_any_script(scheme, first, last):
    assert letters(Options(edge_letters=scheme), "UB DL UBL DBL") == [first, last, "A", "X"]


def test_a_bad_scheme_for_the_edges_is_named_as_theirs():
    with pytest.raises(SmartcubeError, match=r"edges' letter scheme.*has 3"):
        Options(edge_letters="ABC")
