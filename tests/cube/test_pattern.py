from smartcube.cube import SOLVED, Cube, Frame
from smartcube.cube.pattern import Pattern

CROSS = Pattern.solved("DF DR DB DL")
TOP = "UF UR UB UL UFR UFL UBR UBL"
T_PERM = Cube.of("R U R' U' R' F R2 U' R' U' R U R' F'")


def test_a_pattern_minds_only_its_own_pieces():
    assert CROSS.matches(SOLVED) and CROSS.matches(Cube.of("R U R'"))
    assert not CROSS.matches(Cube.of("D"))
    assert not (CROSS & Pattern.solved("FR")).matches(Cube.of("R U R'"))


def test_oriented_pieces_may_be_anywhere_on_their_face():
    assert Pattern.oriented(TOP).matches(T_PERM)
    assert not Pattern.solved(TOP).matches(T_PERM)
    assert not Pattern.oriented(TOP).matches(Cube.of("R U R' U R U2 R'"))


def test_a_pattern_follows_a_grip_or_a_turned_layer():
    white_cross = CROSS.held_in(Frame("D", "F"))
    assert white_cross.matches(Cube.of("D")) and not white_cross.matches(Cube.of("U"))
    turned = CROSS.after(Cube.of("D"))
    assert turned.matches(Cube.of("D U")) and not turned.matches(SOLVED)
