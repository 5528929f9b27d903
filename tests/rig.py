"""A session, a simulated cube and a virtual clock, with the cube in the test's hands."""

from smartcube.activities.base import Guidance, SessionSettings
from smartcube.cube import SOLVED, parse
from smartcube.runtime.virtual import VirtualDriver
from smartcube.session.session import Session
from smartcube.session.summary import Summary
from smartcube.session.timeline import play
from smartcube.simulation.cube import SimulatedCube
from smartcube.simulation.demo import Demo

TRACK_ONLY = SessionSettings(guidance=Guidance.OFF, scrambles=False)


class Rig(VirtualDriver):
    def __init__(self, model="gan-gen2", state=SOLVED, counter=250, settings=TRACK_ONLY, seed=0):
        demo = Demo(model, seed)
        demo.pause()
        demo.cube = demo.radio.cube = SimulatedCube(demo.cube.protocol, state, counter)
        self.cube, self.radio = demo.cube, demo.radio
        self.summary, self.effects, self.inputs, self.syncs = Summary(), [], [], set()
        super().__init__(demo, self.observe, lambda *timed: self.inputs.append(timed))
        self.feed(settings)
        self.run(500)
        self.syncs.clear()

    def observe(self, effects, view):
        self.summary.add(effects)
        self.effects += effects
        self.syncs.add(view.sync)

    def turn(self, moves, fault=None, ms=200):
        """Turn faces, named by centre, a quarter at a time. The fault strikes each of them."""
        for move in parse(moves).expand():
            for quarter in move.quarters():
                if fault:
                    self.radio.arm(fault)
                self.radio.turn(quarter, self.now)
                self.run(ms)

    def follow_guide(self, until=lambda: False):
        plan = self.view.guide.plan
        while (guide := self.view.guide) and guide.plan == plan and not until():
            self.turn(" ".join(map(str, guide.frame.sensed(guide.next_move))))

    def emitted(self, kind):
        return [effect for effect in self.effects if isinstance(effect, kind)]

    @property
    def view(self):
        return self.session.view

    @property
    def phase(self):
        return type(self.view.scene.phase).__name__.lower()

    @property
    def solves(self):
        return self.summary.solves

    @property
    def report(self):
        return self.summary.report(self.session)

    @property
    def moves(self):
        return " ".join(move["move"] for move in self.report["moves"])

    @property
    def sources(self):
        return [move["source"] for move in self.report["moves"]]


def replayed(inputs):
    """The summary of these inputs, as `replay --json` gives it."""
    session, summary = Session(decides=False), Summary()
    for effects in play(inputs, session):
        summary.add(effects)
    return summary.report(session)
