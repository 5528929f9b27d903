"""A solve as it is played: its moves as they are written, each at the moment when it was made."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from gui.cube.turning import Held
from gui.widgets.splits import step_ms
from smartcube.analysis.analyse import MAX_TURNS, starting_from
from smartcube.analysis.result import Analysis, Method, Split
from smartcube.cube import Cube, Frame, Move
from smartcube.cube.alg import QUARTER_TURNS, spell
from smartcube.cube.frame import HOME
from smartcube.cube.notation import move_named
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options
from smartcube.solves.solve import Solve
from smartcube.solves.turns import held_after
from smartcube.storage.analyses import Analyses
from smartcube.storage.library import Library

LEAD_MS = 300
"""The cube stands for so long before the first step begins."""
_APART_MS, _UNTIMED_MS = 10, 300


class Script(NamedTuple):
    start: Held
    """In the grip that the opening rotations lead to."""
    opening: int = 0
    """How many those are. They are written, but not played."""
    moves: Sequence[Move] = ()
    times: Sequence[float] = ()
    ends: Sequence[int] = ()
    """For each step, how many moves have been made when it ends."""
    turns: Sequence[int] = ()
    """For each move, how many of the solve's turns it brings the cube to."""

    def step_of(self, move: int) -> int:
        return bisect_right(self.ends, move)

    def made_before(self, step: int) -> int:
        return self.ends[step - 1] if step else 0


class Explained(NamedTuple):
    id: int
    solve: Solve
    analysis: Analysis
    """It starts with white up and green in front, as a link does."""
    steps: Sequence[Split]
    """They start as the scramble leaves the cube."""
    chosen: Method | None
    script: Script | None
    """None if the scramble is not known. It has no moves if the turns are not."""

    @property
    def shortest_cross(self) -> list[Move]:
        """In the grip that the solve was begun in."""
        turns = (self.steps[0].shortest or "").split() if self.steps else []
        grip = self.script.start.frame if self.script else HOME
        return [grip.shown(move_named(turn)) for turn in turns]


def read_solve(solve_id: int, options: Options, library: Library) -> Explained | None:
    """Call this off the Qt thread."""
    if (solve := dict(library.solves([solve_id])).get(solve_id)) is None:
        return None
    analyses = Analyses(library, options)
    analysis, script = analyses.of(solve_id, solve), None
    if analysis.method is None:
        analysis = _in_grip(analysis, solve.grip or options.frame)
    held = held_after(solve.scramble)
    steps = starting_from(held, analysis).steps
    with suppress(SmartcubeError):  # The analysis says what is wrong with the scramble.
        if start := solve.state or solve.scramble.strip():
            script = _script(solve, steps, Held(Cube.read(start), held))
    return Explained(solve_id, solve, analysis, steps, analyses.chosen_method(solve_id), script)


def _in_grip(analysis: Analysis, grip: Frame) -> Analysis:
    """With no method to go by, the moves are written for white up and green in front."""
    steps, opening = [], HOME.rotations_to(grip)
    if not opening:
        return analysis
    for step in analysis.steps:
        if moves := [grip.shown(move_named(word)) for word in step.moves.split()]:
            moves, opening = [*opening, *moves], ()
        steps.append(replace(step, moves=spell(moves)))
    whole = " ".join(step.moves for step in steps if step.moves)
    return replace(analysis, steps=tuple(steps), reconstruction=whole)


def _script(solve: Solve, steps: Sequence[Split], start: Held) -> Script:
    is_known = all(turn.move in QUARTER_TURNS for turn in solve.turns) and not solve.has_gap
    if not (is_known and 0 < len(solve.turns) <= MAX_TURNS):
        return Script(start)
    written = [[move_named(word) for word in step.moves.split()] for step in steps]
    moves = [move for each in written for move in each]
    opening = len(list(takewhile(_is_rotation, moves)))
    start = Held(start.cube, start.frame.follow(moves[:opening])[1])
    ends = [max(0, end - opening) for end in accumulate(map(len, written))]
    script = Script(start, opening, moves[opening:], (), ends)
    script = script._replace(turns=_turns_made(solve, steps, script))
    return script._replace(times=_times(solve, steps, script))


def _turns_made(solve: Solve, steps: Sequence[Split], script: Script) -> list[int]:
    """A written move need not be its turns in their order, so it is known by the cube it leaves."""
    cubes = [script.start.cube]
    for turn in solve.turns:
        cubes.append(cubes[-1].after([QUARTER_TURNS[turn.move]]))
    made, count, held = [], 0, script.start
    for at, move in enumerate(script.moves):
        held, step = held.after(move), script.step_of(at)
        end = min(steps[step].end, len(solve.turns))
        later = (turns for turns in range(count, end + 1) if cubes[turns] == held.cube)
        count = end if at + 1 == script.ends[step] else next(later, count)
        made.append(count)
    return made


def _times(solve: Solve, steps: Sequence[Split], script: Script) -> list[float]:
    """Moves that no turn marks, such as rotations, share the wait for the next one that is."""
    clock = list(accumulate((turn.ms for turn in solve.turns), max))
    if clock[-1] == clock[0]:
        return [LEAD_MS + _UNTIMED_MS * at for at in range(len(script.moves))]
    origin = min(clock[0], clock[-1] - sum(map(step_ms, steps))) - LEAD_MS
    times: list[float] = []
    known, waiting = 0, 0
    for at, count in enumerate(script.turns, 1):
        waiting += 1
        if count > known or at == len(script.turns):
            last, ms = times[-1] if times else 0, clock[max(0, count - 1)] - origin
            gap = max(_APART_MS, (ms - last) / waiting)
            times += [last + gap * nth for nth in range(1, waiting + 1)]
            known, waiting = count, 0
    return times


def _is_rotation(move: Move) -> bool:
    return move.letter in "xyz"
