"""The demo's controls: the simulated person, the keyboard, and faults to cause."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from gui.layouts import holding, row
from gui.solve.choices import Chooser
from gui.solve.keys import bind, bind_turns
from gui.theme import button, label
from smartcube.cube import Move
from smartcube.simulation.faults import Fault

if TYPE_CHECKING:
    from smartcube.simulation.demo import Demo

Control = Callable[[Callable[["Demo", float], object]], None]

SPEEDS = {speed: f"{speed:g}×" for speed in (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)}
_FAULTS = {
    Fault.LOSS: ("Loss", "The next turn's packet is lost"),
    Fault.BURST: ("Burst", "Everything is lost for several turns"),
    Fault.DUPLICATE: ("Repeat", "The next turn's packet arrives twice"),
    Fault.DELAY: ("Delay", "The next turn's packet is held up"),
    Fault.CORRUPTION: ("Damage", "A bit of the next turn's packet is flipped"),
    Fault.DISCONNECTION: ("Drop", "The link drops at the next turn, for a few seconds"),
    Fault.DRIFT: ("Drift", "The cube's clock starts to run fast or slow"),
    Fault.MISS: ("Miss", "The sensor misses the next turn, which only a person can notice"),
}


class DemoBar(QFrame):
    turn_requested = Signal(Move)

    def __init__(self, control: Control) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName("Demo controls")
        self._control = control
        self.is_playing = True
        self.play = button("Pause", self.toggle, primary=True)
        self.play.setToolTip("Space")
        self.play.setMinimumWidth(76)
        self.step = button("Step", self._step)
        self.step.setToolTip("One move (→)")
        self.speed = Chooser("Speed", SPEEDS, self._set_speed)
        self.faults = {fault: button(name) for fault, (name, _) in _FAULTS.items()}
        for fault, cause in self.faults.items():
            cause.setToolTip(_FAULTS[fault][1])
            cause.setStyleSheet("padding-left: 7px; padding-right: 7px")
            cause.clicked.connect(partial(self._cause, fault))
        keys = label("Take over by keys (F1)", "muted")
        keys.setToolTip("Take over with csTimer's keys, or by dragging a sticker.")
        parts = self.play, self.step, self.speed, keys, None, label("Cause a fault:", "muted")
        holding(row(*parts, *self.faults.values(), spacing=5), self, 6)
        bind(self, "Space", self.toggle)
        bind(self, "Right", self._step, repeats=True)
        bind_turns(self, self.turn_requested.emit)

    def reset(self) -> None:
        self.show_playing(True)
        self.speed.show_value(1.0)

    def show_playing(self, is_playing: bool) -> None:
        self.is_playing = is_playing
        self.play.setText("Pause" if is_playing else "Play")

    def toggle(self) -> None:
        plays = not self.is_playing
        self._control(lambda demo, now: demo.play(now) if plays else demo.pause())
        self.show_playing(plays)

    def _step(self) -> None:
        self._control(lambda demo, now: demo.step(now))
        self.show_playing(False)

    def _set_speed(self, speed: float) -> None:
        self._control(lambda demo, _: demo.set_speed(speed))

    def _cause(self, fault: Fault, _checked: bool = False) -> None:
        self._control(lambda demo, _: demo.radio.arm(fault))
