"""The one view of a solve."""

import textwrap
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu

from gui.advice import LiveRankings
from gui.app import App
from gui.library import LiveQuery
from gui.navigation import Drill, Explore, Page, PlayRecording, Retry
from gui.pages.review import wording
from gui.pages.review.playback import SolvePlayer
from gui.pages.review.playing import Explained, read_solve
from gui.pages.review.rows import Viewer
from gui.pages.review.steps import Reconstruction
from gui.panels.cause import CauseChoice
from gui.theme import GAP, TIGHT
from gui.widgets.basics import (
    add_choices,
    button,
    card,
    centred,
    label,
    link,
    more_button,
    set_tone,
)
from gui.widgets.layouts import column, holding, keeping_room, row
from gui.widgets.naming import METHODS, mistake_sentence
from gui.widgets.player import PlayerBar
from gui.widgets.splits import SplitsBar, step_ms
from gui.widgets.stage import Stage
from gui.work import run
from smartcube.algs.case import Case
from smartcube.analysis.result import Method
from smartcube.solves.solve import Event
from smartcube.solves.text import format_result, joined
from smartcube.storage.analyses import choose_method
from smartcube.storage.library import Library, edits, urls

_LONGEST_SCRAMBLE = 400
_SITES = {"Twizzle": urls.twizzle_url, "alg.cubing.net": urls.alg_cubing_url}


class SolveDetail(Viewer):
    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._wanted = app, 0
        self.shown: Explained | None = None
        self._example = 0, ""
        self.stage, self.steps = Stage(), Reconstruction()
        self.bar = SplitsBar(is_choosable=True, is_titled=False)
        self.player = SolvePlayer(self.stage, self.bar, self.steps)
        self.controls = keeping_room(PlayerBar(self.player))
        self._no_turns = centred(label(role="muted", wrap=True))
        self.copy = button("Copy", partial(self._with_setup, self._copy_all), icon="copy")
        self.copy.setToolTip("The scramble, the steps with their times, and a link")
        self.retry = button("Retry", partial(self._with_setup, self._retry))
        self.retry.setToolTip("Solve this scramble again")
        self.mistake, self.caveat = label(wrap=True), label(role="small", wrap=True)
        self.mistake.setAccessibleName("What went wrong")
        self._drill = link("Drill it", self._drill_mistake)
        ways = row(link("Show the cube then", self.player.show_mistake), self._drill, None)
        self._mistake_card = card(column(self.mistake, ways, spacing=0), GAP)
        set_tone(self._mistake_card, "warning")
        set_tone(self.caveat, "warning")
        self.standing, self.about = label(role="small", wrap=True), label(role="small", wrap=True)
        self.cause = CauseChoice(app.library)
        self.comment = QLineEdit(placeholderText="Add a comment")
        self.comment.setAccessibleName("Comment")
        self.comment.editingFinished.connect(self._save_comment)
        self.comment.returnPressed.connect(self.stage.setFocus)
        self.menu = self._menu()
        self.scramble = label(wrap=True)
        self.scramble.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        heading = label("Scramble", "strong")
        set_tone(heading, "muted")
        self._scramble_alone = holding(column(heading, self.scramble, spacing=TIGHT))
        words = self._mistake_card, self.steps, self._scramble_alone
        foot = column(self.caveat, self.standing, self.about, spacing=2)
        self.lay_out(
            row(self.copy, self.retry, more_button(self.menu), spacing=TIGHT + 2),
            self.stage,
            holding(column(self.bar, self._no_turns)),
            self.controls,
            column(*words, foot, row(self.cause, None), self.comment, grow=self.steps),
        )
        self._mistake_card.hide()
        self.steps.errand_chosen.connect(app.go)
        self._query = LiveQuery(self, app.library, self._ask, self._show)
        self.rankings = LiveRankings(self, app, lambda: list(Event), self.steps.show_rankings)

    def show_solve(self, solve_id: int, standing: str) -> None:
        self.standing.setText(standing)
        if solve_id != self._wanted:
            self._save_comment()
            self._wanted = solve_id
            self._query.refresh()

    def play_once_shown(self, solve_id: int, step: str) -> None:
        self._example = solve_id, step
        self._play_example()

    def _play_example(self) -> None:
        solve_id, name = self._example
        if self.shown and self.shown.id == solve_id and self.isVisible():
            self._example = 0, ""
            named = (at for at, step in enumerate(self.shown.steps) if step.name == name)
            self.player.play_step(next(named, 0))

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        self._recording = menu.addAction("Play its recording", self._open_recording)
        self._explore = menu.addAction("Explore it in the Lab", self._explore_moves)
        self._links = [
            menu.addAction(
                f"Copy the {site} link", partial(self._with_setup, partial(self._copy_link, site))
            )
            for site in _SITES
        ]
        self._method_menu = menu.addMenu("Method")
        titles: dict[Method | None, str] = {None: ""} | METHODS
        self._methods = add_choices(self._method_menu, titles, None, self._overrule)
        return menu

    def _ask(self) -> Callable[[Library], Explained | None]:
        options = self._app.settings.current.options_for(Page.REVIEW)
        return partial(read_solve, self._wanted, options)

    def _show(self, shown: Explained | None) -> None:
        if shown is None:
            return
        before, solve, analysis = self.shown, shown.solve, shown.analysis
        is_same = before is not None and before.id == shown.id
        if not is_same:
            self._save_comment()
        self.shown = shown
        self.title.setText(format_result(solve))
        self.facts.setText(wording.facts(solve, analysis))
        self.caveat.setText(wording.caveat(solve))
        date = joined(wording.long_date(solve.date), solve.cube[:40])
        self.about.setText("\n".join(filter(None, (wording.pauses(solve, analysis), date))))
        for words in self.caveat, self.about:
            words.setVisible(bool(words.text()))
        if not self.comment.isModified():
            self.comment.setText(solve.comment)
            self.comment.setCursorPosition(0)
        self.cause.show_solve(solve, [shown.id])
        self._enable(shown)
        # A comment or a penalty must not stop the cube, or lose the reader's place.
        if not (before and is_same and before[2:] == shown[2:]):
            self._load(shown)
        self._play_example()

    def _enable(self, shown: Explained) -> None:
        solve, method = shown.solve, shown.analysis.method
        self.retry.setEnabled(shown.script is not None)
        for each in self._links:
            each.setEnabled(shown.script is not None)
        self._recording.setEnabled(Path(solve.recording).is_file())
        self._explore.setEnabled(bool(shown.analysis.reconstruction))
        self._method_menu.setEnabled(bool(solve.turns))
        recognised = f"Recognised: {METHODS[method] if method else 'none'}"
        self._methods[None].setText("Recognise it" if shown.chosen else recognised)
        self._methods[shown.chosen].setChecked(True)

    def _load(self, shown: Explained) -> None:
        plays = bool(shown.script and shown.script.moves)
        self.controls.setVisible(plays)
        self.steps.setVisible(bool(shown.steps))
        self._scramble_alone.setVisible(not shown.steps)
        self.scramble.setText(textwrap.shorten(wording.scramble_of(shown.solve), _LONGEST_SCRAMBLE))
        self.shorten_side(not shown.steps)
        self.bar.setVisible(any(map(step_ms, shown.steps)))
        self._no_turns.setVisible(not plays)
        untimed = "Only its time is known. A smart cube also gives the turns."
        self._no_turns.setText("Its turns cannot be played." if shown.solve.turns else untimed)
        mistake = shown.analysis.mistake
        self._mistake_card.setVisible(mistake is not None)
        if mistake:
            self.mistake.setText(mistake_sentence(shown.analysis))
            self._drill.setVisible(Case.named(mistake.case) is not None)
        self.stage.look_as_usual()
        self.player.show_solve(shown)

    def _drill_mistake(self) -> None:
        mistake = self.shown.analysis.mistake if self.shown else None
        if mistake and (case := Case.named(mistake.case)):
            self._app.go(Drill(case.key))

    def _overrule(self, method: Method | None) -> None:
        if self.shown:
            self._app.library.edit(choose_method, self.shown.id, method)

    def _save_comment(self) -> None:
        if self.shown and self.comment.isModified():
            self.comment.setModified(False)
            self._app.library.edit(edits.comment, self.shown.id, self.comment.text())

    def _open_recording(self) -> None:
        if self.shown:
            solve = self.shown.solve
            self._app.go(PlayRecording(Path(solve.recording), solve.recording_ms - 1))

    def _explore_moves(self) -> None:
        if self.shown:
            self._app.go(Explore(self.shown.analysis.reconstruction))

    def _with_setup(self, then: Callable[[Explained, str], object]) -> None:
        """With the moves that lead to the solve's start. Finding them may take a moment."""
        if shown := self.shown:
            find = partial(urls.setup, shown.solve) if shown.script else str
            run(
                find,
                self,
                on_result=lambda moves: then(shown, moves),
                on_failure=self._app.told.emit,
            )

    def _retry(self, shown: Explained, setup: str) -> None:
        self._app.go(Retry(setup, shown.solve.event))

    def _copy_all(self, shown: Explained, setup: str) -> None:
        text = wording.as_text(shown, setup, _link("Twizzle", shown, setup))
        QApplication.clipboard().setText(text)
        self._app.told.emit("Copied the solve.")

    def _copy_link(self, site: str, shown: Explained, setup: str) -> None:
        QApplication.clipboard().setText(_link(site, shown, setup))
        self._app.told.emit(f"Copied the {site} link. Paste it into a browser or a message.")


def _link(site: str, shown: Explained, setup: str) -> str:
    return _SITES[site](setup, shown.analysis.commented if shown.solve.turns else "")
