"""The ways in, for someone with no cube yet."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gui.app import App
from gui.commands import Command
from gui.navigation import PlayRecording
from gui.theme import WIDE
from gui.widgets.basics import CardButton, Line, icon_label, label, link, set_tone
from gui.widgets.layouts import column, holding, row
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
        stage.set_state(Cube.of("F L F U' R U F2 L2 U' L' B D' B' L2 U"))
        ways = [_way(command, app.menus[command].trigger) for command in _WAYS]
        set_tone(ways[0], "accent")
        title = label("Solve your cube, and\nsee why it works", "title")
        recording = link("Open a recording", lambda: app.go(PlayRecording()))
        words = column(None, title, column(*ways, spacing=14), recording, None, spacing=WIDE)
        holding(beside(stage, words), self)


def _way(command: Command, go: Callable[[], object]) -> CardButton:
    (icon, about), name = _WAYS[command], command.value.text.replace("&", "")
    advice = Line(about)
    set_tone(advice, "muted")
    words = column(label(name, "strong"), advice, spacing=3)
    return CardButton(name, row(icon_label(icon, size=26), words, grow=words, spacing=WIDE), go, 20)
