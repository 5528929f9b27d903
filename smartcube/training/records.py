"""What the coach prepares, as plain values that a recording keeps and need never make again.

Every session imports this, so it imports nothing that makes them.
"""

from enum import StrEnum

from msgspec import Struct, field

from smartcube.algs.case import Showing


class Hiding(StrEnum):
    """When the screen hides the position."""

    NEVER = "never"
    ONCE_BEGUN = "once-begun"
    ALWAYS = "always"


class Exercise(Struct, frozen=True, tag="exercise"):
    lesson: str
    task: int
    prompt: str
    position: str
    """The facelets, for a cube that is held white up, green front."""
    moves: str = ""
    """The moves to make, where they are set."""
    buffer: str = ""
    """The sticker that hints begin from, in an exercise on letters."""
    hiding: Hiding = field(default=Hiding.NEVER, name="veil")


class Drill(Struct, frozen=True, tag="drill"):
    case: str
    label: str
    """The case's letters, or a name such as `OLL 27`."""
    position: str
    """The facelets, with each face named by the side that the person sees it on."""
    algorithm: str
    """For whoever asks. A last layer's may need a turn of the top before and after."""
    grip: tuple[str, str]
    """The centres on top and in front of the cube in the person's hands."""
    colours: tuple[str, str]
    """Those of the cube in the picture."""
    showing: Showing = Showing.BOTH


class Debrief(Struct, frozen=True, tag="debrief"):
    """What went wrong in a blindfold attempt."""

    mistake: str
    """The first, in a sentence or two."""
    memo: str
    """As it should have been."""
    made: str = ""
    """The letters of the algorithms that were made."""
    case: str = ""
    """The one to drill, if there is one."""
    letters: str = ""


Material = Exercise | Drill | Debrief
