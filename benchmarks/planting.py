"""Plants one mistake of each kind in a blindfold success, and shakes up the halves of slices."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from smartcube.algs.case import Case, targets_from
from smartcube.algs.sheet import built_in
from smartcube.cube import Cube, Move, parse
from smartcube.cube.alg import Moves, undo
from smartcube.cube.frame import HOME
from smartcube.cube.geometry import sticker_named
from smartcube.cube.reported import is_slice
from smartcube.errors import SmartcubeError


class Planted(NamedTuple):
    how: str
    kind: str
    turns: list[str]
    inside: range
    """The turns of the first step that went wrong."""


def reported(moves: Moves) -> list[str]:
    return [str(quarter) for turn in HOME.follow(moves)[0] for quarter in turn.quarters()]


def shaken(turns: list[str], rng: Random) -> list[str]:
    """The same turns, with the halves of each slice in either order."""
    turns, at = list(turns), 0
    while at + 1 < len(turns):
        if is_slice(turns[at], turns[at + 1]):
            turns[at : at + 2] = rng.sample(turns[at : at + 2], 2)
            at += 1
        at += 1
    return turns


def plant(written: list[str], rng: Random) -> Iterator[Planted]:
    """One attempt for each way of going wrong. `written` has an algorithm a line."""
    algs = [parse(line).expand() for line in written]
    cases = [Case.done_by(Cube.of(line).stickers) for line in written]
    cycles = [at for at, case in enumerate(cases) if case and case.is_cycle]

    def instead(how: str, kind: str, at: int, new: list[Moves], replaced: int = 1) -> Planted:
        changed = [*algs[:at], *new, *algs[at + replaced :]]
        at = min(at, len(changed) - 1)
        before, through = (len(reported(sum(changed[:n], ()))) for n in (at, at + 1))
        turns = [t for alg in _reported_each(changed) for t in shaken(alg, rng)]
        return Planted(how, kind, turns, range(before, through))

    for how, choices in (("face", "URFDLB"), ("slice", "MES")):
        places = [
            (a, m)
            for a, alg in enumerate(algs)
            for m, move in enumerate(alg)
            if move.letter in choices
        ]
        for way in ("wrong", "lost", "extra") if places else ():
            at, index = rng.choice(places)
            move, other = algs[at][index], Move(rng.choice(choices), rng.choice((1, 3)))
            wrong = (
                other
                if other != move and rng.random() < 0.5
                else Move(move.letter, 3 if move.amount == 1 else 1)
            )
            made = {"wrong": (wrong,), "lost": (), "extra": (other, move)}[way]
            yield instead(
                f"{way} {how}", "turn", at, [algs[at][:index] + made + algs[at][index + 1 :]]
            )
    at = rng.choice(cycles)
    yield instead("inverse", "inverse", at, [undo(algs[at])])
    at = rng.choice([a for a in cycles if a + 1 in cycles and not _commute(*written[a : a + 2])])
    yield instead("order", "order", at, [algs[at + 1], algs[at]], replaced=2)
    at = rng.choice([a for a in cycles if a + 1 < len(algs)])
    yield instead("missing", "missing", at, [])
    at = rng.choice(cycles)
    yield instead("target", "target", at, [_aimed_wrongly(written[at], rng)])
    yield instead("unfinished", "unfinished", len(algs) - 1, [])


def _reported_each(algs: list[Moves]) -> Iterator[list[str]]:
    frame = HOME
    for alg in algs:
        turns, frame = frame.follow(alg)
        yield [str(quarter) for turn in turns for quarter in turn.quarters()]


def _commute(one: str, other: str) -> bool:
    return Cube.of(one) * Cube.of(other) == Cube.of(other) * Cube.of(one)


def _aimed_wrongly(line: str, rng: Random) -> Moves:
    """A sound algorithm, with one of its two targets changed."""
    effect = Cube.of(line).stickers
    right = Case.done_by(effect, [sticker_named("UF"), sticker_named("UFR")]).stickers
    while True:
        case = list(right)
        case[rng.choice((1, 2))] = rng.choice(targets_from(right[0]))
        try:
            if tuple(case) != right:
                return built_in()[Case.of(*case)].alg.moves
        except SmartcubeError:
            continue  # Both targets were on one piece.
