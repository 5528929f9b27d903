"""Why a step works: what each part moves, where they overlap, and where its pieces go."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui.cube.mouse import Viewpoint
from gui.navigation import Explore
from gui.theme import GAP, TIGHT, WIDE
from gui.widgets.basics import Line, Segmented, Tone, centred, label, link, set_tone
from gui.widgets.layouts import column, holding, row, scrolling, sized
from gui.widgets.pictures import CubePicture, viewpoint_showing
from smartcube.cube import SOLVED, Frame
from smartcube.cube.alg import motion
from smartcube.cube.marks import Marks, Places, whole_pieces
from smartcube.cube.pieces import CORNERS, EDGES, kind_of
from smartcube.solver.explain import Explanation, Part, Parts
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Kind

_CAPTIONS: dict[Tone, str] = {
    "insertion": "The insertion",
    "interchange": "The interchange",
    "error": "Both",
}
_KINDS = {CORNERS: "Corners", EDGES: "Edges"}
_INTRODUCTION = "Two parts are made, then undone. Each moves:"


class PartPictures(QWidget):
    """Three small cubes: what each part of a commutator moves, and what both do."""

    def __init__(self) -> None:
        super().__init__()
        self.pictures = {tone: CubePicture(caption) for tone, caption in _CAPTIONS.items()}
        columns = []
        for tone, picture in self.pictures.items():
            caption = centred(Line(_CAPTIONS[tone], "small", smallest=0.8))
            set_tone(caption, tone)
            columns.append(column(picture, caption, spacing=0))
        holding(row(*columns, spacing=TIGHT), self)

    def show_parts(self, parts: Parts, frame: Frame, viewpoint: Viewpoint | None = None) -> None:
        """It hides unless they are a commutator's. `frame` is the grip before any setup."""
        self.setVisible(Part.INSERTION in parts)
        insertion, interchange = (
            _moved(parts, part) for part in (Part.INSERTION, Part.INTERCHANGE)
        )
        centres = SOLVED.picture(frame.follow(parts.get(Part.SETUP, ()))[1])
        viewpoint = viewpoint or viewpoint_showing(insertion & interchange, insertion | interchange)
        moved = insertion, interchange, insertion & interchange
        for (tone, picture), places in zip(self.pictures.items(), moved, strict=True):
            marks = Marks(coloured=frozenset(), tinted=places, tint=tone)
            picture.show_cube(centres, marks, viewpoint)


def _moved(parts: Parts, part: Part) -> Places:
    return whole_pieces(at for at in motion(parts.get(part, ())).support if at % 9 != 4)


class Why(QWidget):
    """Of a step that moves corners and edges, it follows one kind at a time."""

    kind_chosen = Signal()

    def __init__(
        self, explore: Callable[[Explore], object] | None, is_introduced: bool = False
    ) -> None:
        super().__init__()
        self._errand, self._is_introduced = Explore(""), is_introduced
        self._introduction = label(_INTRODUCTION, "strong", wrap=True)
        self.parts = sized(PartPictures(), height=124)
        self.reason, self.journeys = label(wrap=True), label(role="small", wrap=True)
        self.kinds = Segmented("Pieces to follow", _KINDS, lambda _: self.kind_chosen.emit())
        lab = link("Explore it in the Lab", lambda: explore and explore(self._errand), "flask")
        ways = row(self.kinds, lab, None, spacing=WIDE)
        parts = self._introduction, self.parts, self.reason, ways, self.journeys
        words = scrolling(column(*parts, None, spacing=GAP))
        words.setAccessibleName("Why it works")
        holding(column(words), self)
        lab.setVisible(explore is not None)

    def show_step(self, guide: Guide, explanation: Explanation) -> None:
        if step := guide.step:
            self._errand = Explore.step(guide.step_alone)
            self.parts.show_parts(explanation.parts, guide.step_start[1])
            self._introduction.setVisible(self._is_introduced and not self.parts.isHidden())
            self.reason.setText("\n\n".join(filter(None, (explanation.why, step.reason))))
            self.kinds.setVisible(step.kind is Kind.PAIRS)
            told = (each for each in explanation.journeys if self.follows(each.source))
            self.journeys.setText("\n".join(map(str, told)))

    def follows(self, place: int) -> bool:
        return self.kinds.isHidden() or kind_of(place) == self.kinds.value
