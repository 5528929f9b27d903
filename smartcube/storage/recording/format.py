"""The present format. `tests/storage/recording/format.txt` pins every name and value in it."""

from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec

from smartcube.activities.base import Began, Message
from smartcube.activities.registry import ACTIVITIES, every
from smartcube.errors import SmartcubeError
from smartcube.session.link import Packet
from smartcube.session.timeline import Milliseconds, Stamped

FORMAT = "smartcube-recording"
VERSION = 3
"""Version 2 is the same, but for the `pairs` style, and a lesson's cards and questions."""
UNREADABLE = (msgspec.DecodeError, ValueError, RecursionError, SmartcubeError)
"""What reading a damaged line may raise."""


_STANDARD_UUID = "0000{}-0000-1000-8000-00805f9b34fb"


class Header(msgspec.Struct):
    format: str
    version: int
    started: str = ""
    app: str = ""
    """The version of smartcube that wrote it."""


class _Planned(Message, frozen=True, tag="planned"):
    """37f89e1 recorded the answers to requests. A replay needs only their times."""


class _Prepared(Message, frozen=True, tag="prepared"):
    pass


def stored_kinds() -> list[type[Message]]:
    """Every message that has a tag, but for packets."""
    return [kind for kind in every(Message) if kind.__struct_config__.tag and kind is not Packet]


@cache
def _decoder() -> msgspec.json.Decoder[Any]:
    """Nearly every line is a packet, which is only its characteristic and its data."""
    message = reduce(or_, stored_kinds(), str)
    fields: list[Any] = [("ms", Milliseconds), ("message", message), ("data", bytes, b"")]
    return msgspec.json.Decoder(msgspec.defstruct("Line", fields, array_like=True))


def write_line(ms: float, message: Message) -> bytes:
    if not isinstance(message, Packet):
        return msgspec.json.encode((ms, message))
    name = message.characteristic
    short = name[4:8] if name == _STANDARD_UUID.format(name[4:8]) else name
    return msgspec.json.encode((ms, short, message.data))


def read_line(text: bytes) -> Stamped:
    line = _decoder().decode(text)
    if isinstance(line.message, str):
        name = line.message
        uuid = _STANDARD_UUID.format(name) if len(name) == 4 else name
        return line.ms, Packet(uuid, line.data)
    if isinstance(line.message, Began) and line.message.activity not in ACTIVITIES:
        raise ValueError(f"There is no activity {line.message.activity!r}")
    line.message.check()
    return line.ms, line.message
