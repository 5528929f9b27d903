"""Whole solves, by a person who reads the guide and sends only what a cube would."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from benchmarks.novice import moves_to_finish
from smartcube.algs.letters import letter_of
from smartcube.cube import Cube, parse
from smartcube.cube.alg import QUARTER_TURNS, spell
from smartcube.cube.frame import FRAMES, HOME
from smartcube.cube.geometry import STICKERS
from smartcube.simulation.person import Blunder, Novice, Person
from smartcube.solver.explain import explain_plan
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Kind, Options, Style
from smartcube.solver.planner import plan
from tests.solver.test_guide import guide_for

CHOICES = [Options(style, slices) for style, slices in product(Style, (True, False))]
PIECES_MOVED = {
    Kind.PAIRS: 6,
    Kind.CORNERS: 3,
    Kind.EDGES: 3,
    Kind.TWIST: 2,
    Kind.FLIP: 2,
    Kind.PARITY: 4,
}


@pytest.fixture(scope="module")
def plans():
    rng = Random(5)
    return [
        plan(Cube.random(rng), replace(options, frame=rng.choice(FRAMES)))
        for options in CHOICES * 5
    ]


def solve(guide, person):
    """The cube that the person ends with. Only a slip may take them off the route."""
    cube = guide.cube
    for _ in range(1000):
        slips, was_on_route, way_back = person.slips, guide.on_route, guide.way_back
        for turn in person.act(guide):
            assert str(turn) in QUARTER_TURNS
            cube, guide = Cube(cube.stickers * turn.permutation), guide.turned(turn)
            assert guide.on_route or person.slips > slips or not was_on_route
        if way_back and person.slips == slips:
            assert len(guide.way_back) < len(way_back)
        if guide.done:
            break
    assert guide.done
    return cube


def test_a_thousand_guided_solves(plans):
    rng, slips, guides = Random(1), 0, [Guide.start(each) for each in plans]
    for number in range(1000):
        guide = guides[number % len(guides)]
        person = Person(rng, mistakes=rng.choice((0, 0.05, 0.15)))
        assert solve(guide, person).is_solved
        slips += person.slips
        if not person.slips:
            assert person.regrips <= 1, "only to pick the cube up"
    assert slips > 1000


def test_nearly_all_novices_finish_with_no_new_plan(plans):
    rng = Random(3)
    guides = [Guide.start(each) for each in plans if each.steps[0].kind == Kind.TURNS]
    counts = [moves_to_finish(rng.choice(guides), Novice(rng, 1 / 20)) for _ in range(300)]
    assert counts.count(None) <= 6


@pytest.mark.parametrize(
    ("kind", "wires"),
    [
        (Blunder.WRONG_WAY, {"R'"}),
        (Blunder.TWICE, {"R R"}),
        (Blunder.ROTATED, set("URFDLB")),
    ],
)
def test_a_novices_mistakes(kind, wires):
    acts = (Novice(Random(seed), 1, [kind]).act(guide_for("R")) for seed in range(100))
    assert set(map(spell, acts)) == wires


def test_a_novice_keeps_a_wrong_grip_until_asked_to_change_it():
    novice, guide = Novice(Random(0)), guide_for("U R F").advanced()
    novice.frame = HOME.after(parse("y"))
    made = []
    while not guide.done:
        (turn,) = novice.act(guide)
        made.append(turn)
        guide = guide.turned(turn)
    assert (spell(made), novice.regrips) == ("B L' L B' R F", 1)


def test_each_step_moves_the_pieces_that_it_claims(plans):
    for each in plans:
        cube, frame = each.start, each.frame
        for step, told in zip(each.steps, explain_plan(each), strict=True):
            assert parse(str(step.alg)).moves == step.moves
            assert len(told.move_parts) == len(step.moves)
            seen = list(range(54))
            for move in step.moves:
                seen = move.permutation.apply(seen)
            cube, frame = cube.after(step.moves, frame), frame.follow(step.moves)[1]
            if step.kind == Kind.TURNS:
                continue
            assert told.stickers == {place for place, was in enumerate(seen) if place != was}
            assert all(seen[head] == tail for tail, head in told.arrows)
            pieces = {STICKERS[place].piece for place in told.stickers}
            assert {STICKERS[journey.source].piece for journey in told.journeys} == pieces
            assert len(told.journeys) == PIECES_MOVED[step.kind]
            if each.memo and step.kind in (Kind.CORNERS, Kind.EDGES):
                targets = (letter_of(journey.target) for journey in told.journeys[:2])
                assert "".join(targets) == step.label
            picture = cube.picture(frame)
            for journey in told.journeys:
                assert picture[journey.target] == journey.centres[0]
                its = [p for p in range(54) if STICKERS[p].piece == STICKERS[journey.target].piece]
                assert journey.solves == all(picture[p] == picture[p // 9 * 9 + 4] for p in its)


def test_hands_vary_and_a_seed_repeats_them():
    def acts(shown):
        return [spell(Person(Random(seed)).act(guide_for(shown))) for seed in range(200)]

    assert set(acts("U2")) == {"U U", "U' U'"}
    assert set(acts("M")) == {"R L'", "L' R"}
    assert set(acts("R L")) == {"R", "L R"}
    assert len(set(acts("M2"))) == 24
    assert acts("M2") == acts("M2")


def test_a_person_makes_the_rotations_shown():
    person = Person(Random(0))
    assert solve(guide_for("R y U x' r F z"), person) == Cube.of("R y U x' r F z")
    assert person.regrips == 0
