from random import Random

from smartcube.links.virtual import VirtualDriver
from smartcube.session.timeline import CHECKPOINT_EVERY, Timeline
from smartcube.simulation.demo import Demo
from smartcube.simulation.faults import Weather


def shown(view):
    guide = view.guide and (view.guide.plan, view.guide.upcoming)
    return view.cube, view.sync, view.link, view.scene.stage, view.recent, view.note, guide


def test_seeking_anywhere_shows_what_was_shown_then(monkeypatch):
    inputs, views, demo = [], {}, Demo("gan-gen4", 3, Weather.HOSTILE)
    driver = VirtualDriver(
        demo, lambda _, view: views.update({view.ms: view}), lambda *timed: inputs.append(timed)
    )
    driver.run(600_000, until=lambda: demo.is_over)
    assert len(inputs) > CHECKPOINT_EVERY
    monkeypatch.delattr("smartcube.solver.planner.plan")
    timeline = Timeline(inputs)
    assert {"solve started", "step done", "resync", "solved"} <= {m.kind for m in timeline.marks}
    for ms in Random(0).sample(list(views), 40):
        assert shown(timeline.seek(ms)[1]) == shown(views[ms])
