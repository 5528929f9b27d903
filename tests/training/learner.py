"""Someone who turns a cube, as the cube reports it."""

from random import Random

from smartcube.cube import Cube, Frame, parse

MOST_WORDS = 30


def reported(moves, frame=Frame(), rng=None):  # noqa: B008
    """Quarter turns by centre. With `rng`, halves go either way and slices in either order."""
    moves = parse(moves).expand() if isinstance(moves, str) else moves
    turns = []
    for move in moves:
        felt = [quarter for turn in frame.sensed(move) for quarter in turn.quarters()]
        if rng:
            if move.amount == 2 and rng.random() < 0.5:
                felt = [quarter.inverse() for quarter in felt]
            rng.shuffle(felt)
        turns += felt
        frame = frame.after(move)
    return tuple(turns)


def make(state, moves, rng: Random | None = None):
    """The state after these moves, made from the grip that it shows."""
    for turn in reported(moves, state.frame, rng):
        state = state.turned(turn)
    return state


def solved_by(alg):
    return Cube.of(alg).inverse()
