"""Explore: what an algorithm or a plain permutation does, and why."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox, QMenu

from gui.app import App
from gui.cube.turning import Held
from gui.navigation import Explore
from gui.pages.lab.nets import Picker, WhySheet
from gui.pages.lab.playback import Playback
from gui.pages.lab.rings import Rings
from gui.pages.lab.widgets import Facts, Sheets, Status, Tab, field, form
from gui.theme import TIGHT, font, keep_styled
from gui.widgets.basics import label, pill
from gui.widgets.layouts import OneOf, column, holding, row
from gui.widgets.stage import beside
from gui.widgets.tiles import Parts
from smartcube.cube import SOLVED, Cube, Move, parse
from smartcube.cube.alg import cancel, spell
from smartcube.cube.frame import HOME
from smartcube.cube.marks import Marks, whole_pieces
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.cube.words import counted, home_words
from smartcube.lab.cycle_notation import Term, is_cycle_notation, read_permutation
from smartcube.lab.explore import (
    Explanation,
    Overlap,
    best_commutator,
    explain,
    overlap,
    piece_names,
)
from smartcube.lab.permutations import permutation_facts
from smartcube.solver.explain import parts_of
from smartcube.tracking.inference import bridge

EXAMPLES = {
    "Three corners": "[R U R', D]",
    "Three edges": "[M', U2]",
    "Corners and edges at once": "[R F' R', U]",
    "With a setup": "[U2: [R U R', D]]",
    "Two turns": "R U",
    "A plain permutation": "(1 2 3)(4 5)",
    "A commutator of those": "[(1 2 3 4 5), (5 6 7 8 9)]",
}
WHY, FACTS, BUILD = "Why", "Facts", "Build"
_PERMUTATION_HINT = "Read left to right. ^2 is a power, ' an inverse, and [A, B] a commutator."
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
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._found: Explanation | None = None
        self._step_for: Held | None = None
        """The cube of the solve that the algorithm came from, if it came from one."""
        self._recorded: tuple[Move, ...] = ()
        self.alg = field("Algorithm", "Type some moves", next(iter(EXAMPLES.values())))
        self.setup, self.a, self.b = field("Setup", "Setup"), field("A", "A"), field("B", "B")
        self.stickers, self.picker = field("Three stickers", "Click three, or type them"), Picker()
        self.follow = QCheckBox("Follow my cube")
        self.follow.setChecked(True)
        self.follow.setToolTip("Write down the turns that you make on a connected cube.")
        self.status, self.facts, self.why = Status(), Facts("What it does", _MEANINGS), WhySheet()
        self.playback, self.rings = Playback(is_primary=True), Rings()
        self._pictures = OneOf(self.playback, self.rings)
        self._lay_out()
        self.alg.textEdited.connect(lambda: self._typed(play=False))
        self.alg.returnPressed.connect(lambda: self._typed(play=True))
        for part in (self.setup, self.a, self.b):
            part.textEdited.connect(self._parts_typed)
            part.returnPressed.connect(self.playback.bar.play.click)
        self.stickers.textEdited.connect(self._stickers_typed)
        self.picker.picked.connect(self.stickers.setText)
        self.picker.picked.connect(self._stickers_typed)
        self.follow.toggled.connect(self._restart_recording)
        self.playback.player.reached.connect(self._mark)
        self._show_algorithm(explain(self.alg.text()))

    def explore(self, errand: Explore) -> None:
        """As if it had been typed and entered. People are sent here to see why it works."""
        self.alg.setText(errand.notation)
        self.sheets.open(WHY)
        self._typed(play=True, step_for=Held(errand.start, errand.frame) if errand.start else None)

    def set_cube(self, cube: Cube | None) -> None:
        before, self.live = self.live, cube
        self.follow.setVisible(cube is not None)
        if not (before and cube and self.follow.isChecked()):
            self._recorded = ()
        elif (heard := bridge(before, cube)) is None:
            self._recorded = ()
            self.status.say("Some turns were missed. The next turn starts afresh.", "warning")
        else:
            self._record([turn.move for turn in heard])

    def _lay_out(self) -> None:
        examples = QMenu(self)
        for name, notation in EXAMPLES.items():
            examples.addAction(name, partial(self.explore, Explore(notation)))
        keep_styled(self.alg, lambda: self.alg.setFont(font("heading")))
        parts = holding(row(self.setup, self.a, self.b, spacing=TIGHT))
        ways = form({"Parts": parts, "Stickers": self.stickers})
        build = holding(column(ways, self.picker, grow=self.picker))
        self.sheets = Sheets("About it", {WHY: self.why, FACTS: self.facts, BUILD: build})
        top = row(label("Algorithm", "strong"), None, self.follow, pill("Examples", examples))
        words = column(top, self.alg, self.status, self.sheets, grow=self.sheets)
        holding(beside(self._pictures, words), self)
        self.follow.hide()

    def _record(self, turns: Sequence[Move]) -> None:
        """The cube turns at once, and the facts follow."""
        before = SOLVED.after(self._recorded)
        recorded = self._recorded = cancel((*self._recorded, *turns))
        self._found = self._step_for = None
        self.alg.setText(spell(recorded))
        self._pictures.show_only(self.playback)
        self.playback.show_moves(SOLVED, recorded)
        self.playback.stage.set_state(before)
        self.playback.stage.show_turns(turns, SOLVED.after(recorded), HOME)
        self.status.start(partial(explain, spell(recorded)), self._show_findings)

    def _restart_recording(self) -> None:
        self._recorded = ()
        if self.follow.isChecked():
            self.status.say("Turn your cube. Its turns are written down from here on.")

    def _typed(self, play: bool, step_for: Held | None = None) -> None:
        text = self.alg.text()
        self.follow.setChecked(False)
        if is_cycle_notation(text):
            self.status.start(partial(read_permutation, text), self._show_permutation)
        else:
            self._explain(partial(explain, text), play, step_for=step_for)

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
        self,
        work: Callable[[], Explanation],
        play: bool = False,
        built: bool = False,
        step_for: Held | None = None,
    ) -> None:
        def show(found: Explanation) -> None:
            if built:
                self.alg.setText(str(found.alg))
            self._step_for = step_for
            self._show_algorithm(found)
            if play and self.isVisible():
                self.playback.player.play()

        self.status.start(work, show)

    def _show_algorithm(self, found: Explanation) -> None:
        moves, (start, frame) = found.alg.expand(), self._start
        self._pictures.show_only(self.playback)
        self.playback.show_moves(start, moves, _parts_of(moves, found.overlap), frame=frame)
        self._show_findings(found)

    def _show_findings(self, found: Explanation) -> None:
        self._found, parts = found, found.overlap
        moved = counted(len(piece_names(found.motion.support)), "piece")
        if home := home_words(self._going_home(found)):
            self.status.say(f"It moves {moved}. {home} Rings mark which.")
        else:
            self.status.say(f"It moves {moved}, and has order {found.order:,}.")
        self._show_facts({**found.facts(), **(parts.facts() if parts else {})}, parts)
        self._fill_parts(parts.written if parts else None)
        self._mark()

    def _show_permutation(self, term: Term) -> None:
        self._found = None
        self._pictures.show_only(self.rings)
        self.status.say(_PERMUTATION_HINT)
        self._show_facts(permutation_facts(term), None)
        self.rings.set_permutation(term.value)
        self._fill_parts(term.parts and [str(part) if part.support else "" for part in term.parts])

    def _show_facts(self, facts: Mapping[str, str], parts: Overlap | None) -> None:
        self.why.show_overlap(parts, facts)
        self.facts.set_facts({heading: facts[heading] for heading in facts if heading != "Why"})
        if self.sheets.choice.value == WHY and "Why" not in facts:
            self.sheets.open(FACTS)

    def _fill_parts(self, written: Sequence[str] | None) -> None:
        fields = (self.setup, self.a, self.b)
        if not any(part.hasFocus() for part in fields):
            for part, text in zip(fields, written or ("", "", ""), strict=True):
                part.setText(text)

    def _mark(self) -> None:
        """Only the pieces that end up moved have their colours, wherever they have got to."""
        marks, playback = Marks(), self.playback
        if (found := self._found) and (moved := found.motion.support):
            arrows = tuple(found.arrows) if playback.is_at_end else ()
            carried = self._start.places.inverse() * playback.player.held.places
            home = whole_pieces(map(carried, self._going_home(found)))
            marks = Marks(coloured=frozenset(map(carried, moved)), ringed=home, arrows=arrows)
        playback.stage.mark(marks)

    @property
    def _start(self) -> Held:
        return self._step_for or Held(SOLVED, HOME)

    def _going_home(self, found: Explanation) -> list[int]:
        """A place of each piece that the algorithm solves."""
        if self._step_for is None:
            return []
        cube, frame = self._step_for
        after = cube.seen_from(frame).stickers * found.cube.stickers
        moved = CORNERS.moved_by(found.motion) + EDGES.moved_by(found.motion)
        return [at for at in moved if after(found.motion(at)) == found.motion(at)]


def _parts_of(moves: Sequence[Move], found: Overlap | None) -> Parts:
    """For each move, unless the commutator was found in other moves than these."""
    if found is None or found.alg.expand() != moves:
        return ()
    return [(part,) for part, made in parts_of(found.alg).items() for _ in made]
