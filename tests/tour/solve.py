from gui.navigation import SolveOrdinary
from gui.pages.lab.playback import Playback
from smartcube.activities.base import Guidance
from smartcube.cube import Cube
from smartcube.solver.plan import Style

SCRAMBLE = "F L F U' R U F2 L2 U' L' B D' B' L2 U"


def route(user):
    yield "start"
    yield from _demo(user)
    yield from _ordinary(user)


def _demo(user):
    user.click("Watch the demo")
    user.click("Pause")
    user.wait(lambda: user.view.guide)
    yield "first-move"
    user.follow_guide(until=lambda guide: (guide.step_index, guide.move_index) >= (1, 3))
    yield "guide"
    user.click("Why does it work?")
    yield "why"
    user.click("Edges")
    yield "why-edges"
    user.click("Back to the moves")
    user.click("Show me")
    yield "show-me"
    user.click("Close")
    user.type_moves("U" if user.view.guide.next_move.axis != 1 else "R")
    yield "wrong-turn"
    user.cause("Lose a packet")
    user.type_moves(str(user.view.guide.next_move))
    user.read("Repaired")
    yield "repaired"
    user.click("Dismiss")
    user.window.pill.menu().popup(
        user.window.pill.mapToGlobal(user.window.pill.rect().bottomLeft())
    )
    yield "pill"
    user.window.pill.menu().close()
    with user.saving():
        user.follow_guide()
    yield "solved"
    user.panel.recap.cards[1].click()
    user.read("go home")
    user.click("Pause")
    user.find(Playback).player.go_to(0)
    yield "step-in-the-lab"
    user.go("Solve")
    user.app.settings.choose(guidance=Guidance.HINT, shows_clock=True)
    user.click("Go again")
    user.wait(lambda: user.view.guide)
    yield "scramble"
    user.click("Make the moves for me")
    user.read("Solve it your way")
    yield "own-way"
    user.app.settings.choose(guidance=Guidance.ON, style=Style.THREE_STYLE)
    user.wait(lambda: user.view.guide and user.view.guide.plan.memo)
    user.look()
    user.follow_guide(until=lambda guide: guide.move_index >= 2)
    yield "3-style"
    user.app.settings.choose(style=Style.PAIRS)


def _ordinary(user):
    user.app.go(SolveOrdinary(Cube.of(SCRAMBLE)))
    user.read("Step 1 of")
    for _ in range(10):
        user.press("Space")
    yield "ordinary"
    user.press("F1")
    yield "keys"
