"""Version 1 recordings hold inputs alone. This package works out what their app decided.

It is that release's rules, frozen: nothing here may follow a change to today's activities.
"""

from smartcube.storage.recording.version1.lines import read_line
from smartcube.storage.recording.version1.rules import upgrade

__all__ = ["read_line", "upgrade"]
