"""Reads `smartcube-fixture` captures, as made by smartcube-web-bluetooth, from their packets."""

from pathlib import Path

import msgspec

from protocols.discovery import parse_mac
from protocols.registry import PROTOCOLS
from smartcube.activities.base import Decision, Guidance, SessionSettings
from smartcube.errors import SmartcubeError
from smartcube.session.link import Device, Linked, Packet
from smartcube.session.messages import Tick
from smartcube.session.session import Session
from smartcube.session.timeline import Milliseconds, Stamped
from smartcube.storage.recording.format import UNREADABLE

FORMAT = "smartcube-fixture"
MAX_BYTES = 50_000_000
TICK_MS = 100
SETTLE_MS = 1500
"""A capture holds no deadlines, so each silence is filled with ticks for this long."""


class _Device(msgspec.Struct):
    name: str | None = None
    mac: str | None = None


class _Protocol(msgspec.Struct):
    id: str


class _Traffic(msgspec.Struct):
    t: Milliseconds
    op: str
    characteristic: str | None = None
    data: str | None = None


class _Format(msgspec.Struct):
    format: str


class _Capture(msgspec.Struct):
    device: _Device
    protocol: _Protocol
    traffic: list[_Traffic]


def read_inputs(data: bytes, path: Path) -> list[Stamped]:
    """A capture holds no decisions, so these are today's."""
    session, messages = Session(), []
    for ms, message in _inputs(data, path):
        effects = session.handle(message, ms)
        messages += [(ms, message), *((ms, e) for e in effects if isinstance(e, Decision))]
    return messages


def _inputs(data: bytes, path: Path) -> list[Stamped]:
    if len(data) > MAX_BYTES and FORMAT.encode() in data:
        raise SmartcubeError(f"A capture has at most {MAX_BYTES // 1_000_000} MB, and {path} more.")
    if not _is_capture(data):
        raise SmartcubeError(f"{path} is neither a smartcube recording nor a capture.")
    try:
        capture = msgspec.json.decode(data, type=_Capture)
        packets = [
            (item.t, Packet((item.characteristic or "").lower(), bytes.fromhex(item.data or "")))
            for item in capture.traffic
            if item.op in ("notify", "read")
        ]
    except (msgspec.DecodeError, ValueError) as error:
        raise SmartcubeError(f"The capture {path} is damaged: {error}.") from error
    inputs: list[Stamped] = [
        (0, SessionSettings(guidance=Guidance.OFF, scrambles=False)),
        (0, Linked(_device(capture, path))),
    ]
    for t, packet in packets:
        ms = max(t - capture.traffic[0].t, inputs[-1][0])
        inputs += _ticks(inputs[-1][0], ms)
        inputs.append((ms, packet))
    return inputs + _ticks(inputs[-1][0], float("inf"))


def _is_capture(data: bytes) -> bool:
    try:
        return msgspec.json.decode(data, type=_Format).format == FORMAT
    except UNREADABLE:
        return False


def _device(capture: _Capture, path: Path) -> Device:
    protocol, mac = PROTOCOLS.get(capture.protocol.id), parse_mac(capture.device.mac or "")
    if protocol is None:
        raise SmartcubeError(
            f"{path} is a capture of an unknown protocol, {capture.protocol.id!r}."
        )
    if protocol.needs_mac and not mac:
        raise SmartcubeError(f"The capture {path} lacks the cube's MAC, which its packets need.")
    return Device((capture.device.name or protocol.title).strip(), protocol.id, mac=mac or "")


def _ticks(after: float, before: float) -> list[Stamped]:
    times = (after + offset for offset in range(TICK_MS, SETTLE_MS + 1, TICK_MS))
    return [(ms, Tick()) for ms in times if ms < before]
