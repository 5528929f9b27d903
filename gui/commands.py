"""Everything that has a menu entry or a key. The menus and the sheet of keys are made from this."""

import sys
from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

MENUS = ("&File", "&Edit", "&Cube", "&Solve", "&View", "&Help")
FILE, EDIT, CUBE, SOLVE, VIEW, HELP = MENUS
# Any other place is a part of the window, whose keys work while it is on screen.
SOLVES, PLAYING, TRAIN = "Timer and Review", "Whatever plays", "Train"
Standard = QKeySequence.StandardKey


class Listing(NamedTuple):
    place: str
    text: str
    keys: tuple[str, ...] = ()
    starts_group: bool = False
    standard: Standard | None = None
    """On macOS the system's keys for this come before our own."""


class Command(Enum):
    OPEN = Listing(FILE, "&Open a recording…", ("Ctrl+O",), standard=Standard.Open)
    OPEN_RECENT = Listing(FILE, "Open &recent")
    IMPORT = Listing(FILE, "&Import solves…", ("Ctrl+I",), starts_group=True)
    EXPORT = Listing(FILE, "&Export solves…", ("Ctrl+E",))
    SHOW_DATA = Listing(FILE, "Show the &data folder")
    QUIT = Listing(FILE, "&Quit", ("Ctrl+Q",), starts_group=True, standard=Standard.Quit)

    UNDO = Listing(EDIT, "&Undo", ("Ctrl+Z",), standard=Standard.Undo)
    SHOW_SETTINGS = Listing(
        EDIT, "&Settings", ("Ctrl+,",), starts_group=True, standard=Standard.Preferences
    )

    CONNECT = Listing(CUBE, "&Connect a smart cube", ("Ctrl+K",))
    ORDINARY = Listing(CUBE, "&Enter an ordinary cube")
    DEMO = Listing(CUBE, "Watch the &demo", ("Ctrl+D",))
    DISCONNECT = Listing(CUBE, "&Put this cube away")
    SAY_SOLVED = Listing(CUBE, "My cube is &solved", starts_group=True)
    MATCH = Listing(CUBE, "My cube &looks different…")
    DROP_CORRECTION = Listing(CUBE, "Drop the c&orrection")
    RESET_FIRMWARE = Listing(CUBE, "&Reset the cube's own state…")
    RECENTRE = Listing(CUBE, "I &hold it as shown", ("Ctrl+0",), starts_group=True)

    NEW_SCRAMBLE = Listing(SOLVE, "&New scramble", ("Ctrl+N",), standard=Standard.New)
    PASTE_SCRAMBLE = Listing(SOLVE, "&Paste a scramble…", ("Ctrl+V",), standard=Standard.Paste)
    SOLVE_FROM_HERE = Listing(SOLVE, "Solve from &here", ("Ctrl+Return",))

    SHOW_SOLVE = Listing(VIEW, "Solve", ("Ctrl+1",))
    SHOW_LEARN = Listing(VIEW, "Learn", ("Ctrl+2",))
    SHOW_TIMER = Listing(VIEW, "Timer", ("Ctrl+3",))
    SHOW_TRAIN = Listing(VIEW, "Train", ("Ctrl+4",))
    SHOW_REVIEW = Listing(VIEW, "Review", ("Ctrl+5",))
    SHOW_LAB = Listing(VIEW, "Lab", ("Ctrl+6",))
    FULL_SCREEN = Listing(
        VIEW, "&Full screen", ("F11",), starts_group=True, standard=Standard.FullScreen
    )
    ZOOM_IN = Listing(VIEW, "&Larger", ("Ctrl++", "Ctrl+="), standard=Standard.ZoomIn)
    ZOOM_OUT = Listing(VIEW, "&Smaller", ("Ctrl+-",), standard=Standard.ZoomOut)

    KEYS = Listing(HELP, "&Keys", ("F1",), standard=Standard.HelpContents)
    GLOSSARY = Listing(HELP, "&Glossary")
    ABOUT = Listing(HELP, "&About smartcube")

    PLUS_TWO = Listing(SOLVES, "Add or remove +2", ("+",))
    DNF = Listing(SOLVES, "Mark or unmark DNF", ("N",))
    DELETE = Listing(SOLVES, "Delete", ("Del", "Backspace"))
    # M, T and H turn a simulated cube on Timer, and so do 1 and 2.
    CAUSE_MEMO = Listing(SOLVES, "Blindfold DNF: it was my memo", ("6",))
    CAUSE_TRACING = Listing(SOLVES, "Blindfold DNF: it was my tracing", ("7",))
    CAUSE_HANDS = Listing(SOLVES, "Blindfold DNF: it was my hands", ("8",))

    PLAY = Listing(PLAYING, "Play or pause", ("Space",))
    NEXT_MOVE = Listing(PLAYING, "Next move", ("Right",))
    PREVIOUS_MOVE = Listing(PLAYING, "Previous move", ("Left",))
    NEXT_STEP = Listing(PLAYING, "Next step", ("Shift+Right",))
    PREVIOUS_STEP = Listing(PLAYING, "Previous step", ("Shift+Left",))

    SEARCH = Listing(TRAIN, "Find a case", ("Ctrl+F",), standard=Standard.Find)

    @property
    def shortcuts(self) -> list[QKeySequence]:
        own, standard = [QKeySequence(keys) for keys in self.value.keys], self.value.standard
        if sys.platform == "darwin" and standard:
            usual = QKeySequence.keyBindings(standard)
            return usual + [keys for keys in own if keys not in usual]  # Twice, a key does nothing.
        return own

    @property
    def key_name(self) -> str:
        """The first key, as this system writes it."""
        return self.shortcuts[0].toString(QKeySequence.SequenceFormat.NativeText)


ROUND_COMMANDS = Command.NEW_SCRAMBLE, Command.PASTE_SCRAMBLE, Command.SOLVE_FROM_HERE


def bind(
    owner: QWidget, command: Command, do: Callable[[], object], repeats: bool = False
) -> QShortcut:
    """The command's keys work wherever the focus is, for as long as `owner` is on screen."""
    shortcut = QShortcut(owner)
    shortcut.setKeys(command.shortcuts)
    shortcut.setAutoRepeat(repeats)
    shortcut.activated.connect(do)
    return shortcut
