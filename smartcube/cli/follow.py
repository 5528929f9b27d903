"""Follows a live cube in the terminal."""

import asyncio
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from smartcube.activities.base import Guidance, Message, SessionSettings
from smartcube.cli.narrate import Narrator
from smartcube.cli.output import tell
from smartcube.errors import SmartcubeError
from smartcube.runtime.awake import KeepAwake
from smartcube.runtime.realtime import RealTimeDriver
from smartcube.session.link import CubeSource
from smartcube.session.messages import Effect
from smartcube.session.view import View
from smartcube.storage.recording import Recorder
from smartcube.tracking.log import Logged


def follow(source: CubeSource, seconds: float | None, record: Path | None, as_json: bool) -> None:
    """Until the seconds are up, or Ctrl-C."""

    async def run(recorder: Recorder) -> None:
        def write(ms: float, message: Message) -> None:
            try:
                recorder.write(ms, message)
            except SmartcubeError as error:
                tell(f"{error} Following goes on.")

        def observe(effects: Sequence[Effect], view: View) -> None:
            if any(isinstance(effect, Logged) for effect in effects):
                awake.poke()
            narrator.observe(effects, view)

        narrator = Narrator(as_json)
        driver = RealTimeDriver(source, observe, write)
        driver.feed(SessionSettings(guidance=Guidance.OFF, scrambles=False))
        with suppress(TimeoutError):
            await asyncio.wait_for(driver.run(), seconds)

    with (
        closing(Recorder(record)) as recorder,
        closing(KeepAwake()) as awake,
        suppress(KeyboardInterrupt),
    ):
        asyncio.run(run(recorder))
    if recorder.has_begun and not as_json:
        tell(f"Recorded to {recorder.path}")
