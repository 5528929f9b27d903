"""The session: a pure function of its inputs and their times."""

from msgspec.structs import replace

from protocols.events import (
    Battery,
    Doubt,
    Goodbye,
    Hardware,
    History,
    Orientation,
    Rejected,
    Snapshot,
    Turns,
)
from smartcube.cube import SOLVED, Cube
from smartcube.session import inputs
from smartcube.session.connection import NEVER, Connection
from smartcube.session.effects import Effect, Mark, MarkKind, Recall, Remember, Untimed
from smartcube.session.link import Cause, Device, HangUp, Input, Linked, Packet, Phase, Unlinked
from smartcube.session.practice import Practice, Stage
from smartcube.session.view import Link, Note, View
from smartcube.tracking.follower import Resync
from smartcube.tracking.log import Logged
from smartcube.tracking.tracker import Sync, Tracker

RECENT_TURNS = 30


class Session:
    """Wires protocol, tracker and practice together. `copy.deepcopy` makes a checkpoint."""

    def __init__(self) -> None:
        self.tracker = Tracker()
        self._practice = Practice(inputs.Settings())
        self._connection: Connection | None = None
        self._link = Link()
        self._orientation: Orientation | None = None
        self._note: Note | None = None
        self._now = 0.0

    @property
    def deadline(self) -> float:
        """When the session wants a `Tick`, if no other input comes first."""
        is_sure = self.tracker.sync is Sync.SYNCED
        deadlines = (
            self._connection.deadline if self._connection else None,
            self.tracker.deadline,
            self._practice.deadline if is_sure else None,
        )
        return min((deadline for deadline in deadlines if deadline is not None), default=NEVER)

    @property
    def view(self) -> View:
        tracker, practice, attempt = self.tracker, self._practice, self._practice.attempt
        return View(
            ms=self._now,
            link=self._link,
            orientation=self._orientation,
            sync=tracker.sync,
            cube=tracker.state,
            recent=tuple(tracker.log.entries[-RECENT_TURNS:]),
            note=self._note,
            is_corrected=not tracker.correction.is_solved,
            correction_looks_stale=tracker.correction_looks_stale,
            settings=practice.settings,
            stage=practice.stage,
            guide=practice.guide if practice.is_guiding else None,
            inspected_ms=attempt.inspected_ms if attempt else None,
            started_ms=attempt.started_ms if attempt else None,
            last_solve=practice.last_solve,
        )

    def handle(self, message: Input, now: float) -> list[Effect]:
        """Take one input. `now` is in ms from the start of the session, and never goes back."""
        self._now = now
        correction = self.tracker.correction
        effects = self._dispatch(message, now)
        # A correction that changes before the first state is only being recalled.
        if self.tracker.correction is not correction and self.tracker.state and self._link.device:
            effects.append(Remember(self._link.device, self.tracker.correction))
            effects.append(Mark(MarkKind.RESYNC, now))
        if self._connection:
            effects += self._connection.advance(now)
        for effect in self.tracker.advance(now):
            effects.append(effect)
            if isinstance(effect, Logged):
                self._practice.logged(effect)
            elif isinstance(effect, Resync):
                self._note = Note(now, effect.note)
                effects.append(Mark(MarkKind.RESYNC, now))
        if self.tracker.sync is Sync.SYNCED:
            for outcome in self._practice.advance(now):
                effects.append(outcome)
                if isinstance(outcome, Untimed):
                    self._note = Note(now, outcome.note)
        return effects

    def _dispatch(self, message: Input, now: float) -> list[Effect]:
        match message:
            case Packet() if self._connection:
                return self._receive(self._connection, message, now)
            case Linked(device):
                return self._connect(device, now)
            case Unlinked(phase, text):
                self._connection = self._orientation = None
                self._link = replace(self._link, phase=phase, message=text)
                self.tracker.link(None, now)
            case inputs.Recalled(correction):
                self.tracker.set_correction(Cube.from_facelets(correction), now)
            case inputs.Match(facelets):
                actual = Cube.from_facelets(facelets)
                if self._practice.stage is Stage.READY and actual != self.tracker.state:
                    self._practice.abandon()
                self._note = Note(now, self.tracker.match(actual, now))
            case inputs.DropCorrection():
                self._practice.abandon()
                self.tracker.set_correction(SOLVED, now)
                self._note = Note(now, "The correction was dropped.")
            case inputs.ResetFirmware() if self._link.phase is Phase.CONNECTED:
                self._practice.abandon()
                self.tracker.reset_firmware(now)
                self._note = Note(now, "The cube was told that it is solved.")
            case (
                inputs.Settings()
                | inputs.Planned()
                | inputs.NewScramble()
                | inputs.SolveFromHere()
                | inputs.Hint()
                | inputs.Follow()
            ):
                self._practice.handle(message, now)
        return []

    def _connect(self, device: Device, now: float) -> list[Effect]:
        self._connection = Connection(device, now)
        effects: list[Effect] = [*self._connection.host.start()]
        if self._link.device is None or self._link.device.key != device.key:
            self._link = Link()
            self.tracker.forget_cube()
            self._practice.abandon()
            effects.append(Recall(device))
        self._link = replace(self._link, phase=Phase.VERIFYING, message="", device=device)
        self.tracker.link(self._connection.host, now)
        return effects

    def _receive(self, connection: Connection, packet: Packet, now: float) -> list[Effect]:
        effects: list[Effect] = []
        for event in connection.host.receive(packet.characteristic, packet.data):
            match event:
                case Turns() | Snapshot() | History() | Doubt() if self.tracker.hear(event, now):
                    if not connection.is_verified and self.tracker.is_anchored:
                        effects.append(connection.verify(now))
                        self._link = replace(self._link, phase=Phase.CONNECTED)
                    connection.heard_news(now)
                case Turns() | Snapshot() | History() | Doubt() | Rejected():
                    self._link = replace(self._link, rejected=self._link.rejected + 1)
                    continue
                case Orientation():
                    self._orientation = event
                case Battery():
                    self._link = replace(self._link, battery=event)
                case Hardware():
                    self._link = replace(self._link, hardware=event)
                case Goodbye():
                    # Noise from a wrong key can look like a goodbye.
                    effects += [HangUp(Cause.GOODBYE)] if connection.is_verified else []
                case _:
                    effects.append(event)
            connection.heard(now)
        return effects
