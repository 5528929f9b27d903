from contextlib import suppress
from itertools import combinations, product
from random import Random

import pytest

from smartcube.cube import SOLVED, Cube, Permutation
from smartcube.cube.geometry import FACES, sticker_named
from smartcube.cube.pieces import piece_of
from smartcube.cube.remedy import remedies, suspect_stickers, turned_faces
from smartcube.errors import SmartcubeError


def by_hand(*cycles):
    return Cube(Permutation.from_cycles(*([*map(sticker_named, c.split())] for c in cycles)))


TWIST, FLIP, SWAP = by_hand("DFR FRD RDF"), by_hand("BL LB"), by_hand("UF UR", "FU RU")


@pytest.mark.parametrize("faults", list(product(range(3), range(2), range(2))))
def test_every_orbit_is_mended_with_one_remedy_a_fault(faults):
    twist, flip, swap = faults
    cube = Cube.random(Random(str(faults))) * TWIST**twist * FLIP**flip * SWAP**swap
    found = remedies(cube)
    for remedy in found:
        cube *= remedy.change
    assert len(found) == sum(map(bool, faults))
    assert cube.orbit == SOLVED.orbit


@pytest.mark.parametrize(
    ("cube", "words"),
    [
        # Seen from outside, top to right to front is clockwise round their corner.
        (by_hand("UFR RUF FUR"), "Twist the white-green-red corner one step anticlockwise"),
        (by_hand("UFR FUR RUF"), "Twist the white-green-red corner one step clockwise"),
        (FLIP, "Take out the blue-orange edge"),
        (SWAP, "white-green and white-red edges, putting the white side of the first where the w"),
        (by_hand("UF RU", "FU UR"), "putting the green side of the first where the white side"),
        (by_hand("UFR UBR", "RUF BUR", "FUR RUB"), "white-blue-red and white-green-red corners"),
    ],
)
def test_a_cube_that_is_otherwise_solved_is_mended_where_it_is_wrong(cube, words):
    (remedy,) = remedies(cube)
    assert words in remedy.instruction
    assert cube * remedy.change == SOLVED


OUTER = [at for at in range(54) if piece_of(at)]


def entered_turned(facelets, face, quarters):
    """With one face anticlockwise: a turn of its layer does that to the face's own stickers."""
    at = 9 * FACES.index(face)
    turned = "".join(Cube.of(f"({face}'){quarters}").stickers.apply(facelets))
    return facelets[:at] + turned[at : at + 9] + facelets[at + 9 :]


def painted(facelets, colours):
    return "".join(colours.get(at, letter) for at, letter in enumerate(facelets))


@pytest.mark.parametrize("count", [1, 2, 3, 6])
def test_faces_that_were_entered_turned_round_are_found(count):
    for seed in range(12):
        rng = Random(seed)
        entered = right = Cube.random(rng).facelets
        turned = {face: rng.randint(1, 3) for face in rng.sample(FACES, count)}
        for face, quarters in turned.items():
            entered = entered_turned(entered, face, quarters)
        assert turned_faces(entered) == (turned, right)


def test_no_face_is_blamed_for_another_fault():
    cube = Cube.random(Random(1))
    for facelets in (cube.facelets, (cube * TWIST).facelets, "U" * 9 + cube.facelets[9:]):
        assert turned_faces(facelets) is None


def test_one_wrong_sticker_is_singled_out():
    for seed in range(100):
        rng = Random(seed)
        right, at = Cube.random(rng).facelets, rng.choice(OUTER)
        colour = rng.choice(FACES.replace(right[at], ""))
        assert suspect_stickers(painted(right, {at: colour})) == {at}


def swapped(facelets, a, b):
    return painted(facelets, {a: facelets[b], b: facelets[a]})


def orbit_of(facelets):
    with suppress(SmartcubeError):
        return Cube.assembled(facelets).orbit


def test_two_swapped_stickers_are_suspected_with_only_those_that_would_do_as_well():
    for seed in range(40):
        rng = Random(seed)
        entered = swapped(Cube.random(rng).facelets, *rng.sample(OUTER, 2))
        if orbit_of(entered) is None:
            pairs = combinations(OUTER, 2)
            mending = [pair for pair in pairs if orbit_of(swapped(entered, *pair)) == SOLVED.orbit]
            assert suspect_stickers(entered) == {at for pair in mending for at in pair}


def test_a_cube_with_all_its_pieces_has_no_suspects_and_a_blank_one_has_many():
    assert suspect_stickers(SOLVED.facelets) == suspect_stickers(FLIP.facelets) == frozenset()
    assert len(suspect_stickers(painted(SOLVED.facelets, dict.fromkeys(OUTER, "U")))) >= 40


def test_a_turned_face_is_found_beside_one_wrong_sticker():
    true = Cube.of("R U F2 D' L B").facelets
    slipped = ("L" if true[0] != "L" else "R") + true[1:]
    entered = slipped[:27] + slipped[27:36][::-1] + slipped[36:]
    assert turned_faces(entered) == ({"D": 2}, slipped)
    assert turned_faces(slipped) is None
