from random import Random

from smartcube.activities.base import Guidance, SessionSettings
from smartcube.activities.round import SolveFromHere
from smartcube.cube import Cube, parse
from smartcube.runtime.virtual import VirtualDriver
from smartcube.session.timeline import Timeline
from smartcube.simulation.demo import Demo
from smartcube.simulation.faults import Weather
from smartcube.simulation.script import Script, ScriptedTurn
from tests.people import timed_solves


def shown(view):
    guide = view.guide and (view.guide.plan, view.guide.upcoming)
    return view.cube, view.sync, view.link, view.scene.phase, view.recent, view.note, guide


def test_seeking_anywhere_shows_what_was_shown_then(monkeypatch):
    inputs, views, demo = [], {}, Demo("gan-gen4", 3, Weather.HOSTILE)
    driver = VirtualDriver(
        demo, lambda _, view: views.update({view.ms: view}), lambda *timed: inputs.append(timed)
    )
    driver.run(600_000, until=lambda: demo.is_over)
    monkeypatch.setattr("smartcube.session.timeline.CHECKPOINT_EVERY", len(inputs) // 3)
    monkeypatch.delattr("smartcube.solver.planner.plan")
    timeline = Timeline(inputs)
    assert {"solve started", "step done", "resync", "solved"} <= {m.kind for m in timeline.marks}
    for ms in Random(0).sample(list(views), 40):
        assert shown(timeline.seek(ms)[1]) == shown(views[ms])


def test_analysed_steps_end_as_their_last_turns_are_shown(shared):
    (solve,) = timed_solves(shared, 1)
    turns = [ScriptedTurn(1000 + turn.ms, parse(turn.move)) for turn in solve.turns]
    inputs, demo = [], Demo(seed=0, start=Cube.of(solve.scramble), script=Script(turns))
    driver = VirtualDriver(demo, record=lambda *timed: inputs.append(timed))
    driver.feed(SessionSettings(guidance=Guidance.OFF, scrambles=False))
    driver.run(1000, until=lambda: demo.view.cube)
    driver.feed(SolveFromHere())
    driver.run(turns[-1].ms + 1000)
    timeline = Timeline(inputs)
    assert [step.split.name for step in timeline.steps][-2:] == ["oll", "pll"]
    for step in timeline.steps:
        made = " ".join(turn.move for turn in solve.turns[: step.split.end])
        assert timeline.seek(step.end_ms)[1].cube == Cube.of(f"{solve.scramble} {made}")
