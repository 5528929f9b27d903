import io
from pathlib import Path

from msgspec.structs import replace

from smartcube.cube import Cube
from smartcube.solves.solve import Penalty, Solve, StepTime, TimedTurn
from smartcube.storage.library import transfer

CSTIMER = Path(__file__).with_name("samples") / "cstimer.txt"
CUBEAST = CSTIMER.with_name("cubeast.csv")

FULL = Solve(
    2500,
    "R U2",
    1_750_000_000.75,
    Penalty.PLUS_TWO,
    (TimedTurn("U", 0), TimedTurn("U", 400, "recovered"), TimedTurn("R'", 2500, "inferred")),
    (StepTime("top", 0, 400, 2, "AB"), StepTime("side", 2000, 100, 3)),
    Cube.of("R U2").facelets,
    estimated=True,
    guided=True,
    comment="first try",
    recording="solves/one.jsonl",
    recording_ms=7000,
)


def stored(library, **chosen):
    """Every solve, without the id of its session."""
    return [replace(solve, session_id=None) for _, solve in library.solves(library.ids(**chosen))]


def exported(library, kind):
    file = io.BytesIO()
    transfer.finish(transfer.export(library, file, kind))
    return file.getvalue()
