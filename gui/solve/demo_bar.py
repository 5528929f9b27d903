"""The demo's controls: the simulated person, csTimer's keys for turning, and faults to cause."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QWidget

from gui.commands import Command, bind
from gui.forms import Chooser
from gui.layouts import holding, row
from gui.theme import Role, button, label, set_role
from smartcube.activities.base import Scene
from smartcube.activities.round import RoundScene
from smartcube.cube import Move
from smartcube.simulation.faults import Fault

if TYPE_CHECKING:
    from smartcube.simulation.demo import Demo

KEYS = {
    "R": "IK",
    "L": "DE",
    "U": "JF",
    "D": "SL",
    "F": "HG",
    "B": "WO",
    "r": "UM",
    "l": "VR",
    "u": ",C",
    "d": "Z/",
    "M": "5X",
    "E": "29",
    "S": "01",
    "x": "TB",
    "y": ";A",
    "z": "PQ",
}
"""For each move, its key and that of its inverse."""
Control = Callable[[Callable[["Demo", float], object]], None]
SPEEDS = {speed: f"{speed:g}×" for speed in (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)}
_FAULTS = {
    Fault.LOSS: (
        "Lose a packet",
        "The next turn's packet is lost. Watch the app restore the turn.",
    ),
    Fault.BURST: ("Lose several", "Nothing gets through for a few turns. The app then catches up."),
    Fault.DUPLICATE: ("Repeat a packet", "The next turn arrives twice, and is counted once."),
    Fault.DELAY: ("Delay a packet", "The next turn arrives late, and is put in its right place."),
    Fault.CORRUPTION: ("Damage a packet", "A bit of the next packet flips. The app checks it."),
    Fault.DISCONNECTION: ("Drop the link", "The link drops at the next turn. The app reconnects."),
    Fault.DRIFT: ("Drift the clock", "The cube's clock runs fast or slow. Times allow for that."),
    Fault.MISS: ("Miss a turn", "The sensor misses the next turn. Only a person can notice that."),
}
_TAKE_OVER = "Take over by dragging a sticker, or with the keys (F1)."
_BY_HAND = "Turn the cube by dragging a sticker, or with the keys (F1)."
_NARRATION_MS = 12_000


def bind_turns(owner: QWidget, turn: Callable[[Move], object]) -> None:
    """The keys work wherever the focus is, for as long as `owner` is on screen."""
    for letter, keys in KEYS.items():
        for key, amount in zip(keys, (1, 3), strict=True):
            shortcut = QShortcut(QKeySequence(key), owner, partial(turn, Move(letter, amount)))
            shortcut.setAutoRepeat(False)


class DemoBar(QFrame):
    turn_requested = Signal(Move)
    scramble_requested = Signal()

    def __init__(self, control: Control) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName("Demo controls")
        self._control = control
        self.is_playing = True
        self._advice = _TAKE_OVER
        self.play = button("Pause", self.toggle, primary=True)
        self.play.setToolTip("Space")
        self.play.setMinimumWidth(76)
        self.step = button("Step", self._step)
        self.step.setToolTip("One move (→)")
        self.speed = Chooser("Speed", SPEEDS, self._set_speed)
        self.faults = QMenu(self)
        for fault, (name, _) in _FAULTS.items():
            self.faults.addAction(name, partial(self._cause, fault))
        self._opener = button("Cause a fault")
        self._opener.setMenu(self.faults)
        self.narration = label(_TAKE_OVER, "muted")
        self.narration.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._quiet = QTimer(self, interval=_NARRATION_MS, singleShot=True)
        self._quiet.timeout.connect(lambda: self._narrate(self._advice, "muted"))
        self.scramble = button("Scramble it for me", self.scramble_requested.emit)
        self._person = holding(row(self.play, self.step, self.speed))
        parts = self._person, self.scramble, self.narration, self._opener
        holding(row(*parts, grow=self.narration), self, 6)
        bind(self._person, Command.PLAY, self.play.click)
        bind(self._person, Command.NEXT_TURN, self.step.click, repeats=True)
        bind_turns(self, self.turn_requested.emit)

    def reset(self, has_script: bool) -> None:
        """A script keeps its own time."""
        self.show_playing(True)
        self.speed.show_value(1.0)
        for control in (self.play, self.step, self.speed):
            control.setEnabled(not has_script)

    def show_scene(self, scene: Scene) -> None:
        """The simulated person keeps away from a set position, and from whatever needs Space."""
        needs_space = any(kind.key in Command.PLAY.value.keys for kind in scene.actions)
        is_by_hand = bool(scene.position) or needs_space
        if is_by_hand and self.is_playing:
            self.toggle()
        for control in (self._person, self._opener):
            control.setVisible(not is_by_hand)
        is_scrambling = isinstance(scene, RoundScene) and not scene.ready
        has_way = bool(scene.guide and scene.guide.upcoming)
        self.scramble.setVisible(is_scrambling and has_way and not self.is_playing)
        if (advice := _BY_HAND if is_by_hand else _TAKE_OVER) != self._advice:
            self._advice = advice
            self._narrate(advice, "muted")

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

    def _cause(self, fault: Fault) -> None:
        self._control(lambda demo, _: demo.radio.arm(fault))
        self._narrate(_FAULTS[fault][1], "accent")
        self._quiet.start()

    def _narrate(self, text: str, role: Role) -> None:
        self.narration.setText(text)
        set_role(self.narration, role)
