"""What a whole session came to, as `demo` and `replay` report it."""

from collections.abc import Sequence

from smartcube.activities.base import Finished
from smartcube.session.messages import Effect
from smartcube.session.session import Session
from smartcube.solves.solve import Solve
from smartcube.tracking.follower import Resync
from smartcube.tracking.log import Entry, Logged


class Summary:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.resyncs: list[Resync] = []
        self.solves: list[Solve] = []

    def add(self, effects: Sequence[Effect]) -> None:
        for effect in effects:
            if isinstance(effect, Logged):
                self.entries[effect.index :] = effect.entries
            elif isinstance(effect, Resync):
                self.resyncs.append(effect)
            elif isinstance(effect, Finished):
                self.solves.append(effect.solve)

    def report(self, session: Session) -> dict[str, object]:
        view, device = session.view, session.view.link.device
        turns = [(entry.turn, entry.ms) for entry in self.entries if entry.turn]
        turns += [(turn, turn.ms or view.ms) for turn in session.cube.tracker.unplaced]
        resyncs = [*self.resyncs]
        if doubt := session.cube.tracker.doubt:
            resyncs.append(Resync(doubt.ms, doubt.cause, "The gap was still open at the end."))
        return {
            "device": device.name if device else None,
            "protocol": device.protocol if device else None,
            "initial": self.entries[0].state.facelets if self.entries else None,
            "final": view.cube.facelets if view.cube else None,
            "sync": view.sync,
            "moves": [
                {"move": str(turn.move), "ms": round(ms), "source": turn.source}
                | ({"tie": True} if turn.tie else {})
                for turn, ms in turns
            ],
            "resyncs": [{"ms": round(r.ms), "cause": r.cause, "note": r.note} for r in resyncs],
            "solves": [
                {
                    "ms": solve.ms,
                    "penalty": solve.penalty,
                    "estimated": solve.estimated,
                    "counts": solve.counts,
                    "reason": solve.reason,
                }
                for solve in self.solves
            ],
            "battery": view.link.battery.percent if view.link.battery else None,
            "rejected": view.link.rejected,
        }
