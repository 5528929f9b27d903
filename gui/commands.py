"""Everything that has a menu entry or a key. The menus and the sheet of keys are made from this."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

MENUS = ("&File", "&Cube", "&Solve", "&View", "&Help")
FILE, CUBE, SOLVE, VIEW, HELP = MENUS
# Any other place is a part of the window, whose keys work while it is on screen.
TIMER, PLAYING, HISTORY = "Timer", "Demo, replay and ordinary cube", "History"


class Listing(NamedTuple):
    place: str
    text: str
    keys: tuple[str, ...] = ()
    starts_group: bool = False


class Command(Enum):
    OPEN = Listing(FILE, "&Open a recording…", ("Ctrl+O",))
    OPEN_RECENT = Listing(FILE, "Open &recent")
    IMPORT = Listing(FILE, "&Import solves…", ("Ctrl+I",), starts_group=True)
    EXPORT = Listing(FILE, "&Export solves…", ("Ctrl+E",))
    SHOW_DATA = Listing(FILE, "Show the &data folder")
    QUIT = Listing(FILE, "&Quit", ("Ctrl+Q",), starts_group=True)

    CONNECT = Listing(CUBE, "&Connect a cube", ("Ctrl+K",))
    ORDINARY = Listing(CUBE, "I have an ordinar&y cube…")
    DEMO = Listing(CUBE, "Try the &demo", ("Ctrl+D",))
    DISCONNECT = Listing(CUBE, "D&isconnect")
    SAY_SOLVED = Listing(CUBE, "My cube is &solved", starts_group=True)
    MATCH = Listing(CUBE, "&Match my cube…")
    DROP_CORRECTION = Listing(CUBE, "Drop the c&orrection")
    RESET_FIRMWARE = Listing(CUBE, "&Reset the cube's own state…")

    NEW_SCRAMBLE = Listing(SOLVE, "&New scramble", ("Ctrl+N",))
    PASTE_SCRAMBLE = Listing(SOLVE, "&Paste a scramble…", ("Ctrl+V",))
    SOLVE_FROM_HERE = Listing(SOLVE, "Solve from &here", ("Ctrl+Return",))
    FREE_PLAY = Listing(SOLVE, "&Free play", ("Ctrl+F",))
    GO_BLIND = Listing(SOLVE, "Blindfol&d attempt", ("Ctrl+B",))
    SCRAMBLES = Listing(SOLVE, "Offer &scrambles", starts_group=True)
    CLOCK = Listing(SOLVE, "Show the &clock with the guide")
    INSPECTION = Listing(SOLVE, "15 s &inspection")
    SOUNDS = Listing(SOLVE, "S&ounds")
    HANDS = Listing(SOLVE, "&Algorithms", starts_group=True)
    SLICES = Listing(SOLVE, "Use s&lice moves")
    BLINDFOLD_SETTINGS = Listing(SOLVE, "&Buffers and letters…")

    SHOW_SOLVE = Listing(VIEW, "Solve", ("Ctrl+1",))
    SHOW_REPLAY = Listing(VIEW, "Replay", ("Ctrl+2",))
    SHOW_HISTORY = Listing(VIEW, "History", ("Ctrl+3",))
    SHOW_LAB = Listing(VIEW, "Lab", ("Ctrl+4",))
    SHOW_ALGORITHMS = Listing(VIEW, "Algorithms", ("Ctrl+5",))
    SHOW_PRACTISE = Listing(VIEW, "Practise", ("Ctrl+6",))
    FULL_SCREEN = Listing(VIEW, "&Full screen", ("F11",), starts_group=True)
    ZOOM_IN = Listing(VIEW, "&Larger", ("Ctrl++", "Ctrl+="))
    ZOOM_OUT = Listing(VIEW, "&Smaller", ("Ctrl+-",))
    RECENTRE = Listing(VIEW, "&Re-centre the cube", ("Ctrl+0",), starts_group=True)
    GYRO = Listing(VIEW, "Follow the &gyro")
    THEME = Listing(VIEW, "&Theme", starts_group=True)
    COLOUR_BLIND = Listing(VIEW, "&Colour-blind palette")

    KEYS = Listing(HELP, "&Keys", ("F1",))
    GLOSSARY = Listing(HELP, "&Glossary")
    ABOUT = Listing(HELP, "&About smartcube")

    LAST_PLUS_TWO = Listing(TIMER, "+2 for the last solve", ("+",))
    LAST_DNF = Listing(TIMER, "DNF for the last solve", ("N",))
    LAST_DELETE = Listing(TIMER, "Delete the last solve", ("Del", "Backspace"))

    PLAY = Listing(PLAYING, "Play or pause", ("Space",))
    NEXT_TURN = Listing(PLAYING, "Next turn", ("Right",))
    PREVIOUS_TURN = Listing(PLAYING, "Previous turn", ("Left",))
    NEXT_STEP = Listing(PLAYING, "Next step of a replay", ("Shift+Right",))
    PREVIOUS_STEP = Listing(PLAYING, "Previous step of a replay", ("Shift+Left",))

    PLUS_TWO = Listing(HISTORY, "Add or remove +2", ("2",))
    DNF = Listing(HISTORY, "Mark or unmark DNF", ("D",))
    COUNTS = Listing(HISTORY, "Make it count, or make it practice", ("C",))
    DELETE = Listing(HISTORY, "Delete", ("Del", "Backspace"))
    UNDO = Listing(HISTORY, "Undo", ("Ctrl+Z",))

    @property
    def shortcuts(self) -> list[QKeySequence]:
        return [QKeySequence(keys) for keys in self.value.keys]

    @property
    def key_name(self) -> str:
        """The first key, as this system writes it."""
        return self.shortcuts[0].toString(QKeySequence.SequenceFormat.NativeText)


def bind(owner: QWidget, command: Command, do: Callable[[], object], repeats: bool = False) -> None:
    """The command's keys work wherever the focus is, for as long as `owner` is on screen."""
    shortcut = QShortcut(owner)
    shortcut.setKeys(command.shortcuts)
    shortcut.setAutoRepeat(repeats)
    shortcut.activated.connect(do)
