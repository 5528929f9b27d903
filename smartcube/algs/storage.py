"""The files that come with the program: a sheet for each of `Hands`, and the weights of `fast`."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from smartcube.algs.cases import Case
from smartcube.algs.hands import Hands
from smartcube.cube.pieces import CORNERS, PieceKind

FOLDER = Path(__file__).with_name("stored")


class Row(msgspec.Struct, array_like=True):
    """A sheet has one for each pair of inverse cases."""

    case: Case
    cost: float
    notation: str
    runners_up: tuple[str, ...] = ()


class StoredSheet(msgspec.Struct, omit_defaults=True):
    """A list without slices is left out where the other has none."""

    version: Literal[1]
    corners: list[Row]
    edges: list[Row]
    corners_without_slices: list[Row] = []
    edges_without_slices: list[Row] = []


class _StoredWeights(msgspec.Struct):
    version: Literal[1]
    weights: dict[str, float]


def load_rows(hands: Hands, slices: bool, kind: PieceKind) -> list[Row]:
    sheet = _load_sheet(hands)
    if kind == CORNERS:
        return sheet.corners if slices else sheet.corners_without_slices or sheet.corners
    return sheet.edges if slices else sheet.edges_without_slices or sheet.edges


def encoded(sheet: StoredSheet) -> bytes:
    """The contents of its file, a row to a line, without the empty lists of runners-up."""
    text = msgspec.json.encode(sheet).replace(b'",[]]', b'"]')
    return text.replace(b"],[[", b"],\n[[") + b"\n"


def path_of(hands: Hands) -> Path:
    return FOLDER / f"{hands}.json"


def load_weights() -> Mapping[str, float]:
    return msgspec.json.decode((FOLDER / "weights.json").read_bytes(), type=_StoredWeights).weights


def save_weights(weights: Mapping[str, float]) -> None:
    text = msgspec.json.encode(_StoredWeights(1, dict(sorted(weights.items()))))
    (FOLDER / "weights.json").write_bytes(msgspec.json.format(text) + b"\n")


@cache
def _load_sheet(hands: Hands) -> StoredSheet:
    return msgspec.json.decode(path_of(hands).read_bytes(), type=StoredSheet)
