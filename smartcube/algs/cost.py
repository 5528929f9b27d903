"""What some moves cost a pair of hands. The unit is about one ordinary move."""

from collections.abc import Sequence

from smartcube.algs.hands import Hands
from smartcube.cube.alg import Move, stm


def cost(moves: Sequence[Move], hands: Hands = Hands.FAST) -> float:
    return stm(moves)
