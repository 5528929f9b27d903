"""One recording as it plays: the cube, the panel as it was, the reported turns and the resyncs."""

from bisect import bisect_right
from collections import Counter
from math import ceil

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from gui.app import App
from gui.pages.review.rows import Viewer
from gui.pages.review.timeline import SIGNS, Scrubber
from gui.panels.screen import SessionDisplay
from gui.panels.sync import TurnTicker, sync_news
from gui.theme import TIGHT
from gui.widgets.basics import Line, label, set_tone
from gui.widgets.layouts import column, holding, keeping_room, row, scrolling
from gui.widgets.naming import case_title
from gui.widgets.player import PlayerBar, Playhead
from smartcube.activities.base import MarkKind
from smartcube.cube.words import counted
from smartcube.session.timeline import Timeline
from smartcube.session.view import View
from smartcube.solves.text import format_time, joined

_STEPS = (MarkKind.START, MarkKind.STEP, MarkKind.SOLVED)


class Replay(Viewer):
    def __init__(self, app: App, *buttons: QWidget) -> None:
        super().__init__()
        self.timeline: Timeline | None = None
        self.playhead, self.scrubber, self.ticker = Playhead(self), Scrubber(), TurnTicker()
        self.display = display = SessionDisplay(app, lambda: self.playhead.ms)
        self.position, self.news = Line(size="small"), label(role="small", wrap=True)
        self.warning = label(role="small", wrap=True)
        set_tone(self.warning, "warning")
        self._legend = {kind: label(role="small") for kind in SIGNS}
        for kind, words in self._legend.items():
            set_tone(words, SIGNS[kind][1])
        captions = row(self.position, *self._legend.values(), grow=self.position)
        timeline = holding(column(captions, self.scrubber, spacing=0))
        panel = scrolling(column(display.banners, display.panels, grow=display.panels))
        panel.setAccessibleName("What the app showed")
        self._caption = keeping_room(label("Turns from the cube", "small"))
        turns = column(self.news, self._caption, self.ticker, spacing=TIGHT)
        side = column(self.warning, panel, turns, grow=panel)
        self.lay_out(row(*buttons), display.stage, timeline, PlayerBar(self.playhead), side)
        self.playhead.moved.connect(self._show_moment)
        self.scrubber.valueChanged.connect(self.playhead.seek)

    def load(self, timeline: Timeline, ms: float, warning: str) -> None:
        """Paused at this moment, or just before the first turn if that is later."""
        self.timeline = timeline
        self.warning.setText(warning)
        self.warning.setVisible(bool(warning))
        counts = Counter(mark.kind for mark in timeline.marks)
        for kind, words in self._legend.items():
            words.setText(f"{SIGNS[kind][0]} {counted(counts[kind], kind)}" if counts[kind] else "")
        with QSignalBlocker(self.scrubber):
            self.scrubber.show_timeline(timeline)
        marked = {mark.ms for mark in timeline.marks if mark.kind in _STEPS}
        steps = sorted(marked.union(step.end_ms for step in timeline.steps))
        self.display.show_view([], View())
        self.playhead.lay_out(self.scrubber.maximum(), timeline.turn_times, steps)
        first_seen, first_turn = timeline.turn_times[:1], timeline.turn_times[1:2]
        self.playhead.seek(max([ms, *first_seen, *(each - 1 for each in first_turn)]))

    def _show_moment(self) -> None:
        if not (timeline := self.timeline):
            return
        ms = self.playhead.ms
        effects, view = timeline.seek(ms)
        self.display.show_view(effects, view)  # Also with no news, since its clock runs on.
        self.ticker.show_entries(view.recent)
        self._caption.setVisible(any(entry.turn for entry in view.recent))
        news = sync_news(view)
        self.news.setText(news.text if news else "")
        set_tone(self.news, news.tone if news else "muted")
        with QSignalBlocker(self.scrubber):
            self.scrubber.setValue(ceil(ms))
        clock = f"{format_time(ms)[:-1]} of {format_time(self.playhead.duration)[:-1]}"
        self.position.setText(joined(clock, _step_at(timeline, ms)))


def _step_at(timeline: Timeline, ms: float) -> str:
    at = bisect_right(timeline.steps, ms, key=lambda step: step.end_ms)
    if at == len(timeline.steps) or ms < timeline.steps[at].begin_ms:
        return ""
    split = timeline.steps[at].split
    return case_title(split.name, split.case, split.letters)
