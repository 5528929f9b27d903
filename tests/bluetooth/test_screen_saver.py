"""Keeping the screen on under Linux. It is here because it needs the private bus."""

import asyncio

from dbus_fast import Message
from dbus_fast.aio import MessageBus

from smartcube.runtime.awake import KeepAwake


async def test_the_desktop_is_asked_and_the_request_ends_with_the_app(private_bus, monkeypatch):
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", private_bus)
    desktop, requests = await MessageBus(private_bus).connect(), asyncio.Queue()

    def serve(call):
        if call.member != "Inhibit":
            return None
        requests.put_nowait(call)
        return Message.new_method_return(call, "u", [1])

    async def is_connected(name):
        bus = "org.freedesktop.DBus"
        question = Message(
            bus, "/org/freedesktop/DBus", bus, "NameHasOwner", signature="s", body=[name]
        )
        return (await desktop.call(question)).body[0]

    desktop.add_message_handler(serve)
    await desktop.request_name("org.freedesktop.ScreenSaver")
    awake = KeepAwake()
    async with asyncio.timeout(20):
        awake.poke()
        request = await requests.get()
        assert (request.interface, request.body[0]) == ("org.freedesktop.ScreenSaver", "smartcube")
        assert await is_connected(request.sender)
        await asyncio.to_thread(awake.close)
        while await is_connected(request.sender):
            await asyncio.sleep(0.01)
    desktop.disconnect()
