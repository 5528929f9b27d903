"""A simulated cube at the far end of a link, with seeded faults. It keeps no clock of its own."""

import heapq
from collections.abc import Iterable
from random import Random

from protocols.base import Notification
from protocols.operations import Operation
from smartcube.activities.base import Message
from smartcube.cube import Move
from smartcube.session.link import HangUp, Linked, LinkPhase, Packet, Unlinked, Verified
from smartcube.simulation.cube import SimulatedCube
from smartcube.simulation.faults import Fault, Rates

TICK_MS = 50
LATENCY_MS = (8, 30)
DELAY_MS = (150, 600)
BURST_TURNS = (2, 9)
BURST_MS = 4000
"""A burst of loss ends after this long, even if the cube is not turned."""
AWAY_MS = (1000, 3000)
MAX_DRIFT = 0.01
_PACKET_FAULTS = (Fault.LOSS, Fault.DUPLICATE, Fault.DELAY, Fault.CORRUPTION)


class Radio:
    def __init__(self, cube: SimulatedCube, rng: Random, rates: Rates | None = None) -> None:
        self.cube = cube
        self.rng = rng
        self.rates = rates or {}
        self.latency_ms: tuple[float, float] = LATENCY_MS
        self.tick_ms: float = TICK_MS
        self.is_linked = False
        self._link_at = self._tick_at = self._last_arrival = 0.0
        self._in_flight: list[tuple[float, int, Message]] = []
        self._sent = 0
        self._armed: set[Fault] = set()
        self._burst_turns, self._burst_ends = 0, 0.0

    @property
    def deadline(self) -> float:
        due = self._tick_at if self.is_linked else self._link_at
        return min(due, self._in_flight[0][0]) if self._in_flight else due

    def is_in_burst(self, now: float) -> bool:
        return self._burst_turns > 0 and now < self._burst_ends

    def arm(self, fault: Fault) -> None:
        """Have this fault strike the next turn."""
        self._armed.add(fault)

    def turn(self, move: Move, now: float) -> None:
        faults = self._armed | self._draw(self.rates)
        self._armed = set()
        if Fault.DRIFT in faults:
            self.cube.drift = self.rng.uniform(-MAX_DRIFT, MAX_DRIFT)
        if Fault.DISCONNECTION in faults:
            self.drop(now)
        if Fault.BURST in faults:
            self._burst_turns, self._burst_ends = self.rng.randint(*BURST_TURNS), now + BURST_MS
        elif self._burst_turns:
            self._burst_turns -= 1
        for packet in self.cube.turn(move, now, sensed=Fault.MISS not in faults):
            self._send(packet, faults, now)

    def perform(self, effect: Operation | Verified | HangUp, now: float) -> None:
        if isinstance(effect, HangUp):
            self.drop(now)
        elif self.is_linked and not isinstance(effect, Verified):
            self._send_all(self.cube.perform(effect, now), now)

    def drop(self, now: float) -> None:
        if self.is_linked:
            self.is_linked = False
            self._link_at = now + self.rng.uniform(*AWAY_MS)
            self._in_flight.clear()
            self._deliver(Unlinked(LinkPhase.RECONNECTING, "The simulated cube dropped out."), now)

    def arrivals(self, now: float) -> list[Message]:
        """All that has reached the host by now."""
        if not self.is_linked and now >= self._link_at:
            self.is_linked = True
            self._deliver(Linked(self.cube.device), now)
        if self.is_linked and now >= self._tick_at:
            self._tick_at = now + self.tick_ms
            self._send_all(self.cube.tick(now), now)
        arrived = []
        while self._in_flight and self._in_flight[0][0] <= now:
            arrived.append(heapq.heappop(self._in_flight)[2])
        return arrived

    def _draw(self, among: Iterable[Fault]) -> set[Fault]:
        return {f for f in among if f in self.rates and self.rng.random() < self.rates[f]}

    def _send_all(self, packets: list[Notification], now: float) -> None:
        for packet in packets:
            self._send(packet, self._draw(_PACKET_FAULTS), now)

    def _send(self, packet: Notification, faults: set[Fault], now: float) -> None:
        if not self.is_linked or self.is_in_burst(now) or Fault.LOSS in faults:
            return
        data = bytearray(packet.data)
        if Fault.CORRUPTION in faults and data:
            data[self.rng.randrange(len(data))] ^= 1 << self.rng.randrange(8)
        arrival = max(self._last_arrival, now + self.rng.uniform(*self.latency_ms))
        self._last_arrival = arrival
        if Fault.DELAY in faults:
            arrival += self.rng.uniform(*DELAY_MS)
        for _ in range(2 if Fault.DUPLICATE in faults else 1):
            self._deliver(Packet(packet.characteristic, bytes(data)), arrival)

    def _deliver(self, message: Message, at: float) -> None:
        self._sent += 1
        heapq.heappush(self._in_flight, (at, self._sent, message))
