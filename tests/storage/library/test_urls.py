from msgspec.structs import replace

from smartcube.analysis.analyse import explained
from smartcube.cube import Cube
from smartcube.solves.solve import Solve, TimedTurn
from smartcube.solves.turns import as_reported
from smartcube.storage.library import urls
from tests.storage.library.helpers import FULL


def test_a_guided_solve_keeps_the_steps_of_its_plan():
    assert explained(FULL).commented == "U2 // top\nR' // side"


def test_mistakes_stay_in_the_reconstruction_of_a_solve_with_no_scramble():
    turns = tuple(TimedTurn(move, 0) for move in ("R", "R'", "U'", "U'", "U'"))
    assert explained(Solve(1, turns=turns)).reconstruction == "R R' U2 U'"


def test_a_link_solves_a_scramble_that_ends_in_wide_turns():
    solve = as_reported(Solve(1, "F Rw", turns=(TimedTurn("r'", 0), TimedTurn("F'", 900))))
    assert Cube.of(f"{urls.setup(solve)} {explained(solve).reconstruction}").is_solved


def test_links():
    assert urls.twizzle_url("R U'", "U // a&b") == (
        "https://alpha.twizzle.net/edit/?setup-alg=R+U%27&alg=U+%2F%2F+a%26b"
    )
    assert urls.alg_cubing_url("R U'", "U //_+-") == (
        "https://alg.cubing.net/?setup=R_U-&alg=U_%2F%2F%26%2395%3B%26%232b%3B%26%2345%3B"
    )


def test_the_setup_leaves_the_centres_where_the_turns_expect_them():
    assert urls.setup(Solve(1, "Rw U", state=Cube.of("Rw U").facelets)) == "L F"
    assert urls.setup(Solve(1, "Rw U")) == "r U"


def test_a_solve_with_no_scramble_is_given_one():
    assert Cube.of(urls.setup(replace(FULL, scramble=""))).facelets == FULL.state
