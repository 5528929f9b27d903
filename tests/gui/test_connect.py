import sys
from unittest.mock import patch

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from protocols.events import Orientation
from smartcube.bluetooth import Nearby
from smartcube.session.link import LinkPhase
from tests.tour.connect import GAN, MAC, MOYU, NoRadio, look_for_cubes, say


@pytest.fixture
def radio(user):
    return look_for_cubes(user)


def listed(user, radio=None, devices=()):
    if radio:
        radio.hear(devices)
    return [(it.title.text(), it.about.text()) for it in user.page.finder.cubes.values()]


def connect(user, radio):
    user.live.tell_bluetooth(lambda source: source.use_mac(MAC))
    user.read("Does your cube")


def test_cubes_keep_their_places_while_signals_change(user, radio):
    radio.hear([GAN, MOYU])
    assert listed(user, radio, [Nearby(MOYU.name, MOYU.address, None, "MoYu"), GAN]) == [
        (GAN.name, "GAN · Strong signal"),
        (MOYU.name, "MoYu · Held by this computer"),
    ]
    assert listed(user, radio, [MOYU]) == [(MOYU.name, "MoYu · Weak signal")]
    assert not user.sees("Wake your cube")
    radio.hear([])
    assert user.sees("Wake your cube")


def test_a_cube_is_chosen_once_by_mouse_or_keyboard(user, radio):
    radio.hear([GAN, MOYU])
    user.click(MOYU.name)
    QTest.mouseDClick(user.page.finder.cubes[MOYU.address], Qt.MouseButton.LeftButton)
    QTest.keyClick(user.page.finder.cubes[GAN.address], Qt.Key.Key_Space)
    user.wait(lambda: GAN.address in radio.chosen)
    assert radio.chosen == [MOYU.address, GAN.address]


def test_every_phase_shows_its_message_as_text_and_only_one_asks(user, radio):
    finder = user.page.finder
    for phase in LinkPhase:
        finder.show_link(phase, "<b>GAN</b>")
        assert user.sees("<b>GAN</b>")
        assert finder.mac.isVisible() == (phase is LinkPhase.NEEDS_MAC)
    radio.hear([GAN])
    worded = [each for each in finder.findChildren(QLabel) if each.text()]
    assert {each.textFormat() for each in worded} == {Qt.TextFormat.PlainText}


def test_after_a_failure_the_list_shows_only_if_there_is_something_to_choose(user, radio):
    say(user, LinkPhase.FAILED, "Bluetooth is off.")
    assert not user.buttons("My cube is not listed")
    radio.hear([GAN])
    assert user.buttons("My cube is not listed")
    user.wait(lambda: user.buttons(GAN.name))


def test_only_a_valid_mac_is_passed_on(user, radio):
    say(user, LinkPhase.NEEDS_MAC, "")
    entry = user.page.finder.mac.entry
    QTest.keyClicks(entry, "e4-e0-99-d4-eb\r")
    assert user.sees("six pairs")
    QTest.keyClicks(entry, "-3c\r")
    assert not user.sees("six pairs")
    user.wait(lambda: radio.macs)
    assert radio.macs == [MAC]


def test_other_devices_are_listed_on_request_and_can_be_chosen(user, radio):
    other = Nearby("Cube 2027", "00:00:00:00:00:01", None, "", is_signal_unknown=True)
    small = Nearby("GAN251ui", "00:00:00:00:00:02", -70, "")
    assert listed(user, radio, [small, other]) == [
        ("GAN251ui", "2×2×2, not supported · Good signal")
    ]
    user.click("My cube is not listed")
    assert listed(user)[1] == ("Cube 2027", "Unknown brand · Unknown signal")
    user.click("Cube 2027")
    user.wait(lambda: radio.chosen == [other.address])


def test_a_first_connection_asks_once_and_centres_the_gyro(user, radio):
    connect(user, radio)
    user.live._show([], replace(user.view, orientation=Orientation(0, 1, 0, 0)))
    (agree,) = user.buttons("Yes, it does")
    centred = []
    user.live.recentred.connect(lambda: centred.append(user.live.gyro.is_centred))
    agree.click()
    assert centred == [True]
    user.restart()
    radio = look_for_cubes(user)
    user.live.tell_bluetooth(lambda source: source.use_mac(MAC))
    user.read("Step 1 of")


def test_a_cube_that_is_wrong_about_itself_is_corrected_at_the_first_look(user, radio):
    connect(user, radio)
    user.click("No, mine is solved")
    user.wait(lambda: user.view.cube.is_solved)
    assert user.window.cover is None


@pytest.mark.parametrize("is_by_key", [False, True])
def test_closing_the_list_stops_the_search(user, radio, is_by_key):
    user.press("Esc") if is_by_key else user.click("Close")
    assert (user.window.pill.words.text(), user.sees("Solve your cube")) == ("No cube", True)


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere it would use the real radio.")
@pytest.mark.parametrize(
    ("way", "then"), [("Watch the demo", "Step 1 of"), ("Enter its colours instead", "Side 1 of 6")]
)
def test_with_no_bluetooth_the_window_says_why_and_offers_other_ways(user, way, then):
    user.click("Connect a smart cube")
    user.wait(lambda: user.view.link.phase is LinkPhase.FAILED)
    assert user.sees(user.view.link.message)
    user.click(way)
    user.wait(lambda: user.sees(then) and not user.sees("No connection"))


def test_a_search_resumes_after_a_lesson_on_screen(user, radio):
    user.go("Learn")
    user.click("Start")
    with patch("smartcube.bluetooth.BluetoothSource", NoRadio):
        user.click("Back to the course")
    user.wait(lambda: user.view.link.phase is LinkPhase.SCANNING)
