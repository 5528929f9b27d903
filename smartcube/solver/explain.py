"""What a step does, in words and as places to mark on the cube.

A place is one of the 54 sticker positions in space, numbered as in `cube.geometry`, for a cube held
as the person holds it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from smartcube.algs.letters import SPEFFZ, letter_of
from smartcube.cube.alg import cancel, spell
from smartcube.cube.facelets import colour_name
from smartcube.cube.frame import HOME, Frame
from smartcube.cube.geometry import SOLVED_FACELETS, sticker_name, sticker_named
from smartcube.cube.permutation import Permutation
from smartcube.cube.pieces import CORNERS
from smartcube.cube.state import SOLVED, Cube
from smartcube.solver.explain_parts import (
    SLOT_NAMES,
    Part,
    Parts,
    parts_by_move,
    parts_of,
    place_words,
    why_so_few_move,
)
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Kind, Plan, Step
from smartcube.solver.wording import KINDS, SIDES

Arrows = tuple[tuple[int, int], ...]

_WHY_OPEN = "Plain turns move many pieces at once. Each later step moves just two or three."
_WHY_ODD = (
    "Cycles of three pieces alone would leave two corners swapped, which is called parity. "
    "Plain turns mend that first."
)
_WHY_PARITY = (
    "No number of 3-cycles can swap just two corners. This algorithm swaps "
    "two corners and two edges together, and puts everything else back."
)


@dataclass(frozen=True, slots=True)
class Journey:
    """What becomes of one piece, told by following one of its stickers."""

    source: int
    target: int
    centres: str
    """The piece's colours as face letters, that sticker's first. Empty if the cube is not known."""
    action: str
    """Such as `goes from top front to top back`, or in 3-style `goes from UF (C) to UB (A)`."""
    solves: bool

    @property
    def piece(self) -> str:
        """Its colours in a fixed order, so that it has one name wherever it is."""
        return "".join(face for face in SIDES if face in self.centres)

    def __str__(self) -> str:
        kind = "corner" if self.source in CORNERS.places else "edge"
        piece = f"{colour_name(self.piece)} {kind}".lstrip()
        return f"The {piece} {self.action}{', which solves it' if self.solves else ''}."


@dataclass(frozen=True, slots=True)
class Explanation:
    title: str
    purpose: str
    """The step's own reason if it has one, or else what its kind is for."""
    journeys: tuple[Journey, ...]
    parts: Parts
    move_parts: tuple[tuple[Part, ...], ...]
    """For each of the step's moves, its part, or the parts that merged in it."""
    why: str
    stickers: frozenset[int]
    """The places to mark as the step begins. Plain turns single out none."""
    arrows: Arrows

    def lines(self) -> list[str]:
        """The explanation in sentences, without its title."""
        recipe = ", ".join(f"{part} ({spell(cancel(moves))})" for part, moves in self.parts.items())
        told = [*map(str, self.journeys), f"In order: {recipe}." if recipe else "", self.why]
        return [line for line in told if line]


@lru_cache(maxsize=64)
def explain(
    step: Step,
    frame: Frame = HOME,
    letters: str = "",
    cube: Cube | None = None,
    is_opening: bool = False,
) -> Explanation:
    """Explain a step that begins in `frame`. Given the `cube`, pieces are named by colour too.

    Given `letters`, places are named by sticker and letter, and otherwise in words.
    """
    title, purpose = _title(step), step.reason or KINDS[step.kind].purpose
    if step.kind == Kind.TURNS:
        is_odd = cube is not None and cube.corners.permutation.parity
        why = (_WHY_ODD if is_odd else _WHY_OPEN) if is_opening else ""
        return Explanation(title, purpose, (), {}, ((),) * len(step.moves), why, frozenset(), ())

    effect = SOLVED.after(step.moves).stickers
    cycles = _one_cycle_per_group_of_pieces(effect, step.label, letters)
    journeys = tuple(
        _journey(place, effect, frame, letters, cube)
        for cycle in cycles
        for place in cycle[: len(_pieces(cycle))]
    )
    parts = parts_of(step.alg)
    if Part.A in parts:
        why = why_so_few_move(parts, len(journeys))
    else:
        why = _WHY_PARITY if step.kind == Kind.PARITY else ""
    arrows = tuple((place, effect(place)) for cycle in cycles for place in cycle)
    return Explanation(
        title, purpose, journeys, parts, parts_by_move(parts), why, effect.support, arrows
    )


def explain_plan(plan: Plan, letters: str = SPEFFZ) -> Iterator[Explanation]:
    """Each step in turn, for the cube and the frame that it starts from."""
    cube, frame = plan.start, plan.frame
    for index, step in enumerate(plan.steps):
        yield explain(step, frame, _letters_for(plan, letters), cube, _opens(plan, index))
        cube, frame = cube.after(step.moves, frame), frame.follow(step.moves)[1]


def explain_current(guide: Guide, letters: str = SPEFFZ) -> Explanation | None:
    """The step that the person is in, unless the plan has ended."""
    if guide.step is None:
        return None
    cube, frame = guide.step_start
    letters = _letters_for(guide.plan, letters)
    return explain(guide.step, frame, letters, cube, _opens(guide.plan, guide.step_index))


def highlight(guide: Guide, letters: str = SPEFFZ) -> tuple[frozenset[int], Arrows]:
    """The places to mark now, and the arrows between them. They travel with the step's pieces."""
    explanation = explain_current(guide, letters)
    if explanation is None or guide.lost:
        return frozenset(), ()
    start, frame = guide.step_start
    carried = start.places(frame).inverse() * guide.cube.places(guide.frame)
    arrows = tuple((carried(tail), carried(head)) for tail, head in explanation.arrows)
    return frozenset(map(carried, explanation.stickers)), arrows


def _letters_for(plan: Plan, letters: str) -> str:
    """Only a 3-style plan, which is one with a memo, is told in letters."""
    return letters if plan.memo else ""


def _title(step: Step) -> str:
    """A letter pair joins the title. The name of a stage would only repeat it."""
    if step.label and step.kind == Kind.TURNS:
        return step.label[0].upper() + step.label[1:]
    name = KINDS[step.kind].name
    is_pair = len(step.label) > 1 and " " not in step.label
    return f"{name}: {step.label}" if is_pair else name


def _opens(plan: Plan, index: int) -> bool:
    return any(step.kind != Kind.TURNS for step in plan.steps[index + 1 :])


def _pieces(places: tuple[int, ...]) -> frozenset[str]:
    return frozenset(SLOT_NAMES[place] for place in places)


def _one_cycle_per_group_of_pieces(
    effect: Permutation, label: str, letters: str
) -> list[tuple[int, ...]]:
    """Any sticker of a piece tells its story. Prefer those the label names, then those in view."""

    def merit(cycle: tuple[int, ...]) -> tuple[bool, int]:
        is_named = bool(letters) and "".join(letter_of(p, letters) for p in cycle[1:]) == label
        return is_named, sum(SOLVED_FACELETS[place] in "URF" for place in cycle)

    starts = [cycle[at:] + cycle[:at] for cycle in effect.cycles() for at in range(len(cycle))]
    best: dict[frozenset[str], tuple[int, ...]] = {}
    for cycle in sorted(starts, key=merit, reverse=True):
        best.setdefault(_pieces(cycle), cycle)
    return list(best.values())


def _place_name(place: int, letters: str) -> str:
    name = sticker_name(place)
    return f"{name} ({letter_of(place, letters)})" if letters else place_words(name)


def _journey(
    source: int, effect: Permutation, frame: Frame, letters: str, cube: Cube | None
) -> Journey:
    target = effect(source)
    here, there = (_place_name(place, letters) for place in (source, target))
    if SLOT_NAMES[source] != SLOT_NAMES[target]:
        action = f"goes from {here} to {there}"
    elif source in CORNERS.places:
        is_clockwise = (CORNERS.places[target][1] - CORNERS.places[source][1]) % 3 == 1
        action = f"at {here} twists {'clockwise' if is_clockwise else 'anticlockwise'}"
    else:
        action = f"at {here} flips"
    if cube is None:
        return Journey(source, target, "", action, solves=False)

    sticker_at = cube.places(frame).inverse()
    name = sticker_name(source)
    places = (sticker_named(face + name.replace(face, "")) for face in name)
    centres = "".join(SOLVED_FACELETS[sticker_at(place)] for place in places)
    return Journey(source, target, centres, action, frame.rotation(sticker_at(source)) == target)
