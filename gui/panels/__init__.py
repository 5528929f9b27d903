"""One panel for each activity, in a module that has the name of the activity's."""

from importlib import import_module
from inspect import getmembers, isclass

from gui.panels.base import Panel
from smartcube.activities.base import Scene


def panel_for(scene: type[Scene]) -> type[Panel]:
    module = import_module(f"{__name__}.{scene.__module__.rpartition('.')[2]}")
    own = (kind for _, kind in getmembers(module, isclass) if kind.__module__ == module.__name__)
    return next(kind for kind in own if issubclass(kind, Panel) and kind is not Panel)
