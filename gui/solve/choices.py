"""The three choices above the guide: whether to guide, in which style, and how the cube is held."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.forms import Chooser
from gui.layouts import column, holding, row
from gui.settings import Audience, SettingsStore
from gui.theme import button, label
from smartcube.activities.base import Guidance, Leave
from smartcube.activities.round import RoundScene
from smartcube.cube.frame import FRAMES, HOME
from smartcube.session.view import View
from smartcube.solver.explain import STYLES
from smartcube.solver.plan import Style

_GUIDANCE = {Guidance.ON: "Guide on", Guidance.HINT: "Hints", Guidance.OFF: "Guide off"}
_STYLES = {style: STYLES[style].name for style in Style}


class SolveChoices(QWidget):
    def __init__(self, settings: SettingsStore) -> None:
        super().__init__()
        self._settings, self._view = settings, View()
        self._shows_all = False
        self.more = button("More choices", self._show_all)
        holds = {frame: str(frame).capitalize() for frame in sorted(FRAMES, key=str)}
        self.guidance = Chooser(
            "Guidance", _GUIDANCE, lambda value: settings.choose_for_session(guidance=value)
        )
        self.method = Chooser("Style", _STYLES, lambda style: settings.choose_options(style=style))
        self.hold = Chooser(
            "How you hold the cube to solve it",
            holds,
            lambda held: settings.choose_options(frame=held),
        )
        self.purpose = label(role="muted")
        self.purpose.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        for at, style in enumerate(_STYLES):
            self.method.setItemData(at, STYLES[style].purpose, Qt.ItemDataRole.ToolTipRole)
        choosers = row(self.guidance, self.method, self.hold, None, self.more, spacing=6)
        choosers.setStretchFactor(self.hold, 100)
        holding(column(choosers, self.purpose, spacing=2), self)

    def show_view(self, view: View) -> None:
        self._view, settings = view, view.settings
        self.setVisible(isinstance(view.scene, RoundScene))
        self.guidance.show_value(settings.guidance)
        self.method.show_value(settings.options.style)
        self.hold.show_value(settings.options.frame)
        self.purpose.setText(STYLES[settings.options.style].purpose)
        is_usual = Leave not in view.scene.actions
        self.guidance.setVisible(is_usual)
        # A newcomer is shown a chooser once it is off its default, so that they can put it back.
        is_brief = self._settings.current.person is Audience.NEWCOMER and not self._shows_all
        has_style = settings.guidance is not Guidance.OFF and is_usual
        is_usual_style = settings.options.style is Style.GUIDED
        for part in (self.method, self.purpose):
            part.setVisible(has_style and not (is_brief and is_usual_style))
        self.hold.setVisible(not (is_brief and settings.options.frame == HOME))
        self.more.setVisible(is_brief and settings.options.frame == HOME)

    def _show_all(self) -> None:
        self._shows_all = True
        self.show_view(self._view)
