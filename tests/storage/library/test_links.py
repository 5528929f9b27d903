from msgspec.structs import replace

from smartcube.cube import Cube
from smartcube.solves.solve import Solve, TimedTurn
from smartcube.storage.library import links
from tests.storage.library.helpers import FULL


def test_a_reconstruction_has_a_line_for_each_step():
    assert links.reconstruction(FULL) == "U2 // top\nR' // side"


def test_mistakes_stay_in_a_reconstruction():
    turns = tuple(TimedTurn(move, 0) for move in ("R", "R'", "U'", "U'", "U'"))
    assert links.reconstruction(Solve(1, turns=turns)) == "R R' U2 U'"


def test_links():
    assert links.twizzle_link("R U'", "U // a&b") == (
        "https://alpha.twizzle.net/edit/?setup-alg=R+U%27&alg=U+%2F%2F+a%26b"
    )
    assert links.alg_cubing_link("R U'", "U //_+-") == (
        "https://alg.cubing.net/?setup=R_U-&alg=U_%2F%2F%26%2395%3B%26%232b%3B%26%2345%3B"
    )


def test_the_setup_leaves_the_centres_where_the_turns_expect_them():
    assert links.setup(Solve(1, "Rw U", state=Cube.of("Rw U").facelets)) == "L F"
    assert links.setup(Solve(1, "Rw U")) == "r U"


def test_a_solve_with_no_scramble_is_given_one():
    assert Cube.of(links.setup(replace(FULL, scramble=""))).facelets == FULL.state
