"""Judges the turns made since a step began. Whatever makes progress is as good as our own step.

Half-way through a commutator a cube looks wrecked. So a mistake is named only when the turns have
the whole shape of one, and doubts wait until the person rests.
"""

from itertools import accumulate, product
from operator import mul, ne

from smartcube.algs.case import Case, CaseKind
from smartcube.cube import Cube, Permutation
from smartcube.cube.alg import QUARTER_TURNS, Moves, cancel, motion, spell, undo
from smartcube.cube.frame import HOME, Frame
from smartcube.cube.pieces import CORNERS, EDGES, kind_of, pieces_moved
from smartcube.cube.reported import Reading, read
from smartcube.cube.words import home_piece_words, layer_words, listed
from smartcube.solver.learn.method import is_odd
from smartcube.solver.learn.rules import Recipe, place_of, places_in, places_moved
from smartcube.training.recipes import begun_by, effect_of, from_other_sides
from smartcube.training.telling import TURNED
from smartcube.training.work import Outcome, Verdict

_PIECES = [stickers[0] for kind in (CORNERS, EDGES) for stickers in kind.stickers]
"""Each piece is known by one of its stickers."""
_MOST_NAMED = 3
_DEEDS = {
    CaseKind.CORNERS: "cycled three corners",
    CaseKind.EDGES: "cycled three edges",
    CaseKind.TWIST: "twisted two corners",
    CaseKind.FLIP: "flipped two edges",
}
FEW_PIECES = 5
"""Turns that move no more than this are a whole algorithm. A single turn moves eight."""
_COMMUTATOR_MOVES = 8
_COMMUTATOR_STICKERS = 9
_LONGEST_SETUP = 3
_LONGEST_INSERTION = 7
_STRAY_MOVES, _STRAY_MOVES_AT_REST = 4, 2
"""So many moves that do not undo a setup show that it was forgotten."""


def solved_pieces(cube: Cube) -> set[int]:
    return {piece for piece in _PIECES if cube.stickers(piece) == piece}


def is_better(after: Cube, before: Cube) -> bool:
    """More pieces are solved. Or as many are, and more of the others are in their places."""
    return _merit(after) > _merit(before)


def is_step(before: Cube, after: Cube) -> bool:
    """Whether what led from one to the other is a whole algorithm, and helped."""
    return after.is_solved or (_is_whole(before, after) and is_better(after, before))


def mends_parity(before: Cube, after: Cube) -> bool:
    """With one quarter turn."""
    effect = (before.inverse() * after).stickers
    return is_odd(before) and any(effect == turn.permutation for turn in QUARTER_TURNS.values())


def misplaced_corners(cube: Cube) -> int:
    return len(cube.corners.permutation.support)


def gain(start: Cube, recipe: Recipe, frame: Frame) -> int:
    """How many more pieces are solved after it."""
    return len(solved_pieces(start * effect_of(recipe, frame))) - len(solved_pieces(start))


def what_it_did(before: Cube, after: Cube, frame: Frame) -> str:
    """Of turns that made the cube better."""
    case = Case.done_by((before.inverse() * after).stickers)
    opening = f"That {_DEEDS[case.kind]} and" if case else "That"
    if after.is_solved:
        return f"{opening} solved the cube."
    if gained := solved_pieces(after) - solved_pieces(before):
        lost = solved_pieces(before) - solved_pieces(after)
        cost = f" It cost you {_named(lost, frame)}." if lost else ""
        return f"{opening} solved {_named(gained, frame)}.{cost}"
    placed = _placed_pieces(after) - _placed_pieces(before)
    return f"{opening} put {_named(placed, frame)} in place, though not yet the right way round."


def _named(pieces: set[int], frame: Frame) -> str:
    """A few pieces by their colours, or many by their number."""
    if len(pieces) > _MOST_NAMED:
        return f"{len(pieces)} pieces"
    return listed(home_piece_words(frame.rotation(piece), frame) for piece in sorted(pieces))


def _is_whole(before: Cube, after: Cube) -> bool:
    return pieces_moved((before.inverse() * after).stickers) <= FEW_PIECES


def _placed_pieces(cube: Cube) -> set[int]:
    return {piece for piece in _PIECES if place_of(cube.stickers(piece)) == place_of(piece)}


def _merit(cube: Cube) -> tuple[int, int]:
    return len(solved_pieces(cube)), len(_placed_pieces(cube))


def judge(
    start: Cube,
    turns: Moves,
    frame: Frame = HOME,
    *,
    resting: bool = False,
    expected: Moves = (),
    slices: bool = True,
) -> Verdict:
    """`turns` are as a cube reported them since `start`, when it was held in `frame`.

    `resting` says that the person has paused. `expected` is the step that the hints give.
    """
    now = start.after(turns)
    if now == start:
        return Verdict()
    reading = read(turns, frame, expected, slices)
    way_back = undo(reading.moves)
    moved = pieces_moved((start.inverse() * now).stickers)
    if not (now.is_solved or reading.on_course) and (text := _twisted(start, reading, frame)):
        return Verdict(Outcome.TWISTED, text, way_back)
    if is_step(start, now):
        return Verdict(Outcome.PROGRESS, what_it_did(start, now, frame))
    if text := _after_detour(start, turns, frame):
        return Verdict(Outcome.PROGRESS, text)
    if verdict := _setup_left(start, turns, reading, resting, slices):
        return verdict
    if reading.on_course:
        return Verdict(Outcome.UNDERWAY, "", way_back)
    if mistake := _sound_but_useless(start, now, frame):
        return Verdict(*mistake, way_back)
    # Half of a slice or of a half turn can give a sound commutator this shape for a moment.
    if resting and (text := _disturbance(reading.moves)):
        return Verdict(Outcome.DISTURBED, text, way_back)
    if resting and len(reading.moves) >= _COMMUTATOR_MOVES:
        text = (
            f"So far {moved} pieces have moved, where a finished "
            f"commutator moves two or three. Carry on if there is more to come, or go back."
        )
        return Verdict(Outcome.UNFINISHED, text, way_back)
    return Verdict(Outcome.UNDERWAY, "", way_back)


def _twisted(start: Cube, reading: Reading, frame: Frame) -> str:
    """Looks for an insertion from the wrong side, unless a good commutator begins so too."""
    begun = [recipe for recipe in begun_by(reading.moves) if recipe.is_cycle]
    flawed = [recipe for recipe in begun if _is_from_wrong_side(start, recipe, frame)]
    effects = [effect_of(recipe, frame) for recipe in flawed]
    others = (recipe for recipe in begun if effect_of(recipe, frame) not in effects)
    if not flawed or any(gain(start, recipe, frame) > 0 for recipe in others):
        return ""
    noun = kind_of(flawed[0].gate).name
    return (
        f"It arrived {TURNED[noun]}: {spell(flawed[0].insertion)} brings that {noun} in by "
        f"the wrong sticker. Go back, and open another way."
    )


def _is_from_wrong_side(start: Cube, recipe: Recipe, frame: Frame) -> bool:
    """Whether another insertion solves two or three, where this leaves some turned in place."""
    after = start * effect_of(recipe, frame)
    for other in from_other_sides(recipe):
        missed = solved_pieces(start * effect_of(other, frame)) - solved_pieces(after)
        is_more = gain(start, other, frame) > max(1, gain(start, recipe, frame))
        if is_more and missed <= _placed_pieces(after):
            return True
    return False


def _after_detour(start: Cube, turns: Moves, frame: Frame) -> str:
    """Looks for a step that follows the parity turn, or an algorithm that did not help."""
    states = list(accumulate(turns, lambda cube, turn: cube.after((turn,)), initial=start))
    now = states[-1]
    for between in states[1:-1]:
        if not is_step(between, now):
            continue
        if _is_whole(start, between):
            return what_it_did(between, now, frame)
        as_setup = now * between.inverse() * start
        gained, if_undone = (
            len(solved_pieces(after)) - len(solved_pieces(before))
            for before, after in ((between, now), (start, as_setup))
        )
        if mends_parity(start, between) and gained >= if_undone:
            first = "The first turn mended the parity, unless it was a setup to undo."
            return f"{what_it_did(between, now, frame)} {first}"
    return ""


def _sound_but_useless(start: Cube, now: Cube, frame: Frame) -> tuple[Outcome, str] | None:
    effect = start.inverse() * now
    case = Case.done_by(effect.stickers)
    if case is None:
        return None
    if is_better(start * effect.inverse(), start):
        went = "The cycle went backwards" if case.is_cycle else "They twisted the wrong way"
        return Outcome.BACKWARDS, (
            f"{went}: the pieces were right, but the other part should have gone first. "
            f"Go back, or make the very same moves once more."
        )
    lost = solved_pieces(start) - solved_pieces(now)
    harm = f"it moved {_named(lost, frame)}, which you had solved" if lost else "it solved nothing"
    return Outcome.MISAIMED, f"That was a sound commutator, which {_DEEDS[case.kind]}, but {harm}."


def _setup_left(
    start: Cube, turns: Moves, reading: Reading, resting: bool, slices: bool
) -> Verdict | None:
    """Looks for a setup and then a commutator that would be progress, were the setup undone."""
    states = list(accumulate((turn.permutation for turn in turns), mul, initial=Permutation()))
    images = [state.images(54) for state in states]
    ways = []
    for began in range(1, len(turns)):
        setup = cancel(turns[:began])
        if not 0 < len(setup) <= 2 * _LONGEST_SETUP:
            continue
        for ended in range(began + 1, len(states)):
            if 0 < sum(map(ne, images[began], images[ended])) <= _COMMUTATOR_STICKERS:
                finished = start * Cube(states[ended] * states[began].inverse())
                if is_better(finished, start):
                    way = cancel(undo(setup + turns[ended:]))
                    ways.append((len(way), len(setup), way))
    if not ways:
        return None
    length, setup_length, way = min(ways, key=lambda found: found[:2])
    way_on = read(way, reading.frame, slices=slices).moves
    if length - setup_length >= (_STRAY_MOVES_AT_REST if resting else _STRAY_MOVES):
        text = "The commutator worked, but the setup was not undone."
        return Verdict(Outcome.SETUP_LEFT, text, way_on)
    reminder = "The commutator worked, but the setup is not undone yet." if resting else ""
    return Verdict(Outcome.UNDOING, reminder, way_on)


def _disturbance(moves: Moves) -> str:
    """Looks for a whole [S: [A, B]] whose longer part changes too much of the other's layer."""
    for setups, length in product(range(_LONGEST_SETUP + 1), range(2, _LONGEST_INSERTION + 1)):
        setup, body = moves[:setups], moves[setups : setups + length + 1]
        if len(body) <= length:
            continue
        for cut, interchange, insertion in ((1, body[0], body[1:]), (length, body[-1], body[:-1])):
            if interchange.axis in (insertion[0].axis, insertion[-1].axis):
                continue  # That move belongs with the interchange, or to a setup.
            pure = body + undo(body[:cut]) + undo(body[cut:])
            changed = places_moved(motion(insertion)) & places_in(interchange.letter)
            whole = setup + pure + undo(setup)
            # With moves cancelled, this shape is also the beginning of many a sound commutator.
            if len(changed) > 1 and cancel(whole) == moves and len(moves) >= len(whole) - 1:
                return (
                    f"The insertion disturbed {layer_words(interchange)}: {spell(insertion)} "
                    f"changes {len(changed)} of its pieces, and must change only one."
                )
    return ""
