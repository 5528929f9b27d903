"""The algorithms that experts use, as collected by nbwzx/blddb. The file is not ours to ship."""

import zlib
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import msgspec

from smartcube.algs.sheet import Sheet
from smartcube.cube import Cube, Permutation, parse
from smartcube.cube.alg import Move, cancel, motion
from smartcube.cube.frame import HOME
from smartcube.cube.geometry import sticker_named
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind, kind_of

_USUAL_BUFFERS = {sticker_named("UFR"), sticker_named("UF")}


class Choice(msgspec.Struct):
    spellings: list[str]
    users: int


class _Line(msgspec.Struct):
    algorithms: list[Choice]


class Poll(NamedTuple):
    """What the experts use for one 3-cycle."""

    effect: Permutation
    choices: list[Choice]

    @property
    def kind(self) -> PieceKind:
        return kind_of(min(self.effect.support))

    @property
    def is_held_out(self) -> bool:
        """A fixed quarter of the cases, each with its inverse, is kept from the fit."""
        either = min(self.effect.images(54), self.effect.inverse().images(54))
        return zlib.crc32(either) % 4 == 0

    @property
    def has_usual_buffer(self) -> bool:
        """Whether it moves UFR or UF. Three times as many people have a sheet for those."""
        return bool(_USUAL_BUFFERS & self.effect.support)

    def users_of(self, moves: Iterable[Move]) -> int:
        turns = felt(moves)
        return sum(c.users for c in self.choices if felt(parse(c.spellings[0]).moves) == turns)


def read_polls(path: Path) -> list[Poll]:
    lines = msgspec.json.Decoder(_Line).decode_lines(path.read_bytes())
    return [
        Poll(Cube.of(line.algorithms[0].spellings[0]).stickers, line.algorithms) for line in lines
    ]


def agreement(sheet: Sheet, polls: Sequence[Poll]) -> float:
    """The share of these cases in which three or more experts use the sheet's algorithm."""
    picks = {**sheet.algorithms(CORNERS), **sheet.algorithms(EDGES)}
    return sum(poll.users_of(picks[poll.effect].alg.moves) >= 3 for poll in polls) / len(polls)


def felt(moves: Iterable[Move]) -> tuple[Permutation, ...]:
    """What a cube would report. Algorithms that it cannot tell apart count as the same."""
    turns = cancel(HOME.follow(moves)[0])
    return tuple(motion(run) for _, run in groupby(turns, lambda turn: turn.axis))
