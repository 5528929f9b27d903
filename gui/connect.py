"""Finding a cube: the live list, what the connection is doing, and the question for a MAC."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QHeaderView,
    QLineEdit,
    QProgressBar,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from gui.theme import on_theme_change, px
from gui.widgets.basics import Role, button, label, set_role
from gui.widgets.layouts import column, holding, row
from protocols.discovery import is_two_by_two, parse_mac
from smartcube.session.link import LinkPhase

if TYPE_CHECKING:
    from smartcube.bluetooth import Nearby

_SIGNALS = ((-60, "Strong"), (-75, "Good"), (-88, "Fair"))
_ADDRESS = Qt.ItemDataRole.UserRole


class _Words(NamedTuple):
    heading: str
    advice: str
    role: Role = "body"


_WORDS = {
    LinkPhase.IDLE: _Words("Connect your cube", "There is no need to pair it."),
    LinkPhase.SCANNING: _Words(
        "Connect your cube",
        "Click your cube when it appears. There is no need to pair it.",
    ),
    LinkPhase.CONNECTING: _Words("Connecting", "Keep the cube close to this computer."),
    LinkPhase.VERIFYING: _Words("Reading the cube", "If this takes a while, turn a face."),
    LinkPhase.NEEDS_MAC: _Words(
        "Enter the cube's MAC address",
        "Find it in the maker's app, or with a Bluetooth scanner such as nRF Connect on an "
        "Android phone. You will only be asked once.",
        role="warning",
    ),
    LinkPhase.CONNECTED: _Words("Connected", "Turn the cube.", role="good"),
    LinkPhase.RECONNECTING: _Words(
        "Reconnecting", "It will connect by itself, or you can click another cube."
    ),
    LinkPhase.FAILED: _Words(
        "",
        "smartcube keeps trying, so there is no need to restart it.",
    ),
}


class ConnectPanel(QWidget):
    chosen = Signal(str)
    """A cube's address."""
    mac_entered = Signal(str)
    """A valid MAC, as `AA:BB:CC:DD:EE:FF`."""

    def __init__(self) -> None:
        super().__init__()
        self._heading = label(role="heading", wrap=True)
        self._message = label(wrap=True)
        self._message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._advice = label(role="muted", wrap=True)
        self._busy = _busy_bar()
        self._mac_form = _MacForm()
        self._mac_form.entered.connect(self.mac_entered)
        self._cubes = _CubeList()
        self._cubes.chosen.connect(self.chosen)
        self._nearby: list[Nearby] = []
        self._phase = LinkPhase.IDLE
        self._shows_all = QCheckBox("My cube is not listed: show other devices too")
        self._shows_all.toggled.connect(lambda: self.show_nearby(self._nearby))

        above = (self._heading, self._message, self._advice, self._mac_form, self._busy)
        inside = column(*above, self._cubes, self._shows_all, None)
        inside.setStretchFactor(self._cubes, 100)
        holding(inside, self)
        self.show_link(LinkPhase.IDLE, "")

    def show_nearby(self, devices: "list[Nearby]") -> None:
        self._nearby = devices
        cubes = [each for each in devices if each.brand or is_two_by_two(each.name)]
        self._cubes.show_cubes(devices if self._shows_all.isChecked() else cubes)
        self._offer_list()

    def show_link(self, phase: LinkPhase, message: str) -> None:
        self._phase, words = phase, _WORDS[phase]
        self._heading.setText(words.heading)
        self._heading.setVisible(bool(words.heading))
        self._message.setText(message)
        self._message.setVisible(bool(message))
        set_role(self._message, words.role)
        self._advice.setText(words.advice)
        # Not while scanning: that may go on for hours, and the bar would repaint all the while.
        self._busy.setVisible(phase in (LinkPhase.CONNECTING, LinkPhase.VERIFYING))
        self._mac_form.ask(phase is LinkPhase.NEEDS_MAC)
        self._offer_list()

    def _offer_list(self) -> None:
        """After a failure with nothing heard, an empty list would only be in the way."""
        for part in (self._cubes, self._shows_all):
            part.setVisible(self._phase is not LinkPhase.FAILED or bool(self._nearby))


class _CubeList(QTreeWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._rows: dict[str, QTreeWidgetItem] = {}
        self.setAccessibleName("Cubes nearby")
        self.setHeaderLabels(["Cube", "Brand", "Signal"])
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self.setStyleSheet("QTreeView::item { padding: 8px 4px; }")
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.itemClicked.connect(self._choose)
        self._empty = label("No cube heard yet.\nTurn a face to wake yours.", "muted")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.viewport().setLayout(column(self._empty))

    def show_cubes(self, cubes: "list[Nearby]") -> None:
        """Rows keep their places as signals waver, so that a click lands on the cube it meant."""
        for address in self._rows.keys() - {cube.address for cube in cubes}:
            self.takeTopLevelItem(self.indexOfTopLevelItem(self._rows.pop(address)))
        for cube in cubes:
            if cube.address not in self._rows:
                self._rows[cube.address] = QTreeWidgetItem(self)
            item = self._rows[cube.address]
            item.setData(0, _ADDRESS, cube.address)
            for at, text in enumerate((cube.name, _brand(cube), _signal(cube))):
                item.setText(at, text)
        self._empty.setVisible(not cubes)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
        if event.key() in keys and (item := self.currentItem()):
            self._choose(item)
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has chosen. A second would start the connection over."""

    def _choose(self, item: QTreeWidgetItem) -> None:
        self.chosen.emit(item.data(0, _ADDRESS))


class _MacForm(QWidget):
    entered = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._entry = QLineEdit()
        self._entry.setAccessibleName("The cube's MAC address")
        self._entry.setPlaceholderText("AB:12:CD:34:EF:56")
        self._entry.setMaxLength(64)
        self._entry.returnPressed.connect(self._submit)
        self._fault = label(role="error", wrap=True)
        self._fault.hide()
        self._entry.textEdited.connect(self._fault.hide)

        connect = button("Connect", self._submit, primary=True)
        holding(column(row(self._entry, connect, grow=self._entry), self._fault), self)

    def ask(self, asking: bool) -> None:
        newly = asking and self.isHidden()
        self.setVisible(asking)
        if newly:
            self._entry.setFocus()
            self._entry.selectAll()

    def _submit(self) -> None:
        if mac := parse_mac(self._entry.text()):
            self.entered.emit(mac)
        else:
            self._fault.setText("A MAC address is six pairs of the digits 0 to 9 and A to F.")
            self._fault.show()


def _busy_bar() -> QProgressBar:
    bar = QProgressBar()
    bar.setAccessibleName("Working")
    bar.setRange(0, 0)
    bar.setTextVisible(False)
    bar.setFixedHeight(4)
    return bar


def _brand(device: "Nearby") -> str:
    if is_two_by_two(device.name):
        return "2×2×2, not supported"
    return device.brand or "Unknown"


def _signal(device: "Nearby") -> str:
    if device.is_signal_unknown:
        return "Unknown"
    if (rssi := device.rssi) is None:
        return "Held by this computer"
    strength = next((word for least, word in _SIGNALS if rssi >= least), "Weak")
    return f"{strength} ({rssi} dBm)"


class Connecting(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.finder = ConnectPanel()
        self.back_button = button("Back")
        self.ordinary_button = button("Enter my cube's colours instead", primary=True)
        self.demo_button = button("Try the demo instead")
        plainly = label("A smart cube cannot be connected just now.", "title", wrap=True)
        hope = label("You can still have any cube solved, by entering its colours.", wrap=True)
        ways = row(self.ordinary_button, self.demo_button, None)
        self.lead = holding(column(plainly, hope, ways, spacing=12))
        parts = self.lead, self.finder, row(self.back_button, None)
        self._inside = holding(column(*parts, grow=self.finder, spacing=28))
        holding(row(None, self._inside, None), self, 28)
        self._resize()
        on_theme_change(self, self._resize)

    def show_link(self, phase: LinkPhase, message: str) -> None:
        self.lead.setVisible(phase is LinkPhase.FAILED)
        self.finder.show_link(phase, message)

    def _resize(self) -> None:
        self._inside.setFixedWidth(px(620))
