"""Commands that use the radio: scan, track and doctor."""

import math
import platform
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from smartcube.cli.arguments import JsonFlag
from smartcube.cli.output import print_json, printable, tell
from smartcube.errors import SmartcubeError

if TYPE_CHECKING:
    from smartcube.bluetooth import Nearby

commands = typer.Typer()

_LIBRARIES = ("smartcube", "bleak", "PySide6-Essentials")


def _duration(seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds < math.inf:
        raise SmartcubeError(f"--seconds must be a number above 0, not {seconds:g}.")
    return seconds


ScanSeconds = Annotated[float, typer.Option(help="How long to listen.", callback=_duration)]


@commands.command()
def scan(seconds: ScanSeconds = 5, as_json: JsonFlag = False) -> None:
    """List the cubes nearby."""
    from smartcube.bluetooth.advice import NOT_HEARD

    cubes = _listen(seconds)
    if as_json:
        print_json([_described(cube) for cube in cubes])
    elif cubes:
        print(f"{'Name':<24}{'Brand':<12}{'Signal':<12}Address")
        for cube in cubes:
            print(printable(f"{cube.name:<23} {cube.brand:<11} {_signal(cube):<11} {cube.address}"))
    if not cubes:
        tell(f"No cube was found. {NOT_HEARD}")


@commands.command()
def track(
    address: Annotated[
        str | None, typer.Option(help="The cube to follow, as `scan` lists it.")
    ] = None,
    mac: Annotated[
        str | None, typer.Option(help="The cube's MAC address, if it cannot be found.")
    ] = None,
    seconds: Annotated[
        float | None, typer.Option(help="Stop after this long.", callback=_duration)
    ] = None,
    record: Annotated[
        Path | None, typer.Option(help="Save a recording. It holds the cube's address.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Follow the first cube found, in the terminal, reconnecting as needed."""
    from smartcube.bluetooth import BluetoothSource
    from smartcube.cli.follow import follow

    follow(BluetoothSource(address, mac), seconds, record, as_json)


@commands.command()
def doctor(ctx: typer.Context, seconds: ScanSeconds = 3, as_json: JsonFlag = False) -> None:
    """Check Bluetooth and the window, and say what to do about any problem."""
    from importlib.metadata import version

    from smartcube.bluetooth.advice import NOT_HEARD
    from smartcube.storage.files import data_folder

    system = {"system": platform.platform(), "python": platform.python_version()}
    system |= {name: version(name) for name in _LIBRARIES} | {"data": str(data_folder())}
    problems = {"window": ctx.obj.problem(), "bluetooth": None}
    cubes: list[Nearby] = []
    try:
        cubes = _listen(seconds)
    except SmartcubeError as error:
        problems["bluetooth"] = str(error)
    if as_json:
        print_json({**system, "problems": problems, "cubes": [_described(cube) for cube in cubes]})
    else:
        findings = system | {part: problem or "ok" for part, problem in problems.items()}
        if not problems["bluetooth"]:
            findings["cubes"] = ", ".join(cube.name for cube in cubes) or f"None heard. {NOT_HEARD}"
        for part, finding in findings.items():
            print(printable(f"{part:<20}{finding}"))
    raise typer.Exit(int(any(problems.values())))


def _described(cube: "Nearby") -> dict[str, object]:
    return {"name": cube.name, "address": cube.address, "rssi": cube.rssi, "brand": cube.brand}


def _signal(cube: "Nearby") -> str:
    if cube.is_signal_unknown:
        return "unknown"
    return "connected" if cube.rssi is None else f"{cube.rssi} dBm"


def _listen(seconds: float) -> "list[Nearby]":
    import asyncio

    from protocols.discovery import is_two_by_two
    from smartcube import bluetooth
    from smartcube.bluetooth.advice import permission_notice, unsupported

    if notice := permission_notice():
        tell(notice)
    devices = asyncio.run(bluetooth.scan_all(seconds))
    for device in devices:
        if is_two_by_two(device.name):
            tell(printable(f"{unsupported(device.name)}"))
    return [device for device in devices if device.brand]
