"""How often a simulated novice finishes the plan that they began.

They fail as soon as the guide is lost at the end of a move, since the app would then plan again.
"""

import argparse
from collections.abc import Sequence
from random import Random

from smartcube.cube import Cube
from smartcube.simulation.person import Blunder, Novice
from smartcube.solver.guide import Guide
from smartcube.solver.plan import NEWCOMER, Options
from smartcube.solver.planner import plan

MOST_MOVES = 1000


def moves_to_finish(guide: Guide, novice: Novice) -> int | None:
    for count in range(MOST_MOVES):
        if guide.done:
            return count
        for turn in novice.act(guide):
            guide = guide.turned(turn)
        if guide.lost:
            break
    return None


def report(guides: Sequence[Guide], rate: float, kinds: Sequence[Blunder], seed: int) -> str:
    rng = Random(seed)
    counts = [moves_to_finish(guide, Novice(rng, rate, kinds)) for guide in guides]
    finished = [count for count in counts if count is not None]
    share, mean = len(finished) / len(guides), sum(finished) / len(finished)
    return f"{share:.1%} finish, in {mean:.0f} moves"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--solves", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    rng, everything = Random(given.seed), tuple(Blunder)
    for name, options in (("Easy", NEWCOMER), ("With slices", Options(NEWCOMER.style))):
        plans = (plan(Cube.random(rng), options) for _ in range(given.solves))
        guides = [Guide.start(each) for each in plans]
        print(f"{name}, no mistakes: {report(guides, 0, everything, given.seed)}")
        for kind in Blunder:
            print(f"  1 in 20, {kind}: {report(guides, 1 / 20, [kind], given.seed)}")
        for odds in (20, 10):
            print(f"  1 in {odds}, all four: {report(guides, 1 / odds, everything, given.seed)}")


if __name__ == "__main__":
    main()
