"""A simulated cube's controls: csTimer's keys for turning, and the demo's person and faults."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from gui.commands import Command, bind
from gui.live import Live
from gui.navigation import Page
from gui.theme import TIGHT
from gui.widgets.basics import Line, button, centred, icon_button, link, pill
from gui.widgets.layouts import column, holding, row, sized
from gui.widgets.player import SpeedButton, show_playing
from smartcube.activities.base import Leave
from smartcube.activities.round import RoundScene
from smartcube.cube import Move
from smartcube.simulation.faults import Fault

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
_BY_HAND = "To turn it yourself, drag a sticker or use the keys (F1)"


def bind_turns(owner: QWidget, turn: Callable[[Move], object]) -> None:
    """The keys work wherever the focus is, for as long as `owner` is on screen."""
    for letter, keys in KEYS.items():
        for key, amount in zip(keys, (1, 3), strict=True):
            shortcut = QShortcut(QKeySequence(key), owner, partial(turn, Move(letter, amount)))
            shortcut.setAutoRepeat(False)


class DemoBar(QWidget):
    """It hides while the cube is a real one."""

    def __init__(self, live: Live) -> None:
        super().__init__()
        self._live = live
        self._fault_note: tuple[str, object] = "", None
        self.setAccessibleName("Demo controls")
        self.play = sized(button("Pause", self._toggle, icon="pause"), width=104)
        self.step = icon_button("skip-forward", "One move", self._step)
        self.speed = SpeedButton()
        self.speed.chosen.connect(lambda speed: live.control(lambda demo, _: demo.set_speed(speed)))
        self.faults = QMenu(self)
        for fault, (name, _) in _FAULTS.items():
            self.faults.addAction(name, partial(self._cause, fault))
        self.scramble = link("Make the moves for me", live.follow_guide)
        self.narration = centred(Line(_BY_HAND, "small", smallest=0.85))
        faults = pill("Cause a fault", self.faults)
        self._person = holding(row(self.play, self.step, self.speed, faults, spacing=TIGHT))
        controls = row(None, self._person, self.scramble, None)
        holding(column(controls, self.narration, spacing=TIGHT), self)
        self._space = bind(self._person, Command.PLAY, self.play.click)
        bind(self._person, Command.NEXT_MOVE, self.step.click, repeats=True)
        bind_turns(self, live.turn)
        live.started.connect(lambda: self.speed.choose(1))

    def show_live(self, is_wanted: bool = True) -> None:
        """The simulated person can only follow the guide, or undo a scramble."""
        live, scene = self._live, self._live.view.scene
        self.setVisible(live.is_simulated and is_wanted)
        is_round = live.page in (Page.SOLVE, Page.TIMER) and Leave not in scene.actions
        if not is_round:
            live.play(False)
        self._person.setVisible(live.is_demo and is_round)
        self._space.setEnabled(not any(it.key in Command.PLAY.value.keys for it in scene.actions))
        for control in (self.play, self.step, self.speed):
            control.setEnabled(not live.has_script)
        show_playing(self.play, live.is_playing)
        is_solving = isinstance(scene, RoundScene) and scene.ready is not None
        has_way = bool(scene.guide and scene.guide.upcoming) and not scene.position
        self.scramble.setVisible(has_way and not is_solving and not live.is_playing)
        note, cube = self._fault_note
        self.narration.setText(note if note and cube == live.view.cube else _BY_HAND)

    def _toggle(self) -> None:
        self._live.play(not self._live.is_playing)

    def _step(self) -> None:
        self._live.play(False)
        self._live.control(lambda demo, now: demo.step(now))

    def _cause(self, fault: Fault) -> None:
        self._live.control(lambda demo, _: demo.radio.arm(fault))
        self._fault_note = _FAULTS[fault][1], self._live.view.cube
        self.show_live()
