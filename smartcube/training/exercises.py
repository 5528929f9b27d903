"""Makes an exercise from a lesson's task and a seed. Every exercise ends with a solved cube."""

from collections.abc import Iterator
from random import Random

from smartcube.algs.cases import cycles_from, effect_of
from smartcube.algs.letters import letter_of
from smartcube.cube.alg import Alg, Commutator, Conjugate, Move, sequence, spell
from smartcube.cube.geometry import sticker_name, sticker_named
from smartcube.cube.notation import parse
from smartcube.cube.permutation import Permutation
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.cube.state import SOLVED, Cube
from smartcube.solver.learn import rules
from smartcube.solver.learn.layers import insertions, place_of, turns
from smartcube.solver.learn.method import next_step
from smartcube.solver.plan import Options
from smartcube.training.course import (
    Lesson,
    LetterPairs,
    RandomPosition,
    SetMoves,
    Swap,
    ThreeCycle,
    TurnInPlace,
)
from smartcube.training.records import Exercise
from smartcube.training.scrambles import random_position

_KINDS = {kind.name: kind for kind in (CORNERS, EDGES)}
_FRONT_OF_TOP = {"corner": sticker_named("UFR"), "edge": sticker_named("UF")}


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
    return Exercise(lesson.name, task_index, prompt, cube.facelets, moves, buffer, task.veil)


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
    return Cube(effect_of(tuple(pair)))


def _swapped(rng: Random) -> Cube:
    on_top = (rng.sample(kind.stickers[:4], 2) for kind in (CORNERS, EDGES))
    return Cube(Permutation.from_cycles(*(p for a, b in on_top for p in zip(a, b, strict=True))))


def _from_buffer(buffer: int, pairs: int, rng: Random) -> tuple[Cube, str]:
    """Cycles that need no setup and share no piece but the buffer, and their letters."""
    cases = cycles_from(buffer)
    rng.shuffle(cases)
    effect, memo = SOLVED.stickers, []
    for case in cases:
        used = {place_of(sticker) for sticker in effect.support}
        if used.isdisjoint(map(place_of, case[1:])) and rules.cycle(case, 0, True):
            effect *= effect_of(case)
            memo.append("".join(map(letter_of, case[1:])))
            if len(memo) == pairs:
                break
    return Cube(effect.inverse()), " ".join(memo)
