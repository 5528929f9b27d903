"""The timer for an ordinary cube: it offers scrambles, and saves what the stopwatch measures."""

import time
from random import Random

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gui.app import App
from gui.commands import Command
from gui.pages.timer import stopwatch
from gui.panels.base import PanelContext
from gui.panels.timed import FINDING, Said, TimerFace
from gui.widgets.forms import ScrambleDialog
from gui.widgets.layouts import column, holding
from gui.widgets.stage import Stage
from gui.work import Latest
from smartcube.activities.attempt import Origin, Ready, RoundPhase, Solving
from smartcube.activities.offer import checked_scramble
from smartcube.activities.round import RoundScene
from smartcube.cube import SOLVED, Cube
from smartcube.cube.alg import spell
from smartcube.cube.frame import HOME
from smartcube.solver.scramble import Scrambled, random_position, route
from smartcube.solves.solve import Event, Reason, Solve, is_full_scramble


class ByHand(QWidget):
    """Its `stage` shows the cube as the scramble leaves it. The page lays that out."""

    ended = Signal(object)

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._work = app, Latest(self)
        self._event, self._scrambled = Event.TWO_HANDED, Scrambled.WHOLE
        self.scramble = ""
        self.stage = Stage()
        self.stage.setAccessibleName("The cube, scrambled")
        self.face = TimerFace(PanelContext(app, self.stage, lambda: stopwatch.now_ms(), True))
        self.watch = stopwatch.Stopwatch(self, self._inspects)
        self.watch.changed.connect(self._go_on)
        self.watch.stopped.connect(self._save)
        holding(column(self.face), self)
        app.menus.offer(self, Command.NEW_SCRAMBLE, self.offer)
        app.menus.offer(self, Command.PASTE_SCRAMBLE, self._paste)

    def choose(self, event: Event, scrambled: Scrambled) -> None:
        before, self._event, self._scrambled = (self._event, self._scrambled), event, scrambled
        has_been_seen = event is Event.BLINDFOLD and event is not before[0]
        if scrambled is not before[1] or has_been_seen:
            self.offer()
        elif event is not before[0]:
            self._show()

    def offer(self, goal: str = "") -> None:
        """A scramble or a state, or else a random one. A clock that runs is left to run."""
        if self.watch.started_ms is None:
            if self.watch.is_active:
                self.watch.reset()
            self._find(goal)

    def showEvent(self, event: QShowEvent) -> None:
        self.watch.listen()
        self._go_on()

    def hideEvent(self, event: QHideEvent) -> None:
        self.watch.listen()

    def _inspects(self) -> bool:
        return self._app.settings.current.inspection and self._event is not Event.BLINDFOLD

    def _go_on(self) -> None:
        if self.scramble or self._work.running or self.watch.is_active:
            self._show()
        else:
            self._find()

    def _paste(self) -> None:
        ScrambleDialog(self.offer, self).open()

    def _find(self, goal: str = "") -> None:
        scrambled = self._scrambled

        def find() -> str:
            target = (
                checked_scramble(goal) if goal else random_position(scrambled, Random()).facelets
            )
            return spell(route(SOLVED, target).moves)

        def fail(message: str) -> None:
            self._app.told.emit(message)
            if goal:
                self._find()

        self._work.run(find, self._take, fail)
        self._take("")

    def _take(self, scramble: str) -> None:
        """One that comes after the solve has begun is not the one that is being solved."""
        if not self.watch.is_active:
            self.scramble = scramble
            self._show()

    def _save(self, timed: Solve) -> None:
        cube = Cube.of(self.scramble) if self.scramble else None
        counts = cube is None or is_full_scramble(cube, self.scramble)
        solve = replace(
            timed,
            scramble=self.scramble,
            state=cube.facelets if cube else "",
            date=time.time(),
            event=self._event,
            counts=counts,
            reason=None if counts else Reason.SHORT_SCRAMBLE,
        )
        self._app.library.save(solve)
        self.ended.emit(solve)
        self._find()

    def _show(self) -> None:
        watch, face = self.watch, self.face
        phase: RoundPhase | None = None
        if watch.started_ms is not None:
            phase = Solving(watch.started_ms)
        elif watch.is_active:
            phase = Ready(Origin.OFFER, "", 0, 0, watch.inspected_ms)
        face.clock.ink = None if watch.held_ms is None else "good" if watch.is_armed else "error"
        face.scramble.show_text(self.scramble, "muted" if watch.is_active else "text")
        face.show_round(RoundScene(phase=phase), self._prompt())
        # A blindfold solver may not see the cube before the clock starts.
        is_shown = self.scramble and self._event is not Event.BLINDFOLD
        self.stage.set_state(Cube.of(self.scramble) if is_shown else None)

    def _prompt(self) -> Said:
        watch = self.watch
        if watch.started_ms is not None:
            return Said("Any key stops the clock. Esc gives up.")
        if watch.held_ms is not None:
            return Said("Let go.", "good") if watch.is_armed else Said("Keep holding…")
        if watch.inspected_ms is not None:
            return Said("Hold Space, and let go to start. Esc cancels.")
        then = "Space starts inspection" if watch.begins_inspection else "Hold Space, and let go"
        return Said(f"Scramble with {HOME}. {then}.") if self.scramble else FINDING
