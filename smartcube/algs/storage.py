"""The files of the built-in sheets. Each holds one of each pair of inverse cases."""

from pathlib import Path
from typing import Literal

import msgspec

from smartcube.algs.cases import Case

FOLDER = Path(__file__).with_name("stored")

Row = tuple[Case, float, str]
"""A case, the cost of its algorithm, and the algorithm's notation."""


class Stored(msgspec.Struct):
    version: Literal[1]
    corners: list[Row]
    edges: list[Row]
    edges_without_slices: list[Row]


def load() -> Stored:
    return msgspec.json.decode((FOLDER / "fewest.json").read_bytes(), type=Stored)
