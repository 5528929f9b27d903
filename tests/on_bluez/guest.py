"""Debian's kernel, D-Bus and BlueZ in QEMU, with software emulation and no network."""

import asyncio
import os
import shlex
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bumble.transport.common import PacketParser

from tests.bluetooth.running import running
from tests.on_bluez import bridge
from tests.on_bluez.chip import Chip

FOLDER = Path(__file__).parents[2] / "build" / "bluez"
"""Where `fetch.sh` has unpacked the guest, and where its console is logged."""
PORTS = {
    "hci0": "virtconsole",  # A console is a tty, which `btattach` takes for a serial adapter.
    "hci1": "virtconsole",
    "shell": "virtserialport,nr=5",
    "bridge": "virtserialport,nr=6",
}
QEMU = (
    "qemu-system-x86_64 -accel tcg -smp 1 -m 1024 -nic none -nodefaults -display none -no-reboot"
    " -kernel kernel -initrd initrd.cpio -serial file:console.log -device virtio-serial-pci"
    " -append 'console=ttyS0 quiet panic=-1 mitigations=off cryptomgr.notests'"
    " -virtfs local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap"
)
BUS = """<busconfig>
  <include>/usr/share/dbus-1/system.conf</include> <includedir>/run/policies</includedir>
</busconfig>"""
PATIENCE_SECONDS = 120


class Guest:
    def __init__(self, shell, adapters, bus):
        self._answers, self._commands = shell
        self.adapters = adapters
        self.bus = bus
        """The address of the guest's system bus, for a program on the host."""

    async def run(self, script):
        """In the guest's one shell, as root. What the script prints goes to the console."""
        self._commands.write(f"{{ {script}\n}} </dev/null &>/dev/console; echo $?\n".encode())
        async with asyncio.timeout(PATIENCE_SECONDS):
            status = await self._answers.readline()
        assert status == b"0\n", f"{script} failed: see {FOLDER / 'console.log'}"

    async def start_bluetoothd(self):
        await self.run("bluetoothd -n -f etc/bluetooth/main.conf & bluetoothd=$!")
        await self._until_powered(0)

    async def stop_bluetoothd(self, signal="TERM"):
        await self.run(f"kill -{signal} $bluetoothd; wait $bluetoothd; true")

    async def plug_in(self, number):
        await self.run(f"btattach -B /dev/hvc{number} -P h4 & adapter{number}=$!")
        await self._until_powered(number)

    async def unplug(self, number):
        self.adapters[number].reset()
        await self.run(f"kill $adapter{number}; wait $adapter{number}; true")

    async def power(self, number, on):
        await self.run(_properties(number, "Set", f"variant:boolean:{str(on).lower()}"))

    async def forget(self, cube):
        """BlueZ would keep the cube's services, and give them to the next at its address."""
        device = f"dev_{cube.address.replace(':', '_')}"
        for adapter in "/org/bluez/hci0", "/org/bluez/hci1":
            removal = f"org.bluez.Adapter1.RemoveDevice objpath:{adapter}/{device}"
            await self.run(f"{_call(adapter, removal)} || true")

    async def boot(self):
        await self.run(
            f"cd {shlex.quote(str(FOLDER))}/root"
            " && PATH=$PWD/usr/bin:$PWD/usr/libexec/bluetooth:/usr/bin:/bin"
            " && mkdir /run/dbus /run/policies /var/lib/bluetooth"
            " && cp $(find etc usr/share -name bluetooth.conf -path '*dbus*') /run/policies"
            f" && echo '{BUS}' >/run/bus.conf"
            " && dbus-daemon --config-file=/run/bus.conf --nosyslog"
        )
        python = shlex.join([sys.executable, "-IS", bridge.__file__])
        await self.run(f"{python} /dev/vport*p6 {os.getuid()} &")
        await self.run("btattach -B /dev/hvc0 -P h4 & adapter0=$!")
        await self.start_bluetoothd()

    async def _until_powered(self, number):
        await self.run(f"until {_properties(number, 'Get')} | grep true; do sleep 0.2; done")


@asynccontextmanager
async def booted():
    async with AsyncExitStack() as stack:
        sockets = Path(stack.enter_context(TemporaryDirectory()))
        ports = await stack.enter_async_context(_emulator(sockets))
        adapters = [Chip(f"00:AA:01:00:00:0{number}") for number in range(2)]
        for number, chip in enumerate(adapters):
            await stack.enter_async_context(running(_attach(chip, *ports[f"hci{number}"])))
        carrier = bridge.Bridge(*ports["bridge"])
        await stack.enter_async_context(running(carrier.run()))
        server = await asyncio.start_unix_server(carrier.accept, sockets / "bus")
        stack.callback(server.close)
        guest = Guest(ports["shell"], adapters, f"unix:path={sockets / 'bus'}")
        await guest.boot()
        yield guest


@asynccontextmanager
async def _emulator(sockets):
    """Runs QEMU, and gives the two ends of each serial port."""
    command, ports = shlex.split(QEMU), {}
    for name, device in PORTS.items():
        ports[name] = opened = asyncio.Future()
        await asyncio.start_unix_server(
            lambda *ends, opened=opened: opened.set_result(ends), sockets / name
        )
        command += ["-chardev", f"socket,id={name},path={sockets / name}"]
        command += ["-device", f"{device},chardev={name}"]
    qemu = await asyncio.create_subprocess_exec(*command, cwd=FOLDER)
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            ports = {name: await opened for name, opened in ports.items()}
        yield ports
    finally:
        if qemu.returncode is None:
            qemu.kill()
        await qemu.wait()


async def _attach(chip, reader, writer):
    chip.send, parser = writer.write, PacketParser(chip)
    while data := await reader.read(4096):
        parser.feed_data(data)


def _call(path, method):
    return f"dbus-send --system --print-reply --dest=org.bluez {path} {method} 2>/dev/null"


def _properties(number, verb, value=""):
    powered = f"string:org.bluez.Adapter1 string:Powered {value}"
    return _call(f"/org/bluez/hci{number}", f"org.freedesktop.DBus.Properties.{verb} {powered}")
