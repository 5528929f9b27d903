"""The course: its lessons, which `course.toml` holds, and where a learner has got to."""

from collections.abc import Collection
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from smartcube.algs.case import Case
from smartcube.cube import Cube, parse
from smartcube.errors import SmartcubeError
from smartcube.solver.learn import learn
from smartcube.solver.plan import Kind, Options, Plan, Step
from smartcube.solver.scramble import Scrambled

TaskKey = tuple[str, int]
"""A lesson's name, and which of its tasks."""


class Hiding(StrEnum):
    """When the screen hides the position."""

    NEVER = "never"
    ONCE_BEGUN = "once-begun"
    ALWAYS = "always"


class _Task(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    prompt: str
    hiding: Hiding = Hiding.NEVER


class SetMoves(_Task, frozen=True, tag="moves"):
    """Moves to make. The prompt may show them as {moves}, or what they undo as {undone}."""

    shape: str
    """Notation with a gap for each move, such as `[{0}, {1}]`."""
    choices: tuple[str, ...]
    """For each gap, the moves that may fill it."""


class ThreeCycle(_Task, frozen=True, tag="cycle"):
    """Three pieces, whose commutator has so many setup moves and turns only these layers."""

    pieces: Literal["corner", "edge"]
    interchange: str
    layers: str
    setups: int = 0
    first: Literal["insertion", "interchange", "either"] = "either"


class TurnInPlace(_Task, frozen=True, tag="turn"):
    """Two pieces to twist or flip: both on top with one at the front, or anywhere."""

    pieces: Literal["corner", "edge"]
    on_top: bool = False


class Swap(_Task, frozen=True, tag="swap"):
    """Two corners swapped, and two edges, all on top."""


class RandomPosition(_Task, frozen=True, tag="scramble"):
    scrambled: Scrambled


class LetterPairs(_Task, frozen=True, tag="letters"):
    """So many easy cycles from the buffer. The prompt may show their letters as {memo}."""

    pieces: Literal["corner", "edge"]
    pairs: int = 1


Task = SetMoves | ThreeCycle | TurnInPlace | Swap | RandomPosition | LetterPairs


class Watch(Struct, frozen=True, forbid_unknown_fields=True):
    caption: str
    position: str = ""
    """The moves that lead to it from a solved cube."""
    moves: str = ""
    """Without any, the taught method solves the position."""

    @property
    def plan(self) -> Plan:
        cube = Cube.of(self.position)
        if not self.moves:
            return Plan(cube, learn(cube, Options()))
        alg = parse(self.moves)
        case = Case.done_by(Cube.of(alg).stickers)
        return Plan(cube, (Step(Kind(case.kind) if case else Kind.TURNS, alg),))


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    """What progress is stored under. It never changes."""
    title: str
    paragraphs: tuple[str, ...]
    watch: Watch
    tasks: tuple[Task, ...]

    @property
    def text(self) -> str:
        return "\n\n".join(self.paragraphs)

    def next_task(self, passed: Collection[TaskKey]) -> int | None:
        """The first that was not passed. With none, the lesson is done."""
        return next((at for at in range(len(self.tasks)) if (self.name, at) not in passed), None)


class _Course(Struct):
    lessons: tuple[Lesson, ...]


@cache
def lessons() -> tuple[Lesson, ...]:
    text = Path(__file__).with_name("course.toml").read_bytes()
    return msgspec.toml.decode(text, type=_Course).lessons


def lesson_named(name: str) -> Lesson:
    for lesson in lessons():
        if lesson.name == name:
            return lesson
    raise SmartcubeError(f"The course has no lesson called {name[:40]!r}.")


def next_lesson(passed: Collection[TaskKey]) -> Lesson | None:
    """The first that is not done."""
    return next((lesson for lesson in lessons() if lesson.next_task(passed) is not None), None)
