"""Real solves, and the ways in which people handle a cube round them, as turns at set times."""

from typing import NamedTuple

from smartcube.activities.base import Guidance, SessionSettings
from smartcube.cube import parse
from smartcube.cube.alg import spell, undo
from smartcube.runtime.virtual import VirtualDriver
from smartcube.session.summary import Summary
from smartcube.simulation.demo import Demo
from smartcube.simulation.faults import Weather
from smartcube.simulation.script import read_script
from tests.people import timed_solves

T_PERMUTATION = "R U R' U' R' F R2 U' R' U' R U R' F'"


class RealSolve(NamedTuple):
    scramble: str
    turns: list

    @property
    def ms(self):
        return self.turns[-1][1]


def real_solves(shared):
    for solve in timed_solves(shared):
        yield RealSolve(solve.scramble, [(turn.move, round(turn.ms)) for turn in solve.turns])


class Handling:
    def __init__(self):
        self.ms, self.turns = 1000, []

    def turn(self, moves):
        for move in parse(moves).expand():
            for quarter in move.quarters():
                self.ms += 220
                self.turns.append(f"{quarter}@{self.ms}")
        return self

    def rest(self, ms):
        self.ms += ms
        return self

    def solve(self, solve, look=8000):
        self.turns += [f"{move}@{self.ms + look + ms}" for move, ms in solve.turns]
        return self.rest(look + solve.ms)

    def __str__(self):
        return " ".join(self.turns)


def plainly(solve):
    return Handling().turn(solve.scramble).solve(solve)


def _mistaken_at(at, solve):
    moves = parse(solve.scramble).moves
    wrong = next(face for face in "URFD" if face not in spell(moves[max(0, at - 1) : at + 2]))
    strayed = (*parse(wrong).moves, *moves[at : at + 6])
    handling = Handling().turn(spell((*moves[:at], *strayed))).rest(5000)
    return handling.turn(spell((*undo(strayed), *moves[at:]))).solve(solve)


def with_a_wrong_turn(solve):
    return _mistaken_at(9, solve)


def with_a_wrong_first_turn(solve):
    return _mistaken_at(0, solve)


def with_a_pause_in_the_scramble(solve):
    moves = solve.scramble.split()
    handling = Handling().turn(moves[0]).rest(4000).turn(" ".join(moves[1:11])).rest(20_000)
    return handling.turn(" ".join(moves[11:])).solve(solve)


def with_an_overshoot(solve):
    last = parse(solve.scramble).moves[-1].quarters()[-1]
    return Handling().turn(f"{solve.scramble} {last}").rest(600).turn(f"({last})'").solve(solve)


def with_fiddling_in_the_look(solve):
    return Handling().turn(solve.scramble).rest(3000).turn("U U'").solve(solve, look=3000)


def with_fiddling_first(solve):
    handling = Handling().turn(T_PERMUTATION).rest(4000).turn(T_PERMUTATION).rest(2000)
    return handling.turn(solve.scramble).solve(solve)


def with_fiddling_after(solve):
    return plainly(solve).rest(1500).turn(T_PERMUTATION).rest(4000).turn(T_PERMUTATION)


def after_a_scramble_by_hand(solve):
    """The scramble on offer is ignored once, in favour of its inverse."""
    inverse = str(parse(solve.scramble).inverse())
    handling = Handling().turn(inverse).rest(2500).turn(solve.scramble).rest(3000)
    return handling.turn(solve.scramble).solve(solve)


HANDLINGS = (
    plainly,
    with_a_wrong_turn,
    with_a_wrong_first_turn,
    with_a_pause_in_the_scramble,
    with_an_overshoot,
    with_fiddling_in_the_look,
    with_fiddling_first,
    with_fiddling_after,
    after_a_scramble_by_hand,
)


def played(handling, scramble, model="gan-gen2", weather=Weather.NONE, seed=0, guidance="off"):
    """The solves that `demo --play` finds."""
    demo = Demo(model, seed, weather, script=read_script(str(handling)), scramble=scramble)
    demo.radio.tick_ms = 1000
    summary = Summary()
    driver = VirtualDriver(demo, lambda effects, _: summary.add(effects))
    driver.feed(SessionSettings(guidance=Guidance(guidance)))
    driver.run(3_600_000, until=lambda: demo.is_over)
    return summary.solves
