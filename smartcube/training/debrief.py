"""Looks back at a failed blindfold attempt."""

from dataclasses import replace

from smartcube.analysis.analyser import analyse_solve
from smartcube.cube.state import Cube
from smartcube.solver.plan import Options
from smartcube.solver.planner import plan
from smartcube.solves.solve import Solve
from smartcube.training.drills import is_drillable, letters_of
from smartcube.training.records import Debrief


def debrief(solve: Solve, options: Options, own: tuple[str, ...] = ()) -> Debrief:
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
    if mistake.case and is_drillable(mistake.case):
        return Debrief(note, memo, made, mistake.case, letters_of(mistake.case, options))
    return Debrief(note, memo, made)
