"""Tells what happens in a session, as it happens: in sentences, or in lines of JSON."""

from collections.abc import Iterator, Sequence

from smartcube.activities.base import Finished, Noted
from smartcube.cli.output import print_json, printable
from smartcube.session.link import LinkPhase
from smartcube.session.messages import Effect
from smartcube.session.view import View
from smartcube.solves.solve import Penalty, Reason, Solve
from smartcube.tracking.follower import Resync
from smartcube.tracking.log import Logged, Source

Telling = tuple[str, str, dict[str, object]]
"""An event's name, its sentence, and its keys in JSON."""


class Narrator:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._view = View()
        self._told = 0
        """How many log entries have been told of."""
        self._step = ""

    def observe(self, effects: Sequence[Effect], view: View) -> None:
        for event, sentence, keys in self._changes(effects, view):
            if self._as_json:
                state = view.cube.facelets if view.cube else None
                line = {"event": event, "ms": round(view.ms), "state": state, "sync": view.sync}
                print_json(line | keys)
            else:
                print(f"{view.ms / 1000:8.2f}  {printable(sentence)}", flush=True)
        self._view = view

    def _changes(self, effects: Sequence[Effect], view: View) -> Iterator[Telling]:
        link, before = view.link, self._view.link
        if (link.phase, link.message) != (before.phase, before.message):
            name = link.device.name if link.device else None
            keys = {"phase": link.phase, "device": name, "message": link.message}
            subject = f" to {name}" if link.phase is LinkPhase.CONNECTED else ""
            yield "link", link.message or f"{link.phase.capitalize()}{subject}.", dict(keys)
        if link.battery and link.battery != before.battery:
            yield "battery", f"Battery {link.battery.percent}%.", {"percent": link.battery.percent}
        for effect in effects:
            match effect:
                case Logged():
                    yield from self._turns(effect, view.ms)
                case Resync(_, cause, note):
                    yield "resync", note, {"cause": cause, "note": note}
                case Noted(note):
                    yield "untimed", note, {"note": note}
                case Finished(solve):
                    yield _result(solve)
        if view.sync is not self._view.sync:
            yield "sync", f"Sync: {view.sync}.", {}
        if view.guide and (step := view.guide.step) and str(step.alg) != self._step:
            self._step = str(step.alg)
            number = f"Step {view.guide.step_index + 1} of {len(view.guide.plan.steps)}"
            sentence = f"{number}, {step.label or step.kind}: {step.alg}"
            yield "step", sentence, {"kind": step.kind, "notation": self._step}

    def _turns(self, change: Logged, now: float) -> Iterator[Telling]:
        """Each turn is told once. One found later comes with the `index` at which it belongs."""
        is_rewrite, self._told = change.index < self._told, change.index + len(change.entries)
        gaps = [at for at, entry in enumerate(change.entries, change.index) if not entry.turn]
        for index, entry in enumerate(change.entries, change.index):
            keys: dict[str, object] = {} if is_rewrite else {"state": entry.state.facelets}
            if gaps and index < gaps[-1]:
                keys["sync"] = "uncertain"
            if entry.turn is None:
                yield "state", f"The cube is {entry.state.facelets}.", keys
            elif not is_rewrite or entry.turn.source is Source.INFERRED or entry.ms == now:
                move, source = str(entry.turn.move), entry.turn.source
                sentence = f"  {move}" if source is Source.REPORTED else f"  {move} ({source})"
                keys |= {"ms": round(entry.ms), "move": move, "source": source, "index": index}
                yield "move", sentence, keys


def _result(solve: Solve) -> Telling:
    practice = f" It is practice: {solve.reason.explanation}." if solve.reason else ""
    if solve.reason is Reason.UNSEEN:
        note = f"A solve has ended.{practice}"
        return "untimed", note, {"note": note}
    about = "about " if solve.estimated else ""
    outcome = "DNF after" if solve.penalty is Penalty.DNF else "Solved in"
    penalty = " (+2)" if solve.penalty is Penalty.PLUS_TWO else ""
    sentence = f"{outcome} {about}{solve.ms // 10 / 100:.2f} s{penalty}.{practice}"
    keys = {"time_ms": solve.ms, "estimated": solve.estimated, "counts": solve.counts}
    return "solved", sentence, dict(keys)
