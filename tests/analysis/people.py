from smartcube.cube import parse
from smartcube.cube.frame import HOME


def reported(moves, frame=HOME):
    """The quarter turns that a cube reports when someone makes these moves."""
    turns, _ = frame.follow(parse(moves).expand())
    return [str(quarter) for turn in turns for quarter in turn.quarters()]
