"""The rows of the list of solves. Times are all at hand; the rest is read as it comes into view."""

from collections.abc import Sequence
from enum import Enum

from gui.library import WindowLibrary
from gui.pages.review.rows import Row, RowModel
from gui.pages.review.wording import long_date, short_date
from gui.widgets.basics import Tone
from gui.widgets.tables import NO_PARENT, Index
from smartcube.solves.solve import Solve
from smartcube.solves.statistics import DNF, History, average_name
from smartcube.solves.text import format_result, format_time, joined, why_practice

_PAGE = 50
_PAGES_KEPT = 40


class Order(Enum):
    NEWEST = "Newest first"
    OLDEST = "Oldest first"
    FASTEST = "Fastest first"
    SLOWEST = "Slowest first"
    SHORT_AVERAGE = "Best {0} first"
    LONG_AVERAGE = "Best {1} first"

    def title(self, history: History) -> str:
        """Each event has averages of its own."""
        return self.value.format(*map(average_name, history.statistics.sizes))


class SolveModel(RowModel):
    def __init__(self, library: WindowLibrary) -> None:
        super().__init__()
        self._library = library
        self.history, self.order = History(), Order.NEWEST
        self._places: Sequence[int] = ()
        """By row: the solve's place in the history."""
        self._solves: dict[int, Solve] = {}
        self._asked: set[int] = set()

    def show(self, history: History) -> None:
        places = self._sorted(history)
        self._asked.clear()  # What was read stays on show until it is read again.
        if history.ids == self.history.ids and places == self._places:
            self.history = history
            self.redraw()
        else:
            self.beginResetModel()
            self.history, self._places = history, places
            self.endResetModel()

    def id_at(self, row: int) -> int:
        return self.history.ids[self._places[row]]

    def row_of(self, solve_id: int | None) -> int | None:
        ids = self.history.ids
        return self._places.index(ids.index(solve_id)) if solve_id in ids else None

    def standing(self, row: int) -> str:
        """The solve's number, and the averages that end with it."""
        at = self._places[row]
        sizes = self.history.statistics.sizes[:2]
        return joined(f"Solve {at + 1:,}", *(self._average(at, size) for size in sizes))

    def solve_at(self, row: int) -> Solve | None:
        """None until it has been read, which `dataChanged` announces."""
        if (page := row // _PAGE) not in self._asked:
            if len(self._solves) > _PAGE * _PAGES_KEPT:
                self._solves.clear()
                self._asked.clear()
            self._asked.add(page)
            ids = [self.history.ids[at] for at in self._places[page * _PAGE : (page + 1) * _PAGE]]
            self._library.query(lambda library: dict(library.solves(ids)), self._keep)
        return self._solves.get(self.id_at(row))

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._places)

    def row_at(self, at: int) -> Row:
        place, solve = self._places[at], self.solve_at(at)
        if solve is None:
            return Row(format_time(self.history.singles[place]), tone=self._tone(place))
        aside = short_date(solve.date) if solve.counts else "practice"
        if solve.counts and (size := self._size_sorted_by(self.history)):
            aside = self._average(place, size)
        comment = " ".join(solve.comment[:200].split())
        practice = "" if solve.counts else f"It {why_practice(solve)}."
        tip = joined(long_date(solve.date), practice, comment)
        return Row(
            format_result(solve), f"✎ {aside}" if comment else aside, "", self._tone(place), tip
        )

    def _average(self, place: int, size: int) -> str:
        ms = self.history.averages(size)[place]
        return "" if ms is None else f"{average_name(size)} {format_time(ms)}"

    def _tone(self, place: int) -> Tone:
        if not self.history.counting[place]:
            return "muted"
        time = self.history.singles[place]
        return "good" if time == self.history.statistics.best != DNF else "text"

    def _size_sorted_by(self, history: History) -> int | None:
        sizes = history.statistics.sizes[:2]
        return {Order.SHORT_AVERAGE: sizes[0], Order.LONG_AVERAGE: sizes[-1]}.get(self.order)

    def _sorted(self, history: History) -> Sequence[int]:
        places: Sequence[int] = range(len(history.ids))
        if self.order not in (Order.NEWEST, Order.OLDEST):
            size = self._size_sorted_by(history)
            times: Sequence[float | None] = history.averages(size) if size else history.singles
            places = sorted(places, key=[DNF if t is None else t for t in times].__getitem__)
        return places[::-1] if self.order in (Order.NEWEST, Order.SLOWEST) else places

    def _keep(self, solves: dict[int, Solve]) -> None:
        self._solves |= solves
        self.redraw()
