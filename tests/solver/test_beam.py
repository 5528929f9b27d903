from itertools import combinations_with_replacement, product

import pytest

from smartcube.algs.cost import Hands
from smartcube.algs.sheet import built_in
from smartcube.cube import Permutation
from smartcube.cube.pieces import CORNERS, EDGES, Pieces
from smartcube.solver import beam, stages
from smartcube.solver.cycles import fewest_steps, images_of


def cycle_types(pieces, sides, longest):
    """Every way to split pieces into cycles, each with a twist."""
    if not pieces or not longest:
        yield from [] if pieces else [()]
        return
    for count in range(pieces // longest + 1):
        rests = cycle_types(pieces - count * longest, sides, longest - 1)
        for twists, rest in product(combinations_with_replacement(range(sides), count), rests):
            yield (*((longest, twist) for twist in twists), *rest)


def example_of(kind, cycles):
    images, twists = [], []
    for length, twist in cycles:
        images += [len(images) + (at + 1) % length for at in range(length)]
        twists += [twist] + [0] * (length - 1)
    return Pieces(kind, Permutation(images), tuple(twists))


@pytest.mark.parametrize(("kind", "types", "most"), [(CORNERS, 140, 5), (EDGES, 302, 6)])
def test_every_cycle_type_is_solved_in_its_fewest_steps(kind, types, most):
    """The steps allowed depend on the cycle type alone, so 5 + 6 suffice for any cube."""
    stage, size, needed = stages.everything(built_in(Hands.FEWEST), kind), len(kind.slots), []
    for cycles in cycle_types(size, kind.sides, size):
        pieces = example_of(kind, cycles)
        if pieces.twist or pieces.permutation.parity:
            continue
        needed.append(fewest_steps(cycles, kind.sides))
        counted, _ = stage.aspect.distances(stage.aspect.states(images_of([pieces.stickers])))
        draft = beam.solve([beam.Draft(pieces.stickers, 0)], [stage], width=1)
        assert draft.stickers == Permutation()
        assert len(draft.commutators) == counted[0] == needed[-1]
    assert (len(needed), max(needed)) == (types, most)
