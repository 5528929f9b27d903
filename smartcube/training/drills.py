"""Makes a drill from a case and a seed, and follows an attempt at it in any grip."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import accumulate, product
from operator import mul
from random import Random

from msgspec import Struct

from smartcube.algs.case import (
    COMMUTATOR_KINDS,
    Case,
    CaseKind,
    Likeness,
    Showing,
    last_layer_cases,
)
from smartcube.algs.last_layer import GOALS, TOP_TURNS
from smartcube.algs.sheet import OwnAlgorithms, regripped
from smartcube.cube import SOLVED, Cube, conjugate, parse
from smartcube.cube.alg import Alg, Move, Moves, cancel, sequence
from smartcube.cube.frame import FRAMES, HOME, Frame
from smartcube.cube.geometry import FACES, OPPOSITE
from smartcube.cube.pieces import piece_of
from smartcube.cube.reported import runs_of
from smartcube.solver.plan import Options
from smartcube.training.schedule import Review

MOST_TURNS = 200
"""Whoever makes more than this is lost or playing, and the position comes back."""
FRESH_START_MS = 600
"""After such a rest the person may begin again, whatever they have done to the cube."""
_MOST_FRESH_STARTS = 24
_STICKERS_OF_A_LAYER = 20
_position = lru_cache(maxsize=4)(Cube.from_facelets)


class Drill(Struct, frozen=True, tag="drill"):
    case: str
    label: str
    """The case's letters, or a name such as `OLL 27`."""
    position: str
    """The facelets, with each face named by the side that the person sees it on."""
    algorithm: str
    """For whoever asks."""
    grip: tuple[str, str]
    """The centres on top and in front of the cube in the person's hands, by the settings."""
    colours: tuple[str, str]
    """Those of the cube in the picture."""
    showing: Showing = Showing.BOTH
    is_shown: bool = False
    """The case is being learnt, so its algorithm is on show from the start."""
    last_grip: tuple[str, str] | None = None
    """The one that the case before was made in, which is likelier."""


def drill_for(
    case: Case,
    seed: int,
    options: Options,
    own: OwnAlgorithms = (),
    showing: Showing = Showing.BOTH,
    tops: Collection[str] = FACES,
    is_shown: bool = False,
) -> Drill:
    """A last layer is always a picture, with one of the centres in `tops` on top."""
    grip = colours = options.frame.up, options.frame.front
    label, algorithm = case.title(options.scheme, options.buffers), options.sheet(own)[case].alg
    position = Cube(case.effect).inverse()
    if case.last_layer:
        rng = Random(f"{case.key} {seed}")
        frame = rng.choice([frame for frame in FRAMES if frame.up in tops] or FRAMES)
        # A case is learnt from the angle that its algorithm begins at.
        position = Cube.of(algorithm).inverse() if is_shown else _as_in_a_solve(case, rng)
        algorithm = _with_top_turns(algorithm, case, position)
        colours, showing = (frame.up, frame.front), Showing.PICTURE
    written = algorithm.written
    return Drill(case.key, label, position.facelets, written, grip, colours, showing, is_shown)


def _with_top_turns(algorithm: Alg, case: Case, position: Cube) -> Alg:
    """With those that it needs before and after, from this angle."""
    turns: list[Moves] = [(), *((Move("U", amount),) for amount in (1, 3, 2))]
    for after, before in product(turns, repeat=2):
        whole = sequence((*before, regripped(algorithm) if after else algorithm, *after))
        if _is_solved(case, position * Cube.of(whole)):
            return whole
    return algorithm


def _is_solved(case: Case, cube: Cube) -> bool:
    return GOALS[case.kind].matches(cube) if case.last_layer else cube.is_solved


def _as_in_a_solve(case: Case, rng: Random) -> Cube:
    """A last layer from any angle, and with whatever its goal leaves open in any order."""
    before, after = rng.choice(TOP_TURNS), rng.choice(TOP_TURNS)
    return rng.choice(_orders(case.kind)) * before * Cube(case.effect).inverse() * after


@cache
def _orders(kind: CaseKind) -> list[Cube]:
    orders = [SOLVED, *(Cube(case.effect) for case in last_layer_cases(CaseKind.PLL))]
    cubes = (turn * order for turn in TOP_TURNS for order in orders)
    return [cube for cube in cubes if GOALS[kind].matches(cube)]


@dataclass(frozen=True, slots=True)
class DrillAttempt:
    """`DrillAttempt.of(drill, now_ms)` begins. All times are from one clock.

    No cube reports how it is held, so the turns are tried in every grip, and the one that solves
    the case is taken to be the person's.
    """

    drill: Drill
    shown_ms: int
    grip: Frame
    turns: Moves = ()
    """Named by centre, like the effects."""
    effect: Cube = SOLVED
    """What the picture has made: all the turns, or those since a wrong case."""
    others: tuple[Cube, ...] = ()
    """The effects since other moments at which the person may have begun."""
    first_ms: int | None = None
    last_ms: int | None = None
    done: bool = False
    failed: bool = False
    """They made a wrong case, fumbled, looked at the algorithm, started again or gave up."""
    is_revealed: bool = False
    wrong: Case | None = None
    """The last case that they made instead."""

    @staticmethod
    def of(drill: Drill, now_ms: int) -> DrillAttempt:
        grip = Frame(*(drill.last_grip or drill.grip))
        return DrillAttempt(drill, now_ms, grip, is_revealed=drill.is_shown)

    def turned(self, turn: Move, now_ms: int) -> DrillAttempt:
        """After one face turn, named by its centre."""
        if self.done:
            return self
        if len(self.turns) >= MOST_TURNS:
            return self.again()
        grip, others, step = self.grip, self.others, Cube(turn.permutation)
        if self.case.last_layer and self.last_ms is None and turn.letter == OPPOSITE[grip.up]:
            grip = Frame(turn.letter, grip.front)  # Nobody begins a last layer with the bottom.
        # Turning the top to look at a last layer is part of recognising it.
        is_looking = self.case.last_layer and turn.letter == grip.up and self.first_ms is None
        if self.turns and now_ms - (self.last_ms or 0) >= FRESH_START_MS:
            others = (*others, SOLVED)[-_MOST_FRESH_STARTS:]
        moved = replace(
            self,
            grip=grip,
            turns=self.turns if is_looking else (*self.turns, turn),
            effect=self.effect * step,
            others=tuple(other * step for other in others),
            first_ms=now_ms if self.first_ms is None and not is_looking else self.first_ms,
            last_ms=now_ms,
        )
        return moved._judged()

    def revealed(self) -> DrillAttempt:
        """The person asked to see the algorithm."""
        return self if self.done else replace(self, is_revealed=True, failed=True)

    def again(self) -> DrillAttempt:
        """Back to the position. The clock runs on."""
        if self.done:
            return self
        return replace(self.rewound(), failed=self.failed or bool(self.turns))

    def rewound(self) -> DrillAttempt:
        """Back to the position, through no fault of the person's."""
        return self if self.done else replace(self, turns=(), effect=SOLVED, others=(), wrong=None)

    def retraced(self, turns: Moves) -> DrillAttempt:
        """With these turns in place of those that were heard."""
        retraced, now_ms = self.rewound(), self.last_ms or self.shown_ms
        for turn in turns:
            retraced = retraced.turned(turn, now_ms)
        return retraced

    def given_up(self, now_ms: int) -> DrillAttempt:
        if self.done:
            return self
        return replace(self, done=True, failed=True, is_revealed=True, last_ms=now_ms)

    def review(self, date: float) -> Review:
        """The result, once it is done. `date` is in seconds since 1970."""
        last = self.shown_ms if self.last_ms is None else self.last_ms
        first = last if self.first_ms is None else self.first_ms
        recognition, execution = max(first - self.shown_ms, 0), max(last - first, 0)
        return Review(self.drill.case, date, recognition, execution, self.slips, self.failed)

    @property
    def was_given_up(self) -> bool:
        return self.done and not _is_solved(self.case, self._after(self.effect, self.grip))

    @property
    def lacks_top_turn(self) -> bool:
        return not self.done and self._solves(self.effect, self.grip)

    @property
    def slips(self) -> int:
        """How often they turned and took it back."""
        return sum(_is_slip(run) for run in runs_of(self.turns))

    @property
    def frame(self) -> Frame:
        """How to hold `cube` in the picture."""
        return Frame(*self.drill.colours)

    @property
    def cube(self) -> Cube:
        """What the picture shows now."""
        return self._pictured(self.effect)

    @property
    def start(self) -> Cube:
        """What it showed at first."""
        return self._pictured(SOLVED)

    @property
    def case(self) -> Case:
        return _case(self.drill.case)

    def _pictured(self, effect: Cube) -> Cube:
        return Cube(conjugate(self.frame.rotation, self._after(effect, self.grip).stickers))

    def _after(self, effect: Cube, grip: Frame) -> Cube:
        return _position(self.drill.position) * effect.seen_from(grip)

    def _solves(self, effect: Cube, grip: Frame) -> bool:
        """But for a last turn of the top."""
        cube, tops = self._after(effect, grip), TOP_TURNS if self.case.last_layer else [SOLVED]
        return any(_is_solved(self.case, cube * top) for top in tops)

    def _judged(self) -> DrillAttempt:
        wrong = self._wrong_case()
        if not (wrong and self._is_plainly(wrong)):
            for effect, grip in self._readings():
                if self._solves(effect, grip):
                    done = _is_solved(self.case, self._after(effect, grip))
                    failed = self.failed or effect != self.effect
                    return replace(self, effect=effect, grip=grip, done=done, failed=failed)
        if wrong is None:
            return self
        others = (*self.others, self.effect)
        return replace(self, effect=SOLVED, others=others, failed=True, wrong=wrong)

    def _readings(self) -> Iterator[tuple[Cube, Frame]]:
        """The likeliest first. No case moves more stickers than a last layer has."""
        grips = sorted(FRAMES, key=lambda grip: (grip != self.grip, grip.up != self.grip.up))
        for effect in (self.effect, *self.others):
            if 0 < len(effect.stickers.support) <= _STICKERS_OF_A_LAYER:
                yield from ((effect, grip) for grip in grips)

    def _wrong_case(self) -> Case | None:
        """Unless the drill's own algorithm does that on its way."""
        made = _case_made(self.case, self.effect, self.grip)
        is_expected = made and made.identity in _cases_on_the_way(self.drill)
        return None if is_expected else made

    def _is_plainly(self, wrong: Case) -> bool:
        """An inverse, or many a twist or flip, would be right in some other grip.

        The first time that is the less likely story. If they make it again, they mean it.
        """
        if self.failed or self.case.last_layer:
            return False
        shares_buffer = piece_of(self.case.stickers[0]) in map(piece_of, wrong.stickers)
        is_inverse = self.case.compare(wrong.effect) is Likeness.INVERSE
        return is_inverse or (len(wrong.stickers) == 2 and shares_buffer)

    def __deepcopy__(self, memo: object) -> DrillAttempt:
        return self


@lru_cache(maxsize=4)
def _case(key: str) -> Case:
    case = Case.named(key)
    assert case, "a drill is made from a case"
    return case


def _case_made(wanted: Case, effect: Cube, grip: Frame) -> Case | None:
    """Of a kind that can be taken for the wanted one. A last layer is the same on any side."""
    if len(effect.stickers.support) > _STICKERS_OF_A_LAYER:
        return None
    kinds = COMMUTATOR_KINDS if wanted.is_cycle else [wanted.kind]
    seen = (effect.seen_from(each).stickers for each in (FRAMES if wanted.last_layer else [grip]))
    return next(filter(None, (Case.done_by(it, wanted.stickers, kinds) for it in seen)), None)


@lru_cache(maxsize=4)
def _cases_on_the_way(drill: Drill) -> set[object]:
    """Some algorithms are two others in a row. The drill's own case is the last."""
    turns, _ = HOME.follow(parse(drill.algorithm).moves)
    effects = accumulate((Cube(it.permutation) for turn in turns for it in turn.quarters()), mul)
    cases = (_case_made(_case(drill.case), effect, HOME) for effect in effects)
    return {case.identity for case in cases if case}


def _is_slip(run: Moves) -> bool:
    """`U U' D` is none, since it is how a cube reports U and then E'."""
    return not cancel(run) or (len(set(run)) == 2 and len({turn.letter for turn in run}) == 1)
