"""Javier Soto's genetic algorithm, a whole generation at a time.

An individual is a list of genes, each a turn or a commutator. Its cube is kept beside it, as the
place of one sticker of each piece, so a mutation is one table look-up for each gene it appends.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smartcube.cube import Alg, Cube
from smartcube.cube.alg import FACE_TURNS, motion, sequence
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.lab.attempt import Attempt
from smartcube.lab.methods import GENERATIONS, Mutation
from smartcube.solver.table import three_cycles

POPULATION = 5_000
SURVIVORS = POPULATION // 5
_COST_OF_A_MOVE = {Mutation.COMMUTATOR: 0.15, Mutation.TURNS: 0.0}
_HOME = np.array([s[0] for kind in (CORNERS, EDGES) for s in kind.stickers], np.uint8)
PIECES = len(_HOME)

Numbers = NDArray[np.intp]


class _GenePool(NamedTuple):
    """Gene 0 does nothing. The face turns come next, and then any commutators."""

    algs: list[Alg]
    effects: NDArray[np.uint8]
    lengths: Numbers

    def express(self, states: NDArray[np.uint8], genes: Numbers) -> NDArray[np.uint8]:
        """Each cube after its own row of genes."""
        for offsets in genes.T * self.effects.shape[1]:
            states = self.effects.take(states + offsets[:, None])
        return states


def evolve(
    cube: Cube,
    mutation: Mutation = Mutation.COMMUTATOR,
    seed: int = 0,
    generations: int = GENERATIONS,
) -> Iterator[Attempt]:
    """Keep the best fifth and refill with their mutated copies, until one solves the cube."""
    rng, pool = np.random.default_rng(abs(seed)), _gene_pool(mutation)
    states = np.array([[cube.stickers(sticker) for sticker in _HOME]], np.uint8)
    genomes: list[tuple[int, ...]] = [()]
    lengths = np.zeros(1, np.intp)
    history: list[tuple[float, ...]] = []
    tried = 0
    for generation in range(generations + 1):
        if mutation == Mutation.COMMUTATOR and not generation:
            # Commutators are even, so no descendant of an odd cube could ever be solved.
            genes = _openings(rng, cube.corners.permutation.parity)
            parents, elders = np.zeros(len(genes), np.intp), 0
        else:
            elders = len(states)
            parents = np.concatenate(
                [np.arange(elders), rng.integers(elders, size=POPULATION - elders)]
            )
            genes = _mutations(rng, mutation, POPULATION)
            genes[:elders] = 0
        states = np.concatenate(
            [states[:elders], pool.express(states[parents[elders:]], genes[elders:])]
        )
        lengths = lengths[parents] + pool.lengths[genes].sum(axis=1)
        tried += len(states) - elders

        solved = (states == _HOME).sum(axis=1)
        fitness = solved - _COST_OF_A_MOVE[mutation] * lengths
        # A solution comes first even if, being long, it is not the fittest.
        kept = _fittest(states, fitness + (solved == PIECES) * 1e6)
        genomes = [
            genomes[parent] + tuple(filter(None, row))
            for parent, row in zip(parents[kept].tolist(), genes[kept].tolist(), strict=True)
        ]
        states, lengths, pieces = states[kept], lengths[kept], int(solved[kept[0]])
        history.append((generation, float(fitness.max()), float(fitness.mean())))
        best = tuple(pool.algs[gene] for gene in genomes[0])
        standing = f"{pieces} of {PIECES} pieces in generation {generation:,}."
        yield Attempt(cube, best, pieces == PIECES, tried, standing, tuple(history))
        if pieces == PIECES:
            return


def _fittest(states: NDArray[np.uint8], fitness: NDArray[np.float64]) -> Numbers:
    """The survivors, best first. Twins count once, or they would crowd out all the rest."""
    ranked = np.argsort(-fitness, kind="stable")
    _, firsts = np.unique(states[ranked].view(f"V{PIECES}"), return_index=True)
    return ranked[np.sort(firsts)[:SURVIVORS]]


def _random_turns(rng: np.random.Generator, count: int, fewest: int, most: int) -> Numbers:
    turns = rng.integers(1, len(FACE_TURNS) + 1, (count, most))
    return np.where(np.arange(most) < rng.integers(fewest, most + 1, (count, 1)), turns, 0)


def _openings(rng: np.random.Generator, parity: int) -> Numbers:
    """Up to six turns each, that leave a cube of this parity even."""
    turns = _random_turns(rng, 3 * POPULATION, 0, 6)
    quarters = np.array([0, *(turn.amount for turn in FACE_TURNS)])
    return turns.compress(quarters[turns].sum(axis=1) % 2 == parity, axis=0)[:POPULATION]


def _mutations(rng: np.random.Generator, mutation: Mutation, count: int) -> Numbers:
    if mutation == Mutation.TURNS:
        return _random_turns(rng, count, 5, 20)
    return rng.integers(len(FACE_TURNS) + 1, len(_gene_pool(mutation).algs), (count, 1))


@cache
def _gene_pool(mutation: Mutation) -> _GenePool:
    algs = [sequence(()), *FACE_TURNS]
    if mutation == Mutation.COMMUTATOR:
        algs += [*three_cycles(CORNERS), *three_cycles(EDGES)]
    effects = np.array([list(motion(alg.expand()).images(54)) for alg in algs], np.uint8)
    return _GenePool(algs, effects, np.array([len(alg.moves) for alg in algs]))
