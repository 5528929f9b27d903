"""Real cubes, through bleak. Use everything here on one asyncio thread."""

from smartcube.links.bluetooth.scanner import Nearby, scan, scan_all
from smartcube.links.bluetooth.source import BluetoothSource

__all__ = ["BluetoothSource", "Nearby", "scan", "scan_all"]
