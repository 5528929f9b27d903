import time

from msgspec.structs import replace

from gui.navigation import ShowSolve
from smartcube.activities.base import MarkKind
from smartcube.cube import parse
from smartcube.cube.alg import cancel, spell, undo
from smartcube.cube.frame import HOME
from smartcube.solves.solve import Event, Penalty, Solve, TimedTurn
from tests.storage.library.helpers import CSTIMER
from tests.tour.samples import add_solves, lossy_recording, made_up_solves

COMMUTATORS = "[M', U2] [R U R' U', M'] [R' D' R, U] [U: [R D R', U2]] [R U' R', D]"


def route(user):
    user.go("Review")
    user.read("No solves yet")
    yield "empty"
    user.click("Recordings")
    user.read("No recordings yet")
    yield "no-recordings"
    yield from _solves(user)
    yield from _recordings(user)


def _solves(user):
    latest = add_solves(made_up_solves(30))[-1]
    user.app.go(ShowSolve(latest))
    user.read("TPS")
    yield "solve"
    for keys in ("Shift+Right", "Shift+Right", "Right", "Right"):
        user.press(keys)
    yield "playing"
    user.app.go(ShowSolve(*add_solves([failed_attempt()])))
    user.read("memo")
    user.click("hands")
    yield "blindfold"
    user.drop(CSTIMER)
    user.read("Imported")
    user.read("Only its time")
    yield "imported"
    user.click("Dismiss", user.page)


def _recordings(user):
    lossy_recording()
    user.click("Recordings")
    view = user.page.recordings
    user.wait(lambda: view.is_open and view.model.counts)
    yield "recordings"
    replay = view.replay
    resyncs = [mark.ms for mark in replay.timeline.marks if mark.kind is MarkKind.RESYNC]
    replay.scrubber.setValue(round(resyncs[len(resyncs) // 3]) + 500)
    yield "recording"
    user.press("Del")
    user.dialog()
    yield "delete-recording"


def failed_attempt():
    """Blindfold, with a turn of the fourth commutator left out."""
    turns = HOME.follow(parse(COMMUTATORS).expand())[0]
    made = [str(quarter) for turn in turns for quarter in turn.quarters()]
    del made[-14]
    timed = tuple(TimedTurn(name, 21_400 + 230 * at) for at, name in enumerate(made))
    solve = Solve(timed[-1].ms + 900, spell(cancel(undo(turns))), time.time(), Penalty.DNF, timed)
    return replace(solve, event=Event.BLINDFOLD, memo_ms=timed[0].ms)
