"""The tour: it works the real window through every page and state, by keys and clicks.

Each module in `ROUTES` has `route(user)`, which begins at a first start, and yields a name at each
state worth a picture. `make tour` saves the pictures, and `test_tour.py` only checks the states.
"""

from importlib import import_module

from tests.gui.driving import pause
from tests.tour.checks import faults_of

ROUTES = (
    *("solve", "connect", "entering", "learn", "timer", "train"),
    *("review", "progress", "lab", "settings"),
)


def walk(name, user, settle_ms=60):
    """Each state's name, with whatever is wrong with it."""
    for state in import_module(f"tests.tour.{name}").route(user):
        pause(settle_ms)
        user.wait(lambda: user.app.library.is_idle)
        pause(20)
        yield f"{name}-{state}", faults_of(user.window)
