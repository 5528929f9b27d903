"""What the window remembers from one run to the next. Each setting is declared once, here."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_type_hints

import msgspec
from msgspec import Meta
from msgspec.structs import replace
from PySide6.QtCore import QObject, QSettings, Signal

from gui.navigation import Page
from gui.theme import Mode
from smartcube.activities.base import Guidance, SessionSettings, WrittenPlan
from smartcube.algs.case import Showing
from smartcube.algs.cost import Hands
from smartcube.algs.letters import SPEFFZ
from smartcube.cube import Cube
from smartcube.cube.frame import FRAMES, HOME, Frame
from smartcube.cube.geometry import sticker_name
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from smartcube.errors import SmartcubeError
from smartcube.solver.explain import STYLES, Caption
from smartcube.solver.guide import Guide
from smartcube.solver.plan import NEWCOMER, BlindMethod, Options, Plan, Style
from smartcube.storage.files import data_folder

VERSION = 3
ZOOMS = (0.7, 3.0)
MAX_RECENT = 8
GUIDE, TIMER, BLINDFOLD, CUBE, LOOKS = "Guide", "Timer", "Blindfold", "Cube", "Looks"
LETTERS = "Blindfold letters"
Table = dict[str, Any]

_GUIDANCE = {Guidance.ON: "Every move", Guidance.HINT: "A step when I ask"}
OFFERED_STYLES = {
    style: STYLES[style].name for style in (Style.PAIRS, Style.LEARN, Style.THREE_STYLE)
}
_CAPTIONS = {Style(style): caption for style, caption in STYLES.items()}
_SLICES = {None: "In 3-style", True: "Always", False: "Never"}
_HANDS = {None: "To suit the style", Hands.EASY: "Easy", Hands.FEWEST: "Fewest", Hands.FAST: "Fast"}
_GRIPS = {frame: str(frame).capitalize() for frame in sorted(FRAMES, key=str)}
_ORDERS = {False: "Edges", True: "Corners"}
_CORNER_METHODS = {BlindMethod.THREE_STYLE: "3-style", BlindMethod.OLD_POCHMANN: "Old Pochmann"}
_METHODS = {BlindMethod.THREE_STYLE: "3-style", BlindMethod.M2: "M2"} | _CORNER_METHODS
_EDGE_PAIRS = "edge_method", BlindMethod.THREE_STYLE
_CORNER_PAIRS = "corner_method", BlindMethod.THREE_STYLE
_CORNER_SWAPS = "corner_method", BlindMethod.OLD_POCHMANN
_POCHMANN_BUFFERS = {name: name for name in ("UBL", "LUB", "BUL")}
_SWAPS = {"": "Not set"} | {
    f"{one} {other}": f"{one} and {other}"
    for one, other in combinations(("UF", "UR", "UB", "UL"), 2)
}
_ABOUT_SWAPS = "In your memo. Unless set, M2 and Pochmann edges swap UF and UR."
_ABOUT_POCHMANN_SWAP = "In your memo. It is so anyway where no parity algorithm fits."
_SHOWINGS = {Showing.LETTERS: "Letters", Showing.PICTURE: "Picture", Showing.BOTH: "Both"}
_THEMES = {"system": "System", "light": "Light", "dark": "Dark"}
_ZOOMS = {tenths / 10: f"{tenths}0%" for tenths in range(7, 31)}
_PAGES_OF_PEOPLE = {"speedsolver": Page.TIMER, "blindfold": Page.TIMER}


class Shown(NamedTuple):
    """How the Settings page shows a setting. With no `choices`, it is a switch or is typed."""

    group: str
    title: str
    help: str = ""
    choices: Mapping[Any, str] | None = None
    captions: Mapping[Any, Caption] | None = None
    """A line for each choice, and for any other value that a file may hold."""
    only_with: tuple[str, object] | None = None
    """Another setting, and the value without which this one means nothing and is hidden."""


def _buffers(kind: PieceKind) -> dict[str, str]:
    return {name: name for name in sorted(map(sticker_name, kind.places))}


class Ordinary(msgspec.Struct, frozen=True):
    """An ordinary cube: its plan, and how many of the moves have been made."""

    plan: WrittenPlan
    made: Annotated[int, Meta(ge=0)] = 0
    options: Options | None = None
    """What it was planned with. None while the plan is still to be made."""

    def __post_init__(self) -> None:
        self.plan.read()

    @staticmethod
    def of(cube: Cube, frame: Frame) -> "Ordinary":
        """A plan with no steps keeps the cube until its own is made."""
        return Ordinary(WrittenPlan.of(Plan(cube, (), frame)))

    def guide(self) -> Guide:
        guide = Guide.start(self.plan.read())
        for _ in range(min(self.made, len(guide.plan.moves))):
            guide = guide.advanced()
        return guide


class Settings(msgspec.Struct, frozen=True):
    """These names are the stored format: never change or reuse one."""

    style: Annotated[Style, Shown(GUIDE, "Style", "", OFFERED_STYLES, _CAPTIONS)] = NEWCOMER.style
    guidance: Annotated[Guidance, Shown(GUIDE, "Show", "", _GUIDANCE)] = Guidance.ON
    slices: Annotated[
        bool | None, Shown(GUIDE, "Slice moves", "Turns of a middle layer", _SLICES)
    ] = None
    hands: Annotated[
        Hands | None,
        Shown(GUIDE, "Algorithms", "Easy has only face turns. Fast is for finger tricks.", _HANDS),
    ] = None
    shows_clock: Annotated[bool, Shown(GUIDE, "Clock beside the guide")] = False

    inspection: Annotated[bool, Shown(TIMER, "Inspection", "15 seconds, as in a competition")] = (
        True
    )
    scrambles: Annotated[
        bool, Shown(TIMER, "Offer scrambles", "Whenever a smart cube is solved")
    ] = True
    sounds: Annotated[bool, Shown(TIMER, "Sounds", "For inspection, drills and blindfold")] = True

    edge_method: Annotated[
        BlindMethod, Shown(BLINDFOLD, "Edges", "M2 is from DF, Pochmann from UR", _METHODS)
    ] = BlindMethod.THREE_STYLE
    edge_buffer: Annotated[
        str, Shown(BLINDFOLD, "Edge buffer", "", _buffers(EDGES), only_with=_EDGE_PAIRS)
    ] = "UF"
    floating_edges: Annotated[
        str,
        Shown(
            BLINDFOLD, "Floating edge buffers", "In order, such as UB UR UL", only_with=_EDGE_PAIRS
        ),
    ] = ""
    corner_method: Annotated[BlindMethod, Shown(BLINDFOLD, "Corners", "", _CORNER_METHODS)] = (
        BlindMethod.THREE_STYLE
    )
    corner_buffer: Annotated[
        str, Shown(BLINDFOLD, "Corner buffer", "", _buffers(CORNERS), only_with=_CORNER_PAIRS)
    ] = "UFR"
    pochmann_buffer: Annotated[
        Literal["UBL", "LUB", "BUL"],
        Shown(BLINDFOLD, "Corner buffer", "", _POCHMANN_BUFFERS, only_with=_CORNER_SWAPS),
    ] = "UBL"
    floating_corners: Annotated[
        str,
        Shown(
            BLINDFOLD,
            "Floating corner buffers",
            "In order, such as UFL UBR",
            only_with=_CORNER_PAIRS,
        ),
    ] = ""
    corners_first: Annotated[bool, Shown(BLINDFOLD, "Solve first", "", _ORDERS)] = False
    parity_swap: Annotated[
        str,
        Shown(BLINDFOLD, "Edges swapped for parity", _ABOUT_SWAPS, _SWAPS, only_with=_CORNER_PAIRS),
    ] = ""
    pochmann_swap: Annotated[
        bool,
        Shown(
            BLINDFOLD, "Swap UB and UL for parity", _ABOUT_POCHMANN_SWAP, only_with=_CORNER_SWAPS
        ),
    ] = False

    showing: Annotated[Showing, Shown(LETTERS, "A drill shows", "", _SHOWINGS)] = Showing.BOTH
    letters: Annotated[str, Shown(LETTERS, "Letters", "Click a sticker, and type")] = SPEFFZ
    edge_letters: str = ""
    """Unless they are `letters`. One control sets both."""
    own_letters: tuple[str, str] = ("", "")
    """The corners' and the edges', set aside while a well-known scheme is in use."""

    frame: Annotated[Frame, Shown(CUBE, "Grip", "How you hold it to solve", _GRIPS)] = HOME
    follows_gyro: Annotated[bool, Shown(CUBE, "Follow its tilt", "If it has a gyro")] = True

    theme: Annotated[Mode, Shown(LOOKS, "Theme", "", _THEMES)] = "system"
    colour_blind: Annotated[
        bool, Shown(LOOKS, "Colour-blind palette", "With a letter on each sticker")
    ] = False
    zoom: Annotated[float, Meta(ge=ZOOMS[0], le=ZOOMS[1]), Shown(LOOKS, "Zoom", "", _ZOOMS)] = 1.0

    page: Page = Page.SOLVE
    is_blindfold: bool = False
    """Whether that is the timer's event. Any other is the event of the session in use."""
    bookmark: tuple[str, int] | None = None
    """The lesson that the person was in, and which of its cards."""
    drilled: tuple[str, ...] = ()
    """The keys of the cases that were last chosen for a drill."""
    drill_top: Literal["", "U", "R", "F", "D", "L", "B"] = "D"
    """The centre on top of a drill's last layer, unless it may be any."""
    ordinary: Ordinary | None = None
    entering: str = ""
    """The stickers of a cube that is still being entered, with `?` for each blank."""
    checked_cubes: tuple[str, ...] = ()
    """Those that the person has compared with the picture."""
    recent: tuple[str, ...] = ()
    geometry: bytes = b""

    def options_for(self, page: Page) -> Options:
        """Only Solve has the chosen style. Learn has the course's, and the rest speak 3-style."""
        style = {Page.SOLVE: self.style, Page.LEARN: Style.LEARN}.get(page, Style.THREE_STYLE)
        slices = style is Style.THREE_STYLE if self.slices is None else self.slices
        hands = self.hands or (NEWCOMER.hands if style is NEWCOMER.style and not slices else None)
        is_pochmann = self.corner_method is BlindMethod.OLD_POCHMANN
        pochmann_swap = "UB UL" if self.pochmann_swap else ""
        return Options(
            style=style,
            slices=slices or page is Page.LEARN,
            frame=self.frame,
            corner_buffer=self.pochmann_buffer if is_pochmann else self.corner_buffer,
            edge_buffer=self.edge_buffer,
            letters=self.letters,
            hands=hands,
            edge_letters=self.edge_letters,
            corners_first=self.corners_first,
            edge_method=self.edge_method,
            corner_method=self.corner_method,
            parity_swap=pochmann_swap if is_pochmann else self.parity_swap,
            floating_edges=self.floating_edges,
            floating_corners=self.floating_corners,
        )

    def session_for(self, page: Page) -> SessionSettings:
        """Hints in the course's style are the coach, which is Learn's and not Solve's."""
        guidance = Guidance.HINT if page is Page.LEARN else Guidance.OFF
        if page is Page.SOLVE:
            is_asked = self.guidance is Guidance.HINT and self.style is not Style.LEARN
            guidance = Guidance.HINT if is_asked else Guidance.ON
        inspects = self.inspection and page is Page.TIMER
        return SessionSettings(self.options_for(page), guidance, self.scrambles, inspects)


def shown_settings() -> dict[str, Shown]:
    """By name, in the order in which they are declared."""
    hints = get_type_hints(Settings, include_extras=True)
    notes = ((name, note) for name in hints for note in getattr(hints[name], "__metadata__", ()))
    return {name: note for name, note in notes if isinstance(note, Shown)}


def to_table(settings: Settings) -> Table:
    return msgspec.json.decode(msgspec.json.encode(settings), type=Table)


def from_table(table: Table) -> Settings:
    """A value that cannot be used is left at its default."""
    usable: Table = {}
    for name, value in table.items():
        with suppress(msgspec.ValidationError, SmartcubeError):
            msgspec.convert({name: value}, Settings).options_for(Page.SOLVE)
            usable[name] = value
    return msgspec.convert(usable, Settings)


def migrated(table: Table) -> Table:
    if table and table.get("version", 1) == 1:
        table = _flattened(table)
    return _with_pages(table) if table.get("version") == 2 else table


def _flattened(table: Table) -> Table:
    """Version 1 nested the session's settings."""
    session = _within(table, "session")
    flat = table | session | _within(session, "options") | {"version": 2}
    return {name: flat[name] for name in flat if name not in ("session", "options", "type")}


def _with_pages(table: Table) -> Table:
    """Version 2 had other defaults, asked who was there, and had the timer as the guide's `off`."""
    table = {"slices": True, "inspection": False, "shows_clock": True} | table
    person = table.pop("person", None)
    page = _PAGES_OF_PEOPLE.get(str(person), Page.SOLVE)
    if (table.get("style"), table.get("guidance")) == (Style.LEARN, Guidance.HINT):
        table |= {"style": Style.GUIDED, "guidance": Guidance.ON}  # The coach had left them so.
    if table.get("style") == Style.GUIDED:
        table["style"] = Style.PAIRS  # Each was its version's "Shortest".
    if table.get("guidance") == Guidance.OFF:
        table["guidance"], page = Guidance.ON, page if person else Page.TIMER
    return table | {"version": 3, "page": page, "is_blindfold": person == "blindfold"}


def _within(table: Table, name: str) -> Table:
    return inner if isinstance(inner := table.get(name), dict) else {}


class SettingsStore(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._file = QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)
        self.current = from_table(self._stored())

    @property
    def is_newer(self) -> bool:
        """A later smartcube wrote the file, so choices made here last only for this run."""
        version = self._stored().get("version")
        return isinstance(version, int | float) and version > VERSION

    def choose(self, **changes: object) -> None:
        """Only what has changed is written, so a value that was not understood stays as it is."""
        if (settings := replace(self.current, **changes)) == self.current:
            return
        before, self.current = to_table(self.current), settings
        changed = {name: new for name, new in to_table(settings).items() if new != before[name]}
        self._file.sync()
        if not self.is_newer:
            table = self._stored() | changed | {"version": VERSION}
            self._file.setValue("choices", msgspec.json.encode(table).decode())
            self._file.sync()
        self.changed.emit()

    def add_recent(self, path: Path) -> None:
        name = str(path.absolute())
        others = [other for other in self.current.recent if other != name]
        self.choose(recent=(name, *others)[:MAX_RECENT])

    def _stored(self) -> Table:
        try:
            return migrated(msgspec.json.decode(str(self._file.value("choices", "{}")), type=Table))
        except (msgspec.DecodeError, RecursionError):
            return {}
