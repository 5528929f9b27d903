"""Short beeps. Qt's own sound module would double the size of the app, so the system plays them."""

import math
import shutil
import struct
import sys
import wave
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QApplication

from smartcube.storage.files import data_folder

_RATE, _HERTZ, _SAMPLES = 22_050, 880, 2600
# paplay reaches either sound server. pw-play may reach a PipeWire that has no speakers.
_PLAYERS = ("afplay", "paplay", "pw-play", "aplay")


def beep(times: int = 1) -> None:
    """The call returns at once."""
    with suppress(OSError, RuntimeError):
        if sys.platform == "win32":
            import winsound

            winsound.PlaySound(str(_file(times)), winsound.SND_FILENAME | winsound.SND_ASYNC)
            return
        if players := list(filter(shutil.which, _PLAYERS)):
            # A player may be installed without its server, so each is tried until one plays.
            script = " || ".join(f'{player} "$1"' for player in players)
            process = QProcess()
            process.setProgram("/bin/sh")
            process.setArguments(["-c", script, "beep", str(_file(times))])
            process.setStandardErrorFile(QProcess.nullDevice())
            process.startDetached()
            return
    QApplication.beep()


def _file(times: int) -> Path:
    path = data_folder().absolute() / "sounds" / f"beep-{times}.wav"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        swell = (math.sin(math.pi * at / _SAMPLES) for at in range(_SAMPLES))
        tone = [20_000 * s * math.sin(math.tau * _HERTZ * at / _RATE) for at, s in enumerate(swell)]
        samples = struct.pack(f"<{_SAMPLES}h", *map(round, tone)) + bytes(_SAMPLES)
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, _RATE, 0, "NONE", ""))
            file.writeframes(samples * times)
    return path
