import pytest

from smartcube.cube import SOLVED, Cube, Permutation
from smartcube.cube.pieces import CORNERS, EDGES, Pieces
from smartcube.errors import SmartcubeError
from smartcube.lab.burnside import count_up_to_symmetry
from smartcube.lab.count import derivation, describe_orbit, subgroup_order

ORDER = 43_252_003_274_489_856_000


def test_the_derivation_has_vaughens_values():
    stickers, *rest = (step.value for step in derivation())
    assert stickers == pytest.approx(2.3084e71, rel=1e-4)
    assert rest == [
        101097362223624462291180422369532000000,
        19_313_344_512_000,
        519_024_039_293_878_272_000,
        ORDER,
    ]


@pytest.mark.parametrize(
    ("generators", "order"),
    [
        ("U R F D L B", ORDER),
        ("⟨R, U⟩", 73_483_200),
        ("<R2,U2>", 12),
        ("R U,", 105),
        ("[R, U]", 6),
        ("M U", 184_320),
        ("U2 D2 R2 L2 F2 B2", 663_552),
        ("x y", 24),
        ("", 1),
    ],
)
def test_subgroups_have_their_published_orders(generators, order):
    assert subgroup_order(generators) == order


@pytest.mark.parametrize("text", ["R " * 101, "R," * 5000])
def test_too_many_generators_are_refused(text):
    with pytest.raises(SmartcubeError, match="at most 100"):
        subgroup_order(text)


def test_burnsides_count():
    assert count_up_to_symmetry() == 901_083_404_981_813_616


def test_each_of_the_twelve_orbits_has_its_own_number_which_turns_keep():
    cubes = [
        Cube.from_pieces(
            Pieces(CORNERS, Permutation(), (twist, *[0] * 7)),
            Pieces(EDGES, Permutation(order), (flip, *[0] * 11)),
        )
        for twist in range(3)
        for flip in range(2)
        for order in ([0, 1], [1, 0])
    ]
    assert [int(describe_orbit(cube).split()[1]) for cube in cubes] == list(range(1, 13))
    assert all(describe_orbit(c * Cube.of("R U F'")) == describe_orbit(c) for c in cubes)
    assert describe_orbit(SOLVED).endswith("Turns can solve it.")
    assert "a corner is twisted" in describe_orbit(cubes[4])
