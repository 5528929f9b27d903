"""Makes a recording for a solve that has none, by playing its turns on the simulated cube."""

from msgspec.structs import replace

from smartcube.activities.base import Finished, GiveUp, Guidance, SessionSettings
from smartcube.activities.round import SolveFromHere
from smartcube.cube import Cube
from smartcube.cube.alg import QUARTER_TURNS
from smartcube.errors import SmartcubeError
from smartcube.runtime.virtual import VirtualDriver
from smartcube.session.timeline import Stamped
from smartcube.simulation.demo import Demo
from smartcube.simulation.script import MAX_HOURS, Script, ScriptedTurn
from smartcube.solver.plan import Options
from smartcube.solves.solve import Solve

LOOK_MS = 1000


def reenact(solve: Solve) -> list[Stamped]:
    is_timed = all(turn.move in QUARTER_TURNS for turn in solve.turns) and solve.turns
    if not is_timed or solve.has_gap or not (solve.state or solve.scramble):
        raise SmartcubeError("This solve cannot be played: its scramble or some turns are unknown.")
    if solve.turns[-1].ms > MAX_HOURS * 3_600_000:
        raise SmartcubeError(f"This solve is longer than the {MAX_HOURS} hours that can be played.")
    turns = [ScriptedTurn(LOOK_MS + turn.ms, QUARTER_TURNS[turn.move]) for turn in solve.turns]
    settings = SessionSettings(
        Options(frame=solve.grip or Options().frame), Guidance.OFF, scrambles=False
    )
    demo = Demo(seed=0, start=Cube.read(solve.state or solve.scramble), script=Script(turns))
    demo.radio.latency_ms = (0, 0)
    recorded: list[Stamped] = []
    driver = VirtualDriver(demo, record=lambda ms, message: recorded.append((ms, message)))
    driver.feed(settings)
    driver.run(LOOK_MS, until=lambda: demo.view.cube is not None)
    driver.feed(SolveFromHere())
    driver.run(turns[-1].ms + LOOK_MS)
    driver.feed(GiveUp())
    # The result is the one that its own timer gave.
    result = replace(solve, recording="", recording_ms=LOOK_MS)
    return [(ms, Finished(result) if isinstance(m, Finished) else m) for ms, m in recorded]
