"""The pill that names the session in use. Sessions are made, renamed, merged and deleted here."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from gui.app import App
from gui.library import LiveQuery
from gui.widgets.basics import add_choices, pill
from gui.widgets.forms import EventBox, Form, confirm, session_text
from gui.widgets.layouts import holding, row
from smartcube.cube.words import counted
from smartcube.solves.solve import Event
from smartcube.storage.library import Library, SolveSession, edits
from smartcube.storage.library.sessions import UNNAMED, typed_name

_LONGEST = 24


class SessionPill(QWidget):
    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._edit = app, app.library.edit
        self._counts: dict[SolveSession, int] = {}
        self.menu = QMenu(self)
        self._merge = QMenu("Merge it into", self)
        self.button = pill(UNNAMED, self.menu)
        self.button.setAccessibleName("Session")
        holding(row(self.button), self)
        LiveQuery(self, app.library, lambda: partial(_read, app.live.is_demo), self._show)

    def _show(self, counts: dict[SolveSession, int]) -> None:
        session = next((each for each in counts if each.in_use), None)
        if counts == self._counts or session is None:
            return
        self._counts = counts
        name = " ".join(session.name.split())
        name = "The demo’s solves" if session.demo and name == UNNAMED else name
        cut = name if len(name) <= _LONGEST else f"{name[: _LONGEST - 1]}…"
        self.button.setText(cut.replace("&", "&&"))
        self.button.setAccessibleDescription(name)
        self._fill_menu(session)

    def _fill_menu(self, session: SolveSession) -> None:
        menu, merge = self.menu, self._merge
        menu.clear()
        merge.clear()
        names = {it.id: session_text(it.name, it.event, n) for it, n in self._counts.items()}
        entries = add_choices(menu, names, session.id, lambda it: self._edit(edits.use_session, it))
        for other in (each for each in entries if each != session.id):
            merge_into = partial(self._edit, edits.merge_session, session.id, other)
            merge.addAction(entries[other].text(), merge_into)
        menu.addSeparator()
        menu.addAction("New session…", partial(self._make, session))
        menu.addAction("Rename it…", partial(self._rename, session))
        menu.addMenu(merge).setEnabled(not merge.isEmpty())
        menu.addAction("Delete it…", partial(self._delete, session))

    def _make(self, session: SolveSession) -> None:
        settings = self._app.settings

        def make(name: str, event: Event) -> None:
            self._edit(edits.make_session, name, event, session.demo)
            settings.choose(is_blindfold=False)  # The new session's own event now holds.

        event = Event.BLINDFOLD if settings.current.is_blindfold else session.event
        SessionDialog(make, "", event, self).open()

    def _rename(self, session: SolveSession) -> None:
        def rename(name: str, _: Event) -> None:
            self._edit(edits.rename_session, session.id, name)

        SessionDialog(rename, session.name, session.event, self).open()

    def _delete(self, session: SolveSession) -> None:
        """Undo does not outlast the app, so solves are not deleted by one slip of the hand."""

        def delete() -> None:
            self._edit(edits.delete_session, session.id)

        if count := self._counts.get(session):
            question = f"Delete “{session.name}” and its {counted(count, 'solve')}?"
            confirm(self, question, "Delete the session", delete)
        else:
            delete()


class SessionDialog(Form):
    """Renames a session or, given no name, asks for a new one's name and event."""

    def __init__(
        self, use: Callable[[str, Event], object], name: str, event: Event, parent: QWidget
    ) -> None:
        edit, events = QLineEdit(name), EventBox()
        fields = {"Name": edit} if name else {"Name": edit, "Event": events}
        title = "Rename the session" if name else "New session"
        super().__init__(title, "A session has statistics of its own.", fields, parent)
        self.events = events
        events.offer(Event, event)
        edit.selectAll()
        edit.setFocus()
        self.ok.setEnabled(bool(name))
        self.accepted.connect(lambda: use(self.read(), events.chosen or event))

    def read(self) -> str:
        return typed_name(self.edits[0].text())


def _read(is_demo: bool, library: Library) -> dict[SolveSession, int]:
    library.current_session(demo=is_demo)  # The first is made when it is asked for.
    return library.sessions(demo=is_demo)
