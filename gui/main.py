"""The entry point of both scripts and of the bundle.

Qt is imported only once a command opens the window.
"""

import gc
from pathlib import Path
from typing import TYPE_CHECKING

from gui.environment import window_problem
from smartcube.cli.signals import ending_at_once

if TYPE_CHECKING:
    from smartcube.simulation.demo import Demo
    from smartcube.storage.recording import Recorder


class Desktop:
    def problem(self) -> str | None:
        return window_problem()

    def open(
        self,
        demo: "Demo | None" = None,
        recorder: "Recorder | None" = None,
        replay: Path | None = None,
    ) -> None:
        gc.disable()  # Starting makes little garbage, and the window has its own `Collector`.
        with ending_at_once():
            from gui.application import show_window

        show_window(demo, recorder, replay)


def main() -> None:
    with ending_at_once():
        from smartcube.cli.app import run

    run(Desktop())


if __name__ == "__main__":
    from multiprocessing import freeze_support

    freeze_support()  # In a bundle, the planner's process is this same program.
    main()
