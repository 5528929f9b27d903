"""Made-up solves and a recording, for the tour to show."""

import time
from contextlib import closing
from random import Random

from smartcube.algs.last_layer import ALGORITHMS
from smartcube.cube import Cube, parse
from smartcube.cube.alg import cancel, spell, undo
from smartcube.cube.frame import HOME, Frame
from smartcube.runtime.virtual import VirtualDriver
from smartcube.simulation.demo import Demo
from smartcube.simulation.faults import Weather
from smartcube.solves.solve import Cause, Event, Penalty, Solve, TimedTurn
from smartcube.storage.library import Library
from smartcube.storage.recording import Recorder

YELLOW_UP = Frame("D", "F")
FIRST_TWO_LAYERS = (
    "F2 R' D L B'",
    "U R U' R' U2 R U R'",
    "U' L' U L U2 L' U' L",
    "U R' U2 R U' R' U R",
    "U2 L U L' U' L U L'",
)
SLOW = ALGORITHMS["pll"]["Gc"], ALGORITHMS["pll"]["V"]
PENALTIES = {3: Penalty.PLUS_TWO, 6: Penalty.DNF}
"""By how many solves come after."""


def made_up_solves(number, days=1, demo=False):
    """CFOP with yellow up and a random last layer. They get faster, and the last has just ended."""
    rng = Random(1)
    for at in range(number):
        later = number - 1 - at
        last_layer = [rng.choice(list(ALGORITHMS[step].values())) for step in ("oll", "pll")]
        ms, turns = 0, []
        for step in (*FIRST_TWO_LAYERS, *last_layer):
            ms += rng.randint(300, 900 + 500 * later // number) if turns else 0
            pace = 2 if step in SLOW else 1
            for turn in YELLOW_UP.follow(parse(step).moves)[0]:
                for quarter in turn.quarters():
                    turns.append(TimedTurn(str(quarter), ms))
                    ms += pace * rng.randint(70, 170)
        solution = HOME.follow(parse(" ".join(turn.move for turn in turns)).moves)[0]
        scramble = spell(cancel(undo(solution)))
        yield Solve(
            turns[-1].ms,
            scramble,
            date=time.time() - 86_400 * (days * later // number) - 90 * later,
            penalty=PENALTIES.get(later, Penalty.NONE),
            turns=tuple(turns),
            state=Cube.of(scramble).facelets,
            demo=demo,
            grip=YELLOW_UP,
        )


def made_up_attempts(number):
    """Blindfold, timed by hand. About two in five fail, and most of those are given a cause."""
    rng = Random(1)
    for later in reversed(range(number)):
        fails = rng.random() < 0.4
        yield Solve(
            rng.randint(52_000, 70_000) + 200 * later,
            date=time.time() - 20_000 * later,
            penalty=Penalty.DNF if fails else Penalty.NONE,
            event=Event.BLINDFOLD,
            cause=rng.choice([*Cause, Cause.MEMO, Cause.MEMO, None]) if fails else None,
        )


def add_solves(solves):
    """Straight to the library's file, so before the page that shows them is opened."""
    with Library.open() as library:
        return [library.add(solve) for solve in solves]


def lossy_recording():
    """The path of one in the data folder: a scramble and a guided solve, with some resyncs."""
    demo = Demo("gan-gen4", seed=2, weather=Weather.LOSSY)
    with closing(Recorder()) as recorder:
        VirtualDriver(demo, record=recorder.write).run(125_000)
    return recorder.path
