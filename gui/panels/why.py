"""Why a step works: what each part moves, where they overlap, and where its pieces go."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gui.cube.marks import Marks, Places, whole_pieces
from gui.theme import TIGHT
from gui.widgets.basics import Line, Tone, centred, label, link, set_tone
from gui.widgets.layouts import column, holding, row, scrolling, sized
from gui.widgets.pictures import CubePicture, viewpoint_showing
from smartcube.cube import SOLVED, Frame
from smartcube.cube.alg import motion
from smartcube.solver.explain import Explanation, Part, Parts
from smartcube.solver.guide import Guide

_CAPTIONS: dict[Tone, str] = {
    "insertion": "The insertion",
    "interchange": "The interchange",
    "error": "Both",
}
_INTRODUCTION = "Two short parts are made, and then both are undone. This is what each moves:"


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

    def show_parts(self, parts: Parts, frame: Frame) -> None:
        """It hides unless they are a commutator's. `frame` is the grip before any setup."""
        self.setVisible(Part.INSERTION in parts)
        insertion, interchange = (
            _moved(parts, part) for part in (Part.INSERTION, Part.INTERCHANGE)
        )
        centres = SOLVED.picture(frame.follow(parts.get(Part.SETUP, ()))[1])
        viewpoint = viewpoint_showing(insertion & interchange, insertion | interchange)
        moved = insertion, interchange, insertion & interchange
        for (tone, picture), places in zip(self.pictures.items(), moved, strict=True):
            marks = Marks(coloured=frozenset(), tinted=places, tint=tone)
            picture.show_cube(centres, marks, viewpoint)


def _moved(parts: Parts, part: Part) -> Places:
    return whole_pieces(at for at in motion(parts.get(part, ())).support if at % 9 != 4)


class Why(QWidget):
    def __init__(
        self, explore: Callable[[str], object] | None, is_introduced: bool = False
    ) -> None:
        super().__init__()
        self._notation, self._is_introduced = "", is_introduced
        self._introduction = label(_INTRODUCTION, "strong", wrap=True)
        self.parts = sized(PartPictures(), height=124)
        self.reason, self.journeys = label(wrap=True), label(role="small", wrap=True)
        lab = link("Explore it in the Lab", lambda: explore and explore(self._notation), "flask")
        parts = self._introduction, self.parts, self.reason, self.journeys, lab
        words = scrolling(column(*parts, None))
        words.setAccessibleName("Why it works")
        holding(column(words), self)
        lab.setVisible(explore is not None)

    def show_step(self, guide: Guide, explanation: Explanation) -> None:
        if step := guide.step:
            self._notation = step.alg.written
            self.parts.show_parts(explanation.parts, guide.step_start[1])
            self._introduction.setVisible(self._is_introduced and not self.parts.isHidden())
            self.reason.setText("\n\n".join(filter(None, (explanation.why, step.reason))))
            self.journeys.setText("\n".join(map(str, explanation.journeys)))
