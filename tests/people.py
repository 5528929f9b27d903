"""Real solves from the shared folder, as the library holds them. They are six hours apart."""

import json

from smartcube.cube.notation import read_turns
from smartcube.solves.solve import Event, Penalty, Solve, TimedTurn

FIRST_DATE, APART = 1_750_000_000, 6 * 3600
MEMO_MS, TURN_MS = 20_000, 190


def _lines(shared, name):
    return map(json.loads, (shared / "people" / name).read_text().splitlines())


def timed_solves(shared, count=None):
    solves = []
    for at, line in enumerate(list(_lines(shared, "timed-solves.jsonl"))[:count]):
        turns = tuple(map(TimedTurn, *read_turns(line["turns"])))
        solves.append(Solve(turns[-1].ms, line["scramble"], FIRST_DATE + APART * at, turns=turns))
    return solves


def blind_attempts(shared, count=None, solved=None):
    """The source has no times, so the turns are given an even pace."""
    lines = [x for x in _lines(shared, "blind-attempts.jsonl") if solved in (None, x["solved"])]
    solves = []
    for at, line in enumerate(lines[:count]):
        names, _ = read_turns(line["turns"])
        turns = tuple(TimedTurn(name, MEMO_MS + TURN_MS * n) for n, name in enumerate(names))
        penalty = Penalty.NONE if line["solved"] else Penalty.DNF
        timed = turns[-1].ms, line["scramble"], FIRST_DATE + APART * at, penalty, turns
        solves.append(Solve(*timed, event=Event.BLINDFOLD, memo_ms=MEMO_MS))
    return solves
