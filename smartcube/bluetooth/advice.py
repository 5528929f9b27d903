"""What to tell a person when Bluetooth does not work: the cause, and what to do."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from bleak.exc import BleakBluetoothNotAvailableError, BleakDBusError
from bleak.exc import BleakBluetoothNotAvailableReason as Reason

from protocols.discovery import is_no_cube, is_two_by_two
from smartcube.errors import SmartcubeError

NOT_HEARD = (
    "Turn a face to wake the cube. It talks to one app at a time, "
    "so close any other cube app, on your phone too."
)
AWAITING_PERMISSION = (
    "Waiting for permission to use Bluetooth: choose Allow in the dialog that macOS is showing."
)
_NO_BLUEZ = (
    "BlueZ, the Bluetooth service, is not running: "
    "install the bluez package and run `sudo systemctl start bluetooth`."
)
_NO_BUS = (
    "Bluetooth is out of reach because there is no D-Bus system bus: "
    "start the dbus and bluetooth (BlueZ) services, or in a container share /run/dbus with it."
)
_UNAVAILABLE = {
    Reason.NO_BLUETOOTH: "No Bluetooth adapter was found: plug one in, or enable the built-in one.",
    Reason.NO_BLE_CENTRAL_ROLE: (
        "This Bluetooth adapter lacks Low Energy: use one with Bluetooth 4.0 or later."
    ),
    Reason.POWERED_OFF: "Bluetooth is off: turn it on in the system settings.",
}
_DENIED = (Reason.DENIED_BY_USER, Reason.DENIED_BY_SYSTEM, Reason.DENIED_BY_UNKNOWN)
_DBUS_REASONS = {
    "org.bluez.Error.NotReady": Reason.POWERED_OFF,
    "org.bluez.Error.NotAuthorized": Reason.DENIED_BY_SYSTEM,
    "org.freedesktop.DBus.Error.AccessDenied": Reason.DENIED_BY_SYSTEM,
}
_BLUEZ_ABSENT = (
    "org.freedesktop.DBus.Error.ServiceUnknown",
    "org.freedesktop.DBus.Error.NameHasNoOwner",
    "org.freedesktop.systemd1.",  # Installed, but masked or disabled.
)


class RadioError(SmartcubeError):
    """Bluetooth as a whole cannot be used."""


class LinkError(SmartcubeError):
    """One cube could not be reached. The message is only the detail."""


@contextmanager
def explained(otherwise: type[RadioError | LinkError]) -> Iterator[None]:
    """Put round calls to bleak, which lets each system's own exceptions through."""
    try:
        with only_our_cancellations():
            yield
    except Exception as error:
        if remedy := _remedy(error):
            raise RadioError(remedy) from error
        detail = "no answer" if isinstance(error, TimeoutError) else _detail(error)
        if otherwise is RadioError:
            detail = f"Bluetooth failed ({detail}): turn it off and on again."
        raise otherwise(detail) from error


@contextmanager
def only_our_cancellations() -> Iterator[None]:
    """When Windows calls an operation off, bleak raises as if we had cancelled our own task."""
    try:
        yield
    except asyncio.CancelledError as error:
        task = asyncio.current_task()
        if task is None or task.cancelling():
            raise
        raise ConnectionAbortedError("the system called it off") from error


def asks_permission() -> bool:
    """Whether the system may hold the first scan until the user has answered a dialog."""
    return sys.platform == "darwin"


def permission_notice() -> str | None:
    """To be said before the first scan: macOS ends a process that lacks permission, unannounced."""
    if asks_permission():
        return f"macOS must let smartcube use Bluetooth. If it quits now, {_allow_on_macos()}."
    return None


def unreachable(name: str, detail: str) -> str:
    return (
        f"Could not connect to {name} ({detail}): "
        "close any other app that holds it, charge it, and bring it closer."
    )


def mute(name: str) -> str:
    return (
        f"{name} connects but sends no readable state: close any other cube app and charge it, "
        "and if that does not help, report it with a recording."
    )


def cut_short(name: str, room: int) -> str:
    return (
        f"{name} connects, but its packets are cut short at {room} bytes: "
        "update the Bluetooth driver, or use an adapter that allows a larger MTU."
    )


def stranger(name: str) -> str:
    return f"{name} is not a cube that smartcube knows: choose another."


def unsupported(name: str) -> str | None:
    """Why a device is not worth connecting to, if its name already tells."""
    if is_two_by_two(name):
        return f"{name} is a 2×2×2, which is not supported: smartcube works with 3×3×3 cubes."
    if is_no_cube(name):
        return f"{name} is not a cube: choose another device."
    return None


def mac_needed(name: str, refuted: list[str]) -> str:
    if refuted:
        return f"{name} sent nothing readable with {' or '.join(refuted)} as its MAC address"
    return f"{name} needs its MAC address, which this system hides"


def _allow_on_macos() -> str:
    """The permission is the bundle's own, or else that of whatever started Python."""
    is_bundle = getattr(sys, "frozen", False)
    app = "smartcube" if is_bundle else "the app that you start smartcube from, such as Terminal,"
    return f"allow {app} in System Settings > Privacy & Security > Bluetooth"


def _remedy(error: Exception) -> str | None:
    match error:
        case BleakBluetoothNotAvailableError():
            return _for_reason(error.reason)
        case BleakDBusError() if error.dbus_error.startswith(_BLUEZ_ABSENT):
            return _NO_BLUEZ
        case BleakDBusError() if error.dbus_error in _DBUS_REASONS:
            return _for_reason(_DBUS_REASONS[error.dbus_error])
        case PermissionError():
            return _for_reason(Reason.DENIED_BY_SYSTEM)
        case FileNotFoundError() | ConnectionRefusedError() if sys.platform == "linux":
            return _NO_BUS
    return None


def _for_reason(reason: Reason) -> str | None:
    if reason not in _DENIED:
        return _UNAVAILABLE.get(reason)
    remedy = {
        "darwin": _allow_on_macos(),
        "win32": "let desktop apps use it in Settings > Privacy & security",
    }.get(sys.platform, "add yourself to the bluetooth group, then log in again")
    return f"Permission to use Bluetooth was denied: {remedy}."


def _detail(error: Exception) -> str:
    text = error.args[0] if isinstance(error, BleakBluetoothNotAvailableError) else str(error)
    return text.rstrip(".") or type(error).__name__
