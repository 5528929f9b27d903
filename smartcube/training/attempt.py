"""An attempt at an exercise of the course."""

from __future__ import annotations

from dataclasses import dataclass, replace

from smartcube.algs.letters import letter_of
from smartcube.cube import Cube, Move, parse
from smartcube.cube.geometry import sticker_named
from smartcube.cube.marks import EVERY_CENTRE, Marks
from smartcube.cube.pieces import kind_of, pieces_moved
from smartcube.solver.explain import Part, parts_of
from smartcube.solver.learn.rules import MOST_SETUPS, Recipe
from smartcube.training.coach import Coaching
from smartcube.training.course import Help, Hiding, Skill
from smartcube.training.dictation import Dictation
from smartcube.training.examples import FACE_LETTERS
from smartcube.training.exercises import Exercise
from smartcube.training.judge import FEW_PIECES
from smartcube.training.making import Making
from smartcube.training.questions import PLACES, WhereItBelongs, WhichGoesFirst
from smartcube.training.recipes import ways_to
from smartcube.training.work import Instruction, Level, Work

_GIVEN = {Help.LED: Level.PART, Help.NUMBERED: Level.PIECES, Help.COLOURED: Level.NONE}


@dataclass(frozen=True, slots=True)
class ExerciseAttempt:
    exercise: Exercise
    work: Work
    is_begun: bool = False

    @staticmethod
    def start(exercise: Exercise) -> ExerciseAttempt:
        return ExerciseAttempt(exercise, _work_for(exercise))

    def turned(self, turn: Move) -> ExerciseAttempt:
        """After one face turn, named by its centre. Once it is done, turns change nothing."""
        return self if self.done else replace(self, work=self.work.turned(turn), is_begun=True)

    def again(self) -> ExerciseAttempt:
        """From the first position. Hints and mistakes so far still count."""
        work = self.work
        fresh = replace(
            _work_for(self.exercise), hints_used=work.hints_used, mistakes=work.mistakes
        )
        return ExerciseAttempt(self.exercise, fresh)

    def carried_on(self) -> ExerciseAttempt:
        """With a new step from here, in place of the way back. Only a solve has such a way on."""
        work = self.work
        return replace(self, work=work.afresh(work.cube)) if isinstance(work, Coaching) else self

    @property
    def done(self) -> bool:
        return self.work.done

    @property
    def is_passed(self) -> bool:
        return self.done and self.work.is_unaided

    @property
    def is_hidden(self) -> bool:
        """Whether to hide the stickers' colours. Whoever needs help may look."""
        if self.done or self.work.level or self.work.verdict.is_mistake:
            return False
        hiding = self.exercise.hiding
        return hiding == Hiding.ALWAYS or (hiding == Hiding.ONCE_BEGUN and self.is_begun)

    @property
    def instruction(self) -> Instruction:
        work, told = self.work, self.work.instruction
        task = told.task
        if isinstance(work, Coaching) and work.steps and not (work.done or work.buffers):
            task = work.what_is_left
        return told._replace(task=task or self.exercise.prompt, marks=self._marks(told.marks))

    def _marks(self, marks: Marks) -> Marks:
        work = self.work
        if isinstance(work, Dictation):
            return marks._replace(letters=FACE_LETTERS)
        if isinstance(work, Coaching) and work.buffers:
            places = kind_of(work.buffers[0]).places
            marks = marks._replace(letters={place: letter_of(place) for place in places})
        if not isinstance(work, Coaching) or self.is_hidden or self.done:
            return marks
        marks = marks._replace(revealed=work.unsolved | EVERY_CENTRE)
        has_few = pieces_moved(work.start.stickers) <= FEW_PIECES and not work.verdict.is_astray
        return marks._replace(coloured=work.unsolved, ringed=frozenset()) if has_few else marks

    def __deepcopy__(self, memo: object) -> ExerciseAttempt:
        return self


def _work_for(exercise: Exercise) -> Work:
    """Raises ValueError if damage to a recording has left the exercise unusable."""
    cube, skill = Cube.from_facelets(exercise.position), exercise.skill
    if not {*exercise.stickers.split(), *exercise.buffer.split()} <= PLACES:
        raise ValueError("The exercise names a sticker that there is not")
    if exercise.moves:
        return Dictation.start(cube, parse(exercise.moves))
    if skill in (Skill.SOLVE, Skill.STEP):
        buffers = tuple(map(sticker_named, exercise.buffer.split()))
        return Coaching(cube, buffers=buffers, most_steps=1 if skill is Skill.STEP else None)
    recipe = _recipe_for(exercise, cube)
    if skill in (Skill.HOME, Skill.THIRD):
        return WhereItBelongs(cube, recipe, number=1 if skill is Skill.HOME else 2)
    if skill is Skill.ORDER:
        return WhichGoesFirst(cube, recipe)
    given = _GIVEN[exercise.help]
    return Making(cube, recipe, given=given, level=given, is_one_part=skill is Skill.PART)


def _recipe_for(exercise: Exercise, cube: Cube) -> Recipe:
    alg, names = parse(exercise.commutator), exercise.stickers.split()
    setups = len(parts_of(alg).get(Part.SETUP, ()))
    is_turning = len(names) == 2 and exercise.skill is Skill.COMMUTATOR
    if setups <= MOST_SETUPS and (len(names) == 3 or is_turning):
        stickers = tuple(map(sticker_named, names))
        for recipe in ways_to(stickers, setups, cube.stickers.inverse()):
            if recipe.stickers == stickers and recipe.moves == alg.expand():
                return recipe
    raise ValueError("The exercise has no commutator")
