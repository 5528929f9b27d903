"""The life of a connection, as a table."""

from enum import Enum, auto


class State(Enum):
    SEARCHING = auto()
    CONNECTING = auto()
    VERIFYING = auto()
    CONNECTED = auto()
    ASKING = auto()
    """No candidate MAC is left, so only the user can help."""
    BACKING_OFF = auto()
    FAILED = auto()


class Trigger(Enum):
    FOUND = auto()
    OPENED = auto()
    VERIFIED = auto()
    LOST = auto()
    WRONG_MAC = auto()
    NO_MAC = auto()
    STRANGER = auto()
    """The device had a cube's name, or was chosen, but is no cube that we can follow."""
    GAVE_UP = auto()
    WAITED = auto()
    REDIRECTED = auto()
    """The user chose a cube, typed a MAC, or disconnected."""


_ALWAYS = {Trigger.REDIRECTED: State.SEARCHING, Trigger.GAVE_UP: State.FAILED}

TRANSITIONS: dict[State, dict[Trigger, State]] = {
    State.SEARCHING: {**_ALWAYS, Trigger.FOUND: State.CONNECTING},
    State.CONNECTING: {
        **_ALWAYS,
        Trigger.OPENED: State.VERIFYING,
        Trigger.LOST: State.BACKING_OFF,
        Trigger.NO_MAC: State.ASKING,
        Trigger.STRANGER: State.SEARCHING,
    },
    State.VERIFYING: {
        **_ALWAYS,
        Trigger.VERIFIED: State.CONNECTED,
        Trigger.LOST: State.BACKING_OFF,
        Trigger.WRONG_MAC: State.SEARCHING,
        Trigger.STRANGER: State.SEARCHING,
    },
    State.CONNECTED: {**_ALWAYS, Trigger.LOST: State.BACKING_OFF},
    State.ASKING: _ALWAYS,
    State.BACKING_OFF: {**_ALWAYS, Trigger.WAITED: State.SEARCHING},
    State.FAILED: {**_ALWAYS, Trigger.WAITED: State.SEARCHING},
}

LINKED = frozenset({State.VERIFYING, State.CONNECTED})
"""In every other state, nothing is held open."""
