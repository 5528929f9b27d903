"""Makes an exercise from a lesson's task and a seed, and follows an attempt at it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from msgspec import Struct, field

from smartcube.algs.case import Case, cycles_from
from smartcube.cube import SOLVED, Cube, Frame, parse
from smartcube.cube.alg import (
    Alg,
    Commutator,
    Conjugate,
    Move,
    Moves,
    cancel,
    sequence,
    spell,
    undo,
)
from smartcube.cube.geometry import sticker_name, sticker_named
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.cube.words import hand_words, layer_words
from smartcube.solver.explain import Arrows
from smartcube.solver.guide import Guide
from smartcube.solver.learn import rules
from smartcube.solver.learn.method import next_step
from smartcube.solver.learn.rules import insertions, place_of, turns
from smartcube.solver.plan import Options, plain_plan
from smartcube.solver.scramble import random_position
from smartcube.training.coach import MOST_TURNS, Coaching, Hint, Hinting, Level
from smartcube.training.course import (
    Hiding,
    Lesson,
    LetterPairs,
    RandomPosition,
    SetMoves,
    Swap,
    ThreeCycle,
    TurnInPlace,
)
from smartcube.training.judge import Outcome, Verdict

_KINDS = {kind.name: kind for kind in (CORNERS, EDGES)}
_FRONT_OF_TOP = {"corner": sticker_named("UFR"), "edge": sticker_named("UF")}


class Exercise(Struct, frozen=True, tag="exercise"):
    lesson: str
    task: int
    prompt: str
    position: str
    """The facelets, for a cube that is held white up, green front."""
    moves: str = ""
    """The moves to make, where they are set."""
    buffer: str = ""
    """The sticker that hints begin from, in an exercise on letters."""
    hiding: Hiding = field(default=Hiding.NEVER, name="veil")


def exercise_for(lesson: Lesson, task_index: int, seed: int) -> Exercise:
    task = lesson.tasks[task_index]
    rng = Random(f"{lesson.name} {task_index} {seed}")
    moves, buffer, prompt = "", "", task.prompt
    match task:
        case SetMoves():
            alg = _set_moves(task, rng)
            cube, moves = Cube.of(alg).inverse(), spell(alg.moves)
            prompt = prompt.format(moves=alg, undone=alg.inverse())
        case ThreeCycle():
            cube = next(_cycles(task, rng))
        case TurnInPlace():
            cube = _turned(task, rng)
        case Swap():
            cube = _swapped(rng)
        case RandomPosition():
            cube = random_position(task.scrambled, rng)
        case LetterPairs():
            sticker = Options().buffer(_KINDS[task.pieces])
            cube, memo = _from_buffer(sticker, task.pairs, rng)
            buffer, prompt = sticker_name(sticker), prompt.format(memo=memo)
    return Exercise(lesson.name, task_index, prompt, cube.facelets, moves, buffer, task.hiding)


def _set_moves(task: SetMoves, rng: Random) -> Alg:
    return parse(task.shape.format(*(rng.choice(choice.split()) for choice in task.choices)))


def _cycles(task: ThreeCycle, rng: Random) -> Iterator[Cube]:
    """Positions made by a commutator of the kind, for which the method finds one of the kind."""
    allowed = [turn for turn in turns(True) if turn.letter in task.layers]
    while True:
        interchange = Move(rng.choice(task.interchange), rng.choice((1, 2, 3)))
        insertion = rng.choice(insertions(interchange.letter, True))
        setup = sequence(rng.choices(allowed, k=task.setups))
        cube = Cube.of(Conjugate(setup, Commutator(sequence(insertion.moves), interchange)))
        cube = rng.choice((cube, cube.inverse()))
        if min(cube.stickers.support) not in _KINDS[task.pieces].places:
            continue
        found = next_step(cube)
        if (
            isinstance(found, rules.Derivation)
            and len(found.setup) == task.setups
            and found.interchange.letter in task.interchange
            and task.first in ("either", "insertion" if found.insertion_first else "interchange")
            and all(move.letter in task.layers for move in found.alg.expand())
        ):
            yield cube


def _turned(task: TurnInPlace, rng: Random) -> Cube:
    firsts = [stickers[0] for stickers in _KINDS[task.pieces].stickers]
    pair = rng.sample(firsts, 2)
    if task.on_top:
        front = _FRONT_OF_TOP[task.pieces]
        pair = [front, Move("U", rng.choice((1, 2, 3))).permutation(front)]
        rng.shuffle(pair)
    return Cube(Case.of(*pair).effect)


def _swapped(rng: Random) -> Cube:
    on_top = (rng.sample(kind.stickers[:4], 2) for kind in (CORNERS, EDGES))
    return Cube(Case.of(*(piece[0] for pair in on_top for piece in pair)).effect)


def _from_buffer(buffer: int, pairs: int, rng: Random) -> tuple[Cube, str]:
    """Cycles that need no setup and share no piece but the buffer, and their letters."""
    cases = cycles_from(buffer)
    rng.shuffle(cases)
    effect, memo = SOLVED.stickers, []
    for case in cases:
        used = {place_of(sticker) for sticker in effect.support}
        is_apart = used.isdisjoint(map(place_of, case.stickers[1:]))
        if is_apart and rules.cycle(case.stickers, 0, True):
            effect *= case.effect
            memo.append(case.letters())
            if len(memo) == pairs:
                break
    return Cube(effect.inverse()), " ".join(memo)


@dataclass(frozen=True, slots=True)
class Dictation(Hinting):
    """Follows someone who must make set moves, with the same face as `Coaching`."""

    guide: Guide

    @staticmethod
    def start(cube: Cube, moves: Alg) -> Dictation:
        return Dictation(Guide.start(plain_plan(cube, {"": moves})))

    def turned(self, turn: Move) -> Dictation:
        guide = self.guide.turned(turn)
        if not guide.on_route and (taken_back := self.guide.jumped(guide.cube)).on_route:
            guide = taken_back
        elif len(guide.way_back) > MOST_TURNS:
            guide = Guide.start(guide.plan)
        return replace(self, guide=guide, hints_shown=0)

    def rested(self) -> Dictation:
        return self

    @property
    def cube(self) -> Cube:
        return self.guide.cube

    @property
    def frame(self) -> Frame:
        return self.guide.frame

    @property
    def made(self) -> Moves:
        """The moves so far, as the person names them."""
        return cancel(self.guide.plan.moves[: self.guide.move_index] + undo(self.guide.way_back))

    @property
    def done(self) -> bool:
        return self.cube.is_solved

    @property
    def verdict(self) -> Verdict:
        if self.done:
            return Verdict(Outcome.PROGRESS, f"Yes: {spell(self.guide.plan.moves)}.")
        if way_back := self.guide.way_back:
            text = f"You made {spell(undo(way_back))}, which does not come next."
            return Verdict(Outcome.WRONG_TURN, text, way_back)
        is_untouched = self.cube == self.guide.plan.start
        return Verdict(Outcome.UNTOUCHED if is_untouched else Outcome.UNDERWAY)

    @property
    def next_move(self) -> Move | None:
        """Once a hint has given it."""
        return next(iter(self.hints[-1].moves), None) if self.hints else None

    @property
    def highlight(self) -> tuple[frozenset[int], Arrows]:
        return self.hints[-1].stickers if self.hints else frozenset(), ()

    @property
    def _ladder(self) -> tuple[Hint, ...]:
        if self.done or (move := self.guide.next_move) is None:
            return ()
        lit = move.permutation.support
        return (
            Hint(Level.PIECES, f"The next turn is of {layer_words(move)}.", lit),
            Hint(Level.MOVES, f"{hand_words(move)}. That is {move}.", lit, moves=(move,)),
        )


@dataclass(frozen=True, slots=True)
class ExerciseAttempt:
    exercise: Exercise
    work: Coaching | Dictation
    """What to show: its `cube`, `frame`, `verdict`, `hints` and `highlight`."""
    is_begun: bool = False

    @staticmethod
    def start(exercise: Exercise) -> ExerciseAttempt:
        cube = Cube.from_facelets(exercise.position)
        if exercise.moves:
            return ExerciseAttempt(exercise, Dictation.start(cube, parse(exercise.moves)))
        buffers = (sticker_named(exercise.buffer),) if exercise.buffer else ()
        return ExerciseAttempt(exercise, Coaching(cube, buffers=buffers))

    def turned(self, turn: Move) -> ExerciseAttempt:
        """After one face turn, named by its centre. Once it is done, turns change nothing."""
        return self if self.done else replace(self, work=self.work.turned(turn), is_begun=True)

    def rested(self) -> ExerciseAttempt:
        return replace(self, work=self.work.rested())

    def hinted(self) -> ExerciseAttempt:
        return replace(self, work=self.work.hinted())

    def again(self) -> ExerciseAttempt:
        """From the first position. The hints that were used still count."""
        fresh = ExerciseAttempt.start(self.exercise)
        return replace(fresh, work=replace(fresh.work, hints_used=self.work.hints_used))

    def carried_on(self) -> ExerciseAttempt:
        """With a new step from here, in place of the way back. Set moves have no other way."""
        work = self.work
        return replace(self, work=work.afresh(work.cube)) if isinstance(work, Coaching) else self

    @property
    def done(self) -> bool:
        return self.work.done

    @property
    def is_hidden(self) -> bool:
        """Whether to hide the stickers' colours. Whoever needs help may look."""
        if self.done or self.work.hints or self.work.verdict.is_mistake:
            return False
        hiding = self.exercise.hiding
        return hiding == Hiding.ALWAYS or (hiding == Hiding.ONCE_BEGUN and self.is_begun)

    def __deepcopy__(self, memo: object) -> ExerciseAttempt:
        return self
