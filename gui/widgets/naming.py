"""What methods, steps and cases are called on screen, and the colour of each step."""

from PySide6.QtGui import QColor

from gui.theme import colours
from smartcube.analysis.result import Analysis, Method, MistakeKind, Split

METHODS = {
    Method.CFOP: "CFOP",
    Method.ROUX: "Roux",
    Method.BLIND: "Blindfold",
    Method.COMMUTATORS: "Commutators",
}
_TITLES = {name: name.upper() for name in ("oll", "pll", "cmll", "lse")}
_TITLES |= {f"pair-{n}": f"Pair {n}" for n in (1, 2, 3, 4)}
_TITLES |= {"first-block": "First block", "second-block": "Second block"}
_SHORT_TITLES = {f"pair-{n}": f"P{n}" for n in (1, 2, 3, 4)}
_SHORT_TITLES |= {"first-block": "FB", "second-block": "SB", "unexplained": "?"}
_SERIES = (
    ("pair-1", "pair-2", "pair-3", "pair-4", "second-block", "edges"),
    ("oll", "cmll", "corners"),
    ("cross", "first-block", "memo"),
    ("pll", "lse", "parity", "pairs"),
    ("flip",),
    ("twist",),
)
"""The steps that are drawn in each of the theme's series."""


def step_title(name: str) -> str:
    return _TITLES.get(name, name[:1].upper() + name[1:40])


def case_title(name: str, case: str | None, letters: str = "") -> str:
    """Such as `OLL 27`, or `Edges AB`."""
    return f"{step_title(name)} {letters or case or ''}".strip()


def titles(step: Split) -> list[str]:
    """Longest first, for a place that may be narrow."""
    if step.note.endswith("xcross"):
        return [step.note.capitalize(), "X"]
    if step.letters:
        return [step.letters]
    title = step_title(step.name)
    return [case_title(step.name, step.case), title, _SHORT_TITLES.get(step.name, title[:1])]


def mistake_sentence(analysis: Analysis) -> str:
    """A blindfold solver knows a step by its letters, and anyone else by its number."""
    if (mistake := analysis.mistake) is None:
        return ""
    is_placed = analysis.memo or mistake.kind is MistakeKind.UNFINISHED
    return mistake.note if is_placed else f"Step {mistake.step + 1}: {mistake.note}"


def step_colour(name: str) -> QColor:
    drawn = zip(_SERIES, colours().series, strict=True)
    colour = next((colour for names, colour in drawn if name in names), colours().muted)
    return colour.darker(130) if name in ("pair-2", "pair-4") else colour
