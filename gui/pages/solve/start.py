"""The ways in, for someone with no cube yet."""

from PySide6.QtWidgets import QWidget

from gui.app import App
from gui.commands import Command
from gui.navigation import PlayRecording
from gui.theme import WIDE
from gui.widgets.basics import WayCard, label, link, set_tone
from gui.widgets.layouts import column, holding
from gui.widgets.stage import Stage, beside
from smartcube.cube import Cube

_WAYS = {
    Command.CONNECT: ("bluetooth", "GAN, MoYu, QiYi, GoCube, Giiker and more"),
    Command.ORDINARY: ("palette", "Six faces, one at a time"),
    Command.DEMO: ("play", "Take over whenever you like"),
}


class Start(QWidget):
    def __init__(self, app: App) -> None:
        super().__init__()
        stage = Stage()
        stage.set_state(Cube.of("D2 F' R2 B U2 L F2 D' R' B2 U L' D F R' U2 B' L2 D'"))
        ways = [
            WayCard(icon, command.value.text.replace("&", ""), about, app.menus[command].trigger)
            for command, (icon, about) in _WAYS.items()
        ]
        set_tone(ways[0], "accent")
        title = label("Solve your cube, and\nsee why it works", "title")
        recording = link("Open a recording", lambda: app.go(PlayRecording()))
        words = column(None, title, column(*ways, spacing=14), recording, None, spacing=WIDE)
        holding(beside(stage, words), self)
