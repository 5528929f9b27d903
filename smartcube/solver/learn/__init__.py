"""The method that the course teaches. Each step is found by its rules, and says how."""

from smartcube.cube import Cube
from smartcube.solver.learn.method import next_step
from smartcube.solver.learn.reasons import step_of
from smartcube.solver.plan import Options, Step


def learn(cube: Cube, options: Options) -> tuple[Step, ...]:
    """The steps that solve a cube, which is given as seen from `options.frame`."""
    steps = []
    while not cube.is_solved:
        step = step_of(next_step(cube, options.slices), cube, options.frame)
        steps.append(step)
        cube = cube.after(step.moves)
    return tuple(steps)
