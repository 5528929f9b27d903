"""Explore: what an algorithm does, and why."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout

from gui.cube.net import NetView
from gui.cube.view import CubeView
from gui.lab.widgets import Facts, Status, Tab, caption, field
from gui.layouts import column, holding, row, shared
from gui.theme import button, label
from smartcube.cube import SOLVED, Cube, Move, parse
from smartcube.cube.alg import cancel, spell
from smartcube.cube.frame import HOME
from smartcube.cube.geometry import sticker_name
from smartcube.lab.explore import Explanation, best_commutator, explain, overlap
from smartcube.tracking.inference import bridge

_EXAMPLE = "[R U R', D]"
_HINT = (
    "Type an algorithm and press Enter to watch it, or build one from its parts or its stickers."
)


class ExploreTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self._found: Explanation | None = None
        self._recorded: tuple[Move, ...] = ()
        self.alg = field("Algorithm", "Such as R U R' U' or [R U R', D]", _EXAMPLE)
        self.setup, self.a, self.b = field("Setup", "optional"), field("A", ""), field("B", "")
        self.stickers = field("Three stickers", "UFR RDF UBL")
        self.follow = QCheckBox("Follow my cube")
        self.follow.setChecked(True)
        self.follow.setToolTip("Write down the turns that you make on a connected cube.")
        self.status, self.facts, self.view = Status(), Facts("What it does"), CubeView()
        self.play = button("Play", self._play, primary=True)
        self.nets = {name: NetView() for name in ("A moves", "B moves", "Both move")}
        self.picker = NetView()
        self.picker.set_facelets(SOLVED.facelets)
        self.picker.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._picked: list[int] = []
        self._lay_out()

        self.alg.textEdited.connect(lambda: self._typed(play=False))
        self.alg.returnPressed.connect(lambda: self._typed(play=True))
        for part in (self.setup, self.a, self.b):
            part.textEdited.connect(self._parts_typed)
            part.returnPressed.connect(self._play)
        self.stickers.textEdited.connect(self._stickers_typed)
        self.picker.sticker_clicked.connect(self._pick)
        self.follow.toggled.connect(self._restart_recording)
        self.view.finished.connect(self._show_end)
        self._explain(lambda: explain(_EXAMPLE))

    def set_cube(self, cube: Cube | None) -> None:
        before, self.live = self.live, cube
        self.follow.setEnabled(cube is not None)
        if not (before and cube and self.follow.isChecked() and self.isVisible()):
            self._recorded = ()
        elif (heard := bridge(before, cube)) is None:
            self._recorded = ()
            self.status.say("Some turns were missed. The next turn starts afresh.", "warning")
        else:
            turns = [turn.move for turn in heard]
            recorded = self._recorded = cancel((*self._recorded, *turns))
            self.alg.setText(spell(recorded))
            self.view.show_turns(turns, SOLVED.after(recorded), HOME)
            self._explain(lambda: explain(spell(recorded)))

    def _lay_out(self) -> None:
        grid = QGridLayout()
        for at, (name, net) in enumerate(
            {**self.nets, "Click three stickers": self.picker}.items()
        ):
            net.setAccessibleName(name)
            title = label(name, "accent" if net is self.picker else "muted")
            title.setAlignment(Qt.AlignmentFlag.AlignCenter)
            grid.addLayout(column(title, net, grow=net), at // 2, at % 2)
        whole = row(caption("Algorithm"), self.alg, self.play, self.follow, grow=self.alg)
        parts = row(
            caption("Setup"),
            self.setup,
            caption("A"),
            self.a,
            caption("B"),
            self.b,
            caption("or cycle the stickers"),
            self.stickers,
        )
        findings = shared(row(self.view, self.facts, grid), 5, 7, 6)
        holding(column(whole, parts, self.status, findings, grow=findings), self)

    def _restart_recording(self) -> None:
        self._recorded = ()
        if self.follow.isChecked():
            self.status.say("Turn your cube. Its turns are written down from here on.")

    def _typed(self, play: bool) -> None:
        text = self.alg.text()
        self.follow.setChecked(False)
        self._explain(lambda: explain(text), play)

    def _parts_typed(self) -> None:
        a, b, setup = self.a.text(), self.b.text(), self.setup.text()
        self.follow.setChecked(False)
        if a.strip() and b.strip():
            self._explain(
                lambda: explain(overlap(parse(a), parse(b), parse(setup)).alg), built=True
            )
        else:
            self.status.cancel()
            self.status.say("A commutator needs both A and B, such as R U R' and D.")

    def _pick(self, sticker: int) -> None:
        self._picked = [*self._picked, sticker] if len(self._picked) < 3 else [sticker]
        self.picker.set_flagged(frozenset(self._picked))
        self.stickers.setText(" ".join(map(sticker_name, self._picked)))
        self._stickers_typed()

    def _stickers_typed(self) -> None:
        self.follow.setChecked(False)
        match self.stickers.text().replace(",", " ").split():
            case [a, b, c]:
                self._explain(lambda: explain(best_commutator(a, b, c)), play=True, built=True)
            case _:
                self.status.cancel()
                self.status.say("Pick three corner or three edge stickers. Each goes to the next.")

    def _explain(
        self, work: Callable[[], Explanation], play: bool = False, built: bool = False
    ) -> None:
        def show(found: Explanation) -> None:
            self._found = found
            if built:
                self.alg.setText(str(found.alg))
            self._show_facts(found)
            if play:
                self._play()
            else:
                self._show_end()

        self.status.start(work, show)

    def _show_facts(self, found: Explanation) -> None:
        parts = found.overlap
        self.status.say(_HINT)
        self.facts.set_facts({**found.facts(), **(parts.facts() if parts else {})})
        lit = (parts.a, parts.b, parts.shared) if parts else (frozenset[int](),) * 3
        for net, stickers in zip(self.nets.values(), lit, strict=True):
            net.set_facelets(SOLVED.facelets if stickers else None)
            net.set_highlight(stickers)
        fields = (self.setup, self.a, self.b)
        if not any(part.hasFocus() for part in fields):
            for part, text in zip(fields, parts.written if parts else ("",) * 3, strict=True):
                part.setText(text)

    def _show_end(self) -> None:
        if found := self._found:
            if not self._recorded:
                self.view.set_state(found.cube, found.frame)
            self.view.set_highlight(found.motion.support, found.arrows)

    def _play(self) -> None:
        if self._found:
            self.view.set_highlight(frozenset())
            self.view.play(SOLVED, self._found.alg.expand())
