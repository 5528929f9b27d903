"""Follows a live cube in the terminal."""

import asyncio
from contextlib import closing, suppress
from pathlib import Path

from smartcube.activities.messages import Guidance, Settings
from smartcube.cli.narrate import Narrator
from smartcube.cli.output import tell
from smartcube.links.realtime import RealTimeDriver
from smartcube.links.source import Source
from smartcube.storage.recording import Recorder


def follow(source: Source, seconds: float | None, record: Path | None, as_json: bool) -> None:
    """Until the seconds are up, or Ctrl-C."""

    async def run(recorder: Recorder) -> None:
        driver = RealTimeDriver(source, Narrator(as_json).observe, recorder.write)
        driver.feed(Settings(guidance=Guidance.OFF, scrambles=False))
        with suppress(TimeoutError):
            await asyncio.wait_for(driver.run(), seconds)

    with closing(Recorder(record)) as recorder, suppress(KeyboardInterrupt):
        asyncio.run(run(recorder))
    if not as_json:
        tell(f"Recorded to {recorder.path}")
