"""What a host wants done over Bluetooth. A link does one at a time, in order unless urgent."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Subscribe:
    characteristic: str
    optional: bool = False
    """Whether the cube is usable without it."""


@dataclass(frozen=True, slots=True)
class Write:
    characteristic: str
    data: bytes
    response: bool = True
    """The kind of write to prefer, where the characteristic offers both."""


@dataclass(frozen=True, slots=True)
class Read:
    """The value comes back to the host just as a notification would."""

    characteristic: str
    is_urgent: bool = False
    """The value is soon overwritten, so this read waits for one other operation at most."""


Operation = Subscribe | Write | Read
