import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QTreeWidget

from gui.connect import ConnectPanel
from smartcube.bluetooth import Nearby
from smartcube.session.link import LinkPhase

GAN = Nearby("GAN12ui--B3C", "E4:E0:99:D4:EB:3C", -52, "GAN")
MOYU = Nearby("WCU_MY32_AF9E", "CF:30:16:00:AF:9E", -91, "MoYu")


@pytest.fixture
def panel(qtbot):
    made = ConnectPanel()
    qtbot.addWidget(made)
    made.show()
    made.heard = []
    made.chosen.connect(made.heard.append)
    made.mac_entered.connect(made.heard.append)
    return made


def rows(panel):
    cubes = panel.findChild(QTreeWidget)
    items = map(cubes.topLevelItem, range(cubes.topLevelItemCount()))
    return [[item.text(column) for column in range(3)] for item in items]


def words(panel):
    return " ".join(each.text() for each in panel.findChildren(QLabel) if each.isVisible())


def test_rows_keep_their_places_while_signals_change(panel):
    panel.show_nearby([GAN, MOYU])
    panel.show_nearby([Nearby(MOYU.name, MOYU.address, None, "MoYu"), GAN])
    assert rows(panel) == [
        [GAN.name, "GAN", "Strong (-52 dBm)"],
        [MOYU.name, "MoYu", "Held by this computer"],
    ]
    panel.show_nearby([MOYU])
    assert rows(panel) == [[MOYU.name, "MoYu", "Weak (-91 dBm)"]]
    assert "No cube heard" not in words(panel)
    panel.show_nearby([])
    assert "No cube heard" in words(panel)


def test_a_cube_is_chosen_by_mouse_or_keyboard(panel, qtbot):
    panel.show_nearby([GAN, MOYU])
    cubes = panel.findChild(QTreeWidget)
    second = cubes.visualItemRect(cubes.topLevelItem(1)).center()
    qtbot.mouseClick(cubes.viewport(), Qt.MouseButton.LeftButton, pos=second)
    qtbot.keyClick(cubes, Qt.Key.Key_Up)
    qtbot.keyClick(cubes, Qt.Key.Key_Return)
    assert panel.heard == [MOYU.address, GAN.address]


@pytest.mark.parametrize("phase", LinkPhase)
def test_every_phase_shows_its_message_as_text_and_only_one_asks(panel, phase):
    panel.show_link(phase, "<b>GAN</b>")
    assert "<b>GAN</b>" in words(panel)
    assert {each.textFormat() for each in panel.findChildren(QLabel)} == {Qt.TextFormat.PlainText}
    assert panel.findChild(QLineEdit).isVisible() == (phase is LinkPhase.NEEDS_MAC)


def test_after_a_failure_the_list_shows_only_if_there_is_something_to_choose(panel):
    cubes, others = panel.findChild(QTreeWidget), panel.findChild(QCheckBox)
    panel.show_link(LinkPhase.FAILED, "Bluetooth is off.")
    assert not (cubes.isVisible() or others.isVisible())
    panel.show_nearby([GAN])
    assert cubes.isVisible() and others.isVisible()


def test_only_a_valid_mac_is_passed_on(panel, qtbot):
    panel.show_link(LinkPhase.NEEDS_MAC, "")
    entry = panel.findChild(QLineEdit)
    qtbot.keyClicks(entry, "e4-e0-99-d4-eb\r")
    assert "six pairs" in words(panel)
    qtbot.keyClicks(entry, "-3c\r")
    assert "six pairs" not in words(panel)
    assert panel.heard == ["E4:E0:99:D4:EB:3C"]


def test_other_devices_are_listed_on_request_and_can_be_chosen(panel, qtbot):
    other = Nearby("Cube 2027", "00:00:00:00:00:01", None, "", is_signal_unknown=True)
    panel.show_nearby([Nearby("GAN251ui", "00:00:00:00:00:02", -70, ""), other])
    assert rows(panel) == [["GAN251ui", "2×2×2, not supported", "Good (-70 dBm)"]]
    panel.findChild(QCheckBox).click()
    assert rows(panel)[1] == ["Cube 2027", "Unknown", "Unknown"]
    cubes = panel.findChild(QTreeWidget)
    second = cubes.visualItemRect(cubes.topLevelItem(1)).center()
    qtbot.mouseClick(cubes.viewport(), Qt.MouseButton.LeftButton, pos=second)
    assert panel.heard == [other.address]
