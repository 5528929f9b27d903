from smartcube.cube import Cube, parse
from smartcube.cube.alg import cancel
from smartcube.cube.frame import HOME


def reported(moves, frame=HOME):
    """The quarter turns that a cube reports when someone makes these moves."""
    turns, _ = frame.follow(parse(moves).expand())
    return [str(quarter) for turn in turns for quarter in turn.quarters()]


def run_together(algorithms):
    """The turns of algorithms that are made with everything between them cancelled."""
    turns, _ = HOME.follow(parse(" ".join(algorithms)).expand())
    return [str(quarter) for turn in cancel(turns) for quarter in turn.quarters()]


def solve_of(algorithms, frame=HOME):
    """The cube that these algorithms solve, and their turns."""
    turns = reported(" ".join(algorithms), frame)
    return Cube.of(" ".join(turns)).inverse(), turns
