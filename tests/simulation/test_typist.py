from random import Random

import pytest

from smartcube.activities.base import Guidance, SessionSettings
from smartcube.activities.blindfold import GoBlind, StartOrStop
from smartcube.activities.round import NewScramble
from smartcube.cube import SOLVED, Cube, Frame, Move, parse
from smartcube.cube.frame import HOME
from smartcube.runtime.virtual import VirtualDriver
from smartcube.session.messages import Tick
from smartcube.simulation.demo import Demo
from smartcube.simulation.typist import Typist
from smartcube.solver.plan import Options
from tests.rig import TRACK_ONLY

SCRAMBLE = "F D L B' U2 R D'"
GUIDED, TIMER = SessionSettings(), SessionSettings(guidance=Guidance.OFF)


class Keyboard:
    """A typist joined to a session as `LiveSession` does it, in virtual time."""

    def __init__(self, settings, start=SOLVED):
        self.demo = Demo(seed=1, start=start)
        self.demo.pause()
        self.typist, self._due = Typist(self.demo, settings), []
        self.driver = VirtualDriver(self.demo, self._observe)
        self.driver.feed(settings)
        self.wait(500)
        if start.is_solved and settings.scrambles:
            self.driver.feed(NewScramble(SCRAMBLE))

    def _observe(self, effects, view):
        if settings := self.typist.look(view):
            self._due.append(settings)
        self.view = self.typist.shown(view)

    def wait(self, ms):
        end = self.driver.now + ms
        while self._due or self.driver.now < end:
            while self._due:
                self.driver.feed(self._due.pop(0))
            self.driver.run(end - self.driver.now, until=lambda: bool(self._due))

    def type(self, moves, ms):
        for move in moves:
            self.driver.feed(self.typist.turn(move, self.driver.now) or Tick())
            self.wait(ms)


@pytest.mark.parametrize("ms", [0, 15, 220, 4000])
@pytest.mark.parametrize(
    ("settings", "start"),
    [(TRACK_ONLY, ""), (TIMER, ""), (GUIDED, ""), (GUIDED, "[M', U2] [R U R', D]")],
)
def test_any_moves_at_any_speed_are_made_and_shown_as_typed(settings, start, ms):
    rng = Random(ms)
    others = [Move(rng.choice("RLUDFBMESrxyz"), rng.choice((1, 3))) for _ in range(6)]
    for moves in (parse("R E E R'").expand(), parse("R L' U y F").expand(), others):
        keyboard = Keyboard(settings, Cube.of(start))
        keyboard.type(moves, ms)
        keyboard.wait(4000)
        assert keyboard.view.cube == Cube.of(start).after(moves)
        assert keyboard.view.frame == HOME.follow(moves)[1]


@pytest.mark.parametrize(("slip", "way_back"), [("E", "E'"), ("y", "y'"), ("r", "r'")])
def test_the_way_back_is_named_in_the_typed_grip_and_leads_to_the_scramble(slip, way_back):
    keyboard = Keyboard(TIMER)
    keyboard.type(parse(f"F D L {slip}").expand(), 220)
    assert keyboard.view.guide.way_back == parse(way_back).expand()
    keyboard.type([cue.move for cue in keyboard.view.guide.upcoming], 220)
    assert (keyboard.view.cube, keyboard.view.frame) == (Cube.of(SCRAMBLE), HOME)


@pytest.mark.parametrize("ms", [0, 220])
def test_a_plan_with_slices_is_typed_to_its_end_without_a_new_one(ms):
    keyboard = Keyboard(GUIDED, Cube.of("[M', U2] [E, R U R']"))
    plan = keyboard.view.guide.plan
    assert any(move.letter in "MES" for move in plan.moves)
    for move in plan.moves:
        assert keyboard.view.guide.plan == plan and keyboard.view.guide.on_route
        keyboard.type([move], ms)
    keyboard.wait(500)
    assert (keyboard.view.cube, keyboard.view.frame) == (SOLVED, HOME)


def test_a_plan_begins_in_the_chosen_grip_after_a_typed_scramble():
    grip = Frame("D", "F")
    keyboard = Keyboard(SessionSettings(Options(frame=grip)))
    keyboard.type(parse(SCRAMBLE).expand(), 220)
    assert keyboard.view.frame == keyboard.view.guide.plan.frame == grip


def test_the_simulated_person_takes_the_cube_back_in_the_guides_grip():
    keyboard = Keyboard(TIMER)
    keyboard.type(parse("F D E").expand(), 220)
    keyboard.demo.play(keyboard.driver.now)
    keyboard.wait(100)
    assert keyboard.view == keyboard.driver.session.view


def test_the_grip_that_an_attempt_ended_in_is_not_that_of_the_next():
    keyboard = Keyboard(TIMER)
    keyboard.driver.feed(GoBlind())
    keyboard.driver.feed(NewScramble(SCRAMBLE))
    keyboard.wait(100)
    keyboard.type(parse(SCRAMBLE).expand(), 220)
    keyboard.driver.feed(StartOrStop())
    keyboard.wait(2000)
    keyboard.type(parse("R U R' M2").expand(), 220)
    assert keyboard.view.frame == Frame("D", "B")
    keyboard.driver.feed(StartOrStop())
    keyboard.wait(4000)
    assert keyboard.view.last_solve.grip == HOME
    assert keyboard.view.frame == keyboard.view.settings.options.frame == HOME
