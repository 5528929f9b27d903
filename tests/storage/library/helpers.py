from pathlib import Path

from smartcube.cube import Cube
from smartcube.solves.solve import Penalty, Solve, StepTime, TimedTurn

CSTIMER = Path(__file__).with_name("samples") / "cstimer.txt"
CUBEAST = CSTIMER.with_name("cubeast.csv")

FULL = Solve(
    2500,
    "R U2",
    1_750_000_000.75,
    Penalty.PLUS_TWO,
    (TimedTurn("U", 0), TimedTurn("U", 400, "recovered"), TimedTurn("R'", 2500, "inferred")),
    (StepTime("top", 0, 400), StepTime("side", 2000, 100)),
    Cube.of("R U2").facelets,
    estimated=True,
    guided=True,
    comment="first try",
    recording="solves/one.jsonl",
    recording_ms=7000,
)


def stored(library, **chosen):
    return [solve for _, solve in library.solves(library.history(**chosen).ids)]
