"""Reads what commands are given: a text file, a list of cubes, a way to hold them, letters."""

import re
import sys
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from smartcube.algs.letters import SCHEMES
from smartcube.algs.one_target import BlindMethod
from smartcube.cube import Cube
from smartcube.cube.facelets import join_states
from smartcube.cube.frame import FRAMES, Frame
from smartcube.cube.geometry import COLOURS
from smartcube.errors import SmartcubeError

MAX_BATCH_CHARACTERS = 10_000_000
_NUMBERING = re.compile(r"^\s*[0-9]+(?:[.):]|\s)")
_FRAMES: dict[tuple[str, ...], Frame] = {
    (COLOURS[frame.up], COLOURS[frame.front]): frame for frame in FRAMES
}
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same run.")]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]
EdgeMethod = Annotated[
    BlindMethod, typer.Option(case_sensitive=False, help="For a blindfold solve.")
]
CornerMethod = Annotated[
    BlindMethod,
    typer.Option(case_sensitive=False, metavar="[3style|old-pochmann]", help="The same."),
]
ParitySwap = Annotated[
    str, typer.Option(metavar="EDGES", help="The two that you leave swapped, such as 'UF UR'.")
]
Floating = Annotated[
    str, typer.Option(metavar="STICKERS", help="Your further buffers of this kind, in order.")
]


def read_text(path: Path, limit: int, *, dash_is_stdin: bool = False) -> str:
    """At most one character past the limit, which is enough for the caller to refuse it."""
    is_stdin = dash_is_stdin and str(path) == "-"
    if is_stdin and sys.stdin is None:
        raise SmartcubeError("Cannot read standard input: it is closed.")
    try:
        source = sys.stdin.buffer if is_stdin else path.open("rb")
        with TextIOWrapper(source, encoding="utf-8-sig") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise SmartcubeError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise SmartcubeError(f"Cannot read {path}: save it as UTF-8 text.") from error


def read_batch(text: str) -> list[Cube]:
    """A scramble or a state from each line, which may be numbered, blank or a comment."""
    if len(text) > MAX_BATCH_CHARACTERS:
        raise SmartcubeError(f"A batch can have at most {MAX_BATCH_CHARACTERS:,} characters.")
    cubes = []
    for number, line in enumerate(join_states(text.split("\n")), start=1):
        # The numbering becomes spaces, so that positions in messages stay true.
        wanted = _NUMBERING.sub(lambda found: " " * len(found[0]), line)
        if wanted.strip() and not wanted.lstrip().startswith(("#", "//")):
            try:
                cubes.append(Cube.read(wanted))
            except SmartcubeError as error:
                raise SmartcubeError(f"Line {number}: {error}") from error
    if not cubes:
        raise SmartcubeError("The batch has no scramble or state in it.")
    return cubes


def read_schemes(letters: str, edge_letters: str = "") -> tuple[str, str]:
    """`letters` and `edge_letters` for Options. Either may be the name of a well-known scheme."""
    corners, edges = SCHEMES.get(letters.strip().title(), (letters, letters))
    if edge_letters:
        edges = SCHEMES.get(edge_letters.strip().title(), ("", edge_letters))[1]
    return corners, "" if edges == corners else edges


def read_frame(text: str) -> Frame:
    """The colours on top and in front, such as `yellow green`."""
    colours = tuple(re.findall(r"\w+", text.lower()))
    if colours not in _FRAMES:
        raise SmartcubeError(
            f"A cube cannot be held {text[:40]!r}: give the colour on top and then a neighbouring "
            f"colour in front, such as 'yellow green'."
        )
    return _FRAMES[colours]
