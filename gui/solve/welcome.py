"""The first thing a person sees: who they are, and the ways in."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gui.cube.view import CubeView
from gui.layouts import column, holding, row
from gui.settings import Audience, SettingsStore, suited_to
from gui.theme import button, card, label, on_theme_change, px
from smartcube.cube import Cube

_PEOPLE = {
    Audience.NEWCOMER: ("New to cubing", "You get a guide in plain words, and no clock."),
    Audience.SPEEDSOLVER: ("A speedsolver", "You get a timer, with inspection and averages."),
    Audience.BLINDFOLD: ("A blindfold solver", "You get 3-style, with letter pairs."),
}
_PRACTICE: dict[Audience | None, str] = {
    Audience.NEWCOMER: "Take the course",
    Audience.BLINDFOLD: "Attempts and drills",
}


class Welcome(QWidget):
    def __init__(self, settings: SettingsStore) -> None:
        super().__init__()
        self._settings = settings
        self.people = {
            person: button(title, partial(self._choose, person))
            for person, (title, _) in _PEOPLE.items()
        }
        self._promise = label(role="muted", wrap=True)
        self.connect_button = button("Connect a smart cube", primary=True)
        self.ordinary_button = button("I have an ordinary cube")
        self.demo_button = button("Try the demo")
        self.open_button = button("Open a recording")
        self.practise_button = button("")
        self._ways = {
            self.connect_button: "GAN, MoYu, QiYi, GoCube, Rubik's Connected, Giiker or HEYKUBE.",
            self.ordinary_button: "Enter its colours, and be guided one move at a time.",
            self.demo_button: "No cube needed. Watch a solve, and take over at any time.",
            self.open_button: "Every session is recorded, to play again turn by turn.",
        }
        self._lay_out()
        self._resize()
        self._show_person()
        on_theme_change(self, self._resize)
        settings.changed.connect(self._show_person)

    def _choose(self, person: Audience) -> None:
        self._settings.adopt(suited_to(person, self._settings.current))
        self._show_person()

    def _show_person(self) -> None:
        chosen = self._settings.current.person
        for person, choice in self.people.items():
            choice.setCheckable(True)
            choice.setChecked(person is chosen)
        advice = _PEOPLE[chosen][1] if chosen else "This sets things up for you."
        self._promise.setText(advice)
        self.practise_button.setText(_PRACTICE.get(chosen, ""))
        self.practise_button.setVisible(chosen in _PRACTICE)

    def _lay_out(self) -> None:
        cards = []
        for way, about in self._ways.items():
            advice = label(about, "muted", wrap=True)
            cards.append(holding(row(way, advice, grow=advice, spacing=14), card(), 12))
        cube = CubeView()
        cube.set_state(Cube.of("F L F U' R U F2 L2 U' L' B D' B' L2 U"))
        pitch = "See your cube live, and solve it with every step explained."
        promise = row(self._promise, self.practise_button, grow=self._promise)
        who = column(label("Who is here?", "heading"), row(*self.people.values()), promise)
        title = column(label("smartcube", "title"), label(pitch, wrap=True))
        self._words = holding(column(None, title, who, *cards, None, spacing=12))
        holding(row(cube, self._words, grow=cube, spacing=24), self, 30)

    def _resize(self) -> None:
        self._words.setFixedWidth(px(490))
        for way in self._ways:
            way.setFixedWidth(px(190))
