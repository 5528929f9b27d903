"""What the analysis of a solve is. It is plain data, so it can be stored, sent and printed."""

from enum import StrEnum

from msgspec import Struct

VERSION = 6
"""Goes up whenever a solve could be analysed differently, so that stored results are rebuilt."""


class Method(StrEnum):
    CFOP = "cfop"
    ROUX = "roux"
    BLIND = "blind"
    """Commutators or swaps from fixed buffers."""
    COMMUTATORS = "commutators"


class MistakeKind(StrEnum):
    TURN = "turn"
    """A wrong, lost or extra turn or slice."""
    INVERSE = "inverse"
    ORDER = "order"
    MISSING = "missing"
    TARGET = "target"
    """A sound algorithm for the wrong stickers."""
    UNFINISHED = "unfinished"


class Split(Struct, gc=False):
    """One step of a solve, as it was made."""

    name: str
    case: str | None
    """The OLL's number, the PLL's letters, or an algorithm's stickers, such as `UF UB RD`."""
    end: int
    """How many of the solve's turns have been made when the step ends."""
    moves: str
    """As a person would write them, from the grip that the step before ended in."""
    move_count: int
    """A slice is one move, and a rotation none."""
    recognition_ms: int | None
    """For an algorithm of a solve by commutators, the pause before it."""
    execution_ms: int | None
    note: str = ""
    """Such as `skip`, `xcross`, `unfinished` or `false start`."""
    letters: str = ""
    notation: str = ""
    """The algorithm's bracket form, where it has one."""
    cheaper: str = ""
    """The sheet's algorithm for the same case, where that costs the hands less."""
    cheaper_source: str = ""
    """`built-in` or `own`."""
    shortest: str | None = None
    """Of a cross: the fewest face turns, named by centre, that solve it from the scramble."""
    looks: int | None = None
    """Of an OLL or a PLL: how many times the first two layers were broken and restored."""

    @property
    def practised_case(self) -> str:
        """Its `case`, but for a swap of Old Pochmann, whose stickers would be taken for parity."""
        case = self.case or ""
        return "" if self.name in ("edges", "corners") and len(case.split()) > 3 else case

    @property
    def comment(self) -> str:
        """The step in a few words, such as `oll 27`."""
        words = " ".join(filter(None, (self.name, self.case, self.letters, self.notation)))
        return f"{words} ({self.note})" if self.note else words


class Mistake(Struct, frozen=True):
    turn: int
    """The index of a turn inside the first step that went wrong."""
    kind: MistakeKind
    note: str
    """What the cube shows, in a sentence."""
    unsure: bool
    """Another account is about as likely. The note calls it a guess."""
    state: str
    """The facelets just before that turn or, for what was left unfinished, at the end."""
    step: int
    """Which of the steps that turn is in."""
    case: str | None = None
    """The case to drill: what should have been made there, as far as is known."""
    letters: str = ""
    title: str = ""
    """What the note calls that case in a blindfold attempt, such as `AB` or `Twist N`."""


class Judged(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    LEFT_OUT = "left-out"
    LATER = "later"
    """Made after the first mistake, or never reached."""


class MemoItem(Struct, frozen=True):
    """A letter pair, a single target, a twist, a flip or parity, of the solver's own memo."""

    pieces: str
    """`edges` or `corners`."""
    letters: str
    """They end in `…` where the rest depends on a cycle break that the solver never made."""
    name: str = ""
    """`Twist`, `Flip` or `Parity`, unless it is for targets."""
    judged: Judged = Judged.LATER
    case: str | None = None
    """The one to drill for it."""
    end: int | None = None
    """How many turns had been made when it was, if it was."""

    @property
    def title(self) -> str:
        return f"{self.name} {self.letters}".strip()


class Analysis(Struct, frozen=True):
    method: Method | None
    """None if the solve could not be split, and then `note` says why."""
    solved: bool
    reconstruction: str
    """The steps' moves, to be made after the scramble with white up and green in front."""
    steps: tuple[Split, ...]
    mistake: Mistake | None
    move_count: int
    moves_per_second: float | None
    note: str = ""
    memo: tuple[MemoItem, ...] = ()
    """Of a blindfold attempt."""

    @property
    def wrong_step(self) -> int | None:
        """The one to mark. What a blindfold solver left out is the fault of no step."""
        is_left_out = self.memo and all(item.judged is not Judged.WRONG for item in self.memo)
        return self.mistake.step if self.mistake and not is_left_out else None

    @property
    def commented(self) -> str:
        """The reconstruction with a line for each step, and a comment on each."""
        return "\n".join(f"{step.moves} // {step.comment}".strip() for step in self.steps)
