"""The question for a cube that is connected for the first time: is the picture right?"""

from collections.abc import Callable

from gui.layouts import column, holding, row
from gui.solve.grip import GripPicture
from gui.solve.panels.base import Headline, Panel, PanelContext
from gui.theme import button, card, label, on_theme_change, px
from smartcube.session.view import View


class FirstLook(Panel):
    def __init__(
        self,
        context: PanelContext,
        agree: Callable[[], object],
        say_solved: Callable[[], object],
        enter_colours: Callable[[], object],
    ) -> None:
        super().__init__(context)
        self.banner = Headline("Connected", "A cube can lose track of itself, so check it once.")
        self._grip = grip = GripPicture()
        self._solved = button("No: mine is solved", say_solved)
        holding_it = label("Hold it with the white centre on top and the green one facing you.")
        holding_it.setWordWrap(True)
        inside = column(
            label("Does your cube look like this?", "instruction", wrap=True),
            row(grip, holding_it, grow=holding_it),
            button("Yes, it does", agree, primary=True),
            self._solved,
            button("No: let me enter its colours…", enter_colours),
            None,
            spacing=12,
        )
        holding(column(holding(inside, card(), 16)), self)
        self._resize()
        on_theme_change(self, self._resize)

    def show_view(self, view: View) -> None:
        self._solved.setVisible(not (view.cube and view.cube.is_solved))

    def _resize(self) -> None:
        self._grip.setFixedSize(px(72), px(72))
