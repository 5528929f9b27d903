"""Explore: what an algorithm or a plain permutation does, and why."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox

from gui.pages.lab.nets import Nets
from gui.pages.lab.rings import Rings
from gui.pages.lab.widgets import Facts, Status, Tab, caption, field
from gui.widgets.layouts import column, holding, row, shared
from gui.widgets.player import Player
from gui.widgets.stage import Stage
from smartcube.cube import SOLVED, Cube, Move, parse
from smartcube.cube.alg import cancel, spell
from smartcube.cube.frame import HOME
from smartcube.lab.cycle_notation import Term, is_cycle_notation, read_permutation
from smartcube.lab.explore import Explanation, best_commutator, explain, overlap
from smartcube.lab.permutations import permutation_facts
from smartcube.tracking.inference import bridge

_EXAMPLE = "[R U R', D]"
_HINT = (
    "Type moves and press Enter to watch them, or a permutation such as (1 2 3)(4 5). "
    "Or build a commutator from its parts or its stickers."
)
_PERMUTATION_HINT = (
    "Products read left to right, like moves. ^2 is a power, ' an inverse and [A, B] a commutator."
)
_MEANINGS = {
    "Order": "How many repeats bring everything back.",
    "Parity": "Whether it takes an even or an odd number of swaps.",
    "Corner cycles": "Each sticker goes to the next. UFR is the top one of the front right corner.",
    "Edge cycles": "Each sticker goes to the next. UF is the top one of the top front edge.",
    "Twists": "Corners that turn in place.",
    "Flips": "Edges that turn in place.",
    "As 3-cycles": "The fewest cycles of three that put everything in the same places.",
    "Inverse": "What undoes it.",
    "Bracket form": "[A, B] is A B A' B', and [S: X] is S X S'.",
}


class ExploreTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self._found: Explanation | None = None
        self._recorded: tuple[Move, ...] = ()
        self.alg = field("Algorithm", "Such as R U R' U', [R U R', D] or (1 2 3)(4 5)", _EXAMPLE)
        self.setup, self.a, self.b = field("Setup", "optional"), field("A", ""), field("B", "")
        self.stickers = field("Three stickers", "UFR RDF UBL")
        self.follow = QCheckBox("Follow my cube")
        self.follow.setChecked(True)
        self.follow.setToolTip("Write down the turns that you make on a connected cube.")
        self.status, self.facts = Status(), Facts("What it does", _MEANINGS)
        self.view, self.rings, self.nets = Stage(), Rings(), Nets()
        self.play = Player(self.view)
        self.play.setProperty("role", "primary")
        self._lay_out()

        self.alg.textEdited.connect(lambda: self._typed(play=False))
        self.alg.returnPressed.connect(lambda: self._typed(play=True))
        for part in (self.setup, self.a, self.b):
            part.textEdited.connect(self._parts_typed)
            part.returnPressed.connect(self._play)
        self.stickers.textEdited.connect(self._stickers_typed)
        self.nets.picked.connect(self.stickers.setText)
        self.nets.picked.connect(self._stickers_typed)
        self.follow.toggled.connect(self._restart_recording)
        self.view.finished.connect(self._show_end)
        self.play.wanted.connect(self._play)
        self.play.stopped.connect(
            lambda: self.status.say("Stopped part-way. The facts are those of all the moves.")
        )
        self._explain(lambda: explain(_EXAMPLE))

    def explore(self, notation: str) -> None:
        """As if it had been typed and entered."""
        self.alg.setText(notation)
        self.alg.setFocus()
        self._typed(play=True)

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
            self.play.rest()
            self._explain(lambda: explain(spell(recorded)))

    def _lay_out(self) -> None:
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
        findings = shared(row(self.view, self.rings, self.facts, self.nets), 7, 9, 7, 6)
        holding(column(whole, parts, self.status, findings, grow=findings), self)
        self.rings.hide()

    def _restart_recording(self) -> None:
        self._recorded = ()
        if self.follow.isChecked():
            self.status.say("Turn your cube. Its turns are written down from here on.")

    def _typed(self, play: bool) -> None:
        text = self.alg.text()
        self.follow.setChecked(False)
        if is_cycle_notation(text):
            self.status.start(partial(read_permutation, text), self._show_permutation)
        else:
            self._explain(partial(explain, text), play)

    def _parts_typed(self) -> None:
        a, b, setup = self.a.text(), self.b.text(), self.setup.text()
        self.follow.setChecked(False)
        if not (a.strip() and b.strip()):
            self.status.cancel()
            self.status.say("A commutator needs both A and B, such as R U R' and D.")
        elif is_cycle_notation(a):
            self.alg.setText(f"[{setup}: [{a}, {b}]]" if setup.strip() else f"[{a}, {b}]")
            self._typed(play=False)
        else:
            self._explain(
                lambda: explain(overlap(parse(a), parse(b), parse(setup)).alg), built=True
            )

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
            if built:
                self.alg.setText(str(found.alg))
            self._show_algorithm(found)
            if play:
                self._play()
            else:
                self._show_end()

        self.status.start(work, show)

    def _show_algorithm(self, found: Explanation) -> None:
        parts = found.overlap
        self._set_found(found)
        self.status.say(_HINT)
        self.facts.set_facts(_why_first({**found.facts(), **(parts.facts() if parts else {})}))
        self.nets.show_overlap(parts)
        self._fill_parts(parts.written if parts else None)

    def _show_permutation(self, term: Term) -> None:
        self.play.stop()
        self._set_found(None)
        self.status.say(_PERMUTATION_HINT)
        self.facts.set_facts(_why_first(permutation_facts(term)))
        self.rings.set_permutation(term.value)
        self._fill_parts(term.parts and [str(part) if part.support else "" for part in term.parts])

    def _set_found(self, found: Explanation | None) -> None:
        """With None, the rings of a plain permutation take the cube's place."""
        self._found = found
        self.rings.setVisible(found is None)
        self.view.setVisible(found is not None)
        self.nets.setVisible(found is not None)
        self.play.setEnabled(found is not None)

    def _fill_parts(self, written: Sequence[str] | None) -> None:
        fields = (self.setup, self.a, self.b)
        if not any(part.hasFocus() for part in fields):
            for part, text in zip(fields, written or ("", "", ""), strict=True):
                part.setText(text)

    def _show_end(self) -> None:
        if found := self._found:
            if not self._recorded:
                self.play.show_state(found.cube, found.frame)
            self.view.set_highlight(found.motion.support, found.arrows)

    def _play(self) -> None:
        if self._found:
            self.status.say(_HINT)
            self.view.set_highlight(frozenset())
            self.play.start(SOLVED, self._found.alg.expand())


def _why_first(facts: Mapping[str, str]) -> dict[str, str]:
    """A recap sends people here to see why a step works."""
    return dict(sorted(facts.items(), key=lambda fact: fact[0] != "Why"))
