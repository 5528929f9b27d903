"""A smart cube with no plastic: it sends real packets and answers real requests."""

from protocols.base import Notification, Protocol
from protocols.events import Orientation
from protocols.operations import Operation, Read, Subscribe, Write
from smartcube.cube import SOLVED, Cube, Move
from smartcube.session.link import Device


class SimulatedCube:
    def __init__(self, protocol: Protocol, state: Cube = SOLVED, counter: int = 0) -> None:
        self.protocol = protocol
        self.physical = state
        """The plastic. It differs from `believed` once the sensor has missed a turn."""
        self.orientation = Orientation()
        self.firmware = protocol.firmware(protocol.example, state.facelets, counter)
        self.drift = 0.0
        """How much too fast its clock runs: 0.01 is one percent."""
        self._believed = state
        self._clock = self._now = 0.0

    @property
    def device(self) -> Device:
        return Device(self.protocol.example.name, self.protocol.id, mac=self.protocol.example.mac)

    @property
    def believed(self) -> Cube:
        """The firmware's state."""
        if self._believed.facelets != self.firmware.facelets:  # It was reset.
            self._believed = Cube.from_facelets(self.firmware.facelets)
        return self._believed

    def turn(self, move: Move, now: float, sensed: bool = True) -> list[Notification]:
        """A turn of one face, named by its centre."""
        packets = []
        self.physical = self.physical.after([move])
        for quarter in move.quarters() if sensed else ():
            self._believed = self.believed.after([quarter])
            packets += self.firmware.turn(str(quarter), self._believed.facelets, self.clock(now))
        return packets

    def perform(self, operation: Operation, now: float) -> list[Notification]:
        match operation:
            case Subscribe(characteristic):
                return self.firmware.on_subscribe(characteristic, self.clock(now))
            case Write(characteristic, data):
                return self.firmware.on_write(characteristic, data, self.clock(now))
            case Read(characteristic):
                value = self.firmware.on_read(characteristic, self.clock(now))
                return [Notification(characteristic, value)]

    def tick(self, now: float) -> list[Notification]:
        return self.firmware.on_tick(self.clock(now), self.orientation)

    def clock(self, now: float) -> float:
        self._clock += (now - self._now) * (1 + self.drift)
        self._now = now
        return self._clock
