"""Packets that come again long after, and counters that come round to where they were."""

from random import Random

import pytest

from protocols.registry import PROTOCOLS
from smartcube.cube import Cube
from smartcube.cube.alg import QUARTER_TURNS
from smartcube.session.link import Packet
from smartcube.simulation.faults import Fault
from smartcube.tracking.tracker import Sync
from tests.rig import Rig
from tests.tracking.wire import Wire


class Watched(Wire):
    """A wire that keeps every packet, and every state that the tracker has called sure."""

    def __init__(self, model):
        self.packets, self.sure_of = [], set()
        super().__init__(model)

    def take(self, message):
        super().take(message)
        if isinstance(message, Packet):
            self.packets.append(message)
        if self.tracker.sync is Sync.SYNCED:
            self.sure_of.add(self.tracker.state)

    def turn(self, moves, fault=None, ms=200):
        for move in moves.split():
            if fault:
                self.radio.arm(fault)
            self.radio.turn(QUARTER_TURNS[move], self.now)
            self.run_until(self.now + ms)

    @property
    def moves(self):
        return " ".join(str(e.turn.move) if e.turn else "?" for e in self.tracker.log.entries[1:])


@pytest.mark.parametrize("model", PROTOCOLS)
@pytest.mark.parametrize(
    ("late_ms", "later_turns"), [(1200, ""), (1200, "F"), (6000, "F D L"), (1200, "U'")]
)
def test_no_packet_that_comes_again_late_is_news(model, late_ms, later_turns):
    if (model, later_turns) == ("gocube", "U'"):
        later_turns = "U"  # Its U after U U' is the same packet, whether it is old or new.
    wire = Watched(model)
    wire.turn("R U")
    wire.radio.tick_ms = 10**6
    repeats = list(dict.fromkeys(wire.packets[::-1]))[:4]
    wire.turn(later_turns)
    wire.run_until(wire.now + late_ms)
    wire.sure_of.clear()
    for packet in repeats:
        wire.take(packet)
        wire.run_until(wire.now + 2000)
    assert wire.sure_of == {wire.radio.cube.believed}
    wire.turn("B")
    assert (wire.moves.split(), wire.tracker.sync) == (f"R U {later_turns} B".split(), Sync.SYNCED)


def test_a_giiker_that_really_is_back_where_it_was_is_believed_once_asked():
    wire = Watched("giiker")
    wire.turn("R U F D")
    wire.run_until(wire.now + 1200)
    wire.turn("D' F' U' R' R", Fault.LOSS, ms=10)
    wire.turn("U")
    assert (wire.tracker.state, wire.tracker.sync) == (Cube.of("R U"), Sync.SYNCED)


@pytest.mark.parametrize("model", ["gan-gen2", "moyu32", "heykube"])
@pytest.mark.parametrize("lost", [255, 256, 258, 512])
def test_a_lap_of_lost_turns_shows_in_the_turns_that_a_packet_repeats(model, lost):
    wire = Watched(model)
    wire.turn("R U F D L B R")
    wire.turn(" ".join(Random(0).choices(list(QUARTER_TURNS), k=lost)), Fault.LOSS, ms=1)
    wire.sure_of.clear()
    wire.turn("R")
    wire.run_until(wire.now + 1000)
    assert wire.sure_of == {wire.radio.cube.believed}
    assert "?" in wire.moves


def test_new_turns_that_look_just_like_a_late_packet_are_doubted():
    rig = Rig("giiker")
    rig.turn("L F B F' B'", ms=150)
    rig.turn("F", Fault.LOSS, ms=150)
    rig.turn("B", ms=40)
    assert rig.view.sync == "uncertain" or rig.view.cube == rig.cube.physical
    rig.run(4000)
    assert (rig.view.sync, rig.view.cube) == ("synced", rig.cube.physical)
