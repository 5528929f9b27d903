"""The 54 stickers as they are entered: in what order, from what text, and what is wrong."""

from typing import NamedTuple

from smartcube.activities.offer import checked_scramble
from smartcube.cube import Cube, Frame, ImpossibleCubeError
from smartcube.cube.facelets import bare, has_six_faces
from smartcube.cube.geometry import CENTRES, COLOURS, FACES
from smartcube.cube.remedy import remedies, suspect_stickers, turned_faces
from smartcube.cube.words import counted, listed

UNKNOWN = "?"
BLANK = "".join(UNKNOWN * 4 + face + UNKNOWN * 4 for face in FACES)
INITIALS = "".join(COLOURS[face][0].upper() for face in FACES)
GRIPS = tuple(Frame(*grip) for grip in ("BU", "UF", "UR", "UB", "UL", "LD"))
"""One for each side, which is then in front. Each is a quarter turn from the one before."""


class Finding(NamedTuple):
    """What is wrong with 54 stickers."""

    title: str
    advice: str
    stickers: frozenset[int]
    """Those to look at."""
    repair: str = ""
    """The text of a button that takes the stickers to `mended`."""
    mended: str = ""
    is_turned: bool = False


def stickers_in_front(grip: Frame) -> list[int]:
    """In reading order."""
    return [grip.rotation.inverse()(CENTRES["F"] + at) for at in range(-4, 5)]


def sides_with(stickers: frozenset[int] | set[int]) -> list[int]:
    return [at for at, grip in enumerate(GRIPS) if stickers.intersection(stickers_in_front(grip))]


def resumed(kept: str) -> str:
    is_sound = len(kept) == 54 and kept[4::9] == FACES and set(kept) <= set(BLANK)
    return kept if is_sound else BLANK


def pasted(text: str) -> str:
    """From 54 face letters or colours' initials, which need not make a cube, or from a scramble."""
    letters = bare(text)
    if letters[4::9] == INITIALS:
        letters = letters.translate(str.maketrans(INITIALS, FACES))
    return letters if has_six_faces(letters) else Cube.read(checked_scramble(text)).facelets


def solvable(facelets: str) -> Cube | None:
    try:
        return Cube.from_facelets(facelets)
    except ImpossibleCubeError:
        return None


def what_is_wrong(facelets: str, may_be_turned: bool = True) -> Finding:
    """With stickers that make no solvable cube: the likeliest cause. It is too slow for Qt."""
    if may_be_turned and (turned := turned_faces(facelets)):
        return _turned(*turned)
    if suspects := suspect_stickers(facelets):
        return _suspected(facelets, suspects)
    return _misassembled(Cube.assembled(facelets))


def _turned(quarters: dict[str, int], mended: str) -> Finding:
    names = listed(COLOURS[grip.front] for grip in GRIPS if grip.front in quarters)
    stickers = frozenset(CENTRES[face] for face in quarters)
    if len(quarters) == 1:
        way = "upside down" if 2 in quarters.values() else "sideways"
        title, repair = f"The {names} side is {way}", "Turn it for me"
        advice = "It seems to have been held another way up. Turned round, it fits."
    else:
        title, repair = f"{len(quarters)} sides are turned round", "Turn them for me"
        advice = f"The {names} sides seem to have been held another way up."
    return Finding(title, advice, stickers, repair, mended, is_turned=True)


def _suspected(facelets: str, suspects: frozenset[int]) -> Finding:
    counts = {COLOURS[face]: facelets.count(face) for face in FACES}
    odd = [f"{count} {colour}" for colour, count in counts.items() if count != 9]
    why = f"A cube has 9 of each colour, and this has {listed(odd)}." if odd else ""
    marked = "the one marked “!”" if len(suspects) == 1 else "those marked “!”"
    advice = f"{why or 'No cube has these pieces.'} Compare {marked} with your cube."
    return Finding(f"Check {counted(len(suspects), 'sticker')}", advice, suspects)


def _misassembled(cube: Cube) -> Finding:
    faults, cures = [fault for fault, _ in cube.orbit.faults], remedies(cube)
    lines = [
        f"{listed(faults).capitalize()}. Check every sticker first, since one slip looks like "
        "this. If all are right:",
        *(cure.instruction for cure in cures),
    ]
    for cure in cures:
        cube *= cure.change
    stickers = frozenset(at for cure in cures for at in cure.change.stickers.support)
    return Finding(
        "No turns can solve this", "\n\n".join(lines), stickers, "I have done that", cube.facelets
    )
