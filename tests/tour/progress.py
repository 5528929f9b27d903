from PySide6.QtCore import Qt

from gui.pages.review.progress.view import ProgressView
from tests.tour.samples import add_solves, made_up_attempts, made_up_solves


def open_progress(user):
    user.go("Review")
    user.click("Progress")
    return settled(user)


def settled(user):
    view = user.find(ProgressView)
    user.wait(lambda: user.app.library.is_idle and not view.spent.is_busy)
    return view


def route(user):
    open_progress(user)
    yield "empty"
    user.go("Solve")
    add_solves(made_up_solves(240, days=110))
    view = open_progress(user)
    yield "times"
    view.times.setFocus(Qt.FocusReason.TabFocusReason)
    for _ in range(20):
        user.press("Left")
    yield "dot"
    for name in ("Steps", "Cases", "Spread"):
        user.click(name, view)
        yield name.lower()
    user.click("See examples", view.advice.cards[0])
    user.read("Example 1 of 5")
    user.click("Pause")
    yield "example"
    view = open_progress(user)
    user.click("Times", view)
    user.choose("Last 7 days")
    settled(user)
    yield "week"
    user.choose("Between…")
    user.dialog()
    yield "between"
    user.click("Cancel", user.dialog())
    user.choose("All dates")
    user.go("Solve")
    add_solves(made_up_attempts(80))
    view = open_progress(user)
    user.choose("Blindfold", view.filters.events.menu())
    settled(user)
    yield "causes"
