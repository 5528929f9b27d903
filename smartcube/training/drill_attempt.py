"""Follows an attempt at a drill, in whatever grip it is made."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, dropwhile
from operator import mul

from smartcube.algs.case import (
    COMMUTATOR_KINDS,
    Case,
    Likeness,
)
from smartcube.algs.last_layer import TOP_TURNS
from smartcube.cube import SOLVED, Cube, Permutation, conjugate, parse
from smartcube.cube.alg import Move, Moves, cancel
from smartcube.cube.frame import FRAMES, HOME, Frame
from smartcube.cube.geometry import OPPOSITE
from smartcube.cube.pieces import piece_of
from smartcube.cube.reported import read, runs_of
from smartcube.training.drills import Drill, is_solved
from smartcube.training.schedule import Review

MOST_TURNS = 200
"""Whoever makes more than this is lost or playing, and the position comes back."""
FRESH_START_MS = 600
"""After such a rest the person may begin again, whatever they have done to the cube."""
_MOST_RESTARTS = 24
_STICKERS_OF_A_LAYER = 20
_position = lru_cache(maxsize=4)(Cube.from_facelets)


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
    restarts: tuple[int, ...] = ()
    """How many of them came before each rest or wrong case."""
    effect: Cube = SOLVED
    """What the picture has made: all the turns, or those since a wrong case."""
    others: tuple[Cube, ...] = ()
    """The effects since other moments at which the person may have begun."""
    unbroken: Cube | None = None
    """All the turns, while they run on from a wrong case that may be half of a right one."""
    first_ms: int | None = None
    last_ms: int | None = None
    done: bool = False
    failed: bool = False
    """They made a wrong case, fumbled, looked at the algorithm, started again or gave up."""
    is_revealed: bool = False
    wrong: Case | None = None
    """The last case that they made instead. It is the drill's own, if made from the wrong side."""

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
        grip, step, begun = self.grip, Cube(turn.permutation), self
        is_first = self.last_ms is None and self.drill.last_grip is None
        if self.case.last_layer and is_first and turn.letter == OPPOSITE[grip.up]:
            grip = Frame(turn.letter, grip.front)  # Few last layers begin with the bottom.
        # Turning the top to look at a last layer is part of recognising it.
        is_looking = self.case.last_layer and turn.letter == grip.up and self.first_ms is None
        if self.is_begun and now_ms - (self.last_ms or 0) >= FRESH_START_MS:
            begun = replace(self._with_other(SOLVED), unbroken=None)
        moved = replace(
            begun,
            grip=grip,
            turns=(*self.turns, turn),
            effect=self.effect * step,
            others=tuple(other * step for other in begun.others),
            unbroken=begun.unbroken and begun.unbroken * step,
            first_ms=now_ms if self.first_ms is None and not is_looking else self.first_ms,
            last_ms=now_ms,
        )
        return moved._judged()

    def revealed(self) -> DrillAttempt:
        """The person asked to see the algorithm."""
        return self if self.done else replace(self, is_revealed=True, failed=True, unbroken=None)

    def again(self) -> DrillAttempt:
        """Back to the position. The clock runs on."""
        if self.done:
            return self
        return replace(self.rewound(), failed=self.failed or self.is_begun)

    def rewound(self) -> DrillAttempt:
        """Back to the position, through no fault of the person's."""
        if self.done:
            return self
        return replace(
            self, turns=(), restarts=(), effect=SOLVED, others=(), unbroken=None, wrong=None
        )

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
    def is_begun(self) -> bool:
        return bool(self.turns) and self.first_ms is not None

    @property
    def followed(self) -> int | None:
        """How many moves of the drill's algorithm are made, or None if the turns are others."""
        moves = parse(self.drill.algorithm).moves
        readings = (read(self.turns[at:], self.grip, moves) for at in (0, *self.restarts))
        return next((len(it.expected) for it in readings if it.on_course), None)

    @property
    def was_given_up(self) -> bool:
        return self.done and not is_solved(self.case, self._after(self.effect, self.grip))

    @property
    def lacks_top_turn(self) -> bool:
        return not self.done and self._solves(self.effect, self.grip)

    @property
    def slips(self) -> int:
        """How often they turned and took it back."""
        looking = self.grip.up if self.case.last_layer else ""
        made = dropwhile(lambda turn: turn.letter == looking, self.turns)
        return sum(_is_slip(run) for run in runs_of(made))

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
        return any(is_solved(self.case, cube * top) for top in tops)

    def _judged(self) -> DrillAttempt:
        if self.unbroken and (grip := self._grip_that_solves(self.unbroken)):
            cleared = replace(self, effect=self.unbroken, unbroken=None, failed=False, wrong=None)
            return cleared._solved_by(self.unbroken, grip)
        wrong = self._wrong_case()
        if not (wrong and self._is_plainly(wrong)):
            for effect in (self.effect, *self.others):
                if grip := self._grip_that_solves(effect):
                    return self._solved_by(effect, grip)
        if wrong is None:
            return self
        unbroken = self.unbroken if self.failed else self.effect
        begun = self._with_other(self.effect)
        return replace(begun, effect=SOLVED, unbroken=unbroken, failed=True, wrong=wrong)

    def _with_other(self, effect: Cube) -> DrillAttempt:
        others, restarts = (*self.others, effect), (*self.restarts, len(self.turns))
        return replace(self, others=others[-_MOST_RESTARTS:], restarts=restarts[-_MOST_RESTARTS:])

    def _solved_by(self, effect: Cube, grip: Frame) -> DrillAttempt:
        done = is_solved(self.case, self._after(effect, grip))
        failed = self.failed or effect != self.effect
        return replace(self, effect=effect, grip=grip, done=done, failed=failed)

    def _grip_that_solves(self, effect: Cube) -> Frame | None:
        """The likeliest. No case moves more stickers than a layer has."""
        if not 0 < len(effect.stickers.support) <= _STICKERS_OF_A_LAYER:
            return None
        alike = [grip for grip in FRAMES if grip.up == self.grip.up]
        others = [grip for grip in FRAMES if grip not in alike]
        grips = [self.grip, *(() if self.drill.is_on_screen else alike), *others]
        return next((grip for grip in grips if self._solves(effect, grip)), None)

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
        if self.case.compare(wrong.effect) is Likeness.INVERSE:
            return True
        shares_buffer = piece_of(self.case.stickers[0]) in map(piece_of, wrong.stickers)
        is_grip_seen = self.drill.is_on_screen or self.drill.last_grip is not None
        is_other = wrong.identity != self.case.identity
        return is_other and is_grip_seen and shares_buffer and len(wrong.stickers) == 2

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
def _cases_on_the_way(drill: Drill) -> set[Permutation | Case]:
    """Some algorithms are two others in a row."""
    turns, _ = HOME.follow(parse(drill.algorithm).moves)
    effects = accumulate((Cube(it.permutation) for turn in turns for it in turn.quarters()), mul)
    cases = (_case_made(_case(drill.case), effect, HOME) for effect in effects)
    return {case.identity for case in cases if case} - {_case(drill.case).identity}


def _is_slip(run: Moves) -> bool:
    """`U U' D` is none, since it is how a cube reports U and then E'."""
    return not cancel(run) or (len(set(run)) == 2 and len({turn.letter for turn in run}) == 1)
