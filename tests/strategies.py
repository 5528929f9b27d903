"""Hypothesis strategies for cubes and algorithms."""

from random import Random

from hypothesis import strategies as st

from smartcube.cube import Commutator, Conjugate, Cube, Move, Permutation
from smartcube.cube.alg import Repeat, sequence
from smartcube.cube.frame import FRAMES

permutations = st.integers(0, 12).flatmap(lambda n: st.permutations(range(n))).map(Permutation)
cubes = st.integers().map(lambda seed: Cube.random(Random(seed)))
frames = st.sampled_from(FRAMES)
moves = st.builds(Move, st.sampled_from("URFDLBurfdlbMESxyz"), st.integers(1, 3))
algs = st.recursive(
    moves,
    lambda inner: st.one_of(
        st.lists(inner, min_size=2, max_size=4).map(sequence),
        st.builds(Commutator, inner, inner),
        st.builds(Conjugate, inner, inner),
        st.builds(Repeat, inner, st.integers(2, 3)),
    ),
    max_leaves=8,
)
