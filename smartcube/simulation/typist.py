"""The grip of someone who types moves on the simulated cube.

A session hears only face turns, and hears them late. It has to guess the grip: a guide takes `E`
for `U D'` unless it expects a slice. Typed moves leave no doubt, so their grip is kept here, and
the session's views are shown in it.
"""

from dataclasses import replace as replace_options

from msgspec.structs import replace

from smartcube.activities.base import SessionSettings
from smartcube.cube import Frame, Move
from smartcube.session.view import View
from smartcube.simulation.demo import Demo
from smartcube.solver.plan import Plan
from smartcube.solves.solve import Solve


class Typist:
    """`turn` and `look` return the settings that the session must be sent, if any."""

    def __init__(self, demo: Demo, settings: SessionSettings) -> None:
        self.settings = settings
        """As last sent, which a view may not have yet."""
        self._chosen = settings
        """As the person last chose them, with no typed grip."""
        self._last_solve: Solve | None = None
        self._demo = demo
        self._grip: Frame | None = None
        """Where the typed moves lead. With none, the session's grip holds."""
        self._shown: Frame | None = None
        """The grip to show in place of the session's."""
        self._has_regripped = False
        """A typed move has changed the grip, and the session has not been seen to follow."""
        self._plan: Plan | None = None

    def choose(self, settings: SessionSettings) -> None:
        self.settings = self._chosen = settings

    def turn(self, move: Move, now: float) -> SessionSettings | None:
        view = self._demo.view
        before = self._grip or view.frame
        is_followed = view.scene.follows(move)
        turns, self._grip = before.follow([] if move.is_rotation and is_followed else [move])
        self._demo.turn(turns, now)
        if self._grip == before:
            return None
        self._has_regripped = True
        # New settings cost a guide its plan, so it is spared a rotation that it has asked for.
        is_asked_for = view.guide and view.guide.rotations and view.frame == self._grip
        return None if is_followed or is_asked_for else self._settings_for(self._grip)

    def look(self, view: View) -> SessionSettings | None:
        plan = view.guide.plan if view.guide else None
        is_new, self._plan = plan != self._plan, plan
        if view.last_solve is not self._last_solve:
            # The cube is put down, and picked up for the next solve in the person's own grip.
            self._last_solve = view.last_solve
            self.let_go()
            return self._settings_for(self._chosen.options.frame)
        # A scramble and a plan each begin in a grip of their own, and so does the simulated person.
        if (is_new and not self._has_regripped) or self._demo.is_busy:
            self.let_go()
        if self._grip is None:
            return None
        # Until the last turn is heard, a guide that will follow it has not done so.
        if view.cube in (self._demo.cube.physical, self._demo.cube.believed):
            self._has_regripped = view.frame != self._grip
            self._shown = self._grip if self._has_regripped else None
        return self._settings_for(self._grip) if is_new else None

    def shown(self, view: View) -> View:
        scene, grip = view.scene, self._shown
        if grip is None:
            return view
        guide = scene.guide and scene.guide.held_in(grip)
        if position := scene.position:
            position = position[0], position[1].follow(scene.frame.rotations_to(grip))[1]
        return replace(view, scene=replace(scene, frame=grip, guide=guide, position=position))

    def let_go(self) -> None:
        self._grip, self._shown, self._has_regripped = None, None, False

    def _settings_for(self, grip: Frame) -> SessionSettings | None:
        if grip == self.settings.options.frame:
            return None
        options = replace_options(self.settings.options, frame=grip)
        self.settings = replace(self.settings, options=options)
        return self.settings
