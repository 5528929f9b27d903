from itertools import product
from random import Random

import pytest

from smartcube.cube import SOLVED, Cube, Permutation
from smartcube.cube.geometry import sticker_named
from smartcube.cube.remedy import remedies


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
