"""A finished solve, and the rules by which it gets a penalty or does not count."""

from enum import StrEnum

from msgspec import Struct

from smartcube.cube import Cube, Frame, parse
from smartcube.cube.alg import FACE_TURNS, stm

PLUS_TWO_MS = 2000
INSPECTION_MS = 15_000
INSPECTION_DNF_MS = 17_000
INSPECTION_WARNINGS_MS = (8000, 12_000)
_ONE_SHORT = frozenset(Cube(turn.permutation) for turn in FACE_TURNS)
FULL_MOVES = 15
MOST_IN_ORDER = 22
"""Of 48. No state among 30,000 random ones has more, by either measure; a last layer has 24."""
# On each face, the four corner stickers, each with the edge sticker on either side of it.
_NEIGHBOURS = [
    (face + corner, face + edge)
    for face in range(0, 54, 9)
    for corner, edges in {0: (1, 3), 2: (1, 5), 6: (3, 7), 8: (5, 7)}.items()
    for edge in edges
]


class Penalty(StrEnum):
    NONE = "none"
    PLUS_TWO = "+2"
    DNF = "DNF"

    def applied_to(self, ms: int) -> int | None:
        if self is Penalty.NONE:
            return ms
        return ms + PLUS_TWO_MS if self is Penalty.PLUS_TWO else None


class Event(StrEnum):
    TWO_HANDED = "two-handed"
    ONE_HANDED = "one-handed"
    BLINDFOLD = "blindfold"


class Cause(StrEnum):
    """What made a blindfold attempt fail. The turns cannot tell, so the person says."""

    MEMO = "memo"
    TRACING = "tracing"
    HANDS = "hands"


class Reason(StrEnum):
    """Why a solve is practice, and stays out of bests and averages."""

    GUIDED = "guided"
    SHORT_SCRAMBLE = "short-scramble"
    HAND_SCRAMBLE = "hand-scramble"
    UNSEEN = "unseen"
    UNSURE = "unsure"
    INTERRUPTED = "interrupted"
    CHOSEN = "chosen"

    @property
    def explanation(self) -> str:
        return _EXPLANATIONS[self]


_EXPLANATIONS = {
    Reason.GUIDED: "the guide was showing",
    Reason.SHORT_SCRAMBLE: "it did not begin from a full scramble",
    Reason.HAND_SCRAMBLE: "it was scrambled by hand, so its start is a guess",
    Reason.UNSEEN: "its start or its end was not seen",
    Reason.UNSURE: "its time may be more than half a second off",
    Reason.INTERRUPTED: "the computer slept, or a lost link or a correction hid some of it",
    Reason.CHOSEN: "you marked it as practice",
}


class TimedTurn(Struct, frozen=True, gc=False):
    move: str
    """A quarter turn of a face that is named by its centre, as a smart cube reports it."""
    ms: int
    """From the start of the solve."""
    source: str = "reported"
    """How the turn is known: reported, recovered or inferred."""


class StepTime(Struct, frozen=True):
    label: str
    thinking_ms: int
    turning_ms: int
    end: int = 0
    """How many of the solve's turns have been made when the step ends."""
    letters: str = ""
    """The step's letter pair, in a blindfold style."""


class Solve(Struct, frozen=True):
    ms: int
    """The time on the clock, without any penalty."""
    scramble: str = ""
    date: float | None = None
    """Unix seconds."""
    penalty: Penalty = Penalty.NONE
    turns: tuple[TimedTurn, ...] = ()
    steps: tuple[StepTime, ...] = ()
    state: str = ""
    """The facelets that the solve began from."""
    estimated: bool = False
    """The first or last turn was not seen as it happened, so `ms` is approximate."""
    has_gap: bool = False
    """Some turns are unknown, so `turns` may not solve the scramble."""
    guided: bool = False
    demo: bool = False
    comment: str = ""
    session: str = ""
    recording: str = ""
    """The path of the recording that holds this solve."""
    recording_ms: int = 0
    """Where in that recording the solve starts."""
    event: Event = Event.TWO_HANDED
    counts: bool = True
    """Whether it goes into bests and averages. The person has the last word on that."""
    reason: Reason | None = None
    """Why it does not count, or did not until the person said that it does."""
    grip: Frame | None = None
    """How the cube was held as the solve began, where that is known."""
    cube: str = ""
    """The name of the cube that it was made on."""
    memo_ms: int | None = None
    """The part of `ms` before the first turn of a blindfold attempt."""
    session_id: int | None = None
    """The session that it belongs to, whatever that is called now."""
    written_turns: tuple[TimedTurn, ...] = ()
    """An imported solve's moves as its file had them, such as rotations, if `turns` differ."""
    cause: Cause | None = None
    """The person's own judgement of a failed blindfold attempt."""

    @property
    def result(self) -> int | None:
        """The milliseconds that count, or None for a DNF."""
        return self.penalty.applied_to(self.ms)

    @property
    def is_blindfold_dnf(self) -> bool:
        return self.event is Event.BLINDFOLD and self.penalty is Penalty.DNF


def inspection_penalty(inspected_ms: float) -> Penalty:
    if inspected_ms >= INSPECTION_DNF_MS:
        return Penalty.DNF
    return Penalty.PLUS_TWO if inspected_ms >= INSPECTION_MS else Penalty.NONE


def penalised(ms: int, added_ms: int) -> tuple[int, Penalty]:
    """A solve has at most one +2, so any further penalty goes into its time."""
    if added_ms < PLUS_TWO_MS:
        return ms + added_ms, Penalty.NONE
    return ms + added_ms - PLUS_TWO_MS, Penalty.PLUS_TWO


def is_one_short(cube: Cube) -> bool:
    """A cube left like this is solved, with two seconds added."""
    return cube in _ONE_SHORT


def is_mixed(cube: Cube) -> bool:
    """Whether it looks random: few stickers are at home, and few are beside their own colour."""
    colours = cube.facelets
    at_home = 48 - len(cube.stickers.support)
    matched = sum(colours[corner] == colours[edge] for corner, edge in _NEIGHBOURS)
    return max(at_home, matched) <= MOST_IN_ORDER


def is_full_scramble(cube: Cube, scramble: str = "") -> bool:
    """`scramble` is what led to the cube, if that is known."""
    return is_mixed(cube) and (not scramble or stm(parse(scramble).moves) >= FULL_MOVES)
