"""The real window, through unmodified bleak, to the stand-in BlueZ."""

import asyncio
from random import Random

from protocols.registry import PROTOCOLS
from smartcube.cube import Cube
from tests.bluetooth.running import shown
from tests.gui.driving import User


async def test_a_new_cube_is_guided_in_three_clicks_and_found_by_itself_the_next_time(bluez, qapp):
    protocol, user = PROTOCOLS["gan-gen2"], User()
    cube = bluez.cube(protocol, Cube.random(Random(3)))
    try:
        for text in ("Connect a smart cube", protocol.example.name, "Yes, it does"):
            await shown(lambda text=text: user.buttons(text))
            user.click(text)
        await shown(lambda: user.sees("Step 1 of"))
        assert user.window.pill.words.text().endswith("In sync")
        cube.turn(str(user.view.guide.next_move))
        await shown(lambda: user.view.guide and user.view.guide.move_index == 1)

        user.press("Ctrl+K")
        await shown(lambda: not cube.connected and user.buttons(protocol.example.name))
        user.click(protocol.example.name)
        await shown(lambda: user.window.cover is None)

        await asyncio.to_thread(user.live._session.close)
        user.restart()
        user.window.connect_if_known()
        await shown(lambda: user.sees("Step 1 of"))
        await asyncio.to_thread(user.live._session.close)
    finally:
        user.close()
