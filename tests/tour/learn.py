from gui.navigation import Page, SolveOrdinary
from smartcube.activities.lesson import Study
from smartcube.cube import Cube
from smartcube.cube.alg import spell
from smartcube.training.recipes import from_other_sides

SCRAMBLE = "R U F' D L B' U R' D F L' U' B R D' F'"


def route(user):
    user.go("Learn")
    yield "course"
    yield from _first_lessons(user)
    yield from _cycle(user)
    yield from _later_lessons(user)
    yield from _coach(user)


def study(user, lesson, card, page=Page.LEARN):
    """Goes to a card, and returns its work if it is a task."""
    before = user.view.scene
    user.app.begin(page, Study(lesson, card))
    user.wait(lambda: user.view.scene != before and bookmark(user) == (lesson, card))
    return user.view.scene.attempt and user.view.scene.attempt.work


def bookmark(user):
    opened = getattr(user.view.scene, "opened", None)
    return opened and opened.bookmark


def hint(user, times=1):
    for _ in range(times):
        before = user.view.scene
        user.click("Hint")
        user.wait(lambda before=before: user.view.scene != before)


def _first_lessons(user):
    user.click("Start")
    user.read("The centres never move")
    yield "card"
    work = study(user, "pieces", 6)
    user.click(spell(work.guide.plan.moves))
    user.read("Well done")
    yield "well-done"
    study(user, "pieces", 9)
    user.click("F")
    user.click("D")
    user.read("Go back")
    yield "wrong-turn"
    work = study(user, "homes", 7)
    user.click_sticker("DBL")
    user.read("ringed place is between")
    yield "third"
    user.click_sticker(work.answer)
    user.read("with help")
    yield "helped"
    user.click("Back to the course")
    user.wait(lambda: user.buttons("Continue"))
    yield "begun"


def _cycle(user):
    recipe = study(user, "inserting", 4).recipe
    user.type_moves(spell(next(from_other_sides(recipe)).insertion))
    user.read("It arrived twisted")
    yield "twisted"
    study(user, "first-cycle", 1)
    yield "example"
    study(user, "first-cycle", 5)
    yield "why"
    recipe = study(user, "first-cycle", 6).recipe
    yield "exercise"
    user.type_moves(spell(recipe.moves[:1]))
    hint(user)
    yield "hint"
    study(user, "going-first", 4)
    yield "order"
    recipe = study(user, "setting-up", 8).recipe
    hint(user)
    yield "setup"


def _later_lessons(user):
    recipe = study(user, "turning", 3).recipe
    user.type_moves(spell(recipe.moves[:8]) + " U")
    user.read("Go back")
    yield "twist"
    study(user, "whole-cube", 3)
    hint(user)
    yield "any-three"
    study(user, "letters", 5, Page.TRAIN)
    yield "from-memo"
    user.click("Stop")
    user.go("Learn")


def _coach(user):
    user.click("Coach me on my cube")
    user.choose("Use a cube on screen")
    user.wait(lambda: user.view.guide)
    yield "scramble"
    user.app.go(SolveOrdinary(Cube.of(SCRAMBLE)))
    user.go("Learn")
    user.click("Coach me on my cube")
    user.read("to go")
    yield "coach"
    hint(user, 2)
    yield "coach-hint"
    user.type_moves(f"({SCRAMBLE})'")
    user.read("Solved")
    yield "solved"
