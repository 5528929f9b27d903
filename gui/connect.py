"""Connecting a smart cube: the live list, the question for a MAC, and a first look at the cube."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from gui.app import App, Screen
from gui.commands import Command
from gui.live import Source, turns_in
from gui.theme import TIGHT, WIDE
from gui.widgets.basics import WayCard, button, icon_button, label, link
from gui.widgets.escape import close_on_escape
from gui.widgets.layouts import OneOf, column, holding, row, scrolling, sized
from gui.widgets.stage import Stage, beside
from protocols.discovery import is_two_by_two, parse_mac
from smartcube.cube.frame import HOME
from smartcube.session.link import LinkPhase
from smartcube.session.messages import Effect

if TYPE_CHECKING:
    from smartcube.bluetooth import Nearby

_SIGNALS = ((-60, "Strong"), (-75, "Good"), (-88, "Fair"))
_WAKE = "Wake your cube", "Turn a face, and it will appear here. There is no need to pair it."
_CHOOSE = "Click your cube", "There is no need to pair it."
_WORDS = {
    LinkPhase.CONNECTING: ("Connecting…", "Keep the cube close to this computer."),
    LinkPhase.VERIFYING: ("Reading the cube…", "If this takes a while, turn a face."),
    LinkPhase.NEEDS_MAC: (
        "Enter its MAC address",
        "Find it in the maker's app, or with a Bluetooth scanner such as nRF Connect on an "
        "Android phone. You will only be asked once.",
    ),
    LinkPhase.RECONNECTING: ("Reconnecting…", "Turn a face to wake it, or click another cube."),
    LinkPhase.FAILED: ("No connection just now", "smartcube keeps trying, with no restart needed."),
}


class Connecting(Screen):
    """It leaves once a cube is connected, and has been compared with its picture."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        # A cube that is being let go is still connected for a moment.
        self._has_searched = app.live.view.link.phase is not LinkPhase.CONNECTED
        self.stage, self.finder = Stage(), Finder(app)
        self._question = self._first_look()
        self._cards = OneOf(self.finder, self._question)
        title = label("Connect a smart cube", "heading")
        holding(row(icon_button("x", "Close", self._close), title, None), self.header)
        holding(beside(self.stage, self._cards), self)
        close_on_escape(self, self._close)
        app.live.changed.connect(self._show)
        self._show()

    def _first_look(self) -> QWidget:
        title = label("Does your cube\nlook like this?", "title")
        grip = "Hold it with the white centre on top,\nand the green one facing you."
        answers = column(
            button("Yes, it does", self._answer, primary=True),
            button("No, mine is solved", partial(self._answer, Command.SAY_SOLVED)),
            button("No, let me enter its colours", partial(self._answer, Command.MATCH)),
        )
        return holding(
            column(None, title, label(grip, "muted", wrap=True), answers, None, spacing=WIDE)
        )

    def _answer(self, correction: Command | None = None) -> None:
        app = self.app
        if device := app.live.view.link.device:
            app.settings.choose(checked_cubes=(*app.settings.current.checked_cubes, device.key))
        app.live.recentre(HOME)
        app.uncover()
        if correction:
            app.menus[correction].trigger()

    def _close(self) -> None:
        if self.app.live.source is Source.SMART and self.app.live.view.cube is None:
            self.app.live.stop()
        self.app.uncover()

    def _show(self, effects: Sequence[Effect] = ()) -> None:
        live, view = self.app.live, self.app.live.view
        is_connected = view.link.phase is LinkPhase.CONNECTED and live.source is Source.SMART
        self._has_searched |= not is_connected
        if is_connected and view.cube and live.is_unchecked:
            self.stage.show_turns(turns_in(effects), view.cube, HOME)
            self._cards.show_only(self._question)
        elif is_connected and self._has_searched:
            if self.isVisible():
                self.app.uncover()
        else:
            self.stage.set_state(None)
            self.finder.show_link(view.link.phase, view.link.message)
            self._cards.show_only(self.finder)


class Finder(QWidget):
    def __init__(self, app: App) -> None:
        super().__init__()
        live = self._live = app.live
        self._phase = LinkPhase.IDLE
        self.title, self.advice = label(role="title", wrap=True), label(role="muted", wrap=True)
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.mac = _MacForm(lambda mac: live.tell_bluetooth(lambda source: source.use_mac(mac)))
        self.cubes: dict[str, _NearbyCube] = {}
        """By address."""
        self._rows = column()
        self._list = scrolling(column(self._rows, None))
        self._list.setAccessibleName("Cubes nearby")
        self._shows_all = link("My cube is not listed", self._list_cubes)
        self._shows_all.setCheckable(True)
        ordinary = button("Enter its colours instead", app.menus[Command.ORDINARY].trigger, True)
        demo = link("Watch the demo", app.menus[Command.DEMO].trigger)
        self._other_ways = holding(row(ordinary, demo, None, spacing=WIDE))
        words = column(self.title, self.message, self.advice, self.mac)
        parts = words, self._list, self._shows_all, self._other_ways
        holding(column(sized(QWidget(), height=130), *parts, None, spacing=WIDE), self)
        live.heard_changed.connect(self._list_cubes)

    def show_link(self, phase: LinkPhase, message: str) -> None:
        self._phase = phase
        self.message.setText(message)
        self.message.setVisible(bool(message))
        self.mac.ask(phase is LinkPhase.NEEDS_MAC)
        self._other_ways.setVisible(phase is LinkPhase.FAILED)
        self._list_cubes()

    def _list_cubes(self) -> None:
        """Cubes keep their places as signals waver, so that a click lands on the one it meant."""
        heard, shows_all = self._live.heard, self._shows_all.isChecked()
        listed = {it.address: it for it in heard if shows_all or it.brand or is_two_by_two(it.name)}
        for address in self.cubes.keys() - listed.keys():
            self.cubes[address].hide()
            self.cubes.pop(address).deleteLater()
        for address, device in listed.items():
            if address not in self.cubes:
                self.cubes[address] = _NearbyCube(partial(self._choose, address))
                self._rows.addWidget(self.cubes[address])
            self.cubes[address].say(device.name or address, f"{_brand(device)} · {_signal(device)}")
        title, advice = _WORDS.get(self._phase, _CHOOSE if listed else _WAKE)
        self.title.setText(title)
        self.advice.setText(advice)
        self._list.setVisible(bool(listed))
        self._list.setMaximumHeight(self._rows.sizeHint().height())
        self._shows_all.setText("List only cubes" if shows_all else "My cube is not listed")
        self._shows_all.setVisible(self._phase is not LinkPhase.FAILED or bool(heard))

    def _choose(self, address: str) -> None:
        self._live.tell_bluetooth(lambda source: source.choose(address))


class _NearbyCube(WayCard):
    def __init__(self, choose: Callable[[], object]) -> None:
        super().__init__("bluetooth", "", "", choose)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has chosen. A second would start the connection over."""


class _MacForm(QWidget):
    def __init__(self, use: Callable[[str], object]) -> None:
        super().__init__()
        self._use = use
        self.entry = QLineEdit(placeholderText="AB:12:CD:34:EF:56", maxLength=64)
        self.entry.setAccessibleName("The cube's MAC address")
        self.entry.returnPressed.connect(self._submit)
        self._fault = label("A MAC address is six pairs of 0 to 9 and A to F.", "error", wrap=True)
        self.entry.textEdited.connect(self._fault.hide)
        typing = row(self.entry, button("Connect", self._submit, primary=True), grow=self.entry)
        holding(column(typing, self._fault, spacing=TIGHT), self)
        self._fault.hide()
        self.hide()

    def ask(self, is_asking: bool) -> None:
        is_new = is_asking and self.isHidden()
        self.setVisible(is_asking)
        if is_new:
            self.entry.setFocus()
            self.entry.selectAll()

    def _submit(self) -> None:
        if mac := parse_mac(self.entry.text()):
            self._use(mac)
        else:
            self._fault.show()


def _brand(device: "Nearby") -> str:
    if is_two_by_two(device.name):
        return "2×2×2, not supported"
    return device.brand or "Unknown brand"


def _signal(device: "Nearby") -> str:
    if device.is_signal_unknown:
        return "Unknown signal"
    if (rssi := device.rssi) is None:
        return "Held by this computer"
    return f"{next((word for least, word in _SIGNALS if rssi >= least), 'Weak')} signal"
