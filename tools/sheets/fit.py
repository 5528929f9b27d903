"""Fits the weights of `fast`: `python -m tools.sheets.fit choices.jsonl`.

The model is a conditional logit: among the commutators that our search finds for a case, an expert
picks each with odds exp(-cost). Searching and fitting take turns, so that whatever the weights
wrongly favour is found, and counts against them in the next round.
"""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from smartcube.algs import cost
from smartcube.algs.cost import STORED, StoredWeights, Weights
from smartcube.cube import parse
from smartcube.cube.pieces import CORNERS, EDGES
from tools.sheets import words
from tools.sheets.choices import Poll, read_polls
from tools.sheets.search import Search

Floats = NDArray[np.float32]
Word = tuple[int, ...]

_GUESS = {"any move": 1, "any layer": 0.7, "any half turn": 0.2, "B": 2, "F": 0.7, "d": 1, "f": 1}
_ROUNDS = 4
_CANDIDATES = 16
"""For each case and each start of the wrists, in each round."""

# These were chosen by cross-validation among the cases that are not held out.
_TERMS = 160
_RAREST = 30
"""A term must apply to this many candidates."""
_RIDGE, _NARROW_RIDGE = 0.3, 5
_NARROW = re.compile(r" then |^uses . and |2, |2 first")
"""Terms that few algorithms have. They are held nearer 0, so that broad ones explain the most."""
_USUAL_BUFFER_WEIGHT = 3
_USERS_POWER = 2
"""Above 1, what many people use outweighs the oddities that one does."""


class Logit:
    """The arrays have a row for each candidate, and a case's candidates are together."""

    def __init__(self, polls: Sequence[Poll], candidates: Sequence[Sequence[Word]]) -> None:
        self._cases = np.repeat(np.arange(len(polls)), list(map(len, candidates)))
        self._firsts = np.searchsorted(self._cases, np.arange(len(polls)))
        self.names, self.counts = _count_terms([word for some in candidates for word in some])
        self._ridge = np.array([_NARROW_RIDGE if _NARROW.search(n) else _RIDGE for n in self.names])
        votes = [vote for pair in zip(polls, candidates, strict=True) for vote in _votes(*pair)]
        choices, self._shares = np.array(votes).T
        # Candidates that spell one choice in different ways have its votes between them.
        _, numbered = np.unique(np.c_[self._cases, choices], axis=0, return_inverse=True)
        self._choices = numbered.ravel()  # NumPy 2.0.0 makes it a column.

    def _newton_step(self, counts: Floats, ridge: Floats, weights: Floats) -> tuple[Floats, Floats]:
        """Better weights, and the curvature of the loss at the old ones."""
        costs = (counts @ weights).astype(float)
        odds = np.exp(np.minimum.reduceat(costs, self._firsts)[self._cases] - costs) + 1e-30
        chances = odds / np.bincount(self._cases, odds)[self._cases]
        seen = self._shares * chances / np.bincount(self._choices, chances)[self._choices]
        expected = chances * np.bincount(self._cases, seen)[self._cases]
        slope = (seen - expected).astype(np.float32) @ counts + ridge * weights

        likely = np.flatnonzero(chances > 1e-4)
        spread = counts[likely]
        firsts = np.searchsorted(self._cases[likely], np.arange(len(self._firsts)))
        means = np.add.reduceat(spread * chances[likely, None].astype(np.float32), firsts)
        spread -= means[self._cases[likely]]
        spread *= np.sqrt(expected[likely, None])
        curvature = spread.T @ spread + np.diag(ridge)
        step = np.linalg.solve(curvature, slope)
        return (weights - step / max(1.3, np.abs(step).max())).astype(np.float32), curvature

    def fit(self, start: cost.Weights) -> dict[str, float]:
        """Fits every term, keeps those that matter most, and fits them again."""
        weights = np.array([start.get(name, 0) for name in self.names], np.float32)
        for _ in range(12):
            weights, curvature = self._newton_step(self.counts, self._ridge, weights)
        kept, weights = _pruned(weights, curvature)
        counts = self.counts[:, kept]
        for _ in range(8):
            weights, _ = self._newton_step(counts, self._ridge[kept], weights)
        return {self.names[at]: round(w, 2) for at, w in zip(kept, weights.tolist(), strict=True)}


def _votes(poll: Poll, candidates: Sequence[Word]) -> list[tuple[int, float]]:
    """For each candidate, which of the experts' choices it is, or -1, and that choice's share."""
    numbers = {
        words.word_of(parse(spelling).moves): number
        for number, choice in reversed(list(enumerate(poll.choices)))
        for spelling in choice.spellings
    }
    chosen = [numbers.get(word, -1) for word in candidates]
    votes = {n: poll.choices[n].users ** _USERS_POWER for n in chosen if n >= 0}
    weight = _USUAL_BUFFER_WEIGHT if poll.has_usual_buffer else 1
    return [(n, weight * votes[n] / sum(votes.values()) if n >= 0 else 0) for n in chosen]


def _count_terms(candidates: Sequence[Word]) -> tuple[list[str], Floats]:
    """The terms that are common enough to fit, and how often each applies to each candidate."""
    columns: dict[str, int] = {}
    applied = [
        [columns.setdefault(term, len(columns)) for term in cost.terms(words.beats_in(word))]
        for word in candidates
    ]
    reach = Counter(column for some in applied for column in set(some))
    names = sorted(name for name, column in columns.items() if reach[column] >= _RAREST)
    common = np.array([columns[name] for name in names])
    counts = np.empty((len(candidates), len(names)), np.float32)
    for row, some in enumerate(applied):
        counts[row] = np.bincount(some, minlength=len(columns))[common]
    return names, counts


def _pruned(weights: Floats, curvature: Floats) -> tuple[list[int], Floats]:
    """Drops the term whose loss the others can best make up for, again and again."""
    kept, covariance = list(range(len(weights))), np.linalg.inv(curvature)
    while len(kept) > _TERMS:
        least = kept.pop(np.argmin(weights[kept] ** 2 / covariance.diagonal()[kept]))
        pull = covariance[least] / covariance[least, least]
        weights = weights - pull * weights[least]
        covariance = covariance - np.outer(pull, covariance[least])
    return kept, weights[kept].astype(np.float32)


def fit(polls: Sequence[Poll]) -> cost.Weights:
    weights: cost.Weights = _GUESS
    candidates: list[dict[Word, None]] = [{} for _ in polls]
    for number in range(1, _ROUNDS + 1):
        for kind in (CORNERS, EDGES):
            search = Search(kind, True, weights, _CANDIDATES)
            for poll, known in zip(polls, candidates, strict=True):
                if poll.kind == kind:
                    spelt = search.pool.words[search.rows(poll.effect)]
                    known.update(dict.fromkeys(map(tuple, spelt.tolist())))
        weights = Logit(polls, list(map(list, candidates))).fit(weights)
        print(f"Round {number} of {_ROUNDS}: {sum(map(len, candidates)):,} candidates", flush=True)
    return weights


def save(weights: Weights) -> None:
    text = msgspec.json.encode(StoredWeights(1, dict(sorted(weights.items()))))
    (STORED / "weights.json").write_bytes(msgspec.json.format(text) + b"\n")


if __name__ == "__main__":
    save(fit([p for p in read_polls(Path(sys.argv[1])) if not p.is_held_out]))
