"""The lines of version 1, which left out any field that was at its default."""

from typing import Any

import msgspec

from smartcube.activities.base import AskForHint, Message, SessionSettings, WrittenPlan
from smartcube.activities.following import Follow
from smartcube.activities.round import NewScramble, SolveFromHere
from smartcube.cube import Cube, parse
from smartcube.session.link import Linked, Packet, Unlinked
from smartcube.session.messages import DropCorrection, Match, Recalled, ResetFirmware, Tick
from smartcube.session.timeline import Milliseconds, Stamped


class Answer(Message, frozen=True):
    """A plan, known only by its purpose."""

    purpose: str
    plan: WrittenPlan


_OPTIONS = {
    "style": "guided",
    "slices": True,
    "frame": {"up": "U", "front": "F"},
    "corner_buffer": "UFR",
    "edge_buffer": "UF",
    "letters": "ABCDEFGHIJKLMNOPQRSTUVWX",
}
_KINDS: dict[str, tuple[type[Message], dict[str, object]]] = {
    "Linked": (Linked, {}),
    "Unlinked": (Unlinked, {}),
    "Packet": (Packet, {}),
    "Tick": (Tick, {}),
    "Recalled": (Recalled, {}),
    "Match": (Match, {}),
    "DropCorrection": (DropCorrection, {}),
    "ResetFirmware": (ResetFirmware, {}),
    "Settings": (
        SessionSettings,
        {"options": _OPTIONS, "guidance": "on", "scrambles": True, "inspection": False},
    ),
    "NewScramble": (NewScramble, {"text": ""}),
    "SolveFromHere": (SolveFromHere, {}),
    "Hint": (AskForHint, {}),
    "Follow": (Follow, {}),
}
_DECODER = msgspec.json.Decoder(tuple[Milliseconds, dict[str, Any]])


def read_line(text: bytes) -> Stamped:
    ms, fields = _DECODER.decode(text)
    name = str(fields.pop("type", ""))
    if name == "Planned":
        return ms, _answer(fields)
    if name not in _KINDS:
        raise ValueError(f"There is no input {name!r}")
    kind, defaults = _KINDS[name]
    message = msgspec.convert(defaults | fields, kind)
    if isinstance(message, NewScramble) and not Cube.is_state(message.text):
        parse(message.text)
    message.check()
    return ms, message


def _answer(fields: dict[str, Any]) -> Answer:
    rows = msgspec.convert(fields.get("steps"), list[tuple[str, str, str]])
    steps = [{"kind": kind, "notation": alg, "label": label} for kind, alg, label in rows]
    plan = msgspec.convert(fields | {"steps": steps}, WrittenPlan)
    plan.read()
    return Answer(str(fields.get("purpose")), plan)
