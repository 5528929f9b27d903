"""Which algorithms of a page are for OLL or PLL.

Moves alone do not say whether a T permutation is for PLL or for parity, or whether two twists are
for an OLL. A name before them does, or else the rest of the page.
"""

import re
from contextlib import suppress

from smartcube.algs.case import LAST_LAYER_KINDS, Case, Likeness
from smartcube.algs.own.cells import CellAlgorithm, read_moves
from smartcube.algs.own.headers import PageLayout, Place
from smartcube.errors import SmartcubeError

_KIND = "|".join(LAST_LAYER_KINDS)
_NAME = rf"(?P<kind>(?:{_KIND})[ -]?)?#?(?P<name>\w{{1,2}})(?P<perm>[ -]?perm\w*)?(?: ?\([^()]*\))?"
_LABEL = re.compile(rf"{_NAME}[\s:=.)–—-]+", re.IGNORECASE)
_TITLE = re.compile(rf"(?<![a-z])(?:{_KIND})s?(?![a-z])", re.IGNORECASE)


def after_its_name(text: str) -> tuple[str, CellAlgorithm] | None:
    """A label such as `F perm`, which may look like moves, and an algorithm that solves that."""
    if (label := _LABEL.match(text)) and (case := _case_named(label[0])):
        with suppress(SmartcubeError):
            moves = read_moves(text[label.end() :])
            if case.compare(moves.effect) is Likeness.SAME:
                return label[0], moves
    return None


def with_last_layers(page: PageLayout) -> tuple[dict[Place, CellAlgorithm], dict[Place, Case]]:
    """The page's algorithms, each with the case that it is for, and what a list's names claim."""
    on_top = {at: Case.done_by(it.effect, kinds=LAST_LAYER_KINDS) for at, it in page.moves.items()}
    texts = _name_texts(page)
    names = {at: case for at, text in texts.items() if (case := _case_named(text))}
    named = {at for at, case in on_top.items() if case and names.get(at) == case}
    sure = named | {at for at, it in page.moves.items() if it.case and it.case.last_layer}
    is_mostly = 2 * sum(map(bool, on_top.values())) > len(on_top)
    is_list = is_mostly and (3 * len(sure) > len(on_top) or bool(_TITLE.search(page.title)))
    found = {}
    for at, moves in page.moves.items():
        if on_top[at] and (is_list or at in named) and texts[at].casefold() != "parity":
            moves = moves._replace(case=on_top[at])
        elif moves.case and moves.case.last_layer:
            moves = moves._replace(case=None)
        found[at] = moves
    return found, names if 2 * len(named) > len(page.moves) else {}


def _name_texts(page: PageLayout) -> dict[Place, str]:
    """A cell's name is its label, or else the first text of its row."""
    first = {row: text for (row, _), text in reversed(list(page.texts.items()))}
    return {at: page.labels.get(at) or first.get(at[0], "") for at in (*page.moves, *page.labels)}


def _case_named(text: str) -> Case | None:
    """`AB` and `ab` are letter pairs, unless they are said to be a PLL."""
    if not (found := _LABEL.fullmatch(f"{text[:100]} ")):
        return None
    name = found["name"].title() if found["kind"] or found["perm"] else found["name"]
    case = Case.named(name)
    return case if case and case.last_layer else None
