"""One try at an exercise. The screen shows its position, and any cube's turns are made on that."""

from __future__ import annotations

from dataclasses import dataclass, replace

from smartcube.cube.alg import Move
from smartcube.cube.geometry import sticker_named
from smartcube.cube.notation import parse
from smartcube.cube.state import Cube
from smartcube.training.coaching import Coaching
from smartcube.training.dictation import Dictation
from smartcube.training.records import Exercise, Veil


@dataclass(frozen=True, slots=True)
class Trial:
    exercise: Exercise
    work: Coaching | Dictation
    """What to show: its `cube`, `frame`, `verdict`, `hints` and `highlight`."""
    is_begun: bool = False

    @staticmethod
    def start(exercise: Exercise) -> Trial:
        cube = Cube.from_facelets(exercise.position)
        if exercise.moves:
            return Trial(exercise, Dictation(cube, parse(exercise.moves).moves))
        buffers = (sticker_named(exercise.buffer),) if exercise.buffer else ()
        return Trial(exercise, Coaching(cube, buffers=buffers))

    def turned(self, turn: Move) -> Trial:
        """After one face turn, named by its centre. Once it is done, turns change nothing."""
        return self if self.done else Trial(self.exercise, self.work.turned(turn), is_begun=True)

    def rested(self) -> Trial:
        return replace(self, work=self.work.rested())

    def hinted(self) -> Trial:
        return replace(self, work=self.work.hinted())

    def again(self) -> Trial:
        """From the first position. The hints that were used still count."""
        fresh = Trial.start(self.exercise)
        return replace(fresh, work=replace(fresh.work, hints_used=self.work.hints_used))

    def carried_on(self) -> Trial:
        """With a new step from here, in place of the way back. Set moves have no other way."""
        work = self.work
        return replace(self, work=work.afresh(work.cube)) if isinstance(work, Coaching) else self

    @property
    def done(self) -> bool:
        return self.work.done

    @property
    def is_veiled(self) -> bool:
        """Whether to hide the stickers' colours. Whoever needs help may look."""
        if self.done or self.work.hints or self.work.verdict.is_mistake:
            return False
        veil = self.exercise.veil
        return veil == Veil.ALWAYS or (veil == Veil.ONCE_BEGUN and self.is_begun)

    def __deepcopy__(self, memo: object) -> Trial:
        return self
