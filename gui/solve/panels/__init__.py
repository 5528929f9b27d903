"""One panel for each activity, in a module that has the name of the activity's."""

from importlib import import_module

from gui.solve.panels.base import Panel
from smartcube.activities.base import Scene


def panel_for(scene: type[Scene]) -> type[Panel]:
    module = import_module(f"{__name__}.{scene.__module__.rpartition('.')[2]}")
    return next(panel for panel in Panel.__subclasses__() if panel.__module__ == module.__name__)
