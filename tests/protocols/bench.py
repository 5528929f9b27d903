"""A host wired straight to a firmware, and the tests' own reading of what it says."""

from collections import deque

from protocols.base import SOLVED_FACELETS, Identity
from protocols.events import Snapshot, Turns
from protocols.operations import Read, Subscribe, Write
from protocols.registry import PROTOCOLS
from smartcube.cube import Cube

QUARTER_TURNS = [face + way for face in "URFDLB" for way in ("", "'")]


def only(kind, said):
    return [item for item in said if isinstance(item, kind)]


def snapshots(said):
    """Also those that come with turns."""
    states = [item.after if isinstance(item, Turns) else item for item in said]
    return only(Snapshot, states)


def newest_turns(said):
    return [turns.turns[-1] for turns in only(Turns, said)]


def moves(turns):
    return " ".join(turn.move for turn in turns)


def host_of(protocol_id, mac="", name="cube"):
    return PROTOCOLS[protocol_id].host(Identity(name, mac))


def after(facelets, alg):
    return (Cube.from_facelets(facelets) * Cube.of(alg)).facelets


class Bench:
    def __init__(self, protocol_id, facelets=SOLVED_FACELETS, counter=0, identity=None, clock=1000):
        self.protocol = PROTOCOLS[protocol_id]
        self.host = self.protocol.host(identity or self.protocol.example)
        self.firmware = self.protocol.firmware(self.protocol.example, facelets, counter)
        self.clock = clock
        self.operations = []
        self.packets = []

    def start(self):
        return self.run(self.host.start())

    def run(self, operations):
        """Carries these out, and all that they lead to. Returns the events."""
        waiting, events = deque(operations), []
        while waiting:
            item = waiting.popleft()
            if isinstance(item, Subscribe | Write | Read):
                self.operations.append(item)
                waiting += self._receive(self._carry_out(item))
            else:
                events.append(item)
        return events

    def turn(self, move, lost=False, pause=200):
        self.clock += pause
        sent = self.firmware.turn(move, after(self.firmware.facelets, move), self.clock)
        return [] if lost else self.run([*self._receive(sent), *self.host.request_turns()])

    def hold(self, orientation, ms=1500):
        sent = []
        for _ in range(ms // 50):
            self.clock += 50
            sent += self.firmware.on_tick(self.clock, orientation)
        return self.run([*self._receive(sent), *self.host.request_turns()])

    def _receive(self, packets):
        self.packets += packets
        return [item for packet in packets for item in self.host.receive(*packet)]

    def _carry_out(self, operation):
        match operation:
            case Subscribe(characteristic):
                return self.firmware.on_subscribe(characteristic, self.clock)
            case Write(characteristic, data):
                return self.firmware.on_write(characteristic, data, self.clock)
            case Read(characteristic):
                return [(characteristic, self.firmware.on_read(characteristic, self.clock))]
