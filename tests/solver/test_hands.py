from random import Random
from statistics import mean

import pytest

from smartcube.cube import Cube
from smartcube.cube.alg import FACE_TURNS
from smartcube.cube.frame import FRAMES
from smartcube.solver.explain import Part, explain_plan
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Hands, Kind, Options, Style
from smartcube.solver.planner import plan

FOR_HANDS = [Hands.EASY, Hands.FAST]
SEARCHED = [Style.GUIDED, Style.PURE, Style.THREE_STYLE]


def random_cubes(count, seed=0):
    rng = Random(seed)
    return [Cube.random(rng) for _ in range(count)]


def test_easy_takes_at_most_65_face_turns_and_hardly_turns_the_back():
    plans = [plan(cube, Options(hands=Hands.EASY)) for cube in random_cubes(200)]
    moves = [move for found in plans for move in found.moves]
    assert set(moves) <= set(FACE_TURNS)
    assert len(moves) / len(plans) <= 65
    assert mean(move.letter == "B" for move in moves) <= 0.01


@pytest.mark.parametrize("slices", [True, False])
@pytest.mark.parametrize("hands", FOR_HANDS)
@pytest.mark.parametrize("style", SEARCHED)
def test_the_guide_follows_and_explains_a_plan_for_hands(style, hands, slices):
    for cube, frame in zip(random_cubes(4, seed=1), FRAMES[::6], strict=True):
        found = plan(cube, Options(style, slices, frame, hands=hands))
        turns, last_frame = frame.follow(found.moves)
        guide = Guide.start(found)
        for quarter in (quarter for turn in turns for quarter in turn.quarters()):
            guide = guide.turned(quarter)
            assert guide.on_route
        assert (guide.done, guide.cube.is_solved, last_frame) == (True, True, frame)
        assert (slices and hands == Hands.FAST) or set(found.moves) <= set(FACE_TURNS)
        for step, explanation in zip(found.steps, explain_plan(found), strict=True):
            assert len(explanation.move_parts) == len(step.moves)
            is_commutator = step.kind not in (Kind.TURNS, Kind.PARITY)
            assert (Part.INSERTION in explanation.parts) == is_commutator


@pytest.mark.parametrize("hands", FOR_HANDS)
def test_a_few_turns_are_just_undone_however_awkward(hands):
    (step,) = plan(Cube.of("B L2 B2 F"), Options(hands=hands)).steps
    assert (step.kind, len(step.moves)) == (Kind.TURNS, 4)


@pytest.mark.parametrize(
    ("style", "chosen", "used"),
    [
        (Style.GUIDED, None, Hands.FEWEST),
        (Style.THREE_STYLE, None, Hands.FAST),
        (Style.STAGES, Hands.FAST, Hands.FEWEST),
    ],
)
def test_each_style_has_its_usual_hands(style, chosen, used):
    (cube,) = random_cubes(1)
    assert plan(cube, Options(style, hands=chosen)) == plan(cube, Options(style, hands=used))


def test_corners_may_come_first():
    cube = Cube.of("[M', U2] [R' D' R, U]").inverse()
    found = plan(cube, Options(Style.THREE_STYLE, corners_first=True))
    assert [step.kind for step in found.steps] == [Kind.CORNERS, Kind.EDGES]
    assert found.memo == "Corners: BP. Edges: UA."
    for cube in random_cubes(6):
        assert plan(cube, Options(Style.THREE_STYLE, corners_first=True)).goal.is_solved
