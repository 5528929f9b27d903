from gui.navigation import SolveOrdinary
from smartcube.activities.lesson import Study
from smartcube.cube import Cube
from smartcube.cube.alg import spell
from smartcube.solver.learn.method import next_step

SCRAMBLE = "R U F' D L B' U R' D F L' U' B R D' F'"


def route(user):
    user.go("Learn")
    yield "course"
    yield from _first_lesson(user)
    yield from _cycle(user)
    yield from _later_lessons(user)
    yield from _coach(user)


def _attempt(user, task=0):
    def attempt():
        return getattr(user.view.scene, "attempt", None)

    user.wait(lambda: attempt() and attempt().exercise.task == task)
    return attempt()


def _hints(user, *levels):
    for level in levels:
        user.click("Hint")
        user.read(f"Hint {level}:")


def _example(user, lesson):
    user.click(lesson)
    user.wait(lambda: user.buttons("Next"))
    while not user.buttons("Try it yourself"):
        user.click("Next")
    user.click("Pause")


def _first_lesson(user):
    user.click("Start")
    user.read("Hold your cube")
    yield "paragraph"
    user.click("Skip to the exercises")
    user.click(_attempt(user).exercise.moves)
    user.read("Well done")
    yield "well-done"
    user.live.send(Study("pieces", 3))
    first, *_ = _attempt(user, 3).exercise.moves.split()
    user.click(first)
    user.read("Make these turns")
    yield "set-moves"
    user.click("F")
    user.read("The way back")
    yield "wrong-turn"
    user.click("Back to the course")
    user.wait(lambda: user.buttons("Continue"))
    yield "begun"


def _cycle(user):
    _example(user, "The interchange and the insertion")
    yield "example"
    user.click("Try it yourself")
    step = next_step(_attempt(user).work.cube).alg
    yield "exercise"
    _hints(user, 1, 2)
    yield "hint"
    user.click("Remind me how")
    yield "reminder"
    _hints(user, 3, 4, 5)
    user.type_moves(spell(step.moves[:2]))
    yield "led"
    user.click("Start again")
    user.wait(lambda: not _attempt(user).work.made)
    user.type_moves(str(step.inverse()))
    user.read("went backwards")
    yield "backwards"
    user.click("Back to the course")


def _later_lessons(user):
    _example(user, "Parity")
    user.press("Shift+Right")
    user.read("Step 2 of")
    yield "steps"
    user.click("Back to the course")
    user.click("Letters and memo")
    user.read("A commutator moves nothing")
    user.press("Right")
    user.press("Right")
    yield "letters"
    user.live.send(Study("letters", 1))
    _attempt(user, 1)
    yield "from-memo"
    user.click("Back to the course")


def _coach(user):
    user.click("Solve with the coach")
    user.wait(lambda: user.view.guide)
    yield "scramble"
    user.app.go(SolveOrdinary(Cube.of(SCRAMBLE)))
    user.go("Learn")
    user.click("Coach me on my cube")
    user.read("Solve it yourself")
    yield "coach"
    _hints(user, 1, 2, 3)
    yield "coach-hint"
    user.type_moves(f"({SCRAMBLE})'")
    user.read("Solved")
    yield "solved"
