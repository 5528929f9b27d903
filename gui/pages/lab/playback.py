"""Some moves on the stage, with their tiles and the player's bar beneath it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from gui.theme import TIGHT, keep_styled, px
from gui.widgets.layouts import column, holding, row, shared, sized
from gui.widgets.player import Player, PlayerBar
from gui.widgets.stage import Stage
from gui.widgets.tiles import MoveTiles, Parts
from smartcube.cube import Cube, Frame, Move
from smartcube.cube.frame import HOME

_TILE, _TILES_HEIGHT = 55, 80


class Playback(QWidget):
    def __init__(self, is_primary: bool) -> None:
        super().__init__()
        self.stage, self.tiles = Stage(), MoveTiles("Moves", most_rows=1)
        self.player = Player(self.stage)
        self.bar = PlayerBar(self.player, is_primary)
        self.parts: Parts = ()
        tiles = shared(row(None, column(self.tiles, None), None, spacing=0), 1, 1000, 1)
        below = sized(holding(tiles), height=_TILES_HEIGHT), row(None, self.bar, None)
        holding(column(self.stage, *below, grow=self.stage, spacing=TIGHT), self)
        self.player.reached.connect(self._show_tiles)
        keep_styled(self, self._show_tiles)

    @property
    def is_at_end(self) -> bool:
        return self.player.begun == len(self.player.moves)

    def show_moves(
        self,
        start: Cube,
        moves: Sequence[Move] = (),
        parts: Parts = (),
        ms_per_move: float = 450,
        frame: Frame = HOME,
    ) -> None:
        """The cube stands as they leave it, and Play begins again from `start`."""
        self.parts = parts
        self.player.load(start, moves, frame, ms_per_move=ms_per_move)
        self.player.seek(self.player.duration)

    def _show_tiles(self) -> None:
        moves, is_over = self.player.moves, self.is_at_end and not self.player.is_playing
        self.tiles.setMaximumWidth(px(_TILE) * len(moves))  # So that a few stand in the middle
        self.tiles.show_moves(moves, None if is_over else self.player.made, self.parts)
