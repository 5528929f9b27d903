import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

BUS_CONFIGURATION = """<busconfig>
  <listen>unix:path={socket}</listen>
  <auth>EXTERNAL</auth>
  <policy context="default">
    <allow own="*"/> <allow send_destination="*"/> <allow receive_sender="*"/>
  </policy>
</busconfig>"""

if sys.platform != "linux":
    collect_ignore_glob = ["test_*.py"]


@pytest.fixture(scope="session")
def private_bus():
    """The address of a D-Bus that only these tests use."""
    if not shutil.which("dbus-daemon"):
        skip_or_fail = pytest.fail if os.environ.get("CI") else pytest.skip
        skip_or_fail("The stand-in BlueZ needs dbus-daemon.")
    # pytest's own folders can be too long a path for a socket.
    with tempfile.TemporaryDirectory() as folder:
        configuration = Path(folder, "bus.conf")
        configuration.write_text(BUS_CONFIGURATION.format(socket=Path(folder, "bus")))
        command = ["dbus-daemon", "--nofork", "--print-address", f"--config-file={configuration}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
            try:
                address = daemon.stdout.readline().strip()
                assert folder in address  # An empty one would mean the machine's own bus.
                yield address
            finally:
                daemon.terminate()


@pytest.fixture
async def bluez(private_bus, monkeypatch):
    from tests.bluetooth.bluez import BlueZ

    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", private_bus)
    stand_in = BlueZ(private_bus)
    await stand_in.start()
    yield stand_in
    await stand_in.stop()
