"""The first thing a person sees: three ways in."""

from PySide6.QtWidgets import QWidget

from gui.cube.view import CubeView
from gui.layouts import column, holding, row
from gui.theme import button, card, label
from smartcube.cube import Cube


class Welcome(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.connect_button = button("Connect a cube", primary=True)
        self.demo_button = button("Try the demo")
        self.open_button = button("Open a recording")
        ways = {
            self.connect_button: "GAN, MoYu, QiYi, GoCube, Rubik's Connected, Giiker or HEYKUBE.",
            self.demo_button: "No cube needed. Watch a simulated solve, and take over any time.",
            self.open_button: "Every session is recorded, so you can play it again turn by turn.",
        }
        cards = []
        for way, about in ways.items():
            way.setFixedWidth(160)
            advice = label(about, "muted", wrap=True)
            cards.append(holding(row(way, advice, grow=advice, spacing=14), card(), 14))
        cube = CubeView()
        cube.set_state(Cube.of("F L F U' R U F2 L2 U' L' B D' B' L2 U"))
        pitch = "See your smart cube live, and solve it with commutators, every step explained."
        words = holding(
            column(
                None, label("smartcube", "title"), label(pitch, wrap=True), *cards, None, spacing=12
            )
        )
        words.setFixedWidth(470)
        holding(row(cube, words, grow=cube, spacing=24), self, 40)
