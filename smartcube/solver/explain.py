"""What a step does, in words and as places to mark on the cube.

A place is one of the 54 sticker positions in space, numbered as in `cube.geometry`, for a cube held
as the person holds it. A commutator's parts are its insertion and its interchange.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from smartcube.algs.letters import SPEFFZ, letter_of
from smartcube.cube import SOLVED, Cube, Permutation
from smartcube.cube.alg import Alg, Commutator, Conjugate, Move, cancel, motion, spell, undo
from smartcube.cube.frame import HOME, Frame
from smartcube.cube.geometry import COLOURS, SOLVED_FACELETS, sticker_name, sticker_named
from smartcube.cube.pieces import CORNERS, EDGES, kind_of
from smartcube.cube.words import grip_words, in_order, part_names, piece_words, place_words
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Kind, Plan, Step

SLOT_NAMES = {
    sticker: sticker_name(kind.stickers[slot][0])
    for kind in (CORNERS, EDGES)
    for sticker, (slot, _) in kind.places.items()
}
"""For each sticker but the centres, the place that it is part of."""
_MEMO_LINE, _WORD = re.compile(r"(\w+): (.*?)\.(?: |$)"), re.compile(r"\S+")
_MEMO_HEADINGS = {
    Kind.EDGES: "Edges",
    Kind.CORNERS: "Corners",
    Kind.TWIST: "Twisted",
    Kind.FLIP: "Flipped",
}
_FEW = 3
_THE_REST = "Any other piece meets at most one of the two, whose undoing puts it back."
Arrows = tuple[tuple[int, int], ...]
_WHY_OPEN = "Plain turns move many pieces at once. Each later step moves just a few."
_WHY_ODD = (
    "Cycles of three pieces alone would leave two corners swapped, which is called parity. "
    "Plain turns mend that first."
)
_WHY_PARITY = (
    "No number of 3-cycles can swap just two corners. This algorithm swaps "
    "two corners and two edges together, and puts everything else back."
)
_WHY_TARGET = (
    "The setup brings the target to where one known swap reaches it, and is then undone. "
    "That swap also exchanges two other pieces, which the next one puts back."
)
_WHYS = {Kind.PARITY: _WHY_PARITY, Kind.TARGET: _WHY_TARGET}
_WHYS_OF_M2 = {
    Kind.PARITY: "An odd number of targets leaves the middle slice half a turn round. This turns "
    "it back, and swaps UB with UL. The odd corner puts those two right.",
    Kind.TARGET: "M2 swaps the buffer with UB, where a setup brings the target. It also leaves the "
    "middle slice half a turn round, centres and all, until the next target. So UF and DB have "
    "algorithms of their own, and take each other's when they are the second of a pair.",
}


class Caption(NamedTuple):
    name: str
    purpose: str


STYLES = {
    "pairs": Caption("Shortest", "To get the cube solved, in about four commutators."),
    "learn": Caption("Learn", "To do it yourself: longer, with a rule for each step."),
    "3style": Caption("3-style", "For blindfold: by your buffers, letters and methods."),
    "guided": Caption("Guided", "A few plain turns, then corners, then edges."),
    "pure": Caption("Pure", "Commutators alone, to see how far one idea goes."),
    "stages": Caption("Stages", "Corners, then edges: first into place, then the right way round."),
}
"""By `Style`."""

KINDS = {
    "turns": Caption("Plain turns", "Turns to make one after another, with no pattern to spot."),
    "corners": Caption(
        "Cycle three corners", "Three corners trade places, and the rest come back."
    ),
    "edges": Caption("Cycle three edges", "Three edges trade places, and the rest come back."),
    "pairs": Caption(
        "Cycle corners and edges",
        "Three corners trade places, three edges do too, and the rest come back.",
    ),
    "twist": Caption("Twist two corners", "Turns corners that are in place the right way round."),
    "flip": Caption("Flip two edges", "Turns edges that are in place the right way round."),
    "parity": Caption("Mend parity", "Swaps two corners and two edges, which no 3-cycle can do."),
    "target": Caption(
        "Solve one target", "Swaps the piece in the buffer with the one at its home."
    ),
}
"""By `Kind`."""


class Part(StrEnum):
    SETUP = "setup"
    INSERTION = "insertion"
    INTERCHANGE = "interchange"
    UNDO_INSERTION = "undo insertion"
    UNDO_INTERCHANGE = "undo interchange"
    BODY = "algorithm"
    """What stands in the place of a commutator, such as the swap that mends parity."""
    UNDO_SETUP = "undo setup"

    @property
    def subject(self) -> "Part":
        """The part that it undoes, or else itself."""
        return Part(self.removeprefix("undo "))

    @property
    def is_undoing(self) -> bool:
        return self is not self.subject


Parts = dict[Part, tuple[Move, ...]]
_UNDOING = {Part.INSERTION: Part.UNDO_INSERTION, Part.INTERCHANGE: Part.UNDO_INTERCHANGE}


def parts_of(alg: Alg) -> Parts:
    """The parts that it has, in the order in which they are made."""
    setup: tuple[Move, ...] = ()
    while isinstance(alg, Conjugate):
        setup, alg = setup + alg.setup.expand(), alg.body
    if isinstance(alg, Commutator):
        a, b = alg.a.expand(), alg.b.expand()
        first, second = map(Part, part_names(len(a), len(b)))
        middle = {first: a, second: b, _UNDOING[first]: undo(a), _UNDOING[second]: undo(b)}
    else:
        middle = {Part.BODY: alg.expand()}
    parts = {Part.SETUP: setup, **middle, Part.UNDO_SETUP: undo(setup)}
    return {part: moves for part, moves in parts.items() if moves}


def part_of_each_move(alg: Alg) -> tuple[Part, ...]:
    """With nothing cancelled."""
    return tuple(part for part, moves in parts_of(alg).items() for _ in moves)


def parts_by_move(parts: Parts) -> tuple[tuple[Part, ...], ...]:
    """For each move left after cancelling, its part, or the parts that merged in it."""
    kept: tuple[Move, ...] = ()
    owners: list[tuple[Part, ...]] = []
    for part, moves in _as_made(parts).items():
        for move in moves:
            before, kept = kept, cancel((*kept, move))
            if len(kept) > len(before):
                owners.append((part,))
                continue
            met = max(at for at, old in enumerate(before) if old.letter == move.letter)
            if len(kept) < len(before):
                del owners[met]
            elif part not in owners[met]:
                owners[met] += (part,)
    return tuple(owners)


def _as_made(parts: Parts) -> Parts:
    """An insertion's last move on the interchange's axis cancels with its own undoing."""
    insertion = parts.get(Part.INSERTION, ())
    axes = {move.axis for move in parts.get(Part.INTERCHANGE, ())}
    while insertion and axes == {insertion[-1].axis}:
        insertion = insertion[:-1]
    return parts | {Part.INSERTION: insertion, Part.UNDO_INSERTION: undo(insertion)}


def why_so_few_move(parts: Parts, moved: int) -> str:
    """The argument from the overlap of its parts, for a commutator that moves this many pieces."""
    first, second = dict.fromkeys(part for part in (*parts, *_UNDOING) if part in _UNDOING)
    a, b = (motion(parts.get(part, ())) for part in (first, second))
    shared = _slots(a.support) & _slots(b.support)
    there = [sticker for sticker, slot in SLOT_NAMES.items() if slot in shared]
    caught = shared | _slots(map(a.inverse(), there)) | _slots(map(b.inverse(), there))
    lead = "After the setup, the" if Part.SETUP in parts else "The"
    opening = f"{lead} {first} and the {second}"
    places = ", ".join(place_words(sticker_named(slot)) for slot in sorted(shared))
    if len(shared) > _FEW:
        return (
            f"{opening} overlap in {len(shared)} places. Yet making both and undoing the {first} "
            f"does just what the {second} alone does to all but {moved} pieces, so undoing "
            f"the {second} puts all the others back."
        )
    if sorted(map(len, shared)) == [EDGES.sides, CORNERS.sides] and moved == len(caught) == 6:
        unmade = parts[Part.INSERTION][len(_as_made(parts)[Part.INSERTION]) :]
        edge, corner = (place_words(sticker_named(slot)) for slot in sorted(shared, key=len))
        return (
            f"{opening} overlap only at the {corner} corner and the {edge} edge. Three corners "
            "and three edges pass through there, and so they cycle. Every other piece is put back."
            + (f" The insertion's last {spell(unmade)} cancels, so you skip it." if unmade else "")
        )
    if len(shared) != 1:
        narrowing = f", and just {moved} end up changed" if moved < len(caught) else ""
        return (
            f"{opening} overlap in {len(shared)} places ({places}). "
            f"Only {len(caught)} pieces can meet both{narrowing}. {_THE_REST}"
        )
    overlap = f"{opening} overlap only at {places}."
    if len(caught) == 3:
        return f"{overlap} Three pieces pass through that place, and so they cycle. {_THE_REST}"
    turner, carrier = (first, second) if _slots(map(a, there)) == shared else (second, first)
    return (
        f"{overlap} The {turner} turns one piece there, and undoing it turns another the other "
        f"way, because the {carrier} changes which piece is there. {_THE_REST}"
    )


def _slots(stickers: Iterable[int]) -> set[str]:
    return {SLOT_NAMES[sticker] for sticker in stickers if sticker in SLOT_NAMES}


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
        """The piece's colours in a fixed order, so that it has one name wherever it is."""
        return in_order(self.centres)

    def __str__(self) -> str:
        piece = piece_words(self.centres) if self.centres else kind_of(self.source).name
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

    effect, whys = SOLVED.after(step.moves).stickers, _WHYS
    if _leaves_slice_turned(step):
        whys = _WHYS_OF_M2
        # Nothing is at home while the centres are not, so the pieces are told by place alone.
        effect, cube = _without_centres(motion(step.moves)), None
    cycles = _one_cycle_per_group_of_pieces(effect, step.label, letters)
    journeys = tuple(
        _journey(place, effect, frame, letters, cube)
        for cycle in cycles
        for place in cycle[: len(_pieces(cycle))]
    )
    parts = parts_of(step.alg)
    if Part.INSERTION in parts:
        why = why_so_few_move(parts, len(journeys))
    else:
        why = whys.get(step.kind, "")
    arrows = tuple((place, effect(place)) for cycle in cycles for place in cycle)
    return Explanation(
        title, purpose, journeys, parts, parts_by_move(parts), why, effect.support, arrows
    )


def explain_plan(plan: Plan, letters: str = SPEFFZ) -> Iterator[Explanation]:
    """Each step in turn, for the cube and the frame that it starts from."""
    for index, (step, alone) in enumerate(zip(plan.steps, plan.each_step(), strict=True)):
        yield explain(
            step, alone.frame, _letters_for(plan, letters), alone.start, _opens(plan, index)
        )


def explain_current(guide: Guide, letters: str = SPEFFZ) -> Explanation | None:
    """The step that the person is in, unless the plan has ended."""
    if guide.step is None:
        return None
    cube, frame = guide.step_start
    letters = _letters_for(guide.plan, letters)
    return explain(guide.step, frame, letters, cube, _opens(guide.plan, guide.step_index))


def highlight(guide: Guide) -> tuple[frozenset[int], Arrows]:
    """The places to mark now, and the arrows between them. They travel with the step's pieces."""
    explanation = explain_current(guide)
    if explanation is None or guide.lost:
        return frozenset(), ()
    start, frame = guide.step_start
    carried = start.places(frame).inverse() * guide.cube.places(guide.frame)
    arrows = tuple((carried(tail), carried(head)) for tail, head in explanation.arrows)
    return frozenset(map(carried, explanation.stickers)), arrows


def explain_grip(guide: Guide) -> str:
    """An order if a regrip is wanted, and otherwise a fact."""
    up, front = COLOURS[guide.frame.up], COLOURS[guide.frame.front]
    if guide.is_misheld:
        return (
            f"The cube seems to have turned in your hands. Hold {up} on top and {front} facing you."
        )
    if guide.wants_regrip:
        return f"First hold the cube with the {up} centre on top and {front} facing you."
    return grip_words(guide.frame, has_changed=guide.frame != guide.plan.frame)


def in_letters(step: Step) -> str:
    """Of a blindfold plan: `AB`, or `Target A`, since a lone letter reads as a move."""
    is_pair = step.kind in (Kind.EDGES, Kind.CORNERS)
    return step.label if is_pair else f"{step.kind.title()} {step.label}".strip()


def place_in_memo(plan: Plan, step: int) -> list[range]:
    """Where the step's letters are in the text of the plan's memo."""
    if step >= len(plan.steps):
        return []
    lines = {
        line[1]: [range(*word.span()) for word in _WORD.finditer(plan.memo, *line.span(2))]
        for line in _MEMO_LINE.finditer(plan.memo)
    }
    kinds = [each.kind for each in plan.steps]
    kind, label = kinds[step], plan.steps[step].label
    words = lines.get(_MEMO_HEADINGS.get(kind, ""), [])
    if kind in (Kind.EDGES, Kind.CORNERS):
        return words[kinds[:step].count(kind) :][:1]
    # The words that no commutator makes are single targets, or else left for parity.
    cycles = [name for name in lines if name in ("Edges", "Corners")]
    left = [word for name in cycles for word in lines[name][kinds.count(Kind(name.lower())) :]]
    if kind is not Kind.TARGET:
        words = left if kind is Kind.PARITY else words
        return [word for word in words if plan.memo[word.start : word.stop] in label]
    places = [at for word in left for at in word]
    done = sum(len(each.label) for each in plan.steps[:step] if each.kind is Kind.TARGET)
    targets = "".join(each.label for each in plan.steps if each.kind is Kind.TARGET)
    first = "".join(plan.memo[at] for at in places).find(targets)
    return [range(at, at + 1) for at in places[first + done :][: len(label)]]


def _leaves_slice_turned(step: Step) -> bool:
    """As a target of M2 does, and its parity."""
    return step.kind in _WHYS and HOME.follow(step.moves)[1] != HOME


def _without_centres(effect: Permutation) -> Permutation:
    return Permutation.from_cycles(*(cycle for cycle in effect.cycles() if cycle[0] in SLOT_NAMES))


def _letters_for(plan: Plan, letters: str) -> str:
    """Only a 3-style plan, which is one with a memo, is told in letters."""
    return letters if plan.memo else ""


def _title(step: Step) -> str:
    """A letter pair joins the title. The name of a stage would only repeat it."""
    if step.label and step.kind == Kind.TURNS:
        return step.label[0].upper() + step.label[1:]
    name = KINDS[step.kind].name
    is_letters = step.label and " " not in step.label
    is_told = is_letters and (len(step.label) > 1 or step.kind in _WHYS)
    return f"{name}: {step.label}" if is_told else name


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
    return f"{name} ({letter_of(place, letters)})" if letters else place_words(place)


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
