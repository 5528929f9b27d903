"""Real cubes, through bleak. Use everything here on one asyncio thread."""

from smartcube.bluetooth.scanner import Nearby, scan, scan_all
from smartcube.bluetooth.source import BluetoothSource

__all__ = ["BluetoothSource", "Nearby", "scan", "scan_all"]
