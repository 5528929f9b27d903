"""The three choices above the guide: whether to guide, in which style, and how the cube is held."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from gui.layouts import holding, row
from gui.preferences import Preferences
from smartcube.cube.frame import FRAMES
from smartcube.session.inputs import Guidance, Settings
from smartcube.solver.plan import Style

T = TypeVar("T")

_GUIDANCE = {Guidance.ON: "Guide on", Guidance.HINT: "Hints", Guidance.OFF: "Guide off"}
_STYLES = {
    Style.GUIDED: "Shortest",
    Style.PURE: "Pure",
    Style.STAGES: "Stages",
    Style.THREE_STYLE: "3-style",
}
_STYLE_HELP = (
    "Shortest: up to four plain turns, then commutators\n"
    "Pure: commutators, and at most one turn for parity\n"
    "Stages: corner positions, corner twists, edge positions, edge flips\n"
    "3-style: fixed buffers and letter pairs, as blindfold solvers do"
)


class Chooser(QComboBox, Generic[T]):
    def __init__(self, name: str, titles: Mapping[T, str], choose: Callable[[T], object]) -> None:
        super().__init__()
        self._values = list(titles)
        self.addItems(list(titles.values()))
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.activated.connect(lambda at: choose(self._values[at]))

    def show_value(self, value: T) -> None:
        self.setCurrentIndex(self._values.index(value))


class SolveChoices(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        holds = {frame: str(frame).capitalize() for frame in sorted(FRAMES, key=str)}
        self.guidance = Chooser(
            "Guidance", _GUIDANCE, lambda value: preferences.choose_for_session(guidance=value)
        )
        self.method = Chooser("Style", _STYLES, lambda value: self.choose_options(style=value))
        self.method.setToolTip(_STYLE_HELP)
        self.hold = Chooser(
            "How you hold the cube to solve it", holds, lambda held: self.choose_options(frame=held)
        )
        holding(row(self.guidance, self.method, self.hold, grow=self.hold, spacing=6), self)
        self.show_settings(preferences.choices.session)

    def choose_options(self, **changes: object) -> None:
        options = replace(self._preferences.choices.session.options, **changes)  # type: ignore[arg-type]
        self._preferences.choose_for_session(options=options)

    def show_settings(self, settings: Settings) -> None:
        self.guidance.show_value(settings.guidance)
        self.method.show_value(settings.options.style)
        self.hold.show_value(settings.options.frame)
