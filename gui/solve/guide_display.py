"""Shows a guide on a cube and a panel together: arrow, marked pieces, grip, chips and preview."""

from PySide6.QtCore import QObject

from gui.cube.view import CubeView
from gui.solve.guide_panel import GuidePanel
from gui.solve.preview import Preview, mark_pieces, play_next_move
from smartcube.algs.letters import SPEFFZ
from smartcube.solver.guide import Guide


class GuideDisplay(QObject):
    def __init__(self, cube: CubeView, panel: GuidePanel) -> None:
        super().__init__(panel)
        self._cube, self._panel = cube, panel
        self._guide: Guide | None = None
        self._letters = SPEFFZ
        self._is_hint, self._is_sure = False, True
        self._is_turning = False
        self.preview = Preview(cube)
        panel.add_preview_buttons(self.preview)
        panel.preview_requested.connect(self._begin_preview)
        self.preview.moved.connect(self._draw)
        cube.finished.connect(self._turned)

    def show(
        self, guide: Guide | None, letters: str = SPEFFZ, hint: bool = False, sure: bool = True
    ) -> None:
        """For a cube whose turns the caller draws, before this call. It is cheap to repeat.

        While the cube's state is not `sure`, the panel is greyed and nothing is pointed to.
        """
        wanted = (guide, letters, hint, sure)
        if wanted == (self._guide, self._letters, self._is_hint, self._is_sure):
            return
        if self._guide and (self.preview.shown or self._is_turning) and self._cube.is_scripted:
            latest = guide or self._guide
            self._cube.set_state(latest.cube, latest.frame)
        self.preview.abandon()
        self._is_turning = False
        self._guide, self._letters, self._is_hint, self._is_sure = wanted
        self._draw()

    def show_with_cube(self, guide: Guide, letters: str = SPEFFZ, hint: bool = False) -> None:
        """For a cube that reports nothing. If this is the last guide `advanced`, the move plays."""
        before = self._guide
        self.show(guide, letters, hint)
        if before and before != guide and before.advanced() == guide:
            self._is_turning = True
            mark_pieces(self._cube, before)
            play_next_move(self._cube, before)
        elif not self.preview.shown and not self._is_turning:
            self._cube.set_state(guide.cube, guide.frame)

    def _begin_preview(self) -> None:
        self._is_turning = False
        if self._guide and self._guide.step:
            self.preview.begin(self._guide)

    def _turned(self) -> None:
        if self._is_turning and self._guide:
            self._is_turning = False
            self._cube.set_state(self._guide.cube, self._guide.frame)
            self._draw()

    def _draw(self) -> None:
        self._panel.setEnabled(self._is_sure)
        self._panel.show_guide(self.preview.shown or self._guide, self._letters, self._is_hint)
        if self.preview.shown:
            self._panel.show_previewing(self.preview.is_overview)
        else:
            mark_pieces(self._cube, self._guide if self._is_sure else None)
