import asyncio
from random import Random
from unittest.mock import patch

from PySide6.QtTest import QTest

from smartcube.bluetooth import Nearby
from smartcube.cube import Cube
from smartcube.runtime.realtime import SimulatedSource
from smartcube.session.link import LinkPhase, Unlinked
from smartcube.simulation.demo import Demo

GAN = Nearby("GAN12ui--B3C", "E4:E0:99:D4:EB:3C", -52, "GAN")
MOYU = Nearby("WCU_MY32_AF9E", "CF:30:16:00:AF:9E", -91, "MoYu")
MAC = "E4:E0:99:D4:EB:3C"


class NoRadio(SimulatedSource):
    """Stands in for `BluetoothSource`. Given a MAC, it becomes a simulated cube."""

    def __init__(self, on_nearby, automatic):
        super().__init__(Demo("gan-gen2", start=Cube.random(Random(3))))
        self.demo.pause()
        self.hear, self.chosen, self.macs = on_nearby, [], []
        self._has_mac = asyncio.Event()

    async def run(self, feed):
        self.feed = feed
        feed(Unlinked(LinkPhase.SCANNING))
        await self._has_mac.wait()
        await super().run(feed)

    def choose(self, address):
        self.chosen.append(address)
        self.feed(Unlinked(LinkPhase.NEEDS_MAC, "This cube does not give its address."))

    def use_mac(self, mac):
        self.macs.append(mac)
        self._has_mac.set()

    def disconnect(self):
        self.feed(Unlinked(LinkPhase.SCANNING))


def look_for_cubes(user):
    with patch("smartcube.bluetooth.BluetoothSource", NoRadio):
        user.click("Connect a smart cube")
    user.wait(lambda: user.view.link.phase is LinkPhase.SCANNING)
    return user.live._bluetooth


def say(user, phase, message):
    user.live.send(Unlinked(phase, message))
    user.wait(lambda: user.view.link.phase is phase)


def route(user):
    radio = look_for_cubes(user)
    yield "waiting"
    say(user, LinkPhase.FAILED, "Bluetooth is off. Turn it on in the system's settings.")
    yield "failed"
    say(user, LinkPhase.SCANNING, "")
    radio.hear([GAN, MOYU])
    yield "list"
    user.click(GAN.name)
    user.read("Enter its MAC address")
    yield "mac"
    QTest.keyClicks(user.page.finder.mac.entry, f"{MAC}\r")
    user.read("Does your cube")
    yield "first-look"
    user.click("Yes, it does")
    user.read("Step 1 of")
    yield "guide"
