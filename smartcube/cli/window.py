"""How a command reaches the window, without importing it."""

from pathlib import Path
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from smartcube.simulation.demo import Demo
    from smartcube.storage.recording import Recorder


class Window(Protocol):
    """The entry point hands this to the commands, as their context's `obj`."""

    def problem(self) -> str | None:
        """Why no window can open, in a sentence."""

    def open(
        self,
        demo: "Demo | None" = None,
        recorder: "Recorder | None" = None,
        replay: Path | None = None,
    ) -> None:
        """Show the window until it is closed."""
