"""The promise, over all protocols: right or unsure, and right again by itself."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from benchmarks.sync import attempt
from protocols.registry import PROTOCOLS
from smartcube.cube.alg import QUARTER_TURNS
from smartcube.session.link import LinkPhase
from smartcube.simulation.faults import RATES, Fault, Weather
from smartcube.simulation.radio import BURST_MS, DELAY_MS
from smartcube.tracking.tracker import Tracker
from tests.rig import Rig, replayed
from tests.strategies import cubes

pytestmark = pytest.mark.parametrize("model", PROTOCOLS)
turns = st.lists(st.sampled_from(list(QUARTER_TURNS)), min_size=1, max_size=10).map(" ".join)
paces = st.sampled_from([5, 60, 200, 700])
REPLY_MS = 150


def test_a_link_that_has_healed_ends_on_the_firmwares_state(model):
    class FaultyLink(RuleBasedStateMachine):
        @initialize(state=cubes, counter=st.integers(230, 255), seed=st.integers(0, 999))
        def connect(self, state, counter, seed):
            self.rig = Rig(model, state, counter, seed=seed)

        @rule(moves=turns, fault=st.sampled_from([None, *Fault]), ms=paces)
        def turn(self, moves, fault, ms):
            self.rig.turn(moves, fault, ms)

        @rule(weather=st.sampled_from(Weather))
        def change_weather(self, weather):
            self.rig.radio.rates = RATES[weather]

        @rule()
        def heal(self):
            rig = self.rig
            rig.radio.rates = {}
            rig.run(BURST_MS if rig.radio.is_in_burst(rig.now) else DELAY_MS[1])
            rig.run(
                20_000,
                until=lambda: rig.view.link.phase is LinkPhase.CONNECTED and rig.radio.is_linked,
            )
            rig.run(rig.cube.protocol.state_poll_ms + REPLY_MS)
            assert rig.view.cube == rig.cube.believed
            rig.run(2000)
            assert (rig.view.cube, rig.view.sync) == (rig.cube.believed, "synced")

        def teardown(self):
            if hasattr(self, "rig"):
                self.heal()
                assert replayed(self.rig.inputs) == self.rig.report

    run_state_machine_as_test(
        FaultyLink, settings=settings(max_examples=10, stateful_step_count=10)
    )


@pytest.mark.parametrize("ms", [5, 130, 1510, 70_000])
def test_a_clean_link_never_reports_a_resync(model, ms):
    moves = "R U R' R U' F F D' L B B' L D D D D R' L U B' F R R' R R'"
    moves = moves[:5] if ms > 10_000 else moves
    rig = Rig(model)
    rig.turn(moves, ms=max(ms, 30) if rig.cube.protocol.turn_poll_ms else ms)
    rig.run(3000)
    assert (rig.moves, rig.report["resyncs"], rig.syncs) == (moves, [], {"synced"})


def test_it_is_never_wrong_while_it_claims_sync_against_the_evidence(model):
    tally, _, _ = attempt(model, 400)
    assert tally["wrong"] == 0
    assert tally["recovered"] + tally["inferred"] > 0


def test_the_referee_catches_a_tracker_that_takes_no_notice(model, monkeypatch):
    monkeypatch.setattr("smartcube.tracking.tracker.Tracker.hear", hear_only_the_first_state)
    assert attempt(model, 30)[0]["wrong"] > 1


def hear_only_the_first_state(tracker, event, now, hear=Tracker.hear):
    return tracker.is_anchored or hear(tracker, event, now)
