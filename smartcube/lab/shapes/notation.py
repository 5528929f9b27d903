"""Reads shapes and positions as people type them."""

import re

from smartcube.cube.permutation import MAX_POINTS, Permutation
from smartcube.errors import SmartcubeError
from smartcube.lab.shapes.shape import Shape

MAX_CHARACTERS = 100_000
_COMMENT = re.compile(r"(#|//).*")
_LABEL = re.compile(r"(?<!\w)\w+\s*[=:]")
_WORD = re.compile(r"[^\s,;\"'([{]+")


def read_shape(text: str) -> Shape:
    """One polygon to a line or a bracket, such as `1 4 6 3` or `M1 = (1, 4, 6, 3)`."""
    if len(text) > MAX_CHARACTERS:
        raise SmartcubeError(f"A shape cannot be more than {MAX_CHARACTERS:,} characters long.")
    polygons = (
        read_numbers(part, f"Line {number} of the shape")
        for number, line in enumerate(text.splitlines(), 1)
        for part in re.split(r"[])}]", _LABEL.sub(" ", _COMMENT.sub("", line)))
    )
    return Shape(tuple(filter(None, polygons)))


def read_chain(text: str) -> Shape:
    """The sizes of a row of polygons, such as `4 3 5` or `4-3-5`."""
    return Shape.chain(read_numbers(re.sub(r"(?<=\d)-", " ", text), "The chain"))


def read_position(shape: Shape, text: str) -> Permutation:
    """The piece that lies on each edge, from the lowest edge up."""
    pieces = read_numbers(text, "The position")
    if tuple(sorted(pieces)) != shape.edges:
        raise SmartcubeError(
            f"The position must name each of the shape's {len(shape.edges)} edges exactly once."
        )
    places = dict(zip(pieces, shape.edges, strict=True))
    return Permutation(places.get(point, point) for point in range(MAX_POINTS))


def read_numbers(text: str, where: str) -> tuple[int, ...]:
    words = _WORD.findall(text)
    for word in words:
        if not word.isdecimal() or len(word) > 3:
            raise SmartcubeError(
                f"{where} has {word[:20]!r} where a number from 0 to {MAX_POINTS - 1} should be."
            )
    return tuple(map(int, words))
