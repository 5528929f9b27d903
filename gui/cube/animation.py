"""Turns what a smart cube reports into what the hands did.

A cube feels only its faces, so a slice arrives as two face turns, and the core's part in it has
to be supplied. That is a guess. While it lasts the picture may be held in another frame than the
one asked for, or be half a slice ahead. Once the turns pause, it settles on exactly what it was
told.
"""

from collections.abc import Sequence

from gui.cube.turning import Held, Pose, Turning
from smartcube.cube import SOLVED, Frame, Move
from smartcube.cube.frame import HOME
from smartcube.cube.reported import is_slice

_MAX_LAG_MS = 45
"""Each turn lands this soon, so that even a late frame shows it within 100 ms."""
_PATIENCE_MS = 350
"""How long a guess stands. The halves of a slice can be 300 ms apart."""
_PAIR_MS = 45
"""Opposite faces that nothing led us to expect are a slice if they come this close together."""
_TURN_MS = 70
_SETTLE_MS = 220
_MAX_BURST = 24
"""More turns at once than this would be a blur."""


class Animation:
    def __init__(self) -> None:
        self.snap(Held(SOLVED, HOME))

    def snap(self, held: Held) -> None:
        self._told = held
        self._turning = Turning(held)
        self._ahead: list[Move] = []  # Halves of slices that are drawn but have not arrived.
        self._single: Move | None = None  # The last turn, if it was drawn as a lone face.
        self._quiet_ms = 0.0
        self.is_scripted = False
        """Whether the moves given to `play` are what is on show."""

    @property
    def pose(self) -> Pose:
        return self._turning.pose

    @property
    def model(self) -> Held:
        """What the picture stands for: the cube last told of, or as far as `play` has got."""
        return self._turning.rest if self.is_scripted else self._told

    @property
    def is_idle(self) -> bool:
        return not self._turning and not self._is_guessing

    def play(self, start: Held, moves: Sequence[Move], ms_per_move: float) -> None:
        self.snap(start)
        self.is_scripted = True
        for move in moves:
            self._turning.append(move, 0.85 * ms_per_move, pause_ms=0.15 * ms_per_move)
        self._told = self._turning.goal

    def follow(self, turns: Sequence[Move], held: Held, expected: Move | None = None) -> None:
        """Animate these turns, or snap to `held` if they do not lead there."""
        before = self._told
        if self.is_scripted or len(turns) > _MAX_BURST or before.cube.after(turns) != held.cube:
            self.snap(held)
            return
        if held == before and not turns:
            return
        self._told = held
        for turn in turns:
            for quarter in turn.quarters():
                self._draw(quarter, expected)
                self._quiet_ms = 0
        if held.frame != before.frame:
            self._hold_in(held.frame, _TURN_MS)
        self._turning.finish_within(_MAX_LAG_MS)

    def advance(self, ms: float) -> None:
        patience_left = max(0, _PATIENCE_MS - self._quiet_ms)
        self._quiet_ms += ms
        if ms >= patience_left and self._is_guessing:
            self._turning.advance(patience_left)
            self._settle(_SETTLE_MS)
            ms -= patience_left
        self._turning.advance(ms)

    def _draw(self, turn: Move, expected: Move | None) -> None:
        single, self._single = self._single, None
        if self._ahead and self._ahead[0].axis != turn.axis:
            self._settle(_TURN_MS)  # The missing half could no longer come in its place.
        if turn in self._ahead:
            self._ahead.remove(turn)
        elif move := self._part_of(expected, turn):
            self._ahead += [half for half in self._frame.sensed(move) if half != turn]
            self._turning.blend(move, _TURN_MS)
        else:
            if self._ahead:
                self._settle(_TURN_MS)
            face = self._frame.shown(turn)
            pairs_up = single is not None and is_slice(str(single), str(turn))
            self._turning.blend(face, _TURN_MS)
            if pairs_up and self._quiet_ms <= _PAIR_MS and expected is None:
                # Carrying the whole cube back leaves the two faces still and the middle turned.
                whole_cube = Move.of_layers(face.face, range(1, 4), -face.amount)
                self._turning.blend(whole_cube, _TURN_MS)
            else:
                self._single = turn

    def _part_of(self, expected: Move | None, turn: Move) -> Move | None:
        """The quarter of the expected move that would be felt as this turn, if there is one."""
        if expected is None:
            return None
        amounts = (1, 3) if expected.amount == 2 else (expected.amount,)
        quarters = (Move(expected.letter, amount) for amount in amounts)
        return next((move for move in quarters if turn in self._frame.sensed(move)), None)

    def _settle(self, ms: float) -> None:
        """Take back every guess."""
        while self._ahead:
            self._turning.blend(self._frame.shown(self._ahead.pop().inverse()), ms)
        self._hold_in(self._told.frame, ms)

    def _hold_in(self, frame: Frame, ms: float) -> None:
        for rotation in self._frame.rotations_to(frame):
            self._turning.blend(rotation, ms)

    @property
    def _is_guessing(self) -> bool:
        return bool(self._ahead) or self._turning.goal != self._told

    @property
    def _frame(self) -> Frame:
        return self._turning.goal.frame
