"""The library's versions. The module `vN_something` takes a library from version N - 1 to N.

To change what is stored, add the next module, with an `upgrade(connection)`. It runs inside a
transaction, so it must not commit or use `executescript`. A released module is never edited.
"""

import pkgutil
import sqlite3
from collections.abc import Callable
from functools import cache
from importlib import import_module

Upgrade = Callable[[sqlite3.Connection], None]


@cache
def upgrades() -> tuple[Upgrade, ...]:
    """In order, so that their count is the newest version."""
    names = sorted((module.name for module in pkgutil.iter_modules(__path__)), key=_version)
    versions = [_version(name) for name in names]
    assert versions and versions == list(range(1, len(names) + 1)), f"misnumbered: {names}"
    return tuple(import_module(f"{__name__}.{name}").upgrade for name in names)


def _version(module_name: str) -> int:
    return int(module_name.removeprefix("v").partition("_")[0])
