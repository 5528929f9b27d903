"""The cubes' own clocks."""


class WrappingClock:
    """Turns readings of a counter that wraps into ms that keep rising."""

    def __init__(self, bits: int, tick_ms: float = 1.0, lookback: int | None = None) -> None:
        """A reading up to `lookback` ticks before the last is an old one, not a lap later."""
        self._lap, self._tick_ms = 1 << bits, tick_ms
        self._lookback = self._lap // 2 if lookback is None else lookback
        self._ticks: int | None = None

    def ms(self, reading: int) -> float:
        if self._ticks is None:
            self._ticks = reading
        self._ticks += (reading - self._ticks + self._lookback) % self._lap - self._lookback
        return self._ticks * self._tick_ms

    def reading(self, ms: float) -> int:
        """What the cube's counter shows at this time."""
        return round(ms / self._tick_ms) % self._lap


class Every:
    """The rhythm of something that a firmware sends unasked."""

    def __init__(self, period_ms: float) -> None:
        self._period_ms = period_ms
        self._beat: float | None = None

    def due(self, clock: float) -> bool:
        before, self._beat = self._beat, clock // self._period_ms
        return before is not None and before != self._beat
