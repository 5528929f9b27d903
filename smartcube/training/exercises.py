"""Makes an exercise from a lesson's task and a seed."""

from collections.abc import Iterator
from itertools import pairwise
from operator import ne
from random import Random

from msgspec import Struct, field
from msgspec.structs import replace

from smartcube.algs.case import Case, cycles_from
from smartcube.cube import SOLVED, Cube, parse
from smartcube.cube.alg import Alg, Move, motion, spell
from smartcube.cube.geometry import SOLVED_FACELETS, sticker_name, sticker_named
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.solver.learn import rules
from smartcube.solver.learn.method import is_odd, next_step
from smartcube.solver.learn.rules import Recipe, place_of
from smartcube.solver.plan import Options
from smartcube.solver.scramble import random_position
from smartcube.training.course import (
    Bookmark,
    FromMemo,
    Help,
    Hiding,
    RandomPosition,
    SetMoves,
    Skill,
    Swap,
    ThreeCycle,
    TurnInPlace,
    card_at,
    lesson_named,
)
from smartcube.training.recipes import ways_to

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
    skill: Skill = Skill.SOLVE
    help: Help = Help.COLOURED
    stickers: str = ""
    """Those that are numbered, where the exercise is on one commutator."""
    commutator: str = ""
    """The way to make it that the hints give."""


def exercise_for(bookmark: Bookmark, seed: int) -> Exercise:
    task, (key, *_) = card_at(bookmark), lesson_named(bookmark.lesson).keys_of(bookmark.card)
    rng = Random(f"{key} {seed}")
    blank = Exercise(*key, task.text, SOLVED.facelets)
    match task:
        case SetMoves():
            alg = _set_moves(task, rng)
            prompt = task.text.format(moves=_unbroken(alg), undone=_unbroken(alg.inverse()))
            return _on(
                Cube.of(alg).inverse(), replace(blank, prompt=prompt, moves=spell(alg.moves))
            )
        case ThreeCycle():
            return _with(next(_cycles(task, rng)), replace(blank, skill=task.skill, help=task.help))
        case TurnInPlace(is_led=True):
            recipe = next_step(_turned(task, rng))
            assert isinstance(recipe, Recipe)
            return _with(recipe, replace(blank, skill=Skill.COMMUTATOR, help=Help.LED))
        case TurnInPlace():
            return _on(_turned(task, rng), blank)
        case Swap():
            return _on(_swapped(rng), blank)
        case RandomPosition():
            return _on(_scrambled(task, rng), replace(blank, skill=task.skill))
        case FromMemo():
            buffer = Options().buffer(_KINDS[task.pieces])
            cube, memo = _from_buffer(buffer, task.pairs, rng)
            told = replace(blank, prompt=task.text.format(memo=memo), hiding=task.hiding)
            return _on(cube, replace(told, buffer=sticker_name(buffer)))
    raise ValueError(f"{bookmark} is no task")


def _on(cube: Cube, exercise: Exercise) -> Exercise:
    return replace(exercise, position=cube.facelets)


def _with(recipe: Recipe, exercise: Exercise) -> Exercise:
    stickers = " ".join(map(sticker_name, recipe.stickers))
    solved_by_it = Cube.of(recipe.alg).inverse()
    return _on(solved_by_it, replace(exercise, stickers=stickers, commutator=str(recipe.alg)))


def _unbroken(alg: Alg) -> str:
    return str(alg).replace(" ", "\N{NO-BREAK SPACE}")


def _set_moves(task: SetMoves, rng: Random) -> Alg:
    return parse(task.shape.format(*(rng.choice(choice.split()) for choice in task.choices)))


def _cycles(task: ThreeCycle, rng: Random) -> Iterator[Recipe]:
    """Recipes of the kind, for three stickers that have no way with fewer setup moves."""
    places = [at for at in _KINDS[task.pieces].places if SOLVED_FACELETS[at] in task.seen]
    seconds = list(map(sticker_named, task.second.split())) or places
    while True:
        stickers = rng.choice(places), rng.choice(seconds), rng.choice(places)
        if len(set(map(place_of, stickers))) < 3:
            continue
        if not any(any(ways_to(stickers, fewer)) for fewer in range(task.setups)):
            fitting = [each for each in ways_to(stickers, task.setups) if _fits(each, task)]
            yield from sorted(fitting, key=lambda recipe: recipe.effort)[:1]


def _fits(recipe: Recipe, task: ThreeCycle) -> bool:
    """In a plain case the first part brings 1 to 2. Each setup move takes one sticker alone."""
    first = "insertion" if recipe.insertion_first else "interchange"
    is_plain = task.help is Help.LED or bool(task.second) or task.first != "either"
    places = [
        tuple(map(motion(recipe.setup[:at]), recipe.stickers)) for at in range(task.setups + 1)
    ]
    return (
        recipe.interchange.letter in task.interchange
        and all(move.letter in task.layers for move in recipe.moves)
        and task.first in ("either", first)
        and recipe.is_on_face != task.is_sideways
        and (recipe.gate == recipe.stickers[1] or not is_plain)
        and all(sum(map(ne, before, after)) == 1 for before, after in pairwise(places))
    )


def _turned(task: TurnInPlace, rng: Random) -> Cube:
    pair = rng.sample([stickers[0] for stickers in _KINDS[task.pieces].stickers], 2)
    if task.is_led:
        front = _FRONT_OF_TOP[task.pieces]
        pair = rng.sample([front, Move("U", rng.choice((1, 3))).permutation(front)], 2)
    return Cube(Case.of(*pair).effect)


def _swapped(rng: Random) -> Cube:
    """Neighbours, so that a quarter turn of the top leaves one cycle of each kind."""
    firsts = (rng.choice(kind.stickers[:4])[0] for kind in (CORNERS, EDGES))
    return Cube(Case.of(*(at for it in firsts for at in (it, Move("U").permutation(it)))).effect)


def _scrambled(task: RandomPosition, rng: Random) -> Cube:
    """One step alone is to be a commutator, so that cube has no parity."""
    cube = random_position(task.scrambled, rng)
    return cube.after([Move("U")]) if task.skill is Skill.STEP and is_odd(cube) else cube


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
