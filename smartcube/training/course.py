"""The course: its lessons, which `course.toml` holds, and where a learner has got to."""

from collections.abc import Collection, Iterator, Mapping
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from smartcube.errors import SmartcubeError
from smartcube.solver.scramble import Scrambled

REVIEW_LENGTH = 3
REVIEW_AFTER_SECONDS = 20 * 3600
"""A little under a day, so that yesterday evening's skills are due this evening."""

TaskKey = tuple[str, int]
"""A lesson's name, and which of its tasks. Progress is stored under this."""


class Hiding(StrEnum):
    """When the screen hides the position."""

    NEVER = "never"
    ONCE_BEGUN = "once-begun"
    ALWAYS = "always"


class Skill(StrEnum):
    """What an exercise asks for."""

    HOME = "home"
    """Click where sticker 1 belongs."""
    THIRD = "third"
    """Click where sticker 2 belongs."""
    ORDER = "order"
    """Say which part goes first."""
    PART = "part"
    """Make only the first part, which may be the setup."""
    COMMUTATOR = "commutator"
    STEP = "step"
    """Make any one step that helps."""
    SOLVE = "solve"


class Help(StrEnum):
    """How much an exercise shows without being asked, from most to least."""

    LED = "led"
    NUMBERED = "numbered"
    COLOURED = "coloured"


class _Card(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    text: str = ""


class Show(_Card, frozen=True, tag="show"):
    """Something to read and to see. With no `example`, it goes on with the one before."""

    example: str | None = None
    """Notation. The cube begins so that this solves it."""
    is_from_solved: bool = False
    """Or else the cube begins solved."""
    stickers: str = ""
    """Those that the example follows, by where they begin. Any other piece is grey."""
    plays: int = 0
    """How many more of the example's moves are played."""
    numbers: int = 3
    """How many of the stickers are numbered."""
    pieces: int = 3
    """How many of their pieces have their colours."""
    arrows: str = ""
    """From number to number, such as `12 23`."""
    ringed: str = ""
    layer: str = ""
    """The one to tint."""
    letters: Literal["", "faces", "corners"] = ""
    has_mirrors: bool = False
    has_overlap: bool = False
    """Whether to picture what each part moves, and where they overlap."""


class Task(_Card, frozen=True):
    """A task and a seed give an exercise."""

    formerly: tuple[str, ...] = ()
    """The tasks of an earlier course that taught this, such as `order 1`. Their passes count."""
    is_reviewed: bool = False
    hiding: Hiding = Hiding.NEVER


class SetMoves(Task, frozen=True, tag="moves"):
    """Moves to make. The text may show them as {moves}, or what they undo as {undone}."""

    shape: str = "{0}"
    """Notation with a gap for each move, such as `[{0}, {1}]`."""
    choices: tuple[str, ...] = ()
    """For each gap, the moves that may fill it."""


class ThreeCycle(Task, frozen=True, tag="cycle"):
    """Three pieces whose commutator has so many setup moves, and turns only these layers."""

    skill: Skill = Skill.COMMUTATOR
    help: Help = Help.LED
    pieces: Literal["corner", "edge"] = "corner"
    interchange: str = "U"
    layers: str = "URDFL"
    setups: int = 0
    first: Literal["insertion", "interchange", "either"] = "either"
    is_sideways: bool = False
    """The interchange's two stickers are on the sides of its layer, and not on its face."""
    seen: str = "URF"
    """The faces that the three stickers may be on."""
    second: str = ""
    """The places that sticker 2 may be at."""


class TurnInPlace(Task, frozen=True, tag="turn"):
    """Two pieces to twist or flip. If it is led, the first is where the recipe wants it."""

    pieces: Literal["corner", "edge"] = "corner"
    is_led: bool = False


class Swap(Task, frozen=True, tag="swap"):
    """Two corners swapped, and two edges, all on top."""


class RandomPosition(Task, frozen=True, tag="scramble"):
    scrambled: Scrambled = Scrambled.WHOLE
    skill: Skill = Skill.SOLVE


class FromMemo(Task, frozen=True, tag="letters"):
    """So many easy cycles from the buffer. The text may show their letters as {memo}."""

    pieces: Literal["corner", "edge"] = "corner"
    pairs: int = 1


Card = Show | SetMoves | ThreeCycle | TurnInPlace | Swap | RandomPosition | FromMemo


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    """What progress is stored under. It never changes."""
    title: str
    cards: tuple[Card, ...]
    cover: int = 0
    """The card whose picture stands for the lesson."""
    has_slices: bool = False

    @property
    def tasks(self) -> list[int]:
        """Which of its cards they are."""
        return [at for at, card in enumerate(self.cards) if isinstance(card, Task)]

    def keys_of(self, card: int) -> list[TaskKey]:
        """A task's own, and then those that it formerly had."""
        task = self.cards[card]
        former = map(str.split, task.formerly if isinstance(task, Task) else ())
        return [(self.name, self.tasks.index(card)), *((name, int(at)) for name, at in former)]

    def unpassed(self, passed: Collection[TaskKey]) -> list[int]:
        """Its tasks that are left. With none, the lesson is done."""
        return [at for at in self.tasks if not any(key in passed for key in self.keys_of(at))]


class Bookmark(NamedTuple):
    lesson: str
    card: int = 0


class _Course(Struct):
    lessons: tuple[Lesson, ...]
    letters: Lesson
    """It is for blindfold solvers, and so is Train's."""


@cache
def _course() -> _Course:
    return msgspec.toml.decode(Path(__file__).with_name("course.toml").read_bytes(), type=_Course)


def lessons() -> tuple[Lesson, ...]:
    return _course().lessons


@cache
def lesson_named(name: str) -> Lesson:
    """The name of an earlier course's lesson gives the last that has taken over from it."""
    for lesson in (_course().letters, *reversed(lessons())):
        if any(known == name for at in lesson.tasks for known, _ in lesson.keys_of(at)):
            return lesson
    raise SmartcubeError(f"The course has no lesson called {name[:40]!r}.")


def card_at(bookmark: Bookmark) -> Card:
    cards = lesson_named(bookmark.lesson).cards
    if bookmark.card not in range(len(cards)):
        raise SmartcubeError(f"That lesson has no card {bookmark.card}.")
    return cards[bookmark.card]


def bookmarks(*some: Lesson) -> Iterator[Bookmark]:
    return (Bookmark(lesson.name, at) for lesson in some for at in range(len(lesson.cards)))


def way_on(passed: Collection[TaskKey], left_at: Bookmark | None = None) -> Bookmark | None:
    """Where the learner was, or else the cards that lead to the first task that is left."""
    if left_at and left_at in bookmarks(*lessons()):
        return left_at
    for lesson in lessons():
        if left := lesson.unpassed(passed):
            last_passed = max((at for at in lesson.tasks if at < left[0]), default=-1)
            return Bookmark(lesson.name, last_passed + 1)
    return None


def review(passed: Mapping[TaskKey, float]) -> dict[Bookmark, float]:
    """The few skills that were last passed longest ago, with when that was."""
    dates = {}
    for bookmark in bookmarks(*lessons()):
        task = card_at(bookmark)
        if isinstance(task, Task) and task.is_reviewed:
            keys = lesson_named(bookmark.lesson).keys_of(bookmark.card)
            if known := [passed[key] for key in keys if key in passed]:
                dates[bookmark] = max(known)
    return {each: dates[each] for each in sorted(dates, key=dates.__getitem__)[:REVIEW_LENGTH]}
