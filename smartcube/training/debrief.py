"""Looks back at a failed blindfold attempt."""

from dataclasses import replace

from smartcube.algs.case import Case
from smartcube.algs.sheet import OwnAlgorithms
from smartcube.analysis.analyser import analyse_solve
from smartcube.cube.state import Cube
from smartcube.solver.plan import Options
from smartcube.solver.planner import plan
from smartcube.solves.solve import Solve
from smartcube.training.records import Debrief


def debrief(solve: Solve, options: Options, own: OwnAlgorithms = ()) -> Debrief:
    """`options` are for 3-style, and `own` are the user's algorithms."""
    options = replace(options, frame=solve.grip or options.frame)
    memo = plan(Cube.from_facelets(solve.state), options, own).memo
    if not solve.turns:
        return Debrief("You stopped before the first turn.", memo)
    analysis = analyse_solve(solve, options=options, sheet=options.sheet(own))
    made = " ".join(step.letters or "?" for step in analysis.steps)
    if (mistake := analysis.mistake) is None:
        return Debrief(analysis.note or "The cube was solved only after you stopped.", memo, made)
    note = f"{mistake.note} That is a best guess." if mistake.unsure else mistake.note
    if case := Case.named(mistake.case):
        return Debrief(note, memo, made, case.key, case.title(options.scheme, options.buffers))
    return Debrief(note, memo, made)
