"""Plays a solve, and keeps its timeline and its written moves in step with the cube."""

from bisect import bisect_right
from collections.abc import Sequence

from gui.pages.review.playing import LEAD_MS, Explained, Script
from gui.pages.review.steps import Reconstruction
from gui.widgets.player import Player
from gui.widgets.splits import SplitsBar
from gui.widgets.stage import Stage
from smartcube.algs.case import Case
from smartcube.analysis.cross import CROSS
from smartcube.analysis.result import Mistake, MistakeKind
from smartcube.cube import Cube, Move
from smartcube.cube.marks import EVERY_CENTRE, Marks, whole_pieces


class SolvePlayer(Player):
    def __init__(self, stage: Stage, bar: SplitsBar, words: Reconstruction) -> None:
        super().__init__(stage)
        self._bar, self._words = bar, words
        self._script: Script | None = None
        self._mistake: Mistake | None = None
        self._stop_ms: float | None = None
        """The end of the one step that is playing."""
        self._is_at_mistake = False
        self._shortest: Sequence[Move] = ()
        self.aside = Player(stage)
        """Plays the shortest cross, until the solve's own player is used again."""
        self.reached.connect(self._light)
        bar.chosen.connect(self.play_step)
        bar.sought.connect(self._scrub)
        words.step_chosen.connect(self.play_step)
        self.aside.reached.connect(self._mark_cross)
        words.shortest_chosen.connect(self.play_shortest)
        words.move_chosen.connect(self._go_to_written)

    def show_solve(self, shown: Explained) -> None:
        """At its start, or else at what went wrong."""
        script = shown.script
        self._script, self._mistake = script if script and script.moves else None, None
        self._shortest = shown.shortest_cross
        self.aside.unload()
        self._words.show_solve(shown)
        self._bar.show_analysis(shown.analysis, shown.solve.turns)
        self._stage.mark()
        self._is_at_mistake = False
        if script and script.moves:
            steps = [script.times[end - 1] for end in script.ends if end]
            cube, frame = script.start
            self.load(cube, script.moves, frame, times=script.times, steps=steps)
            self._mistake = shown.analysis.mistake
            self.show_mistake()
        else:
            self.unload()
            self._stage.set_state(*script.start if script else [None])

    def play_step(self, step: int) -> None:
        if (script := self._script) and (before := script.made_before(step)) < script.ends[step]:
            self.pause()
            self.go_to(before)
            self.play()
            self._bar.mark(step)
            self._stop_ms = self.turns[script.ends[step] - 1]

    def play_shortest(self) -> None:
        """From the scramble, with only the cross in colour."""
        if not (script := self._script):
            return
        self.pause()
        self.go_to(0)
        self.aside.load(script.start.cube, self._shortest, script.start.frame, ms_per_move=700)
        self.aside.play()

    def _mark_cross(self) -> None:
        if self.aside.moves:
            cube, frame = self.aside.held
            places = whole_pieces(map(cube.seen_from(frame).stickers, CROSS))
            self._stage.mark(Marks(coloured=places | EVERY_CENTRE))

    def show_mistake(self) -> None:
        """The cube just before it, with a ring on each sticker of the case that was due."""
        if not (script := self._script) or not (mistake := self._mistake):
            return
        is_at_end = mistake.kind is MistakeKind.UNFINISHED
        made = len(script.moves) if is_at_end else bisect_right(script.turns, mistake.turn)
        self.pause()
        self.go_to(made)
        # The case's stickers are named in the grip that its step was begun in.
        begun = script.made_before(mistake.step)
        while begun < made and script.moves[begun].letter in "xyz":
            begun += 1
        frame = script.start.frame.follow(script.moves[:begun])[1]
        self._stage.set_state(Cube.from_facelets(mistake.state), frame)
        case = Case.named(mistake.case)
        self._stage.mark(Marks(ringed=frozenset(case.stickers if case else ())))
        self._is_at_mistake = True
        self._bar.mark(mistake.step)
        self._words.light(script.opening + min(made, len(script.moves) - 1))

    def seek(self, ms: float) -> None:
        if self._is_at_mistake or self.aside.moves:
            self._is_at_mistake = False
            self.aside.unload()
            self._stage.mark()
            self._show(self.begun, is_turning=False)
        if not self.is_playing:
            self._stop_ms = None
        if self._stop_ms is not None and ms >= self._stop_ms:
            super().seek(self._stop_ms)
            self.pause()
        else:
            super().seek(ms)
        self._bar.show_moment(self.ms - LEAD_MS if self.ms else None)

    def play(self) -> None:
        self._stop_ms = None
        super().play()

    def _scrub(self, ms: float) -> None:
        self.pause()
        is_end = ms >= sum(span.ms for span in self._bar.spans)
        self.seek(self.duration if is_end else ms + LEAD_MS if ms else 0)

    def _go_to_written(self, move: int) -> None:
        if self._script:
            self.pause()
            self.go_to(max(0, move + 1 - self._script.opening))

    def _light(self) -> None:
        script = self._script if self.begun else None
        self._words.light(script.opening + self.begun - 1 if script else None)
        self._bar.mark(script.step_of(self.begun - 1) if script else None)
