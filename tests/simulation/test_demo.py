import pytest

from smartcube.activities.base import Guidance, SessionSettings
from smartcube.cube import SOLVED, Cube
from smartcube.runtime.virtual import VirtualDriver
from smartcube.simulation.demo import Demo
from smartcube.simulation.player import READABLE
from smartcube.simulation.script import read_script
from smartcube.solver.plan import Hands, Kind, Options
from smartcube.solves.solve import is_mixed


def mixed(**given):
    demo = Demo(**given)
    demo.mix()
    demo.player.pace = READABLE
    return demo


def test_mixing_is_seeded_and_leaves_a_given_beginning_alone():
    first, again, other = (mixed(seed=seed).cube.physical for seed in (1, 1, 2))
    assert is_mixed(first) and first == again != other
    assert mixed(script=read_script("R@100")).cube.physical == SOLVED
    assert mixed(scramble="R U").cube.physical == SOLVED
    assert mixed(start=Cube.of("R")).cube.physical == Cube.of("R")


@pytest.mark.parametrize("options", [Options(), Options(hands=Hands.EASY, slices=False)])
@pytest.mark.parametrize("seed", range(15))
def test_the_first_commutator_is_reached_within_five_seconds_of_the_plan(options, seed):
    demo = mixed(seed=seed)
    driver = VirtualDriver(demo)
    driver.feed(SessionSettings(options))
    driver.run(500, until=lambda: demo.view.guide is not None)
    assert demo.view.guide.plan.goal.is_solved

    def is_on_commutator():
        return demo.view.guide.step.kind is not Kind.TURNS

    driver.run(5000, until=is_on_commutator)
    assert is_on_commutator()
    reached = demo.cube.physical
    driver.run(2100, until=lambda: demo.cube.physical != reached)
    assert demo.cube.physical != reached


@pytest.mark.parametrize("guidance", [Guidance.ON, Guidance.OFF])
def test_a_mixed_cube_gets_solved_with_or_without_the_guide(guidance):
    demo = mixed(seed=3)
    demo.radio.tick_ms = 1000
    driver = VirtualDriver(demo)
    driver.feed(SessionSettings(guidance=guidance))
    driver.run(600_000, until=lambda: demo.is_over)
    assert demo.is_over
